use std::collections::HashSet;

use super::{field, fixtures, names, table};
use crate::support::{Folder, repository, row};

const RECORD: &str = "season/record.jsonl";

fn write_bot(folder: &Folder, path: &str, remark: &str) {
    let plain = std::fs::read_to_string(repository().join("tests/bots/plain.py")).unwrap();
    folder.write(path, format!("{plain}# {remark}\n"));
}

#[test]
fn a_season_grown_bot_by_bot_is_one_plain_run() {
    let folder = Folder::new();
    let terms = "--games 2 --seed s --rules classic --turn-time 5s";
    let plain = |flags: &str| table(&folder.json(&format!("league {flags} {terms} --no-save")));
    let season = |flags: &str| table(&folder.json(&format!("league {flags} --out season")));
    season(&format!("{} {terms}", field(2)));
    season(&field(3));
    assert_eq!(season(&field(4)), plain(&field(4)));
    assert_eq!(
        season("--rounds 2"),
        plain(&format!("{} --rounds 2", field(4)))
    );
    let played = fixtures(&folder, RECORD);
    let numbers: HashSet<_> = played.iter().map(|fixture| &fixture["number"]).collect();
    assert_eq!((played.len(), numbers.len()), (12, 12));

    // Less of the same season needs no game.
    for flags in [
        field(3),
        format!("{} --style gauntlet", field(4)),
        "builtin:random builtin:hunter builtin:hunter --style gauntlet".into(),
    ] {
        assert_eq!(season(&format!("{flags} --rounds 1")), plain(&flags));
        assert_eq!(table(&folder.json("standings season")), plain(&flags));
    }
    assert_eq!(
        season(&format!("{} --style round-robin", field(4))),
        plain(&field(4))
    );
    assert_eq!(fixtures(&folder, RECORD), played);
    folder.run("verify season").exits(0).prints("24 games");
}

#[test]
fn a_changed_bot_plays_again_and_never_with_old_chance() {
    let folder = Folder::new();
    let season = |flags: &str| {
        folder.run(&format!(
            "league {} {flags} --games 1 --out season",
            field(2)
        ))
    };
    write_bot(&folder, "ada.py", "first");
    season("ada.py").exits(0);
    write_bot(&folder, "ada.py", "second");
    season("ada.py")
        .exits(0)
        .says("changed")
        .says("2 games in 2 matches");
    season("").exits(0).says("left out").prints(": 1 game,");
    write_bot(&folder, "ada.py", "first");
    season("ada.py").exits(0).says("2 games in 2 matches");
    season("ada.py --changed ada")
        .exits(0)
        .says("2 games in 2 matches");
    write_bot(&folder, "ada.py", "a new comment");
    season("ada.py --unchanged ada")
        .exits(0)
        .says("nothing is left");
    season("ada.py")
        .exits(0)
        .says("nothing is left")
        .prints(": 3 games,");
    season("ada.py --changed adaa")
        .exits(2)
        .says("did you mean `ada`");
    let played = fixtures(&folder, RECORD);
    let chances: HashSet<_> = played.iter().map(|fixture| &fixture["chance"]).collect();
    assert_eq!((played.len(), chances.len()), (9, 9));
    folder.run("replay season --game 2.1").exits(0);
}

#[test]
fn a_namesake_neither_renames_nor_joins_an_older_bot() {
    let folder = Folder::new();
    write_bot(&folder, "old/ada.py", "old");
    write_bot(&folder, "new/ada.py", "new");
    let first = folder.json("league old/ada.py builtin:random --games 1 --out season");
    assert_eq!(names(&first), ["ada", "random"]);
    let line = "league new/ada.py old/ada.py builtin:random --out season --format json";
    let grown = folder
        .run(line)
        .exits(0)
        .says("2 games in 2 matches")
        .json();
    assert_eq!(names(&grown), ["ada", "new/ada", "random"]);

    let file = "bot = [{name = 'ada', path = 'builtin:hunter'}, {path = 'old/ada.py'}, {path = 'new/ada.py'}]";
    folder.write("league.toml", file);
    let renamed = folder.json("league league.toml --out season");
    assert_eq!(names(&renamed), ["ada", "ada-2", "new/ada"]);
    assert_eq!(row(&renamed, "ada")["games"], 2);
    assert_eq!(fixtures(&folder, RECORD).len(), 5);
}

#[test]
fn other_terms_are_refused_and_nothing_is_touched() {
    let folder = Folder::new();
    folder.write("house.toml", "base = 'classic'\nrows = 9");
    let line = format!("league {} --out season", field(2));
    folder
        .run(&format!("{line} --rules house.toml --games 1 --seed s"))
        .exits(0);
    let record = folder.read(RECORD);
    folder.write("house.toml", "base = 'classic'\nrows = 8");
    for (flags, reason) in [
        ("--seed t", "another seed"),
        ("--rules salvo", "the rules `house`, not `salvo`"),
        ("--rules house.toml", "another version of the rules"),
        ("--games 2", "--games 1, not 2"),
        ("--first alternate", "--first loser, not alternate"),
        ("--sandbox on", "--sandbox off, not on"),
        ("--turn-time 250ms", "--turn-time 1s, not 250ms"),
        ("--time-bank 0s", "--time-bank 2s"),
        ("--start-time 1s", "--start-time 10s"),
        ("--memory 1G", "--memory unlimited, not 1024MiB"),
        ("--style swiss", "Only a full round-robin"),
    ] {
        folder.run(&format!("{line} {flags}")).exits(2).says(reason);
    }
    folder.write(
        "slow.toml",
        "bot = [{path = 'builtin:hunter', turn_time = '2s'}, {path = 'builtin:random'}]",
    );
    let slow = folder.run("league slow.toml --out season");
    slow.exits(2).says("hunter on --turn-time 1s, not 2s");
    assert_eq!(folder.read(RECORD), record);
}

#[test]
fn a_knockout_can_be_finished_but_not_changed() {
    let folder = Folder::new();
    let cup = |bots| {
        folder.run(&format!(
            "league {} --style knockout --games 1 --out cup",
            field(bots)
        ))
    };
    let first = cup(3).exits(0);
    assert_eq!(cup(3).exits(0).says("nothing is left").stdout, first.stdout);
    cup(4).exits(2).says("a field of 3 bots, not 4");
    folder
        .run(&format!("match {} --games 1 --out duel", field(2)))
        .exits(0);
    folder.run("league --out duel").exits(2).says("no league");
}
