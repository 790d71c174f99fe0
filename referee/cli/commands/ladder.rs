use std::path::PathBuf;
use std::time::Duration;

use broadside_course::{Inbox, add_class, run_following};
use broadside_launch::clean_name;
use broadside_matches::{Error, Logs, MAX_ROUNDS, Result, Status};
use broadside_process::catch_interrupts;
use broadside_runs::{
    LadderRequest, LadderRun, Machine, RunEnd, Terms, USUAL_MARGIN, add_to_ladder, retire,
    run_ladder, values,
};
use broadside_text::listed;
use clap::{Args, Subcommand};

use crate::exit::Exit;
use crate::flags::{MachineFlags, PublicFlag, Showing, TermFlags, entry, one_of, up_to};
use crate::output::{self, Format};
use crate::progress::Progress;

/// Keep a ladder for a term, with version after version of each bot
#[derive(Args)]
#[command(after_help = "\
A ladder is a folder, and a run like any other to standings, report, replay, games and coach.

Example:
  broadside ladder add autumn builtin:random builtin:hunter ada
  broadside ladder run autumn --for 20m
  broadside standings autumn --history")]
pub struct Ladder {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Add(Box<Add>),
    Run(Run),
    /// Take a bot out of the table; its games still count for the ratings of the others
    Retire {
        /// The ladder's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// A name, or one of its versions, as in ada@2
        name: String,
    },
}

/// Enter new and changed bots as their next versions
#[derive(Args)]
#[command(after_help = "\
The first call makes the ladder, and fixes the flags that decide its games; a match has 10 games \
unless you say otherwise. A version that does not build, or forfeits a trial game, is refused, and \
the one before it plays on.

Example:
  broadside ladder add autumn builtin:hunter ada --rules classic
  broadside ladder add autumn --submissions download.zip --versions-a-day 3")]
struct Add {
    /// The ladder's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Files, folders, command lines in quotes, or builtin:NAME
    #[arg(value_name = "BOT", required_unless_present_any = ["submissions", "versions_a_day"])]
    bots: Vec<String>,

    /// Enter a class: a folder or zip, as `grade` reads them. Its bots are always confined
    #[arg(long, value_name = "PATH")]
    submissions: Option<PathBuf>,

    /// Call students by made-up names, which this file keeps
    #[arg(long, value_name = "FILE", requires = "submissions", num_args = 0..=1, default_missing_value = "pseudonyms.csv")]
    pseudonyms: Option<PathBuf>,

    /// Try again the submissions that were refused, as after installing a library
    #[arg(long, requires = "submissions")]
    retry: bool,

    /// The name of a single bot
    #[arg(long, conflicts_with = "submissions")]
    name: Option<String>,

    /// Let the older version play on beside the new one
    #[arg(long)]
    keep: bool,

    /// The most versions that one name may enter in 24 hours [default: off]
    #[arg(long, value_name = "N|off", value_parser = limit)]
    versions_a_day: Option<Limit>,

    #[command(flatten)]
    terms: TermFlags,

    /// Bots tried at once [default: the usable cores]
    #[arg(long, short, value_name = "N", value_parser = up_to(broadside_runs::MAX_JOBS), help_heading = "The machine")]
    jobs: Option<u16>,

    /// How much to save of each bot's log and `debug`; `all` is for bots of your own [default: capped]
    #[arg(long, value_parser = one_of(Logs::ALL), ignore_case = true, help_heading = "Output")]
    logs: Option<Logs>,

    /// How to print the results
    #[arg(long, default_value_t = Format::Table, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = one_of(&[Format::Table, Format::Json]))]
    format: Format,
}

#[derive(Clone, Copy)]
struct Limit(Option<u32>);

fn limit(text: &str) -> values::Parsed<Limit> {
    match text.parse() {
        Ok(count @ 1..) => Ok(Limit(Some(count))),
        _ if text.eq_ignore_ascii_case("off") => Ok(Limit(None)),
        _ => Err("expected a number from 1 up, or off".into()),
    }
}

/// Play the matches that teach most, and print the standings
#[derive(Args)]
#[command(after_help = "\
With no limit, it plays until there is nothing more to learn. It may be killed at any moment.

