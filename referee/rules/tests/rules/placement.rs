use broadside_rules::{Game, Rules, Stage};
use serde_json::json;

use crate::support::{Driver, FRENCH, assert_says, one_ship, rules};

const PAIR: &str = "fleet = [{ class = 'cruiser', size = 3 }, { class = 'submarine', size = 1 }]";

fn empty(rules: &Rules) -> Driver<'_> {
    Driver::new(rules, Game::new(rules, 0))
}

fn judge(rules: &Rules, legal: &[&str], illegal: &[(&str, &str)]) {
    for fleet in legal {
        assert!(empty(rules).attempt(fleet).is_ok(), "{fleet}");
    }
    for (fleet, reason) in illegal {
        empty(rules).refuses(fleet, reason);
    }
}

#[test]
fn a_ship_is_a_straight_unbroken_line_on_the_board() {
    let legal = ["h10-j10 a1", "j8-j10 a1", "c5,C3,c04 a1"];
    let illegal = [
        ("c3,c4,d4 a1", "not a straight"),
        ("c3,d4,e5 a1", "not a straight"),
        ("c3,c4,c6 a1", "not a straight"),
        ("c3,c4,c4 a1", "twice"),
        ("c3,c5 a1", "has 2 cells"),
        ("c3-c6 a1", "has 4 cells"),
        (", a1", "has 0 cells"),
        ("i10-k10 a1", "k10 is off the board"),
        ("j9-j11 a1", "j11 is off the board"),
        ("c3-c5 a0", "a0 is off the board"),
    ];
    judge(&rules("classic", PAIR), &legal, &illegal);
}

#[test]
fn ships_touch_only_where_the_rules_allow_and_never_overlap() {
    let touching = ["c5-c7 d8", "c5-c7 b4", "c5-c7 d6", "c5-c7 c8"];
    let apart = ["c5-c7 e8", "c5-c7 c9", "c5-c7 a3"];
    judge(
        &rules("russian", PAIR),
        &apart,
        &touching.map(|fleet| (fleet, "touches")),
    );
    judge(
        &rules("classic", PAIR),
        &touching,
        &[("c5-c7 c6", "overlaps")],
    );
    judge(
        &rules("moving", ""),
        &["a1 a2 b1"],
        &[("a1 j10 a1", "overlaps")],
    );
}

#[test]
fn a_ship_meets_an_end_on_frame_with_one_side_of_one_cell() {
    let legal = ["b1-b3 e1", "a2-c2 j9", "h9-j9 b10", "i8-i10 a2"];
    let illegal = [
        ("b1-d1 e5", "along the frame"),
        ("j4-j6 e5", "along the frame"),
        ("c3-c5 a1", "corner"),
        ("c3-c5 j1", "corner"),
        ("c3-c5 a10", "corner"),
        ("c3-c5 j10", "corner"),
    ];
    judge(&rules("salvo", PAIR), &legal, &illegal);
    judge(
        &rules("russian", PAIR),
        &illegal.map(|(fleet, _)| fleet),
        &[],
    );
    let narrow = rules("salvo", &format!("{PAIR}; rows = 3"));
    judge(&narrow, &["b2-d2 f1"], &[("b1-b3 f1", "both ends")]);
}

#[test]
fn a_fleet_has_every_ship_once_in_any_order_and_case() {
    let rules = rules("salvo", PAIR);
    let cruiser = json!({"class": "CRUISER", "cells": ["c3", "c4", "c5"]});
    let submarine = json!({"class": "Submarine", "cells": ["h8"]});
    let stranger = json!({"class": "submarin", "cells": ["h8"]});
    assert!(
        empty(&rules)
            .send(&json!({"ships": [submarine, cruiser]}))
            .is_ok()
    );
    for (ships, reason) in [
        (json!([]), "0 ships of class cruiser"),
        (json!([cruiser]), "0 ships of class submarine"),
        (
            json!([cruiser, submarine, submarine]),
            "2 ships of class submarine",
        ),
        (json!([cruiser, stranger]), "no \"submarin\""),
    ] {
        let refusal = empty(&rules).send(&json!({"ships": ships})).unwrap_err();
        assert_says(&refusal.problem, reason);
    }
}

#[test]
fn ships_of_one_class_may_differ_in_size() {
    let rules = rules(
        "classic",
        "fleet = [{ class = 'a', size = 2 }, { class = 'a', size = 1 }]",
    );
    judge(
        &rules,
        &["a1-a2 c3", "c3 a1-a2"],
        &[("a1 c3", "has 1 cell")],
    );
}

#[test]
fn a_clash_is_drawn() {
    let rules = rules("salvo", PAIR);
    let clash = empty(&rules).attempt("c5-c7 d8").unwrap_err();
    assert_says(
        &clash.problem,
        "the cruiser on c5 c6 c7 touches the submarine on d8",
    );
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
    judge(&rules, &["y26-z26"], &[("z26,z27", "z27 is off the board")]);
}
