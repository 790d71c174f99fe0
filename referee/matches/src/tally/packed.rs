//! The tally of a ladder, in the form that its summary saves.

use serde::{Deserialize, Serialize};

use super::{BotTally, Tally};
use crate::{Plan, ReplyTimes, Results, Size};

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedTally {
    bots: Vec<BotTally>,
    /// Each pair, with the wins, draws and losses of its earlier entrant.
    pairs: Vec<((usize, usize), [u64; 3])>,
    times: Vec<ReplyTimes>,
    done: Size,
    provisional_games: u64,
}

impl Tally {
    pub(crate) fn pack(&self) -> PackedTally {
        let pairs = self
            .pairs
            .iter()
            .map(|(&pair, it)| (pair, [it.wins, it.draws, it.losses]));
        PackedTally {
            bots: self.bots.clone(),
            pairs: pairs.collect(),
            times: self.times.clone(),
            done: self.done,
            provisional_games: self.provisional_games,
        }
    }
}

impl PackedTally {
    pub fn unpack(self, plan: &Plan) -> Tally {
        let results = |(pair, [wins, draws, losses]): (_, [u64; 3])| {
            (
                pair,
                Results {
                    wins,
                    draws,
                    losses,
                },
            )
        };
        Tally {
            bots: self.bots,
            pairs: self.pairs.into_iter().map(results).collect(),
            times: self.times,
            done: self.done,
            provisional_games: self.provisional_games,
            ..Tally::new(plan)
        }
    }
}
