//! The turn limit, forfeits and the ring.

use broadside_protocol::Outcome::{Draw, Loss, Win};
use broadside_protocol::Reason::{self, Forfeit, Sunk, TurnLimit};
use broadside_rules::{Action, Ending, Game, Rules, Stage};

use crate::support::{Driver, FRENCH, one_ship, rules, start};

const THREE: &str = "b2-c2; b2-c2; b2-c2";

/// The script holds the fleets too. It cannot run on past the end, so the game ends just there.
#[track_caller]
fn ends(rules: &Rules, script: &str, reason: Reason, places: &[u8]) -> Ending {
    let driver = Driver::laid(rules, &[script]);
    driver.ended(reason, places);
    driver.game.ending().unwrap().clone()
}

#[track_caller]
fn at_the_limit(rules: &Rules, fleets: &str, turns: &str, places: &[u8]) -> Ending {
    ends(rules, &format!("{fleets}; {turns}"), TurnLimit, places)
}

#[test]
fn at_the_turn_limit_distinct_cells_hit_decide() {
    let (rules, fleets) = (rules("salvo", "max_turns = 2"), [FRENCH; 2].join(";"));
    let uneven = at_the_limit(&rules, &fleets, "d6 b8; b2 c2; d6; d2", &[2, 1]);
    assert_eq!(uneven.loser(), Some(0));
    let level = at_the_limit(&rules, &fleets, "d6 a1 a2; b2; a3 a4 a5; b2", &[1, 1]);
    assert_eq!((level.outcome(0), level.outcome(1)), (Draw, Draw));
    assert_eq!(level.loser(), None);
}

#[test]
fn turns_earned_by_again_count_towards_the_limit() {
    let (rules, fleets) = (rules("russian", "max_turns = 2"), [FRENCH; 2].join(";"));
    at_the_limit(&rules, &fleets, "b2; c2", &[1, 2]);
    at_the_limit(&rules, &fleets, "b2; a1; a1", &[1, 2]);
}

#[test]
fn moving_fleets_are_ranked_by_hits_up_to_the_hull_and_then_by_cells_fired_at() {
    let rules = rules("moving", "max_turns = 1");
    for (turns, places) in [
        ("battleship: c4; battleship: d4 d5 d3", [1, 2]),
        ("battleship: b3 b3 b3; battleship: c4 c4", [2, 1]),
        ("battleship: d4 d4 d4; battleship: d4 d5", [2, 1]),
        ("battleship: d4 d4; battleship: d5", [1, 1]),
        ("battleship: d4; battleship > S", [1, 2]),
    ] {
        at_the_limit(&rules, "c4 j1 b3; c4 j1 b3", turns, &places);
    }
}

#[test]
fn with_identify_damage_does_not_count() {
    let sighting = one_ship("sighting", "max_turns = 1");
    ends(&sighting, "b2-c2; b2-c2; b2 c2; a1; a1", TurnLimit, &[1, 1]);
    let duel = rules("duel", "max_turns = 1");
    at_the_limit(&duel, "c3; d4", "boat: d4; a1; boat: e5 e4", &[2, 1]);
}

#[test]
fn a_forfeit_loses_at_any_stage_however_far_ahead() {
    let rules = one_ship("sighting", "");
    for script in [
        "forfeit; b2-c2",
        "b2-c2; b2-c2; b2; a1; forfeit",
        "b2-c2; b2-c2; b2 c2; forfeit",
    ] {
        let ending = ends(&rules, script, Forfeit, &[2, 1]);
        assert_eq!((ending.outcome(0), ending.outcome(1)), (Loss, Win));
        assert!(ending.news_for(0).is_none() && ending.news_for(1).is_some());
    }
}

