//! A saved run: its plan, and its games with the standing of each.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::{Attempt, Entry, Place, Reader};
use crate::schedule::MatchSet;
use crate::{Error, Fixture, GameId, GameRecord, Plan, Result, RunFolder};

pub struct SavedRun {
    plan: Arc<Plan>,
    files: Vec<RecordFile>,
    /// The entrants of the latest plan, by name.
    positions: HashMap<String, usize>,
    /// Attempts whose games are not simply counted.
    exceptions: HashMap<AttemptId, Standing>,
}

struct RecordFile {
    path: PathBuf,
    whole_length: u64,
}

/// A file, and the line in it.
type AttemptId = (usize, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Counted,
    /// Counted for now, but its match was cut short and will be played again from the start.
    Provisional,
    /// Another attempt at the same match counts instead.
    Replaced,
    /// One of its bots has since changed or left.
    Superseded,
}

impl Standing {
    pub fn counts(self) -> bool {
        matches!(self, Standing::Counted | Standing::Provisional)
    }
}

pub struct SavedGame<'a> {
    pub id: GameId,
    pub standing: Standing,
    /// The plan that it was played under, to whose entrants its fixture refers.
    pub plan: &'a Plan,
    pub fixture: &'a Fixture,
    /// Its seats as entrants of the run's latest plan; empty if it is superseded.
    pub entrants: &'a [usize],
    /// The same for the games that one set of processes played, and for no others.
    pub attempt: AttemptId,
    body: &'a [u8],
    place: Place<'a>,
}

impl SavedGame<'_> {
    /// Parsed on demand, so that passing over a game is quick.
    pub fn record(&self) -> Result<GameRecord> {
        let record: GameRecord = self.place.parse(self.body)?;
        let seats = self.fixture.seats.len();
        match record.seats.len() == seats && record.first < seats {
            true => Ok(record),
            false => Err(self.place.damaged("the game does not fit its match")),
        }
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.plan.entrants[self.fixture.seats[seat]].name
    }
}

impl SavedRun {
    pub fn open(folder: &RunFolder) -> Result<SavedRun> {
        let mut survey = Survey::default();
        let paths = SavedRun::require_records(folder)?.into_iter().enumerate();
        let files = paths.map(|(index, path)| survey.read(index, path));
        let files = files.collect::<Result<_>>()?;
        let plan = survey.plan.ok_or_else(|| {
            let folder = folder.path().display();
            Error::Damaged(format!(
                "the record in {folder} was cut off before its plan, so it holds no game; start \
                 the run again in another folder"
            ))
        })?;
        let replaced = survey
            .replaced
            .into_iter()
            .map(|id| (id, Standing::Replaced));
        let unfinished = survey
            .unfinished
            .into_values()
            .map(|id| (id, Standing::Provisional));
        let names = plan.entrants.iter().map(|entrant| entrant.name.clone());
        Ok(SavedRun {
            files,
            positions: names.zip(0..).collect(),
            exceptions: replaced.chain(unfinished).collect(),
            plan,
        })
    }

    pub(super) fn require_records(folder: &RunFolder) -> Result<Vec<PathBuf>> {
        Some(folder.records())
            .filter(|records| !records.is_empty())
            .ok_or_else(|| {
                Error::input(format!(
                    "there is no saved run in {}",
                    folder.path().display()
                ))
            })
    }

    /// The latest plan, which says who is in the table.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(super) fn whole_length(&self, path: &Path) -> u64 {
        let file = self.files.iter().find(|file| file.path == path);
        file.expect("a reopened record is one of the run's")
            .whole_length
    }

    /// Visits every game in the order saved: in order within a match, but matches interleave.
    pub fn for_each_game(&self, mut visit: impl FnMut(&SavedGame) -> Result<()>) -> Result<()> {
        for (index, file) in self.files.iter().enumerate() {
            let mut reader = Reader::open(&file.path, file.whole_length)?;
            while let Some(entry) = reader.next()? {
                let Entry::Game {
                    attempt,
                    id,
                    body,
                    place,
                } = entry
                else {
                    continue;
                };
                let entrants = self.current_entrants(&attempt);
                let standing = match self.exceptions.get(&(index, attempt.line)) {
                    Some(Standing::Replaced) => Standing::Replaced,
                    _ if entrants.is_none() => Standing::Superseded,
                    exception => exception.copied().unwrap_or(Standing::Counted),
                };
                visit(&SavedGame {
                    id,
                    standing,
                    plan: &attempt.plan,
                    fixture: &attempt.fixture,
                    entrants: &entrants.unwrap_or_default(),
                    attempt: (index, attempt.line),
                    body,
                    place,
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
        attempt.fixture.seats.iter().map(current).collect()
    }
}

/// A first pass, which finds the latest plan and the attempt that counts for each match.
#[derive(Default)]
struct Survey {
    plan: Option<Arc<Plan>>,
    /// A number for each revision of each bot, the same in every plan.
    identities: HashMap<(String, u32), usize>,
    finished: MatchSet,
    unfinished: HashMap<(Vec<usize>, u32), AttemptId>,
    replaced: HashSet<AttemptId>,
}

impl Survey {
    fn read(&mut self, index: usize, path: PathBuf) -> Result<RecordFile> {
        let mut reader = Reader::open(&path, u64::MAX)?;
        while let Some(entry) = reader.next()? {
            match entry {
                Entry::Plan(plan) => self.plan = Some(plan),
                Entry::Match(attempt) => self.open((index, attempt.line), &attempt),
                Entry::Game { attempt, id, .. } if id.1 == attempt.fixture.games => {
                    self.close((index, attempt.line), &attempt);
                }
                Entry::Game { .. } => {}
            }
        }
        let whole_length = reader.whole_length();
        Ok(RecordFile { path, whole_length })
    }

    fn identify(&mut self, attempt: &Attempt) -> (Vec<usize>, u32) {
        let seats = attempt.fixture.seats.iter().map(|&seat| {
            let (entrant, next) = (&attempt.plan.entrants[seat], self.identities.len());
            *self
                .identities
                .entry((entrant.name.clone(), entrant.revision))
                .or_insert(next)
        });
        (seats.collect(), attempt.fixture.round)
    }

    fn open(&mut self, id: AttemptId, attempt: &Attempt) {
        let (seats, round) = self.identify(attempt);
        if self.finished.contains(&seats, round) {
            self.replaced.insert(id);
        } else {
            self.replaced
                .extend(self.unfinished.insert((seats, round), id));
        }
    }

    fn close(&mut self, id: AttemptId, attempt: &Attempt) {
        if !self.replaced.contains(&id) {
            let key = self.identify(attempt);
            self.finished.insert(&key.0, key.1);
            self.unfinished.remove(&key);
        }
    }
}
