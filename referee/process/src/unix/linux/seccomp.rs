//! Builds a child's system-call filter.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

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
        let unconditional = calls.iter().map(|&call| (call, Vec::new()));
        self.cases.extend(unconditional);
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
    let (jt, jf) = (0, 0);
    seccompiler::sock_filter { code, jt, jf, k }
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

/// The whole filter, with the stages of the `sandbox` if there is one. `password` lets `sendmsg`
/// through, in two arguments that it does not use.
pub(super) fn program(
    sandbox: Option<Vec<Stage>>,
    backstop: Option<u64>,
    password: [i32; 2],
) -> io::Result<BpfProgram> {
    let mut stages = Vec::new();
    if let Some(bytes) = backstop {
        // An allocation this large may fail, and the crash that follows would not say why.
        let writable = Test::Bits(2, libc::PROT_WRITE, libc::PROT_WRITE);
        let huge = Stage::new(libc::SECCOMP_RET_USER_NOTIF)
            .when(libc::SYS_mmap, &[Test::Above(1, bytes / 2), writable]);
        stages.push(huge);
    }
    let mut otherwise = libc::SECCOMP_RET_ALLOW;
    if let Some(sandbox) = sandbox {
        // The child sends the listener to the referee. A bot may not send descriptors: a file in
        // transit would take up disk unseen.
        let knows = [Test::Is(4, password[0]), Test::Is(5, password[1])];
        stages.push(Stage::new(libc::SECCOMP_RET_ALLOW).when(libc::SYS_sendmsg, &knows));
        stages.extend(sandbox);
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
