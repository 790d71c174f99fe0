//! The rounds of a Swiss tournament, and the bracket of a knockout.

use std::cmp::Ordering;
use std::collections::HashMap;

use broadside_analysis::Standings;
use broadside_matches::Pairing;

use super::Table;

pub fn swiss(standings: &Standings) -> Table {
    let number = |at: usize| (at + 1).to_string();
    table(&standings.swiss_rounds, number, str::to_owned)
}

pub fn bracket(standings: &Standings) -> Table {
    let rows = standings.rows.iter();
    let seeds = rows.filter_map(|it| Some((&*it.name, it.seeded?)));
    let seeds: HashMap<&str, usize> = seeds.collect();
    let round = |at: usize| match standings.bracket[at].len() {
        1 => "final".into(),
        2 => "semi-finals".into(),
        4 => "quarter-finals".into(),
        ties => format!("last {}", 2 * ties),
    };
    let with_seed = |name: &str| format!("{name} ({})", seeds[name]);
    table(&standings.bracket, round, with_seed)
}

/// A table of rounds, each line of which reads as a sentence, the winner first.
fn table(
    rounds: &[Vec<Pairing>],
    round_name: impl Fn(usize) -> String,
    bot_name: impl Fn(&str) -> String,
) -> Table {
    let mut table = Table::new(["round", "bot", "", "opponent", "games"], &[0, 1, 2, 3]);
    for (at, round) in rounds.iter().enumerate() {
        let mut label = Some(round_name(at));
        for pairing in round {
            let (first, verb, second, games) = sentence(pairing);
            let label = label.take().unwrap_or_default();
            let second = second.map(&bot_name).unwrap_or_default();
            table.push([label, bot_name(first), verb.to_owned(), second, games]);
        }
    }
    table
}

fn sentence(pairing: &Pairing) -> (&str, &'static str, Option<&str>, String) {
    let a = pairing.a.as_str();
    let (b, results) = match (pairing.b.as_deref(), pairing.results) {
        (None, _) => return (a, "bye", None, String::new()),
        (Some(b), None) => return (a, "meets", Some(b), String::new()),
        (Some(b), Some(results)) => (b, results),
    };
    let (first, verb, second, results) = match results.lead() {
        Ordering::Less => (b, "beat", a, results.reversed()),
        Ordering::Equal => (a, "drew", b, results),
        Ordering::Greater => (a, "beat", b, results),
    };
    let games = format!("{}–{}", results.wins, results.losses);
    (first, verb, Some(second), games)
}
