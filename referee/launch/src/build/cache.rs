//! The build cache. A build has a folder named by the hash of all that went into it, and beside
//! that folder, out of a confined build's reach, a lock and a receipt that says it was finished.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use super::recipe::Recipe;
use super::workshop::Workshop;
use crate::Error;
use crate::error::quoted;
use crate::fingerprint::Digest;
use crate::invocation::Context;

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const LOCK_POLL: Duration = Duration::from_millis(25);
const ATTEMPTS: usize = 3;

/// A finished build.
pub(super) struct Built {
    pub folder: PathBuf,
    /// What the recipe returned: the program, or the class to start.
    pub product: String,
}

pub(crate) fn cache_folder() -> Option<PathBuf> {
    let variable = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    if let Some(chosen) = variable("BROADSIDE_CACHE") {
        return std::path::absolute(chosen).ok();
    }
    let usual = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => env::home_dir().map(|home| home.join("Library/Caches")),
        _ => variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache"))),
    };
    usual
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join("broadside"))
}

/// The build of `recipe`, for which `steps` run unless the cache has it.
pub(super) fn build(
    recipe: &Recipe,
    context: &Context,
    steps: impl Fn(&Workshop) -> Result<String, Error>,
) -> Result<Built, Error> {
    let builds = open(context)?;
    for _ in 0..ATTEMPTS {
        let key = key(recipe, &recipe.tree.root, context)?;
        let folder = builds.join(&key);
        let _lock = lock(&folder.with_extension("lock"), &context.options.cancel)?;
        let receipt = folder.with_extension("done");
        if let Some(product) = reuse(&receipt).filter(|_| folder.is_dir()) {
            return Ok(Built { folder, product });
        }
        discard(&folder)?;
        let workshop = Workshop::open(&folder, recipe, context)?;
        // An edit made while copying must not be kept under the earlier content's key.
        if self::key(recipe, &workshop.sources(), context)? != key {
            continue;
        }
        let product = workshop.build(steps)?;
        let pending = folder.with_extension("pending");
        fs::write(&pending, &product)?;
        fs::rename(pending, receipt)?;
        prune(&builds);
        return Ok(Built { folder, product });
    }
    Err(Error::Bot(format!(
        "the files in {} keep changing",
        quoted(&recipe.tree.root)
    )))
}

fn key(recipe: &Recipe, root: &Path, context: &Context) -> Result<String, Error> {
    let mut digest = Digest::default();
    digest.text(
        &[
            env!("CARGO_PKG_VERSION"),
            env::consts::OS,
            env::consts::ARCH,
        ]
        .join(" "),
    );
    // An unconfined build may have read anything, so a confined bot never gets its result.
    digest.text(if context.options.sandbox {
        "confined"
    } else {
        "free"
    });
    digest.text(&recipe.method);
    digest.files(root, &recipe.tree.files)?;
    Ok(digest.finish())
}

fn open(context: &Context) -> Result<PathBuf, Error> {
    let unusable = |why: String| {
        io::Error::other(format!("{why}; set BROADSIDE_CACHE to a folder for builds"))
    };
    let cache = context
        .cache
        .ok_or_else(|| unusable("there is no home folder".into()))?;
    let builds = cache.join("builds");
    let create = || {
        let mut builder = fs::DirBuilder::new();
        // The cache holds copies of submissions, which other users of the machine must not see.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&builds)?;
        let tag = builds.join("CACHEDIR.TAG");
        if !tag.exists() {
            fs::write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n")?;
        }
        dunce::canonicalize(&builds)
    };
    Ok(
        create()
            .map_err(|cause| unusable(format!("cannot write to {}: {cause}", quoted(cache))))?,
    )
}

/// Waits for whoever is making the same build, and stays open to Ctrl-C.
fn lock(path: &Path, cancel: &broadside_process::Cancel) -> Result<File, Error> {
    let file = File::create(path)?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause.into()),
            Err(TryLockError::WouldBlock) if cancel.is_cancelled() => {
                return Err(Error::Interrupted);
            }
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_POLL),
        }
    }
}

/// Reads a receipt, and dates it today so that the build is kept.
fn reuse(receipt: &Path) -> Option<String> {
    let file = File::options().read(true).write(true).open(receipt).ok()?;
    file.set_modified(SystemTime::now()).ok();
    io::read_to_string(file).ok()
}

fn discard(folder: &Path) -> io::Result<()> {
    match fs::remove_file(folder.with_extension("done")) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => remove_folder(folder),
    }
}

/// Removes the builds that have long gone unused. What cannot be removed does no harm.
fn prune(builds: &Path) {
    let is_stale = |path: &Path| {
        let used = path.metadata().and_then(|file| file.modified());
        used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED))
    };
    let paths = builds
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    for lock in paths.filter(|path| path.extension().is_some_and(|it| it == "lock")) {
        let receipt = lock.with_extension("done");
        if is_stale(if receipt.exists() { &receipt } else { &lock })
            && let Ok(file) = File::open(&lock)
            && file.try_lock().is_ok()
            && discard(&lock.with_extension("")).is_ok()
        {
            fs::remove_file(&lock).ok();
        }
    }
}

/// Removes a folder if it is there, even one that a build has made read-only.
pub(super) fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        #[cfg(unix)]
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            use std::os::unix::fs::PermissionsExt;
            let mut folders = vec![folder.to_owned()];
            while let Some(next) = folders.pop() {
                fs::set_permissions(&next, fs::Permissions::from_mode(0o700))?;
                let entries = next.read_dir()?.flatten();
                let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
                folders.extend(inner.map(|entry| entry.path()));
            }
            fs::remove_dir_all(folder)
        }
        result => result,
    }
}
