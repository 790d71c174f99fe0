//! The maximum-likelihood fit of one connected group, in log odds.

use super::algebra::Laplacian;
use super::graph::Link;
use crate::estimate::logistic;

const MOST_STEPS: usize = 200;
const CLOSE_ENOUGH: f64 = 1e-9;
/// The most that one step may change the gap across a link. The curvature changes little over such
/// a step, so Newton's method cannot overshoot and diverge.
const LONGEST_STEP: f64 = 1.0;

/// The players' abilities, which average zero.
pub(super) fn abilities(players: usize, links: &[Link]) -> Vec<f64> {
    let mut abilities = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let step = information(&abilities, links).solve(surplus(&abilities, links));
        let changes = links.iter().map(|link| (step[link.a] - step[link.b]).abs());
        let longest = changes.fold(0.0, f64::max);
        let share = (LONGEST_STEP / longest).min(1.0);
        for (ability, step) in abilities.iter_mut().zip(step) {
            *ability += share * step;
        }
        if longest < CLOSE_ENOUGH {
            break;
        }
    }
    let mean = abilities.iter().sum::<f64>() / players as f64;
    abilities.iter().map(|ability| ability - mean).collect()
}

fn expected_score(abilities: &[f64], link: &Link) -> f64 {
    logistic(abilities[link.a] - abilities[link.b] + link.offset)
}

/// Points taken beyond those expected: the gradient of the log likelihood.
fn surplus(abilities: &[f64], links: &[Link]) -> Vec<f64> {
    let mut surplus = vec![0.0; abilities.len()];
    for link in links {
        let extra = link.points - link.games * expected_score(abilities, link);
        surplus[link.a] += extra;
        surplus[link.b] -= extra;
    }
    surplus
}

fn weight(abilities: &[f64], link: &Link) -> f64 {
    let score = expected_score(abilities, link);
    link.games * score * (1.0 - score)
}

pub(super) fn information(abilities: &[f64], links: &[Link]) -> Laplacian {
    let edge = |link: &Link| (link.a, link.b, weight(abilities, link));
    Laplacian::new(abilities.len(), links.iter().map(edge).collect())
}

/// A vector for each player, whose dot products are the covariances of the abilities.
///
/// A draw varies less than the coin that the model tosses, so each player's variance is scaled by
/// the mean [`Link::spread`] of its games.
pub(super) fn errors(abilities: &[f64], links: &[Link]) -> Vec<Vec<f64>> {
    let information = information(abilities, links);
    let mut spread = vec![0.0; abilities.len()];
    for link in links {
        let weight = link.spread * weight(abilities, link);
        spread[link.a] += weight;
        spread[link.b] += weight;
    }
    let mut errors = information.inverse_root();
    for ((error, spread), all) in errors.iter_mut().zip(spread).zip(information.diagonal) {
        let scale = (spread / all).sqrt();
        error.iter_mut().for_each(|part| *part *= scale);
    }
    errors
}
