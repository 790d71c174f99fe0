//! How near `tune` comes to a planted optimum, beside a random search with the same games.

use broadside_rules::{Dice, Key};

use crate::rig::{Rig, median};

const GAMES: usize = 6_000;
const TRIALS: u64 = 9;
/// The random search tries this many points, and keeps the one with the fewest mean turns.
const RANDOM_POINTS: usize = 120;

fn point(dice: &mut Dice, size: usize, margin: f64) -> Vec<f64> {
    let coordinate = |_| (1000.0 * (margin + (1.0 - 2.0 * margin) * dice.fraction())).round();
    (0..size).map(coordinate).map(|it| it / 1000.0).collect()
}

fn words(point: &[f64]) -> String {
    Vec::from_iter(point.iter().map(f64::to_string)).join(" ")
}

/// The error of the number that is furthest off.
fn error(found: &[f64], best: &[f64]) -> f64 {
    let gaps = found.iter().zip(best).map(|(a, b)| (a - b).abs());
    gaps.fold(0.0, f64::max)
}

fn tuned(rig: &Rig, best: &[f64], seed: u64) -> Vec<f64> {
    let bot = format!(
        "./planted {}{}",
        "{0.0..1.0} ".repeat(best.len()),
        words(best)
    );
    let line = format!("tune '{bot}' --rules classic --games {GAMES} --seed {seed} --no-save");
    serde_json::from_value(rig.run(&line).result["values"].take()).unwrap()
}

fn random_search(rig: &Rig, best: &[f64], seed: u64, dice: &mut Dice) -> Vec<f64> {
    let points = Vec::from_iter((0..RANDOM_POINTS).map(|_| point(dice, best.len(), 0.0)));
    let bots = points
        .iter()
        .map(|it| format!("'./planted {} {}'", words(it), words(best)));
    let (bots, fleets) = (Vec::from_iter(bots).join(" "), GAMES / RANDOM_POINTS);
    let line = format!("score {bots} --rules classic --fleets {fleets} --seed {seed} --no-save");
    let result = rig.run(&line).result;
    let turns = |at: &usize| result["bots"][at]["turns"]["mean"].as_f64().unwrap();
    let winner = (0..RANDOM_POINTS).min_by(|a, b| turns(a).total_cmp(&turns(b)));
    points[winner.unwrap()].clone()
}

pub fn tune(rig: &Rig) {
    for size in 2..=6 {
        let trial = |seed| {
            let mut dice = Key::from_seed("tune").numbered("trial", seed).dice();
            let best = point(&mut dice, size, 0.1);
            let random = random_search(rig, &best, seed, &mut dice);
            (
                error(&tuned(rig, &best, seed), &best),
                error(&random, &best),
            )
        };
        let (ours, random): (Vec<f64>, Vec<f64>) = (0..TRIALS).map(trial).unzip();
        let worst = |errors: &[f64]| errors.iter().copied().fold(0.0, f64::max);
        println!(
            "  {size} numbers: the furthest is off by {:.3} of its range (at worst {:.3}); by \
             random search {:.3} ({:.3})",
            median(&ours),
            worst(&ours),
            median(&random),
            worst(&random),
        );
    }
}
