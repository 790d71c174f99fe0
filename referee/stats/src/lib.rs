//! Internal to Broadside: the mathematics of tournaments. No I/O, no ships, no chance of its own.
//!
//! Players are indices from 0. Every interval is a 95% interval.
//!
//! | question | answer |
//! |---|---|
//! | How strong is each player? | [`Ratings`] |
//! | Is the new bot stronger, and may we stop? | [`SequentialTest`] over [`Trials`] |
//! | Who plays whom? | [`pairs`], [`trios`], [`drawn_pairs`], [`Swiss`], [`Knockout`], [`Matchmaker`] |
//! | Which numbers play best? | [`Evolution`] |
//! | How large is a mean? | [`Moments`], [`Histogram`] |

mod estimate;
mod evolution;
mod pairing;
mod ratings;
mod results;
mod sequential;
mod summary;

pub use estimate::Estimate;
pub use evolution::Evolution;
pub use pairing::knockout::{Knockout, Tie};
pub use pairing::matchmaker::{Contender, Matchmaker};
pub use pairing::round_robin::{drawn_pairs, pair_count, pairs, trio_count, trios};
pub use pairing::swiss::{Swiss, SwissRound, SwissScores};
pub use ratings::{GameKind, Meeting, Ratings, Scale};
pub use results::Results;
pub use sequential::{Decision, SequentialTest, SequentialTestError, Trials};
pub use summary::{Histogram, Moments};
