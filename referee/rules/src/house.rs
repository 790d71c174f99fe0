//! Rule sets as TOML files.

use broadside_protocol::{Cell, Frame, Names, Reports, Settings, ShipSettings};
use broadside_text::settings::{Section, SettingsError, Whole, choice, keys};
use broadside_text::{excerpt, printable};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::check::{MAX_NAME_LENGTH, MAX_SHIPS, MAX_SHOTS, MAX_STEPS, MAX_TURNS, check_name};
use crate::{PRESETS, Rules, RulesError};

type Result<T> = std::result::Result<T, SettingsError>;

type UpTo<const MOST: i64> = Whole<u8, 1, MOST>;
type BoardSide = Whole<u8, 2, { Cell::MAX_SIDE as i64 }>;
type Turns<const LEAST: i64> = Whole<u16, LEAST, { MAX_TURNS as i64 }>;

const MOORED_KEYS: &[&str] = &["touching", "frame", "shots", "again"];
const MOVING_KEYS: &[&str] = &["range", "max_quiet"];
const MOVING_SHIP_KEYS: &[&str] = &["steps", "shots", "hull"];
const ONLY_MOORED: &str = "this applies only to moored fleets, and these ships move";
const ONLY_MOVING: &str = "this applies only to moving fleets, and these ships are moored";

#[derive(Deserialize)]
struct RulesFile {
    #[serde(default, deserialize_with = "preset")]
    base: Option<Rules>,
    name: Option<String>,
    players: Option<Whole<u8, 2, 3>>,
    columns: Option<BoardSide>,
    rows: Option<BoardSide>,
    moving: Option<bool>,
    /// The ships are read one by one afterwards, as the kind of fleet decides their keys.
    fleet: Option<IgnoredAny>,
    reports: Option<Reports>,
    names: Option<Names>,
    identify: Option<bool>,
    max_turns: Option<Turns<1>>,
    touching: Option<bool>,
    frame: Option<Frame>,
    shots: Option<UpTo<{ MAX_SHOTS as i64 }>>,
    again: Option<bool>,
    range: Option<Whole<u8, 0, 255>>,
    max_quiet: Option<Turns<0>>,
}

#[derive(Deserialize)]
struct ShipEntry {
    class: String,
    size: Option<UpTo<{ Cell::MAX_SIDE as i64 }>>,
    count: Option<UpTo<{ MAX_SHIPS as i64 }>>,
    steps: Option<UpTo<{ MAX_STEPS as i64 }>>,
    shots: Option<UpTo<{ MAX_SHOTS as i64 }>>,
    hull: Option<UpTo<255>>,
}

fn preset<'de, D: Deserializer<'de>>(value: D) -> std::result::Result<Option<Rules>, D::Error> {
    choice(value, &PRESETS.map(|preset| preset.name)).map(Rules::preset)
}

impl Rules {
    /// Keys that the file leaves out come from its `base`, or else from `salvo` or `moving`.
    pub fn from_file(file: &Section, default_name: &str) -> Result<Rules> {
        let given: RulesFile = file.read()?;
        if !keys::<RulesFile>().iter().any(|key| file.has(key)) {
            return Err(file.error("it holds no settings; start with a line like base = \"salvo\""));
        }
        let base = match (given.base, given.moving) {
            (Some(base), Some(moving)) if moving != base.settings().moving => {
                let reason = "has the other kind of fleet; choose another `base`";
                return Err(file.error_at("moving", format!("`{}` {reason}", base.name())));
            }
            (Some(base), _) => base.into(),
            (None, Some(true)) => crate::presets::moving(),
            (None, _) => crate::presets::salvo(),
        };
        match base.moving {
            true => file.refuse(MOORED_KEYS, ONLY_MOORED)?,
            false => file.refuse(MOVING_KEYS, ONLY_MOVING)?,
        }
        // A file is not refused for what it happens to be called.
        let default_name = excerpt(&printable(default_name), MAX_NAME_LENGTH - 1);
        let settings = Settings {
            name: given.name.unwrap_or(default_name),
            players: given.players.map_or(base.players, Whole::get),
            columns: given.columns.map_or(base.columns, Whole::get),
            rows: given.rows.map_or(base.rows, Whole::get),
            moving: base.moving,
            touching: given.touching.or(base.touching),
            frame: given.frame.or(base.frame),
            shots: given.shots.map(Whole::get).or(base.shots),
            range: given.range.map(Whole::get).or(base.range),
            reports: given.reports.unwrap_or(base.reports),
            names: given.names.unwrap_or(base.names),
            again: given.again.or(base.again),
            identify: given.identify.unwrap_or(base.identify),
            max_turns: given.max_turns.map_or(base.max_turns, Whole::get),
            max_quiet: given.max_quiet.map(Whole::get).or(base.max_quiet),
            fleet: match given.fleet {
                Some(_) => read_fleet(file, base.moving)?,
                None => base.fleet,
            },
        };
        Rules::try_from(settings).map_err(|error| locate(file, &error))
    }

