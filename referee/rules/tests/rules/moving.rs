use broadside_protocol::Reason;

use crate::table::{Table, assert_says, rules};

/// Battleship, destroyer and submarine.
const FLEETS: [&str; 2] = ["c4 a1 b2", "b5 d5 c4"];

#[test]
fn a_move_is_exactly_steps_steps_with_none_opposed() {
    let rules = rules("moving", "");
    for steps in ["SSE", "ESS", "ses"] {
        let mut table = Table::laid(&rules, &FLEETS);
        table.refuses("submarine > SS", "exactly 3 steps, not 2");
        table.refuses("submarine > SSSS", "exactly 3 steps, not 4");
        table.refuses("submarine > ", "exactly 3 steps, not 0");
        table.refuses("submarine > NSS", "opposite");
        table.refuses("submarine > EWS", "opposite");
        table.refuses("frigate > S", "no \"frigate\"");
        table.script(&format!(
            "battleship > W; battleship > S; Submarine > {steps}"
        ));
        assert_eq!(table.game.ships(0)[2].berth.bow.to_string(), "c4");
        let heard = r#"{"type":"enemy_move","ship":"submarine","move":"SSE"}"#;
        assert_eq!(table.told[1].iter().nth_back(1).unwrap(), heard);
        assert_says(table.last_told(0), r#""type":"turn""#);
    }
}

#[test]
fn a_move_ends_on_the_board() {
    let rules = rules("duel", "");
    for (edge, inside, step) in [
        ("e1", "e2", "N"),
        ("e10", "e9", "S"),
        ("j5", "i5", "E"),
        ("a5", "b5", "W"),
    ] {
        let mut table = Table::laid(&rules, &[inside, edge]);
        table.script(&format!("boat > {step}"));
        table.refuses(&format!("boat > {step}"), "leave the board");
    }
}

#[test]
fn a_ship_may_cross_its_own_and_end_on_a_wreck_or_an_enemy_but_not_on_its_own() {
    let rules = rules("moving", "");
    let mut table = Table::laid(&rules, &["b1 a1 b2", "c1 j1 j10"]);
    table.refuses("battleship > S", "where its own submarine is");
    table.refuses("destroyer > SE", "where its own submarine is");
    assert_eq!(
        table.script("destroyer > EE; battleship: b2"),
        "sunk submarine"
    );
    table.script("battleship > S");
    assert_eq!(
        table.script("battleship: b2 c1"),
        "hit battleship, hit destroyer"
    );
    assert!(table.game.ships(1).iter().all(|ship| ship.hits == 0));
}

#[test]
fn a_ship_fires_up_to_its_shots_within_range() {
    let near = rules("moving", "");
    let mut table = Table::laid(&near, &FLEETS);
    table.refuses("battleship:", "empty");
    table.refuses("submarine: b2 b2", "the submarine fires at most 1 shot");
    table.refuses("battleship: c4 e4", "e4 is out of range");
    table.refuses("battleship: c2", "c2 is out of range");
    table.refuses("destroyer: a0", "off the board");
    let answer = "sunk submarine, hit battleship, hit destroyer, miss";
    assert_eq!(table.script("battleship: b3 d5 b5 c4"), answer);
    for (range, within, beyond) in [(0, "c4", "c5"), (2, "e6", "f6")] {
        let rules = rules("moving", &format!("range = {range}"));
        let mut table = Table::laid(&rules, &FLEETS);
        table.refuses(&format!("battleship: {beyond}"), "out of range");
        table.script(&format!("battleship: {within}"));
    }
}

#[test]
fn every_shot_counts_until_the_hull_is_gone_and_a_wreck_is_a_miss() {
    let rules = rules("moving", "");
    let mut table = Table::laid(&rules, &FLEETS);
    let answer = "sunk destroyer, hit destroyer, miss, miss";
    assert_eq!(table.script("battleship: d5 d5 d5 d5"), answer);
    assert!(!table.last_told(1).contains("destroyer"));
    table.refuses("destroyer: d5", "has sunk");
    table.refuses("destroyer > NN", "has sunk");
    assert_eq!(
        table.script("battleship > N; battleship: d5 b5"),
        "miss, miss"
    );
}

#[test]
fn a_ship_that_is_hit_fires_but_no_longer_moves_and_the_last_to_sink_ends_the_game() {
    let rules = rules("moving", "");
    let mut table = Table::laid(&rules, &FLEETS);
    table.script("battleship: b5 d5 d5 c4");
    assert_says(
        table.last_told(1),
        r#"[{"class":"battleship","cell":"b5","hits":1}]"#,
    );
    table.refuses("battleship > N", "no longer move");
    table.script("battleship: a5; battleship: b5 b5; battleship: a5; battleship: b5");
    table.ended(Reason::Sunk, &[1, 2]);
}

#[test]
fn max_quiet_forces_a_salvo_after_that_many_moves_running() {
    let quiet = rules("duel", "max_quiet = 2");
    let mut table = Table::laid(&quiet, &["a1", "j1"]);
    for cell in ["a3", "a5"] {
        for _ in 0..2 {
            assert_says(table.last_told(0), r#""must_fire":false"#);
            table.script("boat > S; boat: j1");
        }
        assert_says(table.last_told(0), r#""must_fire":true"#);
        table.refuses("boat > S", "max_quiet");
        table.script(&format!("boat: {cell}; boat: j1"));
    }
    let traditional = rules("duel", "");
    let mut table = Table::laid(&traditional, &["a1", "j1"]);
    table.script(&["boat > S; boat > S; boat > N; boat > N"; 100].join(";"));
    table.ended(Reason::TurnLimit, &[1, 1]);
}
