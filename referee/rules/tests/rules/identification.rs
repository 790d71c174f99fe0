use broadside_protocol::Reason;
use broadside_rules::Stage::{Identify, Turn};
use broadside_rules::{Action, Answer};

use crate::support::{Driver, one_ship, rules, start};

#[test]
fn identification_ends_every_turn_from_the_one_that_sinks_the_fleet() {
    let mut driver = start(one_ship("sighting", ""), &["b2-c2"; 2]);
    driver.script("b2");
    assert_eq!(driver.asks(), (1, Turn, 1));
    driver.was_just_told(1, r#""mines":false"#);
    driver.script("a1; c2");
    assert_eq!(driver.asks(), (0, Identify, 2));
    driver.script("b2");
    driver.was_just_told(1, r#""mines":true"#);
    driver.script("a1; j9");
    assert_eq!(driver.asks(), (0, Identify, 3));
    assert!(driver.told[1].iter().all(|line| !line.contains("verdict")));
}

#[test]
fn only_the_exact_set_of_cells_wins() {
    let mut driver = start(one_ship("sighting", ""), &["b2-c2"; 2]);
    driver.script("b2 c2");
    driver.refuses("b2 c2 p1", "off the board");
    for wrong in ["", "b2", "b2 b2", "b2 c2 d2", "b2 b3", "a1-o15"] {
        assert_eq!(driver.script(wrong), "exact: false");
        driver.script("a1; a1");
    }
    assert_eq!(driver.script("c2 b2 c2"), "exact: true");
    driver.ended(Reason::Identified, &[1, 2]);
}

#[test]
fn an_identification_made_in_code_need_not_be_sorted() {
    let mut driver = start(one_ship("sighting", ""), &["b2-c2"; 2]);
    driver.script("b2 c2");
    let cells = ["c2", "b2", "c2"].map(|name| name.parse().unwrap());
    let event = driver.play(Action::Identify(cells.into())).unwrap();
    assert_eq!(event.answer, Answer::Verdict { exact: true });
}

#[test]
fn a_sunk_player_can_still_win_with_mines() {
    let mut driver = start(one_ship("sighting", ""), &["e5-e6", "b2-c2"]);
    assert_eq!(driver.script("b2 c2; a1; e5 e6 e7"), "hit, hit, sighted");
    driver.script("e5 e6");
    driver.ended(Reason::Identified, &[2, 1]);
}

#[test]
fn the_turn_earned_by_again_follows_the_identification() {
    let mut driver = start(one_ship("sighting", "again = true"), &["b2-c2"; 2]);
    driver.script("b2 c2; a1");
    assert_eq!(driver.asks(), (0, Turn, 2));
    driver.script("b2; a1");
    assert_eq!(driver.asks(), (1, Turn, 1));
}

#[test]
fn the_last_turn_still_gets_its_identification() {
    let rules = one_ship("sighting", "max_turns = 1");
    let last_turn = |named| Driver::laid(&rules, &["b2-c2", "b2-c2", "a1; b2 c2", named]);
    last_turn("b2 c2").ended(Reason::Identified, &[2, 1]);
    last_turn("b2").ended(Reason::TurnLimit, &[1, 1]);
}

#[test]
fn a_wreck_answers_as_its_boat_did_and_lays_mines_where_it_lies() {
    let mut driver = start(rules("duel", ""), &["c3", "d4"]);
    driver.refuses("boat: c3 c3 c3 c3", "at most 3 shots");
    assert_eq!(driver.script("boat: d4 b2 d4"), "sunk, sunk, miss");
    driver.script("a1");
    let wreck = r#"[{"class":"boat","cell":"d4","hits":1}],"mines":true"#;
    driver.was_just_told(1, wreck);
    driver.refuses("boat > N", "no longer move");
    driver.refuses("boat: b2", "out of range");
    assert_eq!(driver.script("boat: d3 e5"), "sighted, miss");
    assert_eq!(driver.script("boat: c3 d4 c2"), "sunk, sighted, miss");
    driver.script("a1; boat: e5; boat > N");
    assert_eq!(driver.asks(), (0, Identify, 3));
    driver.script("d4");
    driver.ended(Reason::Identified, &[1, 2]);
}

#[test]
fn wrecks_act_again_once_all_are_sunk_and_two_on_a_cell_are_named_once() {
    let ship = |class| format!("{{ class = '{class}', steps = 1, shots = 2, hull = 1 }}");
    let changes = format!("names = 'hits'; fleet = [{}, {}]", ship("a"), ship("b"));
    let mut driver = start(rules("duel", &changes), &["c3 j10", "d4 d5"]);
    assert_eq!(driver.script("a: d4"), "sunk a");
    driver.refuses("a: d4", "has sunk");
    assert_eq!(driver.script("b > N; a: d4 d4"), "sunk b, sunk b");
    driver.script("a1; a: e5; a: c3; d4");
    driver.ended(Reason::Identified, &[1, 2]);
}
