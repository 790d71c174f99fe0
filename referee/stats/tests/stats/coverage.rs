//! Simulated leagues. The truth is the rating that endless play under the same rules would give.

use broadside_rules::Dice;
use broadside_stats::{GameKind, Meeting, Ratings, pairs, trios};

use crate::{dice, expected_score, met};

const ELO: [f64; 6] = [-200.0, -90.0, -20.0, 30.0, 100.0, 180.0];
const LEAGUES: usize = 2000;

/// The Elo that starting is worth, if it wins `share` of the games between equals.
fn head_start(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn duels(dice: &mut Dice, games: u64, start: f64, draws: f64) -> Vec<Meeting> {
    let play = |[a, b]: [usize; 2]| {
        let chances = [start, -start].map(|edge| expected_score(ELO[a] - ELO[b] + edge));
        let (mut meeting, mut first) = (met(a, b, 0, 0, 0), dice.below(2));
        for _ in 0..games {
            let chance = chances[first];
            // Draws are likeliest between equals, and leave the expected score as it is.
            let half_draw = 2.0 * draws * chance * (1.0 - chance);
            let (count, next) = match dice.fraction() {
                roll if roll < chance - half_draw => (&mut meeting.results.wins, 1),
                roll if roll < chance + half_draw => (&mut meeting.results.draws, 1 - first),
                _ => (&mut meeting.results.losses, 0),
            };
            *count += 1;
            first = next;
        }
        meeting
    };
    pairs(ELO.len()).map(play).collect()
}

/// A race in which any two finish in the order that their Elo predicts.
fn rings(dice: &mut Dice, games: u64, start: f64) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    let speed = |elo: f64| 10f64.powf(elo / 400.0);
    let (speeds, boost) = (ELO.map(speed), speed(start));
    for trio in trios(ELO.len()) {
        let (mut first, mut ahead) = (dice.below(3), [[0; 3]; 3]);
        for _ in 0..games {
            let mut times = trio.map(|player| -(1.0 - dice.fraction()).ln() / speeds[player]);
            times[first] /= boost;
            for (a, b) in [(0, 1), (0, 2), (1, 2)] {
                ahead[a][b] += u64::from(times[a] < times[b]);
            }
            let last = (0..3).max_by(|&a, &b| times[a].total_cmp(&times[b]));
            first = last.unwrap();
        }
        let result =
            |[a, b]: [usize; 2]| met(trio[a], trio[b], ahead[a][b], 0, games - ahead[a][b]);
        meetings.extend(pairs(3).map(result));
    }
    meetings
}

/// The shares of intervals that hold the truth: of ratings, and of gaps between neighbours.
fn coverage(kind: GameKind, games: u64, mut league: impl FnMut(u64) -> Vec<Meeting>) -> [f64; 2] {
    let players = ELO.len();
    let truth = Ratings::fit(players, league(1000 * games), kind);
    let truth = |player| truth.rating(player).unwrap().value;
    let (mut ratings_held, mut gaps_held) = (0, 0);
    for _ in 0..LEAGUES {
        let fit = Ratings::fit(players, league(games), kind);
        let rating_holds = |&p: &usize| fit.rating(p).unwrap().contains(truth(p));
        ratings_held += (0..players).filter(rating_holds).count();
        let gap = |p: usize| fit.difference(p, p - 1).unwrap();
        let gap_holds = |&p: &usize| gap(p).contains(truth(p) - truth(p - 1));
        gaps_held += (1..players).filter(gap_holds).count();
    }
    let share = |held: usize, each: usize| held as f64 / (each * LEAGUES) as f64;
    let shares = [share(ratings_held, players), share(gaps_held, players - 1)];
    println!("{kind:?}, {games} games: {shares:.4?}");
    shares
}

#[track_caller]
fn assert_honest([ratings, gaps]: [f64; 2]) {
    assert!((0.93..=0.97).contains(&ratings), "{ratings}");
    // Handing the start to the loser evens results out, so intervals err on the wide side. Between
    // near equals, with a start worth 55%, theory puts them at 97.0%: leave room for sampling error.
    assert!((0.93..=0.975).contains(&gaps), "{gaps}");
}

#[test]
fn intervals_hold_when_the_loser_starts() {
    let mut dice = dice("duels");
    for (share, games) in [(0.515, 10), (0.515, 100), (0.55, 10), (0.55, 100)] {
        let league = |games| duels(&mut dice, games, head_start(share), 0.0);
        assert_honest(coverage(GameKind::TwoPlayer, games, league));
    }
}

#[test]
fn intervals_hold_when_many_games_are_drawn() {
    let mut dice = dice("draws");
    let league = |games| duels(&mut dice, games, head_start(0.515), 0.5);
    assert_honest(coverage(GameKind::TwoPlayer, 100, league));
}

#[test]
fn intervals_hold_for_three_players_only_with_the_correction() {
    let mut dice = dice("rings");
    for share in [0.515, 0.55] {
        let league = |games| rings(&mut dice, games, head_start(share));
        assert_honest(coverage(GameKind::ThreePlayer, 20, league));
    }
    let league = |games| rings(&mut dice, games, head_start(0.515));
    assert!(coverage(GameKind::TwoPlayer, 20, league)[0] < 0.93);
}
