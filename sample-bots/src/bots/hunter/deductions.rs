//! What pencil and paper can deduce about a moored fleet.

use std::rc::Rc;

use broadside_protocol::{Cell, Class, Effect, Report, Reports, Salvo};
use broadside_rules::{Berth, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Unknown,
    Water,
    Ship,
    /// Part of a ship that is known to have sunk.
    Wreck,
}

/// A salvo that found something, without the cells that were answered with `repeat`.
pub struct SalvoClue {
    pub cells: Vec<Cell>,
    /// Reports of `hit` or `sunk`.
    pub struck: usize,
    pub sighted: usize,
    /// The classes in reports of `hit` whose ships may still be afloat.
    pub wounded: Vec<Option<Class>>,
}

pub struct Deductions {
    rules: Rc<Rules>,
    contents: Vec<Content>,
    fired: Vec<bool>,
    pub clues: Vec<SalvoClue>,
    /// For each sunk ship that is not yet located, the berths that it may have.
    sinkings: Vec<Vec<Berth>>,
    /// Whether each ship is afloat. Where reports leave it open which one sank, it stays true.
    pub afloat: Vec<bool>,
    damage: Vec<Report>,
    changed: bool,
}

impl Deductions {
    pub fn new(rules: Rc<Rules>) -> Deductions {
        let area = rules.board().area();
        Deductions {
            contents: vec![Content::Unknown; area],
            fired: vec![false; area],
            clues: Vec::new(),
            sinkings: Vec::new(),
            afloat: vec![true; rules.ships().len()],
            damage: Vec::new(),
            changed: false,
            rules,
        }
    }

    pub fn content(&self, cell: Cell) -> Content {
        self.contents[self.rules.board().index(cell)]
    }

    pub fn is_fired(&self, cell: Cell) -> bool {
        self.fired[self.rules.board().index(cell)]
    }

    pub fn is_struck(&self, cell: Cell) -> bool {
        matches!(self.content(cell), Content::Ship | Content::Wreck)
    }

    pub fn is_near_ship(&self, cell: Cell) -> bool {
        let mut around = self.rules.board().within(cell, 1);
        around.any(|near| self.is_struck(near))
    }

    /// Roughly the chance that no sunk ship, among those not yet located, is too near to `cell`.
    pub fn clear_of_wrecks(&self, cell: Cell) -> f64 {
        let spot = Berth {
            bow: cell,
            down: false,
            size: 1,
        };
        let clear = |berths: &Vec<Berth>| {
            let far = berths
                .iter()
                .filter(|berth| berth.distance(spot) >= self.rules.spacing());
            far.count() as f64 / berths.len() as f64
        };
        self.sinkings.iter().map(clear).product()
    }

    /// Whether a ship that is not yet located may lie on `cell`.
    pub fn is_open(&self, cell: Cell) -> bool {
        matches!(self.content(cell), Content::Unknown | Content::Ship)
    }

    /// The cells of a clue that are still unknown, and how many of them hold a ship.
    pub fn doubt(&self, clue: &SalvoClue) -> (Vec<Cell>, usize) {
        let cells = clue.cells.iter().copied();
        let known = cells.clone().filter(|&cell| self.is_struck(cell)).count();
        let unknown = cells.filter(|&cell| self.content(cell) == Content::Unknown);
        (unknown.collect(), clue.struck.saturating_sub(known))
    }

    pub fn record(&mut self, salvo: &Salvo) {
        let (board, reports) = (self.rules.board(), self.rules.settings().reports);
        let mut cells = salvo.cells.clone();
        cells.retain(|&cell| {
            let repeated = std::mem::replace(&mut self.fired[board.index(cell)], true);
            !repeated || reports == Reports::Proximity
        });
        let of = |effect| salvo.reports.iter().filter(move |r| r.result == effect);
        let clue = SalvoClue {
            cells: cells.clone(),
            struck: of(Effect::Sunk).chain(of(Effect::Hit)).count(),
            sighted: of(Effect::Sighted).count(),
            wounded: of(Effect::Hit).map(|hit| hit.class.clone()).collect(),
        };
        if clue.struck + clue.sighted > 0 {
            self.clues.push(clue);
        } else {
            let clear = u8::from(reports == Reports::Proximity);
            let around = cells.iter().flat_map(|&cell| board.within(cell, clear));
            around.for_each(|cell| self.set(cell, Content::Water));
        }
        (self.damage).extend(of(Effect::Sunk).chain(of(Effect::Hit)).cloned());
        of(Effect::Sunk).for_each(|sunk| self.record_sinking(&cells, sunk.class.as_ref()));
        self.changed = true;
        while std::mem::take(&mut self.changed) {
            self.settle_clues();
            if reports == Reports::Proximity {
                self.settle_misses();
            }
            self.locate_wrecks();
        }
    }

