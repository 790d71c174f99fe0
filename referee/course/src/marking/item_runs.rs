//! Plays what the records lack. Each item is an ordinary run, in a folder named by its terms.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use broadside_check::Checkup;
use broadside_launch::Source;
use broadside_matches::{
    Entrant, Error, Fixture, GameRecord, Observer, Plan, Result, RunFolder, Style, Targets,
};
use broadside_rules::Key;
use broadside_runs::{Machine, Run, RunEnd, Saving};

use super::marker::Marker;
use super::marks::ItemResult;
use super::performance::{Performance, TimeBudget};
use super::student::ReadyBot;
use crate::files::{remove, write_whole};

/// Chance follows from names, so outside the league every student has this one.
const STUDENT: &str = "student";
const TRIAL_GAMES: u32 = 6;
/// The trial games get this fraction of the time budget, on top of it.
const TRIALS_IN_A_BUDGET: u32 = 20;

impl Marker<'_> {
    /// Plays a few games against `random`, for no points. They show which bots play alike, and
    /// which can finish a game.
    pub(super) fn play_trial_games(
        &self,
        bot: &ReadyBot,
        random: &ReadyBot,
    ) -> Result<Performance> {
        let time = self.rubric.time_budget / TRIALS_IN_A_BUDGET;
        self.face("audition", [bot, random], TRIAL_GAMES, time)
    }

    /// Checks a bot. The steps are saved, though the games are not.
    pub(super) fn check(&self, student: &ReadyBot) -> Result<ItemResult> {
        let plan = self.plan("check", Style::alone(), 1, vec![student.named(STUDENT)]);
        let path = place(&student.records, "check", &plan).with_extension("json");
        let saved = std::fs::read(&path).unwrap_or_default();
        if let Ok(steps) = serde_json::from_slice(&saved) {
            return Ok(ItemResult::Checked(steps, path));
        }
        let (time, watch) = (self.rubric.time_for_an_item(), self.events.watch());
        let steps = Checkup::hurried_after(time, &plan, 0, &student.prepared, watch)?.steps;
        write_whole(
            &path,
            &serde_json::to_vec_pretty(&steps).expect("it is text"),
        )?;
        Ok(ItemResult::Checked(steps, path))
    }

    pub(super) fn practise(
        &self,
        student: &ReadyBot,
        fleets: u32,
        time: Duration,
    ) -> Result<Performance> {
        // All fleets are in one match, so that a bot that hangs is given up on once.
        let style = Style::Score(Targets::uniform(&self.terms.rules, fleets)?);
        let entrants = vec![student.named(STUDENT)];
        let plan = self.plan("fleets", style, fleets, entrants);
        let budget = TimeBudget::new(time, plan.clock, 1);
        Ok(self.play("fleets", &plan, &[student], budget)?.remove(0))
    }

    /// Plays a match against the teacher's bot. In a ring, the opponent fills both other seats.
    pub(super) fn face(
        &self,
        kind: &str,
        [student, opponent]: [&ReadyBot; 2],
        games: u32,
        time: Duration,
    ) -> Result<Performance> {
        let mut players = vec![opponent; self.terms.rules.players()];
        players[0] = student;
        let mut names = vec![opponent.entrant.name.clone(); players.len()];
        names[0] = STUDENT.into();
        let names = broadside_launch::numbered(&names);
        let entrants = players.iter().zip(names).map(|(it, name)| it.named(&name));
        let plan = self.plan(kind, Style::Match { rounds: 1 }, games, entrants.collect());
        let budget = TimeBudget::new(time, plan.clock, 1);
        Ok(self.play(kind, &plan, &players, budget)?.remove(0))
    }

    /// Plays a match of the league, whose record goes with those of the first bot.
    pub(super) fn meet(
        &self,
        pair: [&ReadyBot; 2],
        games: u32,
        time: Duration,
    ) -> Result<Vec<Performance>> {
        let entrants = pair.map(|player| player.entrant.clone()).into();
        let plan = self.plan("league", Style::Match { rounds: 1 }, games, entrants);
        let kind = format!("league-{}", pair[1].entrant.name);
        self.play(&kind, &plan, &pair, TimeBudget::new(time, plan.clock, 2))
    }

    /// Derives a key from the grading's seed, which a record therefore does not give away.
    pub(super) fn key_for(&self, purpose: &str) -> Key {
        Key::from_seed(&self.terms.seed)
            .derive("grade")
            .derive(purpose)
    }

    fn plan(&self, purpose: &str, style: Style, games: u32, entrants: Vec<Entrant>) -> Plan {
        Plan {
            seed: self.key_for(purpose).to_string(),
            style,
            games,
            entrants,
            ..self.terms.clone()
        }
    }

    /// Gives each seat's performance. A run that was cut short is played again from its start.
    fn play(
        &self,
        kind: &str,
        plan: &Plan,
        bots: &[&ReadyBot],
        budget: TimeBudget,
    ) -> Result<Vec<Performance>> {
        let folder = RunFolder::at(&place(&bots[0].records, kind, plan));
        if let Some(played) = Performance::read_all(&folder, budget.clone())? {
            return Ok(played);
        }
        remove(folder.path())?;
        let prepared = bots.iter().map(|bot| bot.prepared.clone()).collect();
        let run = Run::with_bots(plan.clone(), prepared, &Saving::In(folder.path().into()))?;
        let fits = self.machine.jobs() <= broadside_process::usable_cores();
        let machine = Machine {
            jobs: Some(1),
            pin: Some(fits && self.machine.pin.unwrap_or(true)),
        };
        let (timer, watch) = (Timer(Mutex::new(budget.clone())), self.events.watch());
        let outcome = run.play_observed(machine, &timer, watch, &self.builder.options.cancel)?;
        if outcome.end == RunEnd::Cancelled {
            return Err(Error::Interrupted);
        }
        Performance::read_all(&folder, budget)?.ok_or_else(|| {
            let lost = std::io::Error::other("games that were played are not in it");
            Error::referee(format!("read {}", folder.path().display()))(lost)
        })
    }
}

/// The folder of a run, named by all that decides its games, so that other terms are played anew.
fn place(records: &Path, kind: &str, plan: &Plan) -> PathBuf {
    // A copy's own folder is named by all its files, data included.
    let bots = plan.entrants.iter().map(|bot| match &bot.source {
        Source::Path(path) => (&bot.fingerprint, path.file_name()),
        _ => (&bot.fingerprint, None),
    });
    let terms = (&plan.seed, &plan.rules, &plan.style, plan.games, plan.first);
    let limits = (plan.sandbox, plan.clock, plan.memory);
    let all = serde_json::to_vec(&(terms, limits, bots.collect::<Vec<_>>()));
    let hash = blake3::hash(&all.expect("a plan can be saved")).to_hex();
    records.join(format!("{kind}-{}", &hash[..10]))
}

/// Ends a run once a student has spent the time budget.
struct Timer(Mutex<TimeBudget>);

impl Timer {
    fn budget(&self) -> MutexGuard<'_, TimeBudget> {
        self.0.lock().expect("adding does not panic")
    }
}

impl Observer for Timer {
    fn game_played(&self, _: &Fixture, game: &GameRecord) {
        self.budget().add(game);
    }

    fn has_seen_enough(&self) -> bool {
        self.budget().is_spent()
    }

    fn time_left(&self, seat: usize) -> Option<Duration> {
        self.budget().time_left(seat)
    }
}
