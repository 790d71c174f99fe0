//! Judges every game of a saved run again.

use std::collections::HashMap;

use broadside_matches::{
    Error, Fault, FaultKind, GameId, GameRecord, Rerun, Result, SavedGame, SavedRun,
};
use broadside_rules::{Action, Ending, Game, Rules};

#[derive(Debug, Default)]
pub struct Verification {
    /// The games that stand, up to the first that does not.
    pub games: u64,
    /// What is wrong, and with which game if the record reads that far.
    pub failure: Option<(Option<GameId>, String)>,
}

pub fn verify(saved: &SavedRun) -> Result<Verification> {
    let mut found = Verification::default();
    let mut due_to_start = HashMap::new();
    let mut current = None;
    let judged = saved.for_each_game(|game| {
        current = Some(game.id);
        let record = game.record()?;
        let due = due_to_start.remove(&game.attempt);
        let first = due.unwrap_or(game.fixture.opener);
        let ending = judge(game, &record, first)?;
        if game.id.1 < game.fixture.games {
            let next = game.fixture.next_first(game.plan.first, first, &ending);
            due_to_start.insert(game.attempt, next);
        }
        found.games += 1;
        current = None;
        Ok(())
    });
    match judged {
        Err(Error::Damaged(reason)) => found.failure = Some((current, reason)),
        other => other?,
    }
    Ok(found)
}

fn judge(saved: &SavedGame, record: &GameRecord, first: usize) -> Result<Ending> {
    let mut rerun = Rerun::new(saved.plan, saved.fixture, record);
    if record.first != first {
        return Err(rerun.fails("the wrong player started"));
    }
    let mut actions = Vec::new();
    while let Some(step) = rerun.step()? {
        let seat = step.event.seat;
        if let Action::Forfeit { .. } = step.event.action {
            let fault = record.seats.get(seat).and_then(|it| it.fault.as_deref());
            let fault = fault.filter(|f| (f.stage, f.turn) == (step.stage, step.event.turn));
            let fault = fault.ok_or_else(|| rerun.fails("a forfeit has no fault to explain it"))?;
            let mut before = saved.fixture.new_game(saved.plan, first);
            for action in &actions {
                drop(before.play(Action::clone(action)));
            }
            if reply_was_legal(fault, &saved.plan.rules, before) {
                let name = saved.name(seat);
                return Err(rerun.fails(&format!("{name} forfeited for a legal reply")));
            }
        }
        actions.push(step.event.action);
    }
    let game = rerun.game();
    let ending = game.ending().expect("a game that asks nothing has ended");
    if ending.reason != record.end {
        let reason = format!("it ended as `{}`, not `{}`", ending.reason, record.end);
        return Err(rerun.fails(&reason));
    }
    for (seat, recorded) in record.seats.iter().enumerate() {
        let checks = [
            ("place", recorded.place == ending.places[seat]),
            ("fault", recorded.fault.is_some() == ending.forfeited[seat]),
            ("finish", recorded.finished == game.has_finished(seat)),
            ("number of turns", recorded.turns == game.turns(seat)),
            ("number of shots", recorded.shots == game.shots(seat)),
        ];
        if let Some((what, _)) = checks.iter().find(|(_, holds)| !holds) {
            let name = saved.name(seat);
            let reason = format!("the recorded {what} of {name} is not what was played");
            return Err(rerun.fails(&reason));
        }
    }
    Ok(ending.clone())
}

/// Only replies that were kept exactly can be judged again; time and crashes cannot.
fn reply_was_legal(fault: &Fault, rules: &Rules, mut game: Game) -> bool {
    let mut accepted = || {
        let line = fault.exact_reply()?;
        let reply = game.request()?.expects(rules).parse(line.as_bytes()).ok()?;
        game.play(Action::from_reply(rules, &reply).ok()?).ok()
    };
    matches!(fault.kind, FaultKind::Illegal | FaultKind::Malformed) && accepted().is_some()
}
