use broadside_protocol::Reason;

use crate::support::{rules, start};

/// Battleship, destroyer and submarine.
const FLEETS: [&str; 2] = ["c4 a1 b2", "b5 d5 c4"];

#[test]
fn a_move_is_exactly_steps_steps_with_none_opposed() {
    for steps in ["SSE", "ESS", "ses"] {
        let mut driver = start(rules("moving", ""), &FLEETS);
        driver.refuses("submarine > SS", "exactly 3 steps, not 2");
        driver.refuses("submarine > SSSS", "exactly 3 steps, not 4");
        driver.refuses("submarine > ", "exactly 3 steps, not 0");
        driver.refuses("submarine > NSS", "opposite");
        driver.refuses("submarine > EWS", "opposite");
        driver.refuses("frigate > S", "no \"frigate\"");
        driver.script("battleship > W; battleship > S");
        driver.script(&format!("Submarine > {steps}"));
        assert_eq!(driver.game.ships(0)[2].berth.bow.to_string(), "c4");
        let heard = r#"{"type":"enemy_move","ship":"submarine","move":"SSE"}"#;
        assert_eq!(driver.told[1].iter().nth_back(1).unwrap(), heard);
        driver.was_just_told(0, r#""type":"turn""#);
    }
}

#[test]
fn a_move_ends_on_the_board() {
    for (step, fleets) in [
        ("N", "e2; e1"),
        ("S", "e9; e10"),
        ("E", "i5; j5"),
        ("W", "b5; a5"),
    ] {
        let mut driver = start(rules("duel", ""), &[fleets]);
        driver.script(&format!("boat > {step}"));
        driver.refuses(&format!("boat > {step}"), "leave the board");
    }
}

#[test]
fn a_ship_may_cross_its_own_and_end_on_a_wreck_or_an_enemy_but_not_on_its_own() {
    let mut driver = start(rules("moving", ""), &["b1 a1 b2", "c1 j1 j10"]);
    driver.refuses("battleship > S", "where its own submarine is");
    driver.refuses("destroyer > SE", "where its own submarine is");
    let answer = driver.script("destroyer > EE; battleship: b2");
    assert_eq!(answer, "sunk submarine");
    driver.script("battleship > S");
    let answer = driver.script("battleship: b2 c1");
    assert_eq!(answer, "hit battleship, hit destroyer");
    assert!(driver.game.ships(1).iter().all(|ship| ship.hits == 0));
}

#[test]
fn a_ship_fires_up_to_its_shots_within_range() {
    let mut driver = start(rules("moving", ""), &FLEETS);
    driver.refuses("battleship:", "empty");
    driver.refuses("submarine: b2 b2", "the submarine fires at most 1 shot");
    driver.refuses("battleship: c4 e4", "e4 is out of range");
    driver.refuses("battleship: c2", "c2 is out of range");
    driver.refuses("destroyer: a0", "off the board");
    let answer = "sunk submarine, hit battleship, hit destroyer, miss";
    assert_eq!(driver.script("battleship: b3 d5 b5 c4"), answer);
    for (range, within, beyond) in [(0, "c4", "c5"), (2, "e6", "f6")] {
        let mut driver = start(rules("moving", &format!("range = {range}")), &FLEETS);
        driver.refuses(&format!("battleship: {beyond}"), "out of range");
        driver.script(&format!("battleship: {within}"));
    }
}

#[test]
fn every_shot_counts_until_the_hull_is_gone_and_a_wreck_is_a_miss() {
    let mut driver = start(rules("moving", ""), &FLEETS);
    let answer = "sunk destroyer, hit destroyer, miss, miss";
    assert_eq!(driver.script("battleship: d5 d5 d5 d5"), answer);
    assert!(!driver.told[1].last().unwrap().contains("destroyer"));
    driver.refuses("destroyer: d5", "has sunk");
    driver.refuses("destroyer > NN", "has sunk");
    driver.script("battleship > N");
    assert_eq!(driver.script("battleship: d5 b5"), "miss, miss");
}

#[test]
fn a_ship_that_is_hit_fires_but_no_longer_moves_and_the_last_to_sink_ends_the_game() {
    let mut driver = start(rules("moving", ""), &FLEETS);
    driver.script("battleship: b5 d5 d5 c4");
    driver.was_just_told(1, r#"[{"class":"battleship","cell":"b5","hits":1}]"#);
    driver.refuses("battleship > N", "no longer move");
    driver.script("battleship: a5; battleship: b5 b5; battleship: a5; battleship: b5");
    driver.ended(Reason::Sunk, &[1, 2]);
}

#[test]
fn max_quiet_forces_a_salvo_after_that_many_moves_running() {
    let mut driver = start(rules("duel", "max_quiet = 2"), &["a1", "j1"]);
    for cell in ["a3", "a5"] {
        for _ in 0..2 {
            driver.was_just_told(0, r#""must_fire":false"#);
            driver.script("boat > S; boat: j1");
        }
        driver.was_just_told(0, r#""must_fire":true"#);
        driver.refuses("boat > S", "max_quiet");
        driver.script(&format!("boat: {cell}; boat: j1"));
    }
    let mut driver = start(rules("duel", ""), &["a1", "j1"]);
    driver.script(&["boat > S; boat > S; boat > N; boat > N"; 100].join(";"));
    driver.ended(Reason::TurnLimit, &[1, 1]);
}
