use broadside_stats::Evolution;

use crate::{assert_near, dice, results};

/// Searches for 20 rounds, with scores that are off by up to half of `noise` either way.
fn search(seed: &str, size: usize, noise: f64, aim: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut dice = dice(seed);
    let mut evolution = Evolution::new(vec![0.5; size], &vec![0.0; size]);
    for _ in 0..20 {
        let points = evolution.points(|| dice.fraction());
        let scores = points.iter().map(|point| {
            let inside = Vec::from_iter(point.iter().map(|it| it.clamp(0.0, 1.0)));
            aim(&inside) + noise * dice.fraction()
        });
        let scores = Vec::from_iter(scores);
        evolution.learn(&points, &scores, 1.0);
    }
    evolution.best()
}

#[test]
fn a_peak_is_found_through_noise_even_at_the_end_of_a_range() {
    let peak = [0.2, 0.85, 1.0, 0.0, 0.4, 0.6];
    for (size, seed) in (1..=6).flat_map(|size| [(size, "a"), (size, "b")]) {
        let gaps = |at: &[f64]| {
            at.iter()
                .zip(peak)
                .map(|(a, b)| (a - b).powi(2))
                .sum::<f64>()
        };
        let found = search(seed, size, 0.3, |at| -gaps(at).sqrt());
        (found.iter().zip(peak)).for_each(|(&found, peak)| assert_near(found, peak, 0.1));
    }
}

#[test]
fn equal_scores_move_nothing() {
    for found in search("flat", 3, 0.0, |_| 1.0) {
        assert_near(found, 0.5, 1e-9);
    }
}

#[test]
fn a_difference_of_scores_agrees_with_newcombes_example() {
    let [a, b] = [results(56, 0, 14), results(48, 0, 32)].map(|it| it.estimate().unwrap());
    assert_near(a.minus(b).low, 0.0524, 1e-4);
    assert_near(a.minus(b).high, 0.3339, 1e-4);
}
