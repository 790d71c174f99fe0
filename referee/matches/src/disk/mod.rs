//! What everything that is saved needs: a lock, files written whole, and paths that follow a move.

mod lock;
mod relocation;
mod whole_file;

pub use lock::Lock;
pub use relocation::Relocation;
pub use whole_file::{Readers, write_whole};
