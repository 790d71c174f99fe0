//! Builds a child's system-call filter, and brings the filter's listener back to the referee.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::super::start::before_exec;
use super::{check, own, sandbox, set_option, syscall};

/// One test of a call's argument, by its position.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// Compares an `int`, as the kernel does: the upper half of the register is ignored.
    Is(u8, i32),
    /// The bits under a mask have a value.
    Bits(u8, i32, i32),
    Above(u8, u64),
}

/// Calls that get the same answer. The first stage that matches a call decides it.
pub(super) struct Stage {
    answer: u32,
    /// A call matches when all the tests of any one of its cases hold.
    cases: BTreeMap<c_long, Vec<Vec<Test>>>,
}

impl Stage {
    pub fn new(answer: u32) -> Self {
        let cases = BTreeMap::new();
        Self { answer, cases }
    }

    pub fn failing_with(errno: i32) -> Self {
        Self::new(libc::SECCOMP_RET_ERRNO | errno as u32)
    }

    pub fn always(mut self, calls: &[c_long]) -> Self {
        self.cases
            .extend(calls.iter().map(|&call| (call, Vec::new())));
        self
    }

    pub fn when(mut self, call: c_long, tests: &[Test]) -> Self {
        self.cases.entry(call).or_default().push(tests.to_vec());
        self
    }

    pub fn when_one_of(self, call: c_long, position: u8, values: &[i32]) -> Self {
        let add = |stage: Self, &value| stage.when(call, &[Test::Is(position, value)]);
        values.iter().fold(self, add)
    }

