//! The class league. Its field is fixed once, so that no later submission moves anyone's mark.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use broadside_matches::{Error, Result};
use broadside_rules::Key;
use broadside_stats::{Moments, drawn_pairs};

use super::marker::Marker;
use super::marks::ItemResult;
use super::performance::Performance;
use super::student::{ReadyBot, Student};
use crate::Test;
use crate::saved::Version;

/// A larger round-robin gives each match the time that one of this many would have.
const USUAL_OPPONENTS: usize = 20;

type Pair<'a> = [&'a Version; 2];

impl Marker<'_> {
    /// Refuses another class or assignment, which would be marked against the bots of the first.
    pub(super) fn require_same_class(&self, class: &[Student]) -> Result<()> {
        let field = self.folder.state.field.len();
        let bots = class.iter().filter(|student| student.bot.is_ok()).count();
        if self.rubric.has_league()
            && (2..=bots).contains(&field)
            && !class.iter().any(|it| self.was_drawn(it))
        {
            return Err(Error::input(format!(
                "the league in this --out was drawn among {field} other bots, and none of these is \
                 one of them. For another class or assignment, choose another --out; if all of \
                 this one was corrected, add --redraw"
            )));
        }
        Ok(())
    }

    pub(super) fn was_drawn(&self, student: &Student) -> bool {
        let field = &self.folder.state.field;
        student
            .bot
            .as_ref()
            .is_ok_and(|bot| field.iter().any(|it| it.is_same_bot(&bot.version)))
    }

    /// The time that each bot has in one match. A league that is left out has no `field` to go by.
    pub(super) fn time_for_a_match(&self, opponents: Option<usize>) -> Duration {
        let wanted = opponents.unwrap_or(USUAL_OPPONENTS);
        let matches = match self.folder.state.field.len() {
            0 | 1 => wanted,
            field => wanted.min(field - 1),
        };
        self.rubric.time_for_an_item() / matches as u32
    }

    pub(super) fn play_leagues(&mut self, class: &mut [Student]) -> Result<()> {
        for (index, item) in self.rubric.items.iter().enumerate() {
            let Test::League { opponents, games } = item.test else {
                continue;
            };
            if self.folder.state.field.len() < 2 {
                let entries = class.iter().filter_map(|student| self.entry_of(student));
                self.folder.state.field = entries.cloned().collect();
                let bots = class.iter().flat_map(|student| &student.bot);
                let code =
                    bots.map(|it| (it.version.key.clone(), it.ready.entrant.fingerprint.clone()));
                self.folder.state.field_code = code.collect();
                self.folder.save()?;
            }
            let outcomes = self.league(class, opponents, games)?;
            for (student, outcome) in class.iter_mut().zip(outcomes) {
                if let Some(slot) = student.results.get_mut(index) {
                    *slot = outcome;
                }
            }
        }
        Ok(())
    }

    /// Plays one league item, and gives a result for each of `class`.
    fn league(
        &self,
        class: &[Student],
        opponents: Option<usize>,
        games: u32,
    ) -> Result<Vec<ItemResult>> {
        let field = &self.folder.state.field;
        if field.len() < 2 {
            return Ok(vec![ItemResult::NoClassmates; class.len()]);
        }
        let draw = Draw::new(field, opponents, self.key_for("league"));
        let pairs_of = |student| Some(draw.pairs_of(self.entry_of(student)?));
        let entered: Vec<Option<Vec<Pair>>> = class.iter().map(pairs_of).collect();
        let pairs: BTreeSet<Pair> = entered.iter().flatten().flatten().copied().collect();
        let players = self.players_of(class, &pairs)?;
        let time = self.time_for_a_match(opponents);
        let pairs = Vec::from_iter(pairs);
        let meet = |pair: &Pair| self.meet(*pair, pair.map(|it| &players[it]), games, time);
        let played = self.stage("league matches", &pairs, meet)?;
        let played: BTreeMap<Pair, Vec<Performance>> = pairs.into_iter().zip(played).collect();
        let outcome = |(student, own): (&Student, Option<Vec<Pair>>)| {
            let (Some(own), Some(version)) = (own, self.entry_of(student)) else {
                return ItemResult::NotInLeague;
            };
            let (mut total, mut by_match) = (Performance::default(), Moments::default());
            for pair in own {
                let side = &played[&pair][usize::from(pair[1] == version)];
                total.merge(side);
                by_match.add(side.tally.by_place.score().unwrap_or(0.0));
            }
            ItemResult::League {
                total,
                by_match,
                is_drawn: draw.each + 1 < field.len(),
                is_late: !self.was_drawn(student),
            }
        };
        Ok(class.iter().zip(entered).map(outcome).collect())
    }

    /// The student's bot, unless it finishes no game and so would only hand out wins.
    fn entry_of<'c>(&self, student: &'c Student) -> Option<&'c Version> {
        let bot = student.bot.as_ref().ok()?;
        (self.was_drawn(student) || student.trial_games.finished_a_game()).then_some(&bot.version)
    }

    /// Members of the field that have since been corrected or removed play from their old copies.
    fn players_of(
        &self,
        class: &[Student],
        pairs: &BTreeSet<Pair>,
    ) -> Result<BTreeMap<Version, ReadyBot>> {
        let present = class.iter().flat_map(|student| &student.bot);
        let mut players: BTreeMap<Version, ReadyBot> = present
            .map(|it| (it.version.clone(), it.ready.clone()))
            .collect();
        for &version in pairs.iter().flatten() {
            if !players.contains_key(version) {
                let copy = self.folder.copies(&version.key).join(&version.fingerprint);
                let code = self.folder.state.field_code.get(&version.key);
                let built = self.builder.build(&copy).and_then(|built| match code {
                    Some(code) if *code != built.fingerprint => Err(broadside_launch::Error::Bot(
                        format!("{} was edited", copy.display()),
                    )),
                    _ => Ok(built),
                });
                let built = built.map_err(|why| {
                    Error::input(format!(
                        "the league was drawn with an earlier bot of {}, which cannot play: \
                         {why}\nDraw the league again with --redraw",
                        version.key
                    ))
                })?;
                let bot = self.students_bot(&version.key, built).ready;
                let records = self.folder.records(version);
                players.insert(version.clone(), ReadyBot { records, ..bot });
            }
        }
        Ok(players)
    }
}

