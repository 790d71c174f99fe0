//! How a game ended, in words.

use broadside_matches::{Fixture, GameRecord, Plan, Rerun, Result};
use broadside_protocol::Reason;
use broadside_rules::{Decision, TieBreak};
use serde::Serialize;

use crate::narrator::joined;

#[derive(Clone, Debug, Serialize)]
pub struct GameEnd {
    pub reason: Reason,
    /// At the turn limit, the last tie-break that was needed, or `level` if none decided.
    pub tie_break: Option<&'static str>,
    /// Such as "the turn limit was reached, and damage done decided (ada 12, bo 9)".
    #[serde(skip)]
    pub words: String,
}

impl GameEnd {
    pub fn of(plan: &Plan, fixture: &Fixture, record: &GameRecord) -> Result<GameEnd> {
        let (reason, phrase) = (record.end, record.end.phrase());
        let deciding = match reason {
            Reason::TurnLimit => Rerun::new(plan, fixture, record).finish()?.tie_breaks(),
            _ => None,
        };
        let count = |&(seat, count): &(usize, u32)| {
            format!("{} {count}", plan.entrants[fixture.seats[seat]].name)
        };
        let decision = |Decision { tie_break, counts }: &Decision| {
            let counts = joined(&Vec::from_iter(counts.iter().map(count)), ", ");
            match tie_break {
                TieBreak::Damage => format!("damage done decided ({counts})"),
                TieBreak::CellsFiredAt => format!("the cells fired at decided ({counts})"),
            }
        };
        let (tie_break, words) = match deciding.as_deref() {
            None => (None, phrase.to_owned()),
            Some([]) => (Some("level"), format!("{phrase}, and no tie-break decided")),
            Some(all @ [.., last]) => {
                let decisions = joined(&Vec::from_iter(all.iter().map(decision)), ", then ");
                (
                    Some(last.tie_break.word()),
                    format!("{phrase}, and {decisions}"),
                )
            }
        };
        Ok(GameEnd {
            reason,
            tie_break,
            words,
        })
    }
}
