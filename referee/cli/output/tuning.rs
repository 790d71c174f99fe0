//! What `tune` prints.

use broadside_matches::{Conclusion, Result};
use broadside_runs::{Tuned, TuningTest};
use broadside_text::{counted, printable};

use super::document::Document;
use super::table::percent;
use super::{Format, Table, print, print_json};

pub fn show(tuned: &Tuned, format: Format) -> Result<()> {
    let mut table = Table::new(["number", "start", "tuned"], &[0]);
    for (number, value) in tuned.numbers.iter().zip(&tuned.values) {
        table.push([
            number.name.clone(),
            number.start.to_string(),
            value.to_string(),
        ]);
    }
    match format {
        Format::Json => return print_json(tuned),
        Format::Csv => return print(table.render(format)),
        Format::Table | Format::Markdown => {}
    }
    let (mut document, games) = (Document::new(format), counted(tuned.games, "game"));
    document.heading(&format!("{}: {games}, seed {}", tuned.rules, tuned.seed));
    document.table(table);
    document.heading(match (tuned.verdict, tuned.test) {
        (Conclusion::Stronger, _) => "The tuned values play better than the starting ones.",
        (_, Some(test)) if test.gain_high < 0.0 => {
            "No gain: the tuned values played worse. Keep the starting ones."
        }
        (_, Some(_)) => "No gain was shown. Keep the starting values.",
        (_, None) => "These values are only the best guess so far, and are not tested.",
    });
    document.lines(&tuned.test.map_or(Vec::new(), |test| evidence(tuned, test)));
    document.print()?;
    match (tuned.verdict, format) {
        // The command is not folded, so that it can be copied.
        (Conclusion::Stronger, Format::Table) => {
            print(format!("\n  {}", printable(&tuned.command)))
        }
        _ => Ok(()),
    }
}

fn evidence(tuned: &Tuned, test: TuningTest) -> Vec<String> {
    let (games, gains) = (test.games / 2, [test.gain, test.gain_low, test.gain_high]);
    let mut lines = vec![match &tuned.against {
        None => {
            let ([gain, low, high], after, before) = (gains, test.tuned, test.start);
            format!(
                "On {games} fleets that the search never saw, they took {after:.2} turns against \
                 {before:.2}: a gain of {gain:.2} (95%: {low:.2} to {high:.2})."
            )
        }
        Some(opponent) => {
            let [gain, low, high] = gains.map(|share| 100.0 * share);
            let ([after, before], opponent) =
                ([test.tuned, test.start].map(percent), printable(opponent));
            format!(
                "In {games} new games each with {opponent}, they scored {after} against \
                 {before}: a gain of {gain:.1} points (95%: {low:.1} to {high:.1})."
            )
        }
    }];
    let starts = tuned.numbers.iter().map(|number| &number.start);
    if starts.eq(&tuned.values) {
        lines = vec!["The search came back to them.".into()];
    }
    if !tuned.made_a_difference {
        lines.push("Every value tried played alike. Does the bot read these numbers?".into());
    }
    if test.forfeits > 0 {
        let games = counted(test.forfeits, "game");
        lines.push(format!("With the tuned values the bot forfeited {games}."));
    }
    lines
}
