//! Every fixed limit on a child process, and the ways to pass a limit.

use std::time::Duration;

const KIB: usize = 1024;
const MIB: u64 = 1024 * 1024;

/// Bytes in one line of stdout.
pub const LINE_BYTES: usize = 64 * KIB;
/// Bytes of stdout before one reply.
pub const OUTPUT_BYTES: usize = 1024 * KIB;
/// Bytes kept from each end of a bot's log.
pub const LOG_END_BYTES: usize = 4 * KIB;
/// Bytes kept from each end of a build's output.
pub const BUILD_OUTPUT_END_BYTES: usize = 16 * KIB;

/// The wall time after which a reply is late, however busy the machine is.
pub fn ceiling(limit: Duration) -> Duration {
    let slack = Duration::from_secs(5);
    limit.saturating_mul(20).saturating_add(slack)
}

/// The memory that the system itself refuses to pass, for when the referee is not looking.
/// Runtimes reserve far more than they touch, so it lies well above the sampled `limit`.
pub fn backstop(limit: u64) -> u64 {
    limit.saturating_mul(2).saturating_add(2048 * MIB)
}

/// CPU time that the compiler and garbage-collector threads of a JVM or of Node may use, in the
/// life of a bot's process, before it counts.
pub const RUNTIME_ALLOWANCE: Duration = Duration::from_secs(2);

/// What a confined process tree may hold at one time.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub processes: usize,
    /// Counts each process's first thread too.
    pub threads: usize,
    /// Descriptors in each process.
    pub open_files: u64,
    pub disk_bytes: u64,
    /// Files and folders.
    pub files: usize,
}

pub const BOT_QUOTA: Quota = Quota {
    processes: 32,
    threads: 256,
    open_files: 256,
    disk_bytes: 64 * MIB,
    files: 1_000,
};

pub const BUILD_QUOTA: Quota = Quota {
    processes: 256,
    threads: 2048,
    open_files: 1024,
    disk_bytes: 2048 * MIB,
    files: 50_000,
};

/// How much of a confined bot's own files is copied for each of its processes. The rest is linked.
pub const COPIED_BYTES: u64 = 8 * MIB;
/// How many files and folders of its subfolders are copied. The other subfolders are linked whole.
pub const COPIED_SUBFOLDER_ENTRIES: usize = 500;

/// How deep a confined process may nest folders.
pub const FOLDER_DEPTH: usize = 64;
/// How many deleted files a confined process tree may keep mapped into memory.
pub const DELETED_MAPPED_FILES: usize = 8;

/// A limit that a child passed, with sizes in bytes. Displays as the end of a sentence about the
/// child, such as "used 600 MiB of memory; the limit is 512 MiB".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    #[error("used {} of memory; the limit is {}", size(*.used), size(*.limit))]
    MemoryUsed { used: u64, limit: u64 },
    #[error("asked for {} of memory; the limit is {}", size(*.asked), size(*.limit))]
    MemoryAsked { asked: u64, limit: u64 },
    #[error("ran out of memory; the limit is {}", size(*.limit))]
    OutOfMemory { limit: u64 },
    #[error("used {} of disk; the limit is {}", size(*.used), size(*.limit))]
    DiskUsed { used: u64, limit: u64 },
    #[error("ran out of disk; the limit is {}", size(*.limit))]
    OutOfDisk { limit: u64 },
    #[error("kept more than {limit} files on disk, which is the limit")]
    Files { limit: usize },
    #[error("kept more than {DELETED_MAPPED_FILES} deleted files mapped, which is the limit")]
    DeletedMappedFiles,
    #[error(
        "hid its use of disk behind an unreadable folder or program, or in folders nested \
        more than {FOLDER_DEPTH} deep"
    )]
    HiddenDiskUse,
    #[error("tried to run more than {limit} processes, which is the limit")]
    Processes { limit: usize },
    #[error("tried to run more than {limit} threads, which is the limit")]
    Threads { limit: usize },
}

/// A size for a message, rounded up so that an excess never looks equal to its limit.
fn size(bytes: u64) -> String {
    match bytes {
        MIB.. => format!("{} MiB", bytes.div_ceil(MIB)),
        _ => format!("{} KiB", bytes.div_ceil(1024)),
    }
}
