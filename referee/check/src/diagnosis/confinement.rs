//! Tells from the log of a confined bot what the sandbox kept it from doing.

use std::path::Path;

use broadside_matches::FaultContext;
use broadside_process::{Activity, Failure, Process};
use broadside_text::printable;

use super::runtime_errors::{Signs, first_shown, last_lines};

/// The first entry with a sign in the log wins.
const SIGNS: Signs = &[
    (
        &["/dev/shm", "SemLock", "_posixshmem", "sem_open", "shm_open"],
        "the sandbox kept it from /dev/shm, which Python's multiprocessing needs: use threads",
    ),
    (
        &[
            "socket.py",
            "SocketException",
            "socket: ",
            "socket.gaierror",
            "urlopen error",
            "UnknownHostException",
            "EAI_AGAIN",
            "connect EPERM",
            "listen EPERM",
            "bind EPERM",
        ],
        "the sandbox kept it from opening a socket: a confined bot has no network",
    ),
    (
        &[
            "Permission denied",
            "permission denied",
            "PermissionDenied",
            "EACCES",
            "AccessDeniedException",
            "readonly database",
            "unable to open database file",
        ],
        "the sandbox refused it a file. A confined bot may read only its own files and its \
         language's, and write only in its own folder and under TMPDIR; its large files, and \
         subfolders of very many files, are read-only",
    ),
    (
        &[
            "Operation not permitted",
            "operation not permitted",
            "EPERM",
            "Function not implemented",
            "ENOSYS",
        ],
        "the sandbox refused it a system call: a confined bot cannot use the network, reach other \
         processes or change files that are not its own",
    ),
    (
        &["Interrupted system call"],
        "a signal came while the sandbox was judging a call such as fork, which then failed: try \
         the call again, or install the signal's handler with SA_RESTART",
    ),
];

/// How runtimes say that a file or a module is not there.
const MISSING: [&str; 8] = [
    "No such file",
    "no such file",
    "NoSuchFile",
    "No module named",
    "Cannot find module",
    "cannot load such file",
    "Can't locate ",
    "not found",
];

pub(super) fn what_was_stopped(context: &FaultContext) -> Option<String> {
    if !context.process.is_confined() {
        return None;
    }
    let Some(name) = file_left_out(&context.process, &context.log) else {
        let shown = first_shown(SIGNS, &context.log);
        return shown
            .or_else(|| suspicion(context.failure.as_ref()?))
            .map(String::from);
    };
    Some(format!(
        "the sandbox kept it from `{}`: a confined bot sees only its own folder, or just its one \
         file if it was named by that, and no other bot or saved run",
        printable(name)
    ))
}

/// What may have happened to a bot whose log shows nothing.
fn suspicion(failure: &Failure) -> Option<&'static str> {
    match failure {
        Failure::Timeout(stall) if stall.activity == Activity::SleepingPastAlarm => Some(
            "the sandbox keeps SIGALRM from ending a read, or a wait for a process or a lock: if \
             the bot counts on that, give the call a timeout instead",
        ),
        Failure::Exited(exit) if exit.code().is_none() => Some(
            "if it plays with --sandbox off, the sandbox refused it a file or a call and it went \
             on regardless: check what fopen and the like return",
        ),
        _ => None,
    }
}

/// A file that the bot could not find, and would have found unconfined.
fn file_left_out<'a>(process: &Process, log: &'a str) -> Option<&'a str> {
    let lines = last_lines(log).filter(|line| MISSING.iter().any(|sign| line.contains(sign)));
    let names = lines.flat_map(|line| {
        let parts = line.split(['\'', '"', ':', '(']).map(str::trim);
        parts.chain(line.split([' ', ':']))
    });
    names.filter(|name| !name.is_empty()).find(|name| {
        let mut files = ["", ".py", ".js", ".rb"].into_iter();
        files.any(|ending| process.was_not_given(Path::new(&format!("{name}{ending}"))))
    })
}
