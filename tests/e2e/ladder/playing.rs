use super::{history, ladder, player};
use crate::support::{Folder, eventually, row};

fn games_saved(folder: &Folder) -> usize {
    folder
        .read("term/record.jsonl")
        .matches("{\"game\":")
        .count()
}

#[test]
fn a_run_prints_the_standings_and_plays_a_newcomer_first() {
    let folder = ladder("ada.py builtin:hunter builtin:random");
    let printed = folder.run("ladder run term --matches 30").exits(0).stdout;
    assert_eq!(printed, folder.run("standings term").stdout);
    folder.run("ladder add term bob.py").exits(0);
    let table = folder.json("ladder run term --matches 5");
    assert_eq!(
        (&row(&table, "bob")["games"], &row(&table, "bob")["group"]),
        (&20.into(), &1.into())
    );
}

#[test]
fn without_a_limit_it_stops_when_there_is_nothing_to_learn() {
    let folder = ladder("builtin:hunter builtin:admiral");
    folder
        .run("ladder run term --margin 100")
        .exits(0)
        .says("nothing more to learn");
    let games = games_saved(&folder);
    folder.run("ladder run term --margin 100").exits(0);
    assert_eq!(games_saved(&folder), games);
    folder.run("ladder run term --for 2s").exits(0);
    assert!(games_saved(&folder) > games);
}

#[test]
fn a_run_takes_in_an_add_keeps_a_second_run_out_and_may_be_killed() {
    let folder = ladder("ada.py builtin:hunter");
    let running = folder.start("ladder run term --for 10m");
    eventually(|| games_saved(&folder) > 0);
    folder
        .run("ladder run term --matches 1")
        .exits(2)
        .says("another referee is playing");
    folder.write("ada.py", player("pass"));
    folder.run("ladder add term ada.py bob.py").exits(0);
    eventually(|| {
        ["ada", "bob"]
            .iter()
            .all(|name| row(&folder.json("standings term"), name)["games"] != 0)
    });
    drop(running);
    let torn = folder.read("term/record.jsonl") + "{\"game\":{\"id\":[9";
    folder.write("term/record.jsonl", torn);
    let games = folder.json("standings term")["games"].as_u64().unwrap();
    assert_eq!(
        folder.json("ladder run term --matches 2")["games"],
        games + 8
    );
    folder.run("verify term").exits(0);
    assert_eq!(history(&folder).len(), 4);
}

#[test]
fn the_summary_is_never_trusted_over_the_record() {
    let folder = ladder("builtin:hunter builtin:random");
    folder.run("ladder run term --matches 1").exits(0);
    let earlier = folder.read("term/record.jsonl");
    folder.run("ladder run term --matches 3").exits(0);
    folder.write("term/record.jsonl", earlier);
    assert_eq!(folder.json("ladder run term --matches 1")["games"], 8);
    folder.write("term/summary.json", "{}");
    assert_eq!(folder.json("ladder run term --matches 1")["games"], 12);
}

#[test]
fn a_version_whose_copy_was_edited_sits_out_and_loses_nothing() {
    let folder = ladder("ada.py builtin:hunter builtin:random");
    std::fs::write(
        crate::support::files_under(&folder.path("term/bots")).remove(0),
        "exit()",
    )
    .unwrap();
    let run = folder
        .run("ladder run term --matches 2 --format json")
        .exits(0)
        .says("ada sits out");
    assert_eq!(row(&run.json(), "ada")["games"], 0);
    folder
        .run("ladder add term ada.py")
        .exits(0)
        .prints("unchanged");
    assert_eq!(
        row(&folder.json("ladder run term --matches 1"), "ada")["games"],
        4
    );
}

#[test]
fn a_ring_has_three_in_each_match() {
    let folder = Folder::new();
    folder.run("ladder add term builtin:hunter a=builtin:admiral b=builtin:hunter --rules ring --games 1").exits(0);
    assert_eq!(
        row(&folder.json("ladder run term --matches 2"), "a")["games"],
        2
    );
    folder.run("verify term").exits(0);
}
