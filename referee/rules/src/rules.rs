//! Settings, checked once into rules that can be played.

use broadside_protocol::{Effect, Names, Settings};
use serde::{Deserialize, Serialize};

use crate::check::{RulesError, check, refusal};
use crate::layout::Layouts;
use crate::{Berth, Board, Kind, Ship};

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Settings", try_from = "Settings")]
pub struct Rules {
    settings: Settings,
    kind: Kind,
    ships: Vec<Ship>,
    pub(crate) layouts: Layouts,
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
        let Some(layouts) = Layouts::new(Board { columns, rows }, kind, &ships) else {
            let reason = format!(
                "found no legal way to lay this fleet on {columns}×{rows} cells; \
                 use a larger board, or fewer or smaller ships"
            );
            return Err(refusal("fleet", &reason));
        };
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

/// Shows only the settings: the rest follows from them, and holds thousands of berths.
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
}
