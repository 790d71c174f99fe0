//! What a wait on a child looks for, and what it finds.

/// What ended a wait on a child.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ready {
    pub stdout: bool,
    pub stderr: bool,
    pub exited: bool,
}

/// What to wait for, besides stderr and the child's exit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interest {
    pub stdout: bool,
    pub stdin: bool,
}
