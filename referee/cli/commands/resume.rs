use broadside_matches::{Error, Plan, Result, Writer};
use broadside_text::{excerpt, listed};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Machine, Showing, WhichRun};
use crate::run::Run;

/// Finish an interrupted run
#[derive(Args)]
#[command(after_help = "\
A match that was cut short is played again from its start.

Example:
  broadside resume
  broadside resume autumn --jobs 4")]
pub struct Resume {
    #[command(flatten)]
    run: WhichRun,

    /// Treat this bot as changed, whatever its files say
    #[arg(long, value_name = "NAME")]
    changed: Vec<String>,

    /// Treat this bot as unchanged, whatever its files say
    #[arg(long, value_name = "NAME")]
    unchanged: Vec<String>,

    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    showing: Showing,
}

impl Resume {
    pub fn run(self) -> Result<Exit> {
        let folder = self.run.folder()?;
        let (writer, saved) = Writer::reopen(&folder)?;
        self.refuse_changed_bots(saved.plan())?;
        Run::resume(folder, writer, &saved)?.play_and_show(&self.machine, &self.showing)
    }

    fn refuse_changed_bots(&self, plan: &Plan) -> Result<()> {
        let mut named = self.changed.iter().chain(&self.unchanged);
        if let Some(name) = named.find(|name| plan.entrants.iter().all(|bot| bot.name != **name)) {
            return Err(Error::input(format!(
                "no bot in this run is called `{}`",
                excerpt(name, 80)
            )));
        }
        let mut changed = Vec::new();
        for bot in plan
            .entrants
            .iter()
            .filter(|bot| !self.unchanged.contains(&bot.name))
        {
            if self.changed.contains(&bot.name) || bot.has_changed()? {
                changed.push(format!("{} ({})", bot.name, bot.source));
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        Err(Error::input(format!(
            "{} {} changed since this run began, so old and new games would not belong in one \
             table. Put the old files back, or use --unchanged NAME if it plays as before",
            listed(&changed, "and"),
            if changed.len() == 1 { "has" } else { "have" },
        )))
    }
}
