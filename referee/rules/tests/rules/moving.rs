use broadside_protocol::Reason;

use crate::support::{Driver, assert_says, rules};

/// Battleship, destroyer and submarine.
const FLEETS: [&str; 2] = ["c4 a1 b2", "b5 d5 c4"];

#[test]
fn a_move_is_exactly_steps_steps_with_none_opposed() {
    let rules = rules("moving", "");
    for steps in ["SSE", "ESS", "ses"] {
        let mut driver = Driver::laid(&rules, &FLEETS);
        driver.refuses("submarine > SS", "exactly 3 steps, not 2");
        driver.refuses("submarine > SSSS", "exactly 3 steps, not 4");
        driver.refuses("submarine > ", "exactly 3 steps, not 0");
        driver.refuses("submarine > NSS", "opposite");
        driver.refuses("submarine > EWS", "opposite");
        driver.refuses("frigate > S", "no \"frigate\"");
        driver.script(&format!(
            "battleship > W; battleship > S; Submarine > {steps}"
        ));
        assert_eq!(driver.game.ships(0)[2].berth.bow.to_string(), "c4");
        let heard = r#"{"type":"enemy_move","ship":"submarine","move":"SSE"}"#;
        assert_eq!(driver.told[1].iter().nth_back(1).unwrap(), heard);
        assert_says(driver.last_told(0), r#""type":"turn""#);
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
        let mut driver = Driver::laid(&rules, &[inside, edge]);
        driver.script(&format!("boat > {step}"));
        driver.refuses(&format!("boat > {step}"), "leave the board");
    }
}

#[test]
fn a_ship_may_cross_its_own_and_end_on_a_wreck_or_an_enemy_but_not_on_its_own() {
    let rules = rules("moving", "");
    let mut driver = Driver::laid(&rules, &["b1 a1 b2", "c1 j1 j10"]);
    driver.refuses("battleship > S", "where its own submarine is");
    driver.refuses("destroyer > SE", "where its own submarine is");
    assert_eq!(
        driver.script("destroyer > EE; battleship: b2"),
        "sunk submarine"
    );
    driver.script("battleship > S");
    assert_eq!(
        driver.script("battleship: b2 c1"),
        "hit battleship, hit destroyer"
    );
    assert!(driver.game.ships(1).iter().all(|ship| ship.hits == 0));
}

#[test]
fn a_ship_fires_up_to_its_shots_within_range() {
    let near = rules("moving", "");
    let mut driver = Driver::laid(&near, &FLEETS);
    driver.refuses("battleship:", "empty");
    driver.refuses("submarine: b2 b2", "the submarine fires at most 1 shot");
    driver.refuses("battleship: c4 e4", "e4 is out of range");
    driver.refuses("battleship: c2", "c2 is out of range");
    driver.refuses("destroyer: a0", "off the board");
    let answer = "sunk submarine, hit battleship, hit destroyer, miss";
    assert_eq!(driver.script("battleship: b3 d5 b5 c4"), answer);
    for (range, within, beyond) in [(0, "c4", "c5"), (2, "e6", "f6")] {
        let rules = rules("moving", &format!("range = {range}"));
        let mut driver = Driver::laid(&rules, &FLEETS);
        driver.refuses(&format!("battleship: {beyond}"), "out of range");
        driver.script(&format!("battleship: {within}"));
    }
}

#[test]
fn every_shot_counts_until_the_hull_is_gone_and_a_wreck_is_a_miss() {
    let rules = rules("moving", "");
    let mut driver = Driver::laid(&rules, &FLEETS);
    let answer = "sunk destroyer, hit destroyer, miss, miss";
    assert_eq!(driver.script("battleship: d5 d5 d5 d5"), answer);
    assert!(!driver.last_told(1).contains("destroyer"));
    driver.refuses("destroyer: d5", "has sunk");
    driver.refuses("destroyer > NN", "has sunk");
    assert_eq!(
        driver.script("battleship > N; battleship: d5 b5"),
        "miss, miss"
    );
}

#[test]
fn a_ship_that_is_hit_fires_but_no_longer_moves_and_the_last_to_sink_ends_the_game() {
    let rules = rules("moving", "");
    let mut driver = Driver::laid(&rules, &FLEETS);
    driver.script("battleship: b5 d5 d5 c4");
    assert_says(
        driver.last_told(1),
        r#"[{"class":"battleship","cell":"b5","hits":1}]"#,
    );
    driver.refuses("battleship > N", "no longer move");
    driver.script("battleship: a5; battleship: b5 b5; battleship: a5; battleship: b5");
    driver.ended(Reason::Sunk, &[1, 2]);
}

#[test]
fn max_quiet_forces_a_salvo_after_that_many_moves_running() {
    let quiet = rules("duel", "max_quiet = 2");
    let mut driver = Driver::laid(&quiet, &["a1", "j1"]);
    for cell in ["a3", "a5"] {
        for _ in 0..2 {
            assert_says(driver.last_told(0), r#""must_fire":false"#);
            driver.script("boat > S; boat: j1");
        }
        assert_says(driver.last_told(0), r#""must_fire":true"#);
        driver.refuses("boat > S", "max_quiet");
        driver.script(&format!("boat: {cell}; boat: j1"));
    }
    let traditional = rules("duel", "");
    let mut driver = Driver::laid(&traditional, &["a1", "j1"]);
    driver.script(&["boat > S; boat > S; boat > N; boat > N"; 100].join(";"));
    driver.ended(Reason::TurnLimit, &[1, 1]);
}
