//! Reads one record file from start to end, checking that its lines belong together.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use broadside_text::excerpt;
use serde::de::DeserializeOwned;

use super::line::{FORMAT, Header, LineKind, unseal};
use crate::{
    Change, Error, Fixture, GameId, GameRecord, LeftOut, MAX_ROUNDS, Plan, Result, SeatRecord,
};

const MAX_LINE_MIB: u64 = 64;
const OLD_OVER_BUDGET: &str = "it was not asked, because it had spent its time budget";

/// One attempt at a match. An interrupted match gets another, from its first game.
#[derive(Debug)]
pub(super) struct Attempt {
    /// Where it opens, which tells it from other attempts.
    pub line: u64,
    pub plan: Arc<Plan>,
    pub fixture: Fixture,
}

pub(super) enum Entry<'a> {
    Plan(Arc<Plan>),
    Change(Change),
    Match(Arc<Attempt>),
    Game(GameLine<'a>),
}

/// A game that has yet to be parsed.
pub(super) struct GameLine<'a> {
    pub attempt: Arc<Attempt>,
    pub id: GameId,
    pub body: &'a [u8],
    pub position: Position<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub path: &'a Path,
    pub line: u64,
    /// Where the line begins, in bytes.
    pub offset: u64,
}

impl Position<'_> {
    pub fn damaged(self, reason: impl Display) -> Error {
        let (path, line, reason) = (self.path.display(), self.line, reason.to_string());
        Error::Damaged(format!(
            "{path} is damaged at line {line}: {}. It was left as it is",
            excerpt(&reason, 300)
        ))
    }

    pub fn parse<T: DeserializeOwned>(self, body: &[u8]) -> Result<T> {
        serde_json::from_slice(body).map_err(|cause| self.damaged(cause))
    }

    pub fn game(self, body: &[u8], fixture: &Fixture) -> Result<GameRecord> {
        let mut record: GameRecord = self.parse(body)?;
        for seat in &mut record.seats {
            mark_old_budget(seat);
            if seat.left_out.is_empty() {
                seat.left_out.extend(LeftOut::in_old_log(&seat.log));
            }
        }
        let seats = fixture.seats.len();
        match record.seats.len() == seats && record.first < seats {
            true => Ok(record),
            false => Err(self.damaged("the game does not fit its match")),
        }
    }
}

pub(super) struct Reader<'p> {
    source: BufReader<Take<File>>,
    text: Vec<u8>,
    position: Position<'p>,
    /// The bytes in the whole lines read so far.
    pub whole_length: u64,
    /// The plan so far, with all the changes of a ladder.
    pub plan: Option<Arc<Plan>>,
    /// Whether `plan` already is the last plan of a ladder, which holds for all its games.
    pub has_last_plan: bool,
    /// Unfinished attempts by match number, each with the games read so far.
    open: HashMap<u64, (Arc<Attempt>, u32)>,
}

