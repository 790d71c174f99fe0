//! Internal to Broadside: child processes, their clock and their sandbox.
