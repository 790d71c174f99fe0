//! A first pass over a run's records, which finds its plans and the attempt that counts for each match.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::reader::{Attempt, Entry, Reader};
use crate::schedule::{MatchSet, Ring, ring};
use crate::{Error, Plan, Result};

/// A file, and the line in it.
pub(super) type AttemptId = (usize, u64);

pub(super) struct RecordFile {
    pub path: PathBuf,
    pub whole_length: u64,
    /// The last plan in the file.
    pub plan: Arc<Plan>,
}

impl RecordFile {
    /// Refuses `other` if `difference` finds one between their plans.
    pub fn must_match(
        &self,
        other: &RecordFile,
        difference: fn(&Plan, &Plan) -> Option<String>,
    ) -> Result<()> {
        difference(&other.plan, &self.plan).map_or(Ok(()), |difference| {
            Err(Error::input(format!(
                "{} and {} do not belong together: the second has {difference}",
                self.path.display(),
                other.path.display()
            )))
        })
    }
}

#[derive(Default)]
pub(super) struct RunIndex {
    pub files: Vec<RecordFile>,
    /// The plan under which each bot last entered, and its position there, by name.
    pub all_entrants: HashMap<String, (Arc<Plan>, usize)>,
    pub unfinished: HashMap<(Ring, u32), AttemptId>,
    pub replaced: HashSet<AttemptId>,
    /// A number for each revision of each bot, the same in every plan.
    identities: HashMap<(String, u32), usize>,
    finished: MatchSet,
}

impl RunIndex {
    /// Reads the records of one folder, and tells which of `files` holds its latest plan.
    pub fn read_folder(&mut self, records: Vec<PathBuf>) -> Result<usize> {
        let first = self.files.len();
        records.into_iter().try_for_each(|path| self.read(path))?;
        let age = |index: usize| self.files[index].plan.first_match;
        let latest = (first..self.files.len()).max_by_key(|&index| age(index));
        let latest = latest.expect("a run has a record");
        for index in first..self.files.len() {
            let difference = match age(index) == age(latest) {
                true => Plan::games_differ,
                false => Plan::terms_differ,
            };
            self.files[latest].must_match(&self.files[index], difference)?;
        }
        Ok(latest)
    }

    fn read(&mut self, path: PathBuf) -> Result<()> {
        let index = self.files.len();
        let mut reader = Reader::open(&path, u64::MAX)?;
        while let Some(entry) = reader.next()? {
            match entry {
                Entry::Plan(plan) => self.enrol(&plan),
                // A ladder plays no match again, so the games of one that was cut short stand.
                Entry::Match(attempt) if attempt.plan.style.is_ladder() => {}
                Entry::Game(game) if game.attempt.plan.style.is_ladder() => {}
                Entry::Match(attempt) => self.open((index, attempt.line), &attempt),
                Entry::Game(game) if game.id.1 == game.attempt.fixture.games => {
                    self.close((index, game.attempt.line), &game.attempt);
                }
                Entry::Game(_) | Entry::Change(_) => {}
            }
        }
        let plan = reader.plan.take().ok_or_else(|| {
            Error::Damaged(format!(
                "{} was cut off before its plan, so it holds no game; remove it, and start the \
                 run again",
                path.display()
            ))
        })?;
        self.files.push(RecordFile {
            whole_length: reader.whole_length,
            path,
            plan,
        });
        Ok(())
    }

    fn enrol(&mut self, plan: &Arc<Plan>) {
        for (position, entrant) in plan.entrants.iter().enumerate() {
            let known = self.all_entrants.get(&entrant.name);
            if known.is_none_or(|(earlier, _)| earlier.first_match <= plan.first_match) {
                let entry = (plan.clone(), position);
                self.all_entrants.insert(entrant.name.clone(), entry);
            }
        }
    }

    fn identify(&mut self, attempt: &Attempt) -> (Vec<usize>, u32) {
        let seats = attempt.fixture.seats.iter().map(|&seat| {
            let (entrant, next) = (&attempt.plan.entrants[seat], self.identities.len());
            let identity = (entrant.name.clone(), entrant.revision);
            *self.identities.entry(identity).or_insert(next)
        });
        (seats.collect(), attempt.fixture.round)
    }

    fn open(&mut self, id: AttemptId, attempt: &Attempt) {
        let (seats, round) = self.identify(attempt);
        if self.finished.contains(&seats, round) {
            self.replaced.insert(id);
        } else {
            self.replaced
                .extend(self.unfinished.insert((ring(&seats), round), id));
        }
    }

    fn close(&mut self, id: AttemptId, attempt: &Attempt) {
        if !self.replaced.contains(&id) {
            let (seats, round) = self.identify(attempt);
            self.finished.insert(&seats, round);
            self.unfinished.remove(&(ring(&seats), round));
        }
    }
}
