//! One whole game of each rule set: its settings, and every line that each seat is sent.

use broadside_rules::Rules;

use crate::support::{Driver, FRENCH};

/// The French fleet, three cells at a time.
const SINKING: [&str; 7] = [
    "b6 d6 i8", "i7 i9 b2", "c2-e2", "g2-g4", "b4 c4 b8", "e9 f9 g6", "i2 i3 j5",
];

fn playthrough(preset: &str, fleets: &[&str], script: &str) {
    let rules = Rules::preset(preset).unwrap();
    let mut driver = Driver::laid(&rules, fleets);
    driver.script(script);
    assert!(driver.game.ending().is_some());
    let mut text = serde_json::to_string(rules.settings()).unwrap();
    for (seat, lines) in driver.told.iter().enumerate() {
        text += &format!("\n\nseat {seat}\n{}", lines.join("\n"));
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(preset, text);
    });
}

#[test]
fn games_of_moored_fleets() {
    playthrough("salvo", &[FRENCH; 2], &SINKING.join("; a1 b4;"));
    let rounds = SINKING.map(|salvo| format!("{salvo}; a1; {salvo}"));
    playthrough("ring", &[FRENCH; 3], &rounds.join(";"));

    let (fleet, sinking) = (format!("{FRENCH} o15"), SINKING.join("; a1;"));
    let script = format!("{sinking}; a1; o15 n14 m13; b2; d6; d6; {fleet}");
    playthrough("sighting", &[&fleet, &fleet], &script);

    let fleet = "a1-e1 a2-d2 a3-c3 a4-c4 a5-b5";
    playthrough("classic", &[fleet; 2], "a5; j10; b5; a1; a5; forfeit");
    let script = format!("a1; d6; d6; {}", crate::support::cells(FRENCH).join(";"));
    playthrough("russian", &[FRENCH; 2], &script);
}

#[test]
fn games_of_moving_fleets() {
    let script = "destroyer > ES; submarine > ESS; battleship: c4 c4 d5 b3; destroyer: c4 e6;
        battleship: d5 d5 c5; battleship > N; battleship: b4 b4 b4 b4";
    playthrough("moving", &["c4 a1 h8", "b5 d5 b3"], script);
    let script = "boat > E; boat > N; boat: e4 d4 c2; d4; boat: e4 f5; boat > W; e4";
    playthrough("duel", &["c3", "e5"], script);
}
