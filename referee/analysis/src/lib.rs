//! Internal to Broadside: what saved runs say.

mod export;
mod verify;

pub use export::{ExportedGame, Extras};
pub use verify::{Verdict, verify};
