//! Prints the versions of a ladder.

use broadside_analysis::RatedVersion;
use broadside_matches::{Result, Status};
use broadside_runs::Added;
use broadside_text::{counted, excerpt};
use serde_json::json;

use super::table::{figure, signed};
use super::{Format, Table, folded_if_hint, print, print_json};

/// Each of the organiser's `own` bots gets a line, and of a `class` only what is new.
pub fn show_added(own: &[Added], class: &[Added], format: Format) -> Result<()> {
    if format == Format::Json {
        return print_json(&json!({ "added": Vec::from_iter(own.iter().chain(class)) }));
    }
    let mut lines = Vec::from_iter(class.iter().filter(|it| it.new).map(|it| added(it, false)));
    let unchanged = class.len() - lines.len();
    lines.extend(
        (unchanged > 0).then(|| format!("unchanged: {}", counted(unchanged, "submission"))),
    );
    lines.extend(own.iter().map(|it| added(it, true)));
    lines.into_iter().try_for_each(print)
}

/// What became of a hand-in. A refusal has its `whole` reason, or the first line of it.
pub fn added(it: &Added, whole: bool) -> String {
    let Added { name, version, .. } = it;
    let Some(reason) = &it.reason else {
        let state = if it.new { "entered" } else { "is unchanged" };
        return format!("{name}: version {version} {state}");
    };
    let plays_on = it.plays_on.map(|it| format!(", and version {it} plays on"));
    let reason = match whole {
        true => Vec::from_iter(reason.lines().map(folded_if_hint)).join("\n"),
        false => headline(reason),
    };
    format!(
        "{name}: version {version} is refused{}: {reason}",
        plays_on.unwrap_or_default()
    )
}

fn headline(reason: &str) -> String {
    excerpt(reason.lines().next().unwrap_or_default(), 200)
}

/// Every version, name by name.
pub fn history(versions: &[RatedVersion]) -> Table {
    let mut versions = Vec::from_iter(versions);
    versions.sort_by_key(|it| (it.name.to_lowercase(), &it.name, it.version));
    let mut table = Table::new(
        [
            "bot",
            "version",
            "entered (UTC)",
            "status",
            "games",
            "rating",
            "±",
        ],
        &[0, 3],
    );
    for it in versions {
        let margin = it
            .rating_high
            .zip(it.rating)
            .map(|(high, rating)| format!("{:.0}", high - rating));
        table.push([
            it.name.clone(),
            it.version.to_string(),
            it.entered[.."2026-01-01T00:00".len()].replace('T', " "),
            it.status.to_string(),
            it.games.to_string(),
            it.rating.map_or("-".into(), signed),
            margin.unwrap_or("-".into()),
        ]);
    }
    table
}

/// A line for each name whose latest version was refused.
pub fn standing_refusals(versions: &[RatedVersion]) -> Vec<String> {
    let is_latest = |it: &RatedVersion| {
        !versions[it.entrant + 1..]
            .iter()
            .any(|later| later.name == it.name)
    };
    let refused = versions
        .iter()
        .filter(|it| it.status == Status::Refused && is_latest(it));
    let told = |it: &RatedVersion| {
        Some(format!(
            "{}@{} is refused: {}",
            it.name,
            it.version,
            headline(it.reason.as_ref()?)
        ))
    };
    refused.filter_map(told).collect()
}

/// The history as plain values, under the names that they have in JSON.
pub fn history_spreadsheet(versions: &[RatedVersion]) -> Table {
    let header = [
        "name",
        "version",
        "entered",
        "status",
        "games",
        "rating",
        "rating_low",
        "rating_high",
        "reason",
    ];
    let mut table = Table::new(header, &[0, 8]);
    for it in versions {
        let cells = [
            it.name.clone(),
            it.version.to_string(),
            it.entered.clone(),
            it.status.to_string(),
            it.games.to_string(),
        ];
        let ratings = [it.rating, it.rating_low, it.rating_high].map(|it| figure(it, 1));
        table.push(
            cells.into_iter().chain(ratings).chain([it
                .reason
                .as_deref()
                .map(headline)
                .unwrap_or_default()]),
        );
    }
    table
}
