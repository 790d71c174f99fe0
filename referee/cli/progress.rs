//! Tells a request's events on stderr: the bar, the first faults, notes and warnings.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::time::Duration;

use broadside_matches::{
    Entrant, Error, Fault, FaultKind, FaultReport, Plan, Result, Style, TRIAL_GAMES, Tally,
    Warning, Watch,
};
use broadside_runs::{Event, Events, SeasonChanges};
use broadside_text::{counted, printable, some_of};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output;

/// A class of broken bots must not push the table off the screen.
const MOST_NOTICES: usize = 12;
/// A single match shorter than this needs no announcing.
const MANY_GAMES: u64 = 1_000;
/// Without a terminal, the time left is told after this many seconds, then ever more rarely.
const FIRST_FORECAST: u64 = 5;
const LONGEST_SILENCE: u64 = 600;

/// Dropping it clears the bar.
pub struct Progress {
    bar: ProgressBar,
    watch: bool,
    /// Whether to leave out seeds, paths, logs and all that may quote them.
    public: bool,
    left_out: Once,
    next_forecast: AtomicU64,
    told: Mutex<HashSet<(usize, Notice)>>,
}

/// Each kind of notice is told once for each bot.
#[derive(PartialEq, Eq, Hash)]
enum Notice {
    Fault(FaultKind),
    Warning(Discriminant<Warning>),
}

impl Events for Progress {
    fn report(&self, event: Event) {
        match event {
            Event::SeasonChanged(changes) => tell_changes(changes),
            Event::Added(added) if self.public && added.reason.is_some() => {}
            Event::Added(added) => self
                .bar
                .suspend(|| output::note(output::ladder::added(added, false))),
            Event::Checking(bot) => output::note(checking(bot)),
            Event::NotDrawn {
                plan,
                entrant,
                fault,
            } => self.tell_not_drawn(plan, entrant, fault),
            Event::Playing { plan, tally } => self.begin_games(plan, tally),
            Event::Game {
                plan,
                fixture,
                game,
                folder,
            } => {
                self.count_games(1);
                for (&entrant, seat) in fixture.seats.iter().zip(&game.seats) {
                    let name = &plan.entrants[entrant].name;
                    if let Some(fault) = &seat.fault {
                        self.tell_once(entrant, Notice::Fault(fault.kind), || {
                            let report = FaultReport::of(name, game.id, seat);
                            let report = report.expect("it has a fault").shown(self.public);
                            output::note(output::fault(&report, folder.filter(|_| !self.public)));
                        });
                    }
                    for warning in &seat.warnings {
                        let tell = || output::warning(format!("{} {warning}", printable(name)));
                        self.tell_once(entrant, Notice::Warning(discriminant(warning)), tell);
                    }
                }
            }
            Event::JobSubmitted { id, tasks } => {
                let tasks = counted(tasks, "task");
                output::note(format!("submitted Slurm job {id}, of {tasks}"));
            }
            Event::GamesOnCluster(games) => self.count_games(games),
            Event::Stage { name, steps } => self.show_bar(steps as u64, name),
            Event::StepDone => self.bar.inc(1),
            Event::Unfinished { what, folder } => self
                .bar
                .suspend(|| say_how_to_resume(what, folder, self.public)),
            Event::Note(_) | Event::Warning(_) if self.public => self.left_out.call_once(|| {
                let text = "--public leaves out notes and warnings that may name a file or a \
                            person; to read them, run the same command without it";
                self.bar.suspend(|| output::warning(text));
            }),
            Event::Note(text) => self.bar.suspend(|| output::note(text)),
            Event::Warning(text) => self.bar.suspend(|| output::warning(text)),
        }
    }

    fn watch(&self) -> Option<Watch> {
        self.watch.then_some(output::traffic)
    }
}

impl Progress {
    /// With `watch`, every line to and from the bots is shown, in place of the bar.
    pub fn new(watch: bool) -> Progress {
        Progress {
            bar: ProgressBar::hidden(),
            watch,
            public: false,
            left_out: Once::new(),
            next_forecast: AtomicU64::new(FIRST_FORECAST),
            told: Mutex::default(),
        }
    }

    pub fn for_audience(watch: bool, public: bool) -> Result<Progress> {
        if watch && public {
            return Err(Error::input(
                "--watch shows secrets and logs, so it cannot go with --public",
            ));
        }
        let mut progress = Progress::new(watch);
        progress.public = public;
        Ok(progress)
    }

