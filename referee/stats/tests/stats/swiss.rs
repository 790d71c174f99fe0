use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::HashSet;

use broadside_stats::{Swiss, SwissScores, pairs};

use crate::dice;

type Met = HashSet<[usize; 2]>;

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

/// Finds the fewest rematches by trying every pairing.
fn fewest_rematches(waiting: &[usize], met: &Met, due_a_bye: &[bool]) -> usize {
    let without = |gone: [usize; 2]| {
        let mut rest = waiting.to_vec();
        rest.retain(|player| !gone.contains(player));
        fewest_rematches(&rest, met, due_a_bye)
    };
    let ways = waiting.iter().filter_map(|&other| match waiting.len() % 2 {
        1 => due_a_bye[other].then(|| without([other; 2])),
        _ => (other != waiting[0]).then(|| {
            usize::from(met.contains(&[waiting[0], other])) + without([waiting[0], other])
        }),
    });
    ways.min().unwrap_or(0)
}

#[test]
fn a_round_has_the_fewest_rematches_possible_after_any_history() {
    let mut dice = dice("histories");
    for _ in 0..1500 {
        let (players, density) = (2 + dice.below(9), 0.4 + dice.fraction() / 2.0);
        let mut swiss = Swiss::new(players);
        let met = Met::from_iter(pairs(players).filter(|_| dice.fraction() < density));
        for pair in pairs(players).filter(|pair| met.contains(pair)) {
            swiss.record(pair, *dice.pick(&[Less, Equal, Greater]).unwrap());
        }
        let due: Vec<bool> = (0..players).map(|p| p == 0 || dice.below(2) == 0).collect();
        (0..players)
            .filter(|&p| !due[p])
            .for_each(|p| swiss.record_bye(p));
        let round = swiss.next_round();
        let mut everyone = round.pairs.concat();
        everyone.extend(round.bye);
        everyone.sort_unstable();
        assert!(everyone.iter().copied().eq(0..players));
        assert!(round.bye.is_none_or(|player| due[player]));
        let is_rematch = |&pair: &[usize; 2]| met.contains(&sorted(pair));
        let rematches = round.pairs.into_iter().filter(is_rematch).count();
        assert_eq!(rematches, fewest_rematches(&everyone, &met, &due));
    }
}

#[test]
fn a_large_field_plays_without_a_rematch_or_a_second_bye() {
    for (players, rounds) in [(2001, Swiss::default_rounds(2001)), (101, 48)] {
        let (mut swiss, mut met, mut byes) = (Swiss::new(players), Met::new(), HashSet::new());
        for _ in 0..rounds {
            let round = swiss.next_round();
            assert_eq!(round.pairs.len(), players / 2);
            assert!(byes.insert(round.bye.unwrap()));
            swiss.record_bye(round.bye.unwrap());
            for [a, b] in round.pairs {
                assert!(met.insert(sorted([a, b])));
                swiss.record([a, b], b.cmp(&a));
            }
        }
        assert_eq!(swiss.order()[0], 0);
    }
}

#[test]
fn neighbours_meet_and_the_lowest_sits_out() {
    let mut swiss = Swiss::new(5);
    let round = swiss.next_round();
    assert_eq!((round.pairs, round.bye), (vec![[0, 1], [2, 3]], Some(4)));
    swiss.record([0, 1], Less);
    swiss.record([2, 3], Greater);
    swiss.record_bye(4);
    let round = swiss.next_round();
    assert_eq!((round.pairs, round.bye), (vec![[4, 1], [2, 0]], Some(3)));
}

#[test]
fn ties_are_broken_by_buchholz_then_sonneborn_berger_then_seed() {
    let mut swiss = Swiss::new(6);
    swiss.record([3, 0], Greater);
    swiss.record([2, 1], Equal);
    swiss.record([3, 2], Greater);
    swiss.record([0, 1], Greater);
    let column = |of: fn(&SwissScores) -> f64| Vec::from_iter(swiss.scores().iter().map(of));
    assert_eq!(column(|it| it.points), [1.0, 0.5, 0.5, 2.0, 0.0, 0.0]);
    assert_eq!(column(|it| it.buchholz), [2.5, 1.5, 2.5, 1.5, 0.0, 0.0]);
    let sonneborn_berger = column(|it| it.sonneborn_berger);
    assert_eq!(sonneborn_berger, [0.5, 0.25, 0.25, 1.5, 0.0, 0.0]);
    assert_eq!(swiss.order(), [3, 0, 2, 1, 4, 5]);

    // 0 and 1 have one point each, from the same opponents, but 1 beat the better of them.
    let mut swiss = Swiss::new(5);
    [[0, 3], [2, 0], [1, 2], [3, 1], [2, 4]]
        .into_iter()
        .for_each(|pair| swiss.record(pair, Greater));
    assert_eq!(swiss.order(), [2, 1, 0, 3, 4]);
}

#[test]
fn default_rounds_grow_with_the_field() {
    let rounds = [0, 1, 2, 3, 4, 8, 9, 200, 2000].map(Swiss::default_rounds);
    assert_eq!(rounds, [0, 0, 1, 3, 3, 5, 6, 10, 13]);
}
