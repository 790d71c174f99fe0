//! One short match of a check.

use broadside_launch::Prepared;
use broadside_matches::{Bot, Fault, Fixture, Match, Plan, Player, Result, SeatRecord, Watch};
use broadside_rules::Key;

use crate::checked_bot::{CheckedBot, Notes, UnusualInput};
use crate::diagnosis::diagnose_by_experiment;
use crate::opponent::{Opponent, Tactic};
use crate::time_limit::TimeLimit;

#[derive(Clone, Copy)]
pub(super) struct Scenario {
    /// What the bot is told, which may be more than are played.
    pub games: u32,
    pub games_played: u32,
    pub tactic: Tactic,
    /// The turn on which the opponents give up; 0 is placement.
    pub last_turn: u16,
    pub in_last_seat: bool,
    pub opener: usize,
    pub unusual_input: Option<UnusualInput>,
    /// Trials with the same number give the bot the same seeds and the same opponent.
    pub chance: u64,
}

pub(super) struct Played<'a> {
    /// The bot's own, up to the game that it forfeited.
    pub games: Vec<SeatRecord>,
    pub notes: Notes,
    pub bot: Bot<'a>,
}

impl Scenario {
    pub const WHOLE_GAMES: Scenario = Scenario {
        games: 2,
        games_played: 2,
        tactic: Tactic::Harmless,
        // Beyond the limit of every preset.
        last_turn: 250,
        in_last_seat: false,
        opener: 0,
        unusual_input: None,
        chance: 0,
    };

    /// The opening of the first whole game, so that a new fault comes from what else differs.
    pub const OPENING: Scenario = Scenario {
        games_played: 1,
        last_turn: 6,
        ..Scenario::WHOLE_GAMES
    };

    pub fn play<'a>(
        self,
        plan: &Plan,
        entrant: usize,
        bot: &'a Prepared,
        watch: Option<Watch>,
        time_limit: &TimeLimit,
    ) -> Result<Played<'a>> {
        let (rules, entered) = (&plan.rules, &plan.entrants[entrant]);
        let chance = Key::from_seed(&plan.seed).numbered("check", self.chance);
        let fixture = Fixture {
            games: self.games,
            opener: self.opener,
            ..Fixture::new(plan, 1, 1, vec![entrant; rules.players()], chance)
        };
        let mut bot =
            Bot::new(bot, entered.clock, diagnose_by_experiment).watched(&entered.name, watch);
        let mut notes = Notes::default();
        let opponent = |number| -> Box<dyn Player> {
            let dice = chance.numbered("opponent", number as u64).dice();
            Box::new(Opponent::new(
                rules,
                self.tactic,
                self.last_turn,
                time_limit,
                dice,
            ))
        };
        let mut players: Vec<_> = (1..rules.players()).map(opponent).collect();
        let seat = if self.in_last_seat { players.len() } else { 0 };
        let checked_bot = CheckedBot {
            bot: &mut bot,
            notes: &mut notes,
            rules,
            unusual_input: self.unusual_input,
            time_limit,
        };
        players.insert(seat, Box::new(checked_bot));
        let games = self.until_a_fault(Match::new(plan, &fixture, players), seat)?;
        Ok(Played { games, notes, bot })
    }

    fn until_a_fault(self, mut games: Match, seat: usize) -> Result<Vec<SeatRecord>> {
        let mut records: Vec<SeatRecord> = Vec::new();
        while records.len() < self.games_played as usize
            && records.last().is_none_or(|last| last.fault.is_none())
        {
            records.push(games.play_game()?.seats.swap_remove(seat));
        }
        Ok(records)
    }
}

impl Played<'_> {
    pub fn fault(&self) -> Option<&Fault> {
        self.games.last()?.fault.as_deref()
    }
}
