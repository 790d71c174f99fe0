//! What is said on stderr while games are played: the bar, the first faults, and warnings.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use broadside_matches::{
    FaultKind, FaultReport, Fixture, GameRecord, Observer, RunFolder, Style, Warning,
};
use broadside_text::{counted, printable};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::output;
use crate::run::Run;

/// A class of broken bots must not push the table off the screen.
const MOST_NOTICES: usize = 12;

/// A single match shorter than this needs no announcing.
const MANY_GAMES: u64 = 1_000;
/// Without a terminal, the time left is told after this many seconds, then ever more rarely.
const FIRST_FORECAST: u64 = 5;
const LONGEST_SILENCE: u64 = 600;

/// How many games are left, and how long they will take.
pub struct Meter {
    bar: ProgressBar,
    /// What goes before a figure that is only a cap.
    at_most: &'static str,
    begun: Instant,
    next_forecast: AtomicU64,
}

impl Meter {
    pub fn start(run: &Run) -> Meter {
        let (size, done) = (run.plan.size(), run.ledger.done());
        let games = size.games.saturating_sub(done.games);
        let matches = size.matches.saturating_sub(done.matches);
        let is_capped = matches!(run.plan.style, Style::Compare(_));
        let at_most = if is_capped { "at most " } else { "" };
        if run.ledger.is_complete(&run.plan) {
            output::note("nothing is left to play");
        } else if matches > 1 || games >= MANY_GAMES || done.matches > 0 {
            let (games, matches) = (counted(games, "game"), counted(matches, "match"));
            let kept = (done.games > 0).then(|| format!(", after the {} saved", done.games));
            let kept = kept.unwrap_or_default();
            output::note(format!("playing {at_most}{games} in {matches}{kept}"));
        }
        let template =
            format!("{{wide_bar}} {{human_pos}}/{{human_len}} games, {at_most}{{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        Meter {
            bar: ProgressBar::new(games).with_style(style),
            at_most,
            begun: Instant::now(),
            next_forecast: AtomicU64::new(FIRST_FORECAST),
        }
    }

    pub fn advance(&self, games: u64) {
        self.bar.inc(games);
        let now = self.begun.elapsed().as_secs();
        let postpone = |due| (now >= due).then(|| now + (3 * now).min(LONGEST_SILENCE));
        let forecast = &self.next_forecast;
        if games > 0
            && forecast
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, postpone)
                .is_ok()
            && self.bar.is_hidden()
        {
            self.forecast();
        }
    }

    fn forecast(&self) {
        let (played, games) = (self.bar.position(), self.bar.length().unwrap_or_default());
        let ratio = games.saturating_sub(played) as f64 / played as f64;
        let left = Duration::try_from_secs_f64(self.begun.elapsed().as_secs_f64() * ratio);
        if let Some(left) = left.ok().filter(|left| left.as_secs() > 0) {
            let (at_most, left) = (self.at_most, HumanDuration(left));
            output::note(format!(
                "{played} of {at_most}{games} games played, {at_most}about {left} left"
            ));
        }
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
    }
}

pub struct Progress {
    meter: Meter,
    names: Vec<String>,
    folder: Option<RunFolder>,
    told: Mutex<HashSet<(usize, Notice)>>,
}

/// Each is told once for each bot.
#[derive(PartialEq, Eq, Hash)]
enum Notice {
    Fault(FaultKind),
    Warning(Discriminant<Warning>),
}

impl Progress {
    pub fn start(run: &Run) -> Progress {
        Progress {
            meter: Meter::start(run),
            names: run
                .plan
                .entrants
                .iter()
                .map(|entrant| entrant.name.clone())
                .collect(),
            folder: run.folder.clone(),
            told: Mutex::default(),
        }
    }

    pub fn hide_bar(&self) {
        self.meter
            .bar
            .set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }

    pub fn finish(self) {
        self.meter.finish();
    }

    fn tell_once(&self, entrant: usize, notice: Notice, tell: impl FnOnce()) {
        let mut told = self.told.lock().expect("telling does not panic");
        if told.len() > MOST_NOTICES || !told.insert((entrant, notice)) {
            return;
        }
        self.meter.bar.suspend(|| match told.len() {
            ..=MOST_NOTICES => tell(),
            _ => output::note(
                "further faults are not shown here: see `broadside standings --faults`",
            ),
        });
    }
}

impl Observer for Progress {
    fn game_played(&self, fixture: &Fixture, game: &GameRecord) {
        self.meter.advance(1);
        for (&entrant, seat) in fixture.seats.iter().zip(&game.seats) {
            let name = &self.names[entrant];
            if let Some(fault) = &seat.fault {
                self.tell_once(entrant, Notice::Fault(fault.kind), || {
                    let report = FaultReport::of(name, game.id, seat);
                    report.iter().for_each(|report| {
                        output::note(output::fault(report, self.folder.as_ref()))
                    });
                });
            }
            for warning in &seat.warnings {
                self.tell_once(entrant, Notice::Warning(discriminant(warning)), || {
                    output::warning(format!("{} {warning}", printable(name)));
                });
            }
        }
    }
}
