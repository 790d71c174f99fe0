//! The marks as a table, CSV and JSON, and the progress towards them.

use std::path::Path;

use broadside_course::{Layout, Mark, Marks, Progress, figure, write_whole};
use broadside_matches::{Plan, Result};
use broadside_text::{listed, printable};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::output::{self, Format, Table};

pub struct Bar(ProgressBar);

impl Default for Bar {
    fn default() -> Bar {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}");
        Bar(ProgressBar::new(0).with_style(style.expect("the template is valid")))
    }
}

impl Progress for Bar {
    fn begin(&self, things: &str, count: usize) {
        self.0.set_length(count as u64);
        self.0.set_position(0);
        self.0.set_message(things.to_owned());
    }

    fn advance(&self) {
        self.0.inc(1);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

pub fn say_how_to_resume(folder: Option<&Path>) {
    if let Some(folder) = folder.map(output::quoted_path) {
        output::note(format!(
            "the grading is unfinished; finish it: broadside resume {folder}"
        ));
    }
}

#[derive(Serialize)]
pub struct Report<'a> {
    format: u32,
    rules: &'a str,
    seed: &'a str,
    run: Option<&'a Path>,
    #[serde(flatten)]
    marks: Marks,
}

impl<'a> Report<'a> {
    pub fn new(terms: &'a Plan, mut marks: Marks, run: Option<&'a Path>) -> Report<'a> {
        for mark in marks.students.iter_mut().filter(|_| run.is_none()) {
            mark.feedback = None;
            mark.items.iter_mut().for_each(|item| item.record = None);
        }
        Report {
            format: 1,
            rules: terms.rules.name(),
            seed: &terms.seed,
            run,
            marks,
        }
    }

    /// Saves the marks too.
    pub fn show(&self, format: Format, layout: Layout) -> Result<()> {
        let json = serde_json::to_string(self).map_err(broadside_matches::Error::input)?;
        let csv = self.full_table().render(Format::Csv);
        if let Some(folder) = self.run {
            write_whole(&folder.join("marks.json"), format!("{json}\n").as_bytes())?;
            // Without the byte-order mark, Excel garbles accents.
            write_whole(
                &folder.join("marks.csv"),
                format!("\u{feff}{csv}\n").as_bytes(),
            )?;
        }
        match format {
            Format::Json => output::print(json)?,
            Format::Csv => output::print(csv)?,
            Format::Markdown => output::print(self.full_table().render(format))?,
            Format::Table if layout == Layout::OneBot => {
                let feedback = &self.marks.students[0].feedback_text;
                output::print(broadside_course::without_game(feedback))?;
            }
            Format::Table => output::print(self.short_table().render(format))?,
        }
        self.tell_the_rest();
        Ok(())
    }

    fn tell_the_rest(&self) {
        for group in &self.marks.identical {
            let names = listed(group, "and");
            output::note(format!("played identical games, at no penalty: {names}"));
        }
        for warning in &self.marks.warnings {
            output::warning(printable(warning));
        }
        if let Some(folder) = self.run.map(output::shown_path) {
            output::note(format!(
                "saved in {folder}: marks.csv, marks.json, and a file to hand back for each \
                 student in feedback/"
            ));
        }
    }

    fn short_table(&self) -> Table {
        let most = self.marks.students.first().map_or(0.0, |it| it.max_points);
        let header = ["student", &format!("of {}", figure(most)), "±", "remarks"];
        let mut table = Table::new(header, &[0, 3]);
        for mark in &self.marks.students {
            let late = mark.late.then(|| "late".to_owned());
            let remarks = Vec::from_iter(late.into_iter().chain(mark.problem.clone()));
            table.push([
                mark.person.to_string(),
                format!("{:.2}", mark.points),
                format!("{:.2}", mark.margin),
                remarks.join("; "),
            ]);
        }
        table
    }

    fn full_table(&self) -> Table {
        let items = self.marks.students.iter().take(1).flat_map(|it| &it.items);
        let items = items.flat_map(|it| [it.name.clone(), format!("{} margin", it.name)]);
        let first = [
            "name",
            "id",
            "points",
            "max_points",
            "margin",
            "late",
            "problem",
        ];
        let mut table = Table::new(first.map(String::from).into_iter().chain(items), &[0, 1, 6]);
        self.marks
            .students
            .iter()
            .for_each(|it| table.push(row(it)));
        table
    }
}

fn row(mark: &Mark) -> Vec<String> {
    let mut row = vec![mark.name.clone(), mark.id.clone().unwrap_or_default()];
    row.extend([mark.points, mark.max_points, mark.margin].map(figure));
    row.extend([
        mark.late.to_string(),
        mark.problem.clone().unwrap_or_default(),
    ]);
    for item in &mark.items {
        row.extend([
            figure(item.points),
            item.margin.map(figure).unwrap_or_default(),
        ]);
    }
    row
}
