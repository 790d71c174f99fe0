//! The admiral against moored fleets.

mod aim;
mod belief;
mod bits;
#[cfg(test)]
mod brute_force;
mod evidence;
mod geometry;
mod inference;
mod lookahead;
mod mcmc;
mod odds;
mod past_fleets;
mod placement;
mod search;
mod trial;

use std::rc::Rc;

use broadside_protocol::{Cell, Message, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use super::Options;
use super::habits::{Exposure, Favourites};
use crate::bots::hunter;
use crate::bots::strategy::Strategy;
use belief::{Belief, Coverage};
use bits::Bits;
use evidence::Evidence;
use geometry::{Geometry, Spot};
pub use inference::{Inference, Outlook, Waste};
use odds::Odds;
use past_fleets::PastFleets;

/// What lasts for the whole match.
struct Campaign<const W: usize> {
    geometry: Rc<Geometry<W>>,
    options: Options,
    /// Any legal fleet, from which each game's sample is grown.
    legal: Vec<Spot>,
    past_fleets: PastFleets,
    favourites: Favourites,
    exposure: Exposure,
}

struct Battle<const W: usize> {
    campaign: Campaign<W>,
    key: Key,
    dice: Dice,
    evidence: Evidence<W>,
    belief: Belief,
    /// Whether the belief has yet to take in some of the evidence.
    behind: bool,
    /// By cell: the chance of a ship before any shot, and the opponent's liking for it.
    at_first: Vec<f64>,
    liking: Option<Vec<f64>>,
    own_cells: Vec<Cell>,
    named: Bits<W>,
    /// Takes over on any turn when no fleet that fits is known, after hearing the `unheard` news.
    deputy: Box<dyn Strategy>,
    unheard: Vec<Message>,
}

pub(super) fn strategy<const W: usize>(
    rules: Rc<Rules>,
    key: Key,
    options: Options,
) -> Box<dyn Strategy> {
    let (board, legal) = (
        rules.board(),
        rules.random_fleet(&mut Key::from_seed("legal").dice()),
    );
    let geometry = Rc::new(Geometry::<W>::new(rules));
    let campaign = Campaign {
        legal: geometry.spots(&legal),
        geometry,
        options,
        past_fleets: PastFleets::default(),
        favourites: Favourites::new(board),
        exposure: Exposure::new(board),
    };
    Box::new(Battle::new(campaign, key))
}

pub(super) fn inference<const W: usize>(rules: Rc<Rules>) -> Box<dyn Inference> {
    Box::new(inference::Onlooker::<W>::new(rules))
}

impl<const W: usize> Battle<W> {
    fn new(campaign: Campaign<W>, key: Key) -> Self {
        let (geometry, effort) = (&campaign.geometry, campaign.options.effort);
        let (evidence, mut dice) = (Evidence::new(geometry.clone()), key.derive("play").dice());
        let samples = belief::samples(geometry) * effort;
        let belief = Belief::new(&evidence, &campaign.legal, samples, effort, &mut dice);
        Battle {
            at_first: belief.odds.by_cell(&evidence),
            liking: campaign.favourites.liking(),
            deputy: hunter::strategy(geometry.rules.clone(), key),
            unheard: Vec::new(),
            own_cells: Vec::new(),
            named: Bits::EMPTY,
            behind: false,
            campaign,
            key,
            dice,
            evidence,
            belief,
        }
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.behind) {
            self.belief.update(&self.evidence, &mut self.dice);
        }
    }

    fn deputy(&mut self) -> &mut dyn Strategy {
        self.unheard
            .drain(..)
            .for_each(|news| self.deputy.hear(&news));
        &mut *self.deputy
    }

    /// The cells to fire at, or `None` if no fleet that fits is known.
    fn salvo(&mut self) -> Option<Vec<usize>> {
        let (evidence, belief, options) = (&self.evidence, &self.belief, self.campaign.options);
        if let Some(fleets) = self
            .campaign
            .past_fleets
            .recognise(evidence, belief.likelihood)
        {
            let prospects = Odds::counted(&evidence.geometry, fleets).prospects(evidence);
            return Some(aim::salvo(evidence, fleets, &prospects, options));
        }
        if belief.coverage == Coverage::Lost {
            return None;
        }
        let mut prospects = belief.odds.prospects(evidence);
        if let Some(liking) = &self.liking {
            odds::lean(&mut prospects, evidence, liking);
        }
        Some(aim::salvo(evidence, &belief.fleets, &prospects, options))
    }

    fn learn(&mut self) {
        self.catch_up();
        let campaign = &mut self.campaign;
        campaign.exposure.end_game(&self.own_cells);
        if self.belief.coverage != Coverage::Lost {
            let hindsight = self.belief.odds.by_cell(&self.evidence);
            campaign.favourites.learn(&self.at_first, &hindsight);
            campaign
                .past_fleets
                .end_game(&self.evidence, &self.belief.fleets);
        }
    }
}

impl<const W: usize> Strategy for Battle<W> {
    fn place(&mut self) -> Fleet {
        let fleet = placement::lay(&self.campaign.geometry, &self.campaign.exposure, self.key);
        self.own_cells = fleet.cells().collect();
        fleet
    }

    fn turn(&mut self, turn: &Turn) -> Action {
        self.evidence.still_afloat = true;
        self.catch_up();
        let board = self.evidence.geometry.rules.board();
        match self.salvo().filter(|cells| !cells.is_empty()) {
            Some(cells) => Action::Fire {
                ship: None,
                cells: cells.into_iter().map(|cell| board.cell(cell)).collect(),
            },
            None => self.deputy().turn(turn),
        }
    }

    fn identify(&mut self) -> Vec<Cell> {
        self.evidence.record_all_sunk();
        self.catch_up();
        let (evidence, belief) = (&self.evidence, &self.belief);
        let remembered = self
            .campaign
            .past_fleets
            .recognise(evidence, belief.likelihood);
        let fleets = remembered.or((belief.coverage != Coverage::Lost).then_some(&belief.fleets));
        let board = evidence.geometry.rules.board();
        let cells = match fleets.and_then(|fleets| belief::likeliest(evidence, fleets)) {
            Some(cells) => cells.cells().map(|cell| board.cell(cell)).collect(),
            None => self.deputy().identify(),
        };
        self.named = cells.iter().map(|&cell| board.index(cell)).collect();
        cells
    }

    fn hear(&mut self, news: &Message) {
        match news {
            Message::Result(salvo) => {
                self.evidence.record(salvo);
                self.unheard.push(news.clone());
                self.behind = true;
            }
            Message::Verdict { exact: false } => {
                self.evidence.refuted.push(self.named);
                self.behind = true;
            }
            Message::Verdict { exact: true } => {
                self.evidence.record_within(self.named);
                self.behind = true;
            }
            Message::EnemyFire(salvo) => self.campaign.exposure.record(&salvo.cells),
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
