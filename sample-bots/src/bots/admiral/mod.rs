//! `builtin:admiral`: the strongest of the built-in bots. `docs/admiral.md` explains how it thinks.

mod habits;
mod information;
mod moored;
mod moving;
mod options;

use std::rc::Rc;

use broadside_rules::{Key, Kind, Rules};

use super::strategy::Strategy;
pub use moored::{Inference, Outlook, Waste};
pub use options::Options;

pub(super) fn strategy(rules: Rc<Rules>, key: Key, options: Options) -> Box<dyn Strategy> {
    match (rules.kind(), rules.board().area().div_ceil(64)) {
        (Kind::Moving(moving), _) => moving::strategy(rules, moving.range, key, options),
        (Kind::Moored(_), ..=2) => moored::strategy::<2>(rules, key, options),
        (Kind::Moored(_), ..=4) => moored::strategy::<4>(rules, key, options),
        (Kind::Moored(_), _) => moored::strategy::<11>(rules, key, options),
    }
}

/// The admiral's reasoning for a new game, or `None` if the fleets move.
pub fn inference(rules: &Rules) -> Option<Box<dyn Inference>> {
    let follow = match (rules.kind(), rules.board().area().div_ceil(64)) {
        (Kind::Moving(_), _) => return None,
        (Kind::Moored(_), ..=2) => moored::inference::<2>,
        (Kind::Moored(_), ..=4) => moored::inference::<4>,
        (Kind::Moored(_), _) => moored::inference::<11>,
    };
    Some(follow(Rc::new(rules.clone())))
}
