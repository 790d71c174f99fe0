use super::{history, ladder, player};
use crate::support::{Folder, row};

#[test]
fn a_changed_bot_is_the_next_version_and_the_old_games_still_count() {
    let folder = ladder("ada.py builtin:hunter builtin:random");
    folder
        .run("ladder add term ada.py")
        .exits(0)
        .prints("ada: version 1 is unchanged");
    let before = folder.json("ladder run term --matches 6");
    folder.write("ada.py", player("pass"));
    folder
        .run("ladder add term ada.py")
        .exits(0)
        .prints("ada: version 2 entered");
    std::fs::remove_file(folder.path("ada.py")).unwrap();
    let after = folder.json("ladder run term --matches 6");
    assert_eq!(
        (&after["games"], &row(&after, "ada")["version"]),
        (&48.into(), &2.into())
    );
    assert_eq!(
        history(&folder),
        [
            "ada@1 replaced",
            "hunter@1 current",
            "random@1 current",
            "ada@2 current"
        ]
    );
    for mark in ["hunter", "random"] {
        assert_eq!(row(&before, mark)["rating"], row(&after, mark)["rating"]);
    }
    let first = &folder.json("standings term --history")["history"][0];
    assert_eq!(first["games"], row(&before, "ada")["games"]);
    assert!(first["rating_low"].as_f64() < first["rating_high"].as_f64());
    assert_eq!(
        folder.json("games term --bot ada@1")["played"],
        first["games"]
    );
    assert_eq!(
        folder.json("games term --bot ada@2")["played"],
        row(&after, "ada")["games"]
    );
    for line in [
        "verify term",
        "export term",
        "replay term --game 1.1",
        "coach term --bot ada",
        "report term --html page.html",
    ] {
        folder.run(line).exits(0);
    }
}

#[test]
fn a_broken_version_is_refused_and_the_last_good_one_plays_on() {
    let folder = ladder("ada.py bob.py");
    let good = folder.read("ada.py");
    folder.write("ada.py", player("import no_such_library"));
    for _ in 0..2 {
        let refused = folder.run("ladder add term ada.py").exits(1);
        refused
            .prints("version 2 is refused, and version 1 plays on")
            .prints("no_such_library");
    }
    let table = folder.json("ladder run term --matches 2");
    assert_eq!(
        (&row(&table, "ada")["version"], &table["faults"][0]),
        (&1.into(), &().into())
    );
    folder.write("ada.py", good);
    folder
        .run("ladder add term ada.py")
        .exits(0)
        .prints("version 1 is unchanged");
    assert_eq!(
        history(&folder),
        ["ada@1 current", "bob@1 current", "ada@2 refused"]
    );
    assert!(
        !folder
            .run("standings term --history --public --format json")
            .stdout
            .contains("no_such")
    );
}

#[test]
fn a_folder_is_copied_with_its_data_and_other_data_is_another_version() {
    let folder = ladder("bob.py");
    folder.write("cy/main.py", player("open('weights.txt').read()"));
    for weights in ["1", "1", "2"] {
        folder.write("cy/weights.txt", weights);
        folder.run("ladder add term cy").exits(0);
    }
    assert_eq!(history(&folder)[1..], ["cy@1 replaced", "cy@2 current"]);
    std::fs::remove_dir_all(folder.path("cy")).unwrap();
    std::fs::rename(folder.path("term"), folder.path("moved")).unwrap();
    assert_eq!(
        folder.json("ladder run moved --matches 1")["faults"][0],
        serde_json::Value::Null
    );
}

