use broadside_matches::{Error, Plan, Result, Style, Targets};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Machine, Saving, Showing, Terms, sources};
use crate::run::{Run, prepare_bots};

/// Count the turns and shots that bots need to sink the same fleets
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("first", |flag| flag.hide(true)),
    after_help = "\
Each bot plays ordinary games against an opponent who never fires. A game that it does not win \
counts as max_turns full salvos.

Example:
  broadside score my_bot.py builtin:hunter --rules classic
  broadside score builtin:hunter --fleets-from my_bot.py"
)]
pub struct Score {
    /// Files, folders, command lines in quotes, or builtin:NAME
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,

    /// Fleets for each bot to sink
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=i64::from(Targets::MAX_FLEETS)))]
    fleets: u32,

    /// Fire at the fleets that this bot lays [default: uniformly random fleets]
    #[arg(long, value_name = "BOT")]
    fleets_from: Option<String>,

    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    showing: Showing,
}

impl Score {
    pub fn run(self) -> Result<Exit> {
        if self.terms.games.is_some() || self.terms.first.is_some() {
            return Err(Error::input(
                "`score` has no --games or --first: only the bot fires, at as many fleets as \
                 --fleets says",
            ));
        }
        let entrants = self.terms.entrants(sources(&self.bots)?)?;
        let games = Targets::GAMES_A_MATCH;
        let mut plan = self.terms.plan(Style::alone(), games, entrants)?;
        plan.style = Style::Score(match &self.fleets_from {
            None => Targets::uniform(&plan.rules, self.fleets)?,
            Some(layer) => self.fleets_of(layer, &mut plan)?,
        });
        Run::start(plan, &self.saving)?.play_and_show(&self.machine, &self.showing)
    }

    fn fleets_of(&self, layer: &String, scoring: &mut Plan) -> Result<Targets> {
        let layer = self.terms.entrants(sources(std::slice::from_ref(layer))?)?;
        // In the sandbox, those who fire may not read how the fleets were laid.
        scoring.secrets.extend(layer[0].source.files());
        let mut plan = Plan {
            secrets: Vec::new(),
            ..scoring.clone()
        };
        plan.entrants.splice(..0, layer);
        let bots = prepare_bots(&plan, self.saving.out.clone())?;
        Targets::laid_by(&plan, 0, &bots[0], self.fleets, broadside_check::diagnose)
    }
}
