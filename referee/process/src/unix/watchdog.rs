//! The watchdog: a second copy of the referee's program that cleans up if the referee is killed.
//!
//! It sleeps until its stdin, a pipe that only the referee holds, is closed. Its stdout is a file
//! that the referee updates without waking it: the scratch root's path, then a group id per slot.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::os::{Pid, check, send_signal};
use super::{host, scratch, start};

const ARGUMENT: &str = "--internal-watchdog";
const PATH_BYTES: usize = 4096;

/// Whether this program has called `init`, without which it cannot act as the watchdog.
static ENABLED: AtomicBool = AtomicBool::new(false);
static ORDERS: OnceLock<File> = OnceLock::new();
static WATCHDOG: Mutex<Option<Watchdog>> = Mutex::new(None);

struct Watchdog {
    process: Child,
    scratch_root: Option<PathBuf>,
}

fn watchdog() -> MutexGuard<'static, Option<Watchdog>> {
    WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn serve_or_enable() {
    if std::env::args_os().skip(1).eq([ARGUMENT]) {
        std::process::exit(i32::from(serve().is_err()));
    }
    ENABLED.store(true, Ordering::Relaxed);
}

fn serve() -> io::Result<()> {
    io::copy(&mut io::stdin(), &mut io::sink())?;
    let mut orders = Vec::new();
    File::from(io::stdout().as_fd().try_clone_to_owned()?).read_to_end(&mut orders)?;
    let (path, slots) = orders.split_at(PATH_BYTES.min(orders.len()));
    for slot in slots.as_chunks().0 {
        if let group @ 2.. = Pid::from_ne_bytes(*slot) {
            send_signal(-group, libc::SIGKILL);
        }
    }
    if let Some(root @ [_, ..]) = path.split(|&byte| byte == 0).next() {
        scratch::remove(Path::new(OsStr::from_bytes(root)));
    }
    Ok(())
}

pub(super) fn ensure_running() -> io::Result<()> {
    let mut watchdog = watchdog();
    if watchdog.is_some() || !ENABLED.load(Ordering::Relaxed) {
        return Ok(());
    }
    let file = host::anonymous_file()?;
    let orders = ORDERS.get_or_init(|| file).try_clone()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT).current_dir("/");
    command.stdin(Stdio::piped());
    command.stdout(orders).stderr(Stdio::null());
    // Its own session keeps it from whatever is aimed at the referee's group.
    // SAFETY: `setsid` is async-signal-safe and takes no pointer.
    unsafe { start::before_exec(&mut command, || check(libc::setsid()).map(drop)) };
    *watchdog = Some(Watchdog {
        process: start::spawn(command).map_err(io::Error::other)?,
        scratch_root: None,
    });
    Ok(())
}

/// Tells the watchdog of a group to kill. Safe between `fork` and `exec`.
pub(super) fn note_group(slot: usize, group: Pid) {
    if let Some(orders) = ORDERS.get() {
        let offset = PATH_BYTES + slot * size_of::<Pid>();
        let _ = orders.write_at(&group.to_ne_bytes(), offset as u64);
    }
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) fn id() -> Option<Pid> {
    Some(watchdog().as_ref()?.process.id() as Pid)
}

/// The folder to make scratch folders in: one that the watchdog knows of, if there is a watchdog.
pub(super) fn scratch_root() -> io::Result<PathBuf> {
    let mut watchdog = watchdog();
    let (Some(watchdog), Some(orders)) = (watchdog.as_mut(), ORDERS.get()) else {
        return std::env::temp_dir().canonicalize();
    };
    if let Some(root) = &watchdog.scratch_root {
        return Ok(root.clone());
    }
    let root = scratch::create_in(&std::env::temp_dir().canonicalize()?)?;
    orders.write_all_at(&[root.as_os_str().as_bytes(), b"\0"].concat(), 0)?;
    Ok(watchdog.scratch_root.insert(root).clone())
}

/// Removes the scratch root and ends the watchdog, which then has nothing left to do.
pub(super) fn dismiss() {
    if let Some(mut watchdog) = watchdog().take() {
        if let Some(root) = &watchdog.scratch_root {
            scratch::remove(root);
        }
        let _ = watchdog.process.kill();
        let _ = watchdog.process.wait();
    }
}
