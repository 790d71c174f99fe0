//! Prints the result of target practice.

use broadside_analysis::{BotScore, Figures, Scores};
use broadside_matches::{Result, RunFolder, Tally};
use broadside_text::{counted, excerpt, printable};
use serde::Serialize;

use super::standings::{ReplyTime, fault_summary, times_table};
use super::table::markdown_text;
use super::{BOLD, Format, Table, folded, print, print_json};
use crate::flags::Showing;

const MOST_BARS: u64 = 16;
const MOST_ABREAST: usize = 3;

#[derive(Serialize)]
struct Json<'a> {
    run: Option<String>,
    #[serde(flatten)]
    scores: &'a Scores,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_times: Option<Vec<ReplyTime<'a>>>,
}

pub fn show(
    scores: &Scores,
    ledger: &Tally,
    folder: Option<&RunFolder>,
    showing: &Showing,
) -> Result<()> {
    let times = scores.bots.iter().enumerate();
    let times = times.map(|(entrant, bot)| ReplyTime::new(&bot.name, ledger.reply_times(entrant)));
    let (times, format) = (showing.times.then(|| times.collect()), showing.format());
    let mut parts = match format {
        Format::Json => {
            return print_json(&Json {
                run: folder.map(|folder| folder.path().to_string_lossy().into_owned()),
                scores,
                reply_times: times,
            });
        }
        Format::Csv => return print(spreadsheet(scores, times.as_deref()).render(format)),
        Format::Markdown => vec![markdown_text(&title(scores))],
        Format::Table => vec![format!("{BOLD}{}{BOLD:#}", folded(&title(scores)))],
    };
    parts.push(table(scores).render(format));
    if !scores.differences.is_empty() {
        parts.push(differences(scores).render(format));
    }
    parts.extend(histograms(&scores.bots).map(|table| table.render(format)));
    parts.extend(times.map(|times| times_table(&times).render(format)));
    let counts = scores.bots.iter();
    let counts = counts.map(|bot| (bot.name.as_str(), &bot.fault_counts));
    parts.extend(fault_summary(counts, &scores.faults, format));
    print(parts.join("\n\n"))
}

fn title(scores: &Scores) -> String {
    let Scores { rules, seed, .. } = scores;
    let fleets = scores.bots.iter().map(|bot| bot.fleets).max().unwrap_or(0);
    let fleets = match &scores.fleets_from {
        Some(layer) => format!("{} laid by {layer}", counted(fleets, "fleet")),
        None => counted(fleets, "random fleet"),
    };
    let so_far = if scores.complete { "" } else { " so far" };
    printable(&format!("{rules}: {fleets}{so_far}, seed {seed}"))
}

fn with_margin(figures: Figures) -> String {
    match (figures.mean, figures.high) {
        (Some(mean), Some(high)) => format!("{mean:.2} ± {:.2}", high - mean),
        (Some(mean), None) => format!("{mean:.2}"),
        _ => "-".into(),
    }
}

fn table(scores: &Scores) -> Table {
    let median = |figures: Figures| figures.median.map_or("-".into(), |at| at.to_string());
    let header = [
        "bot",
        "finished",
        "mean turns",
        "median",
        "mean shots",
        "median",
    ];
    let mut table = Table::new(header, &[0]);
    for bot in &scores.bots {
        table.push([
            bot.name.clone(),
            format!("{}/{}", bot.finished, bot.fleets),
            with_margin(bot.turns),
            median(bot.turns),
            with_margin(bot.shots),
            median(bot.shots),
        ]);
    }
    table
}

fn differences(scores: &Scores) -> Table {
    let header = ["on the same fleets", "turns", "shots", "quicker (95%)"];
    let mut table = Table::new(header, &[0, 3]);
    for pair in &scores.differences {
        let quicker = match pair.turns.low.zip(pair.turns.high) {
            Some((_, high)) if high < 0.0 => &pair.a,
            Some((low, _)) if low > 0.0 => &pair.b,
            _ => "cannot tell",
        };
        table.push([
            format!("{} minus {}", pair.a, pair.b),
            with_margin(pair.turns),
            with_margin(pair.shots),
            quicker.to_owned(),
        ]);
    }
    table
}

