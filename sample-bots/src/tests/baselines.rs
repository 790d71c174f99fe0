use std::collections::HashSet;

use broadside_protocol::Reports;
use broadside_rules::{Action, Key, PRESETS, Rules};

use super::house::rule_sets;
use super::local_match::{LocalMatch, points};

const HUNTER_AGAINST_RANDOM: &[&str] = &["hunter", "random"];

#[test]
fn hunter_beats_random_in_every_rule_set() {
    for preset in PRESETS {
        let rules = preset.rules();
        let mut local = LocalMatch::new(&rules, HUNTER_AGAINST_RANDOM, "strength");
        let score = (0..200).map(|_| points(&local.play())).sum::<f64>() / 200.0;
        assert!(score >= 0.85, "{}: {score}", preset.name);
    }
}

/// Rubrics depend on these two bots, so no line of this snapshot may ever change.
#[test]
fn their_play_is_frozen() {
    let presets = PRESETS[..7].iter().map(|preset| preset.rules());
    let house = rule_sets(false).take(8).chain(rule_sets(true).take(8));
    let digests = presets
        .chain(house)
        .chain(Rules::preset("skirmish"))
        .map(|rules| {
            let mut local = LocalMatch::new(&rules, HUNTER_AGAINST_RANDOM, "frozen");
            let mut replies = String::new();
            for _ in 0..3 {
                local.play();
                for event in &local.events {
                    replies += &serde_json::to_string(&event.action.reply(&rules)).unwrap();
                }
            }
            format!(
                "{} {:.16}",
                rules.name(),
                Key::from_seed(&replies).to_string()
            )
        });
    insta::assert_snapshot!(digests.collect::<Vec<_>>().join("\n"));
}

#[test]
fn they_play_any_house_rules_legally() {
    for rules in rule_sets(false).take(150).chain(rule_sets(true).take(150)) {
        let mut local = LocalMatch::new(&rules, HUNTER_AGAINST_RANDOM, "legal");
        assert!(local.play().ending().is_some());
    }
}

#[test]
fn hunter_never_rules_out_a_moored_ship() {
    for rules in rule_sets(false).take(150) {
        let mut settings = rules.settings().clone();
        settings.max_turns = 2000;
        // Damage reports cannot be asked for again, so identifying is left to luck.
        settings.identify &= settings.reports == Reports::Proximity;
        let rules = Rules::try_from(settings).unwrap();
        let mut local = LocalMatch::new(&rules, HUNTER_AGAINST_RANDOM, "sound");
        let game = local.practise(&rules.random_fleet(&mut Key::from_seed("target").dice()));
        assert!(game.turns(0) < 2000, "{}", rules.to_toml());
    }
}

#[test]
fn random_tries_every_moored_cell_before_any_twice() {
    let rules = Rules::preset("sighting").unwrap();
    let mut local = LocalMatch::new(&rules, &["random", "random"], "untried");
    local.practise(&rules.random_fleet(&mut Key::from_seed("target").dice()));
    let fired = local.events.iter().flat_map(|event| match &event.action {
        Action::Fire { cells, .. } => cells.clone(),
        _ => Vec::new(),
    });
    assert_eq!(fired.take(225).collect::<HashSet<_>>().len(), 225);
}