    fn record_sinking(&mut self, salvo: &[Cell], class: Option<&Class>) {
        let rules = self.rules.clone();
        let ships = rules.ships();
        let mut suspects: Vec<usize> = (0..ships.len())
            .filter(|&ship| self.afloat[ship] && class.is_none_or(|c| *c == ships[ship].class))
            .collect();
        suspects.sort_by_key(|&ship| ships[ship].size);
        suspects.dedup_by_key(|ship| ships[*ship].size);
        let berths = suspects.iter().flat_map(|&ship| rules.berths(ship));
        let berths = berths.filter(|berth| {
            berth.cells().all(|cell| self.is_fired(cell))
                && berth.cells().any(|cell| salvo.contains(&cell))
        });
        self.sinkings.push(berths.copied().collect());
        if let [ship] = suspects[..] {
            self.afloat[ship] = false;
            self.forget_wounds(class.filter(|_| rules.names(Effect::Hit)));
        }
    }

    /// Stops following hits on `class`, or on any class, if sunk ships account for them all.
    fn forget_wounds(&mut self, class: Option<&Class>) {
        let concerns = |other: Option<&Class>| class.is_none() || other == class;
        let damage = self.damage.iter().filter(|r| concerns(r.class.as_ref()));
        let ships = self.rules.ships().iter().zip(&self.afloat);
        let sunk = ships.filter(|&(ship, &afloat)| !afloat && concerns(Some(&ship.class)));
        if damage.count() == sunk.map(|(ship, _)| usize::from(ship.size)).sum::<usize>() {
            for clue in &mut self.clues {
                clue.wounded.retain(|hit| !concerns(hit.as_ref()));
            }
        }
    }

    fn settle_clues(&mut self) {
        for at in 0..self.clues.len() {
            let (unknown, ships) = self.doubt(&self.clues[at]);
            let content = match ships {
                0 => Content::Water,
                _ if ships == unknown.len() => Content::Ship,
                _ => continue,
            };
            unknown.into_iter().for_each(|cell| self.set(cell, content));
        }
    }

    /// Once known ships explain the other reports of a salvo, the water around its misses is clear.
    fn settle_misses(&mut self) {
        let board = self.rules.board();
        for at in 0..self.clues.len() {
            let clue = &self.clues[at];
            let mut misses = clue.cells.clone();
            misses.retain(|&cell| !self.is_near_ship(cell));
            if misses.len() + clue.struck + clue.sighted == clue.cells.len() {
                let around = misses.into_iter().flat_map(|cell| board.within(cell, 1));
                around.for_each(|cell| self.set(cell, Content::Water));
            }
        }
    }

    fn locate_wrecks(&mut self) {
        let (board, margin) = (self.rules.board(), self.rules.spacing() - 1);
        for mut berths in std::mem::take(&mut self.sinkings) {
            berths.retain(|berth| berth.cells().all(|cell| self.is_open(cell)));
            berths.retain(|&berth| self.touches_nothing(berth));
            let [berth] = berths[..] else {
                self.sinkings.push(berths);
                continue;
            };
            berth
                .cells()
                .for_each(|cell| self.set(cell, Content::Wreck));
            let around = berth.cells().flat_map(|cell| board.within(cell, margin));
            around.for_each(|cell| self.set(cell, Content::Water));
        }
    }

    fn touches_nothing(&self, berth: Berth) -> bool {
        let (board, margin) = (self.rules.board(), self.rules.spacing() - 1);
        let mut around = berth.cells().flat_map(|cell| board.within(cell, margin));
        around.all(|cell| !self.is_struck(cell) || berth.cells().any(|own| own == cell))
    }

    fn set(&mut self, cell: Cell, content: Content) {
        let board = self.rules.board();
        let old = &mut self.contents[board.index(cell)];
        if *old != Content::Unknown && (*old, content) != (Content::Ship, Content::Wreck) {
            return;
        }
        *old = content;
        self.changed = true;
        if content == Content::Ship && self.rules.spacing() > 1 {
            let around = board.within(cell, 1);
            let corners = around.filter(|c| c.row != cell.row && c.column != cell.column);
            corners.for_each(|corner| self.set(corner, Content::Water));
        }
    }
}
