use broadside_analysis::{GameList, ListedGame};
use broadside_launch::Source;
use broadside_matches::{Plan, Result, RunFolder, SavedRun, Style};
use broadside_runs::GameChoice;
use broadside_text::{counted, listed, path_argument, printable, suggested_command};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{WhichRun, one_of, up_to};
use crate::output::{self, Format, Table};

/// List a bot's games in a saved run, such as those that it lost
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside games --bot ada --worst 10
  broadside games autumn --bot ada --lost --against hunter")]
pub struct Games {
    #[command(flatten)]
    run: WhichRun,
    #[command(flatten)]
    which: WhichGames,

    /// How to print the list
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Args)]
pub struct WhichGames {
    /// The bot whose games are meant; a run of one bot needs no name
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,

    /// Only the games that it lost
    #[arg(long)]
    lost: bool,

    /// Only the games that it forfeited
    #[arg(long)]
    faults: bool,

    /// Only its games against this bot
    #[arg(long, value_name = "NAME")]
    against: Option<String>,

    /// Only its N worst games: forfeits and losses first, then those of most turns
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX))]
    worst: Option<u32>,
}

impl WhichGames {
    pub fn choice(self) -> GameChoice {
        let WhichGames {
            bot,
            lost,
            faults,
            against,
            worst,
        } = self;
        GameChoice {
            bot,
            lost,
            faults,
            against,
            worst,
        }
    }
}

impl Games {
    pub fn run(self) -> Result<Exit> {
        let (folder, choice) = (self.run.folder()?, self.which.choice());
        let saved = SavedRun::open(&folder)?;
        let (plan, filter) = (saved.plan(), choice.filter(saved.plan(), None)?);
        let list = GameList::of(&saved, filter)?;
        match self.format {
            Format::Json => output::print_json(&list)?,
            Format::Csv => output::print(spreadsheet(&list).render(self.format))?,
            _ if list.games.is_empty() => {}
            _ => output::print(table(plan, &list).render(self.format))?,
        }
        if matches!(self.format, Format::Table | Format::Markdown) {
            let (name, played) = (printable(&list.bot), counted(list.played, "game"));
            output::note(format!("{} of the {played} of {name}", list.games.len()));
        }
        if let (Format::Table, Some(first)) = (self.format, list.games.first()) {
            let replay = output::command_on("replay", folder.path());
            output::note(format!("see one: {replay} --game {}", first.game));
            let source = &plan.entrants[filter.bot].source;
            let can_play = !matches!(source, Source::Person | Source::Unready(_));
            if can_play && !plan.rules.settings().moving {
                let command = score_again(&folder, plan, filter.bot, &choice);
                output::note(format!(
                    "after a change, fire at these fleets again: {command}"
                ));
            }
        }
        Ok(Exit::Done)
    }
}

fn table(plan: &Plan, list: &GameList) -> Table {
    let has_opponents = !matches!(plan.style, Style::Score(_));
    let cells = |game: &ListedGame| {
        let mut cells = vec![
            ("game", game.game.to_string()),
            ("turns", game.turns.to_string()),
        ];
        cells.push(("outcome", game.outcome.to_string()));
        cells.extend(has_opponents.then(|| ("against", listed(&game.against, "and"))));
        cells.push(("how it ended", game.end.words.clone()));
        cells
    };
    let text_columns = [2, 3, 4][..2 + usize::from(has_opponents)].to_vec();
    Table::of_named_cells(&Vec::from_iter(list.games.iter().map(cells)), &text_columns)
}

/// The games under the names that they have in JSON.
fn spreadsheet(list: &GameList) -> Table {
    let header = "game,against,outcome,place,turns,shots,reason,tie_break,fault";
    let mut table = Table::new(header.split(','), &[1]);
    for game in &list.games {
        table.push([
            game.game.to_string(),
            listed(&game.against, "and"),
            game.outcome.to_string(),
            game.place.to_string(),
            game.turns.to_string(),
            game.shots.to_string(),
            game.end.reason.to_string(),
            game.end.tie_break.unwrap_or_default().to_owned(),
            game.fault.map(|kind| kind.to_string()).unwrap_or_default(),
        ]);
    }
    table
}

/// The command with which the bot, as it is by then, meets the fleets of the chosen games.
fn score_again(folder: &RunFolder, plan: &Plan, bot: usize, choice: &GameChoice) -> String {
    let (bot, run) = (&plan.entrants[bot], path_argument(folder.path()));
    let (source, worst) = (
        bot.source.to_string(),
        choice.worst.map(|it| it.to_string()),
    );
    let mut words = vec![
        "broadside",
        "score",
        &source,
        "--again",
        &run,
        "--bot",
        &bot.name,
    ];
    words.extend(choice.lost.then_some("--lost"));
    words.extend(choice.faults.then_some("--faults"));
    words.extend(choice.against.iter().flat_map(|name| ["--against", name]));
    words.extend(worst.iter().flat_map(|count| ["--worst", count]));
    suggested_command(words)
}
