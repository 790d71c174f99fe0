//! The class league. Its field is fixed once, so that no later submission moves anyone's mark.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use broadside_matches::{Error, Result};
use broadside_rules::Rules;
use broadside_stats::Moments;

use super::draw::{Draw, Pair};
use super::marker::Marker;
use super::marks::ItemResult;
use super::performance::Performance;
use super::student::{ReadyBot, Student};
use crate::Test;
use crate::saved::Version;

/// A larger round-robin gives each match the time that one of this many would have.
const USUAL_OPPONENTS: usize = 20;

/// One league item.
struct League<'a> {
    index: usize,
    rules: &'a Rules,
    opponents: Option<usize>,
    games: u32,
    /// Whether each of the class finishes a trial game under these rules.
    finishers: Vec<bool>,
}

/// What a grading knows a rule set by.
pub(super) fn key_of(rules: &Rules) -> String {
    let json = serde_json::to_vec(rules).expect("rules can be saved");
    blake3::hash(&json).to_hex()[..16].to_owned()
}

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

    pub(super) fn play_leagues(&mut self, class: &mut [Student], random: &ReadyBot) -> Result<()> {
        let mut leagues = Vec::new();
        for (index, item) in self.rubric.items.iter().enumerate() {
            if let Test::League { opponents, games } = item.test {
                let finishes = |student: &Student| match &student.bot {
                    Ok(bot) if item.rules != *self.rubric.trial_rules() => Ok(self
                        .play_trial_games_of(&item.rules, &bot.ready, random)?
                        .finished_a_game()),
                    _ => Ok(student.trial_games.finished_a_game()),
                };
                let finishers = self.stage("trial games", class, finishes)?;
                leagues.push(League {
                    index,
                    rules: &item.rules,
                    opponents,
                    games,
                    finishers,
                });
            }
        }
        if !leagues.is_empty() {
            self.fix_field(class, &leagues)?;
        }
        for league in &leagues {
            let outcomes = self.league(class, league)?;
            for (student, outcome) in class.iter_mut().zip(outcomes) {
                if let Some(slot) = student.results.get_mut(league.index) {
                    *slot = outcome;
                }
            }
        }
        Ok(())
    }

    /// Saves who is in the draw, unless that is known. A bot that finishes no game would only hand
    /// out wins, so it is left out of every league with those rules.
    fn fix_field(&mut self, class: &[Student], leagues: &[League]) -> Result<()> {
        let bots = || {
            class
                .iter()
                .enumerate()
                .filter_map(|(at, it)| Some((at, it.bot.as_ref().ok()?)))
        };
        let state = &mut self.folder.state;
        if state.field.len() < 2 {
            let was_drawn =
                |version: &Version| state.field.iter().any(|it| it.is_same_bot(version));
            let entered = bots().filter(|(at, bot)| {
                was_drawn(&bot.version) || leagues.iter().any(|it| it.finishers[*at])
            });
            state.field = Vec::from_iter(entered.map(|it| it.1.version.clone()));
            let code = bots()
                .map(|(_, it)| (it.version.key.clone(), it.ready.entrant.fingerprint.clone()));
            state.field_code = code.collect();
            state.sitting_out.clear();
        }
        if leagues.iter().any(|it| it.rules != leagues[0].rules) {
            for league in leagues {
                let unable = bots()
                    .filter(|it| !league.finishers[it.0])
                    .map(|it| it.1.version.key.clone());
                state
                    .sitting_out
                    .entry(key_of(league.rules))
                    .or_insert(unable.collect());
            }
        }
        self.folder.save()
    }

    /// Those of the field who play the leagues that have these rules.
    pub(super) fn field_for(&self, rules: &Rules) -> Vec<Version> {
        let state = &self.folder.state;
        let out = state.sitting_out.get(&key_of(rules));
        let field = state
            .field
            .iter()
            .filter(|it| out.is_none_or(|out| !out.contains(&it.key)));
        field.cloned().collect()
    }

    /// Plays one league item, and gives a result for each of `class`.
    fn league(&self, class: &[Student], league: &League) -> Result<Vec<ItemResult>> {
        let (field, opponents) = (&self.field_for(league.rules), league.opponents);
        if field.len() < 2 {
            return Ok(vec![ItemResult::NoClassmates; class.len()]);
        }
        let draw = Draw::new(field, opponents, self.key_for("league"));
        let entries = class
            .iter()
            .zip(&league.finishers)
            .map(|(student, &finishes)| {
                let version = &student.bot.as_ref().ok()?.version;
                (finishes || field.iter().any(|it| it.is_same_bot(version))).then_some(version)
            });
        let entries = Vec::from_iter(entries);
        let entered = Vec::from_iter(entries.iter().map(|it| it.map(|it| draw.pairs_of(it))));
        let pairs: BTreeSet<Pair> = entered.iter().flatten().flatten().copied().collect();
        let players = self.players_of(class, &pairs)?;
        let time = self.time_for_a_match(opponents);
        let pairs = Vec::from_iter(pairs);
        let meet = |pair: &Pair| {
            self.meet(
                league.rules,
                *pair,
                pair.map(|it| &players[it]),
                league.games,
                time,
            )
        };
        let played = self.stage("league matches", &pairs, meet)?;
        let played: BTreeMap<Pair, Vec<Performance>> = pairs.into_iter().zip(played).collect();
        let outcome = |(at, own): (usize, Option<Vec<Pair>>)| {
            let (Some(own), Some(version)) = (own, entries[at]) else {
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
                is_late: !self.was_drawn(&class[at]),
            }
        };
        Ok(entered.into_iter().enumerate().map(outcome).collect())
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
