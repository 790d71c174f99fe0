//! Chooses the matches of a ladder, one at a time, by what they would teach.
//!
//! A choice depends only on results so far, so the likelihood of the results is that of a schedule
//! fixed beforehand. `tests/stats/ladder.rs` shows that the intervals still cover.

use std::collections::BTreeMap;

use crate::estimate::{ELO_PER_LOGIT, Z, logistic};
use crate::ratings::abilities;
use crate::{GameKind, Meeting, Results, Scale};

/// A player with fewer games goes before all others.
const NEWCOMER_GAMES: f64 = 50.0;
/// How far a player without games may be from where it is guessed to be, in log odds squared.
const GUESS_VARIANCE: f64 = 9.0;
/// The most information that one game gives, which is between equals.
const EVEN_GAME: f64 = 0.25;
/// After so many games, a player is left alone if its games give less information than this, since
/// it has no opponent near its own strength.
const LOPSIDED: (f64, f64) = (100.0, EVEN_GAME / 4.0);
/// An opponent who was met so many times is worth half as much. Variety keeps the field joined, and
/// keeps one awkward opponent from deciding a rating. With less of it, as at 3, the scale stretches,
/// since a lucky bot meets only those that it then seems equal to.
const FAMILIAR_MATCHES: f64 = 0.25;
/// One match in so many is a fixed mark's, which ties the field to the scale.
const MARK_EVERY: u64 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Contender {
    /// Whether it may be given a match. The games of the others still count.
    pub plays: bool,
    /// An earlier player who is probably about as strong.
    pub follows: Option<usize>,
}

#[derive(Clone, Default)]
struct Player {
    contender: Contender,
    is_mark: bool,
    /// Its strength in log odds.
    ability: f64,
    /// The Fisher information of its games: the inverse of the variance of `ability`.
    information: f64,
    games: f64,
    /// The games of its matches under way that have yet to end.
    awaited: f64,
    against: BTreeMap<usize, Results>,
    has_new_games: bool,
    /// Players whom chains of matches join have the same group.
    group: usize,
}

pub struct Matchmaker {
    players: Vec<Player>,
    scale: Scale,
    kind: GameKind,
    games_a_match: f64,
    /// The information at which a rating is as exact as is wanted.
    enough: f64,
    matches: u64,
    /// The results so far, and how many of them the last fit of all players had.
    results: (u64, u64),
}

impl Matchmaker {
    /// A player is settled once its own games leave it a 95% margin of `margin` Elo.
    pub fn new(
        contenders: &[Contender],
        meetings: impl IntoIterator<Item = Meeting>,
        scale: Scale,
        kind: GameKind,
        games_a_match: u32,
        margin: f64,
    ) -> Matchmaker {
        let player = |(group, &contender)| Player {
            contender,
            group,
            is_mark: scale.marks.iter().any(|mark| mark.0 == group),
            ..Player::default()
        };
        let mut matchmaker = Matchmaker {
            players: contenders.iter().enumerate().map(player).collect(),
            scale,
            kind,
            games_a_match: games_a_match.into(),
            enough: kind.variance_factor() * (Z * ELO_PER_LOGIT / margin).powi(2),
            matches: 0,
            results: (0, 0),
        };
        meetings.into_iter().for_each(|it| matchmaker.count(it));
        matchmaker.matches = matchmaker.results.0 / u64::from(games_a_match);
        matchmaker.fit_all();
        matchmaker
    }

    /// Takes in results between two players.
    pub fn count(&mut self, Meeting { a, b, results }: Meeting) {
        if results.games() == 0 {
            return;
        }
        for (own, other, results) in [(a, b, results), (b, a, results.reversed())] {
            let (player, games) = (&mut self.players[own], results.games() as f64);
            *player.against.entry(other).or_default() += results;
            player.games += games;
            player.awaited = (player.awaited - games).max(0.0);
            player.has_new_games = true;
        }
        self.results.0 += results.games();
        self.join(a, b);
    }

    /// The players of the next match. `None` if too few play, or if all are settled and the caller
    /// does not `insist`.
    pub fn next_match(&mut self, insist: bool) -> Option<Vec<usize>> {
        let playing = (0..self.players.len()).filter(|&at| self.players[at].contender.plays);
        let playing = Vec::from_iter(playing);
        let seats = match self.kind {
            GameKind::TwoPlayer => 2,
            GameKind::ThreePlayer => 3,
        };
        if playing.len() < seats {
            return None;
        }
        self.catch_up();
        let mut neediest = self.neediest(&playing);
        if neediest.is_none() && !insist && self.results.0 > self.results.1 {
            self.fit_all();
            neediest = self.neediest(&playing);
        }
        let any = || self.least(&playing, |it| Some(it.games + it.awaited));
        let mut chosen = vec![neediest.or_else(|| any().filter(|_| insist))?];
        while chosen.len() < seats {
            let opponent = self.opponent(&chosen, &playing)?;
            self.join(chosen[0], opponent);
            chosen.push(opponent);
        }
        for &player in &chosen {
            self.players[player].awaited += self.games_a_match * (seats - 1) as f64;
        }
        self.matches += 1;
        Some(chosen)
    }

