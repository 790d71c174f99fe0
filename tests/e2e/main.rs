//! Tests through the real binary, with real child processes.

mod faults;
mod house_rules;
mod launching;
mod leagues;
mod score;
mod starters;
mod support;
