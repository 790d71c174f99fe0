//! The styles of league. A new one is a word in [`LeagueStyle`], a file here, and a line in `format`.

mod combinations;
mod format;
mod gauntlet;
mod knockout;
mod round_robin;
mod swiss;

use std::fmt;

use broadside_text::counted;

pub(crate) use format::{LeagueFormat, Matchmaking};
pub use format::{Pairing, Ranking};

use crate::{Error, League, LeagueStyle, Plan, Result, Style, Tally};

impl LeagueStyle {
    pub(crate) fn format(self) -> LeagueFormat {
        match self {
            LeagueStyle::RoundRobin => round_robin::FORMAT,
            LeagueStyle::Gauntlet => gauntlet::FORMAT,
            LeagueStyle::Swiss => swiss::FORMAT,
            LeagueStyle::Knockout => knockout::FORMAT,
        }
    }

    /// Whether a league of this style may have a number of `opponents`.
    pub fn can_be_thinned(self) -> bool {
        matches!(self.format().matchmaking, Matchmaking::Fixed { can_be_thinned, .. } if can_be_thinned)
    }
}

impl League {
    /// Without `rounds`, the league has as many as its style usually gives to so many `bots`.
    pub fn new(
        name: LeagueStyle,
        rounds: Option<u32>,
        opponents: Option<usize>,
        bots: usize,
    ) -> Result<League> {
        if opponents.is_some() && !name.can_be_thinned() {
            return Err(Error::input(
                "--opponents thins a round-robin, and goes with no other style",
            ));
        }
        Ok(League {
            name,
            rounds: rounds.unwrap_or_else(|| (name.format().usual_rounds)(bots)),
            opponents,
        })
    }
}

impl Style {
    /// How the bots are paired and for how many rounds, if this is a league.
    pub(crate) fn matchmaking(&self) -> Option<(Matchmaking, u32)> {
        let league = self.league()?;
        Some((league.name.format().matchmaking, league.rounds))
    }

    /// Whether it is a league whose matches are all known before any is played.
    pub fn can_be_sharded(&self) -> bool {
        matches!(self.matchmaking(), Some((Matchmaking::Fixed { .. }, _)))
    }

    /// Whether bots can come, go and change without altering anyone else's matches.
    pub fn can_grow(&self) -> bool {
        self.can_be_sharded() && self.opponents().is_none()
    }

    /// Whether lots decide who meets whom, so that a bot that cannot play is a gift to a few.
    pub fn is_drawn_by_lot(&self) -> bool {
        self.league()
            .is_some_and(|it| it.opponents.is_some() || it.name == LeagueStyle::Swiss)
    }

    pub(crate) fn is_paired_by_results(&self) -> bool {
        matches!(self.matchmaking(), Some((Matchmaking::ByResults(_), _)))
    }

    /// Whether a match from earlier in a season still belongs to it.
    pub(crate) fn holds(&self, entrants: &[usize], round: u32) -> bool {
        match self.matchmaking() {
            Some((Matchmaking::Fixed { position_of, .. }, rounds)) => {
                round <= rounds && position_of(entrants).is_some()
            }
            _ => true,
        }
    }

    pub(crate) fn title(&self) -> &'static str {
        match self {
            Style::Match { .. } => "match",
            Style::League(league) => league.name.format().title,
            Style::Ladder { .. } => "ladder",
            Style::Compare(_) => "comparison",
            Style::Score(_) => "target practice",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.title())?;
        let (rounds, noun) = match *self {
            Style::Match { rounds } => (rounds, "round"),
            Style::League(league) => (league.rounds, league.name.format().round),
            _ => return Ok(()),
        };
        if rounds > 1 {
            write!(f, " of {}", counted(rounds, noun))?;
        }
        match self.opponents() {
            Some(each) => write!(f, " with {} each", counted(each, "opponent")),
            None => Ok(()),
        }
    }
}

impl Plan {
    /// What orders the table, once the matches in `tally` have been played.
    pub fn ranking(&self, tally: &Tally) -> Ranking {
        let Some((Matchmaking::ByResults(start), rounds)) = self.style.matchmaking() else {
            return Ranking::ByScore;
        };
        let mut tournament = start(self, rounds);
        while tournament.advance(tally).is_some() {}
        tournament.ranking(tally)
    }
}
