use broadside_matches::{Ledger, Result, SavedRun};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Showing, WhichRun};
use crate::output::{self, Format};

/// Print the tables of a saved run
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside standings
  broadside standings autumn --format csv > autumn.csv")]
pub struct Standings {
    #[command(flatten)]
    run: WhichRun,

    /// Also explain the first few faults of each kind for each bot
    #[arg(long)]
    faults: bool,

    #[command(flatten)]
    showing: Showing,
}

impl Standings {
    pub fn run(self) -> Result<Exit> {
        let folder = self.run.folder()?;
        let saved = SavedRun::open(&folder)?;
        let ledger = Ledger::of(&saved)?;
        output::standings::show(saved.plan(), &ledger, Some(&folder), &self.showing)?;
        if self.faults {
            for report in broadside_matches::Standings::new(saved.plan(), &ledger).faults {
                let explained = output::fault(&report, Some(&folder));
                match self.showing.format {
                    Format::Table => output::print(explained)?,
                    _ => output::note(explained),
                }
            }
        }
        Ok(Exit::Done)
    }
}
