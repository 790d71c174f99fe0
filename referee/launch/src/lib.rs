//! Turns what a user typed into a process that can be started.
//!
//! A [`Source`] is a bot as it was named. [`prepare`] guesses how its files fit together (`guess`),
//! finds the toolchain (`tool`), builds it into the cache if it needs building (`build`), and says
//! what it may read when confined (`invocation`). It then keeps the bot as it is (`keep`), by a
//! copy (`frozen`) or by watching its files (`guard`). Each language is a row in `language/table.rs`.

mod bot_toml;
mod build;
mod by_hand;
mod command;
mod confined_start;
mod copy;
mod error;
mod file_type;
mod fingerprint;
mod frozen;
mod guard;
mod guess;
mod installation;
mod invocation;
mod keep;
mod language;
mod named_folders;
mod names;
mod options;
mod paths;
mod prepare;
mod python;
mod script;
mod search;
mod skim;
mod source;
mod source_file;
mod tool;
mod tree;
mod watched;

pub use confined_start::{UnusablePlace, try_confined_start};
pub use error::{Error, NamedBy, ToolError, ToolProblem};
pub use file_type::is_source;
pub use guard::{Changed, Rewrites};
pub use guess::{FixedProgram, Guess, Guesses, ProjectKind, Rejection};
pub use language::Language;
pub use names::{clean_name, names, numbered};
pub use options::Options;
pub use prepare::{Prepared, prepare, prepare_in};
pub use source::{BUILTINS, Source};
pub use watched::Change;
