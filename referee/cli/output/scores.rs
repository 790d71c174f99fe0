//! The results of target practice.

use broadside_analysis::{BotScore, Figures, Scores};
use broadside_matches::EarlierGames;
use broadside_text::{counted, excerpt, printable};

use super::document::Document;
use super::reply_times::{self, ReplyTime};
use super::table::figure;
use super::{Format, Table};

const MOST_BARS: u64 = 16;
const MOST_ABREAST: usize = 3;

pub fn document(scores: &Scores, times: Option<&[ReplyTime]>, format: Format) -> Document {
    let mut document = Document::new(format);
    document.heading(&title(scores));
    document.table(table(scores));
    document.lines(&scores.earlier.as_ref().map_or(Vec::new(), earlier_games));
    document.tables((!scores.differences.is_empty()).then(|| differences(scores)));
    document.tables(histograms(&scores.bots));
    document.tables(times.map(reply_times::table));
    let bots = scores.bots.iter();
    let counts = bots.map(|bot| (bot.name.as_str(), &bot.fault_counts));
    document.faults(counts, &scores.faults);
    document
}

fn title(scores: &Scores) -> String {
    let Scores { rules, seed, .. } = scores;
    let fleets = scores.bots.iter().map(|bot| bot.fleets).max().unwrap_or(0);
    let fleets = match &scores.fleets_from {
        Some(layer) => format!("{} laid by {layer}", counted(fleets, "fleet")),
        None => counted(fleets, "random fleet"),
    };
    let so_far = if scores.complete { "" } else { " so far" };
    let seed = seed.as_ref().map(|seed| format!(", seed {seed}"));
    format!("{rules}: {fleets}{so_far}{}", seed.unwrap_or_default())
}

fn earlier_games(earlier: &EarlierGames) -> Vec<String> {
    let turns = Vec::from_iter(earlier.turns.iter().flatten().map(|&it| f64::from(it)));
    let (name, finished) = (printable(&earlier.bot), turns.len());
    let mean = turns.iter().sum::<f64>() / finished as f64;
    let mut lines = vec![match finished {
        0 => format!("In the earlier run, {name} finished none of these fleets."),
        _ => format!(
            "In the earlier run, {name} finished {finished} of these fleets, in a mean of {mean:.2} turns."
        ),
    }];
    if earlier.picked_as_bad {
        lines.push(
            "Those games were picked for going badly, which is partly luck, so nearly any change \
             does better on them. Confirm a gain on new fleets, or with `compare`."
                .into(),
        );
    }
    lines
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
    let header = "bot,finished,mean turns,median,mean shots,median";
    let mut table = Table::new(header.split(','), &[0]);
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
        let names = format!("{} minus {}", pair.a, pair.b);
        let [turns, shots] = [pair.turns, pair.shots].map(with_margin);
        table.push([names, turns, shots, quicker.to_owned()]);
    }
    table
}

/// Histograms of turns, a few bots to a table, all on the same rows and to the same scale.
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

/// Each row is a range of turns, and how many fleets each bot finished in it.
fn histogram_rows(bots: &[BotScore]) -> Vec<(String, Vec<u64>)> {
    let turns = bots.iter().flat_map(|bot| &bot.histogram).map(|bar| bar.0);
    let mut rows = Vec::new();
    if let Some((least, most)) = turns.clone().min().zip(turns.max()) {
        let step = (most.abs_diff(least) + 1).div_ceil(MOST_BARS) as i64;
        for from in (least..=most).step_by(step as usize) {
            let to = (from + step - 1).min(most);
            let within = |bot: &BotScore| {
                let bars = bot.histogram.iter().filter(|it| from <= it.0 && it.0 <= to);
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

/// The scores as plain numbers, under the names that they have in JSON.
pub fn spreadsheet(scores: &Scores, times: Option<&[ReplyTime]>) -> Table {
    let cells = |(at, bot): (usize, &BotScore)| {
        let mut cells = vec![
            ("name", bot.name.clone()),
            ("fleets", bot.fleets.to_string()),
            ("finished", bot.finished.to_string()),
            ("faults", bot.fault_counts.values().sum::<u64>().to_string()),
        ];
        let turns = ["turns_mean", "turns_low", "turns_high", "turns_median"];
        let shots = ["shots_mean", "shots_low", "shots_high", "shots_median"];
        for (headings, of) in [(turns, bot.turns), (shots, bot.shots)] {
            let figures = [of.mean, of.low, of.high, of.median].map(|it| figure(it, 3));
            cells.extend(headings.into_iter().zip(figures));
        }
        cells.extend(times.iter().flat_map(|times| times[at].cells()));
        cells
    };
    let rows: Vec<_> = scores.bots.iter().enumerate().map(cells).collect();
    Table::of_named_cells(&rows, &[0])
}
