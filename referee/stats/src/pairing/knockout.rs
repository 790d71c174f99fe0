//! A seeded bracket.

/// One line of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    /// The better seed.
    pub favourite: usize,
    /// `None` for a bye, which only the first round has.
    pub challenger: Option<usize>,
    /// `None` until the round is played.
    pub winner: Option<usize>,
}

/// Player 0 is the top seed. The best seeds get the byes, and meet as late as they can.
#[derive(Clone, Debug)]
pub struct Knockout {
    players: usize,
    rounds: Vec<Vec<Tie>>,
}

impl Knockout {
    pub fn new(players: usize) -> Knockout {
        let mut lines = vec![0];
        while lines.len() < players {
            let last = 2 * lines.len() - 1;
            lines = lines.iter().flat_map(|&seed| [seed, last - seed]).collect();
        }
        let rounds = Vec::new();
        let mut knockout = Knockout { players, rounds };
        knockout.add_round(&lines);
        knockout
    }

    fn add_round(&mut self, lines: &[usize]) {
        let ties = lines.as_chunks().0.iter().map(|&[a, b]| Tie {
            favourite: usize::min(a, b),
            challenger: Some(usize::max(a, b)).filter(|&seed| seed < self.players),
            winner: None,
        });
        if lines.len() > 1 {
            self.rounds.push(ties.collect());
        }
    }

    /// The rounds played and the one due. The winners of ties `2n` and `2n + 1` meet in the next
    /// round's tie `n`.
    pub fn rounds(&self) -> &[Vec<Tie>] {
        &self.rounds
    }

    /// The matches now due, the better seed first. Empty once the final is played.
    pub fn next_pairs(&self) -> Vec<[usize; 2]> {
        let ties = self.rounds.last().into_iter().flatten();
        ties.filter(|tie| tie.winner.is_none())
            .filter_map(|tie| Some([tie.favourite, tie.challenger?]))
            .collect()
    }

    /// Ends the round. `first_goes_on` is asked about each of [`Self::next_pairs`] in turn, and so
    /// holds the rule for a drawn match.
    pub fn advance(&mut self, mut first_goes_on: impl FnMut([usize; 2]) -> bool) {
        let ties = self.rounds.last_mut().into_iter().flatten();
        let winners = ties.filter(|tie| tie.winner.is_none()).map(|tie| {
            let beats_favourite = |&other: &usize| !first_goes_on([tie.favourite, other]);
            let upset = tie.challenger.filter(beats_favourite);
            *tie.winner.insert(upset.unwrap_or(tie.favourite))
        });
        let winners: Vec<usize> = winners.collect();
        self.add_round(&winners);
    }

    /// Each player's place: 1 for those still in, 2 for the loser of the final, 3 for both losers of the
    /// semi-finals, then 5, 9 and so on.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![1; self.players];
        for round in &self.rounds {
            for tie in round {
                if let (Some(challenger), Some(winner)) = (tie.challenger, tie.winner) {
                    places[tie.favourite + challenger - winner] = round.len() + 1;
                }
            }
        }
        places
    }
}
