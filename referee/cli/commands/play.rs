use std::sync::Mutex;

use broadside_console::{Console, check_terminal};
use broadside_matches::{FaultReport, Fixture, GameRecord, Observer, Plan, Player, Result};
use broadside_runs::{Cancel, Machine, Run, RunEnd, RunOutcome, plan_against_person};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{SavingFlags, Showing, TermFlags, entry};
use crate::output::{self, standings};

/// The person's place among the entrants, and so the person's seat.
const PERSON: usize = 0;

/// Play against a bot yourself, in the terminal
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.help("Games to play [default: 1]")),
    after_help = "\
The clock applies to the bot alone. The keys are shown as you play, and Ctrl-C leaves.

Example:
  broadside play builtin:hunter
  broadside play my_bot.py --rules classic --games 3"
)]
pub struct Play {
    /// A file, a folder, a command line in quotes, or builtin:NAME
    #[arg(value_name = "BOT")]
    bot: String,

    #[command(flatten)]
    terms: TermFlags,
    #[command(flatten)]
    saving: SavingFlags,
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let plan = plan_against_person(entry(&self.bot)?, &self.terms.terms())?;
        check_terminal()?;
        let cancel = broadside_process::catch_interrupts();
        let run = Run::start(plan.clone(), &self.saving.saving(), &cancel)?;
        let (outcome, faults) = at_the_console(&plan, run, &cancel)?;
        let (folder, has_left) = (outcome.folder.as_ref(), outcome.end == RunEnd::Cancelled);
        for report in &faults {
            output::note(output::fault(report, folder));
        }
        if has_left {
            output::note("you left, and the game under way does not count");
        }
        if outcome.tally.games() > 0 {
            let shown = standings::show(&plan, &outcome.tally, folder, &[], &Showing::default());
            // After a hang-up there is nowhere to print.
            if !has_left {
                shown?;
            }
            if let Some(replay) = folder.map(|it| output::command_on("replay", it.path())) {
                output::note(format!("see both fleets: {replay} --game 1"));
            }
        }
        match has_left {
            true => Ok(Exit::Interrupted),
            false => Ok(Exit::Done),
        }
    }
}

/// Plays the match on the screen. Nothing may be printed until this has given the terminal back.
fn at_the_console(
    plan: &Plan,
    run: Run,
    cancel: &Cancel,
) -> Result<(RunOutcome, Vec<FaultReport>)> {
    let opponent = &plan.entrants[1 - PERSON].name;
    let seat = PersonsSeat {
        console: Console::open(&plan.rules, opponent, cancel.clone())?,
        opponent,
        faults: Mutex::default(),
    };
    // A core held while a person thinks would be kept from other runs for nothing.
    let (jobs, pin) = (None, Some(false));
    let outcome = run.play_observed(Machine { jobs, pin }, &seat, None, cancel)?;
    if outcome.end == RunEnd::Finished {
        seat.console.linger();
    }
    Ok((outcome, seat.faults.into_inner().unwrap_or_default()))
}

/// Seats the person, and keeps the opponent's faults until they can be printed.
struct PersonsSeat<'a> {
    console: Console<'a>,
    opponent: &'a str,
    faults: Mutex<Vec<FaultReport>>,
}

impl Observer for PersonsSeat<'_> {
    fn game_played(&self, _: &Fixture, game: &GameRecord) {
        let report = FaultReport::of(self.opponent, game.id, &game.seats[1 - PERSON]);
        let mut faults = self.faults.lock().expect("a panic ends the program");
        faults.extend(report);
    }

    fn substitute(&self, entrant: usize) -> Option<Box<dyn Player + '_>> {
        (entrant == PERSON).then(|| self.console.player())
    }
}
