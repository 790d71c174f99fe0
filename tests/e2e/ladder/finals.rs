use super::{ladder, player};
use crate::support::row;

#[test]
fn a_final_is_seeded_from_a_ladder_and_played_by_its_copies() {
    let folder = ladder("ada.py bob.py builtin:hunter builtin:admiral builtin:random");
    folder
        .run("league --style knockout --from term")
        .exits(2)
        .says("no bot has played");
    let table = folder.json("ladder run term --matches 12");
    for file in ["ada.py", "bob.py"] {
        folder.write(file, "exit()");
    }
    let cup = folder.json("league --style knockout --from term --top 4 --games 3 --out cup");
    assert_eq!(
        (&cup["rules"], &cup["games"], &cup["faults"][0]),
        (&"pond".into(), &9.into(), &().into())
    );
    assert_ne!(cup["seed"], table["seed"]);
    for at in 0..4 {
        assert_eq!(
            row(&cup, table["standings"][at]["name"].as_str().unwrap())["seeded"],
            at + 1
        );
    }
    assert!(
        folder
            .read("cup/record.jsonl")
            .contains("\"turn_ms\":60000")
    );
}

#[test]
fn a_leagues_bot_that_has_changed_does_not_take_the_place_that_it_earned() {
    let folder = ladder("ada.py");
    folder
        .run("league ada.py bob.py --rules pond.toml --games 2 --out autumn")
        .exits(0);
    let line = "league --style knockout --from autumn --top 8";
    folder.run(line).exits(0).says("has only 2 bots");
    folder.write("ada.py", player("pass"));
    folder
        .run(line)
        .exits(2)
        .says("has changed since it earned its place");
}
