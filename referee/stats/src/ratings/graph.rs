//! Who has met whom, and who has taken points from whom.

use std::collections::BTreeMap;

use crate::Results;

/// Results between two players, from `a`'s side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub a: usize,
    pub b: usize,
    pub results: Results,
}

/// All the games between two players, imaginary draws included.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub a: usize,
    pub b: usize,
    pub games: f64,
    /// The points that `a` took.
    pub points: f64,
    /// The variance of a game's points, as a share of what it would be without draws.
    pub spread: f64,
    /// What is added to `a`'s lead in log odds, where one end stands for a fixed mark.
    pub offset: f64,
}

/// One link for each pair that met, in a fixed order, such that every rating is finite.
pub(super) fn links(players: usize, meetings: impl IntoIterator<Item = Meeting>) -> Vec<Link> {
    let mut totals: BTreeMap<(usize, usize), Results> = BTreeMap::new();
    for Meeting { a, b, results } in meetings {
        if a != b && results.games() > 0 {
            let from_lower = if a < b { results } else { results.reversed() };
            *totals.entry((a.min(b), a.max(b))).or_default() += from_lower;
        }
    }
    let mut links = Vec::from_iter(totals.into_iter().map(|((a, b), results)| Link {
        a,
        b,
        games: results.games() as f64,
        points: results.points(),
        spread: spread(results),
        offset: 0.0,
    }));
    add_imaginary_draws(players, &mut links);
    links
}

/// Half a win and half a loss are added, so that the spread is never 0.
fn spread(results: Results) -> f64 {
    let games = results.games() as f64 + 1.0;
    let score = (results.points() + 0.5) / games;
    1.0 - results.draws as f64 / (4.0 * games * score * (1.0 - score))
}

/// Within a tier, each player took points from each other through some chain. Between tiers all
/// points went one way, which no finite gap explains.
fn add_imaginary_draws(players: usize, links: &mut [Link]) {
    let took_points = |link: &Link| [link.points > 0.0, link.points < link.games];
    let tier = components(players, links, took_points);
    let crosses = |link: &Link| tier[link.a] != tier[link.b];
    let mut outside_games = vec![0.0; players];
    for link in links.iter().filter(|link| crosses(link)) {
        outside_games[tier[link.a]] += link.games;
        outside_games[tier[link.b]] += link.games;
    }
    for link in links.iter_mut().filter(|link| crosses(link)) {
        let draws = link.games / f64::min(outside_games[tier[link.a]], outside_games[tier[link.b]]);
        link.games += draws;
        link.points += draws / 2.0;
    }
}

/// The members of each group of two or more, and its links, renumbered by position among them.
pub(super) fn connected_groups(players: usize, links: Vec<Link>) -> Vec<(Vec<usize>, Vec<Link>)> {
    let group = components(players, &links, |_| [true, true]);
    let mut groups = vec![(Vec::new(), Vec::new()); players];
    let mut position = Vec::new();
    for (player, &group) in group.iter().enumerate() {
        position.push(groups[group].0.len());
        groups[group].0.push(player);
    }
    for link in links {
        let (a, b) = (position[link.a], position[link.b]);
        groups[group[link.a]].1.push(Link { a, b, ..link });
    }
    groups.retain(|(members, _)| members.len() > 1);
    groups.sort_by_key(|(members, _)| members[0]);
    groups
}

/// Labels each strongly connected component with one of its members, by Kosaraju's two passes.
/// `ways` says whether a link leads from `a` to `b`, and whether back.
fn components(players: usize, links: &[Link], ways: impl Fn(&Link) -> [bool; 2]) -> Vec<usize> {
    let (mut onward, mut back) = (vec![Vec::new(); players], vec![Vec::new(); players]);
    for link in links {
        let arrows = [(link.a, link.b), (link.b, link.a)].into_iter();
        for ((from, to), _) in arrows.zip(ways(link)).filter(|(_, leads)| *leads) {
            onward[from].push(to);
            back[to].push(from);
        }
    }
    let mut seen = vec![false; players];
    let finished: Vec<usize> = (0..players)
        .flat_map(|root| explore(root, &mut onward, &mut seen))
        .collect();
    seen.fill(false);
    let mut labels = vec![0; players];
    for &root in finished.iter().rev() {
        for member in explore(root, &mut back, &mut seen) {
            labels[member] = root;
        }
    }
    labels
}

/// The players newly reached from `root`, as a depth-first search finishes with them.
fn explore(root: usize, arrows: &mut [Vec<usize>], seen: &mut [bool]) -> Vec<usize> {
    let mut is_new = |player: usize| !std::mem::replace(&mut seen[player], true);
    let mut path = Vec::from_iter(is_new(root).then_some(root));
    let mut finished = Vec::new();
    while let Some(&player) = path.last() {
        match arrows[player].pop() {
            Some(next) => path.extend(is_new(next).then_some(next)),
            None => finished.extend(path.pop()),
        }
    }
    finished
}
