//! Changes a file's mode or times on a confined program's behalf. Landlock does not cover these
//! calls, and compilers need them in their own folders.
//!
//! The referee opens the file, checks where it lies, and changes what it has open, so the
//! program cannot swap the path in between.

use std::ffi::{CStr, CString, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use libc::{AT_FDCWD, AT_SYMLINK_NOFOLLOW};

use super::super::notification::{Answer, Call};
use super::super::syscall;
use super::calls::SYS_FCHMODAT2;

enum Change {
    Mode(u64),
    /// The address of two `timespec`s, or 0 for now.
    Times(u64),
}

pub(super) fn change(call: &Call, writable: &[PathBuf]) -> io::Result<Answer> {
    let [first, second, third, fourth, ..] = call.args;
    let (folder, path, flags, change) = match call.number {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod => (AT_FDCWD as u64, first, 0, Change::Mode(second)),
        libc::SYS_fchmod => (first, 0, 0, Change::Mode(second)),
        libc::SYS_fchmodat => (first, second, 0, Change::Mode(third)),
        SYS_FCHMODAT2 => (first, second, fourth, Change::Mode(third)),
        libc::SYS_utimensat => (first, second, fourth, Change::Times(third)),
        _ => return Ok(Answer::Fail(libc::ENOSYS)),
    };
    let memory = call.memory()?;
    let path = resolve(call, folder as i32, &read_path(&memory, path)?);
    let follows = flags as i32 & AT_SYMLINK_NOFOLLOW == 0;
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_PATH | if follows { 0 } else { libc::O_NOFOLLOW })
        .open(path)?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let place = fs::read_link(&handle)?;
    if !writable.iter().any(|folder| place.starts_with(folder)) {
        return Ok(Answer::Fail(libc::EPERM));
    }
    let metadata = file.metadata()?;
    match change {
        Change::Mode(_) if metadata.is_symlink() => return Ok(Answer::Fail(libc::EOPNOTSUPP)),
        Change::Mode(mode) => {
            // No set-id bits, and no folder that the referee cannot look into.
            let mode = mode as u32 & 0o777 | if metadata.is_dir() { 0o700 } else { 0 };
            fs::set_permissions(handle, Permissions::from_mode(mode))?;
        }
        Change::Times(address) => set_times(CString::new(handle)?, &memory, address)?,
    }
    Ok(Answer::Done)
}

fn read_path(memory: &File, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    if address != 0 {
        memory.read_at(&mut bytes, address)?;
    }
    let text = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
    Ok(OsStr::from_bytes(text.to_bytes()).into())
}

/// The path by which the referee reaches what the caller means.
fn resolve(call: &Call, folder: i32, path: &Path) -> PathBuf {
    let caller = PathBuf::from(format!("/proc/{}", call.thread));
    if let Ok(rest) = path.strip_prefix("/proc/self") {
        return caller.join(rest);
    }
    let start = match folder {
        AT_FDCWD => caller.join("cwd"),
        fd => caller.join(format!("fd/{fd}")),
    };
    match path.as_os_str().is_empty() {
        true => start,
        false => start.join(path),
    }
}

fn set_times(path: CString, memory: &File, address: u64) -> io::Result<()> {
    let mut times = [0_u8; 2 * size_of::<libc::timespec>()];
    let mut given = std::ptr::null();
    if address != 0 {
        memory.read_exact_at(&mut times, address)?;
        given = times.as_ptr();
    }
    // SAFETY: the path ends with a zero, and `given` is null or points to two `timespec`s.
    unsafe { syscall!(SYS_utimensat, AT_FDCWD, path.as_ptr(), given, 0).map(drop) }
}
