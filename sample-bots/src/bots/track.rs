//! Where each ship of a moving fleet can be, from what it does and what is fired at it.
//!
//! Ships are followed one by one. The true state of a ship is never ruled out.

use std::rc::Rc;

use broadside_protocol::{Cell, Effect, Message, Move, Reports, Salvo};
use broadside_rules::Rules;

/// How much likelier a ship is to be where it would explain a report that names no class.
const EXPLAINS: f64 = 30.0;

/// One state that a ship may be in.
#[derive(Clone, Copy)]
pub struct Fix {
    pub cell: Cell,
    /// The hits that it can still take: 0 for a wreck.
    pub hull: u8,
    pub chance: f64,
}

#[derive(Clone)]
pub struct Tracks {
    rules: Rc<Rules>,
    range: u8,
    /// The states that each ship may be in. Their chances add up to 1.
    pub fixes: Vec<Vec<Fix>>,
}

impl Tracks {
    pub fn new(rules: Rc<Rules>, range: u8) -> Tracks {
        let board = rules.board();
        let chance = 1.0 / board.area() as f64;
        let anywhere = |hull| board.cells().map(move |cell| Fix { cell, hull, chance });
        let fixes = rules.ships().iter().map(|s| anywhere(s.hull).collect());
        Tracks {
            fixes: fixes.collect(),
            rules,
            range,
        }
    }

    /// Takes in news of the enemy's fleet.
    pub fn hear(&mut self, news: &Message) {
        match news {
            Message::Result(salvo) => self.was_fired_at(salvo),
            Message::EnemyFire(salvo) => self.has_fired(salvo),
            Message::EnemyMove { ship, by } => {
                if let Some(ship) = self.rules.ship_of(ship) {
                    self.has_moved(ship, *by);
                }
            }
            _ => {}
        }
    }

    pub fn has_moved(&mut self, ship: usize, by: Move) {
        let (board, hull) = (self.rules.board(), self.rules.ships()[ship].hull);
        self.revise(ship, |fix| {
            let cell = board.moved(fix.cell, by).filter(|_| fix.hull == hull)?;
            Some(Fix { cell, ..fix })
        });
    }

    pub fn has_fired(&mut self, salvo: &Salvo) {
        let class = salvo.ship.as_ref();
        let Some(ship) = class.and_then(|class| self.rules.ship_of(class)) else {
            return;
        };
        let (range, wrecks_fire) = (self.range, self.rules.settings().identify);
        self.revise(ship, |fix| {
            let in_range = salvo.cells.iter().all(|c| c.distance(fix.cell) <= range);
            (in_range && (fix.hull > 0 || wrecks_fire)).then_some(fix)
        });
    }

    pub fn was_fired_at(&mut self, salvo: &Salvo) {
        let rules = self.rules.clone();
        for ship in 0..self.fixes.len() {
            let heard = Heard::new(&rules, salvo, ship);
            self.revise(ship, |fix| {
                let at = |distance| {
                    let cells = salvo.cells.iter();
                    cells.filter(|c| c.distance(fix.cell) == distance).count()
                };
                let likelihood = match rules.settings().reports {
                    Reports::Damage => heard.fits_damage(fix.hull.into(), at(0)),
                    Reports::Proximity => heard.fits_proximity(fix.hull > 0, at(0), at(1)),
                }?;
                Some(Fix {
                    hull: fix.hull.saturating_sub(at(0) as u8),
                    chance: fix.chance * likelihood,
                    ..fix
                })
            });
        }
    }

    /// Changes or drops each fix of a ship, unless that would leave it nowhere.
    pub fn revise(&mut self, ship: usize, change: impl FnMut(Fix) -> Option<Fix>) {
        let revised = self.fixes[ship].iter().copied().filter_map(change);
        let mut revised: Vec<Fix> = revised.collect();
        let total: f64 = revised.iter().map(|fix| fix.chance).sum();
        if total > 0.0 {
            for fix in &mut revised {
                fix.chance = (fix.chance / total).max(1e-12);
            }
            self.fixes[ship] = revised;
        }
    }

    /// The referee asks for an identification only when the whole fleet is sunk.
    pub fn all_are_sunk(&mut self) {
        for ship in 0..self.fixes.len() {
            self.revise(ship, |fix| (fix.hull == 0).then_some(fix));
        }
    }
}

/// The reports of one salvo, as they bear on one ship.
struct Heard {
    hits: Counted,
    sunk: Counted,
    sighted: usize,
    /// Reports other than `miss`, about any ship.
    answered: usize,
    alone: bool,
}

/// Reports of one kind that may be about the ship.
struct Counted {
    count: usize,
    /// Whether they can be about no other.
    certain: bool,
}

impl Counted {
    fn fits(&self, caused: usize) -> Option<f64> {
        match self.certain {
            true => (caused == self.count).then_some(1.0),
            false if caused == 0 => Some(1.0),
            false => (caused <= self.count).then_some(EXPLAINS),
        }
    }
}

impl Heard {
    fn new(rules: &Rules, salvo: &Salvo, ship: usize) -> Heard {
        let (class, alone) = (&rules.ships()[ship].class, rules.ships().len() == 1);
        let counted = |effect| Counted {
            count: (salvo.reports.iter())
                .filter(|r| r.result == effect && r.class.as_ref().is_none_or(|c| c == class))
                .count(),
            certain: alone || rules.names(effect),
        };
        Heard {
            hits: counted(Effect::Hit),
            sunk: counted(Effect::Sunk),
            sighted: counted(Effect::Sighted).count,
            answered: (salvo.reports.iter())
                .filter(|report| report.result != Effect::Miss)
                .count(),
            alone,
        }
    }

    fn fits_damage(&self, hull: usize, shots: usize) -> Option<f64> {
        let sunk = usize::from(hull > 0 && shots >= hull);
        Some(self.hits.fits(shots.min(hull) - sunk)? * self.sunk.fits(sunk)?)
    }

    fn fits_proximity(&self, afloat: bool, on: usize, beside: usize) -> Option<f64> {
        if self.alone {
            return (on == self.sunk.count && beside == self.sighted).then_some(1.0);
        }
        // Another ship may answer for a wreck's cell, or for a cell beside this one.
        let sinking = match !afloat && self.sunk.certain {
            true => (self.sunk.count <= on).then_some(1.0)?,
            false => self.sunk.fits(on)?,
        };
        (on + beside <= self.answered).then_some(match beside.min(self.sighted) {
            0 => sinking,
            _ => sinking * 3.0,
        })
    }
}
