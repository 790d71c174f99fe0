//! Finding legal layouts of a fleet: uniformly at random, or by search where it is tight.

use std::cmp::Reverse;

use crate::occupancy::{Footprint, Taken};
use crate::{Berth, Board, Dice, Key, Kind, Ship};

/// Berths looked at by one search. The bound is in steps so that every machine agrees.
const SEARCH_STEPS: usize = 200_000;
const SEARCHES: u64 = 60;

#[derive(Clone)]
pub(crate) struct Layouts {
    board: Board,
    margin: u8,
    /// The berths for each size of ship.
    berths: Vec<Vec<Berth>>,
    /// A footprint for each of `berths`, if the board is small enough.
    footprints: Option<Vec<Vec<Footprint>>>,
    sizes: Vec<u8>,
    /// Large ships clash most, so trying them first ends a hopeless draw soonest.
    largest_first: Vec<usize>,
    known: Vec<Berth>,
}

impl Layouts {
    /// Whole-fleet draws to try. `salvo`, the tightest preset, needs some 27,000 on average.
    pub const PATIENT: usize = 20_000_000;
    pub const HASTY: usize = 500_000;

    /// Lists the berths, or gives `None` if a bounded search finds no legal layout.
    pub fn new(board: Board, kind: Kind, ships: &[Ship]) -> Option<Layouts> {
        let sizes: Vec<u8> = ships.iter().map(|ship| ship.size).collect();
        let mut largest_first: Vec<usize> = (0..sizes.len()).collect();
        largest_first.sort_by_key(|&ship| Reverse(sizes[ship]));
        let berths = (0..=*sizes.iter().max()?).map(|size| match sizes.contains(&size) {
            true => all_berths(board, kind, size),
            false => Vec::new(),
        });
        let (berths, margin) = (Vec::from_iter(berths), kind.spacing() - 1);
        let footprints = |berths: &Vec<Berth>| {
            Vec::from_iter(berths.iter().map(|&it| Footprint::of(it, board, margin)))
        };
        let is_small = board.area() <= u128::BITS as usize;
        let mut layouts = Layouts {
            board,
            margin,
            footprints: is_small.then(|| berths.iter().map(footprints).collect()),
            berths,
            sizes,
            largest_first,
            known: Vec::new(),
        };
        layouts.known = layouts.first_layout()?;
        Some(layouts)
    }

    pub fn berths(&self, ship: usize) -> &[Berth] {
        &self.berths[usize::from(self.sizes[ship])]
    }

    /// Draws the whole fleet again at any clash; retrying only the last ship would be biased.
    pub fn uniform(&self, dice: &mut Dice, draws: usize) -> Option<Vec<Berth>> {
        let Some(footprints) = &self.footprints else {
            return self.draw(dice, draws, |taken: &mut Taken, size, at| {
                let berth = self.berths[size][at];
                let fits = taken.is_free(berth);
                fits.then(|| taken.take(berth, self.margin)).is_some()
            });
        };
        self.draw(dice, draws, |taken: &mut u128, size, at| {
            let footprint = footprints[size][at];
            let fits = *taken & footprint.cells == 0;
            *taken |= footprint.with_margin;
            fits
        })
    }

    /// `lay` is given what is taken so far, a ship's size and the number of one of its berths.
    fn draw<T: Default>(
        &self,
        dice: &mut Dice,
        draws: usize,
        lay: impl Fn(&mut T, usize, usize) -> bool,
    ) -> Option<Vec<Berth>> {
        let mut layout = self.known.clone();
        let mut draw = || {
            let mut taken = T::default();
            self.largest_first.iter().all(|&ship| {
                let berths = self.berths(ship);
                let at = dice.below(berths.len());
                layout[ship] = berths[at];
                lay(&mut taken, self.sizes[ship].into(), at)
            })
        };
        (0..draws).any(|_| draw()).then_some(layout)
    }

    /// The known layout, shuffled by moving one ship at a time to any berth that is free.
    pub fn any(&self, dice: &mut Dice) -> Vec<Berth> {
        let mut layout = self.known.clone();
        for _ in 0..200 * layout.len() {
            let ship = dice.below(layout.len());
            let berths = self.berths(ship);
            let berth = berths[dice.below(berths.len())];
            let is_clear = |other: usize| layout[other].distance(berth) > self.margin;
            if (0..layout.len()).all(|other| other == ship || is_clear(other)) {
                layout[ship] = berth;
            }
        }
        layout
    }

    fn first_layout(&self) -> Option<Vec<Berth>> {
        // Grown by the margin to the south and east, ships must not overlap on a board grown alike.
        let grown = |length: u8| usize::from(length + self.margin);
        let needed: usize = self.sizes.iter().map(|&size| grown(size) * grown(1)).sum();
        if needed > grown(self.board.columns) * grown(self.board.rows) {
            return None;
        }
        let mut berths = self.berths.clone();
        (0..SEARCHES).find_map(|attempt| {
            for of_one_size in &mut berths {
                self.reorder(of_one_size, attempt);
            }
            let mut search = Search {
                layouts: self,
                berths: &berths,
                laid: Vec::new(),
                steps_left: SEARCH_STEPS,
            };
            search.extend(Taken::default(), 0).then(|| {
                let mut layout = search.laid.clone();
                for (&ship, &berth) in self.largest_first.iter().zip(&search.laid) {
                    layout[ship] = berth;
                }
                layout
            })
        })
    }

