//! Whether a bot that gave no reply is computing.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::Threading::{
    GetThreadTimes, OpenThread, THREAD_QUERY_LIMITED_INFORMATION,
};

use crate::Activity;

/// Windows counts time in ticks of 16 ms, of which an idle runtime may be charged one.
const BUSY: Duration = Duration::from_millis(20);
const LOOK_EVERY: Duration = Duration::from_millis(25);
const LOOKS: usize = 12;

/// Watches the threads of `processes` for a moment. Windows does not say what an idle one waits for.
pub(super) fn of(processes: &[usize]) -> Activity {
    let threads = threads_of(processes);
    let used = || threads.iter().map(time_used).sum::<Duration>();
    let before = used();
    for _ in 0..LOOKS {
        std::thread::sleep(LOOK_EVERY);
        if used() >= before + BUSY {
            return Activity::Computing;
        }
    }
    Activity::Unknown
}

fn threads_of(processes: &[usize]) -> Vec<OwnedHandle> {
    let mut threads = Vec::new();
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..THREADENTRY32::default()
    };
    // SAFETY: `entry` states its size, and each handle is checked before it is given one owner.
    unsafe {
        let snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
        if snapshot == INVALID_HANDLE_VALUE {
            return threads;
        }
        let snapshot = OwnedHandle::from_raw_handle(snapshot);
        let mut found = Thread32First(snapshot.as_raw_handle(), &mut entry);
        while found != 0 {
            if processes.contains(&(entry.th32OwnerProcessID as usize)) {
                let thread = OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, entry.th32ThreadID);
                threads.extend((!thread.is_null()).then(|| OwnedHandle::from_raw_handle(thread)));
            }
            found = Thread32Next(snapshot.as_raw_handle(), &mut entry);
        }
    }
    threads
}

fn time_used(thread: &OwnedHandle) -> Duration {
    let mut times = [FILETIME::default(); 4];
    let [began, ended, kernel, user] = &mut times;
    // SAFETY: the handle is open, and each pointer is to a structure of its own.
    unsafe { GetThreadTimes(thread.as_raw_handle(), began, ended, kernel, user) };
    let ticks =
        |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
}
