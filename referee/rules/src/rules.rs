//! Settings, checked once into rules that can be played.

use broadside_protocol::{Class, Effect, Frame, Names, Settings};
use serde::{Deserialize, Serialize};

use crate::check::{RulesError, check};
use crate::layout::Layouts;
use crate::{Berth, Board, Dice, Fleet};

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Settings", try_from = "Settings")]
pub struct Rules {
    settings: Settings,
    kind: Kind,
    ships: Vec<Ship>,
    layouts: Layouts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Moored(Moored),
    Moving(Moving),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moored {
    pub touching: bool,
    pub frame: Frame,
    pub shots: u8,
    pub again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moving {
    pub range: u8,
    pub max_quiet: Option<u16>,
}

/// A ship of either kind. A moored one takes no steps, fires no shots, and sinks at `size` hits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    pub class: Class,
    /// The position in the fleet of the first ship of this class, by which reports are sorted.
    pub class_order: usize,
    pub size: u8,
    pub steps: u8,
    pub shots: u8,
    pub hull: u8,
    pub(crate) letter: char,
}

impl Ship {
    /// The letter that stands for this ship on a drawn board.
    pub fn letter(&self) -> char {
        self.letter
    }
}

impl TryFrom<Settings> for Rules {
    type Error = RulesError;

    fn try_from(mut settings: Settings) -> Result<Rules, RulesError> {
        let (kind, ships) = check(&settings)?;
        // Bots compare the classes in reports with those in the fleet, so each has one spelling.
        for (entry, ship) in settings.fleet.iter_mut().zip(&ships) {
            entry.class = ship.class.clone();
        }
        let (columns, rows) = (settings.columns, settings.rows);
        let layouts = Layouts::new(Board { columns, rows }, kind, &ships);
        let layouts = layouts.ok_or_else(|| RulesError {
            key: "fleet",
            reason: format!(
                "found no legal way to lay this fleet on {columns}×{rows} cells; \
                 use a larger board, or fewer or smaller ships"
            ),
        })?;
        Ok(Rules {
            settings,
            kind,
            ships,
            layouts,
        })
    }
}

impl From<Rules> for Settings {
    fn from(rules: Rules) -> Settings {
        rules.settings
    }
}

/// The rest follows from the settings, and holds thousands of berths.
impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Rules").field(&self.settings).finish()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.settings == other.settings
    }
}

impl Rules {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn players(&self) -> usize {
        self.settings.players.into()
    }

    pub fn board(&self) -> Board {
        let Settings { columns, rows, .. } = self.settings;
        Board { columns, rows }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The position in the fleet of the first ship of a class.
    pub fn ship_of(&self, class: &str) -> Option<usize> {
        self.ships.iter().position(|ship| ship.class == class)
    }

    /// The seat that `seat` fires at.
    pub fn target_of(&self, seat: usize) -> usize {
        (seat + 1) % self.players()
    }

    /// Whether a report of `effect` on a ship gives its class.
    pub fn names(&self, effect: Effect) -> bool {
        match self.settings.names {
            Names::Hits => matches!(effect, Effect::Hit | Effect::Sunk),
            Names::Sinks => effect == Effect::Sunk,
            Names::Never => false,
        }
    }

    /// Every berth that the board and its frame allow a ship of the fleet.
    pub fn berths(&self, ship: usize) -> &[Berth] {
        self.layouts.berths(ship)
    }

    /// The least [`Berth::distance`] between two ships of a fleet.
    pub fn spacing(&self) -> u8 {
        self.kind.spacing()
    }

    /// One of all the legal fleets, each as likely. `None` if the fleet is too tight for that.
    pub fn uniform_fleet(&self, dice: &mut Dice) -> Option<Fleet> {
        self.layouts
            .uniform(dice, Layouts::PATIENT)
            .map(Fleet::trusted)
    }

    /// Whether [`Rules::uniform_fleet`] can be relied on, however often it is called. Most hasty
    /// attempts must succeed, and it is forty times as patient as they are.
    pub fn is_roomy(&self) -> bool {
        let mut dice = crate::Key::from_seed("roomy").dice();
        let attempts = (0..20).map(|_| self.layouts.uniform(&mut dice, Layouts::HASTY));
        attempts.filter(Option::is_none).nth(8).is_none()
    }

    /// A uniform fleet where one comes quickly, and else any legal one.
    pub fn random_fleet(&self, dice: &mut Dice) -> Fleet {
        let uniform = self.layouts.uniform(dice, Layouts::HASTY);
        Fleet::trusted(uniform.unwrap_or_else(|| self.layouts.any(dice)))
    }
}

impl Kind {
    pub(crate) fn spacing(self) -> u8 {
        match self {
            Kind::Moored(Moored {
                touching: false, ..
            }) => 2,
            _ => 1,
        }
    }

    pub(crate) fn frame_allows(self, board: Board, berth: Berth) -> bool {
        match self {
            Kind::Moored(Moored {
                frame: Frame::EndOn,
                ..
            }) => {
                berth
                    .cells()
                    .map(|cell| board.frame_sides(cell))
                    .sum::<usize>()
                    <= 1
            }
            _ => true,
        }
    }
}
