//! Internal to Broadside: text from people and bots, read and shown safely.

mod file;
pub mod settings;
pub mod settings_file;
mod words;

pub use file::{decode, read_text};
pub use words::{counted, excerpt, listed, nearest, printable, spreadsheet_text};
