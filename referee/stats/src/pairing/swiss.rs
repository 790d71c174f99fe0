//! Swiss tournaments: each round pairs players who stand close together.

use std::cmp::Ordering;

use super::matching::partners;

/// The matches played so far. Player 0 is the top seed; draw lots for the numbers if there are no
/// seeds. Neither the table nor the pairings depend on the order in which results were recorded.
#[derive(Clone, Debug)]
pub struct Swiss {
    players: Vec<History>,
}

#[derive(Clone, Debug, Default)]
struct History {
    /// Each opponent, and the points taken from it.
    matches: Vec<(usize, f64)>,
    byes: u32,
}

impl History {
    fn points(&self) -> f64 {
        let taken = self.matches.iter().map(|(_, points)| points);
        taken.fold(f64::from(self.byes), |sum, points| sum + points)
    }

    fn times_met(&self, other: usize) -> usize {
        self.matches.iter().filter(|(met, _)| *met == other).count()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwissRound {
    /// The pairs from the top of the table, the higher placed of each first.
    pub pairs: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

/// The three scores that order a Swiss table, in turn.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, serde::Serialize)]
pub struct SwissScores {
    /// 1 for a match won or a bye, ½ for a match drawn.
    pub points: f64,
    /// The points of all its opponents. A bye counts as an opponent with the player's own points.
    pub buchholz: f64,
    /// The points of the opponents that it beat, and half those of the ones that it drew with.
    pub sonneborn_berger: f64,
}

impl Swiss {
    pub fn new(players: usize) -> Swiss {
        let players = vec![History::default(); players];
        Swiss { players }
    }

    /// Two more than a knockout would take, to sort the places behind the winner; but no more than a
    /// round-robin would.
    pub fn default_rounds(players: usize) -> usize {
        match players {
            0 | 1 => 0,
            _ => (players.next_power_of_two().ilog2() as usize + 2).min(players - 1 + players % 2),
        }
    }

    /// `result` is `Greater` if the first of the pair won the match, and `Equal` if it was drawn.
    pub fn record(&mut self, [a, b]: [usize; 2], result: Ordering) {
        let points = f64::from(result as i8 + 1) / 2.0;
        self.players[a].matches.push((b, points));
        self.players[b].matches.push((a, 1.0 - points));
    }

    pub fn record_bye(&mut self, player: usize) {
        self.players[player].byes += 1;
    }

    /// Each player's scores.
    pub fn scores(&self) -> Vec<SwissScores> {
        let points: Vec<f64> = self.players.iter().map(History::points).collect();
        let rows = self.players.iter().enumerate().map(|(player, history)| {
            let (mut buchholz, mut sonneborn_berger) =
                (f64::from(history.byes) * points[player], 0.0);
            for &(opponent, taken) in &history.matches {
                buchholz += points[opponent];
                sonneborn_berger += taken * points[opponent];
            }
            SwissScores {
                points: points[player],
                buchholz,
                sonneborn_berger,
            }
        });
        rows.collect()
    }

    /// The players from the best to the worst. Those with equal scores go by seed.
    pub fn order(&self) -> Vec<usize> {
        let (scores, mut order) = (self.scores(), Vec::from_iter(0..self.players.len()));
        order.sort_by(|&a, &b| scores[b].partial_cmp(&scores[a]).unwrap_or(Ordering::Equal));
        order
    }

    /// Going down the table, each player meets the next that it has not met. Where that strands
    /// someone, pairs are changed so that the round has the fewest rematches possible.
    ///
    /// The bye goes to the lowest of those who have had the fewest, or to another of them if that
    /// saves a rematch. Nothing is recorded: call [`Self::record`] and [`Self::record_bye`].
    pub fn next_round(&self) -> SwissRound {
        let table = self.order();
        let mut opponents = vec![None; table.len()];
        let mut waiting = table.clone();
        let mut most_meetings = 0;
        while !waiting.is_empty() {
            self.pair(&waiting, most_meetings, &mut opponents);
            waiting.retain(|&player| opponents[player].is_none());
            most_meetings += 1;
        }
        let bye = opponents.iter().position(|&o| o == Some(Opponent::Bye));
        let mut pairs = Vec::new();
        for player in table {
            if let Some(Opponent::Player(other)) = opponents[player] {
                opponents[other] = None;
                pairs.push([player, other]);
            }
        }
        SwissRound { pairs, bye }
    }

    /// Pairs as many as it can of those who have met at most `most_meetings` times.
    fn pair(&self, waiting: &[usize], most_meetings: usize, opponents: &mut [Option<Opponent>]) {
        use Opponent::{Bye, Player};
        let byes = |player: usize| self.players[player].byes;
        let fewest = waiting.iter().map(|&player| byes(player)).min();
        let is_due = |player: usize| Some(byes(player)) == fewest;
        let mut list: Vec<Opponent> = waiting.iter().copied().map(Player).collect();
        if let Some(lowest) = waiting.iter().rposition(|&player| is_due(player))
            && waiting.len() % 2 == 1
        {
            // At the head of the list, these two are paired before any other.
            list[..=lowest].rotate_right(1);
            list.insert(0, Bye);
        }
        let partners = partners(list.len(), |a, b| match (list[a], list[b]) {
            (Player(a), Player(b)) => self.players[a].times_met(b) <= most_meetings,
            (Player(player), Bye) | (Bye, Player(player)) => is_due(player),
            (Bye, Bye) => false,
        });
        for (&entry, partner) in list.iter().zip(partners) {
            if let Player(player) = entry {
                opponents[player] = partner.map(|partner| list[partner]);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Player(usize),
    Bye,
}
