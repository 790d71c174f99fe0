//! What ranks the players that are still firing at the turn limit.

use broadside_protocol::{Reason, word_enum};

use super::{Game, Status};

word_enum! {
    /// The tie-breaks, in the order that they are tried.
    TieBreak {
        Damage = "damage",
        CellsFiredAt = "cells_fired_at",
    }
}

/// A tie-break that set two players apart.
pub struct Decision {
    pub tie_break: TieBreak,
    /// Each seat that was still firing, and what it had under the tie-break.
    pub counts: Vec<(usize, u32)>,
}

impl Game<'_> {
    /// What `seat` has under each tie-break, or 0 where the rules do not use it.
    pub(super) fn tie_break_counts(&self, seat: usize) -> [u32; 2] {
        let settings = self.rules.settings();
        let squares = &self.fleets[self.rules.target_of(seat)].squares;
        let fired_at = || squares.iter().filter(|square| square.fired_at).count() as u32;
        [
            if settings.identify {
                0
            } else {
                self.damage_by(seat)
            },
            if settings.moving { fired_at() } else { 0 },
        ]
    }

    /// The tie-breaks that decided a place, in order. It is `None` unless the turn limit ended the
    /// game with two or more seats still firing.
    pub fn tie_breaks(&self) -> Option<Vec<Decision>> {
        let seats = (0..self.players.len()).filter(|&it| self.players[it].status == Status::Firing);
        let counts = Vec::from_iter(seats.map(|seat| (seat, self.tie_break_counts(seat))));
        if self.ending()?.reason != Reason::TurnLimit || counts.len() < 2 {
            return None;
        }
        let decides = |&(at, _): &(usize, &TieBreak)| {
            let parts = |a: &[u32; 2], b: &[u32; 2]| a[..at] == b[..at] && a[at] != b[at];
            (counts.iter()).any(|(_, a)| counts.iter().any(|(_, b)| parts(a, b)))
        };
        let counted = |(at, &tie_break): (usize, &TieBreak)| {
            let counts = counts.iter().map(|&(seat, counts)| (seat, counts[at]));
            let counts = counts.collect();
            Decision { tie_break, counts }
        };
        let deciding = TieBreak::ALL.iter().enumerate().filter(decides);
        Some(deciding.map(counted).collect())
    }
}
