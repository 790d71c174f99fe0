mod coverage;
mod evolution;
mod ladder;
mod pairing;
mod ratings;
mod sequential;
mod summary;
mod swiss;

use broadside_rules::{Dice, Key};
use broadside_stats::{Meeting, Results};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z: f64 = 1.959_963_985;

fn dice(seed: &str) -> Dice {
    Key::from_seed(seed).dice()
}

fn results(wins: u64, draws: u64, losses: u64) -> Results {
    Results {
        wins,
        draws,
        losses,
    }
}

fn met(a: usize, b: usize, wins: u64, draws: u64, losses: u64) -> Meeting {
    let results = results(wins, draws, losses);
    Meeting { a, b, results }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}
