//! Bradley-Terry ratings on the Elo scale.

mod algebra;
mod fit;
mod graph;

use crate::Estimate;
use crate::estimate::{ELO_PER_LOGIT, Z};
pub use graph::Meeting;

/// The kind of game that pairwise results came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    TwoPlayer,
    /// Each game was counted as three pairwise results, by place.
    ThreePlayer,
}

/// The ratings under which the results are likeliest, a draw counting as half a win.
///
/// There is no prior where that fit is finite. A player, or a set of players, that took every point
/// from the rest (or none) is given one imaginary draw, shared among those opponents.
#[derive(Clone, Debug)]
pub struct Ratings {
    players: Vec<Option<Rated>>,
}

#[derive(Clone, Debug)]
struct Rated {
    group: usize,
    elo: f64,
    /// The error of `elo`, as weights on independent standard errors that its group shares.
    error: Vec<f64>,
}

impl Ratings {
    /// Meetings may come in any order, from either side and in several parts: the answer is the same
    /// to the last bit. Time grows with the cube of the largest group, and memory with its square.
    ///
    /// # Panics
    /// If a meeting names a player from `players` up.
    pub fn fit(
        players: usize,
        meetings: impl IntoIterator<Item = Meeting>,
        games: GameKind,
    ) -> Self {
        let variance_factor: f64 = match games {
            GameKind::TwoPlayer => 1.0,
            // Among three equals a player takes 0, 1 or 2 points with variance 2/3, where two
            // independent games would have 1/2.
            GameKind::ThreePlayer => 4.0 / 3.0,
        };
        let scale = variance_factor.sqrt() * ELO_PER_LOGIT;
        let groups = graph::connected_groups(players, graph::links(players, meetings));
        let mut players = vec![None; players];
        for (group, (members, links)) in groups.into_iter().enumerate() {
            let abilities = fit::abilities(members.len(), &links);
            let errors = fit::errors(&abilities, &links);
            for ((&player, ability), mut error) in members.iter().zip(abilities).zip(errors) {
                error.iter_mut().for_each(|part| *part *= scale);
                let elo = ability * ELO_PER_LOGIT;
                players[player] = Some(Rated { group, elo, error });
            }
        }
        Ratings { players }
    }

    /// A rating, measured from the average of the player's group. `None` if it played nobody.
    pub fn rating(&self, player: usize) -> Option<Estimate> {
        let Rated { elo, error, .. } = self.players[player].as_ref()?;
        let margin = Z * algebra::dot(error, error).sqrt();
        Some(Estimate::around(*elo, margin))
    }

    /// A group is a set of players that chains of games join; they are numbered in the order of
    /// their first members. Ratings from different groups cannot be compared.
    pub fn group_of(&self, player: usize) -> Option<usize> {
        self.players[player].as_ref().map(|rated| rated.group)
    }

    /// `a`'s rating minus `b`'s. `None` unless they are in one group.
    pub fn difference(&self, a: usize, b: usize) -> Option<Estimate> {
        let (a, b) = (self.players[a].as_ref()?, self.players[b].as_ref()?);
        let squares = a.error.iter().zip(&b.error).map(|(a, b)| (a - b).powi(2));
        let margin = Z * squares.sum::<f64>().sqrt();
        (a.group == b.group).then(|| Estimate::around(a.elo - b.elo, margin))
    }

    /// Whether the games show `a` to be stronger, which they may though the two intervals overlap.
    pub fn is_surely_above(&self, a: usize, b: usize) -> bool {
        self.difference(a, b).is_some_and(|gap| gap.low > 0.0)
    }
}
