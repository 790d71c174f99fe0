//! Internal to Broadside: finding, building and naming bots.
