use broadside_rules::{Fleet, PRESETS, Rules};
use broadside_text::settings::Section;

use crate::properties::house_rules;
use crate::support::{assert_says, dice, rules, try_rules};

fn square(side: u8) -> String {
    format!("columns = {side}\nrows = {side}\n")
}

fn ships(size: u8, count: u8) -> String {
    format!("fleet = [{{ class = 'a', size = {size}, count = {count} }}]")
}

#[test]
fn a_file_changes_only_the_keys_that_it_gives() {
    let changes = format!("columns = 12; shots = 2; {}", ships(2, 3));
    let mut wanted = Rules::preset("classic").unwrap().settings().clone();
    (wanted.columns, wanted.shots) = (12, Some(2));
    wanted.fleet.truncate(3);
    for ship in &mut wanted.fleet {
        (ship.class, ship.size) = ("a".into(), 2);
    }
    assert_eq!(*rules("classic", &changes).settings(), wanted);
    assert_eq!(try_rules("name = 'salvo'").ok(), Rules::preset("salvo"));
    let moving = try_rules("name = 'moving'\nmoving = true");
    assert_eq!(moving.ok(), Rules::preset("moving"));
}

#[test]
fn a_file_is_named_after_itself_whatever_it_is_called() {
    let file = Section::parse("house.toml", "rows = 11").unwrap();
    let name = |called: &str| Rules::from_file(&file, called).unwrap().name().to_owned();
    assert_says(&name("autumn"), "autumn");
    assert_says(&name("a\x1b"), "a\\u{1b}");
    assert_says(&name(&"x".repeat(99)), "xxx…");
}

#[test]
fn rules_survive_toml_and_json() {
    let odd = try_rules("name = 'é \"x\" \\'\nfleet = [{ class = '\"', size = 1 }]").unwrap();
    let presets = PRESETS.iter().map(|preset| preset.rules());
    for rules in presets.chain([odd]).chain(house_rules(100)) {
        assert_eq!(try_rules(&rules.to_toml()).unwrap(), rules);
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
    }
}

/// The base, the wrong line, the key that is blamed, and part of the reason.
const MISTAKES: &str = r#"
salvo    | colums = 9            | colums    | did you mean `columns`
salvo    | shots = '3'           | shots     | not the text "3"
salvo    | again = 1             | again     | true or false
salvo    | frame = 'round'       | frame     | "free" or "end-on"
salvo    | name = ''             | name      | 1 to 64 characters
salvo    | name = "a\u001b"      | name      | control characters
salvo    | moving = true         | moving    | other kind of fleet
salvo    | range = 2             | range     | only to moving fleets
salvo    | max_quiet = 3         | max_quiet | only to moving fleets
moving   | shots = 2             | shots     | only to moored fleets
moving   | touching = true       | touching  | only to moored fleets
moving   | frame = 'free'        | frame     | only to moored fleets
moving   | again = true          | again     | only to moored fleets
moving   | players = 3           | players   | three players need moored
sighting | players = 3           | players   | without `identify`
ring     | identify = true       | identify  | without `identify`
moving   | reports = 'proximity' | reports   | `hull` to be 1
salvo    | rows = 3              | rows      | no legal way
salvo    | fleet = []            | fleet     | 1 to 50 ships
salvo    | fleet = [4, 3]        | fleet     | expected a table
salvo | fleet = [{ class = '', size = 1 }]                      | class | 1 to 64
salvo | fleet = [{ class = 'a' }]                               | size  | is missing
salvo | fleet = [{ class = 'a', sise = 1 }]                     | sise  | `size`
salvo | fleet = [{ class = 'a', size = 1, hull = 2 }]           | hull  | only to moving
duel  | fleet = [{ class = 'a', steps = 1, shots = 1 }]           | hull  | is missing
duel  | fleet = [{ class = 'a', steps = 1, shots = 1, hull = 2 }] | fleet | `hull` to be 1
duel | fleet = [{ class = 'a', steps = 1, shots = 1, hull = 1, size = 2 }]  | size  | one cell
duel | fleet = [{ class = 'a', steps = 1, shots = 1, hull = 1, count = 2 }] | fleet | class of its own
"#;

#[track_caller]
fn refuses(toml: &str, words: &str) {
    assert_says(&try_rules(toml).unwrap_err(), words);
}

#[test]
fn each_mistake_is_refused_with_its_line_key_and_reason() {
    for row in MISTAKES.trim().lines() {
        let columns: Vec<&str> = row.split('|').map(str::trim).collect();
        let [base, line, key, reason] = columns.try_into().unwrap();
        let toml = format!("base = '{base}'\n\n{line}");
        refuses(&toml, &format!("house.toml, line 3: `{key}`"));
        refuses(&toml, reason);
    }
    refuses("base = 'salvoo'", "line 1: `base`: expected \"salvo\"");
    refuses("# rows = 9", "holds no settings");
    refuses("\nrows 9", "line 2");
}

#[test]
fn limits_are_exact() {
    for (key, least, most) in [
        ("columns", 2, 26),
        ("rows", 2, 26),
        ("shots", 1, 50),
        ("max_turns", 1, 10_000),
        ("players", 2, 3),
    ] {
        let with = |value: i32| format!("{key} = {value}\n{}", ships(1, 1));
        for (allowed, beyond) in [(least, least - 1), (most, most + 1)] {
            try_rules(&with(allowed)).expect(key);
            refuses(&with(beyond), &format!("from {least} to {most}"));
        }
    }
    let most = "base = 'classic'\nfleet = [{ class = 'a', size = 1, count = 49 },";
    let and = |more: u8| format!("{most}\n{{ class = 'b', size = 1, count = {more} }}]");
    assert_eq!(try_rules(&and(1)).unwrap().ships().len(), 50);
    refuses(&and(2), "line 3: `fleet`: a fleet has at most 50 ships");
}

#[test]
fn tight_fleets_are_found_and_laid_though_not_uniformly() {
    let is_laid = |base: &str, changes: &str| {
        let rules = rules(base, changes);
        let fleet = rules.random_fleet(&mut dice("tight"));
        assert_eq!(Fleet::new(&rules, fleet.berths().to_vec()), Ok(fleet));
    };
    for (size, count) in [(2, 50), (3, 33), (4, 24), (10, 10)] {
        is_laid("classic", &ships(size, count));
    }
    is_laid("russian", &ships(1, 25));
    is_laid("russian", &ships(2, 18));
    is_laid("salvo", &ships(1, 24));
    is_laid("classic", &(square(26) + &ships(14, 48)));
    is_laid("classic", "columns = 6; rows = 3");
    is_laid("russian", &square(7));
    is_laid("salvo", &square(8));
    let tightest = rules("russian", &ships(1, 25));
    assert_eq!(tightest.uniform_fleet(&mut dice("tight")), None);
}

/// Most have room by area, so only the bound on the search ends it.
#[test]
fn hopeless_fleets_are_refused() {
    for (base, changes) in [
        ("russian", ships(1, 26)),
        ("classic", ships(3, 34)),
        ("classic", ships(4, 25)),
        ("classic", ships(11, 1)),
        ("salvo", ships(10, 1)),
        ("classic", square(14) + &ships(4, 49)),
        ("salvo", square(2) + &ships(1, 1)),
    ] {
        refuses(&format!("base = '{base}'\n{changes}"), "no legal way");
    }
}
