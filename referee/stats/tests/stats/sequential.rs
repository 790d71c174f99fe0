use broadside_stats::Decision::{NotStronger, Stronger};
use broadside_stats::{SequentialTest, SequentialTestError, Trials};

use crate::{assert_near, dice, expected_score};

fn test(elo0: f64, elo1: f64) -> SequentialTest {
    SequentialTest::new(elo0, elo1, 0.05, 0.05).unwrap()
}

#[test]
fn the_ratios_in_the_tests_of_fastchess_are_matched() {
    for (trials, elo0, elo1, llr) in [
        (Trials([21184, 0, 40708, 0, 21404]), 0.5, 2.5, -1.57),
        (Trials([57030, 0, 106593, 0, 57433]), 0.0, 2.0, -2.59),
        (Trials([223, 9863, 21279, 10037, 246]), 0.5, 2.5, -3.07),
        (Trials([871, 26175, 55983, 26678, 821]), 0.0, 2.0, -4.98),
    ] {
        assert_near(test(elo0, elo1).llr(trials), llr, -0.01 * llr);
    }
}

#[test]
fn its_elo_and_margins_are_matched() {
    for (trials, elo, margin) in [
        (Trials([96, 0, 111, 0, 136]), 40.70, 30.43),
        (Trials([34, 54, 63, 64, 75]), 55.58, 27.65),
        (Trials([332, 433, 498, 333, 334]), -8.64, 10.33),
    ] {
        assert_near(trials.elo().unwrap().value, elo, 0.01);
        assert_near(trials.elo().unwrap().margin(), margin, 0.01);
    }
}

#[test]
fn runs_of_one_result_stop_when_the_evidence_is_enough() {
    // Each pair won multiplies the odds by the ratio of the two expected scores.
    let needed = (19f64.ln() / (expected_score(20.0) / 0.5).ln()).ceil() as u64;
    let stop = |bin: usize, test: SequentialTest| {
        let only = |count| Trials(std::array::from_fn(|at| if at == bin { count } else { 0 }));
        (1..2000).find_map(|count| Some((count, test.decide(only(count))?)))
    };
    assert_eq!(stop(4, test(0.0, 20.0)), Some((needed, Stronger)));
    assert_eq!(stop(0, test(0.0, 20.0)), Some((50, NotStronger)));
    assert_eq!(stop(2, test(0.0, 20.0)), Some((50, NotStronger)));
    assert_eq!(stop(0, test(0.0, 1000.0)), Some((10, NotStronger)));
    assert_eq!(stop(2, test(-20.0, 20.0)), None);
}

#[test]
fn no_counts_give_a_number_that_is_not_finite() {
    for pattern in 0..4usize.pow(5) {
        let counts = std::array::from_fn(|bin| [0, 1, 7, 1 << 40][pattern >> (2 * bin) & 3]);
        let trials = Trials(counts);
        for test in [test(0.0, 5.0), test(-1000.0, 1000.0)] {
            assert!(test.llr(trials).is_finite(), "{counts:?}");
        }
        assert_eq!(trials.elo().is_none(), pattern == 0);
        if let Some(elo) = trials.elo() {
            assert!(elo.margin().is_finite() && elo.margin() > 0.0, "{counts:?}");
            assert!(elo.contains(elo.value));
        }
    }
    assert_eq!(test(0.0, 5.0).llr(Trials([0; 5])), 0.0);
}

#[test]
fn senseless_settings_are_refused() {
    for (elo0, elo1) in [(5.0, 5.0), (5.0, 0.0), (f64::NAN, 5.0), (0.0, 1001.0)] {
        let test = SequentialTest::new(elo0, elo1, 0.05, 0.05);
        assert_eq!(test, Err(SequentialTestError::Bounds));
    }
    for (alpha, beta) in [(0.0, 0.05), (0.05, 0.5), (f64::NAN, 0.05)] {
        let test = SequentialTest::new(0.0, 5.0, alpha, beta);
        assert_eq!(test, Err(SequentialTestError::ErrorRate));
    }
}

/// The share of simulated tests that say "stronger". A tenth of games are drawn, and starting helps.
fn share_stronger(test: SequentialTest, elo: f64, batch: usize) -> f64 {
    const RUNS: usize = 1500;
    let mut dice = dice(&format!("{elo} {batch}"));
    let scores = [0.04, -0.04].map(|start| expected_score(elo) + start);
    let mut run = || {
        let mut pairs = [0; 5];
        loop {
            for _ in 0..batch {
                let [a, b] = scores.map(|score| {
                    let roll = dice.fraction();
                    usize::from(roll < score - 0.05) + usize::from(roll < score + 0.05)
                });
                pairs[a + b] += 1;
            }
            if let Some(decision) = test.decide(Trials(pairs)) {
                return decision;
            }
        }
    };
    (0..RUNS).filter(|_| run() == Stronger).count() as f64 / RUNS as f64
}

#[test]
fn error_rates_are_those_asked_for_or_a_little_lower() {
    for (alpha, beta, batch) in [(0.05, 0.05, 1), (0.05, 0.05, 10), (0.02, 0.2, 10)] {
        let test = SequentialTest::new(0.0, 40.0, alpha, beta).unwrap();
        let false_gains = share_stronger(test, 0.0, batch);
        let missed_gains = 1.0 - share_stronger(test, 40.0, batch);
        println!("batches of {batch}: {false_gains:.3} for {alpha}, {missed_gains:.3} for {beta}");
        for (found, asked) in [(false_gains, alpha), (missed_gains, beta)] {
            let allowed = 0.4 * asked..1.2 * asked;
            assert!(allowed.contains(&found), "{found} for {asked}");
        }
    }
}