#[test]
fn versions_can_be_named_kept_retired_and_limited() {
    let folder = ladder("ada.py --versions-a-day 2");
    folder
        .run("ladder add term bob.py --name ada --keep")
        .exits(0);
    let table = folder.json("ladder run term --matches 1");
    assert_eq!(
        [0, 1].map(|at| table["standings"][at]["name"].clone()),
        ["ada", "ada"]
    );
    folder.write("ada.py", player("pass"));
    folder
        .run("ladder add term ada.py")
        .exits(1)
        .prints("the limit is 2 versions in 24 hours");
    folder.run("ladder retire term ada@1").exits(0);
    assert_eq!(
        history(&folder),
        ["ada@1 retired", "ada@2 current", "ada@3 refused"]
    );
    folder
        .run("ladder add term ada.py --versions-a-day off")
        .exits(0)
        .prints("version 4 entered");
    folder
        .run("ladder retire term adda")
        .exits(2)
        .says("did you mean `ada`");
    folder
        .run("ladder retire term ada")
        .exits(0)
        .prints("retired ada@4");
    folder
        .run("standings term")
        .exits(0)
        .prints("No bot is playing");
    folder.run("report term --site www").exits(0);
    folder
        .run("ladder run term --matches 1")
        .exits(2)
        .says("a match needs 2 bots");
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    let folder = ladder("ada.py builtin:hunter");
    let record = folder.read("term/record.jsonl");
    folder.write("hunter.py", player("pass"));
    folder.write("cy/main.py", player("pass"));
    folder
        .run("match ada.py bob.py --games 1 --out duel")
        .exits(0);
    for (line, cause) in [
        ("ladder add term bob.py --games 5", "has --games 4, not 5"),
        (
            "ladder add term hunter.py",
            "would take the place of `hunter`",
        ),
        (
            "ladder add term ada.py bob.py --name x",
            "--name is for a single bot",
        ),
        ("ladder add cy bob.py", "looks like a bot"),
        ("ladder add duel bob.py", "is no ladder"),
        ("ladder add new missing.py", "cannot find the bot"),
        ("ladder run new", "there is no ladder"),
        ("resume term", "broadside ladder run term"),
        ("league ada.py bob.py --out term", "which is no league"),
        ("standings duel --history", "--history is for a ladder"),
    ] {
        folder.run(line).exits(2).says(cause);
    }
    assert!(folder.read("term/record.jsonl") == record && !folder.path("new").exists());
}

#[test]
fn a_saved_ladder_of_format_2_opens_and_goes_on() {
    let folder = Folder::new();
    let saved = crate::support::repository().join("tests/ladders/format-2");
    for file in crate::support::files_under(&saved) {
        let inside = file.strip_prefix(&saved).unwrap().display();
        folder.write(&format!("term/{inside}"), std::fs::read(&file).unwrap());
    }
    assert_eq!(
        history(&folder),
        [
            "ada@1 replaced",
            "bob@1 retired",
            "hunter@1 current",
            "ada@2 refused",
            "ada@3 current"
        ]
    );
    folder.run("verify term").exits(0);
    assert_eq!(folder.json("ladder run term --matches 1")["games"], 10);
    let links = folder.read("term/links.csv");
    folder.run("report term --site www").exits(0);
    assert_eq!(folder.read("term/links.csv"), links);
}

#[test]
fn an_earlier_revision_of_a_built_in_bot_sits_out_until_it_is_entered_again() {
    let folder = ladder("builtin:admiral builtin:hunter builtin:random");
    let as_revision_1 = |line: &str| match line.contains(", revision 2") {
        true => crate::records::forged(line, ", revision 2", "") + "\n",
        false => format!("{line}\n"),
    };
    let record = folder.read("term/record.jsonl");
    folder.write(
        "term/record.jsonl",
        String::from_iter(record.lines().map(as_revision_1)),
    );
    let run = folder
        .run("ladder run term --matches 2 --format json")
        .exits(0);
    let table = run
        .says("admiral sits out this run: builtin:admiral is at revision 2")
        .json();
    assert_eq!(row(&table, "admiral")["games"], 0);
    folder.run("ladder add term builtin:admiral").exits(0);
    let versions = history(&folder);
    for version in ["admiral@1 replaced", "admiral@2 current"] {
        assert!(versions.contains(&version.to_owned()), "{versions:?}");
    }
}
