//! Simulated ladders with known strengths. `--nocapture` prints the figures in `docs/ladder.md`.

use broadside_rules::Dice;
use broadside_stats::{Contender, GameKind, Matchmaker, Meeting, Ratings, Scale};

use crate::{ELO_PER_LOGIT, Z, dice, expected_score, met};

const GAMES: u64 = 10;

/// The first player is the fixed mark, at 0.
struct Ladder {
    elo: Vec<f64>,
    contenders: Vec<Contender>,
    meetings: Vec<Meeting>,
    dice: Dice,
}

fn scale() -> Scale {
    Scale {
        marks: vec![(0, 0.0)],
        founders: 0,
    }
}

impl Ladder {
    fn new(seed: &str, players: usize, spread: f64) -> Ladder {
        let mut ladder = Ladder {
            elo: Vec::new(),
            contenders: Vec::new(),
            meetings: Vec::new(),
            dice: dice(seed),
        };
        ladder.enter(0.0, None);
        for _ in 1..players {
            let elo = spread * ladder.normal();
            ladder.enter(elo, None);
        }
        ladder
    }

    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.dice.fraction()).sum::<f64>() - 6.0
    }

    fn enter(&mut self, elo: f64, follows: Option<usize>) -> usize {
        if let Some(earlier) = follows {
            self.contenders[earlier].plays = false;
        }
        self.elo.push(elo);
        self.contenders.push(Contender {
            plays: true,
            follows,
        });
        self.elo.len() - 1
    }

    fn matchmaker(&self, margin: f64) -> Matchmaker {
        let meetings = self.meetings.iter().copied();
        Matchmaker::new(
            &self.contenders,
            meetings,
            scale(),
            GameKind::TwoPlayer,
            GAMES as u32,
            margin,
        )
    }

    fn play(&mut self, a: usize, b: usize) -> Meeting {
        let chance = expected_score(self.elo[a] - self.elo[b]);
        let wins = (0..GAMES).filter(|_| self.dice.fraction() < chance).count() as u64;
        self.meetings.push(met(a, b, wins, 0, GAMES - wins));
        met(a, b, wins, 0, GAMES - wins)
    }

    /// Plays until the matchmaker has nothing more to learn.
    fn settle(&mut self, margin: f64) {
        let mut matchmaker = self.matchmaker(margin);
        while let Some(seats) = matchmaker.next_match(false) {
            matchmaker.count(self.play(seats[0], seats[1]));
        }
    }

    fn ratings(&self) -> Ratings {
        Ratings::on_scale(
            self.elo.len(),
            self.meetings.iter().copied(),
            GameKind::TwoPlayer,
            &scale(),
        )
    }

    /// The 95% margin that the games since `from` leave a player whose opponents are known exactly.
    fn margin(&self, player: usize, from: usize) -> f64 {
        let own = self.meetings[from..]
            .iter()
            .filter(|it| it.a == player || it.b == player);
        let scores = own.map(|it| expected_score(self.elo[it.a] - self.elo[it.b]));
        Z * ELO_PER_LOGIT
            / scores
                .map(|it| GAMES as f64 * it * (1.0 - it))
                .fold(0.0, |a, b| a + b)
                .sqrt()
    }
}

#[test]
fn intervals_cover_and_the_scale_holds_while_a_class_improves() {
    let (mut held, mut all, mut drift) = (0, 0, 0.0);
    for term in 0..300 {
        let mut ladder = Ladder::new(&format!("term {term}"), 16, 200.0);
        let mut current = Vec::from_iter(1..16);
        ladder.settle(60.0);
        for _ in 0..3 {
            for player in &mut current {
                let elo = ladder.elo[*player] + 80.0 + 60.0 * ladder.normal();
                *player = ladder.enter(elo, Some(*player));
            }
            ladder.settle(60.0);
        }
        let ratings = ladder.ratings();
        for (player, &elo) in ladder.elo.iter().enumerate().skip(1) {
            assert_eq!(ratings.group_of(player), ratings.group_of(0));
            (held, all) = (
                held + usize::from(ratings.rating(player).unwrap().contains(elo)),
                all + 1,
            );
        }
        drift += current
            .iter()
            .map(|&it| ratings.rating(it).unwrap().value - ladder.elo[it])
            .sum::<f64>()
            / (15.0 * 300.0);
    }
    let share = held as f64 / all as f64;
    println!(
        "{share:.3} of {all} intervals hold; the last versions are off by {drift:+.1} on average"
    );
    assert!((0.93..=0.975).contains(&share) && drift.abs() < 10.0);
}

#[test]
fn a_newcomer_among_200_is_placed_in_fewer_games_than_by_lot() {
    for (spread, most) in [(200.0, 0.85), (400.0, 0.6), (600.0, 0.45)] {
        let mut ladder = Ladder::new("newcomers", 200, spread);
        ladder.settle(60.0);
        let (settled, mut games) = (ladder.meetings.len(), [0, 0]);
        for _ in 0..200 {
            let elo = ladder.elo[1 + ladder.dice.below(199)];
            let newcomer = ladder.enter(elo, None);
            let mut matchmaker = ladder.matchmaker(60.0);
            for (is_by_lot, games) in [false, true].into_iter().zip(&mut games) {
                while ladder.margin(newcomer, settled) > 70.0 {
                    let seats = match is_by_lot {
                        true => vec![newcomer, ladder.dice.below(200)],
                        false => matchmaker.next_match(true).unwrap(),
                    };
                    matchmaker.count(ladder.play(seats[0], seats[1]));
                    *games += GAMES;
                }
                ladder.meetings.truncate(settled);
            }
            ladder.elo.pop();
            ladder.contenders.pop();
        }
        let ratio = games[0] as f64 / games[1] as f64;
        println!(
            "spread {spread}: {} games against {} by lot, {ratio:.2}",
            games[0] / 200,
            games[1] / 200
        );
        assert!(ratio < most);
    }
}

#[test]
fn handing_in_the_same_bot_until_it_is_lucky_does_not_pay() {
    const TRIALS: usize = 100;
    let mut leads = [0, 0];
    for trial in 0..TRIALS {
        let mut ladder = Ladder::new(&format!("luck {trial}"), 8, 100.0);
        let (honest, mut tries) = (ladder.enter(0.0, None), vec![ladder.enter(0.0, None)]);
        let mut has_led = [false; 2];
        for _ in 0..10 {
            ladder.settle(60.0);
            let (ratings, (&last, earlier)) = (ladder.ratings(), tries.split_last().unwrap());
            has_led[0] |= ratings.difference(last, honest).unwrap().value > 0.0;
            has_led[1] |=
                ratings.proven(last, earlier.iter().copied()) > ratings.proven(honest, []);
            tries.push(ladder.enter(0.0, Some(last)));
        }
        (leads[0], leads[1]) = (
            leads[0] + usize::from(has_led[0]),
            leads[1] + usize::from(has_led[1]),
        );
    }
    println!(
        "in ten tries it gets ahead of its equal {} times in {TRIALS} by rating, and {} by proven rating",
        leads[0], leads[1]
    );
    assert!(leads[0] > 80 && leads[1] < 75);
}
