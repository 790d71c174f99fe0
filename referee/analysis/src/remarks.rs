//! What a bot said beside one reply: its log and its `debug`.

use broadside_matches::{Cap, GameRecord, LeftOut, Logs, Output, Plan, SeatRecord, Step};
use broadside_protocol::{Cell, DebugInfo};
use broadside_text::{listed, printable};
use serde::Serialize;

use crate::narrator::joined;

#[derive(Default, Serialize)]
pub struct Remarks {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub debug: Option<DebugInfo>,
    /// The outputs of which a cap dropped some or all here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<Output>,
    /// The same in a sentence.
    #[serde(skip)]
    pub notice: Option<String>,
}

impl Remarks {
    /// The remarks of the bot that acted in `step`, if one did.
    pub fn of_step(plan: &Plan, record: &GameRecord, step: &Step) -> Remarks {
        let logs = plan.logs.unwrap_or_default();
        let seat = record.seats.get(step.event.seat);
        seat.map_or_else(Remarks::default, |seat| {
            Remarks::of(seat, step.number, logs)
        })
    }

    /// `logs` is how much was asked to be kept.
    pub fn of(seat: &SeatRecord, request: u32, logs: Logs) -> Remarks {
        let cuts = seat.left_out.iter();
        let cuts = Vec::from_iter(cuts.filter(|cut| (cut.from..=cut.to).contains(&request)));
        let is_cut = |output: &Output| cuts.iter().any(|cut| cut.output == *output);
        let left_out = Vec::from_iter(Output::ALL.iter().copied().filter(is_cut));
        Remarks {
            log: seat.log_at(request),
            debug: seat.debug_at(request).cloned(),
            notice: (!cuts.is_empty()).then(|| notice(&left_out, &cuts, logs)),
            left_out,
        }
    }

    /// The log, a line at a time, for a terminal.
    pub fn log_lines(&self) -> String {
        marked('|', self.log.lines())
    }

    /// All of it, for a terminal.
    pub fn lines(&self) -> String {
        let mut lines = self.log_lines();
        if let Some(debug) = &self.debug {
            let figures = debug.figures.iter();
            let figures = Vec::from_iter(figures.map(|(name, value)| format!("{name} = {value}")));
            lines += &marked(':', debug.text.lines());
            lines += &marked(':', (!figures.is_empty()).then(|| joined(&figures, ", ")));
            lines += &marked(':', heat_lines(debug).unwrap_or_default());
        }
        lines + &marked('!', &self.notice)
    }
}

fn marked(mark: char, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |line: &str| format!("    {mark} {}\n", printable(line));
    lines.into_iter().map(|it| line(it.as_ref())).collect()
}

fn notice(outputs: &[Output], cuts: &[&LeftOut], logs: Logs) -> String {
    let outputs = outputs.iter().flat_map(|output| match output {
        Output::Log => &["log"][..],
        Output::HeatAndText => &["heat", "text"],
        Output::Figures => &["figures"],
    });
    let is_met = |cap: &&Cap| cuts.iter().any(|cut| cut.cap == **cap);
    let caps = listed(Cap::ALL.iter().filter(is_met), "or");
    let advice = match logs {
        Logs::Capped => "to keep all, play with --logs all",
        Logs::All => "even --logs all keeps only some megabytes",
    };
    format!(
        "{} left out here, past the cap for one {caps}; {advice}",
        listed(outputs, "and")
    )
}

/// The heat as a grid of whole numbers up to 100, under a line that says what they stand for.
fn heat_lines(debug: &DebugInfo) -> Option<Vec<String>> {
    let values = || debug.heat.values().filter_map(|value| value.as_f64());
    let (least, most) = (
        values().fold(0.0, f64::min),
        values().reduce(f64::max)?.max(0.0),
    );
    let (span, scale) = match least == 0.0 && most <= 1.0 {
        true => (1.0, "in percent".into()),
        false => (
            most - least,
            format!("from 0 for {least:?} to 100 for {most:?}"),
        ),
    };
    let columns = 0..=debug.heat.keys().map(|cell| cell.column).max()?;
    let letter = |column| format!("{:>4}", Cell::new(column, 0).column_letter());
    let letters = String::from_iter(columns.clone().map(letter));
    let mut lines = vec![format!("heat, {scale}"), format!("  {letters}")];
    for row in 0..=debug.heat.keys().map(|cell| cell.row).max()? {
        let value = |column| debug.heat.get(&Cell::new(column, row))?.as_f64();
        let square = |column| match value(column) {
            Some(value) => format!("{:>4.0}", 100.0 * ((value - least) / span)),
            None => "   .".into(),
        };
        lines.push(format!(
            "{:>2}{}",
            row + 1,
            String::from_iter(columns.clone().map(square))
        ));
    }
    Some(lines)
}