    /// Each search packs ships in its own way: in rows, in columns, from the frame inwards, and
    /// then the same with more and more noise.
    fn reorder(&self, berths: &mut [Berth], attempt: u64) {
        let mut dice = Key::from_seed("layout").numbered("search", attempt).dice();
        berths.sort_by_cached_key(|berth| {
            let (bow, stern, board) = (berth.bow, berth.stern(), self.board);
            let from_rows = bow.row.min(board.rows - 1 - stern.row);
            let from_columns = bow.column.min(board.columns - 1 - stern.column);
            let (first, second, third) = match attempt % 5 {
                0 => (berth.down.into(), bow.row, bow.column),
                1 => ((!berth.down).into(), bow.column, bow.row),
                2 => (bow.row, bow.column, 0),
                3 => (bow.column, bow.row, 0),
                _ if berth.down => (from_columns, from_rows, 0),
                _ => (from_rows, from_columns, 0),
            };
            let rank = usize::from(first) * 1024 + usize::from(second) * 32 + usize::from(third);
            rank + dice.below(((attempt / 5) as usize).pow(3) * 4)
        });
    }
}

struct Search<'a> {
    layouts: &'a Layouts,
    berths: &'a [Vec<Berth>],
    laid: Vec<Berth>,
    steps_left: usize,
}

impl Search<'_> {
    /// Ships of one size take berths in the listed order, so no layout is tried twice.
    fn extend(&mut self, taken: Taken, next_for_same_size: usize) -> bool {
        let Some(&ship) = self.layouts.largest_first.get(self.laid.len()) else {
            return true;
        };
        let size = self.layouts.sizes[ship];
        let same_size = self.laid.last().is_some_and(|last| last.size == size);
        let berths = self.berths[usize::from(size)].iter().enumerate();
        for (at, &berth) in berths.skip(if same_size { next_for_same_size } else { 0 }) {
            if self.steps_left == 0 {
                return false;
            }
            self.steps_left -= 1;
            if taken.is_free(berth) {
                let mut with_ship = taken;
                with_ship.take(berth, self.layouts.margin);
                self.laid.push(berth);
                if self.extend(with_ship, at + 1) {
                    return true;
                }
                self.laid.pop();
            }
        }
        false
    }
}

fn all_berths(board: Board, kind: Kind, size: u8) -> Vec<Berth> {
    let directions: &[bool] = if size == 1 { &[false] } else { &[false, true] };
    let from = |bow| {
        directions
            .iter()
            .map(move |&down| Berth { bow, down, size })
    };
    let fits = |&berth: &Berth| board.contains(berth.stern()) && kind.frame_allows(board, berth);
    board.cells().flat_map(from).filter(fits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    /// The share of single draws that are legal, and how many draws there are to choose from.
    fn acceptance(preset: &str, draws: usize) -> (f64, f64) {
        let rules = Rules::preset(preset).unwrap();
        let (layouts, mut dice) = (&rules.layouts, Key::from_seed(preset).dice());
        let legal = (0..draws).filter_map(|_| layouts.uniform(&mut dice, 1));
        let choices = (0..rules.ships().len()).map(|ship| layouts.berths(ship).len() as f64);
        (legal.count() as f64 / draws as f64, choices.product())
    }

    #[test]
    fn draws_succeed_as_often_as_the_published_fleet_counts_imply() {
        // Draws tell apart ships that the count for `russian` does not: 2! × 3! × 4! orders.
        for (preset, fleets, draws) in [
            ("classic", 30_093_975_536.0, 1_000_000),
            ("russian", 1_855_545_978_831_780.0 * 288.0, 10_000_000),
        ] {
            let (share, choices) = acceptance(preset, draws);
            let expected = fleets / choices;
            let error = (expected * (1.0 - expected) / draws as f64).sqrt();
            let errors_off = (share - expected).abs() / error;
            assert!(errors_off < 3.0, "{preset}: {share} for {expected}");
        }
    }

    #[test]
    fn footprints_give_the_same_fleets_as_rows() {
        for (preset, columns, rows) in [
            ("salvo", 10, 10),
            ("russian", 16, 8),
            ("classic", 4, 26),
            ("moving", 2, 2),
        ] {
            let rules = Rules::preset(preset).unwrap();
            let board = Board { columns, rows };
            let mut layouts = Layouts::new(board, rules.kind(), rules.ships()).unwrap();
            let fleets = |layouts: &Layouts| {
                let mut dice = Key::from_seed(preset).dice();
                [(); 20].map(|()| layouts.uniform(&mut dice, Layouts::PATIENT).unwrap())
            };
            let quick = fleets(&layouts);
            assert!(layouts.footprints.take().is_some());
            assert_eq!(quick, fleets(&layouts), "{preset}");
        }
    }

    #[test]
    fn even_a_hasty_draw_all_but_never_fails_in_salvo() {
        let (share, _) = acceptance("salvo", 20_000_000);
        let failure = (1.0 - share).powf(Layouts::HASTY as f64);
        assert!((24_000.0..30_000.0).contains(&(1.0 / share)), "{share}");
        assert!(failure < 1e-7, "{failure}");
    }
}
