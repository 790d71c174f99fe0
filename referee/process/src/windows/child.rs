//! One child, its pipes and its job.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use wait_timeout::ChildExt;
use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_DISK_FULL, ERROR_INTERNAL_ERROR, ERROR_NO_SYSTEM_RESOURCES,
    ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY, ERROR_TOO_MANY_OPEN_FILES,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job::Job;
use super::pipes::{Hub, Input, Output, Queues};
use crate::launch::Role;
use crate::wait::{Interest, Ready};
use crate::{Exit, Failure, Launch, SpawnError};

pub(crate) struct Child {
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
    pub monitor: Job,
    root: std::process::Child,
    hub: Hub,
}

impl Child {
    pub fn spawn(launch: &Launch, role: Role) -> Result<Self, SpawnError> {
        let hub = Hub::default();
        Self::start(launch, role, &hub).inspect_err(|_| hub.update(|it| it.abandoned = true))
    }

    fn start(launch: &Launch, role: Role, hub: &Hub) -> Result<Self, SpawnError> {
        let monitor = Job::new(launch.memory).map_err(SpawnError::Referee)?;
        let mut command = launch.command();
        let (stdin, stdout, stderr) =
            connect(&mut command, role, hub).map_err(SpawnError::Referee)?;
        // Its own group keeps the user's Ctrl-C from the bot.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        // Wine now and then fails so, when several programs start at once.
        let is_passing =
            |error: &io::Error| error.raw_os_error() == Some(ERROR_INTERNAL_ERROR as i32);
        let root = command.spawn().or_else(|error| {
            if is_passing(&error) {
                command.spawn()
            } else {
                Err(error)
            }
        });
        let root = root.map_err(blame)?;
        drop(command);
        let hub = hub.clone();
        let child = Self {
            stdin,
            stdout,
            stderr,
            monitor,
            root,
            hub,
        };
        let adopted = child.monitor.adopt_and_resume(&child.root);
        adopted.map(|()| child).map_err(SpawnError::Referee)
    }

    /// Waits for output or for room for input. An exit is noticed when the time is up.
    pub fn wait(&mut self, timeout: Duration, interest: Interest) -> Result<Ready, Failure> {
        let ready = |queues: &Queues| Ready {
            stdout: interest.stdout && queues.stdout.has_bytes(),
            stderr: queues.stderr.has_bytes(),
            exited: false,
        };
        let mut ready = ready(&self.hub.wait_until(timeout, |queues| {
            let Ready { stdout, stderr, .. } = ready(queues);
            stdout || stderr || (interest.stdin && queues.stdin.has_room())
        }));
        if timeout.is_zero() && self.root.try_wait().map_err(Failure::Referee)?.is_some() {
            // This closes the pipes, after which their last bytes can be waited for.
            self.kill();
            ready.exited = true;
        }
        Ok(ready)
    }

    /// How the child ended, once `wait` has said that it did.
    pub fn exit(&mut self) -> Result<Exit, Failure> {
        self.root.wait().map(Exit).map_err(Failure::Referee)
    }

    /// Waits for the child to exit, and tells whether there is no more to wait for.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> bool {
        !matches!(self.root.wait_timeout(timeout), Ok(None))
    }

    /// Only confined bots are frozen, and Windows confines none.
    pub fn freeze(&mut self) {}

    pub fn block_on_stdout(&mut self, _: Duration) -> bool {
        false
    }

    pub fn may_have_logged(&mut self) -> bool {
        true
    }

    pub fn stop_blocking(&mut self) {}

    pub fn thaw(&mut self) {}

    /// Kills the child and all that it started.
    pub fn kill(&mut self) {
        self.monitor.terminate();
        // The child is outside its job if it could not be adopted.
        let _ = self.root.kill();
        let _ = self.root.wait();
        self.hub.update(|queues| queues.killed = true);
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        self.hub.update(|it| it.abandoned = true);
    }
}

fn connect(command: &mut Command, role: Role, hub: &Hub) -> io::Result<(Input, Output, Output)> {
    let (mut stdin, requests) = hub.input()?;
    let (stdout, mut replies) = hub.output(|queues| &mut queues.stdout)?;
    let (stderr, log) = hub.output(|queues| &mut queues.stderr)?;
    if role == Role::Build {
        stdin.close();
        replies = log.try_clone()?;
    }
    command.stdin(requests).stdout(replies).stderr(log);
    Ok((stdin, stdout, stderr))
}

fn blame(error: io::Error) -> SpawnError {
    match error.raw_os_error().map(|code| code as u32) {
        Some(
            ERROR_TOO_MANY_OPEN_FILES
            | ERROR_NOT_ENOUGH_MEMORY
            | ERROR_OUTOFMEMORY
            | ERROR_DISK_FULL
            | ERROR_INTERNAL_ERROR
            | ERROR_NO_SYSTEM_RESOURCES
            | ERROR_COMMITMENT_LIMIT,
        ) => SpawnError::Referee(error),
        _ => SpawnError::Program(error),
    }
}
