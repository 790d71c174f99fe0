//! What is said on stderr while games are played: the bar, the first faults, and warnings.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::sync::Mutex;

use broadside_matches::{
    FaultKind, FaultReport, Fixture, GameRecord, Observer, RunFolder, Warning,
};
use broadside_text::{counted, printable};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output;
use crate::run::Run;

/// A class of broken bots must not push the table off the screen.
const MOST_NOTICES: usize = 12;

pub struct Progress {
    bar: ProgressBar,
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
        let (size, done) = (run.plan.size(), run.ledger.done());
        let games = size.games.saturating_sub(done.games);
        let matches = size.matches.saturating_sub(done.matches);
        if matches > 1 {
            output::note(format!(
                "playing {} in {}",
                counted(games, "game"),
                counted(matches, "match")
            ));
        }
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
        Progress {
            bar: ProgressBar::new(games).with_style(style.expect("the template is valid")),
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
        self.bar
            .set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }

    pub fn finish(self) {
        self.bar.finish_and_clear();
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

impl Observer for Progress {
    fn game_played(&self, fixture: &Fixture, game: &GameRecord) {
        self.bar.inc(1);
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
