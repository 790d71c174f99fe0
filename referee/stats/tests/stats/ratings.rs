use broadside_stats::{GameKind, Meeting, Ratings, drawn_pairs, pairs};

use crate::{ELO_PER_LOGIT, Z, assert_near, dice, expected_score, met};

fn fit(players: usize, meetings: &[Meeting]) -> Ratings {
    Ratings::fit(players, meetings.iter().copied(), GameKind::TwoPlayer)
}

fn elo(ratings: &Ratings, player: usize) -> f64 {
    ratings.rating(player).unwrap().value
}

/// Citations between four journals (Stigler 1994).
fn journals() -> Vec<Meeting> {
    vec![
        met(0, 1, 730, 0, 33),
        met(0, 2, 498, 0, 320),
        met(0, 3, 221, 0, 284),
        met(1, 2, 68, 0, 813),
        met(1, 3, 17, 0, 276),
        met(2, 3, 142, 0, 325),
    ]
}

#[test]
fn the_fit_of_the_r_package_bradleyterry2_is_matched() {
    let ratings = fit(4, &journals());
    for (journal, ability, error) in [
        (1, -2.9490725, 0.10254534),
        (2, -0.4795698, 0.06058873),
        (3, 0.2689541, 0.07082997),
    ] {
        let gap = ratings.difference(journal, 0).unwrap();
        assert_near(gap.value / ELO_PER_LOGIT, ability, 1e-6);
        assert_near(gap.margin() / Z / ELO_PER_LOGIT, error, 1e-5);
    }
    let total = (0..4).map(|journal| elo(&ratings, journal)).sum();
    assert_near(total, 0.0, 1e-9);
}

#[test]
fn order_sides_and_splitting_change_no_bit() {
    let mut parts = Vec::new();
    for Meeting { a, b, results } in journals() {
        parts.push(met(a, b, results.wins, 0, 0));
        parts.push(met(b, a, results.losses, 0, 0));
    }
    dice("order").shuffle(&mut parts);
    let (whole, split) = (fit(4, &journals()), fit(4, &parts));
    assert!((0..4).all(|journal| whole.rating(journal) == split.rating(journal)));
}

#[test]
fn a_clean_sweep_is_finite_and_better_than_anything_less() {
    let sweep = fit(2, &[met(0, 1, 10, 0, 0)]);
    let gap = sweep.difference(0, 1).unwrap();
    assert_near(gap.value, 400.0 * 21f64.log10(), 1e-6);
    assert!(elo(&sweep, 0) > elo(&fit(2, &[met(0, 1, 9, 1, 0)]), 0));
    assert!(elo(&sweep, 0) < elo(&fit(2, &[met(0, 1, 11, 0, 0)]), 0));
    assert!(sweep.is_surely_above(0, 1) && !sweep.is_surely_above(1, 0));
    assert!(!fit(2, &[met(0, 1, 3, 0, 0)]).is_surely_above(0, 1));
}

#[test]
fn a_strict_pecking_order_keeps_its_order() {
    let chain: Vec<Meeting> = (1..60).map(|b| met(b - 1, b, 1_000_000, 0, 0)).collect();
    let all: Vec<Meeting> = pairs(60).map(|[a, b]| met(a, b, 100, 0, 0)).collect();
    for meetings in [chain, all] {
        let ratings = fit(60, &meetings);
        for player in 1..60 {
            assert!(elo(&ratings, player - 1) > elo(&ratings, player));
            assert!(ratings.rating(player).unwrap().margin().is_finite());
        }
    }
}

#[test]
fn lopsided_fields_are_fitted_so_that_expected_points_are_those_taken() {
    let mut dice = dice("lopsided");
    for _ in 0..300 {
        let players = 3 + dice.below(20);
        let pairs = drawn_pairs(players, 2 + dice.below(3), |n| dice.below(n));
        let mut count = || 10u64.pow(dice.below(5) as u32);
        let play = |[a, b]: [usize; 2]| met(a, b, count(), 0, count());
        let meetings: Vec<Meeting> = pairs.into_iter().map(play).collect();
        let ratings = fit(players, &meetings);
        let mut surplus = vec![0.0; players];
        for Meeting { a, b, results } in meetings {
            let expected = expected_score(elo(&ratings, a) - elo(&ratings, b));
            surplus[a] += results.points() - expected * results.games() as f64;
            surplus[b] -= results.points() - expected * results.games() as f64;
        }
        assert!(surplus.iter().all(|it| it.abs() <= 1e-4), "{surplus:?}");
    }
}

#[test]
fn groups_that_never_met_are_centred_apart_and_not_compared() {
    let unplayed = met(2, 0, 0, 0, 0);
    let ratings = fit(5, &[met(4, 1, 75, 0, 25), met(0, 3, 90, 0, 10), unplayed]);
    assert_near(elo(&ratings, 4), 200.0 * 3f64.log10(), 1e-6);
    assert_near(elo(&ratings, 3), -200.0 * 9f64.log10(), 1e-6);
    let groups = [0, 1, 2, 3, 4].map(|player| ratings.group_of(player));
    assert_eq!(groups, [Some(0), Some(1), None, Some(0), Some(1)]);
    assert_eq!(ratings.rating(2), None);
    assert_eq!(ratings.difference(0, 1), None);
    assert!(!ratings.is_surely_above(0, 1));
    assert_eq!(fit(1, &[]).group_of(0), None);
}

#[test]
fn two_players_can_be_separated_though_their_intervals_overlap() {
    let ratings = fit(3, &[met(0, 1, 550, 0, 450), met(1, 2, 3, 0, 3)]);
    assert!(ratings.rating(0).unwrap().low < ratings.rating(1).unwrap().high);
    assert!(ratings.is_surely_above(0, 1) && !ratings.is_surely_above(1, 2));
}

#[test]
fn nothing_but_draws_is_level_with_a_narrow_interval() {
    let rating = fit(2, &[met(0, 1, 0, 100, 0)]).rating(0).unwrap();
    assert_eq!(rating.value, 0.0);
    assert!((1.0..10.0).contains(&rating.margin()), "{rating:?}");
}
