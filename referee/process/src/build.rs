//! Runs a program, such as a compiler, to its end.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::launch::Role;
use crate::timed_child::TimedChild;
use crate::wait::Interest;
use crate::{Exit, Failure, Launch, SpawnError};

#[derive(Debug)]
pub struct Finished {
    pub outcome: Result<Exit, Failure>,
    /// The start and the end of stdout and stderr together.
    pub output: String,
}

/// Runs `launch` with no input and on the fair clock, then ends all that it started.
pub fn run(launch: &Launch, limit: Duration) -> Result<Finished, SpawnError> {
    let mut timed = TimedChild::spawn(launch, Role::Build)?;
    let outcome =
        wait_for_exit(&mut timed, limit).map_err(|it| it.unless_interrupted(&launch.cancel, sleep));
    timed.child.kill();
    timed.drain_log();
    let chunks = timed.log.take().into_iter();
    let output = chunks.map(|chunk| chunk.text).collect();
    Ok(Finished { outcome, output })
}

fn wait_for_exit(timed: &mut TimedChild, limit: Duration) -> Result<Exit, Failure> {
    let mut turn = timed.clock.start_turn(Instant::now(), Some(limit));
    loop {
        let rest = turn.rest_of_slice(Instant::now());
        let ready = timed.child.wait(rest, Interest::default())?;
        if ready.stderr {
            timed.drain_log();
        }
        if ready.exited {
            let exit = timed.child.exit()?;
            return timed.check_exit(exit);
        }
        if rest.is_zero() {
            timed.end_slice(&mut turn, false)?;
        }
    }
}
