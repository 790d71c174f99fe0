//! Every guess about a bot's files. Nothing here runs anything.

mod cmake;
mod entry;
mod leftovers;
mod parts;
pub(crate) mod product;
mod project;
pub(crate) mod python;
mod reach;
mod shortlist;
mod starter;
mod supplied;

pub(crate) use cmake::CmakeLists;
pub(crate) use parts::{needed_by, translation_units, with_imports};
pub use project::{Guesses, ProjectKind};
pub(crate) use project::{Project, code_of_folder, declared_name};
pub(crate) use reach::Reach;
pub use shortlist::{Guess, Rejection};
pub(crate) use starter::starter_around;
pub use supplied::FixedProgram;
