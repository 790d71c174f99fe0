use broadside_rules::{Fleet, PRESETS, Rules};
use broadside_text::settings::Section;

use crate::support::{assert_says, dice, rules, try_rules};

fn ships(size: u8, count: u8) -> String {
    format!("fleet = [{{ class = 'a', size = {size}, count = {count} }}]")
}

#[test]
fn a_file_changes_only_the_keys_that_it_gives() {
    let house = rules(
        "classic",
        &format!("columns = 12; shots = 2; {}", ships(2, 3)),
    );
    let mut wanted = Rules::preset("classic").unwrap().settings().clone();
    (wanted.columns, wanted.shots) = (12, Some(2));
    wanted.fleet.truncate(3);
    wanted
        .fleet
        .iter_mut()
        .for_each(|ship| (ship.class, ship.size) = ("a".into(), 2));
    assert_eq!(*house.settings(), wanted);
    assert_eq!(try_rules("name = 'salvo'").ok(), Rules::preset("salvo"));
    assert_eq!(
        try_rules("name = 'moving'\nmoving = true").ok(),
        Rules::preset("moving")
    );
}

#[test]
fn a_file_is_named_after_itself_whatever_it_is_called() {
    let file = Section::parse("house.toml", "rows = 11").unwrap();
    for (called, name) in [
        ("autumn", "autumn"),
        ("a\x1b", "a\\u{1b}"),
        (&"x".repeat(99), "xxx…"),
    ] {
        assert_says(Rules::from_file(&file, called).unwrap().name(), name);
    }
}

#[test]
fn rules_survive_toml_and_json() {
    let odd = try_rules("name = 'é \"x\" \\'\nfleet = [{ class = '\"', size = 1 }]").unwrap();
    let presets = PRESETS.iter().map(|preset| preset.rules());
    for rules in presets
        .chain([odd])
        .chain(crate::properties::house_rules(100))
    {
        assert_eq!(try_rules(&rules.to_toml()).unwrap(), rules);
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
    }
}

#[test]
fn each_mistake_is_refused_with_its_line_key_and_reason() {
    let boat = "class = 'a', steps = 1, shots = 1";
    for (base, line, key, reason) in [
        ("salvo", "colums = 9", "colums", "did you mean `columns`"),
        ("salvo", "shots = '3'", "shots", "not the text \"3\""),
        ("salvo", "again = 1", "again", "true or false"),
        (
            "salvo",
            "frame = 'round'",
            "frame",
            "\"free\" or \"end-on\"",
        ),
        ("salvo", "name = ''", "name", "1 to 64 characters"),
        ("salvo", "name = \"a\\u001b\"", "name", "control characters"),
        ("salvo", "moving = true", "moving", "other kind of fleet"),
        ("salvo", "range = 2", "range", "only to moving fleets"),
        (
            "salvo",
            "max_quiet = 3",
            "max_quiet",
            "only to moving fleets",
        ),
        ("moving", "shots = 2", "shots", "only to moored fleets"),
        (
            "moving",
            "touching = true",
            "touching",
            "only to moored fleets",
        ),
        ("moving", "frame = 'free'", "frame", "only to moored fleets"),
        ("moving", "again = true", "again", "only to moored fleets"),
        (
            "moving",
            "players = 3",
            "players",
            "three players need moored",
        ),
        ("sighting", "players = 3", "players", "without `identify`"),
        ("ring", "identify = true", "identify", "without `identify`"),
        (
            "moving",
            "reports = 'proximity'",
            "reports",
            "`hull` to be 1",
        ),
        ("salvo", "rows = 3", "rows", "no legal way"),
        ("salvo", "fleet = []", "fleet", "1 to 50 ships"),
        ("salvo", "fleet = [4, 3]", "fleet", "expected a table"),
        (
            "salvo",
            "fleet = [{ class = '', size = 1 }]",
            "class",
            "1 to 64",
        ),
        ("salvo", "fleet = [{ class = 'a' }]", "size", "is missing"),
        (
            "salvo",
            "fleet = [{ class = 'a', sise = 1 }]",
            "sise",
            "`size`",
        ),
        (
            "salvo",
            "fleet = [{ class = 'a', size = 1, hull = 2 }]",
            "hull",
            "only to moving",
        ),
        (
            "duel",
            &format!("fleet = [{{ {boat} }}]"),
            "hull",
            "is missing",
        ),
        (
            "duel",
            &format!("fleet = [{{ {boat}, hull = 2 }}]"),
            "fleet",
            "`hull` to be 1",
        ),
        (
            "duel",
            &format!("fleet = [{{ {boat}, hull = 1, size = 2 }}]"),
            "size",
            "one cell",
        ),
        (
            "duel",
            &format!("fleet = [{{ {boat}, hull = 1, count = 2 }}]"),
            "fleet",
            "class of its own",
        ),
    ] {
        let refusal = try_rules(&format!("base = '{base}'\n\n{line}")).unwrap_err();
        assert_says(&refusal, &format!("house.toml, line 3: `{key}`"));
        assert_says(&refusal, reason);
    }
    assert_says(
        &try_rules("base = 'salvoo'").unwrap_err(),
        "line 1: `base`: expected \"salvo\"",
    );
    assert_says(&try_rules("# rows = 9").unwrap_err(), "holds no settings");
    assert_says(&try_rules("\nrows 9").unwrap_err(), "line 2");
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
        let with = |value: i32| try_rules(&format!("{key} = {value}\n{}", ships(1, 1)));
        assert!(with(least).is_ok() && with(most).is_ok(), "{key}");
        for value in [least - 1, most + 1] {
            assert_says(
                &with(value).unwrap_err(),
                &format!("from {least} to {most}"),
            );
        }
    }
    let two_kinds = |more| {
        let entries = format!(
            "{{ class = 'a', size = 1, count = 49 }},\n{{ class = 'b', size = 1, count = {more} }}"
        );
        try_rules(&format!("base = 'classic'\nfleet = [{entries}]"))
    };
    assert_eq!(two_kinds(1).unwrap().ships().len(), 50);
    assert_says(
        &two_kinds(2).unwrap_err(),
        "line 3: `fleet`: a fleet has at most 50 ships",
    );
}

#[test]
fn tight_fleets_are_found_and_laid_though_not_uniformly() {
    for (base, changes) in [
        ("russian", ships(1, 25)),
        ("classic", ships(2, 50)),
        ("classic", ships(3, 33)),
        ("classic", ships(4, 24)),
        ("classic", ships(10, 10)),
        ("russian", ships(2, 18)),
        ("salvo", ships(1, 24)),
        (
            "classic",
            format!("columns = 26; rows = 26; {}", ships(14, 48)),
        ),
        ("classic", "columns = 6; rows = 3".into()),
        ("russian", "columns = 7; rows = 7".into()),
        ("salvo", "columns = 8; rows = 8".into()),
    ] {
        let rules = rules(base, &changes);
        let fleet = rules.random_fleet(&mut dice("tight"));
        assert_eq!(Fleet::new(&rules, fleet.berths().to_vec()), Ok(fleet));
    }
    assert_eq!(
        rules("russian", &ships(1, 25)).uniform_fleet(&mut dice("tight")),
        None
    );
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
        (
            "classic",
            format!("columns = 14\nrows = 14\n{}", ships(4, 49)),
        ),
        ("salvo", format!("columns = 2\nrows = 2\n{}", ships(1, 1))),
    ] {
        let refusal = try_rules(&format!("base = '{base}'\n{changes}")).unwrap_err();
        assert_says(&refusal, "no legal way");
    }
}
