//! Plays what the records lack. Each item is an ordinary run, in a folder named by its terms.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use broadside_check::{CheckedStep, Checkup};
use broadside_launch::Source;
use broadside_matches::{
    Entrant, Error, Fixture, GameRecord, Observer, Plan, Result, RunFolder, Style, Targets,
};
use broadside_rules::{Key, Rules};
use broadside_runs::{Machine, Run, RunEnd, Saving};
use serde::{Deserialize, Serialize};

use super::marker::Marker;
use super::marks::ItemResult;
use super::performance::{Performance, TimeBudget};
use super::student::ReadyBot;
use crate::files::{remove, write_whole};
use crate::saved::Version;
use crate::{Item, Test};

/// Chance follows from names, so outside the league every student has this one.
const STUDENT: &str = "student";
const TRIAL_GAMES: u32 = 6;
/// The trial games get this fraction of the time budget, on top of it.
const TRIALS_IN_A_BUDGET: u32 = 20;

/// One run of a grading, which may have been played already.
struct ItemRun<'a> {
    plan: Plan,
    folder: RunFolder,
    bots: Vec<&'a ReadyBot>,
    budget: TimeBudget,
}

/// A check as it is saved. Its games are not.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SavedCheck {
    Timed {
        steps: Vec<CheckedStep>,
        time_allowed: Duration,
        time_spent: Duration,
    },
    Format1(Vec<CheckedStep>),
}

impl SavedCheck {
    /// The steps, if a check that is hurried after `time` would have gone the same way.
    fn steps_under(self, time: Duration) -> Option<Vec<CheckedStep>> {
        match self {
            SavedCheck::Timed {
                steps,
                time_allowed,
                time_spent,
            } => (time == time_allowed || time_spent < time.min(time_allowed)).then_some(steps),
            SavedCheck::Format1(steps) => {
                (!steps.iter().any(CheckedStep::shows_hurry)).then_some(steps)
            }
        }
    }
}

