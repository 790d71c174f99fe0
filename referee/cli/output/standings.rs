//! Prints the standings of a run.

use std::collections::BTreeMap;
use std::time::Duration;

use broadside_analysis::Standings;
use broadside_matches::{FaultKind, FaultReport, Plan, Result, RunFolder, Shard, Style, Tally};
use broadside_text::{counted, listed, printable};
use serde::Serialize;

use super::crosstable::{Crosstable, MOST_COLUMNS};
use super::table::markdown_text;
use super::{BOLD, Format, Table, finding, folded, print, print_json, ranking, rounds, warning};
use crate::flags::Showing;

#[derive(Serialize)]
struct Json<'a> {
    run: Option<String>,
    #[serde(flatten)]
    standings: &'a Standings,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    missing_shards: &'a [Shard],
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_times: Option<Vec<ReplyTime<'a>>>,
}

/// Shown only when asked for, since all else is the same whenever the seed is.
#[derive(Serialize)]
pub struct ReplyTime<'a> {
    name: &'a str,
    replies: u64,
    pub median_ms: Option<f64>,
    pub worst_ms: Option<f64>,
}

pub fn show(
    plan: &Plan,
    ledger: &Tally,
    folder: Option<&RunFolder>,
    missing_shards: &[Shard],
    showing: &Showing,
) -> Result<()> {
    if let Some(scores) = broadside_analysis::Scores::new(plan, ledger) {
        return super::scores::show(&scores, ledger, folder, showing);
    }
    let standings = Standings::new(plan, ledger);
    let times = showing.times.then(|| reply_times(&standings, ledger));
    match showing.format() {
        Format::Json => print_json(&Json {
            run: folder.map(|folder| folder.path().to_string_lossy().into_owned()),
            standings: &standings,
            missing_shards,
            reply_times: times,
        }),
        Format::Csv => {
            let table = match &standings.finding {
                _ if showing.crosstable => Crosstable::new(&standings).spreadsheet(),
                Some(found) => finding::spreadsheet(&standings, found),
                None => ranking::spreadsheet(&standings, times.as_deref()),
            };
            print(table.render(Format::Csv))
        }
        _ => print(
            Page::of(&standings, times.as_deref(), showing)
                .parts
                .join("\n\n"),
        ),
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

/// For a terminal, or in Markdown.
struct Page {
    format: Format,
    parts: Vec<String>,
}

impl Page {
    fn of(standings: &Standings, times: Option<&[ReplyTime]>, showing: &Showing) -> Page {
        let format = showing.format();
        let mut page = Page {
            format,
            parts: Vec::new(),
        };
        page.heading(&title(standings));
        page.table(&ranking::table(standings));
        page.lines(ranking::legend(standings));
        page.meetings(standings, showing.crosstable);
        if let Some(times) = times {
            page.table(&times_table(times));
        }
        let rows = standings.rows.iter();
        let counts = rows.map(|row| (row.name.as_str(), &row.fault_counts));
        page.parts
            .extend(fault_summary(counts, &standings.faults, format));
        if let Some(found) = &standings.finding {
            page.heading(&finding::headline(standings, found));
            page.lines(finding::details(found));
        }
        page
    }

    /// Who did what against whom, as far as that fits unless the `whole` crosstable is asked for.
    fn meetings(&mut self, standings: &Standings, whole: bool) {
        let bots = standings.rows.len();
        if !standings.bracket.is_empty() {
            self.heading("The bracket, with seeds; after a draw the better seed goes on");
            self.table(&rounds::bracket(standings));
        } else if !standings.swiss_rounds.is_empty() && bots <= MOST_COLUMNS {
            self.heading("The rounds");
            self.table(&rounds::swiss(standings));
        } else if bots > 2 && !whole {
            self.crosstable(standings, bots.min(MOST_COLUMNS));
        }
        if whole {
            self.crosstable(standings, bots);
        }
    }

    fn crosstable(&mut self, standings: &Standings, top: usize) {
        let crosstable = Crosstable::new(standings);
        let blocks = (0..top).step_by(MOST_COLUMNS);
        let blocks =
            blocks.map(|from| crosstable.block(0..top, from..top.min(from + MOST_COLUMNS)));
        let blocks: Vec<Table> = blocks.filter(|block| !block.is_empty()).collect();
        if blocks.is_empty() {
            return;
        }
        let is_part = top < standings.rows.len();
        let among = if is_part { " at the top" } else { "" };
        self.heading(&format!(
            "Head to head{among}: the row's score against the column, in %"
        ));
        blocks.iter().for_each(|block| self.table(block));
        if is_part && self.format == Format::Table {
            self.lines(["For the rest: broadside standings --bot NAME, or --crosstable."]);
        }
    }

    fn heading(&mut self, text: &str) {
        let text = printable(text);
        self.parts.push(match self.format {
            Format::Markdown => markdown_text(&text),
            _ => format!("{BOLD}{}{BOLD:#}", folded(&text)),
        });
    }

    fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        let lines = lines.into_iter().map(|line| match self.format {
            Format::Markdown => format!("- {}", markdown_text(line.as_ref())),
            _ => folded(line.as_ref()),
        });
        let text = lines.collect::<Vec<_>>().join("\n");
        self.parts.extend((!text.is_empty()).then_some(text));
    }

    fn table(&mut self, table: &Table) {
        self.parts.push(table.render(self.format));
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
    format!("{rules}{style}{shard}: {games}{so_far}, seed {seed}")
}

impl<'a> ReplyTime<'a> {
    pub fn new(name: &'a str, times: &broadside_matches::ReplyTimes) -> Self {
        let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
        ReplyTime {
            name,
            replies: times.replies(),
            median_ms: times.median().map(ms),
            worst_ms: times.worst().map(ms),
        }
    }
}

fn reply_times<'a>(standings: &'a Standings, ledger: &Tally) -> Vec<ReplyTime<'a>> {
    let rows = standings.rows.iter();
    rows.map(|row| ReplyTime::new(&row.name, ledger.reply_times(row.entrant)))
        .collect()
}

pub(super) fn times_table(times: &[ReplyTime]) -> Table {
    let shown = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.2} ms"));
    let mut table = Table::new(["bot", "replies", "median reply", "worst reply"], &[0]);
    for time in times {
        table.push([
            time.name.into(),
            time.replies.to_string(),
            shown(time.median_ms),
            shown(time.worst_ms),
        ]);
    }
    table
}

/// A line for each bot that had faults; `None` if none had.
pub(super) fn fault_summary<'a>(
    counts: impl Iterator<Item = (&'a str, &'a BTreeMap<FaultKind, u64>)>,
    faults: &[FaultReport],
    format: Format,
) -> Option<String> {
    let lines = counts.filter_map(|(name, counts)| faults_of(name, counts, faults));
    let lines = lines.map(|line| match format {
        Format::Markdown => format!("\n- {}", markdown_text(&line)),
        _ => format!("\n{}", folded(&format!("  {line}"))),
    });
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| format!("Faults:{lines}"))
}

fn faults_of(
    name: &str,
    counts: &BTreeMap<FaultKind, u64>,
    faults: &[FaultReport],
) -> Option<String> {
    let describe = |(&kind, count): (&FaultKind, &u64)| {
        let first = faults
            .iter()
            .find(|fault| fault.bot == name && fault.kind == kind);
        let first = first.map_or(String::new(), |fault| {
            format!(" (first in game {})", fault.game)
        });
        format!("{count} {kind}{first}")
    };
    let kinds = listed(counts.iter().map(describe), "and");
    (!kinds.is_empty()).then(|| format!("{}: {kinds}", printable(name)))
}
