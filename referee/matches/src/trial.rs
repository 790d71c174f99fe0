//! Trial games before a draw by lot, which find the bots that cannot finish a game.

use broadside_launch::{Options, Prepared, Source};
use broadside_process::Cancel;

use crate::{Bot, Clock, Error, Fault, Fixture, Match, Plan, Player, Result, in_parallel};

/// A bot that forfeits half its games fails so many in a row once in a thousand leagues.
pub const TRIAL_GAMES: u32 = 10;

impl Plan {
    /// For each entrant, its first fault if it forfeits every trial game against `builtin:random`.
    /// The games follow from the seed and the bot's name, so that every shard finds the same.
    pub fn try_bots(
        &self,
        bots: &[Prepared],
        jobs: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Option<Fault>>> {
        let options = Options {
            cancel: cancel.clone(),
            ..Options::default()
        };
        let random = broadside_launch::prepare(&Source::Builtin("random".into()), &options)?;
        in_parallel(
            &Vec::from_iter(0..bots.len()),
            jobs,
            |&entrant| match self.entrants[entrant].source {
                _ if cancel.is_cancelled() => Err(Error::Interrupted),
                Source::Builtin(_) => Ok(None),
                _ => self.try_bot(entrant, &bots[entrant], &random),
            },
        )
    }

    fn try_bot(&self, entrant: usize, bot: &Prepared, random: &Prepared) -> Result<Option<Fault>> {
        let chance = self.chance_of(&[entrant], 0).derive("trial");
        let fixture = Fixture {
            games: TRIAL_GAMES,
            ..Fixture::new(self, 0, 1, vec![entrant; 2], chance)
        };
        let seats = [
            (bot, self.entrants[entrant].clock),
            (random, Clock::default()),
        ];
        let players = seats
            .map(|(bot, clock)| -> Box<dyn Player> { Box::new(Bot::new(bot, clock, |_, _| {})) });
        let (mut games, mut first_fault) = (Match::new(self, &fixture, players.into()), None);
        while !games.is_over() {
            match games.play_game()?.seats.swap_remove(0).fault {
                Some(fault) => first_fault = first_fault.or(Some(*fault)),
                None => return Ok(None),
            }
        }
        Ok(first_fault)
    }
}
