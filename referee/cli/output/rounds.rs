//! The rounds of a Swiss tournament, and the bracket of a knockout.

use std::cmp::Ordering;
use std::collections::HashMap;

use broadside_analysis::Standings;
use broadside_matches::Pairing;

use super::Table;

pub fn swiss(standings: &Standings) -> Table {
    table(
        &standings.swiss_rounds,
        |at| (at + 1).to_string(),
        str::to_owned,
    )
}

pub fn bracket(standings: &Standings) -> Table {
    let rows = standings.rows.iter();
    let seeds: HashMap<&str, usize> = rows
        .filter_map(|row| Some((row.name.as_str(), row.seeded?)))
        .collect();
    let round = |at: usize| match standings.bracket[at].len() {
        1 => "final".into(),
        2 => "semi-finals".into(),
        4 => "quarter-finals".into(),
        ties => format!("last {}", 2 * ties),
    };
    table(&standings.bracket, round, |name| {
        format!("{name} ({})", seeds[name])
    })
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
            table.push([
                label.take().unwrap_or_default(),
                bot_name(first),
                verb.to_owned(),
                second.map(&bot_name).unwrap_or_default(),
                games,
            ]);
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
