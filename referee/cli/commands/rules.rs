use std::path::Path;

use broadside_matches::Result;
use broadside_protocol::{Frame, Names, Reports};
use broadside_rules::{Kind, Moored, Moving, PRESETS, Rules};
use broadside_runs::values;
use broadside_text::counted;
use clap::Args;
use serde_json::json;

use crate::exit::Exit;
use crate::flags::one_of;
use crate::output::{self, BOLD, Format, Table};

/// List the rule sets, or explain one
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside rules duel
  broadside rules salvo --toml > house.toml")]
pub struct ShowRules {
    /// A rule set, or a file of house rules
    #[arg(value_name = "NAME|FILE")]
    name: Option<String>,

    /// Print it as a file, to edit and play with --rules
    #[arg(long, requires = "name", conflicts_with = "format")]
    toml: bool,

    /// How to print the rules
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true, default_value = "table")]
    format: Format,
}

impl ShowRules {
    pub fn run(self) -> Result<Exit> {
        let rules = self.name.map(|name| values::rules(&name, Path::new("")));
        match (rules.transpose()?, self.format) {
            (Some(rules), _) if self.toml => output::print(rules.to_toml().trim_end()),
            (Some(rules), Format::Json) => output::print_json(&json!({ "rules": rules })),
            (Some(rules), Format::Table) => explain(&rules),
            (Some(rules), format) => output::print(fleet_table(&rules).render(format)),
            (None, Format::Json) => {
                output::print_json(&json!({ "rule_sets": PRESETS.map(|preset| preset.rules()) }))
            }
            (None, format) => output::print(presets_table().render(format)),
        }?;
        Ok(Exit::Done)
    }
}

fn presets_table() -> Table {
    let mut table = Table::new(["name", "players", "board", "ships", "in short"], &[0, 4]);
    for preset in PRESETS {
        let rules = preset.rules();
        table.push([
            preset.name.to_owned(),
            rules.players().to_string(),
            format!("{}×{}", rules.board().columns, rules.board().rows),
            rules.ships().len().to_string(),
            preset.summary.to_owned(),
        ]);
    }
    table
}

fn fleet_table(rules: &Rules) -> Table {
    let moving = rules.settings().moving;
    let mut table = match moving {
        true => Table::new(["class", "steps", "shots", "hull"], &[0]),
        false => Table::new(["class", "size", "count"], &[0]),
    };
    for alike in rules.ships().chunk_by(|a, b| a == b) {
        let ship = &alike[0];
        let figures = match moving {
            true => vec![ship.steps, ship.shots, ship.hull],
            false => vec![ship.size, alike.len() as u8],
        };
        let mut row = vec![ship.class.to_string()];
        row.extend(figures.iter().map(u8::to_string));
        table.push(row);
    }
    table
}

fn explain(rules: &Rules) -> Result<()> {
    let (name, players, board) = (rules.name(), rules.players(), rules.board());
    output::print(format!(
        "{BOLD}{name}{BOLD:#}: {players} players, {}×{} cells\n\n{}",
        board.columns,
        board.rows,
        fleet_table(rules).render(Format::Table),
    ))?;
    let (placing, turn) = match rules.kind() {
        Kind::Moored(moored) => (moored_placing(moored), moored_turn(moored, players)),
        Kind::Moving(moving) => (
            "Each ship takes one cell, and no two of a fleet the same.".into(),
            moving_turn(moving),
        ),
    };
    let parts = [
        ("Placing", placing),
        ("A turn", turn),
        ("Reports", reports(rules)),
        ("Winning", winning(rules)),
    ];
    parts.iter().try_for_each(|(heading, text)| {
        let text = output::folded(&format!("  {text}"));
        output::print(format!("\n{BOLD}{heading}{BOLD:#}\n{text}"))
    })
}

fn moored_placing(moored: Moored) -> String {
    let touching = match moored.touching {
        true => "Ships may touch, but not overlap.",
        false => "Ships may not touch, even at a corner.",
    };
    let frame = match moored.frame {
        Frame::Free => "",
        Frame::EndOn => {
            " A ship may point at the edge of the board but not lie along it, and the corners stay empty."
        }
    };
    format!("A ship is a straight line, across or down. {touching}{frame}")
}

fn moored_turn(moored: Moored, players: usize) -> String {
    let up_to = if moored.shots > 1 { "up to " } else { "" };
    let target = match players > 2 {
        true => "the next player round the ring",
        false => "the enemy",
    };
    let again = moored.again.then_some(" New damage earns another turn.");
    let (shots, again) = (counted(moored.shots, "shot"), again.unwrap_or_default());
    format!("Fire {up_to}{shots} at {target}, anywhere on the board.{again}")
}

fn moving_turn(moving: Moving) -> String {
    let moves = moving.max_quiet.map(|most| counted(most, "move"));
    let quiet = moves.map(|moves| format!(" After {moves} running, a player must fire."));
    format!(
        "Either move one ship by exactly its steps (N, S, E, W, none opposed), or fire up to its shots \
         within {} of it, diagonals included. The enemy hears the class, and the steps or the cells \
         fired at. A ship that has been hit can no longer move.{}",
        counted(moving.range, "cell"),
        quiet.unwrap_or_default(),
    )
}

fn reports(rules: &Rules) -> String {
    let settings = rules.settings();
    let results = match (settings.reports, settings.moving) {
        (Reports::Damage, false) => "sunk, hit, miss, or repeat for a cell already fired at",
        (Reports::Damage, true) => "sunk, hit or miss",
        (Reports::Proximity, false) => {
            "hit, sighted if a ship is on one of the eight cells around, or miss"
        }
        (Reports::Proximity, true) => {
            "sunk, sighted if a ship is on one of the eight cells around, or miss"
        }
    };
    let names = match settings.names {
        Names::Hits => "Each hit or sinking names the class of the ship.",
        Names::Sinks => "Only a report of sunk names the class of the ship.",
        Names::Never => "No report names the ship.",
    };
    let order = match settings.shots {
        Some(1) => "",
        _ => " Reports are sorted, so they do not say which shot did what.",
    };
    format!("One for each shot: {results}. {names}{order}")
}

fn winning(rules: &Rules) -> String {
    let settings = rules.settings();
    let goal = match (settings.identify, settings.players) {
        (true, _) => {
            "Sink the enemy fleet, then name exactly its cells, with one try each turn. A sunk player plays on, laying mines, and can still win."
        }
        (false, 2) => "Be the first to sink the enemy fleet.",
        (false, _) => "Be the first to sink your target. The other two play on for second place.",
    };
    let at_limit = match (settings.identify, settings.moving) {
        (true, false) => "the game is drawn",
        (true, true) => "whoever has fired at more different cells wins",
        (false, false) => "players are ranked by the damage they have done",
        (false, true) => {
            "players are ranked by the damage they have done, then by the different cells they have fired at"
        }
    };
    let turns = counted(settings.max_turns, "turn");
    format!("{goal} After {turns} each, {at_limit}. Breaking a rule forfeits the game.")
}
