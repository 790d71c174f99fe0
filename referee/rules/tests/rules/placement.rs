use broadside_rules::{Game, Rules, Stage};
use serde_json::{Value, json};

use crate::support::{Driver, FRENCH, assert_says, one_ship, rules};

const PAIR: &str = "fleet = [{ class = 'cruiser', size = 3 }, { class = 'submarine', size = 1 }]";

fn empty(rules: &Rules) -> Driver<'_> {
    Driver::new(rules, Game::new(rules, 0))
}

fn accepts(rules: &Rules, fleets: &[&str]) {
    for fleet in fleets {
        empty(rules).attempt(fleet).expect(fleet);
    }
}

fn refuses(rules: &Rules, fleets: &[&str], reason: &str) {
    for fleet in fleets {
        empty(rules).refuses(fleet, reason);
    }
}

#[test]
fn a_ship_is_a_straight_unbroken_line_on_the_board() {
    let rules = rules("classic", PAIR);
    accepts(&rules, &["h10-j10 a1", "j8-j10 a1", "c5,C3,c04 a1"]);
    let crooked = ["c3,c4,d4 a1", "c3,d4,e5 a1", "c3,c4,c6 a1"];
    refuses(&rules, &crooked, "not a straight");
    refuses(&rules, &["c3,c4,c4 a1"], "twice");
    refuses(&rules, &["c3,c5 a1"], "has 2 cells");
    refuses(&rules, &["c3-c6 a1"], "has 4 cells");
    refuses(&rules, &[", a1"], "has 0 cells");
    refuses(&rules, &["i10-k10 a1"], "k10 is off the board");
    refuses(&rules, &["j9-j11 a1"], "j11 is off the board");
    refuses(&rules, &["c3-c5 a0"], "a0 is off the board");
}

#[test]
fn ships_touch_only_where_the_rules_allow_and_never_overlap() {
    let touching = ["c5-c7 d8", "c5-c7 b4", "c5-c7 d6", "c5-c7 c8"];
    let apart = ["c5-c7 e8", "c5-c7 c9", "c5-c7 a3"];
    accepts(&rules("russian", PAIR), &apart);
    refuses(&rules("russian", PAIR), &touching, "touches");
    accepts(&rules("classic", PAIR), &touching);
    refuses(&rules("classic", PAIR), &["c5-c7 c6"], "overlaps");
    accepts(&rules("moving", ""), &["a1 a2 b1"]);
    refuses(&rules("moving", ""), &["a1 j10 a1"], "overlaps");
}

#[test]
fn a_ship_meets_an_end_on_frame_with_one_side_of_one_cell() {
    let legal = ["b1-b3 e1", "a2-c2 j9", "h9-j9 b10", "i8-i10 a2"];
    let along = ["b1-d1 e5", "j4-j6 e5"];
    let corners = ["c3-c5 a1", "c3-c5 j1", "c3-c5 a10", "c3-c5 j10"];
    accepts(&rules("salvo", PAIR), &legal);
    refuses(&rules("salvo", PAIR), &along, "along the frame");
    refuses(&rules("salvo", PAIR), &corners, "corner");
    accepts(&rules("russian", PAIR), &[&along[..], &corners].concat());
    let narrow = rules("salvo", &format!("{PAIR}; rows = 3"));
    accepts(&narrow, &["b2-d2 f1"]);
    refuses(&narrow, &["b1-b3 f1"], "both ends");
}

#[test]
fn a_fleet_has_every_ship_once_in_any_order_and_case() {
    let rules = rules("salvo", PAIR);
    let cruiser = json!({"class": "CRUISER", "cells": ["c3", "c4", "c5"]});
    let submarine = json!({"class": "Submarine", "cells": ["h8"]});
    let stranger = json!({"class": "submarin", "cells": ["h8"]});
    let send = |ships: &[&Value]| empty(&rules).send(&json!({"ships": ships}));
    let problem = |ships: &[&Value]| send(ships).unwrap_err().problem;
    assert!(send(&[&submarine, &cruiser]).is_ok());
    assert_says(&problem(&[]), "0 ships of class cruiser");
    assert_says(&problem(&[&cruiser]), "0 ships of class submarine");
    let too_many = problem(&[&cruiser, &submarine, &submarine]);
    assert_says(&too_many, "2 ships of class submarine");
    assert_says(&problem(&[&cruiser, &stranger]), "no \"submarin\"");
}

#[test]
fn ships_of_one_class_may_differ_in_size() {
    let fleet = "fleet = [{ class = 'a', size = 2 }, { class = 'a', size = 1 }]";
    accepts(&rules("classic", fleet), &["a1-a2 c3", "c3 a1-a2"]);
    refuses(&rules("classic", fleet), &["a1 c3"], "has 1 cell");
}

#[test]
fn a_clash_is_drawn() {
    let rules = rules("salvo", PAIR);
    let clash = empty(&rules).attempt("c5-c7 d8").unwrap_err();
    let problem = "the cruiser on c5 c6 c7 touches the submarine on d8";
    assert_says(&clash.problem, problem);
    let rows = [
        "    a b c d e f",
        " 5  . . C . . .",
        " 6  . . C . . .",
        " 7  . . C . . .",
        " 8  . . . S . .",
    ];
    assert_eq!(clash.diagram, rows);
}

#[test]
fn fleets_are_laid_in_seat_order_and_turns_go_round_from_the_starter() {
    let rules = rules("ring", "");
    let mut driver = Driver::new(&rules, Game::new(&rules, 2));
    for seat in 0..3 {
        assert_eq!(driver.asks(), (seat, Stage::Place, 0));
        driver.script(FRENCH);
    }
    for (seat, turn) in [(2, 1), (0, 1), (1, 1), (2, 2)] {
        assert_eq!(driver.asks(), (seat, Stage::Turn, turn));
        driver.script("a1");
    }
}

#[test]
fn the_largest_board_reaches_z26() {
    let rules = one_ship("russian", "columns = 26; rows = 26");
    accepts(&rules, &["y26-z26"]);
    refuses(&rules, &["z26,z27"], "z27 is off the board");
}
