//! Prints the standings of a run.

use broadside_analysis::{RatedVersion, Scores, Standings};
use broadside_matches::{Plan, Result, RunFolder, Shard, Style, Tally};
use broadside_text::{counted, listed, printable};
use serde::Serialize;

use super::crosstable::{self, MOST_COLUMNS};
use super::document::Document;
pub use super::reply_times::ReplyTime;
use super::{
    Format, Table, finding, ladder, print, print_json, ranking, reply_times, rounds, scores,
    warning,
};
use crate::flags::Showing;

#[derive(Serialize)]
struct Json<'a, T> {
    run: Option<String>,
    #[serde(flatten)]
    results: &'a T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    missing_shards: &'a [Shard],
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_times: Option<&'a [ReplyTime<'a>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<&'a [RatedVersion]>,
}

pub fn show(
    plan: &Plan,
    tally: &Tally,
    folder: Option<&RunFolder>,
    missing_shards: &[Shard],
    showing: &Showing,
) -> Result<()> {
    let format = showing.format();
    let folder = folder.filter(|_| !showing.public);
    let run = folder.map(|folder| folder.path().to_string_lossy().into_owned());
    let times_of = |entrants: Vec<usize>| {
        let time = |at: usize| ReplyTime::new(&plan.entrants[at].name, tally.reply_times(at));
        let times = entrants.into_iter().map(time);
        showing.times.then(|| Vec::from_iter(times))
    };
    if let Some(scores) = Scores::new(plan, tally) {
        let scores = scores.shown(showing.public);
        let times = times_of((0..scores.bots.len()).collect());
        let times = times.as_deref();
        return match format {
            Format::Json => print_json(&Json {
                run,
                results: &scores,
                missing_shards: &[],
                reply_times: times,
                history: None,
            }),
            Format::Csv => print(scores::spreadsheet(&scores, times).render(format)),
            _ => scores::document(&scores, times, format).print(),
        };
    }
    let standings = Standings::new(plan, tally).shown(showing.public);
    let times = times_of(standings.rows.iter().map(|row| row.entrant).collect());
    let times = times.as_deref();
    match format {
        Format::Json => print_json(&Json {
            run,
            results: &standings.clone().with_plain_names(),
            missing_shards,
            reply_times: times,
            history: showing.history.then_some(&standings.history),
        }),
        Format::Csv if showing.history => {
            print(ladder::history_spreadsheet(&standings.history).render(format))
        }
        Format::Csv => print(match &standings.finding {
            _ if showing.crosstable => crosstable::spreadsheet(&standings.rows).render(format),
            Some(found) => finding::spreadsheet(&standings, found).render(format),
            None => {
                ranking::spreadsheet(&standings.clone().with_plain_names(), times).render(format)
            }
        }),
        _ => document(&standings, times, showing).print(),
    }
}

pub fn warn_of_missing(shards: &[Shard]) {
    let numbers = listed(shards, "and");
    let which = match shards.len() {
        0 => return,
        1 => format!("shard {numbers} is"),
        _ => format!("shards {numbers} are"),
    };
    warning(format!("{which} missing or unfinished"));
}

fn document(standings: &Standings, times: Option<&[ReplyTime]>, showing: &Showing) -> Document {
    let mut document = Document::new(showing.format());
    document.heading(&title(standings));
    match standings.rows.is_empty() {
        true => document.lines(&["No bot is playing."]),
        false => document.table(ranking::table(standings)),
    }
    document.lines(&ranking::legend(standings));
    if !standings.not_drawn.is_empty() {
        let names = printable(&listed(&standings.not_drawn, "and"));
        document.lines(&[format!("Not drawn, for finishing no trial game: {names}.")]);
    }
    if showing.history {
        document.heading("Every version");
        document.table(ladder::history(&standings.history));
    } else {
        add_matches(&mut document, standings, showing.crosstable);
    }
    document.lines(&ladder::standing_refusals(&standings.history));
    document.tables(times.map(reply_times::table));
    let rows = standings.rows.iter();
    let counts = rows.map(|row| (row.name.as_str(), &row.fault_counts));
    document.faults(counts, &standings.faults);
    if let Some(found) = &standings.finding {
        document.heading(&finding::headline(standings, found));
        document.lines(&finding::details(found));
    }
    document
}

/// Adds who beat whom: as much as fits, unless the `whole` crosstable is asked for.
fn add_matches(document: &mut Document, standings: &Standings, whole: bool) {
    let bots = standings.rows.len();
    if !standings.bracket.is_empty() {
        document.heading("The bracket, with seeds; after a draw the better seed goes on");
        document.table(rounds::bracket(standings));
    } else if !standings.swiss_rounds.is_empty() && bots <= MOST_COLUMNS {
        document.heading("The rounds");
        document.table(rounds::swiss(standings));
    } else if bots > 2 && !whole {
        add_crosstable(document, standings, bots.min(MOST_COLUMNS));
    }
    if whole {
        add_crosstable(document, standings, bots);
    }
}

fn add_crosstable(document: &mut Document, standings: &Standings, top: usize) {
    let leaders = &standings.rows[..top];
    let blocks = (0..top).step_by(MOST_COLUMNS);
    let blocks = blocks.map(|from| crosstable::block(leaders, from..top.min(from + MOST_COLUMNS)));
    let blocks: Vec<Table> = blocks.filter(|block| !block.is_empty()).collect();
    if blocks.is_empty() {
        return;
    }
    let is_part = top < standings.rows.len();
    let among = if is_part { " at the top" } else { "" };
    let heading = format!("Head to head{among}: the row's score against the column, in %");
    document.heading(&heading);
    document.tables(blocks);
    if is_part && document.format == Format::Table {
        document.lines(&["For the rest: broadside standings --bot NAME, or --crosstable."]);
    }
}

fn title(standings: &Standings) -> String {
    let Standings { rules, seed, .. } = standings;
    let style = match &standings.style {
        Style::Match { .. } | Style::Compare(_) => String::new(),
        league => format!(" {league}"),
    };
    let shard = standings.shard.map(|shard| format!(", shard {shard}"));
    let (shard, games) = (shard.unwrap_or_default(), counted(standings.games, "game"));
    let so_far = if standings.complete { "" } else { " so far" };
    let seed = seed.as_ref().map(|seed| format!(", seed {seed}"));
    let seed = seed.unwrap_or_default();
    format!("{rules}{style}{shard}: {games}{so_far}{seed}")
}
