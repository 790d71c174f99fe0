//! `builtin:hunter`: what a good student would write. Rubrics depend on it, so its play is fixed.

mod chart;
mod moored;
mod moving;

use std::rc::Rc;

use broadside_rules::{Key, Kind, Rules};

use super::Captain;

pub(super) fn captain(rules: Rc<Rules>, key: Key) -> Box<dyn Captain> {
    match rules.kind() {
        Kind::Moored(moored) => Box::new(moored::Gunner::new(rules, moored.shots, key)),
        Kind::Moving(moving) => Box::new(moving::Chaser::new(rules, moving.range, key)),
    }
}
