use broadside_protocol::Reason;
use broadside_rules::Stage::Turn;

use crate::support::{FRENCH, one_ship, rules, start};

/// The answers to seat 0's salvos at the French fleet.
#[track_caller]
fn answers(changes: &str, salvos: &[(&str, &str)]) {
    let mut driver = start(rules("salvo", changes), &[FRENCH; 2]);
    for (salvo, answer) in salvos {
        assert_eq!(driver.script(salvo), *answer, "{salvo}");
        driver.script("a1");
    }
}

#[test]
fn a_salvo_has_from_one_cell_to_shots_cells_all_on_the_board() {
    let mut driver = start(rules("salvo", ""), &[FRENCH; 2]);
    driver.refuses("", "empty");
    driver.refuses("d6 a2 a3 a4", "at most 3 shots");
    for cell in ["k1", "a0", "a11", "z999"] {
        driver.refuses(&format!("d6 {cell}"), &format!("{cell} is off the board"));
    }
    assert_eq!(driver.script("d6"), "sunk submarine");
    assert_eq!(driver.script("a1 j1 j10"), "miss, miss, miss");
}

#[test]
fn reports_are_sorted_by_result_and_then_by_the_order_of_classes() {
    let answer =
        "sunk destroyer, sunk submarine, hit battleship, hit cruiser, hit destroyer, miss, repeat";
    answers("shots = 7", &[("a1 a1 d6 b4 i8 c4 b2", answer)]);
}

#[test]
fn the_order_of_classes_is_that_of_their_first_ships() {
    let fleet =
        "fleet = [{ class = 'z', size = 1 }, { class = 'a', size = 1 }, { class = 'Z', size = 1 }]";
    let mut driver = start(rules("salvo", fleet), &["b2 d2 f2"; 2]);
    assert_eq!(driver.script("d2 f2"), "sunk z, sunk a");
    assert_eq!(driver.rules.settings().fleet[2].class, "z");
}

#[test]
fn only_the_last_cell_sinks_a_ship_and_a_cell_counts_once() {
    let salvos = [
        ("i7 i7 i8", "hit cruiser, hit cruiser, repeat"),
        ("i8 g2 a1", "hit cruiser, miss, repeat"),
        ("i9 a1", "sunk cruiser, repeat"),
        ("i9", "repeat"),
    ];
    answers("", &salvos);
}

#[test]
fn names_decides_which_reports_give_a_class() {
    for (names, answer) in [
        ("hits", "sunk submarine, hit cruiser, miss"),
        ("sinks", "sunk submarine, hit, miss"),
        ("never", "sunk, hit, miss"),
    ] {
        answers(&format!("names = '{names}'"), &[("b6 d6 i8", answer)]);
    }
    let sighting = ("b6 d6 c6", "hit submarine, sighted, miss");
    answers("reports = 'proximity'", &[sighting]);
    answers("reports = 'proximity'; names = 'sinks'", &[("d6", "hit")]);
}

#[test]
fn proximity_sights_the_eight_cells_around_and_never_changes_its_answer() {
    let mut driver = start(
        rules("sighting", "fleet = [{ class = 'a', size = 1, count = 2 }]"),
        &["c3 o15"; 2],
    );
    for _before_and_after_sinking in 0..2 {
        for cell in crate::support::cells("a1-e5") {
            let wanted = match cell.as_str() {
                "c3" => "hit",
                "b2" | "c2" | "d2" | "b3" | "d3" | "b4" | "c4" | "d4" => "sighted",
                _ => "miss",
            };
            assert_eq!(driver.script(&format!("{cell}; {cell}")), wanted, "{cell}");
        }
    }
    assert_eq!(driver.game.ships(1)[0].hits, 1);
}

#[test]
fn only_new_damage_earns_another_turn_and_only_with_again() {
    for reports in ["damage", "proximity"] {
        let mut driver = start(
            rules("russian", &format!("shots = 2; reports = '{reports}'")),
            &[FRENCH; 2],
        );
        for (salvo, seat, turn) in [("a1 b2", 0, 2), ("d6", 0, 3), ("b2 d6", 1, 1), ("a1", 0, 4)] {
            driver.script(salvo);
            assert_eq!(driver.asks(), (seat, Turn, turn));
        }
    }
    let mut driver = start(rules("salvo", ""), &[FRENCH; 2]);
    driver.script("d6");
    assert_eq!(driver.asks(), (1, Turn, 1));
}

#[test]
fn the_first_to_sink_the_fleet_wins_at_once() {
    for reports in ["damage", "proximity"] {
        let mut driver = start(
            one_ship("salvo", &format!("reports = '{reports}'")),
            &["b2-c2"; 2],
        );
        driver.script("b2; b2; c2");
        driver.ended(Reason::Sunk, &[1, 2]);
        driver.was_just_told(0, r#""outcome":"win","place":1"#);
        driver.was_just_told(1, r#""outcome":"loss","place":2"#);
    }
}

#[test]
fn news_repeats_the_cells_as_sent_but_in_lower_case() {
    let mut driver = start(rules("salvo", ""), &[FRENCH; 2]);
    driver.script("J1 a01 D6");
    driver.was_just_told(0, r#""cells":["j1","a1","d6"]"#);
}
