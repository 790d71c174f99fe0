//! Internal to Broadside: the messages that bots and the referee exchange.
//!
//! This is all that a bot may know. Nothing here judges a reply against the rules of a game.

mod cell;
mod compass;
mod encode;
mod message;
mod parse;
mod plain;
mod reply;
mod schema;
mod settings;
mod syntax_advice;

pub use cell::{Cell, Target};
pub use compass::{Move, Steps};
pub use message::{
    Class, Effect, Message, NO_CLOCK_MS, Outcome, OwnShip, PROTOCOL, Reason, Report, Salvo, Start,
    Turn,
};
pub use parse::{Expected, Malformed};
pub use reply::{Reply, ShipReply};
pub use schema::schema;
pub use settings::{Frame, Names, Reports, Settings, ShipSettings};

/// Gives a type that has `Display` and `FromStr` the same text in JSON.
macro_rules! serde_as_text {
    ($type:ty, $expected:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                smol_str::SmolStr::deserialize(source)?
                    .parse()
                    .map_err(|()| serde::de::Error::custom(concat!("expected ", $expected)))
            }
        }
    };
}

/// An enum whose variants are single words, the same in JSON, TOML and messages.
#[macro_export]
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

use serde_as_text;
