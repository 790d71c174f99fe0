use std::path::{Path, PathBuf};

use broadside_course::enter_class;
use broadside_matches::{Error, LeagueStyle, MAX_BOTS, MAX_ROUNDS, Result};
use broadside_process::catch_interrupts;
use broadside_runs::{LeagueRequest, Shape, play_league};
use broadside_text::excerpt;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{ChangeFlags, ClusterFlags, PublicFlag, RunFlags, entry, one_of, up_to};
use crate::outcome;
use crate::progress::Progress;

/// Play a tournament
#[derive(Args)]
#[command(after_help = "\
Run a round-robin or a gauntlet again with the same --out, and it plays only what is missing: the \
matches of a new or changed bot, or more rounds. What you leave out is taken from the saved run.

Example:
  broadside league
  broadside league bots/*.py builtin:hunter --rules classic --out autumn
  broadside league cup.toml --style knockout
  broadside league --style knockout --from autumn --top 8
  broadside league autumn.toml --out autumn --slurm 20 --sbatch \"--time=30\"")]
pub struct League {
    /// Files, folders, command lines in quotes, builtin:NAME, or a league file [default: the
    /// built-in bots]
    #[arg(value_name = "BOT|FILE.toml")]
    bots: Vec<String>,

    /// Enter a class: a folder or zip, as from Moodle, Canvas or Gradescope. Turns the sandbox on
    #[arg(long, value_name = "PATH", conflicts_with = "logs")]
    submissions: Option<PathBuf>,

    /// Call students by made-up names, which this file keeps from one league to the next
    #[arg(long, value_name = "FILE", requires = "submissions", num_args = 0..=1, default_missing_value = "pseudonyms.csv")]
    pseudonyms: Option<PathBuf>,

    /// Enter the bots of a ladder or league, in the order of its table and on its terms
    #[arg(long, value_name = "RUN", conflicts_with = "submissions")]
    from: Option<PathBuf>,

    /// Enter only so many from the top of that table
    #[arg(long, value_name = "N", requires = "from", value_parser = up_to(MAX_BOTS as u16))]
    top: Option<u16>,

    /// A gauntlet is the first bot against the others; a knockout seeds the bots in the order given
    /// [default: round-robin]
    #[arg(long, value_parser = one_of(LeagueStyle::ALL), ignore_case = true)]
    style: Option<LeagueStyle>,

    /// Matches for each pairing, or the rounds of a Swiss [default: 1; in Swiss, enough for the field]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_ROUNDS))]
    rounds: Option<u32>,

    /// Thin a round-robin to this many opponents for each bot, drawn by lot
    #[arg(long, value_name = "N", value_parser = up_to(MAX_BOTS as u16))]
    opponents: Option<u16>,

    #[command(flatten)]
    flags: RunFlags,
    #[command(flatten)]
    audience: PublicFlag,
    #[command(flatten)]
    changes: ChangeFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl League {
    pub fn run(self) -> Result<Exit> {
        let cancel = catch_interrupts();
        let mut showing = self.flags.showing;
        let mut request = LeagueRequest {
            shape: Shape {
                style: self.style,
                rounds: self.rounds,
                opponents: self.opponents.map(usize::from),
            },
            options: self.flags.options(),
            changes: self.changes.changes(),
            cluster: self.cluster.cluster(),
            ..LeagueRequest::default()
        };
        let (files, bots): (Vec<_>, Vec<_>) = self.bots.iter().partition(|it| is_league_file(it));
        match files[..] {
            [] => {}
            [file] => showing.format = showing.format.or(request.fill_from_file(file.as_ref())?),
            [first, second, ..] => {
                let (first, second) = (excerpt(first, 200), excerpt(second, 200));
                return Err(Error::input(format!(
                    "a league has one file, but both `{first}` and `{second}` were given"
                )));
            }
        }
        showing.public = self.audience.public || request.public;
        let progress = Progress::for_audience(self.flags.machine.watch, showing.public)?;
        let pseudonyms = self.pseudonyms.as_deref();
        let enter = |class| enter_class(&mut request, class, pseudonyms, &progress, &cancel);
        let _unsaved_copies = self.submissions.as_deref().map(enter).transpose()?;
        if let Some(run) = &self.from {
            request.enter_finalists(run, self.top.map(usize::from), &progress)?;
        }
        for bot in bots {
            request.entries.push(entry(bot)?);
        }
        let outcome = play_league(&request, &progress, &cancel)?;
        drop(progress);
        outcome::show(&outcome, &request.cluster, &showing)
    }
}

/// Tells a league file from a bot's command line, which may end in `.toml` too.
fn is_league_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let ending = path.extension().unwrap_or_default();
    let is_toml = ending.eq_ignore_ascii_case("toml");
    is_toml && !path.is_dir() && (path.exists() || !argument.contains(' '))
}
