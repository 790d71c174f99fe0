//! The plan of a ladder. Every version that was ever handed in is an entrant, at a position that
//! never changes, so all games count for good.

mod trial;
mod version;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use broadside_launch::Prepared;
use broadside_process::{Cancel, Hidden};
use broadside_rules::Key;
use broadside_stats::{Contender, Matchmaker, Scale};

pub use version::{Change, Refusal, Status, Submitter, Version};

use crate::{Entrant, Fixture, MAX_ROUNDS, Plan, Result, RunFolder, Tally};

impl Plan {
    /// Makes a change to the ladder in `folder`, or says why it does not fit.
    pub(crate) fn apply(
        &mut self,
        change: &Change,
        folder: &Path,
    ) -> std::result::Result<(), &'static str> {
        match change {
            _ if !self.style.is_ladder() => return Err("only a ladder has versions"),
            Change::Version(version) if version.number != self.next_version(&version.name) => {
                return Err("a version is out of order; a line is missing or doubled");
            }
            Change::Version(version) => self.enter(version, folder),
            Change::Retire { name, number } => {
                let found = self
                    .versions_of(name)
                    .nth((*number as usize).wrapping_sub(1));
                let (at, _) = found.ok_or("it retires a version that never entered")?;
                self.versions[at].status = Status::Retired;
            }
        }
        Ok(())
    }

    /// The newest version that was not refused goes by its plain name, and each other as `ada@3`.
    fn enter(&mut self, version: &Version, folder: &Path) {
        let mut version = version.clone();
        let mut name = version.label();
        version.status = Status::Refused;
        if version.refusal.is_none() {
            if let Some(at) = self.entrants.iter().rposition(|it| it.name == version.name) {
                let before = &mut self.versions[at];
                self.entrants[at].name = before.label();
                if before.status == Status::Current && !version.keep {
                    before.status = Status::Replaced;
                }
            }
            (name, version.status) = (version.name.clone(), Status::Current);
        }
        self.entrants.push(self.entrant_of(&version, name, folder));
        self.versions.push(version);
    }

    /// The entrant that `version` is in the ladder in `folder`.
    pub fn entrant_of(&self, version: &Version, name: String, folder: &Path) -> Entrant {
        Entrant {
            name,
            revision: version.number,
            source: version.source.with_paths(|path| folder.join(path)),
            fingerprint: version.fingerprint.clone(),
            first_fingerprint: None,
            clock: self.clock,
            memory: version.memory,
        }
    }

    /// The plan as its own line in the record has it, without any version.
    pub fn without_versions(&self) -> Plan {
        Plan {
            seed: self.seed.clone(),
            rules: self.rules.clone(),
            style: self.style.clone(),
            secrets: self.secrets.clone(),
            entrants: Vec::new(),
            versions: Vec::new(),
            not_drawn: BTreeSet::new(),
            folder: self.folder.clone(),
            ..*self
        }
    }

    /// The versions of one name from the first, each with its position.
    pub fn versions_of(&self, name: &str) -> impl DoubleEndedIterator<Item = (usize, &Version)> {
        let all = self.versions.iter().enumerate();
        all.filter(move |(_, it)| it.name == name)
    }

    pub fn next_version(&self, name: &str) -> u32 {
        self.versions_of(name)
            .next_back()
            .map_or(1, |(_, it)| it.number + 1)
    }

    /// Whether an entrant is in the table. Outside a ladder, all are.
    pub fn is_current(&self, entrant: usize) -> bool {
        self.versions
            .get(entrant)
            .is_none_or(|it| it.status == Status::Current)
    }

    /// The entrant of this name. In a ladder, `ada@3` is also a name of the third version of `ada`.
    pub fn entrant_named(&self, name: &str) -> Option<usize> {
        let plain = self.entrants.iter().position(|it| it.name == name);
        plain.or_else(|| self.versions.iter().position(|it| it.label() == name))
    }

    /// Whether `name` can mean this entrant, as `ada` can mean any version of it in a ladder.
    pub fn goes_by(&self, entrant: usize, name: &str) -> bool {
        let version = self.versions.get(entrant);
        self.entrants[entrant].name == name
            || version.is_some_and(|it| it.name == name || it.label() == name)
    }

    /// Whether an entrant plays in the sandbox, as a ladder's submissions always do.
    pub fn is_confined(&self, entrant: usize) -> bool {
        self.sandbox || self.versions.get(entrant).is_some_and(|it| it.confined)
    }

    pub fn scale(&self) -> Scale {
        let all = self.versions.iter().enumerate();
        Scale {
            marks: all.filter_map(|(at, it)| Some((at, it.mark?))).collect(),
            founders: self.versions.partition_point(|it| it.after_match == 0),
        }
    }

    /// Chooses matches between the entrants for which `plays` holds, until each is within `margin`.
    pub fn matchmaker(
        &self,
        tally: &Tally,
        plays: impl Fn(usize) -> bool,
        margin: f64,
    ) -> Matchmaker {
        let mut latest = HashMap::new();
        let contenders = self
            .versions
            .iter()
            .enumerate()
            .map(|(at, version)| Contender {
                plays: plays(at),
                follows: latest.insert(&version.name, at),
            });
        let (contenders, meetings) = (Vec::from_iter(contenders), tally.rated_meetings());
        Matchmaker::new(
            &contenders,
            meetings,
            self.scale(),
            self.game_kind(),
            self.games,
            margin,
        )
    }

    /// A match of a ladder, seated by lot. Its chance follows from its number, which is never used
    /// again, so a published game gives away nothing of a game to come.
    pub fn ladder_match(&self, number: u64, mut seats: Vec<usize>) -> Fixture {
        let chance = Key::from_seed(&self.seed).numbered("ladder", number);
        chance.derive("seating").dice().shuffle(&mut seats);
        let round = (number - 1) % u64::from(MAX_ROUNDS) + 1;
        Fixture::new(self, number, round as u32, seats, chance)
    }

    /// What no confined version of the ladder in `folder` may read.
    pub fn ladder_secrets(&self, folder: &RunFolder) -> BTreeSet<PathBuf> {
        let versions = self
            .versions
            .iter()
            .flat_map(|it| it.secrets(folder.path()));
        let own = [folder.path().into(), RunFolder::DEFAULT_PARENT.into()];
        let all = versions.chain(own).chain(std::env::home_dir());
        all.flat_map(std::path::absolute).collect()
    }

    pub fn prepare_version(
        &self,
        entrant: usize,
        hidden: &Hidden,
        cancel: &Cancel,
    ) -> Result<Prepared> {
        let options = self.versions[entrant].options(hidden, cancel);
        self.entrants[entrant].prepare(&options, None)
    }
}
