//! `builtin:hunter`: what a good student would write. Rubrics depend on it, so its play is fixed.

mod deductions;
mod moored;
mod moving;

use std::rc::Rc;

use broadside_rules::{Key, Kind, Rules};

use super::strategy::Strategy;

pub(super) fn strategy(rules: Rc<Rules>, key: Key) -> Box<dyn Strategy> {
    match rules.kind() {
        Kind::Moored(moored) => Box::new(moored::Gunner::new(rules, moored.shots, key)),
        Kind::Moving(moving) => Box::new(moving::Chaser::new(rules, moving.range, key)),
    }
}
