//! Times ratings and Swiss pairing for a large field.
//!
//! `cargo run --release -p broadside-stats --example large_field [PLAYERS]`

use std::time::Instant;

use broadside_rules::{Dice, Key};
use broadside_stats::{GameKind, Meeting, Ratings, Results, Swiss, drawn_pairs, pairs};

const GAMES: u64 = 10;

fn play(dice: &mut Dice, elo: &[f64], [a, b]: [usize; 2]) -> Meeting {
    let chance = 1.0 / (1.0 + 10f64.powf((elo[b] - elo[a]) / 400.0));
    let mut results = Results::default();
    (0..GAMES).for_each(|_| results.count(chance.total_cmp(&dice.fraction())));
    Meeting { a, b, results }
}

fn rate(title: &str, dice: &mut Dice, elo: &[f64], pairs: Vec<[usize; 2]>) {
    let meetings: Vec<Meeting> = pairs.iter().map(|&pair| play(dice, elo, pair)).collect();
    let start = Instant::now();
    let ratings = Ratings::fit(elo.len(), meetings, GameKind::TwoPlayer);
    let covers = |&at: &usize| ratings.rating(at).is_some_and(|it| it.contains(elo[at]));
    let covered = (0..elo.len()).filter(covers).count();
    let (matches, time, all) = (pairs.len(), start.elapsed(), elo.len());
    print!("{title}: {matches} matches rated in {time:.2?}; ");
    println!("{covered} of {all} intervals hold the truth");
}

fn pair_swiss(dice: &mut Dice, elo: &[f64]) {
    let (start, rounds) = (Instant::now(), Swiss::default_rounds(elo.len()));
    let mut swiss = Swiss::new(elo.len());
    for _ in 0..rounds {
        let round = swiss.next_round();
        round.bye.into_iter().for_each(|bye| swiss.record_bye(bye));
        for pair in round.pairs {
            swiss.record(pair, play(dice, elo, pair).results.lead());
        }
    }
    println!("Swiss: {rounds} rounds paired in {:.2?}", start.elapsed());
}

fn main() -> Result<(), std::num::ParseIntError> {
    let players: usize = std::env::args().nth(1).map_or(Ok(2000), |n| n.parse())?;
    let mut dice = Key::from_seed("large field").dice();
    let elo: Vec<f64> = (0..players)
        .map(|player| 800.0 * ((player as f64 + 0.5) / players as f64 - 0.5))
        .collect();
    rate("round-robin", &mut dice, &elo, pairs(players).collect());
    let drawn = drawn_pairs(players, 20, |bound| dice.below(bound));
    rate("20 opponents each", &mut dice, &elo, drawn);
    pair_swiss(&mut dice, &elo);
    Ok(())
}
