//! Installs a child's system-call filter, and brings the filter's listener back to the referee.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use super::super::start::before_exec;
use super::seccomp::{Stage, program};
use super::{own, set_option, syscall};

/// Has the child install its filter, if it needs one, and returns where the listener will arrive.
/// The filter binds the child's later steps too. Outside the sandbox it only improves a message,
/// so there the child may go without it.
pub(super) fn filter(
    command: &mut Command,
    sandbox: Option<Vec<Stage>>,
    backstop: Option<u64>,
) -> io::Result<Option<UnixDatagram>> {
    if sandbox.is_none() && backstop.is_none() {
        return Ok(None);
    }
    let password = [0, 1].map(|half| RandomState::new().hash_one(half) as i32);
    let confined = sandbox.is_some();
    let program = program(sandbox, backstop, password)?;
    let (ours, theirs) = UnixDatagram::pair()?;
    let step = move || match install(&program) {
        Ok(listener) => send(&theirs, listener, password),
        Err(error) if confined => Err(error),
        Err(_) => Ok(()),
    };
    // SAFETY: the step only makes system calls.
    unsafe { before_exec(command, step) };
    Ok(Some(ours))
}

/// Tries a filter with a listener on a thread that then ends.
pub(super) fn probe() -> io::Result<()> {
    let attempt = || {
        let listener = install(&program(None, None, [0; 2])?)?;
        // SAFETY: the new descriptor has no other owner.
        drop(unsafe { own(listener.into()) });
        Ok(())
    };
    let outcome = std::thread::Builder::new().spawn(attempt)?.join();
    outcome.unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
}

fn install(program: &[seccompiler::sock_filter]) -> io::Result<RawFd> {
    set_option(libc::PR_SET_NO_NEW_PRIVS, 1)?;
    let header = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_ptr().cast_mut().cast(),
    };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    let with = |flags| {
        let flags = flags | libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // SAFETY: both crates' instructions have the kernel's layout, and the kernel only reads them.
        unsafe { syscall!(SYS_seccomp, mode, flags, &raw const header).map(|fd| fd as RawFd) }
    };
    // From Linux 5.19, this keeps a signal from failing a call that the referee has taken up.
    with(libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|_| with(0))
}

/// Control data that carries one descriptor.
#[repr(C)]
struct Rights {
    header: libc::cmsghdr,
    fd: RawFd,
}

/// Calls `transfer` with an empty message that carries `fd`, and returns what it carries then.
fn with_message(
    fd: RawFd,
    transfer: impl FnOnce(*mut libc::msghdr) -> io::Result<libc::c_long>,
) -> io::Result<RawFd> {
    // SAFETY: all zeroes are valid for both.
    let (mut rights, mut message): (Rights, libc::msghdr) = unsafe { std::mem::zeroed() };
    // SAFETY: CMSG_LEN only adds.
    rights.header.cmsg_len = unsafe { libc::CMSG_LEN(size_of::<RawFd>() as u32) } as _;
    rights.header.cmsg_level = libc::SOL_SOCKET;
    rights.header.cmsg_type = libc::SCM_RIGHTS;
    rights.fd = fd;
    message.msg_control = (&raw mut rights).cast();
    message.msg_controllen = size_of::<Rights>() as _;
    transfer(&raw mut message)?;
    Ok(rights.fd)
}

fn send(socket: &UnixDatagram, fd: RawFd, [first, second]: [i32; 2]) -> io::Result<()> {
    let socket = socket.as_raw_fd();
    // SAFETY: the message points to control data that outlives the call.
    let transfer = |message| unsafe { syscall!(SYS_sendmsg, socket, message, 0, 0, first, second) };
    with_message(fd, transfer).map(drop)
}

/// The last listener sent, since an attempt to start that failed has sent one too.
pub(super) fn receive(socket: UnixDatagram) -> io::Result<Option<OwnedFd>> {
    let flags = libc::MSG_DONTWAIT | libc::MSG_CMSG_CLOEXEC;
    // SAFETY: the message points to room for one descriptor that outlives the call.
    let transfer = |message| unsafe { syscall!(SYS_recvmsg, socket.as_raw_fd(), message, flags) };
    let mut listener = None;
    loop {
        match with_message(-1, transfer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(listener),
            Err(error) => return Err(error),
            // The kernel drops a descriptor that the referee has no room for.
            Ok(-1) => return Err(io::Error::from_raw_os_error(libc::EMFILE)),
            // SAFETY: the kernel has just made this descriptor for this process.
            Ok(fd) => listener = Some(unsafe { own(fd.into()) }),
        }
    }
}
