use std::path::PathBuf;

use broadside_analysis::{BOARD_LEGEND, GameEnd, Position, Transcript};
use broadside_matches::{
    Error, FaultReport, GameId, GameRecord, GameStatus, Result, SavedGame, SavedRun, SeatRecord,
};
use broadside_protocol::Outcome;
use broadside_text::{counted, listed, printable, shown_path};
use clap::Args;

use crate::exit::Exit;
use crate::flags::WhichRun;
use crate::output::{self, BOLD, OutputFile, print};

/// Show one game of a saved run, turn by turn
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside replay --game 3 --short
  broadside replay --game 3 --turn 10-14
  broadside replay autumn --game 12.3 --input-for ada --turn 12 --out input.jsonl")]
pub struct Replay {
    #[command(flatten)]
    run: WhichRun,

    /// 12.3 is the third game of match 12; in a run of one match, 3 is enough
    #[arg(long, value_name = "ID")]
    game: String,

    /// Show only these turns, such as 12, 10-14 or 30-; 0 is the placing of the fleets
    #[arg(long, alias = "turns", value_name = "N|FROM-TO", value_parser = Turns::parse)]
    turn: Option<Turns>,

    /// Show only the moves, one a line, without boards or logs
    #[arg(long, conflicts_with = "input_for")]
    short: bool,

    /// Print just what this bot's process had read by the end of the game, or by --turn
    #[arg(long, value_name = "NAME", help_heading = "For a debugger")]
    input_for: Option<String>,

    /// Leave the earlier games of the same process out of that input
    #[arg(long, requires = "input_for", help_heading = "For a debugger")]
    one_game: bool,

    /// Write that input to a file, in UTF-8 whatever the shell
    #[arg(
        long,
        value_name = "FILE",
        requires = "input_for",
        help_heading = "For a debugger"
    )]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
struct Turns {
    first: u16,
    /// `None` is the end of the game.
    last: Option<u16>,
}

impl Turns {
    fn parse(text: &str) -> std::result::Result<Turns, String> {
        let ends = text.split_once("..").or(text.split_once('-'));
        let (first, last) = ends.unwrap_or((text, text));
        let number = |text: &str| {
            let number = text.trim().parse::<u16>();
            number.map_err(|_| "write a turn such as 12, or a range such as 10-14 or 30-")
        };
        let last = (!last.is_empty()).then(|| number(last)).transpose()?;
        match (number(first)?, last) {
            (first, Some(last)) if last < first => Err(format!(
                "the range runs backwards; did you mean {last}-{first}?"
            )),
            (first, last) => Ok(Turns { first, last }),
        }
    }

    fn contains(self, turn: u16) -> bool {
        self.first <= turn && self.last.is_none_or(|last| turn <= last)
    }
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        let saved = self.run.open()?;
        let id = saved.game_id(&self.game)?;
        match &self.input_for {
            Some(name) => self.give_input(&saved, id, name)?,
            None => saved.with_game(id, |game| self.print_game(game))?,
        }
        Ok(Exit::Done)
    }

    fn give_input(&self, saved: &SavedRun, game: GameId, bot: &str) -> Result<()> {
        if self.turn.is_some_and(|it| it.last != Some(it.first)) {
            return Err(Error::input(
                "a bot's input always begins with the game, so with --input-for give one --turn \
                 to stop at, not a range",
            ));
        }
        let (turn, one_game) = (self.turn.map(|turns| turns.first), self.one_game);
        let position = Position {
            game,
            bot,
            turn,
            one_game,
        };
        if let Some(path) = &self.out {
            let (file, mut input) = (OutputFile::new(path, "--out", "input.jsonl")?, Vec::new());
            let mut games = 0;
            position.input(saved, |lines| {
                games += 1;
                input.extend_from_slice(lines);
                Ok(())
            })?;
            file.write(&input)?;
            let (path, games) = (shown_path(path), counted(games, "game"));
            output::note(format!(
                "wrote {path}, which holds {games}; a starter reads it with --input"
            ));
        } else {
            position.input(saved, output::print_raw)?;
        }
        if saved.with_game(game, |game| Ok(game.status == GameStatus::Superseded))? {
            output::warning("a bot of this game has changed since it was played");
        }
        Ok(())
    }

    fn print_game(&self, saved: &SavedGame) -> Result<()> {
        let (id, record, rules) = (saved.id, saved.record()?, &saved.plan.rules);
        let (shown, turns) = (self.turn.unwrap_or_default(), record.seats.iter());
        let turns = turns.map(SeatRecord::last_turn).max().unwrap_or(0);
        if shown.first > turns {
            let turns = counted(turns, "turn");
            return Err(Error::input(format!("game {id} has only {turns}")));
        }
        let mut names: Vec<&str> = (0..record.seats.len()).map(|at| saved.name(at)).collect();
        names.resize(rules.players(), "target");
        let (rules, players, first) = (rules.name(), listed(&names, "and"), names[record.first]);
        let title = format!("Game {id} of {rules}, between {players}; {first} starts");
        print(format!(
            "{BOLD}{}{BOLD:#}",
            output::folded(&printable(&title))
        ))?;
        let transcript = Transcript::new(saved, &record, &names, output::columns());
        match self.short {
            true => print_moves(transcript, shown)?,
            false => print_turns(transcript, shown)?,
        }
        print_result(saved, &record)
    }
}

fn print_moves(mut transcript: Transcript, shown: Turns) -> Result<()> {
    while let Some((turn, sentence)) = transcript.next_move()? {
        if shown.contains(turn) {
            print(format!("{turn:>3}  {sentence}"))?;
        }
    }
    Ok(())
}

fn print_turns(mut transcript: Transcript, shown: Turns) -> Result<()> {
    print(BOARD_LEGEND)?;
    while let Some((turn, lines)) = transcript.next_turn()? {
        let heading = match turn {
            _ if !shown.contains(turn) => continue,
            0 => "Placing".into(),
            _ => format!("Turn {turn}"),
        };
        let boards = transcript.boards();
        print(format!("\n{BOLD}{heading}{BOLD:#}\n{lines}\n{boards}"))?;
    }
    Ok(())
}

fn print_result(saved: &SavedGame, record: &GameRecord) -> Result<()> {
    let end = GameEnd::of(saved.plan, saved.fixture, record)?;
    print(format!("\n{BOLD}Result{BOLD:#}: {}", printable(&end.words)))?;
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