impl<'p> Reader<'p> {
    /// Reads no further than `length`, so that a run still being played holds still.
    pub fn open(path: &'p Path, length: u64) -> Result<Reader<'p>> {
        let mut reader = Reader::open_at(path, 1, 0)?;
        reader.source.get_mut().set_limit(length);
        if reader.read_line()? {
            check_header(&reader.text, reader.position)?;
        }
        Ok(reader)
    }

    /// Begins at a line that has been read before.
    pub fn open_at(path: &'p Path, line: u64, offset: u64) -> Result<Reader<'p>> {
        let file =
            File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        let file = file.map_err(Error::at_path(format!("read {}", path.display())))?;
        let line = line - 1;
        Ok(Reader {
            source: BufReader::with_capacity(1 << 16, file.take(u64::MAX)),
            text: Vec::new(),
            position: Position { path, line, offset },
            whole_length: offset,
            plan: None,
            has_last_plan: false,
            open: HashMap::new(),
        })
    }

    /// The body of the next game that has this id.
    pub fn skip_to(&mut self, id: GameId) -> Result<(&[u8], Position<'p>)> {
        while self.read_line()? {
            if matches!(unseal(&self.text), Ok((LineKind::Game, body)) if game_id(body) == Some(id))
            {
                let (_, body) = unseal(&self.text).expect("it was just unsealed");
                return Ok((body, self.position));
            }
        }
        let reason = format!("game {id} is no longer there");
        Err(self.position.damaged(reason))
    }

    /// Counts the games from here on, as far as the file can be read.
    pub fn count_games(&mut self) -> u64 {
        let mut games = 0;
        while self.read_line().unwrap_or(false) {
            games += u64::from(matches!(unseal(&self.text), Ok((LineKind::Game, _))));
        }
        games
    }

    /// The number of the line that was not there, once the end has been read.
    pub fn line(&self) -> u64 {
        self.position.line
    }

    /// Reads a line. Gives false at the end of the file, or at a last line that was torn.
    fn read_line(&mut self) -> Result<bool> {
        let (limit, path) = (MAX_LINE_MIB << 20, self.position.path);
        self.text.clear();
        self.position.line += 1;
        self.position.offset = self.whole_length;
        let mut line = (&mut self.source).take(limit);
        let read = line.read_until(b'\n', &mut self.text);
        let length =
            read.map_err(|e| Error::at_path(format!("read {}", path.display()))(e))? as u64;
        if self.text.pop_if(|last| *last == b'\n').is_some() {
            self.whole_length += length;
            return Ok(true);
        }
        if length == limit {
            let reason = format!("it passes the limit of {MAX_LINE_MIB} MiB");
            return Err(self.position.damaged(reason));
        }
        Ok(false)
    }

    pub fn next(&mut self) -> Result<Option<Entry<'_>>> {
        if !self.read_line()? {
            return Ok(None);
        }
        let position = self.position;
        let (kind, body) = unseal(&self.text).map_err(|reason| position.damaged(reason))?;
        Ok(Some(match kind {
            LineKind::Header => return Err(position.damaged("a second record begins there")),
            LineKind::Summary => return Err(position.damaged("it belongs in no record")),
            LineKind::Plan => {
                let mut plan: Plan = position.parse(body)?;
                plan.check().map_err(|reason| position.damaged(reason))?;
                let ladder = self.plan.as_ref().filter(|it| it.style.is_ladder());
                if let Some(before) = ladder {
                    (plan.entrants, plan.versions) =
                        (before.entrants.clone(), before.versions.clone());
                }
                let plan = Arc::new(plan);
                if !self.has_last_plan {
                    self.plan = Some(plan.clone());
                }
                Entry::Plan(plan)
            }
            LineKind::Change => {
                let change = position.parse(body)?;
                let plan = self.plan.as_mut();
                let plan = plan.ok_or_else(|| position.damaged("it comes before the plan"))?;
                if !self.has_last_plan {
                    let applied = Arc::make_mut(plan).apply(&change, &folder_of(position.path));
                    applied.map_err(|reason| position.damaged(reason))?;
                }
                Entry::Change(change)
            }
            LineKind::Match => {
                let fixture: Fixture = position.parse(body)?;
                let plan = self.plan.clone().filter(|plan| fits(&fixture, plan));
                let plan =
                    plan.ok_or_else(|| position.damaged("the match does not fit the plan"))?;
                let (line, number) = (position.line, fixture.number);
                let attempt = Arc::new(Attempt {
                    line,
                    plan,
                    fixture,
                });
                self.open.insert(number, (attempt.clone(), 0));
                Entry::Match(attempt)
            }
            LineKind::Game => {
                let id = game_id(body).ok_or_else(|| position.damaged("the game has no id"))?;
                let open = self.open.get_mut(&id.0);
                let Some((attempt, read)) = open.filter(|(_, read)| *read + 1 == id.1) else {
                    let reason = format!("game {id} is out of order; a line is missing or doubled");
                    return Err(position.damaged(reason));
                };
                *read += 1;
                let attempt = attempt.clone();
                if id.1 == attempt.fixture.games {
                    self.open.remove(&id.0);
                }
                Entry::Game(GameLine {
                    attempt,
                    id,
                    body,
                    position,
                })
            }
        }))
    }
}

/// The folder that a ladder's copies are relative to.
pub(super) fn folder_of(record: &Path) -> PathBuf {
    let folder = Path::new(".").join(record).with_file_name(".");
    dunce::canonicalize(&folder).unwrap_or(folder)
}

/// Release 0.1.0 did not save `over_budget`, and showed it only by the wording of the problem.
fn mark_old_budget(seat: &mut SeatRecord) {
    let problem = seat.fault.as_ref().map(|fault| fault.problem.as_str());
    seat.over_budget |= problem == Some(OLD_OVER_BUDGET);
}

fn check_header(line: &[u8], position: Position) -> Result<()> {
    // Read without its checksum first, since a later format may seal lines differently.
    let value: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
    let format = value["broadside"]["format"].as_u64().unwrap_or(0);
    if format > FORMAT.into() {
        return Err(Error::input(format!(
            "{} was saved by a newer release of Broadside, in format {format}; this one reads up \
             to format {FORMAT}. Upgrade to open it",
            position.path.display()
        )));
    }
    match unseal(line).map_err(|reason| position.damaged(reason))? {
        (LineKind::Header, body) => position.parse::<Header>(body).map(drop),
        _ => Err(position.damaged("a record begins with its format")),
    }
}

fn fits(fixture: &Fixture, plan: &Plan) -> bool {
    let seats = &fixture.seats;
    (fixture.is_practice() || seats.len() == plan.rules.players())
        && seats.iter().all(|&entrant| entrant < plan.entrants.len())
        && fixture.opener < seats.len()
        && (1..=MAX_ROUNDS).contains(&fixture.round)
        && fixture.games > 0
}

fn game_id(body: &[u8]) -> Option<GameId> {
    let rest = body.strip_prefix(b"{\"id\":")?;
    serde_json::from_slice(&rest[..=rest.iter().position(|&byte| byte == b']')?]).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Fault, FaultKind};

    #[test]
    fn a_spent_budget_is_known_by_its_mark_or_else_by_the_old_wording() {
        for (mark, problem, is_over_budget) in [
            (true, "in other words", true),
            (false, OLD_OVER_BUDGET, true),
            (false, "no reply came within 3000 ms", false),
        ] {
            let seat = SeatRecord {
                over_budget: mark,
                fault: Some(Fault::new(FaultKind::Timeout, problem).into()),
                ..SeatRecord::default()
            };
            let mut read = serde_json::from_value(serde_json::json!(seat)).unwrap();
            mark_old_budget(&mut read);
            assert_eq!(read.over_budget, is_over_budget, "{problem}");
        }
    }
}