struct Draw<'a> {
    field: &'a [Version],
    each: usize,
    /// For each member of the field, the places in it of its opponents.
    opponents: Vec<Vec<usize>>,
    lots: Key,
}

impl<'a> Draw<'a> {
    fn new(field: &'a [Version], opponents: Option<usize>, lots: Key) -> Draw<'a> {
        let each = opponents.unwrap_or(usize::MAX).min(field.len() - 1);
        let (mut dice, mut opponents) =
            (lots.derive("pairs").dice(), vec![Vec::new(); field.len()]);
        for [a, b] in drawn_pairs(field.len(), each, |bound| dice.below(bound)) {
            opponents[a].push(b);
            opponents[b].push(a);
        }
        Draw {
            field,
            each,
            opponents,
            lots,
        }
    }

    /// A corrected bot meets the opponents of the first. A late one draws its own, and so does
    /// the member who is one short when both numbers are odd. Those matches are in no one else's list.
    fn pairs_of(&self, student: &'a Version) -> Vec<Pair<'a>> {
        let place = self.field.iter().position(|it| it.key == student.key);
        let mut met = place.map_or(Vec::new(), |place| self.opponents[place].clone());
        if met.len() < self.each {
            let mut rest: Vec<usize> = (0..self.field.len()).collect();
            rest.retain(|&other| Some(other) != place && !met.contains(&other));
            let lots = self.lots.derive("more").derive(&student.key);
            lots.dice().shuffle(&mut rest);
            met.extend(&rest[..self.each - met.len()]);
        }
        let pair = |other: usize| {
            [
                student.min(&self.field[other]),
                student.max(&self.field[other]),
            ]
        };
        met.into_iter().map(pair).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(key: impl ToString, fingerprint: &str) -> Version {
        Version {
            key: key.to_string(),
            fingerprint: fingerprint.into(),
            attempt: 0,
        }
    }

    #[test]
    fn everyone_meets_the_same_number_even_if_late_or_odd() {
        let late = version("late", "a");
        for (size, wanted, each) in [
            (7, Some(3), 3),
            (8, Some(3), 3),
            (3, Some(9), 2),
            (5, None, 4),
        ] {
            let field: Vec<Version> = (0..size).map(|key| version(key, "a")).collect();
            let draw = Draw::new(&field, wanted, Key::from_seed("lots"));
            for student in field.iter().chain([&late]) {
                let pairs = BTreeSet::from_iter(draw.pairs_of(student));
                assert_eq!(pairs.len(), each);
                assert!(
                    pairs
                        .iter()
                        .all(|it| it.contains(&student) && it[0].key != it[1].key)
                );
            }
        }
    }

    #[test]
    fn a_corrected_bot_meets_the_same_classmates() {
        let field: Vec<Version> = (0..9).map(|key| version(key, "a")).collect();
        let (draw, corrected) = (
            Draw::new(&field, Some(4), Key::from_seed("lots")),
            version(2, "b"),
        );
        let keys =
            |pairs: Vec<Pair>| Vec::from_iter(pairs.concat().iter().map(|it| it.key.clone()));
        assert_eq!(
            keys(draw.pairs_of(&corrected)),
            keys(draw.pairs_of(&field[2]))
        );
    }
}
