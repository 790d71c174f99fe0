pub(super) mod story;

use broadside_matches::{Error, GameId, Rerun, Result, SavedGame, SavedRun, Standing};
use broadside_text::{excerpt, listed};
use clap::Args;

use crate::exit::Exit;
use crate::flags::WhichRun;
use crate::output;

/// Show one game of a saved run, turn by turn
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside replay --game 3
  broadside replay autumn --game 12.3 --input-for ada | python3 ada.py")]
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
        match &self.input_for {
            Some(name) => print_input(&saved, id, name)?,
            None => saved.with_game(id, |game| story::tell(game, self.turn))?,
        }
        Ok(Exit::Done)
    }
}

/// One process may play many games, so its input begins with the game that it was started for.
fn print_input(saved: &SavedRun, id: GameId, name: &str) -> Result<()> {
    let (attempt, seat) = saved.with_game(id, |game| {
        let seat = seat_of(game, name)?;
        if game.record()?.seats[seat]
            .fault
            .as_ref()
            .is_some_and(|fault| fault.request.is_none())
        {
            return Err(Error::input(format!(
                "{name} was sent nothing in game {id}"
            )));
        }
        if game.standing == Standing::Superseded {
            output::warning("a bot of this game has changed since it was played");
        }
        Ok((game.attempt, seat))
    })?;
    let leads_up = |game: &SavedGame| game.attempt == attempt && game.id <= id;
    let mut started = id;
    saved.for_each_game(|game| {
        if leads_up(game) && game.record()?.seats[seat].fresh {
            started = game.id;
        }
        Ok(())
    })?;
    saved.for_each_game(|game| match leads_up(game) && game.id >= started {
        true => output::print_raw(
            &Rerun::new(game.plan, game.fixture, &game.record()?).input_for(seat)?,
        ),
        false => Ok(()),
    })
}

fn seat_of(game: &SavedGame, name: &str) -> Result<usize> {
    let names = (0..game.fixture.seats.len()).map(|seat| game.name(seat));
    names
        .clone()
        .position(|seated| seated == name)
        .ok_or_else(|| {
            let (name, players) = (excerpt(name, 80), listed(names, "and"));
            Error::input(format!(
                "`{name}` did not play game {}; {players} did",
                game.id
            ))
        })
}
