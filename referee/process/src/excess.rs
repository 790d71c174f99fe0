//! The limits on memory, disk and processes that a child can pass.

use crate::limits::{DELETED_MAPPED_FILES, FOLDER_DEPTH, MIB};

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