/// A few bots abreast, all on the same rows and to the same scale.
fn histograms(bots: &[BotScore]) -> impl Iterator<Item = Table> {
    let rows = histogram_rows(bots);
    let counts = rows.iter().flat_map(|(_, counts)| counts);
    let tallest = counts.copied().max().unwrap_or(0).max(1);
    let abreast = bots.len().clamp(1, MOST_ABREAST);
    let width = (super::columns().min(80) - 12) / abreast - 2;
    let longest = width.saturating_sub(tallest.to_string().len() + 1).max(1) as u64;
    let bar = move |&count: &u64| match (count * longest).div_ceil(tallest) {
        0 => String::new(),
        length => format!("{} {count}", "█".repeat(length as usize)),
    };
    let text_columns: Vec<usize> = (1..=abreast).collect();
    let groups = bots.chunks(abreast).enumerate();
    groups.map(move |(group, bots)| {
        let names = bots.iter().map(|bot| excerpt(&bot.name, width - 1));
        let header = ["turns".to_owned()].into_iter().chain(names);
        let mut table = Table::new(header, &text_columns[..bots.len()]);
        for (label, counts) in &rows {
            let bars = counts[group * abreast..][..bots.len()].iter().map(bar);
            table.push([label.clone()].into_iter().chain(bars));
        }
        table
    })
}

/// A range of turns, and how many fleets each bot finished in it.
fn histogram_rows(bots: &[BotScore]) -> Vec<(String, Vec<u64>)> {
    let turns = bots.iter().flat_map(|bot| &bot.histogram).map(|bar| bar.0);
    let mut rows = Vec::new();
    if let Some((least, most)) = turns.clone().min().zip(turns.max()) {
        let step = (most.abs_diff(least) + 1).div_ceil(MOST_BARS) as i64;
        for from in (least..=most).step_by(step as usize) {
            let to = (from + step - 1).min(most);
            let within = |bot: &BotScore| {
                let bars = bot
                    .histogram
                    .iter()
                    .filter(|bar| (from..=to).contains(&bar.0));
                bars.map(|bar| bar.1).sum()
            };
            let label = match from == to {
                true => from.to_string(),
                false => format!("{from}-{to}"),
            };
            rows.push((label, bots.iter().map(within).collect()));
        }
    }
    let unfinished: Vec<u64> = bots.iter().map(|bot| bot.fleets - bot.finished).collect();
    if unfinished.iter().any(|&count| count > 0) {
        rows.push(("unfinished".into(), unfinished));
    }
    rows
}

/// Plain numbers, under the names that they have in JSON.
fn spreadsheet(scores: &Scores, times: Option<&[ReplyTime]>) -> Table {
    let figures = ["turns", "shots"]
        .into_iter()
        .flat_map(|of| ["mean", "low", "high", "median"].map(|figure| format!("{of}_{figure}")));
    let header = ["name", "fleets", "finished", "faults"].map(String::from);
    let time_header = times
        .iter()
        .flat_map(|_| ["median_ms", "worst_ms"].map(String::from));
    let mut table = Table::new(header.into_iter().chain(figures).chain(time_header), &[0]);
    for (at, bot) in scores.bots.iter().enumerate() {
        let counts = [bot.fleets, bot.finished, bot.fault_counts.values().sum()];
        let figures = [bot.turns, bot.shots].into_iter();
        let figures = figures
            .flat_map(|of| [of.mean, of.low, of.high, of.median])
            .chain(
                times
                    .iter()
                    .flat_map(|times| [times[at].median_ms, times[at].worst_ms]),
            );
        let mut cells = vec![bot.name.clone()];
        cells.extend(counts.map(|count| count.to_string()));
        cells.extend(figures.map(|figure| figure.map_or(String::new(), |it| format!("{it:.3}"))));
        table.push(cells);
    }
    table
}
