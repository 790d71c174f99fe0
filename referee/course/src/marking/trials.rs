//! Plays what the records lack. Each trial is an ordinary run, in a folder named by its terms.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use broadside_check::{CheckedStep, Checkup, diagnose};
use broadside_launch::{Prepared, Source};
use broadside_matches::{
    Entrant, Error, Fixture, GameRecord, Observer, Plan, Result, RunFolder, Runner, Style, Tally,
    Targets, Writer,
};
use broadside_rules::Key;

use super::Marker;
use super::series::{Performance, TimeBudget};
use crate::folder::{self, write_whole};

/// Chance follows from names, so outside the league every student has this one.
const STUDENT: &str = "student";

/// A bot that is ready to play.
#[derive(Clone)]
pub(super) struct Player {
    pub entrant: Entrant,
    pub prepared: Prepared,
    /// Where its records go.
    pub records: PathBuf,
}

impl Player {
    fn named(&self, name: &str) -> Entrant {
        Entrant {
            name: name.to_owned(),
            ..self.entrant.clone()
        }
    }
}

impl Marker<'_> {
    pub(super) fn entrant(&self, name: &str, source: Source, fingerprint: String) -> Entrant {
        Entrant {
            name: name.to_owned(),
            revision: 1,
            source,
            fingerprint,
            clock: self.terms.clock,
            memory: self.terms.memory,
        }
    }

    /// The steps of a check are kept, though its games are not.
    pub(super) fn check(&self, student: &Player) -> Result<(Vec<CheckedStep>, PathBuf)> {
        let plan = self.plan("check", Style::alone(), 1, vec![student.named(STUDENT)]);
        let path = place(&student.records, "check", &plan).with_extension("json");
        let saved = std::fs::read(&path).unwrap_or_default();
        if let Ok(steps) = serde_json::from_slice(&saved) {
            return Ok((steps, path));
        }
        let time = self.rubric.time_for_an_item();
        let checkup = Checkup::hurried_after(time, &plan, 0, &student.prepared, self.watch)?;
        let steps = checkup.steps;
        write_whole(
            &path,
            &serde_json::to_vec_pretty(&steps).expect("it is text"),
        )?;
        Ok((steps, path))
    }

    pub(super) fn practise(
        &self,
        student: &Player,
        fleets: u32,
        time: Duration,
    ) -> Result<Performance> {
        // In one match, so that a bot that hangs is given up on once.
        let style = Style::Score(Targets::uniform(&self.terms.rules, fleets)?);
        let entrants = vec![student.named(STUDENT)];
        let plan = self.plan("fleets", style, fleets, entrants);
        let meter = TimeBudget::new(time, plan.clock, 1);
        Ok(self.sides("fleets", &plan, &[student], meter)?.remove(0))
    }

    /// In a ring, the opponent fills both other seats.
    pub(super) fn face(
        &self,
        kind: &str,
        [student, opponent]: [&Player; 2],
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
        let meter = TimeBudget::new(time, plan.clock, 1);
        Ok(self.sides(kind, &plan, &players, meter)?.remove(0))
    }

    /// The record goes with those of the first.
    pub(super) fn meet(
        &self,
        pair: [&Player; 2],
        games: u32,
        time: Duration,
    ) -> Result<Vec<Performance>> {
        let entrants = pair.map(|player| player.entrant.clone()).into();
        let plan = self.plan("league", Style::Match { rounds: 1 }, games, entrants);
        let kind = format!("league-{}", pair[1].entrant.name);
        self.sides(&kind, &plan, &pair, TimeBudget::new(time, plan.clock, 2))
    }

    /// The grading's seed cannot be worked out from the one that a record holds.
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

    /// A trial that was cut short is played again from its start.
    fn sides(
        &self,
        kind: &str,
        plan: &Plan,
        bots: &[&Player],
        meter: TimeBudget,
    ) -> Result<Vec<Performance>> {
        let folder = RunFolder::at(&place(&bots[0].records, kind, plan));
        if let Some(sides) = Performance::read_all(&folder, meter.clone())? {
            return Ok(sides);
        }
        folder::remove(folder.path())?;
        let bots: Vec<Prepared> = bots.iter().map(|bot| bot.prepared.clone()).collect();
        let runner = Runner {
            plan,
            bots: &bots,
            writer: Some(&Writer::create(&folder, plan)?),
            jobs: 1,
            pin: self.pin,
            watch: self.watch,
            cancel: &self.builder.options.cancel,
            diagnose,
            observer: &Timer(Mutex::new(meter.clone())),
        };
        runner.run(&mut Tally::new(plan))?;
        Performance::read_all(&folder, meter)?.ok_or_else(|| {
            let lost = std::io::Error::other("games that were played are not in it");
            Error::referee(format!("read {}", folder.path().display()))(lost)
        })
    }
}

/// Named by all that decides the games, so that other terms are played anew and others' stand.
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

struct Timer(Mutex<TimeBudget>);

impl Timer {
    fn meter(&self) -> MutexGuard<'_, TimeBudget> {
        self.0.lock().expect("adding does not panic")
    }
}

impl Observer for Timer {
    fn game_played(&self, _: &Fixture, game: &GameRecord) {
        self.meter().add(game);
    }

    fn has_seen_enough(&self) -> bool {
        self.meter().is_spent()
    }

    fn time_left(&self, seat: usize) -> Option<Duration> {
        self.meter().time_left(seat)
    }
}
