mod class;
mod entries;
mod file;
mod season;
mod shape;

use broadside_launch::Source;
use broadside_matches::{Claim, Error, Plan, Result, RunFolder, SavedRun};
use broadside_sample_bots::NAMES;
use clap::Args;

use self::entries::Entry;
use self::shape::Shape;
use crate::exit::Exit;
use crate::flags::{Changes, Cluster, Machine, Saving, Showing, Terms, sources};
use crate::run::Run;
use crate::slurm;

const USUAL_GAMES: u32 = 100;

/// Play a tournament
#[derive(Args)]
#[command(after_help = "\
Run a round-robin or a gauntlet again with the same --out, and it plays only what is missing: the \
matches of a new or changed bot, or more rounds. What you leave out is taken from the saved run.

Example:
  broadside league
  broadside league bots/*.py builtin:hunter --rules classic --out autumn
  broadside league cup.toml --style knockout
  broadside league autumn.toml --out autumn --slurm 20 --sbatch \"--time=30\"")]
pub struct League {
    /// Files, folders, command lines in quotes, builtin:NAME, or a league file [default: the
    /// built-in bots]
    #[arg(value_name = "BOT|FILE.toml")]
    bots: Vec<String>,

    #[command(flatten)]
    class: class::Class,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    cluster: Cluster,

    #[arg(skip)]
    entries: Vec<Entry>,
    #[arg(skip)]
    file: Option<std::path::PathBuf>,
}

impl League {
    pub fn run(mut self) -> Result<Exit> {
        self.take_file()?;
        let _copies = self.take_class()?;
        let named = sources(&self.bots)?.into_iter();
        let named = named.map(|source| Entry::new(source, &self.terms));
        self.entries.extend(named);
        self.check_cluster()?;
        let out = self.saving.out.as_deref().map(RunFolder::at);
        let run = match out.filter(RunFolder::holds_run) {
            Some(folder) => self.go_on(folder)?,
            None => Run::start(self.plan(None)?, &self.saving)?,
        };
        run.play_anywhere(&self.cluster, &self.changes, &self.machine, &self.showing)
    }

    fn check_cluster(&self) -> Result<()> {
        if self.cluster.shard.is_some() && !self.changes.changed.is_empty() {
            return Err(Error::input(
                "--changed cannot go with --shard, since each shard would count another change; \
                 edit one of the bot's files instead",
            ));
        }
        if self.cluster.slurm.is_some() && self.saving.no_save {
            return Err(Error::input(
                "--slurm cannot go with --no-save: the tasks hand in their games as records",
            ));
        }
        self.cluster.check()
    }

    fn go_on(&self, folder: RunFolder) -> Result<Run> {
        let (claim, mut saved) = Claim::take(&folder, self.cluster.shard)?;
        season::require_league(&folder, &saved)?;
        let wanted = self.plan(Some(&saved))?;
        let (plan, news) = season::next_plan(&folder, &saved, wanted)?;
        saved.adopt(plan);
        let run = Run::resume(folder, claim, &saved)?;
        news.tell();
        Ok(run)
    }

    /// What was asked for, with all that was left out taken from `saved`.
    fn plan(&self, saved: Option<&SavedRun>) -> Result<Plan> {
        let before = saved.map(SavedRun::plan);
        let terms = self.terms.or(&before.map(Terms::of).unwrap_or_default());
        let entries = match before {
            _ if !self.entries.is_empty() => self.entries.clone(),
            Some(plan) => entries::again(plan, &self.terms),
            None if self.file.is_some() => {
                return Err(Error::input(
                    "the league file names no bot; add a [[bot]] with a `path` or a `command` for each",
                ));
            }
            None => builtins(terms.rules()?.players(), &self.terms),
        };
        let veterans = saved.map_or(&[][..], SavedRun::all_entrants);
        let entrants = entries::enrol(&entries, &terms, veterans, &self.changes)?;
        let style = self
            .shape
            .style(entrants.len(), before.map(|plan| &plan.style))?;
        let plan = Plan {
            shard: self.cluster.shard,
            secrets: self.secrets(),
            anonymous: self.class.is_anonymous(before)?,
            ..terms.plan(style, USUAL_GAMES, entrants)?
        };
        plan.check()?;
        if plan.shard.is_some() && terms.seed.is_none() {
            return Err(Error::input(
                "--shard needs a --seed, the same for every shard, so that they play one league",
            ));
        }
        if self.cluster.slurm.is_some() {
            slurm::check(&plan)?;
        }
        Ok(plan)
    }
}

/// Each once, or as often as it takes to fill the seats.
fn builtins(seats: usize, terms: &Terms) -> Vec<Entry> {
    let names = NAMES.iter().cycle().take(NAMES.len().max(seats));
    let entries = names.map(|&name| Entry::new(Source::Builtin(name.into()), terms));
    entries.collect()
}
