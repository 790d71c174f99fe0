//! Measures a built-in bot within one process, for tuning.
//!
//! `sea_trial RULES GAMES SEED BOT` counts its turns to sink uniformly random fleets, which are the
//! same for every bot. With rivals after `BOT`, it plays them instead.

#[path = "../src/bots/mod.rs"]
mod bots;
#[path = "../src/tests/table.rs"]
mod table;

use std::error::Error;

use broadside_rules::{Key, Rules};

use table::{Table, points};

/// A bot learns within a match, so the length of one is part of the measurement.
const MATCH_GAMES: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let [rules, games, seed, bot, rivals @ ..] = &arguments[..] else {
        return Err("usage: sea_trial RULES GAMES SEED BOT [RIVAL…]".into());
    };
    let rules = Rules::preset(rules).ok_or("no such rule set")?;
    let mut seats = [&[*bot], rivals].concat();
    seats.resize(rules.players(), "random");
    let mut table = Table::new(&rules, &seats, seed);
    let (mut results, mut turns) = (Vec::new(), 0.0);
    for number in 0..games.parse()? {
        if number % MATCH_GAMES == 0 {
            table = Table::new(&rules, &seats, &format!("{seed} {number}"));
        }
        let game = if rivals.is_empty() {
            let mut dice = Key::from_seed(seed).numbered("fleet", number).dice();
            table.practise(&rules.uniform_fleet(&mut dice).ok_or("too tight")?)
        } else {
            table.play()
        };
        turns += f64::from(game.turns(0));
        results.push(match rivals {
            [] => game.turns(0).into(),
            _ => points(&game),
        });
    }
    let (mean, margin) = mean_and_margin(&results);
    print!("{} {bot}: {mean:.3} ± {margin:.3}", rules.name());
    match cpu_ms() {
        Some(ms) => println!(", {:.3} ms a turn, {:.1} s", ms / turns, ms / 1e3),
        None => println!(),
    }
    Ok(())
}

/// The margin is that of a 95% interval.
fn mean_and_margin(results: &[f64]) -> (f64, f64) {
    let count = results.len() as f64;
    let mean = results.iter().sum::<f64>() / count;
    let squares: f64 = results.iter().map(|x| (x - mean) * (x - mean)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}

/// Only Linux tells.
fn cpu_ms() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e6)
}
