//! The admiral with a moving fleet.

mod danger;
mod patch;
mod salvo_worth;
mod stance;
mod tactics;

use std::rc::Rc;

use broadside_protocol::{Cell, Message, Move, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use super::Options;
use super::habits::{Exposure, Favourites};
use crate::bots::legal_moves;
use crate::bots::strategy::{Strategy, best_by};
use crate::bots::track::Tracks;
use danger::{Afloat, Lookout};
use salvo_worth::Shots;
use stance::{Progress, Stance};
use tactics::Situation;

const FLEETS_TO_CHOOSE_FROM: usize = 8;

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
    afloat: Vec<Afloat>,
    lookout: Option<Lookout>,
    own_progress: Progress,
    enemy_progress: Progress,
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
            afloat: Vec::new(),
            lookout: Lookout::new(rules, campaign.range).filter(|_| campaign.options.lookahead),
            own_progress: Progress::new(rules),
            enemy_progress: Progress::new(rules),
            dice: key.derive("play").dice(),
            own_cells: Vec::new(),
            named: Vec::new(),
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

    fn stance(&self, turn: &Turn) -> Stance {
        let Campaign { rules, options, .. } = &self.campaign;
        let progress = [&self.own_progress, &self.enemy_progress];
        let stance = Stance::new(rules, turn.turn, progress);
        match turn.mines || !options.lookahead {
            true => stance.fearless(),
            false => stance,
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
        self.afloat = self.afloat(turn);
        let (rules, stance) = (&self.campaign.rules, self.stance(turn));
        let fired_at = self.own_progress.fired_at.iter();
        let extra = fired_at
            .map(|&fired| f64::from(!fired) * stance.new_cell)
            .collect();
        let all_sunk = !self.named.is_empty();
        let situation = Situation {
            rules,
            range: self.campaign.range,
            stance,
            enemy: &self.enemy,
            seen: &self.seen,
            afloat: &self.afloat,
            lookout: self.lookout.as_ref(),
            shots: Shots::new(rules, &self.enemy, all_sunk, extra, &mut self.dice),
        };
        let action = situation.best_action(&legal_moves::active_ships(rules, turn), &mut self.dice);
        if let Action::Move { ship, by } = action {
            self.seen.has_moved(ship, by);
            for own in self.afloat.iter_mut().filter(|own| own.ship == ship) {
                own.cell = rules.board().moved(own.cell, by).unwrap_or(own.cell);
            }
        }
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
        let rules = &self.campaign.rules;
        match news {
            Message::Result(salvo) => {
                self.seen.has_fired(salvo);
                self.own_progress.add(rules, salvo);
            }
            Message::EnemyFire(salvo) => {
                self.seen.was_fired_at(salvo);
                self.enemy_progress.add(rules, salvo);
                self.lookout.iter_mut().for_each(Lookout::enemy_fired);
                self.campaign.exposure.record(&salvo.cells);
            }
            Message::EnemyMove { ship, by } => {
                if let Some(ship) = rules.ship_of(ship) {
                    let home = &mut self.way_home[ship];
                    home.south = home.south.saturating_sub(by.south);
                    home.east = home.east.saturating_sub(by.east);
                    if let Some(lookout) = &mut self.lookout {
                        lookout.enemy_moved(
                            rules,
                            (ship, *by),
                            &mut self.enemy,
                            (&self.seen, &self.afloat),
                        );
                    }
                }
            }
            &Message::Verdict { exact } => {
                if let Some(&[named]) = self.named.last().map(Vec::as_slice) {
                    (self.enemy).revise(0, |fix| ((fix.cell == named) == exact).then_some(fix));
                }
            }
            _ => {}
        }
        self.enemy.hear(news);
    }

    fn next_game(mut self: Box<Self>, key: Key) -> Option<Box<dyn Strategy>> {
        if !self.campaign.options.learning {
            return None;
        }
        self.learn();
        Some(Box::new(Battle::new(self.campaign, key)))
    }
}
