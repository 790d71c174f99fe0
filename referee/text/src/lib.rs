//! Internal to Broadside: text from people and bots, read and shown safely.

mod file;
pub mod settings;
mod spreadsheet;
mod words;

pub use file::{TextFile, decode, read_text, read_within};
pub use spreadsheet::csv_text;
pub use words::{counted, excerpt, listed, nearest, printable, quoted_path, shown_path, some_of};
