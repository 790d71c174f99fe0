//! Who plays whom.

pub mod knockout;
mod matching;
pub mod matchmaker;
pub mod round_robin;
pub mod swiss;
