//! The named rule sets.

use broadside_protocol::{Frame, Names, Reports, Settings, ShipSettings};

use crate::Rules;

pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    settings: fn() -> Settings,
}

const fn preset(name: &'static str, settings: fn() -> Settings, summary: &'static str) -> Preset {
    Preset {
        name,
        summary,
        settings,
    }
}

pub const PRESETS: [Preset; 8] = [
    preset("salvo", salvo, "three shots, answered in no order"),
    preset("ring", ring, "salvo, each firing at the next"),
    preset("sighting", sighting, "near misses; sink, then identify"),
    preset("moving", moving, "ships move, or fire at close range"),
    preset("duel", duel, "one moving boat; sink, then identify"),
    preset("classic", classic, "five ships, one shot a turn"),
    preset("russian", russian, "ten ships; a hit earns another shot"),
    preset("skirmish", skirmish, "moving, for leagues: one hit sinks"),
];

impl Preset {
    pub fn rules(&self) -> Rules {
        let mut settings = (self.settings)();
        settings.name = self.name.to_owned();
        Rules::try_from(settings).expect("the presets are valid")
    }
}

impl Rules {
    /// The preset of this name, in any letter case.
    pub fn preset(name: &str) -> Option<Rules> {
        let is_named = |preset: &&Preset| preset.name.eq_ignore_ascii_case(name);
        PRESETS.iter().find(is_named).map(Preset::rules)
    }
}

fn moored_ship(class: &str, size: u8) -> ShipSettings {
    ShipSettings {
        class: class.into(),
        size,
        steps: None,
        shots: None,
        hull: None,
    }
}

fn moving_ship(class: &str, steps: u8, shots: u8, hull: u8) -> ShipSettings {
    ShipSettings {
        steps: Some(steps),
        shots: Some(shots),
        hull: Some(hull),
        ..moored_ship(class, 1)
    }
}

fn french_fleet(submarines: usize) -> Vec<ShipSettings> {
    let mut fleet = vec![moored_ship("battleship", 4)];
    fleet.extend(vec![moored_ship("cruiser", 3); 2]);
    fleet.extend(vec![moored_ship("destroyer", 2); 3]);
    fleet.extend(vec![moored_ship("submarine", 1); submarines]);
    fleet
}

pub(crate) fn salvo() -> Settings {
    Settings {
        name: String::new(),
        players: 2,
        columns: 10,
        rows: 10,
        moving: false,
        fleet: french_fleet(4),
        touching: Some(false),
        frame: Some(Frame::EndOn),
        shots: Some(3),
        range: None,
        reports: Reports::Damage,
        names: Names::Hits,
        again: Some(false),
        identify: false,
        max_turns: 100,
        max_quiet: None,
    }
}

fn ring() -> Settings {
    Settings {
        players: 3,
        ..salvo()
    }
}

fn sighting() -> Settings {
    Settings {
        columns: 15,
        rows: 15,
        fleet: french_fleet(5),
        frame: Some(Frame::Free),
        reports: Reports::Proximity,
        names: Names::Never,
        identify: true,
        max_turns: 225,
        ..salvo()
    }
}

pub(crate) fn moving() -> Settings {
    Settings {
        moving: true,
        fleet: vec![
            moving_ship("battleship", 1, 4, 4),
            moving_ship("destroyer", 2, 2, 2),
            moving_ship("submarine", 3, 1, 1),
        ],
        touching: None,
        frame: None,
        shots: None,
        range: Some(1),
        again: None,
        max_turns: 200,
        ..salvo()
    }
}

fn duel() -> Settings {
    Settings {
        fleet: vec![moving_ship("boat", 1, 3, 1)],
        reports: Reports::Proximity,
        names: Names::Never,
        identify: true,
        ..moving()
    }
}

/// No ship is stopped and left afloat, and nobody can wait for ever, so most games end by sinking.
fn skirmish() -> Settings {
    Settings {
        fleet: vec![
            moving_ship("battleship", 1, 4, 1),
            moving_ship("destroyer", 2, 2, 1),
            moving_ship("frigate", 2, 2, 1),
            moving_ship("corvette", 3, 1, 1),
            moving_ship("submarine", 3, 1, 1),
        ],
        max_quiet: Some(3),
        ..moving()
    }
}

fn classic() -> Settings {
    Settings {
        fleet: vec![
            moored_ship("carrier", 5),
            moored_ship("battleship", 4),
            moored_ship("cruiser", 3),
            moored_ship("submarine", 3),
            moored_ship("destroyer", 2),
        ],
        touching: Some(true),
        again: Some(false),
        ..russian()
    }
}

fn russian() -> Settings {
    Settings {
        frame: Some(Frame::Free),
        shots: Some(1),
        names: Names::Sinks,
        again: Some(true),
        max_turns: 200,
        ..salvo()
    }
}
