mod coverage;
mod pairing;
mod ratings;
mod sequential;
mod summary;
mod swiss;

use broadside_rules::{Dice, Key};
use broadside_stats::{Meeting, Tally};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z: f64 = 1.959_963_985;

fn dice(seed: &str) -> Dice {
    Key::from_seed(seed).dice()
}

fn tally(wins: u64, draws: u64, losses: u64) -> Tally {
    Tally {
        wins,
        draws,
        losses,
    }
}

fn met(a: usize, b: usize, wins: u64, draws: u64, losses: u64) -> Meeting {
    let tally = tally(wins, draws, losses);
    Meeting { a, b, tally }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}
