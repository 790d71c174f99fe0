//! Decides whether each hand-in is a new version, tries it, and saves the result.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, SystemTime};

use broadside_launch::{Language, Source};
use broadside_matches::{
    Change, Error, Ladder, LadderLock, LadderWriter, Lock, MAX_BOTS, Plan, Refusal, Result,
    RunFolder, Status, Style, Version, Writer, in_parallel,
};
use broadside_process::{Cancel, Hidden};
use broadside_text::{counted, printable, shown_path};

use super::{Added, HandIn, LadderRequest};
use crate::terms::SANDBOX_MEMORY;
use crate::{Event, Events, Terms};

/// Short matches let each result guide the choice of the next opponent.
const USUAL_GAMES: u32 = 10;
const DAY_SECONDS: u64 = 24 * 60 * 60;

/// The right to add versions to a ladder, which one command has at a time.
pub struct Admission<'a> {
    request: &'a LadderRequest,
    /// It is known by its real path.
    pub folder: RunFolder,
    pub plan: Plan,
    _entering: Lock,
}

impl<'a> Admission<'a> {
    /// Makes the ladder if there is none, and waits for any other addition.
    pub fn open(request: &'a LadderRequest, cancel: &Cancel) -> Result<Admission<'a>> {
        let (named, shown) = (RunFolder::at(&request.folder), shown_path(&request.folder));
        let plan_on = |terms: &Terms| {
            terms.plan(
                Style::Ladder {
                    versions_a_day: None,
                },
                USUAL_GAMES,
                Vec::new(),
            )
        };
        if !named.holds_run() {
            refuse_a_bots_folder(named.path())?;
            plan_on(&request.terms)?;
        } else if !named.holds_ladder() {
            Ladder::read(&named)?;
        }
        let real =
            fs::create_dir_all(named.path()).and_then(|()| dunce::canonicalize(named.path()));
        let folder =
            RunFolder::at(&real.map_err(Error::at_path(format!("make a ladder in {shown}")))?);
        let entering = LadderLock::Entering.take(&folder, cancel)?;
        if !folder.holds_run() {
            Writer::create(&folder, &plan_on(&request.terms)?)?.sync()?;
        }
        let mut plan = Ladder::read(&folder)?.plan;
        let asked = plan_on(&request.terms.or(&Terms::of(&plan)))?;
        let logs = (asked.logs != plan.logs).then(|| "another setting of --logs".into());
        if let Some(clash) = plan.terms_differ(&asked).or(logs) {
            return Err(Error::input(format!(
                "the ladder in {shown} has {clash}. Its first `add` fixed that; leave the flag \
                 out, or begin another ladder"
            )));
        }
        if let Some(versions_a_day) = request.versions_a_day {
            plan.style = Style::Ladder { versions_a_day };
        }
        Ok(Admission {
            request,
            folder,
            plan,
            _entering: entering,
        })
    }

    /// The folder that holds the ladder's copies.
    pub fn copies(&self) -> PathBuf {
        self.folder.path().join("bots")
    }

    /// Each hand-in must have a name of its own.
    pub fn admit(
        self,
        hand_ins: &[HandIn],
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<Vec<Added>> {
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        let mut versions = Vec::from_iter(hand_ins.iter().map(|it| (it, self.version_of(it, now))));
        let mut secrets = self.plan.ladder_secrets(&self.folder);
        secrets.extend(
            versions
                .iter()
                .flat_map(|it| it.1.secrets(self.folder.path())),
        );
        let hidden: Hidden = secrets.into_iter().collect();
        versions.retain(|(hand_in, version)| self.known_as(hand_in, version, None).is_none());
        self.check_room_for(&versions)?;
        events.report(Event::Stage {
            name: "bots tried",
            steps: versions.len(),
        });
        let tried = in_parallel(
            &versions,
            self.request.machine.jobs(),
            |(hand_in, version)| {
                let tried = self.tried(version.clone(), &hidden, events, cancel)?;
                events.report(Event::StepDone);
                Ok(self
                    .known_as(hand_in, version, tried.refusal.as_ref())
                    .is_none()
                    .then_some(tried))
            },
        )?;

        let turn = LadderWriter::open(&self.folder, cancel)?;
        let after_match = turn.ladder.last_match();
        let changes = tried
            .into_iter()
            .flatten()
            .map(|it| Change::Version(Box::new(Version { after_match, ..it })));
        turn.change(&self.plan.style, &Vec::from_iter(changes))?;
        let plan = turn.close()?.plan;
        Ok(hand_ins
            .iter()
            .filter_map(|it| self.result_of(it, &plan))
            .collect())
    }

    fn check_room_for(&self, versions: &[(&HandIn, Version)]) -> Result<()> {
        if versions.iter().any(|it| it.1.confined) {
            broadside_process::sandbox_support().map_err(|missing| {
                Error::input(format!("the sandbox is not available here: {missing}"))
            })?;
        }
        let entered = self.plan.versions.iter().filter(|it| it.refusal.is_none());
        match entered.count() + versions.len() > MAX_BOTS {
            true => Err(Error::input(format!(
                "a ladder has room for {MAX_BOTS} versions; begin another"
            ))),
            false => Ok(()),
        }
    }

    fn inside(&self, source: &Source) -> Source {
        source.with_paths(|path| {
            path.strip_prefix(self.folder.path())
                .unwrap_or(path)
                .to_owned()
        })
    }

    /// The version that `hand_in` would be, not yet tried.
    fn version_of(&self, hand_in: &HandIn, now: u64) -> Version {
        let confined = self.plan.sandbox || hand_in.submitter.is_some();
        Version {
            name: hand_in.name.clone(),
            number: self.plan.next_version(&hand_in.name),
            entered: now,
            after_match: 0,
            source: self.inside(&hand_in.source),
            fingerprint: String::new(),
            confined,
            memory: self.plan.memory.or(confined.then_some(SANDBOX_MEMORY)),
            origin: hand_in.origin.clone(),
            submitter: hand_in.submitter.clone(),
            refusal: None,
            keep: self.request.keep,
            mark: None,
            status: Status::default(),
        }
    }

    /// The earlier version that stands for this one, given its `refusal` if it has had a try.
    fn known_as(
        &self,
        hand_in: &HandIn,
        version: &Version,
        refusal: Option<&Refusal>,
    ) -> Option<&Version> {
        let mut earlier = self
            .plan
            .versions_of(&version.name)
            .map(|it| it.1)
            .rev()
            .peekable();
        let latest = *earlier.peek()?;
        let is_same = |it: &&Version| it.source == version.source && !it.is_earlier_revision();
        let accepted = earlier.find(|it| it.refusal.is_none()).filter(is_same);
        let accepted = accepted.filter(|it| it.status == Status::Current || !hand_in.reinstate);
        let stays_refused = |before: &Refusal| match refusal {
            Some(now) => now.for_now == before.for_now,
            None => !before.for_now && !hand_in.retry,
        };
        accepted.or(Some(latest)
            .filter(is_same)
            .filter(|it| it.refusal.as_ref().is_some_and(stays_refused)))
    }

    /// `version` with its fingerprint, and with its refusal or its mark.
    fn tried(
        &self,
        mut version: Version,
        hidden: &Hidden,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<Version> {
        use broadside_launch::Error::{Bot, Toolchain};
        let entrant = self
            .plan
            .entrant_of(&version, version.name.clone(), self.folder.path());
        let source = entrant.source.clone();
        let refusal = match (&source, self.past_limit(&version)) {
            (Source::Unready(reason), _) => Some((reason.clone(), false)),
            (_, Some(reason)) => Some((reason, true)),
            _ => match broadside_launch::prepare(&source, &version.options(hidden, cancel)) {
                Ok(mut bot) => {
                    bot.name.clone_from(&version.name);
                    version.fingerprint.clone_from(&bot.fingerprint);
                    if let Some(doubt) = bot.doubt() {
                        events.report(Event::Warning(format!("{}: {doubt}", version.name)));
                    }
                    let fault =
                        self.plan
                            .try_version(entrant, &bot, broadside_check::diagnose, cancel)?;
                    fault.map(|reason| (reason, false))
                }
                Err(Bot(reason)) => Some((reason, false)),
                Err(Toolchain(lack)) => Some((lack.to_string(), true)),
                Err(failure) => return Err(failure.into()),
            },
        };
        match refusal {
            Some((reason, for_now)) => {
                let reason = without_copy(&reason, &self.copies(), &source);
                version.refusal = Some(Refusal { reason, for_now });
            }
            None => version.mark = self.plan.mark_of(&source, cancel)?,
        }
        Ok(version)
    }

    /// Why `version` must wait, if its name has entered too many in the last day.
    fn past_limit(&self, version: &Version) -> Option<String> {
        let Style::Ladder {
            versions_a_day: Some(limit),
        } = self.plan.style
        else {
            return None;
        };
        let earlier = self.plan.versions_of(&version.name).map(|it| it.1);
        let oldest = earlier
            .filter(|it| it.refusal.is_none())
            .nth_back(limit.saturating_sub(1) as usize)?;
        let wait = oldest
            .entered
            .saturating_add(DAY_SECONDS)
            .checked_sub(version.entered)?;
        let free = SystemTime::now() + Duration::from_secs(wait.min(DAY_SECONDS));
        let (limit, free) = (
            counted(limit, "version"),
            humantime::format_rfc3339_seconds(free),
        );
        Some(format!(
            "the limit is {limit} in 24 hours, so this one can enter only after {free}"
        ))
    }

    /// What `plan`, as it now stands, made of `hand_in`.
    fn result_of(&self, hand_in: &HandIn, plan: &Plan) -> Option<Added> {
        let (source, versions) = (self.inside(&hand_in.source), || {
            plan.versions_of(&hand_in.name).rev()
        });
        let (at, version) = versions().find(|it| it.1.source == source)?;
        let playing = versions().find(|it| it.1.status == Status::Current);
        Some(Added {
            name: version.name.clone(),
            version: version.number,
            status: version.status,
            new: at >= self.plan.versions.len(),
            reason: version.refusal.as_ref().map(|it| it.reason.clone()),
            for_now: version.refusal.as_ref().is_some_and(|it| it.for_now),
            plays_on: version.refusal.as_ref().and(playing).map(|it| it.1.number),
        })
    }
}

/// Catches `ladder add ada bob`, where the ladder's folder was forgotten.
fn refuse_a_bots_folder(folder: &Path) -> Result<()> {
    let mut files = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let is_code = |it: PathBuf| Language::of_file(&it).is_some() || it.ends_with("bot.toml");
    match folder.is_file() || files.any(is_code) {
        true => Err(Error::input(format!(
            "{} looks like a bot; name the ladder's own folder first, as in `broadside ladder add \
             autumn BOT`",
            shown_path(folder)
        ))),
        false => Ok(()),
    }
}

/// `reason`, safe to print and without the path of the copy, which means nothing to an author.
fn without_copy(reason: &str, copies: &Path, source: &Source) -> String {
    let file = source.files().into_iter().next().unwrap_or_default();
    let mut reason = reason.to_owned();
    if let Some(copy) = file.ancestors().find(|it| it.parent() == Some(copies)) {
        let from_here = std::env::current_dir()
            .ok()
            .and_then(|here| copy.strip_prefix(here).ok());
        for copy in [Some(copy), from_here]
            .into_iter()
            .flatten()
            .map(Path::display)
        {
            reason = reason.replace(&format!("{copy}{MAIN_SEPARATOR}"), "");
            reason = reason.replace(&format!("`{copy}`"), "the submission");
        }
    }
    Vec::from_iter(reason.lines().map(printable)).join("\n")
}
