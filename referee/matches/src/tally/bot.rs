//! One bot's games, added up. Tables, marks and pages all count with this.

use std::collections::BTreeMap;

use broadside_protocol::Reason;
use broadside_rules::Rules;
use broadside_stats::{Histogram, Results};
use broadside_text::printable;
use serde::{Deserialize, Serialize};

use super::practice::{Cost, Costs};
use crate::{FaultKind, GameId, GameRecord, SeatRecord};

/// How many faults of each kind are kept in full.
const FAULTS_LISTED: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BotTally {
    /// One result for each game.
    pub outcomes: Results,
    /// One result against each other seat of each game, decided by place.
    pub by_place: Results,
    /// The turns of each win by sinking the enemy. Other wins say nothing of speed.
    pub turns_to_win: Histogram,
    /// The games that it played to their end, which no forfeit cut short.
    played_out: u64,
    /// What each fleet of target practice cost.
    #[serde(skip)]
    pub practice: Costs,
    /// Whether any of its replies carried figures.
    pub sends_figures: bool,
    pub fault_counts: BTreeMap<FaultKind, u64>,
    pub first_faults: BTreeMap<FaultKind, Vec<FaultReport>>,
}

impl BotTally {
    /// Adds a game that the bot played in `seat`. A report of a fault calls it `name`.
    pub fn add(&mut self, rules: &Rules, name: &str, game: &GameRecord, seat: usize) {
        let own = &game.seats[seat];
        self.outcomes.count(game.ending().outcome(seat).into());
        for other in (0..game.seats.len()).filter(|&other| other != seat) {
            self.by_place.count(game.seats[other].place.cmp(&own.place));
        }
        self.played_out += u64::from(own.fault.is_none() && game.end != Reason::Forfeit);
        if own.finished && own.place == 1 {
            self.turns_to_win.add(own.turns.into());
        }
        self.sends_figures |= own.has_figures() || own.lacks_figures();
        if game.seats.len() == 1 {
            self.practice.add(Cost::of(rules, own));
        }
        if let Some(fault) = &own.fault {
            *self.fault_counts.entry(fault.kind).or_default() += 1;
            let listed = self.first_faults.entry(fault.kind).or_default();
            if listed.len() < FAULTS_LISTED {
                listed.extend(FaultReport::of(name, game.id, own));
            }
        }
    }

    pub fn merge(&mut self, other: &BotTally) {
        self.outcomes += other.outcomes;
        self.by_place += other.by_place;
        self.played_out += other.played_out;
        self.sends_figures |= other.sends_figures;
        self.turns_to_win.merge(&other.turns_to_win);
        self.practice.turns.merge(&other.practice.turns);
        self.practice.shots.merge(&other.practice.shots);
        for (&kind, count) in &other.fault_counts {
            *self.fault_counts.entry(kind).or_default() += count;
        }
        for (&kind, more) in &other.first_faults {
            // Sorting by game, not by arrival, makes the list the same at any `--jobs`.
            let listed = self.first_faults.entry(kind).or_default();
            listed.extend_from_slice(more);
            listed.sort_by_key(|report| report.game);
            listed.truncate(FAULTS_LISTED);
        }
    }

    pub fn games(&self) -> u64 {
        self.outcomes.games()
    }

    pub fn forfeits(&self) -> u64 {
        self.fault_counts.values().sum()
    }

    /// Whether it forfeited every game, other than those that an opponent forfeited first.
    pub fn always_forfeits(&self) -> bool {
        self.forfeits() > 0 && self.played_out == 0
    }

    /// The first few faults of each kind.
    pub fn faults(&self) -> impl Iterator<Item = &FaultReport> {
        self.first_faults.values().flatten()
    }
}

/// A fault as a table of results lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaultReport {
    pub bot: String,
    pub kind: FaultKind,
    #[serde(
        serialize_with = "GameId::as_text",
        deserialize_with = "GameId::from_text"
    )]
    pub game: GameId,
    /// The fault in words: several lines, safe to print.
    pub message: String,
}

impl FaultReport {
    pub fn of(bot: &str, game: GameId, seat: &SeatRecord) -> Option<FaultReport> {
        let fault = seat.fault.as_deref()?;
        let when = fault.when();
        let (name, headline) = (printable(bot), fault.headline());
        let headline = format!("{name} forfeits game {game} {when}: {headline}");
        Some(FaultReport {
            bot: bot.to_owned(),
            kind: fault.kind,
            game,
            message: fault.describe(headline, &seat.log),
        })
    }

    /// The same fault under the name that its bot has now, as `ada` becomes `ada@1` in a ladder.
    pub fn renamed(&self, bot: &str) -> FaultReport {
        FaultReport {
            bot: bot.to_owned(),
            message: self
                .message
                .replacen(&printable(&self.bot), &printable(bot), 1),
            ..self.clone()
        }
    }

    /// The public are shown only the first line, since the rest may quote a path, a secret or a log.
    pub fn shown(mut self, public: bool) -> FaultReport {
        if public && let Some(end) = self.message.find('\n') {
            self.message.truncate(end);
        }
        self
    }
}
