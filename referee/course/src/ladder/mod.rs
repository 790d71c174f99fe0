//! A class on a ladder.

mod follow;
mod inbox;
mod names;

pub use follow::run_following;
pub use inbox::{Inbox, add_class};
