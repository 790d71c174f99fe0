//! The rounds of a tuning. Each is a short run between variants of the bot, and is not saved.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use broadside_launch::{Change, Changed, Source, numbered};
use broadside_matches::{
    Entrant, Error, FaultKind, FaultReport, Fixture, GameRecord, League, LeagueStyle, Observer,
    Plan, Result, Style, Targets,
};
use broadside_process::Cancel;
use broadside_rules::Key;
use broadside_stats::Evolution;

use super::saved::{Budget, Round, State, TuningFolder};
use super::template::{Range, Template, Value};
use crate::run::prepare_bots;
use crate::{Event, Events, Machine, Run, RunEnd, Saving};

pub(super) struct Search<'a> {
    pub state: &'a mut State,
    pub template: &'a Template,
    pub folder: Option<&'a TuningFolder>,
    pub machine: Machine,
    pub events: &'a dyn Events,
    pub cancel: &'a Cancel,
}

/// The bot that `text` names. A `NAME=` in front of it is allowed, and has no use here.
pub(super) fn source(text: &str, directory: &Path) -> Result<Source> {
    Ok(Source::parse_named(text, directory)?.1)
}

impl State {
    /// The search as the saved rounds leave it.
    pub fn evolution(&self, template: &Template) -> Evolution {
        let start = template.ranges.iter().map(Range::start_share).collect();
        let steps = Vec::from_iter(template.ranges.iter().map(Range::step));
        let mut evolution = Evolution::new(start, &steps);
        for round in &self.rounds {
            evolution.learn(&round.points, &round.scores, round.games.into());
        }
        evolution
    }

    /// A run in which each of `variants`, a name and a command, plays at most `games` games. They
    /// are its last entrants.
    pub fn plan_for(&self, variants: &[(String, String)], games: u32) -> Result<Plan> {
        let mut plan = self.plan.clone();
        let start = plan.entrants.remove(0);
        for (name, command) in variants {
            let bot = source(command, &self.directory)?;
            let bot = Entrant::new(name.clone(), bot, start.clock, start.memory)?;
            plan.entrants.push(bot);
        }
        // Looking only now proves that the variants above are of the same files as before.
        for bot in &self.plan.entrants {
            if bot.has_changed()? {
                let file = bot.source.files().into_iter().next().unwrap_or_default();
                return Err(Changed::new(&bot.name, &file, Change::Edited).into());
            }
        }
        let matches = games.div_ceil(Targets::GAMES_A_MATCH);
        (plan.style, plan.games) = match self.against {
            None => (
                Style::Score(Targets::uniform(&plan.rules, games)?),
                Targets::GAMES_A_MATCH,
            ),
            Some(_) => {
                let league = League {
                    name: LeagueStyle::Gauntlet,
                    rounds: matches,
                    opponents: None,
                };
                (Style::League(league), games / matches)
            }
        };
        plan.check().map(|()| plan)
    }
}

impl Search<'_> {
    /// Plays the rounds that are left, and saves each.
    pub fn run(&mut self) -> Result<RunEnd> {
        let (mut evolution, told) = (self.state.evolution(self.template), Mutex::default());
        self.announce();
        while let Some(games) = self.state.budget.next_round(&self.state.rounds) {
            let number = self.state.rounds.len() + 1;
            let seed = format!("{}, round {number}", self.state.plan.seed);
            let mut dice = Key::from_seed(&seed).derive("points").dice();
            let (points, begun) = (evolution.points(|| dice.fraction()), Instant::now());
            let scores = match self.play(&points, seed, games, &told) {
                Err(Error::Interrupted) => return Ok(RunEnd::Cancelled),
                scores => scores?,
            };
            evolution.learn(&points, &scores, games.into());
            self.state.rounds.push(Round {
                games,
                milliseconds: begun.elapsed().as_millis() as u64,
                points,
                scores,
            });
            self.folder.map_or(Ok(()), |it| it.save(self.state))?;
            if number.is_power_of_two() {
                let best = words(&self.template.values_at(&evolution.best()));
                let games = super::budget::games_in(&self.state.rounds);
                let note = format!("after {games} games, the best guess is {best}");
                self.events.report(Event::Note(note));
            }
        }
        Ok(RunEnd::Finished)
    }

    fn announce(&self) {
        if let Budget::Games(games) = self.state.budget {
            let played = super::budget::games_in(&self.state.rounds);
            self.events.report(Event::Stage {
                name: "games, with the last test",
                steps: games.saturating_sub(played) as usize,
            });
        }
    }

    /// The score of each point; higher is better.
    fn play(
        &self,
        points: &[Vec<f64>],
        seed: String,
        games: u32,
        told: &Mutex<HashSet<FaultKind>>,
    ) -> Result<Vec<f64>> {
        let values = Vec::from_iter(points.iter().map(|it| self.template.values_at(it)));
        let names = values.iter().map(|it| format!("the bot at {}", words(it)));
        let commands = values.iter().map(|it| self.template.command(it));
        let variants = numbered(&Vec::from_iter(names)).into_iter().zip(commands);
        let plan = Plan {
            seed,
            ..self.state.plan_for(&Vec::from_iter(variants), games)?
        };
        let bots = prepare_bots(&plan, self.folder.map(|it| it.path.clone()), self.cancel)?;
        let (run, events) = (
            Run::with_bots(plan.clone(), bots, &Saving::Nowhere)?,
            self.events,
        );
        let follower = Follower { plan, events, told };
        let played = run.play_observed(self.machine, &follower, events.watch(), self.cancel)?;
        if played.end == RunEnd::Cancelled {
            return Err(Error::Interrupted);
        }
        let tallies = &played.tally.bots;
        let (opponent, variants) = tallies.split_at(tallies.len() - points.len());
        for (bots, who) in [
            (variants, "the bot, at every value tried,"),
            (opponent, "the opponent"),
        ] {
            if !bots.is_empty() && bots.iter().all(|it| it.always_forfeits()) {
                return Err(Error::input(format!(
                    "{who} forfeits every game, so there is nothing to tune; `broadside check` \
                     helps to mend a bot"
                )));
            }
        }
        let scores = variants.iter().map(|bot| match self.state.against {
            None => bot.practice.turns.moments().mean().map(|turns| -turns),
            Some(_) => bot.by_place.score(),
        });
        Ok(scores.map(Option::unwrap_or_default).collect())
    }
}

fn words(values: &[Value]) -> String {
    Vec::from_iter(values.iter().map(Value::to_string)).join(", ")
}

/// Counts the games of a round, and tells of the first fault of each kind in the whole search.
struct Follower<'a> {
    plan: Plan,
    events: &'a dyn Events,
    told: &'a Mutex<HashSet<FaultKind>>,
}

impl Observer for Follower<'_> {
    fn game_played(&self, fixture: &Fixture, game: &GameRecord) {
        self.events.report(Event::StepDone);
        for (&entrant, seat) in fixture.seats.iter().zip(&game.seats) {
            let fault = FaultReport::of(&self.plan.entrants[entrant].name, game.id, seat);
            let is_new =
                |it: &FaultReport| self.told.lock().is_ok_and(|mut told| told.insert(it.kind));
            if let Some(fault) = fault.filter(is_new) {
                self.events.report(Event::Warning(fault.message));
            }
        }
    }
}
