//! Choosing one of several candidates, and remembering why each of the others lost.

use serde::{Deserialize, Serialize};

/// What was chosen, and what else was considered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess<T> {
    pub chosen: T,
    /// The other candidates, in the order in which they dropped out.
    pub rejected: Vec<(T, Rejection)>,
}

/// Why a candidate was not chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rejection {
    /// The folder holds all its code in one folder further down.
    OnlyWraps,
    Test,
    ReadsNoInput,
    ShellOrBinary,
    NestedDeeper,
    /// Another has a usual name, such as `main` or `bot`.
    LessUsualName,
    ImportedByAnother,
    NotNamedAfterFolder,
    /// A project file or the entry file points to another.
    NotDeclared,
    FewerFiles,
    NotPublic,
    /// The Makefile is not followed, since the entry's language needs none.
    NeedsNoMake,
    /// Another comes first in a fixed order.
    LowerPriority,
}

impl<T> Guess<T> {
    /// A choice that had no alternative.
    pub(super) fn certain(chosen: T) -> Self {
        let rejected = Vec::new();
        Self { chosen, rejected }
    }

    pub(crate) fn map<U>(self, convert: impl Fn(T) -> U) -> Guess<U> {
        let rejected = self.rejected.into_iter();
        Guess {
            chosen: convert(self.chosen),
            rejected: rejected.map(|(it, why)| (convert(it), why)).collect(),
        }
    }
}

/// A choice being narrowed down.
pub(super) struct Shortlist<T> {
    pub left: Vec<T>,
    rejected: Vec<(T, Rejection)>,
}

impl<T> Shortlist<T> {
    pub fn new(candidates: impl IntoIterator<Item = T>) -> Self {
        let (left, rejected) = (Vec::from_iter(candidates), Vec::new());
        Self { left, rejected }
    }

    /// Keeps the candidates that pass, unless none does.
    pub fn prefer(&mut self, why: Rejection, passes: impl Fn(&T) -> bool) {
        self.prefer_least(why, |it| !passes(it));
    }

    /// Keeps the candidates whose `key` is the least.
    pub fn prefer_least<K: Ord>(&mut self, why: Rejection, key: impl Fn(&T) -> K) {
        let keys: Vec<K> = self.left.iter().map(key).collect();
        let least = keys.iter().min();
        for (candidate, key) in std::mem::take(&mut self.left).into_iter().zip(&keys) {
            if Some(key) == least {
                self.left.push(candidate);
            } else {
                self.rejected.push((candidate, why));
            }
        }
    }

    /// Chooses the first candidate that is left.
    pub fn first(self) -> Option<Guess<T>> {
        let (mut left, mut rejected) = (self.left.into_iter(), self.rejected);
        let chosen = left.next()?;
        rejected.extend(left.map(|it| (it, Rejection::LowerPriority)));
        Some(Guess { chosen, rejected })
    }

    /// Chooses the one candidate that is left, or else returns the several or none that are.
    pub fn only(self) -> Result<Guess<T>, Vec<T>> {
        match self.left.len() {
            1 => self.first().ok_or_else(Vec::new),
            _ => Err(self.left),
        }
    }
}
