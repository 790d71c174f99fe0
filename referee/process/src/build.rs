//! Runs a program, such as a compiler, to its end.

use std::time::{Duration, Instant};

use crate::launch::Role;
use crate::watched::{Interest, Watched, unless_interrupted};
use crate::{Exit, Failure, Launch, SpawnError};

#[derive(Debug)]
pub struct Finished {
    pub outcome: Result<Exit, Failure>,
    /// The start and the end of stdout and stderr together.
    pub output: String,
}

/// Runs `launch` with no input and on the fair clock, then ends all that it started.
pub fn run(launch: &Launch, limit: Duration) -> Result<Finished, SpawnError> {
    let mut watched = Watched::spawn(launch, Role::Build)?;
    let outcome =
        wait_for_exit(&mut watched, limit).map_err(|it| unless_interrupted(it, &launch.cancel));
    watched.child.kill();
    watched.drain_log();
    let chunks = watched.log.take().into_iter();
    let output = chunks.map(|chunk| chunk.text).collect();
    Ok(Finished { outcome, output })
}

fn wait_for_exit(watched: &mut Watched, limit: Duration) -> Result<Exit, Failure> {
    let mut turn = watched.clock.start_turn(Instant::now(), Some(limit));
    loop {
        let rest = turn.rest_of_slice(Instant::now());
        let ready = watched.child.wait(rest, Interest::default())?;
        if ready.stderr {
            watched.drain_log();
        }
        if ready.exited {
            let exit = watched.child.exit()?;
            return watched.check_exit(exit);
        }
        if rest.is_zero() {
            watched.end_slice(&mut turn, false)?;
        }
    }
}
