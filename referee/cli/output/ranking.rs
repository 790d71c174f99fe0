//! The main table of a run, for people and for spreadsheets.

use broadside_analysis::{Row, Standings};

use super::reply_times::ReplyTime;
use super::table::{Table, figure, percent, signed};

/// A heading, and the cell that a row has under it, if any. An empty column is left out.
type Column = (&'static str, fn(&Row) -> Option<String>);

const LEADING: [Column; 2] = [
    ("#", |row| {
        let mark = if row.too_close { "≈" } else { "" };
        Some(format!("{mark}{}", row.rank))
    }),
    ("bot", |row| Some(row.name.clone())),
];
const VERSION: Column = ("v.", |row| Some(row.ladder?.version.to_string()));
const PROVEN: Column = ("proven", |row| Some(signed(row.ladder?.proven?)));
const GAMES: Column = ("games", |row| Some(row.games.to_string()));
const SWISS: [Column; 3] = [
    ("points", |row| Some(format!("{:.1}", row.swiss?.points))),
    ("Buch.", |row| Some(format!("{:.1}", row.swiss?.buchholz))),
    ("S-B", |row| {
        Some(format!("{:.2}", row.swiss?.sonneborn_berger))
    }),
];
const SCORE: Column = ("score", |row| (row.games > 0).then(|| percent(row.score)));
const RATING: [Column; 2] = [
    ("rating", |row| Some(signed(row.rating?))),
    ("±", |row| {
        Some(format!("{:.0}", row.rating_high? - row.rating?))
    }),
];
const GROUP: Column = ("group", |row| Some(row.group?.to_string()));
const OUTCOMES: [Column; 3] = [
    ("wins", |row| Some(row.outcomes.wins.to_string())),
    ("draws", |row| Some(row.outcomes.draws.to_string())),
    ("losses", |row| Some(row.outcomes.losses.to_string())),
];
const FAULTS: Column = ("faults", |row| {
    (fault_total(row) > 0).then(|| fault_total(row).to_string())
});
const TURNS: Column = ("turns", |row| Some(format!("{:.1}", row.turns_to_win?)));

fn fault_total(row: &Row) -> u64 {
    row.fault_counts.values().sum()
}

fn columns(standings: &Standings) -> Vec<Column> {
    // A ladder's bots meet different opponents, so their scores cannot be compared.
    let is_ladder = standings.style.is_ladder();
    let mut columns = match is_ladder {
        true => [LEADING, [VERSION, PROVEN]].concat(),
        false => [&LEADING[..], &SWISS, &[SCORE]].concat(),
    };
    // A comparison has a better estimate and verdict of its own, from pairs of games.
    match standings.finding {
        None => columns.extend(RATING),
        Some(_) => columns[0] = ("", |row| Some(row.rank.to_string())),
    }
    if standings.rows.iter().any(|row| row.group > Some(1)) {
        columns.push(GROUP);
    }
    match standings.rows.iter().any(|row| row.swiss.is_some()) {
        true => columns.push(FAULTS),
        false if is_ladder => columns.extend([GAMES, SCORE, FAULTS, TURNS]),
        false => columns.extend(OUTCOMES.into_iter().chain([FAULTS, TURNS])),
    }
    columns.retain(|(_, cell)| standings.rows.iter().any(|row| cell(row).is_some()));
    columns
}

pub fn table(standings: &Standings) -> Table {
    let columns = columns(standings);
    let mut table = Table::new(columns.iter().map(|(heading, _)| heading), &[1]);
    for row in &standings.rows {
        let cells = columns.iter().map(|(_, cell)| cell(row));
        table.push(cells.map(|cell| cell.unwrap_or("-".into())));
    }
    table
}

/// A line for each heading or mark of [`table`] that does not explain itself.
pub fn legend(standings: &Standings) -> Vec<&'static str> {
    let explain = |(heading, _): Column| match heading {
        "#" if standings.rows.iter().any(|row| row.too_close) => {
            Some("≈: the games do not show that the bot above is stronger.")
        }
        "points" => Some("points: for matches. Then Buchholz, Sonneborn-Berger and score decide."),
        "proven" => Some("proven: the rating less what luck may have added. It decides the rank."),
        "rating" => Some("rating: Elo, with its 95% margin."),
        "group" => Some("group: groups never met, so compare ratings only within one."),
        "turns" => Some("turns: the mean that a bot took to sink its enemy and win."),
        _ => None,
    };
    columns(standings).into_iter().filter_map(explain).collect()
}

/// The standings as plain numbers, under the names that they have in JSON.
pub fn spreadsheet(standings: &Standings, times: Option<&[ReplyTime]>) -> Table {
    let mut rows: Vec<_> = standings.rows.iter().map(figures).collect();
    for (row, time) in rows.iter_mut().zip(times.unwrap_or_default()) {
        row.extend(time.cells());
    }
    Table::of_named_cells(&rows, &[1])
}

fn figures(row: &Row) -> Vec<(&'static str, String)> {
    let mut cells = vec![
        ("rank", row.rank.to_string()),
        ("name", row.name.clone()),
        ("games", row.games.to_string()),
        ("wins", row.outcomes.wins.to_string()),
        ("draws", row.outcomes.draws.to_string()),
        ("losses", row.outcomes.losses.to_string()),
        ("score", figure(Some(row.score), 4)),
        ("faults", fault_total(row).to_string()),
        ("turns_to_win", figure(row.turns_to_win, 2)),
        ("rating", figure(row.rating, 1)),
        ("rating_low", figure(row.rating_low, 1)),
        ("rating_high", figure(row.rating_high, 1)),
        ("group", figure(row.group.map(|group| group as f64), 0)),
        ("too_close", row.too_close.to_string()),
    ];
    if let Some(swiss) = row.swiss {
        cells.push(("points", swiss.points.to_string()));
        cells.push(("buchholz", swiss.buchholz.to_string()));
        cells.push(("sonneborn_berger", swiss.sonneborn_berger.to_string()));
    }
    if let Some(place) = row.ladder {
        cells.push(("version", place.version.to_string()));
        cells.push(("proven", figure(place.proven, 1)));
    }
    cells.extend(row.seeded.map(|seed| ("seeded", seed.to_string())));
    cells
}
