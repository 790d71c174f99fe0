//! Every berth of every ship as a set of cells, worked out once for a match.

use std::rc::Rc;

use broadside_protocol::{Effect, Reports};
use broadside_rules::{Berth, Dice, Fleet, Rules};

use super::bits::Bits;

/// A berth of a given ship: the cell of its bow, plus [`Bits::CAPACITY`] if it points down.
pub type Spot = u16;

/// A set of spots: the bows of those across, and of those down.
#[derive(Clone, Copy)]
pub struct Spots<const W: usize>(pub [Bits<W>; 2]);

impl<const W: usize> Spots<W> {
    pub const NONE: Self = Spots([Bits::EMPTY; 2]);
    pub const CAPACITY: usize = 2 * Bits::<W>::CAPACITY;

    pub fn insert(&mut self, spot: Spot) {
        let (spot, cells) = (usize::from(spot), Bits::<W>::CAPACITY);
        self.0[spot / cells].insert(spot % cells);
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Spots([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        let (spot, cells) = (usize::from(spot), Bits::<W>::CAPACITY);
        self.0[spot / cells].has(spot % cells)
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0[0].count() + self.0[1].count()
    }

    /// Draws one of these spots, each as likely. `among` lists them all and perhaps others.
    #[inline]
    pub fn draw(&self, among: &[Spot], dice: &mut Dice) -> Spot {
        loop {
            let spot = among[dice.below(among.len())];
            if self.has(spot) {
                return spot;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shape<const W: usize> {
    pub cells: Bits<W>,
    /// Its cells and the eight around each.
    pub near: Bits<W>,
    /// Where no other ship may lie.
    pub claim: Bits<W>,
}

/// Ships that no report can tell apart.
pub struct Model<const W: usize> {
    pub size: usize,
    /// The first ship of its class, or 0 if reports never name one.
    pub class: usize,
    pub ships: Vec<usize>,
    pub spots: Vec<Spot>,
    shapes: Vec<Shape<W>>,
}

impl<const W: usize> Model<W> {
    fn new(rules: &Rules, ship: usize, class: usize) -> Self {
        let (board, nothing) = (rules.board(), Bits::EMPTY);
        let unused = Shape {
            cells: nothing,
            near: nothing,
            claim: nothing,
        };
        let mut shapes = vec![unused; Spots::<W>::CAPACITY];
        let spots = rules.berths(ship).iter().map(|&berth| {
            let within = |range| {
                let cells = berth.cells().flat_map(|cell| board.within(cell, range));
                cells.map(|cell| board.index(cell)).collect()
            };
            let spot = spot_of::<W>(rules, berth);
            shapes[usize::from(spot)] = Shape {
                cells: within(0),
                near: within(1),
                claim: within(rules.spacing() - 1),
            };
            spot
        });
        Model {
            size: rules.ships()[ship].size.into(),
            class,
            ships: Vec::new(),
            spots: spots.collect(),
            shapes,
        }
    }

    #[inline]
    pub fn shape(&self, spot: Spot) -> &Shape<W> {
        &self.shapes[usize::from(spot)]
    }
}

fn spot_of<const W: usize>(rules: &Rules, berth: Berth) -> Spot {
    (usize::from(berth.down) * Bits::<W>::CAPACITY + rules.board().index(berth.bow)) as Spot
}

/// The shapes that the rules allow. A fleet is written as a slice of spots, one for each ship.
pub struct Geometry<const W: usize> {
    pub rules: Rc<Rules>,
    pub models: Vec<Model<W>>,
    /// The model of each ship.
    pub model_of: Vec<usize>,
    pub columns: usize,
    pub area: usize,
    pub shots: usize,
    pub proximity: bool,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: Rc<Rules>) -> Self {
        let (mut models, mut model_of) = (Vec::<Model<W>>::new(), Vec::new());
        for (at, ship) in rules.ships().iter().enumerate() {
            let class = ship.class_order * usize::from(rules.names(Effect::Sunk));
            let same = |model: &Model<W>| (model.class, model.size) == (class, ship.size.into());
            let model = models.iter().position(same).unwrap_or_else(|| {
                models.push(Model::new(&rules, at, class));
                models.len() - 1
            });
            models[model].ships.push(at);
            model_of.push(model);
        }
        Geometry {
            models,
            model_of,
            columns: rules.board().columns.into(),
            area: rules.board().area(),
            shots: rules.settings().shots.unwrap_or(1).into(),
            proximity: rules.settings().reports == Reports::Proximity,
            rules,
        }
    }

    #[inline]
    pub fn ships(&self) -> usize {
        self.model_of.len()
    }

    #[inline]
    pub fn shape(&self, ship: usize, spot: Spot) -> &Shape<W> {
        self.models[self.model_of[ship]].shape(spot)
    }

    /// One part of every ship's shape, joined.
    #[inline]
    pub fn union(&self, fleet: &[Spot], part: impl Fn(&Shape<W>) -> Bits<W>) -> Bits<W> {
        let parts = (fleet.iter().enumerate()).map(|(ship, &spot)| part(self.shape(ship, spot)));
        parts.fold(Bits::EMPTY, |union, part| union | part)
    }

    /// The spots where `ship` would keep out of `claimed`, and some that are off the board.
    #[inline]
    pub fn room(&self, ship: usize, claimed: Bits<W>) -> Spots<W> {
        let open = !claimed;
        let (mut across, mut down) = (open, open);
        for _ in 1..self.models[self.model_of[ship]].size {
            across = open & (across >> 1);
            down = open & (down >> self.columns);
        }
        Spots([across, down])
    }

    /// A number for the report that a shot on a ship of `model` brings: from 2, below 104.
    #[inline]
    pub fn report(&self, model: usize, sinks: bool) -> usize {
        let sinks = sinks && !self.proximity;
        let named = self
            .rules
            .names(if sinks { Effect::Sunk } else { Effect::Hit });
        report_number(sinks, named.then_some(self.models[model].class))
    }

    pub fn spots(&self, fleet: &Fleet) -> Vec<Spot> {
        let berths = fleet.berths().iter();
        berths.map(|&b| spot_of::<W>(&self.rules, b)).collect()
    }

    pub fn berths(&self, fleet: &[Spot]) -> Vec<Berth> {
        let berths = fleet
            .iter()
            .zip(self.rules.ships())
            .map(|(&spot, ship)| Berth {
                bow: (self.rules.board()).cell(usize::from(spot) % Bits::<W>::CAPACITY),
                down: usize::from(spot) >= Bits::<W>::CAPACITY,
                size: ship.size,
            });
        berths.collect()
    }
}

pub const MISS: usize = 0;
pub const SIGHTED: usize = 1;

#[inline]
pub fn report_number(sunk: bool, class: Option<usize>) -> usize {
    2 + usize::from(sunk) + class.map_or(0, |class| 2 + 2 * class)
}
