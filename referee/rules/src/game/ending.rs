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
        let last = self.places.len() as u8;
        self.places.iter().position(|&place| place == last)
    }

    pub fn news_for(&self, seat: usize) -> Option<Message> {
        (!self.forfeited[seat]).then(|| Message::End {
            outcome: self.outcome(seat),
            place: self.places[seat],
            reason: self.reason,
        })
    }
}
