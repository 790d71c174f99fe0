//! Internal to Broadside: the messages that bots and the referee exchange.
//!
//! This is all that a bot may know. Nothing here judges a reply against the rules of a game.

#[macro_use]
mod macros;

mod cell;
mod compass;
mod debug;
mod encode;
mod fast_parse;
mod message;
mod parse;
mod reply;
mod schema;
mod settings;
mod syntax_advice;

pub use cell::{Cell, Target};
pub use compass::{Move, Steps};
pub use debug::DebugInfo;
pub use message::{
    Effect, Message, NO_CLOCK_MS, Outcome, OwnShip, PROTOCOL, Reason, Report, Salvo, Start, Turn,
};
pub use reply::{Expected, Malformed, Reply, ShipReply};
pub use schema::schema;
pub use settings::{Class, Frame, Names, Reports, Settings, ShipSettings};
