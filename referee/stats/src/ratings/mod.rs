//! Bradley-Terry ratings on the Elo scale.

mod algebra;
mod fit;
mod graph;
mod scale;

use crate::Estimate;
use crate::estimate::{ELO_PER_LOGIT, Z};
pub use graph::Meeting;
pub use scale::Scale;

/// The kind of game that pairwise results came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    TwoPlayer,
    /// Each game was counted as three pairwise results, by place.
    ThreePlayer,
}

impl GameKind {
    /// How much more its pairwise results vary than as many independent games.
    pub(crate) fn variance_factor(self) -> f64 {
        match self {
            GameKind::TwoPlayer => 1.0,
            // Among three equals a player takes 0, 1 or 2 points with variance 2/3, where two
            // independent games would have 1/2.
            GameKind::ThreePlayer => 4.0 / 3.0,
        }
    }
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
    /// The standard error that `elo` would have if every opponent's rating were exact.
    own_error: f64,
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
        Ratings::on_scale(players, meetings, games, &Scale::default())
    }

    /// As [`Ratings::fit`], but measured on `scale`.
    pub fn on_scale(
        players: usize,
        meetings: impl IntoIterator<Item = Meeting>,
        games: GameKind,
        scale: &Scale,
    ) -> Self {
        let unit = games.variance_factor().sqrt() * ELO_PER_LOGIT;
        let links = scale.with_marks_joined(graph::links(players, meetings));
        let groups = graph::connected_groups(players, links);
        let (mut players, next_group) = (vec![None; players], groups.len());
        for (group, (members, links)) in groups.into_iter().enumerate() {
            let abilities = fit::abilities(members.len(), &links);
            let information = fit::information(&abilities, &links).diagonal;
            let errors = fit::errors(&abilities, &links);
            let origin = scale.origin_among(&members);
            let (mut zero, mut zero_error) = (0.0, vec![0.0; members.len()]);
            for &at in &origin {
                zero += abilities[at] / origin.len() as f64;
                algebra::add_multiple(&mut zero_error, 1.0 / origin.len() as f64, &errors[at]);
            }
            for (at, mut error) in errors.into_iter().enumerate() {
                algebra::add_multiple(&mut error, -1.0, &zero_error);
                error.iter_mut().for_each(|part| *part *= unit);
                players[members[at]] = Some(Rated {
                    group,
                    elo: (abilities[at] - zero) * ELO_PER_LOGIT,
                    error,
                    own_error: unit / information[at].sqrt(),
                });
            }
        }
        let joined = scale.marks.first().and_then(|it| players[it.0].take());
        let (group, error) = joined.map_or((next_group, Vec::new()), |it| (it.group, it.error));
        for &(mark, elo) in &scale.marks {
            players[mark] = Some(Rated {
                group,
                elo,
                error: error.clone(),
                own_error: 0.0,
            });
        }
        Ratings { players }
    }

    /// A rating, measured from the zero of its scale. `None` if the player met nobody.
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

    /// A player's rating, less what luck in its own games may have added.
    ///
    /// Each of its `earlier` versions that the games cannot tell from it was one more try at a lucky
    /// rating, and the best of k tries is on average at most √(2 ln k) standard errors too high.
    pub fn proven(&self, player: usize, earlier: impl IntoIterator<Item = usize>) -> Option<f64> {
        let Rated { elo, own_error, .. } = self.players[player].as_ref()?;
        let gaps = earlier
            .into_iter()
            .flat_map(|it| self.difference(player, it));
        let tries = 1 + gaps.filter(|gap| gap.contains(0.0)).count();
        Some(elo - (Z + (2.0 * (tries as f64).ln()).sqrt()) * own_error)
    }
}

/// The abilities in log odds without their errors, which is far quicker than [`Ratings`].
pub(crate) fn abilities(
    players: usize,
    meetings: impl IntoIterator<Item = Meeting>,
    scale: &Scale,
) -> Vec<Option<f64>> {
    let links = scale.with_marks_joined(graph::links(players, meetings));
    let mut all = vec![None; players];
    for (members, links) in graph::connected_groups(players, links) {
        let abilities = fit::abilities(members.len(), &links);
        let origin = scale.origin_among(&members);
        let zero: f64 = origin
            .iter()
            .map(|&at| abilities[at] / origin.len() as f64)
            .sum();
        for (player, ability) in members.into_iter().zip(abilities) {
            all[player] = Some(ability - zero);
        }
    }
    for &(mark, elo) in &scale.marks {
        all[mark] = Some(elo / ELO_PER_LOGIT);
    }
    all
}
