//! Asking a bot what it would do at one turn of a saved game.

use std::path::PathBuf;

use broadside_analysis::{Narration, Position, Remarks};
use broadside_matches::{
    Bot, FaultReport, GameId, GameRecord, Logs, Player, Question, Rerun, Result, RunFolder,
    SavedGame, SavedRun, SeatRecord, Step, Style,
};
use broadside_process::Cancel;
use broadside_rules::Action;
use serde::{Deserialize, Serialize};

use crate::game_choice::meant_bot;
use crate::league::entries::entrants;
use crate::run::{prepare_bots, report_doubts};
use crate::values::TurnTime;
use crate::{Entry, Events, Terms};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AskRequest {
    /// The bot to ask.
    pub asked: Entry,
    /// By default, the newest folder in `broadside-runs/`.
    pub folder: Option<PathBuf>,
    pub game: String,
    pub turn: u16,
    /// The player whose place it takes: by default the one of the same name, or the only one.
    pub bot: Option<String>,
    pub one_game: bool,
    pub turn_time: Option<TurnTime>,
}

/// What a player did at one turn, beside what the bot that was asked does in its place.
#[derive(Serialize)]
pub struct Reconsidered {
    #[serde(serialize_with = "GameId::as_text")]
    pub game: GameId,
    pub turn: u16,
    pub bot: String,
    pub asked: String,
    /// The turn's action, and then any identification.
    pub then: Vec<Choice>,
    pub now: Vec<Choice>,
    pub same: bool,
    /// The first earlier turn of the game at which the two differ.
    pub first_difference: Option<u16>,
    /// The fault that ended the asking, at this turn or before it.
    pub fault: Option<FaultReport>,
}

#[derive(Serialize)]
pub struct Choice {
    #[serde(flatten)]
    pub narration: Narration,
    #[serde(flatten)]
    pub remarks: Remarks,
}

/// Sends a bot all that a player was sent up to a turn. Its earlier replies are judged but change
/// nothing, so it hears the results of what the player did then.
pub fn ask_again(
    request: &AskRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Reconsidered> {
    let folder = RunFolder::named_or_newest(request.folder.as_deref())?;
    let (saved, entries) = (
        SavedRun::open(&folder)?,
        std::slice::from_ref(&request.asked),
    );
    let (game, asked) = (
        saved.game_id(&request.game)?,
        entrants(entries, &Terms::default())?.remove(0).name,
    );
    let (name, terms) = saved.with_game(game, |played| {
        let names = Vec::from_iter((0..played.fixture.seats.len()).map(|it| played.name(it)));
        let name = meant_bot(request.bot.as_deref(), Some(&asked), &names)?;
        let seat = request.position(game, name).seat(played)?;
        let player = &played.plan.entrants[played.fixture.seats[seat]];
        let mut terms = Terms::limits(player.clock, player.memory).or(&Terms::of(played.plan));
        terms.sandbox = Some(played.plan.is_confined(played.fixture.seats[seat]));
        terms.turn_time = request.turn_time.or(terms.turn_time);
        Ok((name.to_owned(), terms))
    })?;
    let plan = terms.plan(Style::alone(), 1, entrants(entries, &terms)?)?;
    let prepared = prepare_bots(&plan, Some(folder.path().to_owned()), cancel)?;
    report_doubts(&plan, &prepared, events);
    let bot = Bot::new(&prepared[0], plan.clock, broadside_check::diagnose);
    let mut bot = bot.keeping(Logs::All).watched(&asked, events.watch());
    let mut found = Reconsidered {
        game,
        turn: request.turn,
        bot: name.clone(),
        asked,
        then: Vec::new(),
        now: Vec::new(),
        same: true,
        first_difference: None,
        fault: None,
    };
    let position = request.position(game, &name);
    position.for_each_game(&saved, |played, seat| found.follow(&mut bot, played, seat))?;
    found.same &= found.now.len() == found.then.len();
    Ok(found)
}

impl AskRequest {
    fn position<'a>(&self, game: GameId, bot: &'a str) -> Position<'a> {
        let (turn, one_game) = (Some(self.turn), self.one_game);
        Position {
            game,
            bot,
            turn,
            one_game,
        }
    }
}

impl Reconsidered {
    /// Takes `bot` through one of the games that lead up to the turn.
    fn follow(&mut self, bot: &mut Bot, saved: &SavedGame, seat: usize) -> Result<()> {
        let (record, was_playing) = (saved.record()?, self.fault.is_none());
        let mut now = SeatRecord::default();
        let requests = self.put_questions(bot, saved, &record, seat, &mut now)?;
        if !was_playing {
            return Ok(());
        }
        now = SeatRecord {
            fault: now.fault,
            ..bot.close_game()
        };
        self.fault = FaultReport::of(&self.asked, saved.id, &now);
        for (choice, request) in self.now.iter_mut().zip(requests) {
            choice.remarks = Remarks::of(&now, request, Logs::All);
        }
        Ok(())
    }

    /// Gives the numbers of the turn's requests. A fault goes into `now`, and ends the questions.
    fn put_questions(
        &mut self,
        bot: &mut Bot,
        saved: &SavedGame,
        record: &GameRecord,
        seat: usize,
        now: &mut SeatRecord,
    ) -> Result<Vec<u32>> {
        let (rules, is_last) = (&saved.plan.rules, saved.id == self.game);
        let mut rerun = Rerun::new(saved.plan, saved.fixture, record);
        let mut requests = Vec::new();
        bot.hear(&rerun.start_message(seat));
        while let Some(request) = rerun.game().request() {
            let is_own = request.seat == seat;
            if is_own && is_last && request.turn > self.turn {
                break;
            }
            let mut other_game = is_own.then(|| rerun.game().clone());
            let Some(then) = rerun.step()? else { break };
            let is_the_turn = is_own && is_last && request.turn == self.turn;
            if is_the_turn {
                requests.push(then.number);
                self.then.push(Choice {
                    narration: Narration::of_step(rules, &then, rerun.game().ships(seat)),
                    remarks: Remarks::of_step(saved.plan, record, &then),
                });
            }
            let is_playing = self.fault.is_none() && now.fault.is_none();
            if let Some(game) = other_game.as_mut().filter(|_| is_playing) {
                match bot.answer(Question::new(rules, game, request), &mut [])? {
                    Err(mut fault) => {
                        (fault.stage, fault.turn) = (request.stage, request.turn);
                        now.fault = Some(fault);
                    }
                    Ok(event) if is_the_turn => {
                        self.same &= is_alike(&event.action, &then.event.action);
                        let step = Step {
                            event,
                            ..then.clone()
                        };
                        self.now.push(Choice {
                            narration: Narration::of_step(rules, &step, game.ships(seat)),
                            remarks: Remarks::default(),
                        });
                    }
                    Ok(event) if is_last && !is_alike(&event.action, &then.event.action) => {
                        self.first_difference.get_or_insert(request.turn);
                    }
                    Ok(_) => {}
                }
            }
            let heard = then.news.iter().filter(|(hearer, _)| *hearer == seat);
            heard.for_each(|(_, news)| bot.hear(news));
        }
        Ok(requests)
    }
}

/// The order of a salvo's cells makes no difference.
fn is_alike(a: &Action, b: &Action) -> bool {
    let sorted = |action: &Action| {
        let mut action = action.clone();
        if let Action::Fire { cells, .. } = &mut action {
            cells.sort_unstable();
        }
        action
    };
    sorted(a) == sorted(b)
}
