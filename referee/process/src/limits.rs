//! Every fixed limit on a child process.

use std::time::Duration;

const KIB: usize = 1024;
pub(crate) const MIB: u64 = 1024 * 1024;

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
    limit
        .saturating_mul(20)
        .saturating_add(Duration::from_secs(5))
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

/// How deep a confined process may nest folders.
pub const FOLDER_DEPTH: usize = 64;
/// How many deleted files a confined process tree may keep mapped into memory.
pub const DELETED_MAPPED_FILES: usize = 8;
