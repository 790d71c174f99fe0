//! Where the zero of a set of ratings lies.

use super::graph::Link;
use crate::estimate::ELO_PER_LOGIT;

/// A group that has met a mark is measured from the marks. Any other is measured from the average of
/// its founders, or without those from its own average.
#[derive(Clone, Debug, Default)]
pub struct Scale {
    /// The players whose ratings are fixed, each with its rating.
    pub marks: Vec<(usize, f64)>,
    /// The players below this number are the founders.
    pub founders: usize,
}

impl Scale {
    /// Lets the first mark stand for all of them, as one player rated 0 who gives or gets a start.
    pub(super) fn with_marks_joined(&self, mut links: Vec<Link>) -> Vec<Link> {
        let end = |player: usize| match self.marks.iter().find(|mark| mark.0 == player) {
            Some(&(_, elo)) => (self.marks[0].0, elo / ELO_PER_LOGIT),
            None => (player, 0.0),
        };
        links.retain_mut(|link| {
            let (mut a, mut b) = (end(link.a), end(link.b));
            if a.0 > b.0 {
                (a, b, link.points) = (b, a, link.games - link.points);
            }
            (link.a, link.b, link.offset) = (a.0, b.0, a.1 - b.1);
            link.a != link.b
        });
        links
    }

    /// The positions in `members` of those whose average is zero; none if that is all of them.
    pub(super) fn origin_among(&self, members: &[usize]) -> Vec<usize> {
        let joined = self.marks.first().map(|mark| mark.0);
        match members.iter().position(|&it| Some(it) == joined) {
            Some(at) => vec![at],
            None => Vec::from_iter((0..members.len()).filter(|&at| members[at] < self.founders)),
        }
    }
}
