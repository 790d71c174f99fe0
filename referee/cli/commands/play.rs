use std::sync::Mutex;

use broadside_console::{Console, check_terminal};
use broadside_launch::Source;
use broadside_matches::{
    Error, FaultReport, Fixture, GameRecord, Observer, Plan, Player, Result, Style,
};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Machine, Saving, Showing, Terms, sources};
use crate::output;
use crate::run::Run;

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
    terms: Terms,
    #[command(flatten)]
    saving: Saving,
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let plan = self.plan()?;
        check_terminal()?;
        let mut run = Run::start(plan.clone(), &self.saving)?;
        let (exit, faults) = at_the_console(&plan, &mut run)?;
        let folder = run.folder.as_ref();
        for report in &faults {
            output::note(output::fault(report, folder));
        }
        if exit == Exit::Interrupted {
            output::note("you left, and the game under way does not count");
        }
        if run.ledger.games() > 0 {
            let shown =
                output::standings::show(&plan, &run.ledger, folder, &[], &Showing::default());
            // After a hang-up there is nowhere to print.
            shown.or_else(|error| {
                if exit == Exit::Done {
                    Err(error)
                } else {
                    Ok(())
                }
            })?;
            if let Some(folder) = folder {
                let folder = output::quoted_path(folder.path());
                output::note(format!(
                    "see both fleets: broadside replay {folder} --game 1"
                ));
            }
        }
        Ok(exit)
    }

    fn plan(&self) -> Result<Plan> {
        let rules = self.terms.rules()?;
        if rules.players() != 2 {
            return Err(Error::input(format!(
                "`play` is for two, and `{}` is for {}; choose other --rules",
                rules.name(),
                rules.players()
            )));
        }
        let mut players = sources(std::slice::from_ref(&self.bot))?;
        players.insert(PERSON, Source::Person);
        let mut entrants = self.terms.entrants(players)?;
        (entrants[PERSON].clock.turn_ms, entrants[PERSON].memory) = (None, None);
        self.terms.plan(Style::Match { rounds: 1 }, 1, entrants)
    }
}

/// Nothing may be printed until this returns, and the terminal is as it was.
fn at_the_console(plan: &Plan, run: &mut Run) -> Result<(Exit, Vec<FaultReport>)> {
    let opponent = &plan.entrants[1 - PERSON].name;
    let table = Table {
        console: Console::open(&plan.rules, opponent, broadside_process::catch_interrupts())?,
        opponent,
        faults: Mutex::default(),
    };
    // A core held while a person thinks would be kept from other runs for nothing.
    let machine = Machine {
        pin: Some(false),
        ..Machine::default()
    };
    let exit = run.play(&machine, &table)?;
    if exit == Exit::Done {
        table.console.linger();
    }
    Ok((exit, table.faults.into_inner().unwrap_or_default()))
}

struct Table<'a> {
    console: Console<'a>,
    opponent: &'a str,
    faults: Mutex<Vec<FaultReport>>,
}

impl Observer for Table<'_> {
    fn game_played(&self, _: &Fixture, game: &GameRecord) {
        let report = FaultReport::of(self.opponent, game.id, &game.seats[1 - PERSON]);
        self.faults
            .lock()
            .expect("a panic ends the program")
            .extend(report);
    }

    fn substitute(&self, entrant: usize) -> Option<Box<dyn Player + '_>> {
        (entrant == PERSON).then(|| self.console.player())
    }
}
