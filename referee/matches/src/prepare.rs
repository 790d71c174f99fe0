//! Gets the bots of a plan ready to start.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use broadside_launch::{Change, Changed, Options, Prepared, Source};
use broadside_process::Hidden;

use crate::{Entrant, Error, Plan, Result};

impl Plan {
    /// Builds every bot. In the sandbox, none can read another, the user's home, the plan's own
    /// secrets or these.
    pub fn prepare_bots(
        &self,
        secrets: &[PathBuf],
        cancel: &broadside_process::Cancel,
    ) -> Result<Vec<Prepared>> {
        if self.sandbox {
            broadside_process::sandbox_support().map_err(|missing| {
                Error::input(format!("the sandbox is not available here: {missing}"))
            })?;
        }
        let bots = self.entrants.iter().flat_map(|bot| bot.source.files());
        let secrets = secrets.iter().chain(&self.secrets);
        let secrets = secrets.filter_map(|path| std::path::absolute(path).ok());
        let hidden: Hidden = bots.chain(secrets).chain(std::env::home_dir()).collect();
        let variants = self.entrants.iter().filter_map(Entrant::variant_of);
        let shared = HashMap::<_, _>::from_iter(variants.map(|bot| (bot, Mutex::default())));
        let cores = broadside_process::usable_cores();
        in_parallel(&self.entrants, cores, |entrant: &Entrant| {
            let options = Options {
                sandbox: self.sandbox,
                memory: entrant.memory,
                hidden: hidden.clone(),
                user: None,
                cancel: cancel.clone(),
            };
            entrant.prepare(&options, entrant.variant_of().map(|bot| &shared[&bot]))
        })
    }
}

impl Entrant {
    /// What variants have in common that can share one build and one frozen copy.
    fn variant_of(&self) -> Option<(&Path, Option<u64>)> {
        match &self.source {
            Source::Variant { path, .. } => Some((path, self.memory)),
            _ => None,
        }
    }

    /// Readies the bot, unless it is no longer the one that was entered. The first of a bot's
    /// variants leaves that bot in `shared` for the others.
    pub(crate) fn prepare(
        &self,
        options: &Options,
        shared: Option<&Mutex<Option<Prepared>>>,
    ) -> Result<Prepared> {
        if let Some(note) = self.note_on_revision() {
            return Err(Error::Input(format!("{note}; enter it again")));
        }
        let prepare = || {
            let (Source::Variant { path, arguments }, Some(shared)) = (&self.source, shared) else {
                return broadside_launch::prepare(&self.source, options);
            };
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let plain = match shared.take() {
                Some(plain) => plain,
                None => broadside_launch::prepare(&Source::Path(path.clone()), options)?,
            };
            Ok(shared.insert(plain).clone().with_arguments(arguments))
        };
        let changed = |change| {
            let file = self.source.files().into_iter().next().unwrap_or_default();
            Err(Changed::new(&self.name, &file, change).into())
        };
        match prepare().map_err(Error::from) {
            Ok(bot) if bot.fingerprint != self.fingerprint => changed(Change::Edited),
            Ok(mut bot) => {
                bot.name.clone_from(&self.name);
                Ok(bot)
            }
            Err(Error::Changed(it)) => Err(Changed::new(&self.name, &it.file, it.change).into()),
            Err(error @ Error::Bot(_)) => match self.has_changed() {
                Ok(false) => Err(error),
                Ok(true) => changed(Change::Edited),
                Err(_) => changed(Change::Gone),
            },
            Err(error) => Err(error),
        }
    }
}

/// Stops at a failure, and reports that of the earliest item.
pub fn in_parallel<T: Sync, U: Send + Sync>(
    items: &[T],
    threads: usize,
    job: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let results: Vec<OnceLock<Result<U>>> = items.iter().map(|_| OnceLock::new()).collect();
    let work = || {
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(at) else { break };
            if results[at].get_or_init(|| job(item)).is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // If a thread cannot be had, the others do its share.
            drop(thread::Builder::new().spawn_scoped(scope, work));
        }
        work();
    });
    let begun = results.into_iter().map_while(OnceLock::into_inner);
    begun.collect()
}
