//! Tells from a bot's play that it pairs the cells of a salvo with its sorted reports, in order.
//!
//! Such a bot searches round water that it takes for a hit, and leaves the true hit alone. A sound
//! bot may try the first cell first, but soon goes on to the others, and one that never follows up
//! a hit treats both alike.

use std::collections::BTreeSet;

use broadside_protocol::{Cell, Effect, Salvo};
use broadside_rules::{Berth, Board};

/// How many shots after a salvo count as following it up.
const FOLLOWING_SHOTS: usize = 12;
/// Once this share of the board has been tried, any cell is soon fired at by chance.
const TRIED_PERCENT: usize = 60;
/// With fewer misleading salvos than this, luck could look like the mistake.
const SALVOS_NEEDED: usize = 24;

/// A bot's salvos in one game, and the fleet that they were fired at.
#[derive(Clone, Default)]
pub(crate) struct Shooting {
    pub fleet: Vec<Berth>,
    pub salvos: Vec<Salvo>,
}

/// The untried neighbours of some cells, and how many of them were fired at soon after.
#[derive(Default)]
struct FollowUp {
    neighbours: usize,
    fired_at: usize,
}

impl FollowUp {
    fn share(&self) -> f64 {
        self.fired_at as f64 / self.neighbours.max(1) as f64
    }
}

/// What followed the salvos that would mislead a bot which pairs in order.
#[derive(Default)]
pub(crate) struct Evidence {
    salvos: usize,
    round_water: FollowUp,
    round_hits: FollowUp,
    /// The cells of the clearest such salvo, the water in it and the true hit.
    example: Option<(Vec<Cell>, Cell, Cell)>,
}

impl Evidence {
    /// The turns that a game needs to give all its evidence.
    pub fn turns_needed(board: Board, shots: usize) -> u16 {
        (board.area() * TRIED_PERCENT / 100 + FOLLOWING_SHOTS).div_ceil(shots) as u16
    }

    pub fn add_game(&mut self, board: Board, game: &Shooting) {
        let shots = Vec::from_iter(game.salvos.iter().flat_map(|it| it.cells.iter().copied()));
        let mut count = 0;
        for salvo in &game.salvos {
            count += salvo.cells.len();
            let tried = BTreeSet::from_iter(shots[..count].iter().copied());
            let Some(following) = shots.get(count..count + FOLLOWING_SHOTS) else {
                break;
            };
            if tried.len() * 100 > board.area() * TRIED_PERCENT {
                break;
            }
            let Some((water, hit)) = misleading_cells(salvo, &game.fleet, &tried) else {
                continue;
            };
            let mut fired_at = [0, 0];
            let sides = [(water, &mut self.round_water), (hit, &mut self.round_hits)];
            for ((cell, follow_up), fired_at) in sides.into_iter().zip(&mut fired_at) {
                let open = Vec::from_iter(beside(board, cell).filter(|it| !tried.contains(it)));
                *fired_at = open.iter().filter(|it| following.contains(it)).count();
                follow_up.neighbours += open.len();
                follow_up.fired_at += *fired_at;
            }
            self.salvos += 1;
            if self.example.is_none() && fired_at[0] >= 2 && fired_at[1] == 0 {
                self.example = Some((salvo.cells.clone(), water, hit));
            }
        }
    }

    /// Whether the mistake is likely enough to play another game for.
    pub fn needs_more(&self) -> bool {
        let (water, hits) = (self.round_water.share(), self.round_hits.share());
        (1..2 * SALVOS_NEEDED).contains(&self.salvos) && water >= 0.3 && water >= 1.3 * hits
    }

    pub fn advice(&self) -> Option<String> {
        let (water, hits) = (self.round_water.share(), self.round_hits.share());
        let is_evident = self.salvos >= SALVOS_NEEDED && water >= 0.45 && water >= 2.2 * hits;
        let (cells, taken, hit) = self.example.as_ref().filter(|_| is_evident)?;
        Some(format!(
            "it seems to pair `cells` with `reports` in order, but reports are sorted and do not \
             line up with the cells. After firing at {} it searched round {taken}, which was \
             water, and left the hit on {hit} alone; it did much the same in {} such salvos. Any \
             cell of a salvo may be the one that hit",
            Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "),
            self.salvos,
        ))
    }
}

/// Water that stands level with a report of a hit, and a hit on a ship still afloat that stands
/// level with a miss. They are far enough apart for a search round one to leave out the other.
fn misleading_cells(
    salvo: &Salvo,
    fleet: &[Berth],
    tried: &BTreeSet<Cell>,
) -> Option<(Cell, Cell)> {
    let ship_on = |cell| fleet.iter().find(|it| it.cells().any(|own| own == cell));
    let is_afloat = |ship: &Berth| ship.cells().any(|cell| !tried.contains(&cell));
    let level_with = |effect: Effect| {
        let pairs = salvo.cells.iter().zip(&salvo.reports);
        pairs
            .filter(move |(_, report)| report.result == effect)
            .map(|(&cell, _)| cell)
    };
    let water = level_with(Effect::Hit).find(|&cell| ship_on(cell).is_none())?;
    let hit = level_with(Effect::Miss).find(|&cell| ship_on(cell).is_some_and(is_afloat))?;
    (water.distance(hit) > 1).then_some((water, hit))
}

/// The cells that share a side with `cell`.
fn beside(board: Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let near = board.within(cell, 1);
    near.filter(move |it| (it.column == cell.column) != (it.row == cell.row))
}
