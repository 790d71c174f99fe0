//! One bot's results against each opponent, and the means of its figures.

use broadside_analysis::{BotFigures, HeadToHead, Standings};
use broadside_matches::Result;
use broadside_runs::no_such_bot;
use broadside_text::counted;
use serde_json::json;

use super::document::Document;
use super::table::percent;
use super::{Format, Table, print, print_json};

pub fn show(
    standings: &Standings,
    name: &str,
    figures: Option<&BotFigures>,
    format: Format,
) -> Result<()> {
    let rows = &standings.rows;
    let bot = rows.iter().find(|row| row.name == name);
    let bot = bot.ok_or_else(|| no_such_bot(name, rows.iter().map(|row| row.name.as_str())))?;
    let met = bot.against.iter().map(|(&at, &it)| (&rows[at], it));
    if format == Format::Json {
        let pairs = met.map(|(row, results)| HeadToHead {
            a: name.to_owned(),
            b: row.name.clone(),
            results,
        });
        let mut json = json!({ "head_to_head": pairs.collect::<Vec<_>>() });
        if let Some(figures) = figures {
            json["figures"] = json!(figures.summaries(false));
            json["games_with_figures"] = figures.games.into();
            json["games_with_figures_cut"] = figures.games_cut.into();
        }
        return print_json(&json);
    }
    let header = ["rank", "opponent", "score", "wins", "draws", "losses"];
    let mut table = Table::new(header, &[1]);
    for (row, results) in met {
        let score = results.score().unwrap_or_default();
        let score = match format {
            Format::Csv => format!("{score:.4}"),
            _ => percent(score),
        };
        let counts = [results.wins, results.draws, results.losses].map(|count| count.to_string());
        let label = [row.rank.to_string(), row.name.clone(), score];
        table.push(label.into_iter().chain(counts));
    }
    let Some(figures) = figures.filter(|_| format != Format::Csv) else {
        return print(table.render(format));
    };
    let mut document = Document::new(format);
    document.tables((!table.is_empty()).then_some(table));
    document.heading(&format!(
        "Its figures, from {}",
        counted(figures.games, "game")
    ));
    document.table(means(figures));
    document.lines(&figures.caveats());
    document.print()
}

fn means(figures: &BotFigures) -> Table {
    let header = ["figure", "replies", "mean", "in games won", "in games lost"];
    let mut table = Table::new(header, &[0]);
    for figure in figures.summaries(false) {
        let means = [figure.mean, figure.mean_won, figure.mean_lost];
        let means = means.map(|mean| mean.map_or("-".into(), four_digits));
        table.push(
            [figure.name, figure.replies.to_string()]
                .into_iter()
                .chain(means),
        );
    }
    table
}

/// A bot's figure may be of any size.
fn four_digits(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 1e-3..1e9 => format!("{value:.*}", (3.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.3e}"),
    }
}
