//! Tests through the real binary, with real child processes.

mod faults;
mod house_rules;
mod leagues;
mod score;
mod support;
