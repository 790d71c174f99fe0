//! Prints the standings of a run.

use std::collections::BTreeMap;
use std::time::Duration;

use broadside_matches::{FaultKind, FaultReport, Ledger, Plan, Result, Row, RunFolder, Standings};
use broadside_text::{counted, listed, printable};
use serde::Serialize;

use super::table::markdown_text;
use super::{BOLD, Format, Table, folded, print, print_json};
use crate::flags::Showing;

#[derive(Serialize)]
struct Json<'a> {
    run: Option<String>,
    #[serde(flatten)]
    standings: &'a Standings,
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
    ledger: &Ledger,
    folder: Option<&RunFolder>,
    showing: &Showing,
) -> Result<()> {
    if let Some(scores) = broadside_matches::Scores::new(plan, ledger) {
        return super::scores::show(&scores, ledger, folder, showing);
    }
    let standings = Standings::new(plan, ledger);
    let times = showing.times.then(|| reply_times(&standings, ledger));
    let format = showing.format;
    match format {
        Format::Json => {
            let run = folder.map(|folder| folder.path().to_string_lossy().into_owned());
            return print_json(&Json {
                run,
                standings: &standings,
                reply_times: times,
            });
        }
        Format::Csv => return print(spreadsheet(&standings, times.as_deref()).render(format)),
        Format::Markdown => print(markdown_text(&title(&standings)) + "\n")?,
        Format::Table => print(format!("{BOLD}{}{BOLD:#}\n", folded(&title(&standings))))?,
    }
    print(table(&standings).render(format))?;
    if let Some(times) = times {
        print(format!("\n{}", times_table(&times).render(format)))?;
    }
    let counts = standings
        .rows
        .iter()
        .map(|row| (row.name.as_str(), &row.fault_counts));
    fault_summary(counts, &standings.faults, format)
        .map_or(Ok(()), |faults| print(format!("\n{faults}")))
}

fn title(standings: &Standings) -> String {
    let Standings {
        rules,
        games,
        seed,
        complete,
        ..
    } = standings;
    let so_far = if *complete { "" } else { " so far" };
    printable(&format!(
        "{rules}: {}{so_far}, seed {seed}",
        counted(games, "game")
    ))
}

fn fault_total(row: &Row) -> u64 {
    row.fault_counts.values().sum()
}

fn table(standings: &Standings) -> Table {
    let header = [
        "#",
        "bot",
        "score",
        "wins",
        "draws",
        "losses",
        "faults",
        "turns to win",
    ];
    let mut table = Table::new(header, &[1]);
    for row in &standings.rows {
        table.push([
            row.rank.to_string(),
            row.name.clone(),
            if row.games == 0 {
                "-".into()
            } else {
                format!("{:.1}%", 100.0 * row.score)
            },
            row.outcomes.wins.to_string(),
            row.outcomes.draws.to_string(),
            row.outcomes.losses.to_string(),
            fault_total(row).to_string(),
            row.turns_to_win
                .map_or("-".into(), |turns| format!("{turns:.1}")),
        ]);
    }
    table
}

/// Plain numbers, under the names that they have in JSON.
fn spreadsheet(standings: &Standings, times: Option<&[ReplyTime]>) -> Table {
    let header = [
        "rank",
        "name",
        "games",
        "wins",
        "draws",
        "losses",
        "score",
        "faults",
        "turns_to_win",
        "rating",
        "rating_low",
        "rating_high",
    ];
    let time_header = times.iter().flat_map(|_| ["median_ms", "worst_ms"]);
    let mut table = Table::new(header.into_iter().chain(time_header), &[1]);
    let figure =
        |value: Option<f64>, digits| value.map_or(String::new(), |v| format!("{v:.digits$}"));
    for (at, row) in standings.rows.iter().enumerate() {
        let outcomes = row.outcomes;
        let mut cells = vec![row.rank.to_string(), row.name.clone()];
        cells.extend(
            [row.games, outcomes.wins, outcomes.draws, outcomes.losses].map(|n| n.to_string()),
        );
        cells.extend([
            figure(Some(row.score), 4),
            fault_total(row).to_string(),
            figure(row.turns_to_win, 2),
        ]);
        cells.extend([row.rating, row.rating_low, row.rating_high].map(|rating| figure(rating, 1)));
        let time = times
            .iter()
            .flat_map(|times| [times[at].median_ms, times[at].worst_ms]);
        cells.extend(time.map(|ms| figure(ms, 3)));
        table.push(cells);
    }
    table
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

fn reply_times<'a>(standings: &'a Standings, ledger: &Ledger) -> Vec<ReplyTime<'a>> {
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