#[test]
fn those_who_forfeit_at_placement_share_a_place_and_have_all_lost() {
    let ending = ends(&one_ship("salvo", ""), "forfeit; forfeit", Forfeit, &[1, 1]);
    assert_eq!((ending.outcome(0), ending.outcome(1)), (Loss, Loss));
    assert_eq!(ending.loser(), None);
    let ring = one_ship("ring", "");
    let two = ends(&ring, "forfeit; b2-c2; forfeit", Forfeit, &[2, 1, 2]);
    let all = ends(&ring, "forfeit; forfeit; forfeit", Forfeit, &[1, 1, 1]);
    assert_eq!((two.loser(), all.outcome(2)), (None, Loss));
}

#[test]
fn a_salvo_in_the_ring_is_heard_only_by_its_two_ends() {
    let mut driver = start(one_ship("ring", ""), &["b2-c2", "b4-c4", "b6-c6"]);
    assert_eq!(driver.script("b4; b6; b2"), "hit sloop");
    for (seat, unheard) in ["b6", "b2", "b4"].into_iter().enumerate() {
        assert_eq!(driver.told[seat].concat().matches("hit").count(), 2);
        assert!(!driver.told[seat].concat().contains(unheard));
    }
}

#[test]
fn the_ring_plays_on_for_second_place_sunk_or_not() {
    let rules = one_ship("ring", "");
    let mut driver = Driver::laid(&rules, &[THREE, "b2 c2"]);
    driver.was_just_told(1, r#""mines":true"#);
    driver.script("a1; a1");
    assert_eq!(driver.asks(), (1, Stage::Turn, 2));
    driver.script("b2 c2");
    driver.ended(Sunk, &[1, 2, 3]);
    let script = format!("{THREE}; b2 c2; a1; b2 c2");
    let ending = ends(&rules, &script, Sunk, &[1, 3, 2]);
    assert_eq!((ending.outcome(2), ending.loser()), (Loss, Some(1)));
}

#[test]
fn a_forfeit_in_the_ring_leaves_a_target_and_hands_nobody_the_win() {
    let rules = one_ship("ring", "");
    for (script, reason, places) in [
        (format!("{THREE}; a1; forfeit; a1; b2 c2"), Sunk, [1, 3, 2]),
        (format!("{THREE}; a1; forfeit; b2 c2"), Sunk, [2, 3, 1]),
        ("b4-c4; forfeit; b4-c4; b2 c2".into(), Sunk, [1, 3, 2]),
        (format!("{THREE}; forfeit; forfeit"), Forfeit, [3, 2, 1]),
        ("b2-c2; b2-c2; forfeit; forfeit".into(), Forfeit, [2, 1, 3]),
        (format!("{THREE}; b2 c2; forfeit"), Forfeit, [1, 3, 2]),
    ] {
        ends(&rules, &script, reason, &places);
    }
    let without_stand_in = Action::Forfeit { stand_in: None };
    assert!(Game::new(&rules, 0).play(without_stand_in).is_err());
}

#[test]
fn at_the_limit_the_ring_ranks_the_finished_then_damage_then_forfeits() {
    let rules = one_ship("ring", "max_turns = 1");
    for (turns, places) in [
        ("b2 c2; a1; b2", [1, 3, 2]),
        ("b2; b2; b2 c2", [2, 2, 1]),
        ("b2; a1; b2", [1, 3, 1]),
        ("a1; forfeit; a1", [1, 3, 1]),
    ] {
        at_the_limit(&rules, THREE, turns, &places);
    }
}

#[test]
fn in_practice_only_seat_0_fires_and_it_wins_only_by_finishing() {
    for (preset, fleets) in [("salvo", "b2-c2; b2-c2"), ("ring", THREE)] {
        let rules = one_ship(preset, "max_turns = 2");
        for (turns, outcome) in [("b2; c2", Win), ("b2; a1 a2", Loss)] {
            let mut driver = Driver::new(&rules, Game::practice(&rules));
            driver.script(&format!("{fleets}; {turns}"));
            assert_eq!(driver.game.ending().unwrap().outcome(0), outcome);
            assert_eq!((driver.game.turns(0), driver.game.turns(1)), (2, 0));
        }
    }
}
