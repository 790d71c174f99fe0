//! Who plays whom.

mod knockout;
mod matching;
mod round_robin;
mod swiss;

pub use knockout::{Knockout, Tie};
pub use round_robin::{drawn_pairs, pair_count, pairs, trio_count, trios};
pub use swiss::{Swiss, SwissRound, SwissScores};

fn in_order(a: usize, b: usize) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
