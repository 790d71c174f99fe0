//! Rule sets as TOML files.

use broadside_protocol::{Cell, Frame, Names, Reports, Settings, ShipSettings};
use broadside_text::settings_file::{Section, Setting, SettingsError};
use broadside_text::{excerpt, printable};

use crate::check::{MAX_NAME_LENGTH, MAX_SHIPS, MAX_SHOTS, MAX_STEPS, MAX_TURNS, check_name};
use crate::{PRESETS, Rules, RulesError};

type Result<T> = std::result::Result<T, SettingsError>;

const COMMON_KEYS: &[&str] = &[
    "base",
    "name",
    "players",
    "columns",
    "rows",
    "moving",
    "fleet",
    "reports",
    "names",
    "identify",
    "max_turns",
];
const MOORED_KEYS: &[&str] = &["touching", "frame", "shots", "again"];
const MOVING_KEYS: &[&str] = &["range", "max_quiet"];
const SHIP_KEYS: &[&str] = &["class", "size", "count"];
const MOVING_SHIP_KEYS: &[&str] = &["steps", "shots", "hull"];

impl Rules {
    /// Keys that the file leaves out come from its `base`, or else from `salvo` or `moving`.
    pub fn from_file(file: &Section, default_name: &str) -> Result<Rules> {
        let keys = [COMMON_KEYS, MOORED_KEYS, MOVING_KEYS].concat();
        file.allow_only(&keys)?;
        if keys.iter().all(|key| file.get(key).is_none()) {
            return Err(file.error("it holds no settings; start with a line like base = \"salvo\""));
        }
        let mut settings = starting_point(file)?;
        let foreign = if settings.moving {
            MOORED_KEYS
        } else {
            MOVING_KEYS
        };
        refuse_foreign_keys(file, foreign, settings.moving)?;
        // A file is not refused for what it happens to be called.
        let default_name = excerpt(&printable(default_name), MAX_NAME_LENGTH - 1);
        settings.name = file
            .optional("name", Setting::text)?
            .unwrap_or(&default_name)
            .to_owned();
        override_settings(&mut settings, file)?;
        if let Some(fleet) = file.get("fleet") {
            settings.fleet = read_fleet(fleet, settings.moving)?;
        }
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

fn starting_point(file: &Section) -> Result<Settings> {
    let moving = file.optional("moving", Setting::boolean)?;
    let names = PRESETS.map(|preset| preset.name);
    let base = file.optional("base", |base| base.choice(&names))?;
    let Some(base) = base.and_then(Rules::preset) else {
        return Ok(match moving {
            Some(true) => crate::presets::moving(),
            _ => crate::presets::salvo(),
        });
    };
    if moving.is_some_and(|moving| moving != base.settings().moving) {
        let reason = format!(
            "`{}` has the other kind of fleet; choose another `base`",
            base.name()
        );
        return Err(file.require("moving")?.error(reason));
    }
    Ok(base.into())
}

fn refuse_foreign_keys(section: &Section, keys: &[&str], moving: bool) -> Result<()> {
    let Some(setting) = keys.iter().find_map(|key| section.get(key)) else {
        return Ok(());
    };
    Err(setting.error(match moving {
        true => "this applies only to moored fleets, and these ships move",
        false => "this applies only to moving fleets, and these ships are moored",
    }))
}

fn override_settings(s: &mut Settings, file: &Section) -> Result<()> {
    let side = |key| file.optional(key, |v| v.integer(2..=Cell::MAX_SIDE));
    let flag = |key| file.optional(key, Setting::boolean);
    let turns = |key, least| file.optional(key, |v| v.integer(least..=MAX_TURNS));
    s.players = file
        .optional("players", |v| v.integer(2..=3))?
        .unwrap_or(s.players);
    s.columns = side("columns")?.unwrap_or(s.columns);
    s.rows = side("rows")?.unwrap_or(s.rows);
    s.touching = flag("touching")?.or(s.touching);
    s.frame = file
        .optional("frame", |v| v.choice(Frame::ALL))?
        .or(s.frame);
    s.shots = file
        .optional("shots", |v| v.integer(1..=MAX_SHOTS))?
        .or(s.shots);
    s.range = file
        .optional("range", |v| v.integer(0..=u8::MAX))?
        .or(s.range);
    s.reports = file
        .optional("reports", |v| v.choice(Reports::ALL))?
        .unwrap_or(s.reports);
    s.names = file
        .optional("names", |v| v.choice(Names::ALL))?
        .unwrap_or(s.names);
    s.again = flag("again")?.or(s.again);
    s.identify = flag("identify")?.unwrap_or(s.identify);
    s.max_turns = turns("max_turns", 1)?.unwrap_or(s.max_turns);
    s.max_quiet = turns("max_quiet", 0)?.or(s.max_quiet);
    Ok(())
}

fn read_fleet(fleet: &Setting, moving: bool) -> Result<Vec<ShipSettings>> {
    let mut ships = Vec::new();
    for item in fleet.items() {
        let entry = item.section()?;
        let ship = read_ship(entry, moving)?;
        let count = entry
            .optional("count", |v| v.integer(1..=MAX_SHIPS))?
            .unwrap_or(1);
        ships.extend(std::iter::repeat_n(ship, count.into()));
        if ships.len() > MAX_SHIPS.into() {
            return Err(item.error(format!("a fleet has at most {MAX_SHIPS} ships")));
        }
    }
    Ok(ships)
}

fn read_ship(entry: &Section, moving: bool) -> Result<ShipSettings> {
    entry.allow_only(&[SHIP_KEYS, MOVING_SHIP_KEYS].concat())?;
    let class = entry.require("class")?.text()?.trim();
    check_name(class, "class").map_err(|error| locate(entry, &error))?;
    let moving_only = |key, most| {
        moving
            .then(|| entry.require(key)?.integer(1..=most))
            .transpose()
    };
    let size = if moving {
        if let Some(size) = entry
            .get("size")
            .filter(|size| size.integer(1..=1).is_err())
        {
            return Err(size.error("a moving ship takes one cell"));
        }
        1
    } else {
        refuse_foreign_keys(entry, MOVING_SHIP_KEYS, moving)?;
        entry.require("size")?.integer(1..=Cell::MAX_SIDE)?
    };
    Ok(ShipSettings {
        class: class.into(),
        size,
        steps: moving_only("steps", MAX_STEPS)?,
        shots: moving_only("shots", MAX_SHOTS)?,
        hull: moving_only("hull", u8::MAX)?,
    })
}

/// Points at the key that is wrong or, where that came from the base, at one that upset it.
fn locate(file: &Section, error: &RulesError) -> SettingsError {
    let related: &[&str] = match error.key {
        "fleet" => &["columns", "rows", "frame", "touching"],
        "players" => &["identify"],
        "reports" => &["fleet"],
        _ => &[],
    };
    match [error.key]
        .iter()
        .chain(related)
        .find_map(|key| file.get(key))
    {
        Some(setting) => setting.error(&error.reason),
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
        let numbers = numbers
            .iter()
            .filter_map(|(key, n)| n.map(|n| format!(", {key} = {n}")));
        format!(
            "  {{ class = {}{} }},\n",
            quoted(&ship.class),
            numbers.collect::<String>()
        )
    });
    format!("[\n{}]", entries.collect::<String>())
}
