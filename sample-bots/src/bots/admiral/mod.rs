//! `builtin:admiral`: the strongest of the built-in bots. `docs/admiral.md` explains how it thinks.

mod habits;
mod information;
mod moored;
mod moving;
mod options;

use std::rc::Rc;

use broadside_rules::{Key, Kind, Rules};

use super::Captain;
pub use options::Options;

pub(super) fn captain(rules: Rc<Rules>, key: Key, options: Options) -> Box<dyn Captain> {
    match (rules.kind(), rules.board().area().div_ceil(64)) {
        (Kind::Moving(moving), _) => moving::captain(rules, moving.range, key, options),
        (Kind::Moored(_), ..=2) => moored::captain::<2>(rules, key, options),
        (Kind::Moored(_), ..=4) => moored::captain::<4>(rules, key, options),
        (Kind::Moored(_), _) => moored::captain::<11>(rules, key, options),
    }
}