Example:
  broadside ladder run autumn --for 20m
  broadside ladder run autumn --follow inbox")]
struct Run {
    /// The ladder's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Play for this long, such as 20m
    #[arg(long = "for", value_name = "TIME", value_parser = values::time)]
    time: Option<u32>,

    /// Play this many matches
    #[arg(long, value_name = "N", value_parser = up_to(MAX_ROUNDS))]
    matches: Option<u32>,

    /// Go on until stopped, take in the submissions at this path as they change, and rest when there
    /// is nothing to learn
    #[arg(long, value_name = "PATH")]
    follow: Option<PathBuf>,

    /// Call students by made-up names, which this file keeps
    #[arg(long, value_name = "FILE", requires = "follow", num_args = 0..=1, default_missing_value = "pseudonyms.csv")]
    pseudonyms: Option<PathBuf>,

    /// There is nothing to learn once each bot's own games give its rating to within this
    #[arg(long, value_name = "ELO", default_value_t = USUAL_MARGIN, value_parser = up_to(1_000_u16))]
    margin: u16,

    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    audience: PublicFlag,
}

impl Ladder {
    pub fn run(self) -> Result<Exit> {
        match self.action {
            Action::Add(add) => add.run(),
            Action::Run(run) => run.run(),
            Action::Retire { folder, name } => {
                let retired = retire(&folder, &name, &catch_interrupts())?;
                output::print(format!("retired {}", listed(retired, "and"))).map(|()| Exit::Done)
            }
        }
    }
}

impl Add {
    fn run(self) -> Result<Exit> {
        let (cancel, progress) = (catch_interrupts(), Progress::new(false));
        let mut entries = self
            .bots
            .iter()
            .map(|it| entry(it))
            .collect::<Result<Vec<_>>>()?;
        match (&self.name, &mut entries[..]) {
            (None, _) => {}
            (Some(name), [entry]) => entry.name = Some(clean_name(name)),
            (Some(_), _) => {
                return Err(Error::input(
                    "--name is for a single bot; name each of several as NAME=BOT",
                ));
            }
        }
        let request = LadderRequest {
            folder: self.folder,
            terms: Terms {
                logs: self.logs,
                ..self.terms.terms()
            },
            machine: Machine {
                jobs: self.jobs,
                pin: None,
            },
            versions_a_day: self.versions_a_day.map(|it| it.0),
            keep: self.keep,
        };
        let inbox = self.submissions.map(|path| Inbox {
            path,
            pseudonyms: self.pseudonyms,
            retry: self.retry,
        });
        let class = inbox
            .map(|it| add_class(&request, &it, &progress, &cancel))
            .transpose()?;
        let own = match class.is_some() && entries.is_empty() {
            true => Vec::new(),
            false => add_to_ladder(&request, &entries, &progress, &cancel)?,
        };
        drop(progress);
        // A class nearly always has a broken hand-in, which must not stop a script.
        let passed = own.iter().all(|it| it.status != Status::Refused);
        output::ladder::show_added(&own, &class.unwrap_or_default(), self.format)?;
        Ok(Exit::of_test(passed))
    }
}

impl Run {
    fn run(mut self) -> Result<Exit> {
        let cancel = catch_interrupts();
        self.showing.public = self.audience.public;
        let progress = Progress::for_audience(self.machine.watch, self.showing.public)?;
        let request = LadderRun {
            folder: self.folder,
            time: self.time.map(|ms| Duration::from_millis(ms.into())),
            matches: self.matches,
            margin: self.margin,
            rests: self.follow.is_some(),
            machine: self.machine.machine(),
        };
        let outcome = match self.follow {
            Some(path) => {
                let inbox = Inbox {
                    path,
                    pseudonyms: self.pseudonyms,
                    retry: false,
                };
                run_following(&request, &inbox, &progress, &cancel)?
            }
            None => run_ladder(&request, &progress, &cancel)?,
        };
        drop(progress);
        output::standings::show(
            &outcome.plan,
            &outcome.tally,
            outcome.folder.as_ref(),
            &[],
            &self.showing,
        )?;
        Ok(if outcome.end == RunEnd::Cancelled {
            Exit::Interrupted
        } else {
            Exit::Done
        })
    }
}
