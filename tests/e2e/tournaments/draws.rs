use super::*;
use crate::support::{python, row};

const TERMS: &str = "--rules classic --games 2 --seed s";

/// One fails at placement, and so forfeits to the other, which fails on its second turn.
fn broken_bots() -> String {
    ["no-fleet", "crash"]
        .map(|slip| python("slips.py", slip))
        .join(" ")
}

#[test]
fn a_bot_that_finishes_no_game_is_not_drawn_and_changes_nothing_for_the_others() {
    let folder = Folder::new();
    for (style, run) in [("--opponents 2", "thin"), ("--style swiss", "swiss")] {
        let league = format!("league {} {TERMS} {style}", field(4));
        let without = folder.json(&league);
        let line = format!("{league} {} --out {run} --format json", broken_bots());
        let output = folder.run(&line).exits(0);
        let with = output.says("slips-2 is not drawn").json();
        assert_eq!(list(&with["standings"])[..4], *list(&without["standings"]));
        assert_eq!(with["not_drawn"], json!(["slips", "slips-2"]));
        assert!(row(&with, "slips")["rating"].is_null() && with["complete"] == true);
        let again = folder.run(&line).exits(0).says("nothing is left");
        assert_eq!(again.json(), with);
        let record = folder.read(&format!("{run}/record.jsonl"));
        assert!(record.starts_with(r#"{"broadside":{"format":2,"#));
    }
}

#[test]
fn shards_share_a_draw_and_a_bot_that_sometimes_fails_is_in_it() {
    let folder = Folder::new();
    let shaky = python("slips.py", "crash 1,2");
    let league = format!("league {} {shaky} {TERMS} --opponents 2", field(3));
    assert!(folder.json(&format!("{league} --out all"))["not_drawn"].is_null());
    let record = folder.read("all/record.jsonl");
    assert!(record.starts_with(r#"{"broadside":{"format":1,"#));

    let league = format!(
        "league {} {} {TERMS} --opponents 2",
        field(4),
        broken_bots()
    );
    for shard in [1, 2] {
        folder.json(&format!("{league} --shard {shard}/2 --out {shard}"));
        let resumed = folder.run(&format!("resume {shard}"));
        resumed.exits(0).says("nothing is left");
    }
    assert_eq!(
        table(&folder.json("standings 1 2")),
        table(&folder.json(&league))
    );
}

#[test]
fn a_draw_among_nobody_is_an_empty_league() {
    for style in ["--opponents 1", "--style swiss"] {
        let league = format!("league {} {TERMS} {style}", broken_bots());
        Folder::new()
            .run(&league)
            .exits(0)
            .prints("0 games")
            .prints("Not drawn");
    }
}

#[test]
fn a_bot_that_always_forfeits_has_no_rating_and_moves_none() {
    let folder = Folder::new();
    let without = folder.json(&format!("league {} {TERMS}", field(3)));
    let with = folder.json(&format!("league {} {} {TERMS}", field(3), broken_bots()));
    for name in names(&with) {
        let expected = match name.starts_with("slips") {
            true => &Value::Null,
            false => &row(&without, name)["rating"],
        };
        assert_eq!(&row(&with, name)["rating"], expected, "{name}");
    }
    let broken = python("slips.py", "no-fleet");
    let both = folder.json(&format!("match {broken} {broken} {TERMS}"));
    assert!(
        list(&both["standings"])
            .iter()
            .all(|row| row["rating"].is_null())
    );
}
