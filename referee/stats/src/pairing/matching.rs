//! As many pairs as can be made, by Edmonds' blossom algorithm.

use std::collections::VecDeque;

/// The partner of each of `count` places in a list. From the top, each takes the next free one that
/// it `may_meet`; those pairs are then changed only to make room for the ones left over. Whoever has
/// a partner after the first step keeps having one.
pub(super) fn partners(
    count: usize,
    may_meet: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let mut partner = vec![None; count];
    for a in 0..count {
        if partner[a].is_none()
            && let Some(b) = (a + 1..count).find(|&b| partner[b].is_none() && may_meet(a, b))
        {
            (partner[a], partner[b]) = (Some(b), Some(a));
        }
    }
    for root in 0..count {
        if partner[root].is_none() {
            let search = Search {
                partner: &mut partner,
                parent: vec![None; count],
                base: (0..count).collect(),
                outer: vec![false; count],
                queue: VecDeque::new(),
            };
            search.augment(root, &may_meet);
        }
    }
    partner
}

/// A tree of paths from a single player, whose steps are by turns outside and inside the pairs.
struct Search<'a> {
    partner: &'a mut [Option<usize>],
    /// The step outside the pairs that leads back towards the root.
    parent: Vec<Option<usize>>,
    /// An odd cycle, or blossom, acts as one vertex: its base.
    base: Vec<usize>,
    /// Whether a path of even length reaches it.
    outer: Vec<bool>,
    queue: VecDeque<usize>,
}

impl Search<'_> {
    fn make_outer(&mut self, vertex: usize) {
        if !std::mem::replace(&mut self.outer[vertex], true) {
            self.queue.push_back(vertex);
        }
    }

    fn augment(mut self, root: usize, may_meet: impl Fn(usize, usize) -> bool) {
        self.make_outer(root);
        while let Some(from) = self.queue.pop_front() {
            for to in nearest_first(from, self.base.len()) {
                let known = self.base[from] == self.base[to] || self.partner[from] == Some(to);
                if known || !may_meet(from, to) {
                    continue;
                }
                if self.outer[to] {
                    self.shrink_blossom(from, to);
                } else if self.parent[to].is_none() {
                    self.parent[to] = Some(from);
                    match self.partner[to] {
                        Some(partner) => self.make_outer(partner),
                        None => return self.flip_path(to),
                    }
                }
            }
        }
    }

    fn flip_path(&mut self, end: usize) {
        let mut single = Some(end);
        while let Some((vertex, parent)) = single.and_then(|v| Some((v, self.parent[v]?))) {
            self.partner[vertex] = Some(parent);
            single = self.partner[parent].replace(vertex);
        }
    }

    fn bases_to_root(&self, from: usize) -> Vec<usize> {
        let above = |&base: &usize| Some(self.base[self.parent[self.partner[base]?]?]);
        std::iter::successors(Some(self.base[from]), above).collect()
    }

    fn shrink_blossom(&mut self, a: usize, b: usize) {
        let (from_a, from_b) = (self.bases_to_root(a), self.bases_to_root(b));
        let both = from_a.iter().rev().zip(from_b.iter().rev());
        let (&base, _) = both.take_while(|(a, b)| a == b).last().expect("one root");
        let mut inside = vec![false; self.base.len()];
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            while self.base[vertex] != base {
                let partner = self.partner[vertex].expect("only the root is single");
                inside[self.base[vertex]] = true;
                inside[self.base[partner]] = true;
                self.parent[vertex] = Some(across);
                across = partner;
                vertex = self.parent[partner].expect("the tree leads to the root");
            }
        }
        for vertex in 0..inside.len() {
            if inside[self.base[vertex]] {
                self.base[vertex] = base;
                self.make_outer(vertex);
            }
        }
    }
}

fn nearest_first(middle: usize, count: usize) -> impl Iterator<Item = usize> {
    (1..count)
        .flat_map(move |gap| [middle.checked_sub(gap), Some(middle + gap)])
        .flatten()
        .filter(move |&other| other < count)
}
