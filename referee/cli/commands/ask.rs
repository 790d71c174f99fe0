use broadside_analysis::Tense;
use broadside_matches::Result;
use broadside_process::catch_interrupts;
use broadside_runs::values::{self, TurnTime};
use broadside_runs::{AskRequest, Choice, Reconsidered, ask_again};
use broadside_text::printable;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{WhichRun, entry, one_of};
use crate::output::{self, BOLD, Format, print};
use crate::progress::Progress;

/// Ask a changed bot what it would now do at one turn of a saved game
#[derive(Args)]
#[command(after_help = "\
The bot is sent all that the player was sent up to that turn. Nothing is saved.

Example:
  broadside ask my_bot.py --game 3 --turn 12
  broadside ask builtin:admiral autumn --game 12.3 --turn 12 --bot ada")]
pub struct Ask {
    /// A file, a folder, a command line in quotes, or builtin:NAME
    #[arg(value_name = "BOT")]
    source: String,

    #[command(flatten)]
    run: WhichRun,

    /// 12.3 is the third game of match 12; in a run of one match, 3 is enough
    #[arg(long, value_name = "ID")]
    game: String,

    /// The turn to ask about; 0 is the placing of the fleet
    #[arg(long, value_name = "N")]
    turn: u16,

    /// The player whose place it takes [default: the one of the same name, or the only one]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,

    /// Leave out the earlier games that the player's process had played
    #[arg(long)]
    one_game: bool,

    /// What every reply may take, or `off` for no clock [default: as in the run]
    #[arg(long, value_name = "TIME", value_parser = values::turn_time)]
    turn_time: Option<TurnTime>,

    /// Show every line to and from the bot, and its log, on stderr
    #[arg(long)]
    watch: bool,

    /// How to print the answer
    #[arg(long, value_parser = one_of(&[Format::Table, Format::Json]), ignore_case = true, default_value_t = Format::Table)]
    format: Format,
}

impl Ask {
    pub fn run(self) -> Result<Exit> {
        let request = AskRequest {
            asked: entry(&self.source)?,
            folder: self.run.run,
            game: self.game,
            turn: self.turn,
            bot: self.bot,
            one_game: self.one_game,
            turn_time: self.turn_time,
        };
        let found = ask_again(&request, &Progress::new(self.watch), &catch_interrupts())?;
        match self.format {
            Format::Json => output::print_json(&found)?,
            _ => show(&found)?,
        }
        Ok(Exit::Done)
    }
}

fn show(found: &Reconsidered) -> Result<()> {
    let (game, turn) = (found.game, found.turn);
    let (player, asked) = (printable(&found.bot), printable(&found.asked));
    print(format!(
        "{BOLD}Game {game}, turn {turn}, on what {player} had been told{BOLD:#}"
    ))?;
    print_choices("Then", &found.then, &player, Tense::Past)?;
    print_choices("Now", &found.now, &asked, Tense::Present)?;
    match &found.fault {
        Some(fault) => print(output::fault(fault, None).trim_end())?,
        None if found.same => print("\nIt does the same as then.")?,
        None => print("\nIt does something else now.")?,
    }
    let Some(earlier) = found.first_difference else {
        return Ok(());
    };
    let when = match earlier {
        0 => "at placement".into(),
        _ => format!("on turn {earlier}"),
    };
    print(output::folded(&format!(
        "Its play first differs {when}, but it was told the results of what {player} did then. So \
         this answer holds only if it learns where it has fired from each `result`."
    )))
}

fn print_choices(heading: &str, choices: &[Choice], name: &str, tense: Tense) -> Result<()> {
    let lines = choices.iter().map(|choice| {
        let sentence = printable(&choice.narration.sentence(name, tense));
        let sentence = output::folded(&format!("  {sentence}"));
        format!(
            "{sentence}\n{}{}",
            choice.narration.fleet_lines(),
            choice.remarks.lines()
        )
    });
    match String::from_iter(lines) {
        lines if lines.is_empty() => Ok(()),
        lines => print(format!("\n{BOLD}{heading}{BOLD:#}\n{}", lines.trim_end())),
    }
}
