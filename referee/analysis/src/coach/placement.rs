//! What an opponent could learn from the fleets that a bot lays.

use std::collections::HashSet;

use broadside_protocol::{Cell, word_enum};
use broadside_rules::{Fleet, Key, Rules};
use broadside_text::counted;
use serde::Serialize;

use super::odds_board::chance_text;

/// The random fleets that the bot's are compared with.
const BY_CHANCE: usize = 300;
/// With fewer fleets, no habit can be told from luck.
const FEWEST: usize = 5;
/// A share of the games must pass its usual one by this much, and by more than luck explains.
const MARKED: f64 = 0.3;

word_enum! {
    PlacementHabit {
        SameFleets = "same_fleets",
        FavouriteCell = "favourite_cell",
        Touching = "touching",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Placement {
    pub fleets: usize,
    pub different: usize,
    /// The weakness that matters most, if one shows.
    pub habit: Option<PlacementHabit>,
    pub advice: String,
}

impl Placement {
    pub(super) fn of(rules: &Rules, fleets: &[Fleet]) -> Option<Placement> {
        let advice = |habit, advice| Placement {
            fleets: fleets.len(),
            different: different(fleets),
            habit,
            advice,
        };
        let laid = counted(fleets.len(), "fleet");
        match fleets.len() {
            0 => None,
            1..FEWEST => Some(advice(None, format!("Only {laid}: too few to judge."))),
            _ => Some(match weakness(rules, fleets) {
                Some((habit, text)) => advice(Some(habit), text),
                None => advice(None, format!("Its {laid} vary well: nothing to change.")),
            }),
        }
    }
}

fn weakness(rules: &Rules, fleets: &[Fleet]) -> Option<(PlacementHabit, String)> {
    let mut dice = Key::from_seed("placement").dice();
    let random = (0..BY_CHANCE.max(fleets.len())).map(|_| rules.random_fleet(&mut dice));
    let random = Vec::from_iter(random);
    let (count, kinds) = (fleets.len(), different(fleets));
    if 2 * kinds < different(&random[..count]) {
        let laid = match kinds {
            1 => format!("the same fleet in all {count} games"),
            _ => format!("only {kinds} different fleets in {count} games"),
        };
        let advice = format!(
            "It laid {laid}. An opponent that remembers, as builtin:admiral does, can sink such \
             a fleet with hardly a miss. Lay it at random, seeded from `secret`."
        );
        return Some((PlacementHabit::SameFleets, advice));
    }
    let shares = |test: &dyn Fn(&Fleet) -> bool| {
        let share =
            |all: &[Fleet]| all.iter().filter(|it| test(it)).count() as f64 / all.len() as f64;
        (share(fleets), share(&random))
    };
    let stands_out = |(own, usual): (f64, f64)| {
        // Twice the largest standard error of a share, times two for the many cells that are tried.
        let is_marked = own - usual > MARKED.max(2.0 / (count as f64).sqrt());
        let [own, usual] = [own, usual].map(chance_text);
        is_marked.then(|| format!("in {own} of its games, against {usual} of random fleets"))
    };
    let cells = rules.board().cells();
    let cells = cells.map(|cell| (cell, shares(&|fleet| fleet.cells().any(|own| own == cell))));
    let (cell, use_of_it) = cells.max_by(|(_, a), (_, b)| (a.0 - a.1).total_cmp(&(b.0 - b.1)))?;
    if let Some(how_often) = stands_out(use_of_it) {
        let advice = format!(
            "It has a ship on {cell} {how_often}. An opponent can learn to look there first, so \
             vary the place of every ship."
        );
        return Some((PlacementHabit::FavouriteCell, advice));
    }
    let how_often = stands_out(shares(&has_ships_touching))?;
    let advice = format!(
        "Its ships touch {how_often}. An opponent that is finishing one ship then finds the \
         next for nothing, so keep water between them."
    );
    Some((PlacementHabit::Touching, advice))
}

/// How many different sets of cells the fleets cover.
fn different(fleets: &[Fleet]) -> usize {
    let sorted = |fleet: &Fleet| {
        let mut cells: Vec<Cell> = fleet.cells().collect();
        cells.sort_unstable();
        cells
    };
    fleets.iter().map(sorted).collect::<HashSet<_>>().len()
}

fn has_ships_touching(fleet: &Fleet) -> bool {
    let berths = fleet.berths();
    let touches_a_later_one = |at: usize| {
        let mut later = berths[at + 1..].iter();
        later.any(|&other| berths[at].distance(other) == 1)
    };
    (0..berths.len()).any(touches_a_later_one)
}
