use broadside_analysis::{Verification, verify};
use broadside_course::runs_of_grading;
use broadside_matches::{Error, Result, RunFolder, SavedRun};
use broadside_text::{counted, printable};
use clap::Args;
use serde_json::json;

use crate::exit::Exit;
use crate::flags::{WhichRun, one_of};
use crate::output::{self, Format, Table};

/// Judge every recorded game again, and say whether the results stand
#[derive(Args)]
#[command(after_help = "\
Exits with 1 if a game does not stand or the record is damaged.

Example:
  broadside verify autumn")]
pub struct Verify {
    #[command(flatten)]
    run: WhichRun,

    /// How to print the verdict
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true, default_value = "table")]
    format: Format,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let runs = self.run.run.as_deref().and_then(runs_of_grading);
        let Verification { games, failure } = match runs {
            Some(runs) => verdict_on_all(&runs)?,
            None => verdict_on(&self.run.folder()?)?,
        };
        let passed = failure.is_none();
        let stand = format!("the results stand: {} judged again", counted(games, "game"));
        let (game, message) = failure.unwrap_or((None, stand));
        let game = game.map(|game| game.to_string());
        match self.format {
            Format::Table => output::print(printable(&message))?,
            Format::Json => output::print_json(
                &json!({ "passed": passed, "games": games, "game": game, "message": message }),
            )?,
            format => {
                let mut table = Table::new(["passed", "games", "game", "message"], &[3]);
                let game = game.unwrap_or_default();
                table.push([passed.to_string(), games.to_string(), game, message]);
                output::print(table.render(format))?;
            }
        }
        Ok(Exit::of_test(passed))
    }
}

fn verdict_on(run: &RunFolder) -> Result<Verification> {
    match SavedRun::open(run) {
        Err(Error::Damaged(reason)) => Ok(Verification {
            games: 0,
            failure: Some((None, reason)),
        }),
        opened => verify(&opened?),
    }
}

/// Up to the first run that does not stand.
fn verdict_on_all(runs: &[RunFolder]) -> Result<Verification> {
    let mut all = Verification::default();
    for run in runs {
        let Verification { games, failure } = verdict_on(run)?;
        all.games += games;
        if let Some((game, reason)) = failure {
            all.failure = Some((game, format!("{}: {reason}", run.path().display())));
            break;
        }
    }
    Ok(all)
}
