//! The figures that a bot sent in `debug`, added up over a run.

use std::collections::BTreeMap;

use broadside_matches::{Rerun, Result, SavedGame, SavedRun};
use broadside_protocol::Outcome;
use broadside_text::excerpt;
use serde::Serialize;

use crate::game_list::for_each_game_of;

/// Of a bot's figures, only the first so many by name are added up.
const MOST_FIGURES: usize = 32;
const LONGEST_NAME: usize = 60;
/// The most points of a figure by turn. In longer games, each point stands for several turns.
const MOST_POINTS: u16 = 100;

#[derive(Clone, Default)]
pub struct BotFigures {
    by_name: BTreeMap<String, Figure>,
    /// The games that have figures.
    pub games: u64,
    /// The games in which a cap dropped some or all of them.
    pub games_cut: u64,
    pub has_more_names: bool,
}

#[derive(Clone, Default)]
struct Figure {
    overall: Means,
    by_turn: BTreeMap<u16, Means>,
}

/// The mean in all games, in those won and in those lost.
#[derive(Clone, Copy, Default)]
struct Means([Mean; 3]);

#[derive(Clone, Copy, Default)]
struct Mean {
    count: u64,
    value: f64,
}

/// The means of a figure over the replies that carried it.
#[derive(Serialize)]
pub struct FigureSummary {
    pub name: String,
    pub replies: u64,
    pub mean: Option<f64>,
    pub mean_won: Option<f64>,
    pub mean_lost: Option<f64>,
    /// A turn, and the means in all games, in those won and in those lost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_turn: Vec<(u16, [Option<f64>; 3])>,
}

impl BotFigures {
    pub fn of(saved: &SavedRun, entrant: usize) -> Result<BotFigures> {
        let mut figures = BotFigures::default();
        for_each_game_of(saved, entrant, |game, seat| figures.add_game(game, seat))?;
        Ok(figures)
    }

    pub fn add_game(&mut self, game: &SavedGame, seat: usize) -> Result<()> {
        let record = game.record()?;
        let (own, outcome) = (&record.seats[seat], record.ending().outcome(seat));
        self.games_cut += u64::from(own.lacks_figures());
        if !own.has_figures() {
            return Ok(());
        }
        self.games += 1;
        let mut rerun = Rerun::new(game.plan, game.fixture, &record);
        while let Some(step) = rerun.step()? {
            let debug = own
                .debug_at(step.number)
                .filter(|_| step.event.seat == seat);
            for (name, value) in debug.iter().flat_map(|debug| &debug.figures) {
                let once = Means::of(value.as_f64().unwrap_or_default(), outcome);
                let figure = self.by_name.entry(name.clone()).or_default();
                figure.overall.merge(once);
                figure
                    .by_turn
                    .entry(step.event.turn)
                    .or_default()
                    .merge(once);
                if self.by_name.len() > MOST_FIGURES {
                    self.has_more_names = self.by_name.pop_last().is_some();
                }
            }
        }
        Ok(())
    }

    /// Each figure in order of name, and if asked also `by_turn`.
    pub fn summaries(&self, by_turn: bool) -> Vec<FigureSummary> {
        let summary = |(name, figure): (&String, &Figure)| {
            let [mean, mean_won, mean_lost] = figure.overall.values();
            FigureSummary {
                name: excerpt(name, LONGEST_NAME),
                replies: figure.overall.0[0].count,
                mean,
                mean_won,
                mean_lost,
                by_turn: if by_turn { figure.points() } else { Vec::new() },
            }
        };
        self.by_name.iter().map(summary).collect()
    }

    /// Sentences on what the means leave out.
    pub fn caveats(&self) -> Vec<String> {
        let cut = (self.games_cut > 0).then(|| {
            let games = broadside_text::counted(self.games_cut, "game");
            format!("A cap dropped some or all of the figures of {games}; --logs all keeps them.")
        });
        let more = || format!("Only the first {MOST_FIGURES} figures by name are shown.");
        cut.into_iter()
            .chain(self.has_more_names.then(more))
            .collect()
    }
}

impl Figure {
    fn points(&self) -> Vec<(u16, [Option<f64>; 3])> {
        let last = self.by_turn.keys().last().copied().unwrap_or(0);
        let (width, mut points) = (
            last.div_ceil(MOST_POINTS).max(1),
            BTreeMap::<u16, Means>::new(),
        );
        for (turn, &means) in &self.by_turn {
            points.entry(turn / width * width).or_default().merge(means);
        }
        let points = points.into_iter();
        points.map(|(turn, means)| (turn, means.values())).collect()
    }
}

impl Means {
    fn of(value: f64, outcome: Outcome) -> Means {
        let counts = [true, outcome == Outcome::Win, outcome == Outcome::Loss];
        Means(counts.map(|counts| Mean {
            count: counts.into(),
            value,
        }))
    }

    fn merge(&mut self, other: Means) {
        for (own, other) in self
            .0
            .iter_mut()
            .zip(other.0)
            .filter(|(_, it)| it.count > 0)
        {
            own.count += other.count;
            // A sum could overflow, where a mean that is moved a step at a time cannot.
            let share = other.count as f64 / own.count as f64;
            own.value += other.value * share - own.value * share;
        }
    }

    fn values(self) -> [Option<f64>; 3] {
        self.0.map(|mean| (mean.count > 0).then_some(mean.value))
    }
}
