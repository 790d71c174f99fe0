//! Which system calls a confined program may make. Any call not named here fails with ENOSYS.

use libc::*;

use super::super::interrupter::{F_SETOWN_EX, F_SETSIG};
use super::super::seccomp::Stage;
use super::super::seccomp::Test::{Above, Bits, Is};
use super::files::{SCOPES_SIGNALS, STOPS_TRUNCATION, landlock_version};
use super::handlers::RESTARTING;

/// This number is the same on every architecture, and missing from `libc` on some.
pub(super) const SYS_FCHMODAT2: c_long = 452;
const SOCKET_TYPE: c_int = 0xf;

/// Joins calls that every architecture has to those that only x86-64 has.
macro_rules! calls {
    ($($call:ident)* $(; $($legacy:ident)*)?) => {
        &[$($call,)* $($(#[cfg(target_arch = "x86_64")] $legacy,)*)?]
    };
}

pub(super) const CLONING: &[c_long] = calls!(SYS_clone; SYS_fork SYS_vfork);
/// Calls that send a signal. Each takes its target as its first argument.
pub(super) const SIGNALLING: &[c_long] = calls!(
    SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo
);
const METADATA: &[c_long] = calls!(SYS_fchmod SYS_fchmodat SYS_FCHMODAT2 SYS_utimensat; SYS_chmod);

/// Calls on paths, which Landlock judges.
const FILES: &[c_long] = calls!(
    SYS_openat SYS_mkdirat SYS_mknodat SYS_unlinkat SYS_renameat SYS_renameat2 SYS_linkat
    SYS_symlinkat SYS_readlinkat SYS_newfstatat SYS_statx SYS_statfs SYS_faccessat SYS_faccessat2
    SYS_getcwd SYS_chdir SYS_fchdir SYS_umask SYS_execve SYS_execveat;
    SYS_open SYS_creat SYS_mkdir SYS_rmdir SYS_unlink SYS_rename SYS_link SYS_symlink SYS_readlink
    SYS_stat SYS_lstat SYS_access
);

const DESCRIPTORS: &[c_long] = calls!(
    SYS_read SYS_write SYS_readv SYS_writev SYS_pread64 SYS_pwrite64 SYS_preadv SYS_pwritev
    SYS_preadv2 SYS_pwritev2 SYS_lseek SYS_close SYS_dup SYS_dup3 SYS_fcntl SYS_flock SYS_fstat
    SYS_fstatfs SYS_getdents64 SYS_ftruncate SYS_fsync SYS_fdatasync SYS_copy_file_range SYS_pipe2
    SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_epoll_pwait2
    SYS_eventfd2 SYS_signalfd4 SYS_timerfd_create SYS_timerfd_settime SYS_timerfd_gettime
    SYS_sendto SYS_recvfrom SYS_recvmsg SYS_shutdown SYS_getsockname SYS_getpeername
    SYS_getsockopt SYS_sendfile;
    SYS_dup2 SYS_getdents SYS_pipe SYS_poll SYS_select SYS_epoll_create SYS_epoll_wait SYS_eventfd
    SYS_fadvise64
);

const MEMORY: &[c_long] = calls!(
    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_membarrier
    SYS_pkey_alloc SYS_pkey_free SYS_pkey_mprotect SYS_get_mempolicy
);

const THREADS_AND_TIME: &[c_long] = calls!(
    SYS_futex SYS_futex_waitv SYS_set_robust_list SYS_set_tid_address SYS_rseq SYS_sched_yield
    SYS_exit SYS_exit_group SYS_wait4 SYS_waitid SYS_restart_syscall SYS_rt_sigaction
    SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigsuspend SYS_rt_sigpending SYS_rt_sigtimedwait
    SYS_sigaltstack SYS_nanosleep SYS_clock_nanosleep SYS_clock_gettime SYS_clock_getres
    SYS_gettimeofday SYS_getitimer SYS_setitimer;
    SYS_arch_prctl SYS_alarm SYS_pause SYS_time
);

/// Without capabilities, the calls that set an id can only keep it, which `make` does.
const IDENTITY: &[c_long] = calls!(
    SYS_getpid SYS_gettid SYS_getppid SYS_getpgid SYS_getsid SYS_getuid SYS_geteuid SYS_getgid
    SYS_getegid SYS_getgroups SYS_getresuid SYS_getresgid SYS_setuid SYS_setgid SYS_setresuid
    SYS_setresgid SYS_capget SYS_uname SYS_sysinfo SYS_times SYS_getrusage SYS_getrandom SYS_getcpu
    SYS_getpriority SYS_getrlimit SYS_setrlimit SYS_sched_getaffinity SYS_sched_getparam
    SYS_sched_getscheduler SYS_sched_get_priority_min SYS_sched_get_priority_max;
    SYS_getpgrp
);

/// Calls that would fail anyway. They are named so that the error says "not permitted".
const FORBIDDEN: &[c_long] = calls!(
    SYS_socket SYS_socketpair SYS_connect SYS_bind SYS_listen SYS_setsockopt SYS_setsid SYS_setpgid
    SYS_ptrace SYS_process_vm_readv SYS_process_vm_writev SYS_unshare SYS_setns SYS_mount
    SYS_chroot SYS_setpriority SYS_sched_setaffinity SYS_sched_setscheduler SYS_sched_setparam
    SYS_sched_setattr SYS_prlimit64 SYS_prctl SYS_fchown SYS_fchownat SYS_truncate SYS_sendmsg;
    SYS_chown SYS_lchown
);

pub(in super::super) fn stages() -> Vec<Stage> {
    vec![
        refused_uses(),
        referred(),
        allowed(),
        Stage::failing_with(EPERM).always(FORBIDDEN),
        Stage::failing_with(ENOTTY).always(&[SYS_ioctl]),
        Stage::failing_with(EOPNOTSUPP).always(calls!(
            SYS_fallocate SYS_getxattr SYS_lgetxattr SYS_fgetxattr SYS_setxattr SYS_lsetxattr
            SYS_fsetxattr SYS_listxattr SYS_llistxattr SYS_flistxattr
        )),
    ]
}

/// Uses of calls that are otherwise allowed.
fn refused_uses() -> Stage {
    // The kernel would send signals on the bot's behalf, or hold memory that is not counted.
    let signalling = [F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY];
    let stage = Stage::failing_with(EPERM)
        .when_one_of(SYS_fcntl, 1, &signalling)
        .when(SYS_fcntl, &[Is(1, F_SETPIPE_SZ)]);
    // Opening to read can truncate, which early versions of Landlock let through.
    let truncates = |position, access| [Bits(position, O_ACCMODE | O_TRUNC, access | O_TRUNC)];
    [O_RDONLY, O_ACCMODE]
        .into_iter()
        .fold(stage, |stage, access| {
            #[cfg(target_arch = "x86_64")]
            let stage = stage.when(SYS_open, &truncates(1, access));
            stage.when(SYS_openat, &truncates(2, access))
        })
}

/// What the referee decides, call by call.
fn referred() -> Stage {
    let shared = MAP_SHARED | MAP_ANONYMOUS;
    // Runtimes signal their own threads often, so that is left to Landlock where it can do it.
    let signalling = match landlock_version() >= SCOPES_SIGNALS {
        true => &[SYS_kill],
        false => SIGNALLING,
    };
    let handling =
        |stage: Stage, signal| stage.when(SYS_rt_sigaction, &[Is(0, signal), Above(1, 0)]);
    (RESTARTING.into_iter())
        .fold(Stage::new(SECCOMP_RET_USER_NOTIF), handling)
        .always(CLONING)
        .always(METADATA)
        .always(signalling)
        .when(SYS_sched_setaffinity, &[Is(0, 0)])
        .when(SYS_mmap, &[Bits(3, shared, shared)])
}

fn allowed() -> Stage {
    let harmless_requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let naming = [PR_SET_NAME, PR_GET_NAME, PR_SET_VMA];
    // A datagram socket could send to any address, connected or not.
    let pair_of = |kind| [Is(0, AF_UNIX), Bits(1, SOCKET_TYPE, kind)];
    let lists = [FILES, DESCRIPTORS, MEMORY, THREADS_AND_TIME, IDENTITY];
    let stage = (lists.into_iter())
        .fold(Stage::new(SECCOMP_RET_ALLOW), Stage::always)
        .always(SIGNALLING)
        .when_one_of(SYS_ioctl, 1, &harmless_requests)
        .when_one_of(SYS_prctl, 0, &naming)
        .when_one_of(SYS_prctl, 0, &[PR_GET_DUMPABLE, PR_CAPBSET_READ])
        .when(SYS_socketpair, &pair_of(SOCK_STREAM))
        .when(SYS_socketpair, &pair_of(SOCK_SEQPACKET))
        .when(SYS_close_range, &[Bits(2, CLOSE_RANGE_UNSHARE as c_int, 0)])
        .when(SYS_prlimit64, &[Is(0, 0)]);
    match landlock_version() >= STOPS_TRUNCATION {
        true => stage.always(&[SYS_truncate]),
        false => stage,
    }
}
