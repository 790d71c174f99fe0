//! The part of a page that replays one game: what each step changes, for each point of view.

mod remarks;
mod view;

use broadside_analysis::{GameEnd, Remarks};
use broadside_matches::{Bookmark, FaultReport, GameId, GameRecord, Rerun, Result, Step};
use broadside_protocol::{Message, Outcome};
use broadside_rules::Action;
use broadside_text::printable;
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::json;
use remarks::ShownRemarks;
use view::{Change, SeatView, WholeView};

/// Who will read a replay.
#[derive(Clone, Copy)]
pub(crate) enum Reader<'a> {
    /// The owner of the run, who sees everything.
    Organiser,
    /// The author of the bots of these names, who sees only their logs and faults, and no seed. The public
    /// is the author of none.
    Author(&'a [&'a str]),
}

#[derive(Serialize)]
pub(crate) struct Replay<'a> {
    columns: u8,
    rows: u8,
    moving: bool,
    /// The owner of each board; after those of the seats comes the target of a practice.
    names: Vec<String>,
    /// For each board, the seat that fires at it.
    attackers: Vec<usize>,
    seats: Vec<Seat>,
    first: usize,
    end: String,
    steps: Steps<'a>,
    /// How many games of this match have been played. Only a server says.
    pub match_length: Option<u32>,
}

#[derive(Serialize)]
struct Seat {
    place: u8,
    outcome: Outcome,
    turns: u16,
}

/// Each step is worked out as it is written, since those of a long game take hundreds of megabytes.
struct Steps<'a> {
    bookmark: &'a Bookmark,
    record: GameRecord,
    names: Vec<String>,
    reader: Reader<'a>,
}

#[derive(Default, Serialize)]
struct ReplayStep {
    /// The seat that acted, or `None` for the start of the game.
    seat: Option<usize>,
    turn: u16,
    micros: Option<u64>,
    lines: Vec<Line>,
    #[serde(flatten)]
    remarks: ShownRemarks,
    fault: Option<String>,
    /// The whole truth, and then what each seat knew.
    views: Vec<Change>,
}

#[derive(Serialize)]
struct Line {
    seat: usize,
    is_reply: bool,
    text: String,
}

impl<'a> Replay<'a> {
    pub fn new(bookmark: &'a Bookmark, id: GameId, reader: Reader<'a>) -> Result<Self> {
        let (plan, fixture, record) = (bookmark.plan(), bookmark.fixture(), bookmark.read(id)?);
        let (rules, ending) = (&plan.rules, record.ending());
        let name = |seat: usize| match fixture.seats.get(seat) {
            Some(&entrant) => plan.entrants[entrant].name.clone(),
            None => "the target".to_owned(),
        };
        let names: Vec<String> = (0..rules.players()).map(name).collect();
        let attacker = |board| (0..names.len()).find(|&seat| rules.target_of(seat) == board);
        let attackers = (0..names.len()).map(|board| attacker(board).unwrap_or(board));
        let seats = record.seats.iter().enumerate().map(|(at, seat)| Seat {
            place: seat.place,
            outcome: ending.outcome(at),
            turns: seat.turns,
        });
        Ok(Replay {
            columns: rules.board().columns,
            rows: rules.board().rows,
            moving: rules.settings().moving,
            attackers: attackers.collect(),
            seats: seats.collect(),
            first: record.first,
            end: GameEnd::of(plan, fixture, &record)?.words,
            names: names.clone(),
            steps: Steps {
                bookmark,
                record,
                names,
                reader,
            },
            match_length: None,
        })
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Steps {
            bookmark,
            ref record,
            ref names,
            reader,
        } = *self;
        let hides_seed = matches!(reader, Reader::Author(_));
        let (rules, seats) = (&bookmark.plan().rules, 0..record.seats.len());
        let mut rerun = Rerun::new(bookmark.plan(), bookmark.fixture(), record);
        let mut truth = WholeView::new(rules);
        let mut views = Vec::from_iter(seats.clone().map(|seat| SeatView::new(rules, seat)));
        let start_line = |seat| Line::sent(seat, &rerun.start_message(seat), hides_seed);
        let mut steps = serializer.serialize_seq(None)?;
        steps.serialize_element(&ReplayStep {
            lines: seats.map(start_line).collect(),
            ..ReplayStep::default()
        })?;
        while let Some(step) = rerun.step().map_err(S::Error::custom)? {
            let seat = step.event.seat;
            let is_own = |own: &[&str]| own.contains(&names[seat].as_str());
            let public = matches!(reader, Reader::Author(own) if !is_own(own));
            let forfeits = matches!(step.event.action, Action::Forfeit { .. });
            let played = record.seats.get(seat).filter(|_| forfeits);
            let fault = played.and_then(|played| FaultReport::of(&names[seat], record.id, played));
            let bad_reply = played.and_then(|played| played.fault.as_ref()?.reply.as_deref());
            let reply = match step.event.action.reply(rules) {
                Some(reply) => step.request.is_some().then(|| json(&reply)),
                None => bad_reply.filter(|_| !public).map(printable),
            };
            let remarks = (!public).then(|| Remarks::of_step(bookmark.plan(), record, &step));
            let mut changes = vec![truth.follow(&step, rerun.game())];
            changes.extend(views.iter_mut().map(|view| view.follow(&step)));
            steps.serialize_element(&ReplayStep {
                seat: Some(seat),
                turn: step.event.turn,
                micros: step.took.map(|took| took.as_micros() as u64),
                lines: exchange(&step, reply, hides_seed),
                remarks: remarks.unwrap_or_default().into(),
                fault: fault.map(|report| report.shown(public).message),
                views: changes,
            })?;
        }
        steps.end()
    }
}

fn exchange(step: &Step, reply: Option<String>, hides_seed: bool) -> Vec<Line> {
    let seat = step.event.seat;
    let sent = |seat, message| Line::sent(seat, message, hides_seed);
    let request = step.request.iter().map(|request| sent(seat, request));
    let reply = reply.map(|text| Line {
        seat,
        is_reply: true,
        text,
    });
    let news = step.news.iter().map(|(hearer, news)| sent(*hearer, news));
    request.chain(reply).chain(news).collect()
}

impl Line {
    fn sent(seat: usize, message: &Message, hides_seed: bool) -> Line {
        let mut text = json(message);
        if let (Message::Start(start), true) = (message, hides_seed) {
            let chance = format!(r#""seed":{},"secret":"{}""#, start.seed, start.secret);
            // If these two keys are ever written differently, the line is dropped, so nothing leaks.
            let halves = text.split_once(&chance);
            let hidden =
                halves.map(|(before, after)| format!(r#"{before}"seed":…,"secret":…{after}"#));
            text = hidden.unwrap_or_default();
        }
        Line {
            seat,
            is_reply: false,
            text,
        }
    }
}
