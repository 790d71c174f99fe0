//! Internal to Broadside: the built-in bots and the starters.
