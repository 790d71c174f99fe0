//! The admiral with a moving fleet.

mod danger;
mod salvo_worth;
mod tactics;

use std::rc::Rc;

use broadside_protocol::{Cell, Effect, Message, Move, Salvo, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use super::Options;
use super::habits::{Exposure, Favourites};
use crate::bots::legal_moves;
use crate::bots::strategy::{Strategy, best_by};
use crate::bots::track::Tracks;
use danger::Afloat;
use tactics::Situation;

const FLEETS_TO_CHOOSE_FROM: usize = 8;
/// The turns that it will wait for a silent enemy to give itself away.
const PATIENCE: f64 = 20.0;

/// What lasts for the whole match.
struct Campaign {
    rules: Rc<Rules>,
    range: u8,
    options: Options,
    /// Where each enemy ship tends to start.
    favourites: Vec<Favourites>,
    exposure: Exposure,
}

struct Battle {
    campaign: Campaign,
    key: Key,
    dice: Dice,
    enemy: Tracks,
    /// The admiral's own fleet, as the enemy can track it.
    seen: Tracks,
    /// By enemy ship: the move that would take it back to where it began.
    way_home: Vec<Move>,
    own_cells: Vec<Cell>,
    fired_at: Vec<bool>,
    /// Hits landed, less hits taken.
    lead: isize,
    silent_turns: u16,
    /// The identifications made, each a cell for each ship.
    named: Vec<Vec<Cell>>,
}

pub(super) fn strategy(
    rules: Rc<Rules>,
    range: u8,
    key: Key,
    options: Options,
) -> Box<dyn Strategy> {
    let campaign = Campaign {
        favourites: rules
            .ships()
            .iter()
            .map(|_| Favourites::new(rules.board()))
            .collect(),
        exposure: Exposure::new(rules.board()),
        rules,
        range,
        options,
    };
    Box::new(Battle::new(campaign, key))
}

/// A uniformly random fleet, at once however crowded the sea.
fn scattered(rules: &Rules, dice: &mut Dice) -> Option<Fleet> {
    let mut berths = rules.berths(0).to_vec();
    dice.shuffle(&mut berths);
    berths.truncate(rules.ships().len());
    Fleet::new(rules, berths).ok()
}

fn hits(salvo: &Salvo) -> isize {
    let hits = salvo
        .reports
        .iter()
        .filter(|report| report.result <= Effect::Hit);
    hits.count() as isize
}

impl Battle {
    fn new(campaign: Campaign, key: Key) -> Battle {
        let (rules, board) = (&campaign.rules, campaign.rules.board());
        let seen = Tracks::new(rules.clone(), campaign.range);
        let mut enemy = seen.clone();
        for (ship, favourites) in campaign.favourites.iter().enumerate() {
            if let Some(liking) = favourites.liking() {
                enemy.revise(ship, |mut fix| {
                    fix.chance *= liking[board.index(fix.cell)];
                    Some(fix)
                });
            }
        }
        Battle {
            way_home: vec![Move { south: 0, east: 0 }; rules.ships().len()],
            fired_at: vec![false; board.area()],
            dice: key.derive("play").dice(),
            own_cells: Vec::new(),
            named: Vec::new(),
            lead: 0,
            silent_turns: 0,
            campaign,
            key,
            enemy,
            seen,
        }
    }

    fn afloat(&self, turn: &Turn) -> Vec<Afloat> {
        let rules = &self.campaign.rules;
        let listed = turn.ships.iter().flatten().filter(|_| !turn.mines);
        let afloat = listed.filter_map(|own| {
            let ship = rules.ship_of(&own.class)?;
            let (cell, hull) = (own.cell, rules.ships()[ship].hull.saturating_sub(own.hits));
            Some(Afloat { ship, cell, hull })
        });
        afloat.collect()
    }

    fn patience(&self) -> f64 {
        (1.0 - f64::from(self.silent_turns) / PATIENCE).max(0.0)
    }

    /// Caution wins only with a lead. Without one, it wanes as time and patience run out.
    fn caution(&self, turn: &Turn) -> f64 {
        let settings = self.campaign.rules.settings();
        let time_left = 1.0 - f64::from(turn.turn) / f64::from(settings.max_turns);
        match self.lead > 0 && !settings.identify {
            _ if turn.mines || !self.campaign.options.lookahead => 0.0,
            true => 1.0,
            false => time_left * time_left * self.patience().max(0.25),
        }
    }

    fn learn(&mut self) {
        let board = self.campaign.rules.board();
        self.campaign.exposure.end_game(&self.own_cells);
        let anywhere = vec![1.0 / board.area() as f64; board.area()];
        for (ship, favourites) in self.campaign.favourites.iter_mut().enumerate() {
            let mut began = vec![0.0; board.area()];
            for fix in &self.enemy.fixes[ship] {
                if let Some(home) = board.moved(fix.cell, self.way_home[ship]) {
                    began[board.index(home)] += fix.chance;
                }
            }
            favourites.learn(&anywhere, &began);
        }
    }
}

impl Strategy for Battle {
    fn place(&mut self) -> Fleet {
        let (rules, exposure) = (&self.campaign.rules, &self.campaign.exposure);
        let mut dice = self.key.derive("fleet").dice();
        let lateness = |cell| exposure.lateness(rules.board().index(cell));
        let fleets = (0..FLEETS_TO_CHOOSE_FROM).filter_map(|_| scattered(rules, &mut dice));
        let safest = best_by(fleets, |fleet| fleet.cells().map(lateness).sum());
        let fleet = safest.unwrap_or_else(|| rules.random_fleet(&mut dice));
        self.own_cells = fleet.cells().collect();
        fleet
    }

    fn turn(&mut self, turn: &Turn) -> Action {
        let rules = &self.campaign.rules;
        let situation = Situation {
            rules,
            range: self.campaign.range,
            enemy: &self.enemy,
            seen: &self.seen,
            afloat: self.afloat(turn),
            all_sunk: !self.named.is_empty(),
            fired_at: &self.fired_at,
            caution: self.caution(turn),
            patience: self.patience(),
        };
        let action = situation.best_action(&legal_moves::active_ships(rules, turn), &mut self.dice);
        if let Action::Move { ship, by } = action {
            self.seen.has_moved(ship, by);
        }
        self.silent_turns += 1;
        action
    }

    /// The likeliest cell of each wreck, or another draw if that has been tried.
    fn identify(&mut self) -> Vec<Cell> {
        self.enemy.all_are_sunk();
        let mut guess = |noise: f64| -> Vec<Cell> {
            let wrecks = self.enemy.fixes.iter().filter_map(|fixes| {
                best_by(fixes, |fix| fix.chance + noise * self.dice.fraction())
            });
            wrecks.map(|fix| fix.cell).collect()
        };
        let mut guesses = (0..20).map(|tries| guess(f64::from(tries) / 10.0));
        let cells = guesses.find(|cells| !self.named.contains(cells));
        let cells = cells.unwrap_or_else(|| guess(2.0));
        self.named.push(cells.clone());
        cells
    }

    fn hear(&mut self, news: &Message) {
        self.enemy.hear(news);
        let rules = &self.campaign.rules;
        match news {
            Message::Result(salvo) => {
                self.seen.has_fired(salvo);
                self.lead += hits(salvo);
                (salvo.cells.iter()).for_each(|&c| self.fired_at[rules.board().index(c)] = true);
            }
            Message::EnemyFire(salvo) => {
                self.seen.was_fired_at(salvo);
                self.lead -= hits(salvo);
                self.silent_turns = 0;
                self.campaign.exposure.record(&salvo.cells);
            }
            Message::EnemyMove { ship, by } => {
                if let Some(ship) = rules.ship_of(ship) {
                    let home = &mut self.way_home[ship];
                    home.south = home.south.saturating_sub(by.south);
                    home.east = home.east.saturating_sub(by.east);
                }
            }
            &Message::Verdict { exact } => {
                if let Some(&[named]) = self.named.last().map(Vec::as_slice) {
                    (self.enemy).revise(0, |fix| ((fix.cell == named) == exact).then_some(fix));
                }
            }
            _ => {}
        }
    }

    fn next_game(mut self: Box<Self>, key: Key) -> Option<Box<dyn Strategy>> {
        if !self.campaign.options.learning {
            return None;
        }
        self.learn();
        Some(Box::new(Battle::new(self.campaign, key)))
    }
}
