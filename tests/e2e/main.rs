//! Tests through the real binary, with real child processes.

mod leagues;
mod support;
