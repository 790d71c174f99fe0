//! One short match of a check.

use broadside_launch::Prepared;
use broadside_matches::{Bot, Fixture, Match, Plan, Player, Result, Watch};
use broadside_rules::Key;

use crate::checked_bot::{CheckedBot, UnusualInput};
use crate::diagnosis::diagnose_by_experiment;
use crate::opponent::{Opponent, Tactic};
use crate::time_limit::TimeLimit;

#[derive(Clone, Copy)]
pub(crate) struct Scenario {
    /// What the bot is told, which may be more than are played.
    pub games: u32,
    pub games_played: u32,
    pub tactic: Tactic,
    /// The turn on which the opponents give up; 0 is placement.
    pub last_turn: u16,
    pub in_last_seat: bool,
    pub opener: usize,
    pub unusual_input: Option<UnusualInput>,
    /// Scenarios with the same number give the bot the same seeds and the same opponent.
    pub chance: u64,
}

/// What all the scenarios of one check share.
pub(crate) struct Setup<'a> {
    pub plan: &'a Plan,
    pub entrant: usize,
    pub bot: &'a Prepared,
    pub watch: Option<Watch>,
    pub time_limit: TimeLimit,
}

impl Scenario {
    pub const WHOLE_GAMES: Scenario = Scenario {
        games: 2,
        games_played: 2,
        tactic: Tactic::Harmless,
        // This is beyond the turn limit of every preset.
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

    /// Games that end at placement.
    pub const MANY_FLEETS: Scenario = Scenario {
        games: 15,
        games_played: 15,
        last_turn: 0,
        chance: 1,
        ..Scenario::WHOLE_GAMES
    };

    /// Plays until the games are over or the bot forfeits one.
    pub fn play<'a>(self, setup: &'a Setup) -> Result<CheckedBot<'a>> {
        let (plan, entrant, time_limit) = (setup.plan, setup.entrant, &setup.time_limit);
        let (rules, entered) = (&plan.rules, &plan.entrants[entrant]);
        let chance = Key::from_seed(&plan.seed).numbered("check", self.chance);
        let fixture = Fixture {
            games: self.games,
            opener: self.opener,
            ..Fixture::new(plan, 1, 1, vec![entrant; rules.players()], chance)
        };
        let bot = Bot::new(setup.bot, entered.clock, diagnose_by_experiment);
        let mut checked = CheckedBot {
            bot: bot.watched(&entered.name, setup.watch),
            rules,
            unusual_input: self.unusual_input,
            time_limit,
            situations: Default::default(),
            last_situation: None,
            actions: Vec::new(),
            shooting: Vec::new(),
            games: Vec::new(),
        };
        let opponent = |number| -> Box<dyn Player> {
            Box::new(Opponent {
                rules,
                tactic: self.tactic,
                last_turn: self.last_turn,
                time_limit,
                dice: chance.numbered("opponent", number as u64).dice(),
                untried: Vec::new(),
                identifications: 0,
            })
        };
        let mut players: Vec<_> = (1..rules.players()).map(opponent).collect();
        let seat = if self.in_last_seat { players.len() } else { 0 };
        players.insert(seat, Box::new(&mut checked));
        let (mut games, mut records) = (Match::new(plan, &fixture, players), Vec::new());
        while records.len() < self.games_played as usize {
            records.push(games.play_game()?.seats.swap_remove(seat));
            if records.last().is_some_and(|last| last.fault.is_some()) {
                break;
            }
        }
        drop(games);
        checked.games = records;
        Ok(checked)
    }
}