    /// `seccompiler` knows one answer per filter and no listeners. So its "allow" becomes the
    /// stage's answer, its "trap" a jump to the next stage, and its "kill", which meets the calls
    /// of another architecture, becomes `foreign`.
    fn compile(self, foreign: u32) -> Result<BpfProgram, seccompiler::BackendError> {
        let mut rules = BTreeMap::new();
        for (call, cases) in self.cases {
            let rule = |tests: Vec<Test>| {
                SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)
            };
            rules.insert(call, cases.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        let arch = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(rules, SeccompAction::Trap, SeccompAction::Allow, arch)?;
        let mut program = BpfProgram::try_from(filter)?;
        for (after, instruction) in program.iter_mut().rev().enumerate() {
            match (instruction.code, instruction.k) {
                (RETURN, libc::SECCOMP_RET_ALLOW) => instruction.k = self.answer,
                (RETURN, libc::SECCOMP_RET_TRAP) => *instruction = statement(JUMP, after as u32),
                (RETURN, _) => instruction.k = foreign,
                _ => {}
            }
        }
        Ok(program)
    }
}

const RETURN: u16 = (libc::BPF_RET | libc::BPF_K) as u16;
const JUMP: u16 = (libc::BPF_JMP | libc::BPF_JA) as u16;

fn statement(code: u16, k: u32) -> seccompiler::sock_filter {
    seccompiler::sock_filter {
        code,
        jt: 0,
        jf: 0,
        k,
    }
}

fn condition(test: Test) -> Result<SeccompCondition, seccompiler::BackendError> {
    use SeccompCmpArgLen::{Dword, Qword};
    use SeccompCmpOp::{Eq, Gt, MaskedEq};
    let wide = |int: i32| u64::from(int as u32);
    match test {
        Test::Is(position, value) => SeccompCondition::new(position, Dword, Eq, wide(value)),
        Test::Bits(position, mask, value) => {
            SeccompCondition::new(position, Dword, MaskedEq(wide(mask)), wide(value))
        }
        Test::Above(position, value) => SeccompCondition::new(position, Qword, Gt, value),
    }
}

fn program(confined: bool, backstop: Option<u64>) -> io::Result<BpfProgram> {
    let mut stages = Vec::new();
    if let Some(bytes) = backstop {
        // An allocation this large may fail, and the crash that follows would not say why.
        let writable = Test::Bits(2, libc::PROT_WRITE, libc::PROT_WRITE);
        let huge = Stage::new(libc::SECCOMP_RET_USER_NOTIF)
            .when(libc::SYS_mmap, &[Test::Above(1, bytes / 2), writable]);
        stages.push(huge);
    }
    let mut otherwise = libc::SECCOMP_RET_ALLOW;
    if confined {
        stages.extend(sandbox::stages());
        // Libraries fall back to older calls when told that a new one does not exist.
        otherwise = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
    }
    let mut program = Vec::new();
    for stage in stages {
        program.extend(stage.compile(otherwise).map_err(io::Error::other)?);
    }
    program.push(statement(RETURN, otherwise));
    Ok(program)
}

/// Where the listener arrives once the child has started.
pub(super) struct Handover(UnixDatagram);

/// Has the child install its filter, which must be its last step before `exec`. Outside the
/// sandbox the filter only improves a message, so there the child may go without it.
pub(super) fn filter(
    command: &mut Command,
    confined: bool,
    backstop: Option<u64>,
) -> io::Result<Handover> {
    let program = program(confined, backstop)?;
    let (ours, theirs) = UnixDatagram::pair()?;
    let step = move || match install(&program) {
        Ok(listener) => send(&theirs, listener),
        Err(error) if confined => Err(error),
        Err(_) => Ok(()),
    };
    // SAFETY: the step only makes system calls.
    unsafe { before_exec(command, step) };
    Ok(Handover(ours))
}

/// Tries a filter with a listener on a thread that then ends.
pub(super) fn probe() -> io::Result<()> {
    let attempt = || {
        let listener = install(&[statement(RETURN, libc::SECCOMP_RET_ALLOW)])?;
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
    let (mode, flags) = (
        libc::SECCOMP_SET_MODE_FILTER,
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
    );
    // SAFETY: both crates' instructions have the kernel's layout, and the kernel only reads them.
    unsafe { syscall!(SYS_seccomp, mode, flags, &raw const header).map(|fd| fd as RawFd) }
}

/// Control data that carries one descriptor.
#[repr(C)]
struct Rights {
    header: libc::cmsghdr,
    fd: RawFd,
}

/// Calls `transfer` with an empty message that carries `fd`, and returns what it carries then.
fn with_message(fd: RawFd, transfer: impl FnOnce(&mut libc::msghdr) -> isize) -> io::Result<RawFd> {
    // SAFETY: all zeroes are valid for both, and CMSG_LEN only adds.
    let (mut rights, mut message, length): (Rights, libc::msghdr, _) = unsafe {
        (
            std::mem::zeroed(),
            std::mem::zeroed(),
            libc::CMSG_LEN(size_of::<RawFd>() as u32),
        )
    };
    rights.header.cmsg_len = length as _;
    rights.header.cmsg_level = libc::SOL_SOCKET;
    rights.header.cmsg_type = libc::SCM_RIGHTS;
    rights.fd = fd;
    message.msg_control = (&raw mut rights).cast();
    message.msg_controllen = size_of::<Rights>() as _;
    check(transfer(&mut message))?;
    Ok(rights.fd)
}

fn send(socket: &UnixDatagram, fd: RawFd) -> io::Result<()> {
    // SAFETY: the message points to control data that outlives the call.
    with_message(fd, |message| unsafe {
        libc::sendmsg(socket.as_raw_fd(), message, 0)
    })
    .map(drop)
}

impl Handover {
    pub fn receive(self) -> io::Result<Option<OwnedFd>> {
        let flags = libc::MSG_DONTWAIT | libc::MSG_CMSG_CLOEXEC;
        // SAFETY: the message points to room for one descriptor that outlives the call.
        match with_message(-1, |message| unsafe {
            libc::recvmsg(self.0.as_raw_fd(), message, flags)
        }) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
            // The kernel drops a descriptor that the referee has no room for.
            Ok(-1) => Err(io::Error::from_raw_os_error(libc::EMFILE)),
            // SAFETY: the kernel has just made this descriptor for this process.
            Ok(fd) => Ok(Some(unsafe { own(fd.into()) })),
        }
    }
}
