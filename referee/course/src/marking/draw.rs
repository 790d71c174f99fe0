//! Who meets whom in the class league.

use broadside_rules::Key;
use broadside_stats::drawn_pairs;

use crate::saved::Version;

pub(super) type Pair<'a> = [&'a Version; 2];

pub(super) struct Draw<'a> {
    field: &'a [Version],
    pub each: usize,
    /// For each member of the field, the places in it of its opponents.
    opponents: Vec<Vec<usize>>,
    lots: Key,
}

impl<'a> Draw<'a> {
    pub fn new(field: &'a [Version], opponents: Option<usize>, lots: Key) -> Draw<'a> {
        let each = opponents.unwrap_or(usize::MAX).min(field.len() - 1);
        let (mut dice, mut opponents) =
            (lots.derive("pairs").dice(), vec![Vec::new(); field.len()]);
        for [a, b] in drawn_pairs(field.len(), each, |bound| dice.below(bound)) {
            opponents[a].push(b);
            opponents[b].push(a);
        }
        Draw {
            field,
            each,
            opponents,
            lots,
        }
    }

    /// A corrected bot meets the opponents of the first. A late one draws its own, and so does
    /// the member who is one short when both numbers are odd. Those matches are in no one else's list.
    pub fn pairs_of(&self, student: &'a Version) -> Vec<Pair<'a>> {
        let place = self.field.iter().position(|it| it.key == student.key);
        let mut met = place.map_or(Vec::new(), |place| self.opponents[place].clone());
        if met.len() < self.each {
            let mut rest: Vec<usize> = (0..self.field.len()).collect();
            rest.retain(|&other| Some(other) != place && !met.contains(&other));
            let lots = self.lots.derive("more").derive(&student.key);
            lots.dice().shuffle(&mut rest);
            met.extend(&rest[..self.each - met.len()]);
        }
        let pair = |other: usize| {
            [
                student.min(&self.field[other]),
                student.max(&self.field[other]),
            ]
        };
        met.into_iter().map(pair).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn version(key: impl ToString, fingerprint: &str) -> Version {
        Version {
            key: key.to_string(),
            fingerprint: fingerprint.into(),
            attempt: 0,
        }
    }

    #[test]
    fn everyone_meets_the_same_number_even_if_late_or_odd() {
        let late = version("late", "a");
        for (size, wanted, each) in [
            (7, Some(3), 3),
            (8, Some(3), 3),
            (3, Some(9), 2),
            (5, None, 4),
        ] {
            let field: Vec<Version> = (0..size).map(|key| version(key, "a")).collect();
            let draw = Draw::new(&field, wanted, Key::from_seed("lots"));
            for student in field.iter().chain([&late]) {
                let pairs = BTreeSet::from_iter(draw.pairs_of(student));
                assert_eq!(pairs.len(), each);
                assert!(
                    pairs
                        .iter()
                        .all(|it| it.contains(&student) && it[0].key != it[1].key)
                );
            }
        }
    }

    #[test]
    fn a_corrected_bot_meets_the_same_classmates() {
        let field: Vec<Version> = (0..9).map(|key| version(key, "a")).collect();
        let (draw, corrected) = (
            Draw::new(&field, Some(4), Key::from_seed("lots")),
            version(2, "b"),
        );
        let keys =
            |pairs: Vec<Pair>| Vec::from_iter(pairs.concat().iter().map(|it| it.key.clone()));
        assert_eq!(
            keys(draw.pairs_of(&corrected)),
            keys(draw.pairs_of(&field[2]))
        );
    }
}
