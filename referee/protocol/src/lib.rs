//! Internal to Broadside: the messages that bots and the referee exchange.
