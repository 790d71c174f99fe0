//! A saved run: its plan, and its games with the status of each.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::index::{AttemptId, RecordFile, RunIndex};
use super::reader::{Attempt, Entry, GameLine, Reader};
use crate::{Entrant, Fixture, GameId, GameRecord, Plan, Relocation, Result, RunFolder};

pub struct SavedRun {
    plan: Plan,
    files: Vec<RecordFile>,
    all_entrants: Vec<Entrant>,
    /// The entrants of the latest plan, by name.
    positions: HashMap<String, usize>,
    replaced: HashSet<AttemptId>,
    unfinished: HashSet<AttemptId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    Counted,
    /// Counted for now, but its match was cut short and will be played again from the start.
    Provisional,
    /// Another attempt at the same match counts instead.
    Replaced,
    /// One of its bots has since changed or left, or the season no longer has its match.
    Superseded,
}

impl GameStatus {
    pub fn counts(self) -> bool {
        matches!(self, GameStatus::Counted | GameStatus::Provisional)
    }
}

pub struct SavedGame<'a> {
    pub id: GameId,
    pub status: GameStatus,
    /// The plan that it was played under, to whose entrants its fixture refers.
    pub plan: &'a Plan,
    pub fixture: &'a Fixture,
    /// Its seats as entrants of the run's latest plan; empty if it is superseded.
    pub entrants: &'a [usize],
    /// An id shared by the games that one set of processes played, and by no others.
    pub attempt: AttemptId,
    pub(super) line: &'a GameLine<'a>,
}

impl SavedGame<'_> {
    /// Parses the game only now, so that passing over one is quick.
    pub fn record(&self) -> Result<GameRecord> {
        self.line.position.game(self.line.body, self.fixture)
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.plan.entrants[self.fixture.seats[seat]].name
    }
}

impl SavedRun {
    pub fn open(folder: &RunFolder) -> Result<SavedRun> {
        SavedRun::merge(folder, &[])
    }

    /// Reads as one run the shards that several folders hold.
    pub fn merge(first: &RunFolder, others: &[RunFolder]) -> Result<SavedRun> {
        let mut index = RunIndex::default();
        let latest = index.read_folder(first.require_records()?)?;
        for folder in others {
            let its_latest = index.read_folder(folder.require_records()?)?;
            index.files[latest].must_match(&index.files[its_latest], Plan::games_differ)?;
        }
        Ok(SavedRun::indexed(index, latest, |_, _| {}))
    }

    /// Opens a run to play on, with its paths as they are now that it lies in `folder`.
    pub fn open_to_play(folder: &RunFolder) -> Result<SavedRun> {
        let mut index = RunIndex::default();
        let latest = index.read_folder(folder.require_records()?)?;
        let mut found = HashMap::new();
        let mut saved = SavedRun::indexed(index, latest, |plan, bot| {
            let relocation = found.entry(Arc::as_ptr(plan));
            let relocation = relocation.or_insert_with(|| Relocation::of(plan, folder.path()));
            relocation.move_entrant(bot);
        });
        if let Some(relocation) = found.get(&Arc::as_ptr(&saved.files[latest].plan)) {
            relocation.move_secrets(&mut saved.plan.secrets);
        }
        Ok(saved)
    }

    /// `adjust` is given each bot, and the plan that it comes from.
    fn indexed(
        index: RunIndex,
        latest: usize,
        mut adjust: impl FnMut(&Arc<Plan>, &mut Entrant),
    ) -> SavedRun {
        let mut entrant = |plan: &Arc<Plan>, position: usize| {
            let mut bot = plan.entrants[position].clone();
            adjust(plan, &mut bot);
            bot
        };
        let latest = &index.files[latest].plan;
        let entrants = (0..latest.entrants.len()).map(|position| entrant(latest, position));
        let plan = Plan {
            shard: None,
            entrants: entrants.collect(),
            ..Plan::clone(latest)
        };
        let positions = positions(&plan);
        let former = index.all_entrants.iter();
        let former = former.filter(|(name, _)| !positions.contains_key(*name));
        let mut former = Vec::from_iter(former.map(|(_, (plan, at))| entrant(plan, *at)));
        former.sort_by(|a, b| a.name.cmp(&b.name));
        SavedRun {
            all_entrants: [plan.entrants.clone(), former].concat(),
            plan,
            files: index.files,
            positions,
            replaced: index.replaced,
            unfinished: index.unfinished.into_values().collect(),
        }
    }

    /// From now on, `plan` says which of the saved games count.
    pub fn adopt(&mut self, plan: Plan) {
        self.positions = positions(&plan);
        self.plan = plan;
    }

    /// The latest plan, which says who is in the table.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Every bot that ever entered, as it last did; those of the latest plan come first.
    pub fn all_entrants(&self) -> &[Entrant] {
        &self.all_entrants
    }

    /// Into how many shards the run was last divided.
    pub fn shard_count(&self) -> Option<u32> {
        let plans = self.files.iter().map(|file| &file.plan);
        let shards = plans.filter_map(|plan| Some((plan.first_match, plan.shard?.count())));
        shards.max().map(|(_, count)| count)
    }

    pub(super) fn file(&self, path: &Path) -> Option<&RecordFile> {
        self.files.iter().find(|file| file.path == path)
    }

    /// Visits every game in the order saved: in order within a match, but matches interleave.
    pub fn for_each_game(&self, mut visit: impl FnMut(&SavedGame) -> Result<()>) -> Result<()> {
        for (index, file) in self.files.iter().enumerate() {
            let mut reader = Reader::open(&file.path, file.whole_length)?;
            if file.plan.style.is_ladder() {
                (reader.plan, reader.has_last_plan) = (Some(file.plan.clone()), true);
            }
            while let Some(entry) = reader.next()? {
                let Entry::Game(line) = entry else { continue };
                let (attempt, attempt_id) = (&line.attempt, (index, line.attempt.line));
                let entrants = self.current_entrants(attempt);
                let status = match entrants {
                    _ if self.replaced.contains(&attempt_id) => GameStatus::Replaced,
                    None => GameStatus::Superseded,
                    _ if self.unfinished.contains(&attempt_id) => GameStatus::Provisional,
                    _ => GameStatus::Counted,
                };
                visit(&SavedGame {
                    id: line.id,
                    status,
                    plan: &attempt.plan,
                    fixture: &attempt.fixture,
                    entrants: &entrants.unwrap_or_default(),
                    attempt: attempt_id,
                    line: &line,
                })?;
            }
        }
        Ok(())
    }

    fn current_entrants(&self, attempt: &Attempt) -> Option<Vec<usize>> {
        let current = |&seat: &usize| {
            let then = &attempt.plan.entrants[seat];
            let position = *self.positions.get(&then.name)?;
            (self.plan.entrants[position].revision == then.revision).then_some(position)
        };
        let entrants: Option<Vec<usize>> = attempt.fixture.seats.iter().map(current).collect();
        entrants.filter(|entrants| self.plan.style.holds(entrants, attempt.fixture.round))
    }
}

fn positions(plan: &Plan) -> HashMap<String, usize> {
    let names = plan.entrants.iter().map(|entrant| entrant.name.clone());
    names.zip(0..).collect()
}