    /// The player among `these` with the least of `measure`, of those who have one.
    fn least(&self, these: &[usize], measure: impl Fn(&Player) -> Option<f64>) -> Option<usize> {
        let measured = these
            .iter()
            .flat_map(|&at| Some((measure(&self.players[at])?, at)));
        Some(measured.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    fn neediest(&self, playing: &[usize]) -> Option<usize> {
        let games = |it: &Player| Some(it.games + it.awaited);
        let newcomer = self.least(playing, |it| games(it).filter(|&it| it < NEWCOMER_GAMES));
        let first_group = self.players[playing[0]].group;
        let apart = || self.least(playing, |it| games(it).filter(|_| it.group != first_group));
        newcomer.or_else(apart).or_else(|| {
            let unsettled = |it: &Player| (!self.is_settled(it)).then(|| it.expected_information());
            let least_known = self.least(playing, unsettled)?;
            let is_due = |it: &Player| {
                it.is_mark && !it.is_lopsided() && self.matches.is_multiple_of(MARK_EVERY)
            };
            let mark = self.least(playing, |it| games(it).filter(|_| is_due(it)));
            Some(mark.unwrap_or(least_known))
        })
    }

    fn is_settled(&self, player: &Player) -> bool {
        player.expected_information() >= self.enough || player.is_lopsided()
    }

    /// The opponent who would teach most, from another group if there is one.
    fn opponent(&self, chosen: &[usize], playing: &[usize]) -> Option<usize> {
        let own = &self.players[chosen[0]];
        let others = playing.iter().filter(|at| !chosen.contains(at));
        let rated = others.map(|&at| {
            let other = &self.players[at];
            let met = own.against.get(&at).map_or(0, |it| it.games()) as f64;
            let variety = 1.0 / (1.0 + met / self.games_a_match / FAMILIAR_MATCHES);
            (
                other.group != own.group,
                variety * self.worth(own, other),
                at,
            )
        });
        Some(
            rated
                .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?
                .2,
        )
    }

    /// What a match would teach about `own`, and about `other` as far as that is needed too.
    fn worth(&self, own: &Player, other: &Player) -> f64 {
        let gap = own.ability - other.ability;
        let information = self.games_a_match * logistic(gap) * logistic(-gap);
        let gain_against = |it: &Player| information / (1.0 + information * it.variance());
        let need = match self.is_settled(other) {
            true => 0.0,
            false => (own.expected_information() / other.expected_information()).min(1.0),
        };
        gain_against(other) + need * need * gain_against(own)
    }

    fn join(&mut self, a: usize, b: usize) {
        let (kept, gone) = (self.players[a].group, self.players[b].group);
        if kept != gone {
            let members = self.players.iter_mut().filter(|it| it.group == gone);
            members.for_each(|it| it.group = kept);
        }
    }

    /// Fits those with new games by themselves, or everyone once the results have grown by a tenth.
    fn catch_up(&mut self) {
        let (now, fitted) = self.results;
        if now > fitted + fitted / 10 {
            return self.fit_all();
        }
        for at in 0..self.players.len() {
            if self.players[at].has_new_games {
                self.fit_one(at);
            }
        }
    }

    fn fit_all(&mut self) {
        let meetings = self.players.iter().enumerate().flat_map(|(a, player)| {
            let later = player.against.range(a..);
            later.map(move |(&b, &results)| Meeting { a, b, results })
        });
        let fitted = abilities(self.players.len(), meetings, &self.scale);
        let playing = fitted
            .iter()
            .zip(&self.players)
            .filter(|it| it.1.contender.plays);
        let mut known = Vec::from_iter(playing.filter_map(|it| *it.0));
        known.sort_by(f64::total_cmp);
        let middle = known.get(known.len() / 2).copied().unwrap_or(0.0);
        for (at, ability) in fitted.into_iter().enumerate() {
            let earlier = self.players[at].contender.follows;
            let guess = earlier.map_or(middle, |it| self.players[it].ability);
            self.players[at].ability = ability.unwrap_or(guess);
        }
        for at in 0..self.players.len() {
            self.players[at].information = self.slope_and_information(at).1;
            self.players[at].has_new_games = false;
        }
        self.results.1 = self.results.0;
    }

    /// Newton's method for one player, held weakly to where it was, which keeps it finite.
    fn fit_one(&mut self, at: usize) {
        const STEPS: usize = 6;
        let before = self.players[at].ability;
        for _ in 0..if self.players[at].is_mark { 0 } else { STEPS } {
            let (slope, information) = self.slope_and_information(at);
            let pull = (before - self.players[at].ability) / GUESS_VARIANCE;
            let step = (slope + pull) / (information + 1.0 / GUESS_VARIANCE);
            self.players[at].ability += step.clamp(-1.0, 1.0);
        }
        self.players[at].information = self.slope_and_information(at).1;
        self.players[at].has_new_games = false;
    }

    /// The first two derivatives of the log likelihood of a player's games, the second negated.
    fn slope_and_information(&self, at: usize) -> (f64, f64) {
        let (player, mut slope, mut information) = (&self.players[at], 0.0, 0.0);
        for (&other, results) in &player.against {
            let score = logistic(player.ability - self.players[other].ability);
            slope += results.points() - results.games() as f64 * score;
            information += results.games() as f64 * score * (1.0 - score);
        }
        (slope, information)
    }
}

impl Player {
    fn variance(&self) -> f64 {
        match self.is_mark {
            true => 0.0,
            false => 1.0 / (self.information + 1.0 / GUESS_VARIANCE),
        }
    }

    /// What will be known once its matches under way have ended.
    fn expected_information(&self) -> f64 {
        self.information + self.awaited * EVEN_GAME + 1.0 / GUESS_VARIANCE
    }

    fn is_lopsided(&self) -> bool {
        self.games >= LOPSIDED.0 + self.information / LOPSIDED.1
    }
}
