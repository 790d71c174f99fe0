//! A game told turn by turn: what each player did, what it logged, and the boards after.

use broadside_matches::{Error, FaultReport, GameRecord, Rerun, Result, SavedGame, Step};
use broadside_protocol::{Cell, Outcome, Report};
use broadside_rules::{Action, Answer, Game, Rules};
use broadside_text::{counted, listed, printable};

use crate::output::boards::{self, Splashes};
use crate::output::{self, BOLD, print};

struct Story<'a> {
    rules: &'a Rules,
    names: Vec<&'a str>,
    only_turn: Option<u16>,
    splashes: Vec<Splashes>,
    turn: u16,
    lines: Vec<String>,
}

pub fn tell(saved: &SavedGame, only_turn: Option<u16>) -> Result<()> {
    let (record, rules) = (saved.record()?, &saved.plan.rules);
    let last_turn = |seat: &broadside_matches::SeatRecord| {
        seat.fault.as_ref().map_or(seat.turns, |fault| fault.turn)
    };
    let turns = record.seats.iter().map(last_turn).max().unwrap_or(0);
    if only_turn.is_some_and(|turn| turn > turns) {
        return Err(Error::input(format!(
            "game {} has only {}",
            saved.id,
            counted(turns, "turn")
        )));
    }
    let name = |seat| {
        if seat < record.seats.len() {
            saved.name(seat)
        } else {
            "target"
        }
    };
    let mut story = Story::new(rules, (0..rules.players()).map(name).collect(), only_turn);
    let (players, first) = (listed(&story.names, "and"), story.names[record.first]);
    let title = format!(
        "Game {} of {}, between {players}; {first} starts",
        saved.id,
        rules.name()
    );
    print(format!(
        "{BOLD}{}{BOLD:#}\n{}",
        output::folded(&printable(&title)),
        boards::LEGEND
    ))?;
    let mut rerun = Rerun::new(saved.plan, saved.fixture, &record);
    while let Some(step) = rerun.step()? {
        story.add(&step);
        // With `again`, players' turn numbers drift apart, so a scene ends at any change.
        if rerun
            .game()
            .request()
            .is_none_or(|next| next.turn != story.turn)
        {
            story.end_scene(rerun.game())?;
        }
    }
    story.conclude(saved, &record)
}

/// For the player in `seat`: every action, its own log alone, and the boards at the end.
pub fn digest(saved: &SavedGame, seat: usize) -> Result<String> {
    let (record, rules) = (saved.record()?, &saved.plan.rules);
    let mut names = ["opponent", "third player"][..rules.players() - 1].to_vec();
    names.insert(seat, "your bot");
    let mut story = Story::new(rules, names, None);
    let mut rerun = Rerun::new(saved.plan, saved.fixture, &record);
    let mut text = String::new();
    while let Some(mut step) = rerun.step()? {
        step.log.retain(|_| step.event.seat == seat);
        story.add(&step);
        let lines = std::mem::take(&mut story.lines).join("\n");
        text += &format!("{:>3}{lines}\n", story.turn);
    }
    for Splashes { earlier, latest } in &mut story.splashes {
        earlier.append(latest);
    }
    let boards = boards::draw(rules, rerun.game(), &story.names, &story.splashes);
    let text = format!("{text}\n{boards}\n{}", boards::LEGEND);
    Ok(anstream::adapter::strip_str(&text).to_string())
}

impl<'a> Story<'a> {
    fn new(rules: &'a Rules, names: Vec<&'a str>, only_turn: Option<u16>) -> Self {
        Story {
            rules,
            names,
            only_turn,
            splashes: vec![Splashes::default(); rules.players()],
            turn: 0,
            lines: Vec::new(),
        }
    }

    fn add(&mut self, step: &Step) {
        let event = &step.event;
        let class = |ship: usize| &self.rules.ships()[ship].class;
        let deed = match (&event.action, &event.answer) {
            (Action::Fire { ship, cells }, Answer::Reports(reports)) => {
                self.splashes[self.rules.target_of(event.seat)]
                    .latest
                    .extend(cells);
                let from = ship.map_or(String::new(), |ship| format!(" from the {}", class(ship)));
                let reports: Vec<String> = reports.iter().map(Report::to_string).collect();
                format!("fires {}{from}: {}", spaced(cells), reports.join(", "))
            }
            (Action::Move { ship, by }, _) => format!("moves the {} {by}", class(*ship)),
            (Action::Identify(cells), answer) => {
                let verdict = if *answer == (Answer::Verdict { exact: true }) {
                    "exact"
                } else {
                    "wrong"
                };
                format!(
                    "identifies {}: {verdict}",
                    if cells.is_empty() {
                        "nothing".into()
                    } else {
                        spaced(cells)
                    }
                )
            }
            (Action::Forfeit { stand_in: Some(_) }, _) => {
                "forfeits; the referee lays a fleet in its place".into()
            }
            (Action::Forfeit { .. }, _) => "forfeits".into(),
            _ => "places its fleet".into(),
        };
        self.turn = event.turn;
        self.lines.push(output::folded(&printable(&format!(
            "  {} {deed}",
            self.names[event.seat]
        ))));
        self.lines.extend(
            step.log
                .concat()
                .lines()
                .map(|line| format!("    | {}", printable(line))),
        );
    }

    fn end_scene(&mut self, game: &Game) -> Result<()> {
        if self.only_turn.is_none_or(|turn| turn == self.turn) {
            let heading = if self.turn == 0 {
                "Placing".into()
            } else {
                format!("Turn {}", self.turn)
            };
            let boards = boards::draw(self.rules, game, &self.names, &self.splashes);
            print(format!(
                "\n{BOLD}{heading}{BOLD:#}\n{}\n\n{boards}",
                self.lines.join("\n")
            ))?;
        }
        self.lines.clear();
        for Splashes { earlier, latest } in &mut self.splashes {
            earlier.append(latest);
            earlier.sort_unstable();
            earlier.dedup();
        }
        Ok(())
    }

    fn conclude(&self, saved: &SavedGame, record: &GameRecord) -> Result<()> {
        let why = record.end.phrase();
        print(format!("\n{BOLD}Result{BOLD:#}: {why}"))?;
        let ending = record.ending();
        for (seat, played) in record.seats.iter().enumerate() {
            let outcome = match ending.outcome(seat) {
                Outcome::Win => "wins",
                Outcome::Draw => "draws",
                Outcome::Loss => "loses",
            };
            let (name, turns) = (printable(self.names[seat]), counted(played.turns, "turn"));
            print(format!(
                "  {}. {name} {outcome}, after {turns}",
                played.place
            ))?;
        }
        let faults = record.seats.iter().enumerate();
        let mut faults =
            faults.filter_map(|(seat, played)| FaultReport::of(saved.name(seat), saved.id, played));
        faults.try_for_each(|report| print(output::fault(&report, None).trim_end()))
    }
}

fn spaced(cells: &[Cell]) -> String {
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
