//! Internal to Broadside: rule sets and the games themselves.