    fn tell_not_drawn(&self, plan: &Plan, entrant: usize, fault: &Fault) {
        let (name, cause) = (&plan.entrants[entrant].name, fault.headline());
        let mut text = format!(
            "{name} is not drawn, since it forfeited all {TRIAL_GAMES} trial games: {cause}"
        );
        if !self.public && !plan.anonymous {
            text += &format!(": {}", fault.problem.lines().next().unwrap_or_default());
        }
        self.bar.suspend(|| output::warning(printable(&text)));
    }

    fn show_bar(&self, length: u64, label: &str) {
        let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {label}");
        let style = ProgressStyle::with_template(&template);
        self.bar.set_style(style.expect("the template is valid"));
        self.bar.set_length(length);
        self.bar.reset();
        if !self.watch && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    fn begin_games(&self, plan: &Plan, tally: &Tally) {
        let (size, done) = (plan.size(), tally.done());
        let games = size.games.saturating_sub(done.games);
        let matches = size.matches.saturating_sub(done.matches);
        let is_capped = matches!(plan.style, Style::Compare(_));
        let at_most = if is_capped { "at most " } else { "" };
        if tally.is_complete(plan) {
            output::note("nothing is left to play");
        } else if matches > 1 || games >= MANY_GAMES || done.matches > 0 {
            let (games, matches) = (counted(games, "game"), counted(matches, "match"));
            let kept = (done.games > 0).then(|| format!(", after the {} saved", done.games));
            let kept = kept.unwrap_or_default();
            output::note(format!("playing {at_most}{games} in {matches}{kept}"));
        }
        self.bar.set_prefix(at_most);
        self.show_bar(games, "games, {prefix}{eta} left");
    }

    fn count_games(&self, games: u64) {
        self.bar.inc(games);
        let now = self.bar.elapsed().as_secs();
        let postpone = |due| (now >= due).then(|| now + (3 * now).min(LONGEST_SILENCE));
        let take_turn = || self.next_forecast.fetch_update(Relaxed, Relaxed, postpone);
        if games > 0 && take_turn().is_ok() && self.bar.is_hidden() {
            self.forecast();
        }
    }

    fn forecast(&self) {
        let (played, games) = (self.bar.position(), self.bar.length().unwrap_or_default());
        let ratio = games.saturating_sub(played) as f64 / played as f64;
        let left = Duration::try_from_secs_f64(self.bar.elapsed().as_secs_f64() * ratio);
        if let Some(left) = left.ok().filter(|left| left.as_secs() > 0) {
            let (at_most, left) = (self.bar.prefix(), HumanDuration(left));
            output::note(format!(
                "{played} of {at_most}{games} games played, {at_most}about {left} left"
            ));
        }
    }

    fn tell_once(&self, entrant: usize, notice: Notice, tell: impl FnOnce()) {
        let mut told = self.told.lock().expect("telling does not panic");
        if told.len() > MOST_NOTICES || !told.insert((entrant, notice)) {
            return;
        }
        self.bar.suspend(|| match told.len() {
            ..=MOST_NOTICES => tell(),
            _ => output::note(
                "further faults are not shown here: see `broadside standings --faults`",
            ),
        });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub fn say_how_to_resume(what: &str, folder: Option<&Path>, public: bool) {
    output::note(match folder.map(|it| output::command_on("resume", it)) {
        Some(_) if public => format!("the {what} is unfinished; `broadside resume` finishes it"),
        Some(resume) => format!("the {what} is unfinished; finish it: {resume}"),
        None => format!("the {what} is unfinished, and was not saved"),
    });
}

fn tell_changes(changes: SeasonChanges) {
    let its = |names: &[String]| if names.len() == 1 { "its" } else { "their" };
    let (changed, left_out) = (its(&changes.changed), its(&changes.left_out));
    let changed = format!("changed, so {changed} old games leave the table");
    let left_out = format!("left out, so {left_out} games leave the table");
    for (what, names) in [
        ("new", changes.new),
        (&changed, changes.changed),
        ("back", changes.back),
        (&left_out, changes.left_out),
    ] {
        if let Some(names) = some_of(names) {
            output::note(output::folded(&format!("{what}: {names}")));
        }
    }
}

/// Says how long the wait may be, since a bot that does not flush keeps its author waiting.
fn checking(bot: &Entrant) -> String {
    let (name, clock) = (printable(&bot.name), bot.clock);
    match clock.turn_ms {
        Some(turn_ms) => {
            let seconds = f64::from(turn_ms + clock.bank_ms + clock.start_ms) / 1000.0;
            format!("checking {name}, which may take up to {seconds} s over its first reply")
        }
        None => format!("checking {name}, with no clock"),
    }
}