    /// Every setting, as a file that [`Rules::from_file`] reads back.
    pub fn to_toml(&self) -> String {
        let s = self.settings();
        let line = |key: &str, value: Option<String>| value.map(|v| format!("{key} = {v}\n"));
        let lines = [
            line("name", Some(quoted(&s.name))),
            line("players", Some(s.players.to_string())),
            line("columns", Some(s.columns.to_string())),
            line("rows", Some(s.rows.to_string())),
            line("moving", Some(s.moving.to_string())),
            line("touching", s.touching.map(|v| v.to_string())),
            line("frame", s.frame.map(|v| quoted(v.word()))),
            line("shots", s.shots.map(|v| v.to_string())),
            line("range", s.range.map(|v| v.to_string())),
            line("reports", Some(quoted(s.reports.word()))),
            line("names", Some(quoted(s.names.word()))),
            line("again", s.again.map(|v| v.to_string())),
            line("identify", Some(s.identify.to_string())),
            line("max_turns", Some(s.max_turns.to_string())),
            line("max_quiet", s.max_quiet.map(|v| v.to_string())),
            line("fleet", Some(fleet_toml(&s.fleet))),
        ];
        lines.into_iter().flatten().collect()
    }
}

fn read_fleet(file: &Section, moving: bool) -> Result<Vec<ShipSettings>> {
    let mut ships = Vec::new();
    for entry in file.sections("fleet")? {
        let ship: ShipEntry = entry.read()?;
        let class = ship.class.trim();
        check_name(class, "class").map_err(|error| locate(entry, &error))?;
        let size = ship.size.map(Whole::get);
        if !moving {
            entry.refuse(MOVING_SHIP_KEYS, ONLY_MOVING)?;
        } else if size.is_some_and(|size| size != 1) {
            return Err(entry.error_at("size", "a moving ship takes one cell"));
        }
        let needed = if moving { MOVING_SHIP_KEYS } else { &["size"] };
        if let Some(key) = needed.iter().find(|key| !entry.has(key)) {
            return Err(entry.missing(key));
        }
        let settings = ShipSettings {
            class: class.into(),
            size: size.unwrap_or(1),
            steps: ship.steps.map(Whole::get),
            shots: ship.shots.map(Whole::get),
            hull: ship.hull.map(Whole::get),
        };
        ships.extend(vec![settings; ship.count.map_or(1, Whole::get).into()]);
        if ships.len() > MAX_SHIPS.into() {
            return Err(entry.error(format!("`fleet`: a fleet has at most {MAX_SHIPS} ships")));
        }
    }
    Ok(ships)
}

/// Points at the key that is wrong or, where that came from the base, at one that upset it.
fn locate(file: &Section, error: &RulesError) -> SettingsError {
    let related: &[&str] = match error.key {
        "fleet" => &["columns", "rows", "frame", "touching"],
        "players" => &["identify"],
        "reports" => &["fleet"],
        _ => &[],
    };
    let mut keys = [&error.key].into_iter().chain(related);
    match keys.find(|key| file.has(key)) {
        Some(key) => file.error_at(key, &error.reason),
        None => file.error(error),
    }
}

/// Names hold no control characters, so these are the only escapes.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn fleet_toml(fleet: &[ShipSettings]) -> String {
    let entries = fleet.chunk_by(|a, b| a == b).map(|alike| {
        let ship = &alike[0];
        let numbers = [
            ("size", ship.hull.is_none().then_some(ship.size)),
            ("steps", ship.steps),
            ("shots", ship.shots),
            ("hull", ship.hull),
            ("count", (alike.len() > 1).then_some(alike.len() as u8)),
        ];
        let given = |&(key, number): &(&str, Option<u8>)| Some(format!(", {key} = {}", number?));
        let numbers: String = numbers.iter().filter_map(given).collect();
        format!("  {{ class = {}{numbers} }},\n", quoted(&ship.class))
    });
    format!("[\n{}]", entries.collect::<String>())
}
