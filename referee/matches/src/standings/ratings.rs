//! Puts ratings into a table.

use broadside_stats::{Games, Meeting, Ratings, Tally};

use super::Row;
use crate::{Ledger, Plan};

/// `rows` are in the order of the table.
pub(super) fn rate(plan: &Plan, ledger: &Ledger, rows: &mut [Row]) {
    // By name, so that not even the last digit depends on the order in which bots were entered.
    let mut player = vec![0; rows.len()];
    for (at, entrant) in plan.by_name().into_iter().enumerate() {
        player[entrant] = at;
    }
    let meetings = ledger.pairs.iter().map(|(&(a, b), results)| Meeting {
        a: player[a],
        b: player[b],
        tally: Tally {
            wins: results.wins,
            draws: results.draws,
            losses: results.losses,
        },
    });
    let games = match plan.rules.players() {
        2 => Games::TwoPlayer,
        _ => Games::ThreePlayer,
    };
    let ratings = Ratings::fit(rows.len(), meetings, games);
    let (mut above, mut groups_seen) = (None, Vec::new());
    for row in rows {
        let player = player[row.entrant];
        let rating = ratings.rating(player);
        row.rating = rating.map(|rating| rating.value);
        row.rating_low = rating.map(|rating| rating.low);
        row.rating_high = rating.map(|rating| rating.high);
        row.group = ratings
            .group_of(player)
            .map(|group| number_of(group, &mut groups_seen));
        row.too_close =
            rating.is_some() && above.is_some_and(|above| !ratings.is_surely_above(above, player));
        above = Some(player);
    }
}

/// From 1, in the order of first sight.
fn number_of(group: usize, seen: &mut Vec<usize>) -> usize {
    let known = seen.iter().position(|&other| other == group);
    1 + known.unwrap_or_else(|| {
        seen.push(group);
        seen.len() - 1
    })
}
