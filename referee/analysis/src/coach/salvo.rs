//! One player's salvos in one game, each beside the odds at the time.

use broadside_matches::{Error, Fixture, GameId, GameRecord, Plan, Rerun, Result};
use broadside_protocol::{Cell, Report};
use broadside_rules::{Action, Answer, Fleet, Rules};
use broadside_sample_bots::{Inference, inference};
use broadside_text::printable;
use serde::Serialize;

use super::habit::{Mistake, Position};

/// How many turns of a game are marked as its worst.
const WORST_TURNS: usize = 3;
/// The chance given to a cell that no fleet of the sample has, unless it is proved empty.
const UNSEEN: f64 = 1e-4;

pub struct CoachedGame {
    pub id: GameId,
    /// The player's own fleet, unless it forfeited before laying one.
    pub fleet: Option<Fleet>,
    pub turns: Vec<CoachedTurn>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CoachedTurn {
    pub turn: u16,
    pub cells: Vec<Cell>,
    /// The chance that each of `cells` held a ship; `None` where `odds` is.
    pub chances: Vec<Option<f64>>,
    /// Of the cells not yet fired at, the likeliest to hold a ship.
    pub best_cell: Option<Cell>,
    pub best_chance: Option<f64>,
    /// Whether the odds count every fleet that fits, rather than a sample.
    pub exact: bool,
    pub reports: Vec<Report>,
    pub mistakes: Vec<Mistake>,
    /// Whether this is one of the few turns that cost most in its game.
    pub worst: bool,
    /// The chance of a ship on every cell, in reading order, before this salvo. It is `None` in
    /// the rare position for which no fleet that fits was found in time.
    #[serde(skip)]
    pub odds: Option<Vec<f64>>,
}

impl CoachedTurn {
    /// Orders turns by the hits that their mistakes gave up.
    fn loss(&self) -> f64 {
        let mistakes = self.mistakes.iter();
        mistakes
            .map(|it| it.cost * it.better_chance.unwrap_or(0.0))
            .sum()
    }
}

/// Refuses the rules that cannot be coached.
pub fn can_coach(rules: &Rules) -> Result<()> {
    match rules.settings().moving {
        true => Err(fleets_move(rules)),
        false => Ok(()),
    }
}

fn fleets_move(rules: &Rules) -> Error {
    Error::input(format!(
        "`coach` judges shots at moored fleets, and in `{}` the ships move; to study these \
         games, use `broadside games` and `broadside replay`",
        printable(rules.name())
    ))
}

/// Goes through a game knowing only what the player in `seat` had been told.
pub fn coach_game(
    plan: &Plan,
    fixture: &Fixture,
    record: &GameRecord,
    seat: usize,
) -> Result<CoachedGame> {
    let (rules, mut rerun) = (&plan.rules, Rerun::new(plan, fixture, record));
    let mut inference = inference(rules).ok_or_else(|| fleets_move(rules))?;
    let (mut fleet, mut turns) = (None, Vec::<CoachedTurn>::new());
    let mut fired = vec![false; rules.board().area()];
    while let Some(step) = rerun.step()? {
        if let Some(request) = step.request.filter(|_| step.event.seat == seat) {
            inference.hear(&request);
            match (step.event.action, step.event.answer) {
                (Action::Place(laid), _) => fleet = Some(laid),
                (Action::Identify(cells), Answer::Verdict { exact: false }) => {
                    if let Some((turn, outlook)) = turns.last_mut().zip(inference.outlook()) {
                        (turn.mistakes)
                            .extend(Mistake::of_wrong_fleet(&outlook, full_salvo(rules)));
                    }
                    inference.misidentifies(&cells);
                }
                (Action::Fire { cells, .. }, Answer::Reports(reports)) => {
                    let ships = rerun.game().ships(rules.target_of(seat)).iter();
                    let ships = Vec::from_iter(ships.flat_map(|ship| ship.berth.cells()));
                    let salvo = Fired {
                        turn: step.event.turn,
                        cells,
                        reports,
                    };
                    turns.push(salvo.coached(rules, &*inference, &ships, &mut fired));
                }
                _ => {}
            }
        }
        let heard = step.news.iter().filter(|(hearer, _)| *hearer == seat);
        heard.for_each(|(_, news)| inference.hear(news));
    }
    let mut costly = Vec::from_iter(turns.iter_mut().filter(|turn| turn.loss() > 0.0));
    costly.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    (costly.into_iter().take(WORST_TURNS)).for_each(|turn| turn.worst = true);
    let id = record.id;
    Ok(CoachedGame { id, fleet, turns })
}

fn full_salvo(rules: &Rules) -> usize {
    rules.settings().shots.unwrap_or(1).into()
}

struct Fired {
    turn: u16,
    cells: Vec<Cell>,
    reports: Vec<Report>,
}

impl Fired {
    /// Judges the salvo, and adds its cells to those `fired` at. `ships` are the target's cells.
    fn coached(
        self,
        rules: &Rules,
        inference: &dyn Inference,
        ships: &[Cell],
        fired: &mut [bool],
    ) -> CoachedTurn {
        let (board, outlook, cells) = (rules.board(), inference.outlook(), self.cells);
        let is_new = |cell: &Cell| !fired[board.index(*cell)];
        let chance = |cell: Cell| Some(outlook.as_ref()?.ship[board.index(cell)]);
        let open = board.cells().filter(is_new);
        let open = open.filter_map(|cell| Some((cell, chance(cell)?)));
        let best = open.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let (waste, exact) = (
            inference.waste(&cells),
            outlook.as_ref().is_some_and(|it| it.exact),
        );
        let chances = cells.iter().zip(&waste).map(|(cell, waste)| {
            let is_open = is_new(cell) && waste.is_none() && !exact;
            Some(chance(*cell)?.max(if is_open { UNSEEN } else { 0.0 }))
        });
        let chances = chances.collect();
        let position = Position {
            board,
            outlook: outlook.as_ref(),
            fired,
            cells: &cells,
            waste: &waste,
            struck: &Vec::from_iter(cells.iter().map(|it| is_new(it) && ships.contains(it))),
            unused: full_salvo(rules) - cells.len(),
        };
        let mistakes = position.mistakes();
        cells.iter().for_each(|&it| fired[board.index(it)] = true);
        CoachedTurn {
            turn: self.turn,
            chances,
            cells,
            best_cell: best.map(|(cell, _)| cell),
            best_chance: best.map(|(_, chance)| chance),
            exact,
            reports: self.reports,
            mistakes,
            worst: false,
            odds: outlook.map(|it| it.ship),
        }
    }
}
