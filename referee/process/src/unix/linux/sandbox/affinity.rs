//! Lets a confined thread ask for the cores that it has already, as each thread of .NET does.

use std::io;
use std::os::unix::fs::FileExt;

use super::super::notification::{Answer, Call};
use super::super::syscall;

/// Room for a set of 8,192 cores, the most that Linux supports.
const SET_BYTES: usize = 1024;

/// The kernel never sees the call, so a bot gains nothing by changing the set after it was read.
pub(super) fn judge(call: &Call) -> io::Result<Answer> {
    let (mut asked, mut held) = ([0_u8; SET_BYTES], [0_u8; SET_BYTES]);
    let length = (call.args[1] as usize).min(SET_BYTES);
    call.memory()?
        .read_exact_at(&mut asked[..length], call.args[2])?;
    // SAFETY: the call writes at most `SET_BYTES` bytes.
    unsafe {
        syscall!(
            SYS_sched_getaffinity,
            call.thread,
            SET_BYTES,
            held.as_mut_ptr()
        )?
    };
    Ok(match asked == held {
        true => Answer::Done,
        false => Answer::Fail(libc::EPERM),
    })
}