impl Marker<'_> {
    /// Plays a few games against `random`, for no points. They show which bots play alike, and
    /// which can finish a game.
    pub(super) fn play_trial_games(
        &self,
        bot: &ReadyBot,
        random: &ReadyBot,
    ) -> Result<Performance> {
        self.play_trial_games_of(self.rubric.trial_rules(), bot, random)
    }

    pub(super) fn play_trial_games_of(
        &self,
        rules: &Rules,
        bot: &ReadyBot,
        random: &ReadyBot,
    ) -> Result<Performance> {
        Ok(self.play(self.trial_games(rules, bot, random))?.remove(0))
    }

    /// Plays an item that needs no classmates, with at most `most` games.
    pub(super) fn play_item(
        &self,
        item: &Item,
        bot: &ReadyBot,
        opponent: Option<&ReadyBot>,
        most: u32,
    ) -> Result<ItemResult> {
        let (rules, time) = (&item.rules, self.rubric.time_for_an_item());
        match (&item.test, opponent) {
            (Test::Manual, _) => Ok(ItemResult::ByHand),
            (Test::Check, _) => self.check(rules, bot),
            (&Test::Fleets(count), _) => self
                .practise(rules, bot, count.min(most), time)
                .map(ItemResult::Practised),
            (&Test::Opponent { games, .. }, Some(opponent)) => self
                .face(rules, [bot, opponent], games.min(most), time)
                .map(ItemResult::Faced),
            _ => Ok(ItemResult::NoClassmates),
        }
    }

    /// The trial games of an earlier marking, if there was one.
    pub(super) fn saved_trial_games(
        &self,
        bot: &ReadyBot,
        random: &ReadyBot,
    ) -> Result<Option<Performance>> {
        let run = self.trial_games(self.rubric.trial_rules(), bot, random);
        let seats = Performance::read_all(&run.folder, run.budget)?;
        Ok(seats.map(|mut seats| seats.remove(0)))
    }

    fn trial_games<'b>(
        &self,
        rules: &Rules,
        bot: &'b ReadyBot,
        random: &'b ReadyBot,
    ) -> ItemRun<'b> {
        let time = self.rubric.time_budget / TRIALS_IN_A_BUDGET;
        self.match_against("audition", rules, [bot, random], TRIAL_GAMES, time)
    }

    fn check(&self, rules: &Rules, student: &ReadyBot) -> Result<ItemResult> {
        let plan = self.plan(
            "check",
            rules,
            Style::alone(),
            1,
            vec![student.named(STUDENT)],
        );
        let path = student.records.join(name_of("check", &plan) + ".json");
        let time = self.rubric.time_for_an_item();
        let saved = serde_json::from_slice(&std::fs::read(&path).unwrap_or_default()).ok();
        let steps = match saved.and_then(|it: SavedCheck| it.steps_under(time)) {
            Some(steps) => steps,
            None => {
                let checkup =
                    Checkup::hurried_after(time, &plan, 0, &student.prepared, self.events.watch())?;
                let saved = SavedCheck::Timed {
                    steps: checkup.steps.clone(),
                    time_allowed: time,
                    time_spent: checkup.spent,
                };
                write_whole(
                    &path,
                    &serde_json::to_vec_pretty(&saved).expect("JSON can hold it"),
                )?;
                checkup.steps
            }
        };
        self.note_record(&path, false);
        Ok(ItemResult::Checked(steps, path))
    }

    fn practise(
        &self,
        rules: &Rules,
        student: &ReadyBot,
        fleets: u32,
        time: Duration,
    ) -> Result<Performance> {
        // All fleets are in one match, so that a bot that hangs is given up on once.
        let style = Style::Score(Targets::uniform(rules, fleets)?);
        let plan = self.plan("fleets", rules, style, fleets, vec![student.named(STUDENT)]);
        Ok(self
            .play(ItemRun::own("fleets", plan, vec![student], time))?
            .remove(0))
    }

    /// Plays a student's bot against the teacher's.
    fn face(
        &self,
        rules: &Rules,
        bots: [&ReadyBot; 2],
        games: u32,
        time: Duration,
    ) -> Result<Performance> {
        let run = self.match_against("opponent", rules, bots, games, time);
        // Wins against an opponent that could not run here are not kept, since it may run by now.
        let saved = Performance::read_all(&run.folder, run.budget.clone())?;
        if saved.is_some_and(|seats| seats[1].may_lack_software()) {
            remove(run.folder.path())?;
        }
        Ok(self.play(run)?.remove(0))
    }

    /// In a ring, the opponent fills both other seats.
    fn match_against<'b>(
        &self,
        kind: &str,
        rules: &Rules,
        [student, opponent]: [&'b ReadyBot; 2],
        games: u32,
        time: Duration,
    ) -> ItemRun<'b> {
        let mut bots = vec![opponent; rules.players()];
        bots[0] = student;
        let mut names = vec![opponent.entrant.name.clone(); bots.len()];
        names[0] = STUDENT.into();
        let names = broadside_launch::numbered(&names);
        let entrants = bots.iter().zip(names).map(|(it, name)| it.named(&name));
        let plan = self.plan(
            kind,
            rules,
            Style::Match { rounds: 1 },
            games,
            entrants.collect(),
        );
        ItemRun::own(kind, plan, bots, time)
    }

    /// Plays a match of the league. Its record lies apart from both students' own, so that
    /// deleting those takes nothing from the other.
    pub(super) fn meet(
        &self,
        rules: &Rules,
        pair: [&Version; 2],
        bots: [&ReadyBot; 2],
        games: u32,
        time: Duration,
    ) -> Result<Vec<Performance>> {
        let entrants = bots.map(|bot| bot.entrant.clone()).into();
        let plan = self.plan("league", rules, Style::Match { rounds: 1 }, games, entrants);
        let [first, second] = pair.map(|version| version.label(&version.key));
        let name = name_of(&format!("league-{second}"), &plan);
        // Format 1 kept it with the first student.
        let path = Some(bots[0].records.join(&name)).filter(|it| it.exists());
        let path = path.unwrap_or(
            self.folder
                .all_records()
                .join("_league")
                .join(first)
                .join(name),
        );
        let played = self.play(ItemRun {
            folder: RunFolder::at(&path),
            bots: bots.into(),
            budget: TimeBudget::new(time, plan.clock, 2),
            plan,
        })?;
        self.note_record(
            &path,
            pair.iter().all(|it| self.folder.state.field.contains(it)),
        );
        Ok(played)
    }

    /// Derives a key from the grading's seed, which a record therefore does not give away.
    pub(super) fn key_for(&self, purpose: &str) -> Key {
        Key::from_seed(&self.terms.seed)
            .derive("grade")
            .derive(purpose)
    }

    fn plan(
        &self,
        purpose: &str,
        rules: &Rules,
        style: Style,
        games: u32,
        entrants: Vec<Entrant>,
    ) -> Plan {
        Plan {
            seed: self.key_for(purpose).to_string(),
            rules: rules.clone(),
            style,
            games,
            entrants,
            ..self.terms.clone()
        }
    }

    /// Gives each seat's performance. A run that was cut short is played again from its start.
    fn play(&self, run: ItemRun) -> Result<Vec<Performance>> {
        let read = || Performance::read_all(&run.folder, run.budget.clone());
        let played = match read()? {
            Some(played) => Some(played),
            None => self.play_anew(&run).and_then(|()| read())?,
        };
        self.note_record(run.folder.path(), false);
        played.ok_or_else(|| {
            let lost = std::io::Error::other("games that were played are not in it");
            Error::referee(format!("read {}", run.folder.path().display()))(lost)
        })
    }

    fn play_anew(
        &self,
        ItemRun {
            plan,
            folder,
            bots,
            budget,
        }: &ItemRun,
    ) -> Result<()> {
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
        match outcome.end {
            RunEnd::Cancelled => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}

impl<'a> ItemRun<'a> {
    /// A run that counts for the first of `bots` alone, and lies among its records.
    fn own(kind: &str, plan: Plan, bots: Vec<&'a ReadyBot>, time: Duration) -> Self {
        ItemRun {
            folder: RunFolder::at(&bots[0].records.join(name_of(kind, &plan))),
            budget: TimeBudget::new(time, plan.clock, 1),
            plan,
            bots,
        }
    }
}

/// Names a run by all that decides its games, so that other terms are played anew. The time budget
/// only cuts games short, and is applied again whenever a record is read.
fn name_of(kind: &str, plan: &Plan) -> String {
    // A copy's own folder is named by all its files, data included.
    let bots = plan.entrants.iter().map(|bot| match &bot.source {
        Source::Path(path) | Source::Variant { path, .. } => {
            (&bot.fingerprint, path.file_name().map(HashedName::of))
        }
        _ => (&bot.fingerprint, None),
    });
    let terms = (&plan.seed, &plan.rules, &plan.style, plan.games, plan.first);
    let limits = (plan.sandbox, plan.clock, plan.memory);
    let all = serde_json::to_vec(&(terms, limits, bots.collect::<Vec<_>>()));
    let hash = blake3::hash(&all.expect("a plan can be saved")).to_hex();
    format!("{kind}-{}", &hash[..10])
}

/// A file's name as it is hashed. This is how `serde` writes an `OsStr` on Unix, where the first
/// gradings were saved; on Windows it writes another form.
#[derive(Serialize)]
enum HashedName<'a> {
    Unix(&'a [u8]),
}

impl HashedName<'_> {
    fn of(name: &std::ffi::OsStr) -> HashedName<'_> {
        HashedName::Unix(name.as_encoded_bytes())
    }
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
