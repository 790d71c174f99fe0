//! TOML files that people write, read into structs that derive `Deserialize`.
//!
//! Keys and an enum's words match in any letter case, and with `-` for `_`. A lone value counts
//! as a list of one. Every mistake is refused with its file, line, key and reason.
//!
//! [`Section::read`] reads a table that holds one struct. For a table that holds several, give the
//! [`keys`] of all to [`Section::allow_only`], and read each with [`Section::read_part`].

mod deserializer;
mod section;
mod values;

pub use deserializer::keys;
pub use section::{Section, SettingsError};
pub use values::{Whole, choice, parsed};
