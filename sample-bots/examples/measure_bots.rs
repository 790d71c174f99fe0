//! Measures built-in bots within one process, for tuning.
//!
//! - `measure_bots score RULES GAMES SEED BOT…` counts the turns that each needs to sink the same
//!   uniformly random fleets, and compares each with the first, fleet by fleet.
//! - `measure_bots match RULES GAMES SEED BOT…` has them play each other, and scores the first.
//! - `measure_bots spar RULES GAMES SEED BOT` scores it against each sparring bot, and `hunter`.
//!
//! `RULES` is a preset or a file.

#[allow(
    dead_code,
    unused_imports,
    reason = "the part for coaching is not measured here"
)]
#[path = "../src/bots/mod.rs"]
mod bots;
#[path = "../src/tests/local_match.rs"]
mod local_match;
#[path = "../src/tests/sparring.rs"]
mod sparring;

use std::error::Error;

use broadside_protocol::Reason;
use broadside_rules::{Game, Key, Rules};
use broadside_text::settings::Section;

use local_match::{LocalMatch, points};

/// A bot learns within a match, so the length of one is part of the measurement.
const MATCH_GAMES: usize = 100;

struct Trial<'a> {
    rules: Rules,
    games: usize,
    seed: &'a str,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let [
        mode @ ("score" | "match" | "spar"),
        rules,
        games,
        seed,
        bots @ ..,
    ] = &arguments[..]
    else {
        return Err("usage: measure_bots score|match|spar RULES GAMES SEED BOT…".into());
    };
    let trial = Trial {
        rules: read_rules(rules)?,
        games: games.parse()?,
        seed,
    };
    match *mode {
        "score" => trial.score(bots).ok_or("the fleet is too tight")?,
        "spar" => trial.spar(bots.first().ok_or("name a bot")?),
        _ if bots.len() != trial.rules.players() => return Err("name a bot for each seat".into()),
        _ => drop(trial.measure(bots, |local, _| local.play(), points)),
    }
    Ok(())
}

fn read_rules(name: &str) -> Result<Rules, Box<dyn Error>> {
    match Rules::preset(name) {
        Some(rules) => Ok(rules),
        None => {
            let file = Section::parse(name, &std::fs::read_to_string(name)?)?;
            Ok(Rules::from_file(&file, "house")?)
        }
    }
}

impl Trial<'_> {
    fn spar(&self, bot: &str) {
        let styles = sparring::FOR_TUNING.iter().chain(&sparring::KEPT_BACK);
        for rival in styles.map(|style| style.name).chain(["hunter"]) {
            print!("against {rival}, ");
            self.measure(&[bot, rival], |local, _| local.play(), points);
        }
    }

    fn score(&self, bots: &[&str]) -> Option<()> {
        let mut dice = Key::from_seed(self.seed).derive("fleets").dice();
        let fleets = (0..self.games).map(|_| self.rules.uniform_fleet(&mut dice));
        let (fleets, mut first) = (fleets.collect::<Option<Vec<_>>>()?, None);
        for bot in bots {
            let turns = self.measure(
                &[bot, "random"],
                |local, game| local.practise(&fleets[game]),
                |game| game.turns(0).into(),
            );
            match &first {
                None => first = Some(turns),
                Some(first) => {
                    let more: Vec<f64> = turns.iter().zip(first).map(|(a, b)| a - b).collect();
                    println!("  {} turns more than {}", interval(&more), bots[0]);
                }
            }
        }
        Some(())
    }

    /// Prints the mean `result` of seat 0, and returns that of each game.
    fn measure<'r>(
        &'r self,
        seats: &[&str],
        play: impl Fn(&mut LocalMatch<'r>, usize) -> Game<'r>,
        result: impl Fn(&Game) -> f64,
    ) -> Vec<f64> {
        let (mut results, mut turns, began) = (Vec::new(), 0.0, cpu_ms());
        let mut cut_short = 0;
        for first in (0..self.games).step_by(MATCH_GAMES) {
            let mut local = LocalMatch::new(&self.rules, seats, &format!("{} {first}", self.seed));
            for number in first..self.games.min(first + MATCH_GAMES) {
                let game = play(&mut local, number);
                turns += f64::from(game.turns(0));
                cut_short += usize::from(
                    game.ending()
                        .is_some_and(|it| it.reason == Reason::TurnLimit),
                );
                results.push(result(&game));
            }
        }
        let speed = cpu_ms()
            .zip(began)
            .map(|(now, began)| (now - began) / turns);
        let speed = speed.map_or(String::new(), |ms| format!(", {ms:.2} ms a turn"));
        let (bot, mean) = (seats[0], interval(&results));
        println!("{bot}: {mean}{speed}, {cut_short} games to the turn limit");
        results
    }
}

/// The mean, with the margin of its 95% interval.
fn interval(results: &[f64]) -> String {
    let count = results.len() as f64;
    let mean = results.iter().sum::<f64>() / count;
    let squares: f64 = results.iter().map(|x| (x - mean) * (x - mean)).sum();
    format!(
        "{mean:.3} ± {:.3}",
        1.96 * (squares / (count - 1.0) / count).sqrt()
    )
}

/// Only Linux tells.
fn cpu_ms() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/self/schedstat").ok()?;
    Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e6)
}
