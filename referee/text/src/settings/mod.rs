//! TOML files that people write, read into structs that derive `Deserialize`.
//!
//! Keys and an enum's words match in any letter case, and with `-` for `_`. A lone value counts
//! as a list of one. Every mistake is refused with its file, line, key and reason.
//!
//! ```
//! use broadside_text::settings::{Section, Whole, keys, parsed};
//! use serde::{Deserialize, Deserializer};
//!
//! #[derive(Deserialize)]
//! struct Shared {
//!     games: Option<Whole<u32, 1, 1000>>,
//!     #[serde(default, deserialize_with = "seed")]
//!     seed: Option<String>,
//! }
//!
//! #[derive(Deserialize)]
//! struct Bot {
//!     path: String,
//! }
//!
//! fn seed<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
//!     parsed(value, |text| Ok(text.to_owned()))
//! }
//!
//! let file = Section::parse("league.toml", "Seed = 7\n[[bot]]\npath = 'a.py'\ngames = 5")?;
//! // A table that holds one struct needs only `read`. These hold more.
//! file.allow_only(&[keys::<Shared>(), &["bot"]])?;
//! assert_eq!(file.read_part::<Shared>()?.seed.unwrap(), "7");
//! for table in file.sections("bot")? {
//!     table.allow_only(&[keys::<Bot>(), keys::<Shared>()])?;
//!     let (bot, shared): (Bot, Shared) = (table.read_part()?, table.read_part()?);
//!     assert_eq!(shared.games.map(Whole::get), Some(5));
//!     let error = table.error_at("path", format!("there is no {}", bot.path));
//!     assert_eq!(error.to_string(), "league.toml, line 3: `path`: there is no a.py");
//! }
//! # Ok::<(), broadside_text::settings::SettingsError>(())
//! ```

mod deserializer;
mod section;
mod values;

pub use deserializer::keys;
pub use section::{Section, SettingsError};
pub use values::{Whole, choice, parsed};
