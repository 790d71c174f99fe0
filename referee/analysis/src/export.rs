//! A saved game spelled out for other programs. `docs/debugging.md` describes it.

use broadside_matches::{Fault, GameId, Rerun, Result, SavedGame};
use broadside_protocol::Outcome;
use serde::Serialize;

use crate::narrator::Narration;
use crate::{GameEnd, Remarks};

/// The parts of an export that are left out unless asked for, as one seed does not fix them.
#[derive(Clone, Copy, Debug)]
pub struct Extras {
    pub times: bool,
    pub logs: bool,
}

#[derive(Serialize)]
pub struct ExportedGame<'a> {
    #[serde(serialize_with = "GameId::as_text")]
    game: GameId,
    rules: &'a str,
    first: usize,
    #[serde(flatten)]
    end: GameEnd,
    players: Vec<ExportedPlayer<'a>>,
    actions: Vec<ExportedAction>,
}

#[derive(Serialize)]
struct ExportedPlayer<'a> {
    name: &'a str,
    outcome: Outcome,
    place: u8,
    finished: bool,
    turns: u16,
    shots: u32,
    fault: Option<Box<Fault>>,
}

#[derive(Serialize)]
struct ExportedAction {
    seat: usize,
    turn: u16,
    #[serde(flatten)]
    narration: Narration,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_ms: Option<f64>,
    #[serde(flatten)]
    remarks: Option<Remarks>,
}

impl<'a> ExportedGame<'a> {
    pub fn of(saved: &'a SavedGame, extras: Extras) -> Result<ExportedGame<'a>> {
        let (record, rules) = (saved.record()?, &saved.plan.rules);
        let mut rerun = Rerun::new(saved.plan, saved.fixture, &record);
        let mut actions = Vec::new();
        while let Some(step) = rerun.step()? {
            let (seat, took) = (step.event.seat, step.took.filter(|_| extras.times));
            actions.push(ExportedAction {
                seat,
                turn: step.event.turn,
                narration: Narration::of_step(rules, &step, rerun.game().ships(seat)),
                reply_ms: took.map(|took| took.as_micros() as f64 / 1000.0),
                remarks: (extras.logs).then(|| Remarks::of_step(saved.plan, &record, &step)),
            });
        }
        drop(rerun);
        let (ending, end) = (
            record.ending(),
            GameEnd::of(saved.plan, saved.fixture, &record)?,
        );
        let players = record.seats.into_iter().enumerate();
        let players = players.map(|(seat, played)| ExportedPlayer {
            name: saved.name(seat),
            outcome: ending.outcome(seat),
            place: played.place,
            finished: played.finished,
            turns: played.turns,
            shots: played.shots,
            fault: played.fault,
        });
        Ok(ExportedGame {
            game: saved.id,
            rules: rules.name(),
            first: record.first,
            end,
            players: players.collect(),
            actions,
        })
    }
}
