//! One short match of a check.

use broadside_launch::Prepared;
use broadside_rules::Key;

use super::candidate::{Candidate, Notes, Oddity};
use super::patience::Patience;
use super::sparring::{Sparring, Temper};
use crate::play::{Bot, Match};
use crate::{Fault, Fixture, Plan, Player, Result, SeatRecord, Watch};

#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// What the bot is told, which may be more than are played.
    pub games: u32,
    pub games_played: u32,
    pub temper: Temper,
    /// The turn on which the opponents give up; 0 is placement.
    pub last_turn: u16,
    pub in_last_seat: bool,
    pub opener: usize,
    pub oddity: Option<Oddity>,
    /// Trials with the same number give the bot the same seeds and the same opponent.
    pub chance: u64,
}

pub(super) struct Played<'a> {
    /// The bot's own, up to the game that it forfeited.
    pub games: Vec<SeatRecord>,
    pub notes: Notes,
    pub bot: Bot<'a>,
}

impl Trial {
    pub const WHOLE_GAMES: Trial = Trial {
        games: 2,
        games_played: 2,
        temper: Temper::Gentle,
        // Beyond the limit of every preset.
        last_turn: 250,
        in_last_seat: false,
        opener: 0,
        oddity: None,
        chance: 0,
    };

    /// The opening of the first whole game, so that a new fault comes from what else differs.
    pub const OPENING: Trial = Trial {
        games_played: 1,
        last_turn: 6,
        ..Trial::WHOLE_GAMES
    };

    pub fn play<'a>(
        self,
        plan: &Plan,
        entrant: usize,
        bot: &'a Prepared,
        watch: Option<Watch>,
        patience: &Patience,
    ) -> Result<Played<'a>> {
        let (rules, entered) = (&plan.rules, &plan.entrants[entrant]);
        let chance = Key::from_seed(&plan.seed).numbered("check", self.chance);
        let fixture = Fixture {
            games: self.games,
            opener: self.opener,
            ..Fixture::new(plan, 1, 1, vec![entrant; rules.players()], chance)
        };
        let mut bot = Bot::new(bot, entered.clock).watched(&entered.name, watch);
        bot.allow_experiments();
        let mut notes = Notes::default();
        let opponent = |number| -> Box<dyn Player> {
            let dice = chance.numbered("opponent", number as u64).dice();
            Box::new(Sparring::new(
                rules,
                self.temper,
                self.last_turn,
                patience,
                dice,
            ))
        };
        let mut players: Vec<_> = (1..rules.players()).map(opponent).collect();
        let seat = if self.in_last_seat { players.len() } else { 0 };
        let candidate = Candidate {
            bot: &mut bot,
            notes: &mut notes,
            rules,
            oddity: self.oddity,
            patience,
        };
        players.insert(seat, Box::new(candidate));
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
