//! The unsaved games that a version plays before it enters a ladder.

use broadside_launch::{Options, Prepared, Source};
use broadside_process::Cancel;
use broadside_rules::Key;
use broadside_stats::Results;

use crate::{Bot, Clock, Diagnose, Entrant, Error, Fixture, Match, Plan, Player, Result};

/// More than one, since a bot may fail only when it is used again.
const TRIAL_GAMES: u32 = 3;
/// The gap between the marks is measured in so many games, or as many as take so many turns.
const MEASURING_GAMES: u32 = 1_000;
const MEASURING_TURNS: u64 = 50_000;

impl Plan {
    /// Plays the trial games of a bot against `builtin:random`, and describes its first fault.
    pub fn try_version(
        &self,
        entrant: Entrant,
        bot: &Prepared,
        diagnose: Diagnose,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let mut plan = self.without_versions();
        plan.entrants = vec![entrant];
        let fixture = plan.unsaved_match(TRIAL_GAMES, plan.chance_of(&[0], 0).derive("trial"));
        let random = builtin("random", cancel)?;
        let own = Bot::new(bot, plan.entrants[0].clock, diagnose);
        let mut games = Match::new(&plan, &fixture, plan.against(own, &random));
        while !games.is_over() {
            if cancel.is_cancelled() {
                return Err(Error::Interrupted);
            }
            let game = games.play_game()?;
            if let Some(fault) = &game.seats[0].fault {
                let (game_number, when, what) = (
                    game.id.1,
                    fault.when(),
                    fault.cause(&game.seats[0].log).title,
                );
                let headline = format!("it forfeits trial game {game_number} {when}: {what}");
                return Ok(Some(fault.describe(headline, &game.seats[0].log)));
            }
        }
        Ok(None)
    }

    /// The rating of a bot whose play is pinned: 0 for `hunter`, and for `random` its distance from
    /// `hunter` in games of fixed chance. So all ladders with the same rules have the same marks.
    pub fn mark_of(&self, source: &Source, cancel: &Cancel) -> Result<Option<f64>> {
        match source {
            Source::Builtin(name) if name == "hunter" => return Ok(Some(0.0)),
            Source::Builtin(name) if name == "random" => {}
            _ => return Ok(None),
        }
        let mut plan = self.without_versions();
        plan.entrants = vec![Entrant::new(String::new(), source.clone(), NO_CLOCK, None)?];
        let fixture = plan.unsaved_match(MEASURING_GAMES, Key::from_seed("marks"));
        let (random, hunter) = (builtin("random", cancel)?, builtin("hunter", cancel)?);
        let own = Bot::new(&random, NO_CLOCK, |_, _| {});
        let mut games = Match::new(&plan, &fixture, plan.against(own, &hunter));
        // One imaginary draw keeps the gap finite.
        let (mut results, mut turns) = (
            Results {
                draws: 1,
                ..Results::default()
            },
            0,
        );
        while !games.is_over() && turns < MEASURING_TURNS {
            if cancel.is_cancelled() {
                return Err(Error::Interrupted);
            }
            let seats = games.play_game()?.seats;
            turns += u64::from(seats[0].turns);
            for hunter in &seats[1..] {
                results.count(hunter.place.cmp(&seats[0].place));
            }
        }
        let odds = results.points() / results.reversed().points();
        Ok(Some((400.0 * odds.log10()).round()))
    }

    /// A match in which the plan's one entrant gives its clock to every seat.
    fn unsaved_match(&self, games: u32, chance: Key) -> Fixture {
        let seats = vec![0; self.rules.players()];
        Fixture {
            games,
            ..Fixture::new(self, 0, 1, seats, chance)
        }
    }

    /// `own` in the first seat, and `opponent` in each other.
    fn against<'a>(&self, own: Bot<'a>, opponent: &'a Prepared) -> Vec<Box<dyn Player + 'a>> {
        let others = (1..self.rules.players()).map(|_| Bot::new(opponent, NO_CLOCK, |_, _| {}));
        let bots = [own].into_iter().chain(others);
        bots.map(|bot| -> Box<dyn Player> { Box::new(bot) })
            .collect()
    }
}

/// A busy machine must not cost a built-in bot a game.
const NO_CLOCK: Clock = Clock {
    turn_ms: None,
    bank_ms: 0,
    start_ms: 0,
};

fn builtin(name: &str, cancel: &Cancel) -> Result<Prepared> {
    let options = Options {
        cancel: cancel.clone(),
        ..Options::default()
    };
    Ok(broadside_launch::prepare(
        &Source::Builtin(name.into()),
        &options,
    )?)
}
