//! The belief against brute force.

use std::rc::Rc;

use broadside_protocol::Names;
use broadside_rules::{Fleet, Key, Rules};

use super::*;
use crate::bots::admiral::moored::brute_force::{every_fleet, result, small};

/// The largest error in any cell's chance of holding a ship.
fn error(belief: &Belief, evidence: &Evidence<2>, fitting: &[Fleet]) -> f64 {
    let chances = belief.odds.by_cell(evidence);
    let errors = evidence
        .geometry
        .rules
        .board()
        .cells()
        .zip(chances)
        .map(|(cell, chance)| {
            let holding = fitting.iter().filter(|f| f.cells().any(|own| own == cell));
            (chance - holding.count() as f64 / fitting.len() as f64).abs()
        });
    errors.fold(0.0, f64::max)
}

fn compare_with_brute_force(rules: &Rc<Rules>, seed: u64) {
    let mut dice = Key::from_seed("odds").numbered("game", seed).dice();
    let mut fitting = every_fleet(rules);
    let truth = dice.pick(&fitting).unwrap().clone();
    let mut evidence = Evidence::<2>::new(Rc::new(Geometry::new(rules.clone())));
    let legal = evidence.geometry.spots(&fitting[0]);
    let mut listed = Belief::new(&evidence, &legal, 10_000, 1, &mut dice);
    let mut sampled = Belief::new(&evidence, &legal, 10_000, 1, &mut dice);
    (sampled.coverage, sampled.list_below) = (Coverage::Sampled, f64::NEG_INFINITY);
    let (cells, mut salvos) = (rules.board().cells().collect::<Vec<_>>(), Vec::new());
    for _ in 0..12 / evidence.geometry.shots {
        let shots = 0..evidence.geometry.shots;
        salvos.push(shots.map(|_| *dice.pick(&cells).unwrap()).collect());
        let Some(heard) = result(rules, &truth, &salvos) else {
            return;
        };
        fitting.retain(|fleet| result(rules, fleet, &salvos).as_ref() == Some(&heard));
        evidence.record(&heard);
        evidence.still_afloat = true;
        listed.update(&evidence, &mut dice);
        sampled.update(&evidence, &mut dice);
        assert_eq!(
            (listed.coverage, sampled.coverage),
            (Coverage::Exact, Coverage::Sampled)
        );
        assert!(error(&listed, &evidence, &fitting) < 1e-6, "{salvos:?}");
        let error = error(&sampled, &evidence, &fitting);
        assert!(error < 0.04, "{error} after {salvos:?}");
    }
}

#[test]
fn listed_and_sampled_odds_agree_with_brute_force() {
    let (twins, mixed) = (
        [("a", 2), ("a", 2), ("b", 1)],
        [("a", 3), ("b", 2), ("a", 1)],
    );
    let rule_sets = [
        small("classic", 4, &mixed, 1, Names::Sinks),
        small("classic", 4, &twins, 2, Names::Never),
        small("salvo", 5, &twins, 3, Names::Hits),
        small("salvo", 5, &mixed, 3, Names::Hits),
        small("sighting", 5, &mixed, 3, Names::Never),
        small("sighting", 5, &twins, 2, Names::Hits),
    ];
    for rules in &rule_sets {
        (0..2).for_each(|seed| compare_with_brute_force(rules, seed));
    }
}
