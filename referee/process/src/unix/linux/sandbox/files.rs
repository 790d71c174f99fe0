//! Which files a confined program may use, as Landlock rules.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope,
};

use super::super::{syscall, unless_gone};
use crate::{Confinement, Hidden};

/// The versions of Landlock that added these abilities.
pub(super) const STOPS_TRUNCATION: i64 = 3;
pub(super) const SCOPES_SIGNALS: i64 = 6;
/// The newest version whose features are used. Older kernels enforce what they know of it.
const VERSION: ABI = ABI::V6;

/// What programs and their runtimes need from the system. `*` ends the start of a name in `/etc`.
const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store \
    /etc/ld.so.* /etc/ld-musl* /etc/alternatives /etc/localtime /etc/timezone /etc/locale.alias \
    /etc/passwd /etc/group /etc/nsswitch.conf /etc/os-release /etc/ssl/openssl.cnf \
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/java* /etc/python* /etc/perl /etc/php* \
    /etc/mono /etc/R /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo \
    /proc/sys/vm/overcommit_memory /sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage";
/// Hidden even from a bot whose folder is `/`.
const ALWAYS_HIDDEN: [&str; 4] = ["/proc", "/sys", "/dev", "/run"];

/// The kernel's version of Landlock, or 0.
pub(super) fn landlock_version() -> i64 {
    const ASK_VERSION: usize = 1;
    // SAFETY: with this flag the call takes a null pointer, and returns a number.
    unsafe { syscall!(SYS_landlock_create_ruleset, 0, 0, ASK_VERSION).unwrap_or(0) }
}

/// `writable` and `scratch_root` must be canonical.
pub(super) fn rules(
    confinement: &Confinement,
    writable: &[PathBuf],
    scratch_root: &Path,
) -> io::Result<OwnedFd> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))
        .and_then(|ruleset| ruleset.scope(Scope::from_all(VERSION)))
        .and_then(Ruleset::create)
        .map_err(io::Error::other)?;
    let always = ALWAYS_HIDDEN.map(Path::new).into_iter();
    let hidden = confinement.hidden.and(always.chain([scratch_root]));
    let mut builder = Builder { ruleset, hidden };

    let read = AccessFs::from_read(VERSION);
    let write = AccessFs::from_all(VERSION) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    builder.allow(Path::new("/dev/null"), write)?;
    let system = system_paths()?;
    for path in system {
        builder.allow_all_but_hidden(path, read)?;
    }
    for path in &confinement.readable {
        if let Some(path) = unless_gone(path.canonicalize())?
            && !system.contains(&path)
        {
            // Python lists a folder to import from it. Landlock extends that right downwards,
            // so the names in hidden folders here can be seen, though not their contents.
            builder.allow(&path, AccessFs::ReadDir.into())?;
            builder.allow_all_but_hidden(&path, read)?;
        }
    }
    for path in writable {
        builder.allow_all_but_hidden(path, write)?;
    }
    let ruleset = Option::<OwnedFd>::from(builder.ruleset);
    ruleset.ok_or_else(|| io::Error::other("Landlock is not available"))
}

/// Confines the calling process. Safe between `fork` and `exec`, unlike the crate's own way.
pub(super) fn enforce(rules: &OwnedFd) -> io::Result<()> {
    #[repr(C, packed)]
    struct Beneath(u64, libc::c_int);
    const PATH_BENEATH: usize = 1;

    let ruleset = rules.as_raw_fd();
    // SAFETY: the path ends with a zero, and `Beneath` is `landlock_path_beneath_attr`.
    unsafe {
        // Runtimes read their own memory map. This folder exists only once the child does.
        let own = libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC);
        let beneath = Beneath((AccessFs::ReadFile | AccessFs::ReadDir).bits(), own);
        let rule = &raw const beneath;
        syscall!(SYS_landlock_add_rule, ruleset, PATH_BENEATH, rule, 0)?;
        syscall!(SYS_landlock_restrict_self, ruleset, 0).map(drop)
    }
}

struct Builder {
    ruleset: RulesetCreated,
    hidden: Hidden,
}

impl Builder {
    /// Landlock can only allow, so a folder that holds something hidden is allowed entry by entry.
    fn allow_all_but_hidden(&mut self, path: &Path, access: BitFlags<AccessFs>) -> io::Result<()> {
        if self.hidden.beneath(path).next().is_none() {
            return self.allow(path, access);
        }
        for entry in unless_gone(fs::read_dir(path))?.into_iter().flatten() {
            let entry = entry?;
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !is_link && !self.hidden.contains(&entry.path()) {
                self.allow_all_but_hidden(&entry.path(), access)?;
            }
        }
        Ok(())
    }

    fn allow(&mut self, path: &Path, mut access: BitFlags<AccessFs>) -> io::Result<()> {
        let flags = libc::O_PATH | libc::O_NOFOLLOW;
        let Some(file) = unless_gone(File::options().read(true).custom_flags(flags).open(path))?
        else {
            return Ok(());
        };
        if !file.metadata()?.is_dir() {
            access &= AccessFs::from_file(VERSION);
        }
        if !access.is_empty() {
            let added = (&mut self.ruleset).add_rule(PathBeneath::new(file, access));
            added.map_err(io::Error::other)?;
        }
        Ok(())
    }
}

/// Canonical, and none beneath another.
fn system_paths() -> io::Result<&'static [PathBuf]> {
    static PATHS: OnceLock<Vec<PathBuf>> = OnceLock::new();
    if let Some(paths) = PATHS.get() {
        return Ok(paths);
    }
    let entries = unless_gone(fs::read_dir("/etc"))?.into_iter().flatten();
    let etc: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let expand = |pattern: &str| match pattern.strip_suffix('*') {
        Some(start) => {
            let matches = |path: &&PathBuf| path.to_string_lossy().starts_with(start);
            etc.iter().filter(matches).cloned().collect()
        }
        None => vec![PathBuf::from(pattern)],
    };
    let named = SYSTEM.split_whitespace().flat_map(expand);
    let mut paths: Vec<_> = named.filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup_by(|path, earlier| path.starts_with(earlier));
    Ok(PATHS.get_or_init(|| paths))
}
