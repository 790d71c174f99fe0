//! Tests through the real binary, with real child processes.

mod accidents;
mod check;
mod coach;
mod course;
mod debugging;
#[cfg(unix)]
mod disturbances;
#[cfg(unix)]
mod edits;
#[cfg(target_os = "linux")]
mod fair_clock;
mod faults;
mod games;
mod house_rules;
mod ladder;
mod launching;
mod leagues;
mod manual;
mod mistakes;
mod one_position;
#[cfg(target_os = "linux")]
mod own_folder;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod records;
mod released;
mod report;
mod requests;
#[cfg(unix)]
mod saving;
mod schema;
mod score;
mod starters;
mod support;
#[cfg(unix)]
mod survival;
mod systems;
mod thinking;
mod tournaments;
mod tune;
mod tutorial;
