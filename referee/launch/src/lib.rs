//! Turns what a user typed into a process that can be started.
//!
//! A [`Source`] is a bot as it was named. [`prepare`] works out its layout and language, finds the
//! toolchain, builds it into the cache if it needs building, and says what it may read when confined.

mod build;
mod command;
mod detect;
mod error;
mod fingerprint;
mod installation;
mod invocation;
mod kind;
mod language;
mod names;
mod prepare;
mod script;
mod search;
mod shebang;
mod source;
mod text;
mod tool;
mod tree;

pub use error::Error;
pub use language::Language;
pub use names::{clean_name, names, numbered};
pub use prepare::{Options, Prepared, prepare, prepare_in, works_here};
pub use source::{BUILTINS, Source};
