//! What the file of a league style provides.

use broadside_stats::SwissScores;
use serde::Serialize;

use crate::{Fixture, Plan, Results, Tally};

/// All that sets one style of league apart from the others.
pub(crate) struct LeagueFormat {
    /// What messages call it, after "a".
    pub title: &'static str,
    /// What messages call one of its `rounds`.
    pub round: &'static str,
    /// Its rounds for so many bots, when the user names none.
    pub usual_rounds: fn(usize) -> u32,
    pub matches_a_round: fn(&Plan) -> u64,
    pub matchmaking: Matchmaking,
}

/// How a league decides who meets whom.
pub(crate) enum Matchmaking {
    /// The same groups meet in every round, so the league can be sharded, and can grow.
    Fixed {
        /// The entrants of the group at a position in the round, from 0.
        group_at: fn(&Plan, u64) -> Vec<usize>,
        /// The position of these entrants in the round, if they are one of the groups.
        position_of: fn(&[usize]) -> Option<u64>,
        /// Whether opponents drawn by lot may take the place of the groups.
        can_be_thinned: bool,
    },
    /// Pairs are made from the results so far. The function takes the league's `rounds`.
    ByResults(fn(&Plan, u32) -> Box<dyn Tournament + '_>),
}

/// A league in which each round is paired from the results of those before it.
pub(crate) trait Tournament: Send {
    /// Closes the round under way and opens the next, whose matches it returns. `None` while a
    /// result is missing, and after the last round.
    fn advance(&mut self, tally: &Tally) -> Option<Vec<Fixture>>;

    fn ranking(&self, tally: &Tally) -> Ranking;
}

/// What orders the table of a run, with the rounds that led there. Lists of bots are by entrant.
pub enum Ranking {
    ByScore,
    ByPoints {
        scores: Vec<SwissScores>,
        rounds: Vec<Vec<Pairing>>,
    },
    ByBracket {
        places: Vec<usize>,
        rounds: Vec<Vec<Pairing>>,
    },
}

/// One line of a Swiss round or of a bracket.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    pub a: String,
    /// `None` for a bye.
    pub b: Option<String>,
    /// The results from `a`'s side, once the two have played.
    #[serde(flatten)]
    pub results: Option<Results>,
    /// `None` until they have played, and for a drawn Swiss match.
    pub winner: Option<String>,
}
