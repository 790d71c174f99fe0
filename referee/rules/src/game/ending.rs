//! Places at the end of a game.

use broadside_protocol::{Message, Outcome, Reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub reason: Reason,
    /// Each seat's place: 1 plus the number of players ranked above.
    pub places: Vec<u8>,
    pub forfeited: Vec<bool>,
}

impl Ending {
    /// Ranks the seats by their `merits`, of which more is better.
    pub(super) fn rank(reason: Reason, merits: &[impl Ord], forfeited: Vec<bool>) -> Ending {
        let place = |merit| 1 + merits.iter().filter(|&other| other > merit).count() as u8;
        let places = merits.iter().map(place).collect();
        Ending {
            reason,
            places,
            forfeited,
        }
    }

    pub fn outcome(&self, seat: usize) -> Outcome {
        let firsts = self.places.iter().filter(|&&place| place == 1).count();
        match self.places[seat] {
            1 if self.forfeited[seat] => Outcome::Loss,
            1 if firsts == 1 => Outcome::Win,
            1 => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }

    /// The seat that came last, if just one did.
    pub fn loser(&self) -> Option<usize> {
        self.places
            .iter()
            .position(|&place| usize::from(place) == self.places.len())
    }

    pub fn news_for(&self, seat: usize) -> Option<Message> {
        (!self.forfeited[seat]).then(|| Message::End {
            outcome: self.outcome(seat),
            place: self.places[seat],
            reason: self.reason,
        })
    }
}
