//! Random house rules, leaning towards the awkward.

use broadside_protocol::{Frame, Names, Reports, Settings, ShipSettings};
use broadside_rules::{Dice, Key, Rules};

fn one_of<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    *dice.pick(choices).unwrap()
}

fn ship(dice: &mut Dice, at: usize, moving: bool, reports: Reports) -> ShipSettings {
    let hull = match reports {
        Reports::Damage => one_of(dice, &[1, 1, 2, 4, 255]),
        Reports::Proximity => 1,
    };
    ShipSettings {
        class: format!("class{}", if moving { at } else { dice.below(4) }).into(),
        size: match moving {
            true => 1,
            false => one_of(dice, &[1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 9]),
        },
        steps: moving.then(|| one_of(dice, &[1, 1, 2, 3, 7, 50])),
        shots: moving.then(|| one_of(dice, &[1, 2, 3, 4, 50])),
        hull: moving.then_some(hull),
    }
}

fn settings(dice: &mut Dice, moving: bool) -> Settings {
    let sides = [2, 2, 3, 4, 5, 6, 8, 10, 13, 26];
    let reports = one_of(dice, Reports::ALL);
    let ships = 0..one_of(dice, &[1, 1, 2, 3, 3, 4, 6, 12, 50]);
    let mut coin = || dice.below(2) == 0;
    let (touching, again, identify, ring) = (coin(), coin(), coin(), coin());
    Settings {
        name: "house".into(),
        players: 2 + u8::from(ring && !moving && !identify),
        columns: one_of(dice, &sides),
        rows: one_of(dice, &sides),
        moving,
        fleet: ships.map(|at| ship(dice, at, moving, reports)).collect(),
        touching: (!moving).then_some(touching),
        frame: (!moving).then(|| one_of(dice, Frame::ALL)),
        shots: (!moving).then(|| one_of(dice, &[1, 1, 2, 3, 5, 50])),
        range: moving.then(|| one_of(dice, &[0, 1, 1, 2, 255])),
        reports,
        names: one_of(dice, Names::ALL),
        again: (!moving).then_some(again),
        identify,
        max_turns: one_of(dice, &[1, 20, 60, 700]),
        max_quiet: one_of(dice, &[None, None, Some(1), Some(3)]).filter(|_| moving),
    }
}

/// Endless playable rule sets, always the same ones.
pub fn rule_sets(moving: bool) -> impl Iterator<Item = Rules> {
    let mut dice = Key::from_seed("house rules").dice();
    std::iter::repeat_with(move || Rules::try_from(settings(&mut dice, moving)).ok()).flatten()
}
