use broadside_stats::{
    GameKind, Knockout, Ratings, drawn_pairs, pair_count, pairs, trio_count, trios,
};

use crate::{dice, met};

#[test]
fn a_new_player_only_adds_to_the_end_of_a_round_robin() {
    assert!(pairs(3).eq([[0, 1], [0, 2], [1, 2]]));
    assert!(trios(4).eq([[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]));
    for players in 0..12 {
        assert_eq!(pairs(players).count() as u64, pair_count(players));
        assert_eq!(trios(players).count() as u64, trio_count(players));
        assert!(pairs(players).zip(pairs(usize::MAX)).all(|(a, b)| a == b));
        assert!(trios(players).zip(trios(usize::MAX)).all(|(a, b)| a == b));
    }
}

#[test]
fn a_draw_gives_everyone_the_same_number_of_opponents_in_one_group() {
    let mut dice = dice("opponents");
    for (players, asked) in (0..20).flat_map(|n| (0..22).map(move |asked| (n, asked))) {
        let drawn = drawn_pairs(players, asked, |n| dice.below(n));
        let in_order = pairs(players).filter(|pair| drawn.contains(pair));
        assert_eq!(Vec::from_iter(in_order), drawn);
        let each = asked.min(players.saturating_sub(1));
        let met_by = |player| drawn.iter().filter(|pair| pair.contains(&player)).count();
        let short: usize = (0..players).map(|p| each.abs_diff(met_by(p))).sum();
        assert!((0..players).all(|player| met_by(player) <= each));
        assert_eq!(short, players * each % 2, "{players} players, {asked} each");
        let meetings = drawn.iter().map(|&[a, b]| met(a, b, 1, 0, 1));
        let ratings = Ratings::fit(players, meetings, GameKind::TwoPlayer);
        assert!(each < 2 || (0..players).all(|player| ratings.group_of(player) == Some(0)));
    }
}

#[test]
fn every_pair_is_as_likely_to_be_drawn() {
    let (mut dice, mut times) = (dice("lots"), [[0; 7]; 7]);
    for _ in 0..4200 {
        for [a, b] in drawn_pairs(7, 3, |n| dice.below(n)) {
            times[a][b] += 1;
        }
    }
    let is_fair = |[a, b]: [usize; 2]| (1870..2130).contains(&times[a][b]);
    assert!(pairs(7).all(is_fair), "{times:?}");
}

#[test]
fn top_seeds_get_the_byes_and_upsets_carry_through() {
    let mut bracket = Knockout::new(6);
    let ties = bracket.rounds()[0].iter();
    let first: Vec<_> = ties.map(|tie| (tie.favourite, tie.challenger)).collect();
    assert_eq!(first, [(0, None), (3, Some(4)), (1, None), (2, Some(5))]);
    assert_eq!(bracket.next_pairs(), [[3, 4], [2, 5]]);
    for due in [vec![[0, 3], [1, 5]], vec![[0, 5]], vec![], vec![]] {
        bracket.advance(|[_, challenger]| challenger != 5);
        assert_eq!(bracket.next_pairs(), due);
    }
    assert_eq!(bracket.places(), [2, 3, 5, 3, 5, 1]);
}

#[test]
fn without_upsets_a_bracket_finishes_in_the_order_of_its_seeds() {
    for players in 0..70 {
        let (mut bracket, mut matches) = (Knockout::new(players), 0);
        while !bracket.next_pairs().is_empty() {
            matches += bracket.next_pairs().len();
            bracket.advance(|_| true);
        }
        assert_eq!(matches, players.saturating_sub(1));
        let place = |seed: usize| seed.checked_ilog2().map_or(1, |round| (1 << round) + 1);
        assert_eq!(bracket.places(), Vec::from_iter((0..players).map(place)));
    }
}
