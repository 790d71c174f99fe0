//! Internal to Broadside: matches, schedules, records and standings.
