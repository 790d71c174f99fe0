use broadside_analysis::{BOARD_LEGEND, Transcript, input_for};
use broadside_matches::{Error, FaultReport, GameStatus, Result, SavedGame, SeatRecord};
use broadside_protocol::Outcome;
use broadside_text::{counted, listed, printable};
use clap::Args;

use crate::exit::Exit;
use crate::flags::WhichRun;
use crate::output::{self, BOLD, print};

/// Show one game of a saved run, turn by turn
#[derive(Args)]
#[command(after_help = format!("\
Example:
  broadside replay --game 3
  broadside replay autumn --game 12.3 --input-for ada | {} ada.py", if cfg!(windows) { "python" } else { "python3" }))]
pub struct Replay {
    #[command(flatten)]
    run: WhichRun,

    /// 12.3 is the third game of match 12; in a run of one match, 3 is enough
    #[arg(long, value_name = "ID")]
    game: String,

    /// Show only this turn; 0 is the placing of the fleets
    #[arg(long, value_name = "N")]
    turn: Option<u16>,

    /// Print just what this bot's process had read by the end of the game
    #[arg(long, value_name = "NAME", conflicts_with = "turn")]
    input_for: Option<String>,
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        let saved = self.run.open()?;
        let id = saved.game_id(&self.game)?;
        if let Some(name) = &self.input_for {
            input_for(&saved, id, name, output::print_raw)?;
            if saved.with_game(id, |game| Ok(game.status == GameStatus::Superseded))? {
                output::warning("a bot of this game has changed since it was played");
            }
        } else {
            saved.with_game(id, |game| print_game(game, self.turn))?;
        }
        Ok(Exit::Done)
    }
}

fn print_game(saved: &SavedGame, only_turn: Option<u16>) -> Result<()> {
    let (id, record, rules) = (saved.id, saved.record()?, &saved.plan.rules);
    let last_turn = |seat: &SeatRecord| seat.fault.as_ref().map_or(seat.turns, |fault| fault.turn);
    let turns = record.seats.iter().map(last_turn).max().unwrap_or(0);
    if only_turn.is_some_and(|turn| turn > turns) {
        let turns = counted(turns, "turn");
        return Err(Error::input(format!("game {id} has only {turns}")));
    }
    let mut names: Vec<&str> = (0..record.seats.len()).map(|at| saved.name(at)).collect();
    names.resize(rules.players(), "target");
    let (rules, players, first) = (rules.name(), listed(&names, "and"), names[record.first]);
    let title = format!("Game {id} of {rules}, between {players}; {first} starts");
    let title = output::folded(&printable(&title));
    print(format!("{BOLD}{title}{BOLD:#}\n{BOARD_LEGEND}"))?;
    let mut transcript = Transcript::new(saved, &record, &names, output::columns());
    while let Some((turn, lines)) = transcript.next_turn()? {
        let heading = match turn {
            _ if only_turn.is_some_and(|only| only != turn) => continue,
            0 => "Placing".into(),
            _ => format!("Turn {turn}"),
        };
        let boards = transcript.boards();
        print(format!("\n{BOLD}{heading}{BOLD:#}\n{lines}\n{boards}"))?;
    }
    print(format!("\n{BOLD}Result{BOLD:#}: {}", record.end.phrase()))?;
    let (ending, seats) = (record.ending(), record.seats.iter().enumerate());
    for (seat, played) in seats.clone() {
        let outcome = match ending.outcome(seat) {
            Outcome::Win => "wins",
            Outcome::Draw => "draws",
            Outcome::Loss => "loses",
        };
        let (name, turns) = (printable(saved.name(seat)), counted(played.turns, "turn"));
        let place = played.place;
        print(format!("  {place}. {name} {outcome}, after {turns}"))?;
    }
    seats
        .filter_map(|(seat, played)| FaultReport::of(saved.name(seat), saved.id, played))
        .try_for_each(|report| print(output::fault(&report, None).trim_end()))
}
