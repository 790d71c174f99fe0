//! Internal to Broadside: text from people and bots, read and shown safely.

mod file;
pub mod settings;
mod shell;
mod spreadsheet;
mod words;

pub use file::{TextFile, decode, read_text, read_within};
pub use shell::{path_argument, quoted_path, suggested_command};
pub use spreadsheet::csv_text;
pub use words::{counted, excerpt, listed, nearest, printable, shown_path, some_of};
