//! A bot's habits over some games. Serialised, it is the output of `coach --format json`.

use broadside_matches::GameId;
use broadside_protocol::Reports;
use broadside_rules::Rules;
use serde::Serialize;

use super::advice::advice;
use super::habit::{Habit, Mistake};
use super::placement::Placement;
use super::salvo::{CoachedGame, CoachedTurn};

/// A habit that costs a smaller share of the bot's shots is not worth its author's time.
const NEGLIGIBLE: f64 = 0.005;
/// With sightings the odds are rougher, and even good play spends shots to keep an answer clear.
const NEGLIGIBLE_WITH_SIGHTINGS: f64 = 0.03;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Coaching {
    pub bot: String,
    pub rules: String,
    /// The games that were coached. All the counts below are of these.
    pub games: usize,
    /// Whether those are only a sample of the bot's `games_in_run`.
    pub sampled: bool,
    pub games_in_run: u64,
    pub shots: usize,
    /// The shots that provably could neither hit nor tell anything.
    pub wasted: usize,
    /// The costliest first.
    pub habits: Vec<HabitCount>,
    pub placement: Option<Placement>,
    /// Only for a single game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Vec<CoachedTurn>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HabitCount {
    pub habit: Habit,
    pub count: usize,
    /// In shots, over all the games.
    pub cost: f64,
    pub advice: &'static str,
    /// The game and the turn of the plainest example.
    #[serde(serialize_with = "GameId::as_text")]
    pub game: GameId,
    pub turn: u16,
    pub example: Mistake,
}

impl Coaching {
    pub fn of_run(bot: &str, rules: &Rules, games: &[CoachedGame], games_in_run: u64) -> Coaching {
        let turns = || games.iter().flat_map(|game| &game.turns);
        let shots = turns().map(|turn| turn.cells.len()).sum();
        let habits = Habit::ALL.iter();
        let mut habits = Vec::from_iter(habits.filter_map(|&it| HabitCount::of(it, rules, games)));
        let negligible = match rules.settings().reports {
            Reports::Damage => NEGLIGIBLE,
            Reports::Proximity => NEGLIGIBLE_WITH_SIGHTINGS,
        };
        habits.retain(|habit| habit.cost > negligible * shots as f64);
        habits.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let mistakes = turns().flat_map(|turn| &turn.mistakes);
        let fleets = Vec::from_iter(games.iter().filter_map(|game| game.fleet.clone()));
        Coaching {
            bot: bot.to_owned(),
            rules: rules.name().to_owned(),
            games: games.len(),
            sampled: (games.len() as u64) < games_in_run,
            games_in_run,
            shots,
            wasted: mistakes.filter(|mistake| mistake.wasted).count(),
            habits,
            placement: Placement::of(rules, &fleets),
            turns: None,
        }
    }

    pub fn of_game(bot: &str, rules: &Rules, game: CoachedGame) -> Coaching {
        let summary = Coaching::of_run(bot, rules, std::slice::from_ref(&game), 1);
        let turns = Some(game.turns);
        Coaching { turns, ..summary }
    }
}

impl HabitCount {
    fn of(habit: Habit, rules: &Rules, games: &[CoachedGame]) -> Option<HabitCount> {
        let mut found = Vec::new();
        for game in games {
            for turn in &game.turns {
                let mistakes = turn.mistakes.iter().filter(|it| it.habit == habit);
                found.extend(mistakes.map(|mistake| (game.id, turn.turn, mistake)));
            }
        }
        // An early turn is the easiest to follow, so it wins among examples that are about as plain.
        let plainness = |it: &Mistake| (10.0 * it.cost * it.better_chance.unwrap_or(0.0)).round();
        let &(game, turn, example) = found.iter().min_by(|a, b| {
            let plainer = plainness(b.2).total_cmp(&plainness(a.2));
            plainer.then(a.1.cmp(&b.1))
        })?;
        Some(HabitCount {
            habit,
            count: found.len(),
            cost: found.iter().map(|(.., mistake)| mistake.cost).sum(),
            advice: advice(habit, rules.settings()),
            game,
            turn,
            example: example.clone(),
        })
    }
}
