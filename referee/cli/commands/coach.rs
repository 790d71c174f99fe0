use broadside_analysis::coach::{Coaching, Sample, can_coach, coach_game};
use broadside_analysis::seat_of;
use broadside_matches::{Error, Result, SavedRun};
use broadside_runs::{Event, Events, no_such_bot};
use broadside_text::{counted, printable};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{WhichRun, one_of, up_to};
use crate::output::coaching::Lesson;
use crate::output::{self, Format};
use crate::progress::Progress;

const MOST_GAMES: u32 = 10_000;

/// Say which habits cost a bot most, by setting its shots against the odds
#[derive(Args)]
#[command(after_help = "\
The odds come only from what the bot had been told. The fleets must be moored.

Example:
  broadside coach --bot ada
  broadside coach autumn --bot ada --game 12.3")]
pub struct Coach {
    #[command(flatten)]
    run: WhichRun,

    /// The bot's name, as in the run's table
    #[arg(long, value_name = "NAME")]
    bot: String,

    /// Go through this game turn by turn; 12.3 is the third game of match 12
    #[arg(long, value_name = "ID")]
    game: Option<String>,

    /// Show only this turn of the game, with its board of odds
    #[arg(long, value_name = "N", requires = "game")]
    turn: Option<u16>,

    /// The most games to look at; from a larger run, a sample is drawn
    #[arg(long, value_name = "N", default_value_t = 100, conflicts_with = "game")]
    #[arg(value_parser = up_to(MOST_GAMES))]
    sample: u32,

    /// How to print the results
    #[arg(long, default_value_t = Format::Table, ignore_case = true)]
    #[arg(value_parser = one_of(&[Format::Table, Format::Json]))]
    format: Format,
}

impl Coach {
    pub fn run(self) -> Result<Exit> {
        let folder = self.run.folder()?;
        let saved = SavedRun::open(&folder)?;
        let rules = &saved.plan().rules;
        can_coach(rules)?;
        let coaching = match &self.game {
            Some(game) => self.one_game(&saved, game)?,
            None => self.whole_run(&saved)?,
        };
        let lesson = Lesson {
            coaching: &coaching,
            board: rules.board(),
            folder: folder.path(),
        };
        match (self.format, self.turn) {
            (Format::Json, _) => output::print_json(&coaching)?,
            (_, Some(turn)) => lesson.show_turn(turn)?,
            (_, None) => lesson.show()?,
        }
        Ok(Exit::Done)
    }

    fn one_game(&self, saved: &SavedRun, game: &str) -> Result<Coaching> {
        let id = saved.game_id(game)?;
        let game = saved.with_game(id, |game| {
            let seat = seat_of(game, &self.bot)?;
            coach_game(game.plan, game.fixture, &game.record()?, seat)
        })?;
        let fired_at = |turn| game.turns.iter().any(|it| it.turn == turn);
        if let Some(turn) = self.turn.filter(|&turn| !fired_at(turn)) {
            let (bot, salvos) = (printable(&self.bot), counted(game.turns.len(), "salvo"));
            return Err(Error::input(format!(
                "{bot} fired {salvos} in game {id}, and none at turn {turn}"
            )));
        }
        Ok(Coaching::of_game(&self.bot, &saved.plan().rules, game))
    }

    fn whole_run(&self, saved: &SavedRun) -> Result<Coaching> {
        let names = saved.plan().entrants.iter().map(|bot| bot.name.as_str());
        let entrant = saved.plan().entrant_named(&self.bot);
        let entrant = entrant.ok_or_else(|| no_such_bot(&self.bot, names))?;
        let sample = Sample::draw(saved, entrant, self.sample as usize)?;
        let (bot, steps) = (printable(&self.bot), sample.size());
        if steps == 0 {
            return Err(Error::input(format!("{bot} has no game in this run yet")));
        }
        let progress = Progress::new(false);
        let games = counted(steps, "game");
        progress.report(Event::Note(format!("working out the odds in {games}")));
        progress.report(Event::Stage {
            name: "games",
            steps,
        });
        let cores = broadside_process::usable_cores();
        let games = sample.coach(cores, || progress.report(Event::StepDone))?;
        Ok(Coaching::of_run(
            &self.bot,
            &saved.plan().rules,
            &games,
            sample.out_of,
        ))
    }
}
