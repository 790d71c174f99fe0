use std::path::PathBuf;

use broadside_course::{GradebookRequest, Grading, GradingRequest, Holds, figure, grade};
use broadside_matches::{Error, Result};
use broadside_process::catch_interrupts;
use broadside_text::{listed, printable, shown_path};
use clap::{Args, Parser};

use crate::exit::Exit;
use crate::flags::{RunFlags, Showing, one_of};
use crate::output::{self, Format, Table};
use crate::progress::Progress;

const GRADESCOPE_SUBMISSION: &str = "/autograder/submission";
const GRADESCOPE_RESULTS: &str = "/autograder/results/results.json";

/// Mark a class, or your own bot, against a rubric
#[derive(Parser)]
#[command(
    mut_arg("sandbox", |flag| flag.help("Confine the bots, on Linux [default: on]")),
    mut_arg("games", |flag| flag.help("Games for an item that gives no number [default: 100]")),
    mut_arg("logs", |flag| flag.hide(true).conflicts_with("rubric")),
    mut_arg("times", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    after_help = "\
Run it again with the same --out, and it plays only what is missing: a late or corrected \
submission, or a new item.

Example:
  broadside grade submissions.zip --rubric rubric.toml --out marks
  broadside grade my-bot --rubric rubric.toml"
)]
pub struct Grade {
    /// A folder or zip of submissions or of repositories, a course site's download, or one bot
    #[arg(value_name = "PATH", required_unless_present = "gradescope")]
    path: Option<PathBuf>,

    /// The items and their points
    #[arg(long, value_name = "FILE")]
    rubric: PathBuf,

    /// What PATH holds [default: told by its files]
    #[arg(long = "as", value_parser = one_of(Holds::ALL), ignore_case = true, value_name = "bot|class")]
    holds: Option<Holds>,

    /// Who is behind each login: the columns login, name and identifier, or GitHub Classroom's file
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,

    /// Mark the last commit or hand-in up to this time, such as "2026-11-02 23:59"
    #[arg(long, value_name = "TIME")]
    at: Option<String>,

    /// Draw the league again, among all who have now handed in. This can change everyone's mark
    #[arg(long)]
    redraw: bool,

    /// Play this student's games again, which moves no other mark; may be repeated
    #[arg(long, value_name = "NAME")]
    afresh: Vec<String>,

    /// Your own marks, corrections and extensions, in the columns student, item, set, add and
    /// reason. The grading remembers them
    #[arg(long, value_name = "FILE.csv")]
    adjust: Option<PathBuf>,

    /// Read the seed from a file, where other users cannot see it
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    seed_file: Option<PathBuf>,

    #[command(flatten)]
    gradebook_flags: GradebookFlags,

    /// Mark one submission, by default /autograder/submission, and write Gradescope's results
    #[arg(long, conflicts_with_all = ["gradebook", "holds"], help_heading = "Gradescope")]
    gradescope: bool,

    /// Where those go [default: /autograder/results/results.json]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    #[arg(help_heading = "Gradescope")]
    results: Option<PathBuf>,

    #[command(flatten)]
    flags: RunFlags,
}

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "The gradebook")]
struct GradebookFlags {
    /// Moodle's grading worksheet, or the gradebook of Canvas, Blackboard or Brightspace
    #[arg(long, value_name = "FILE.csv", requires = "gradebook_out")]
    gradebook: Option<PathBuf>,

    /// Where to write its copy, with the marks filled in
    #[arg(long, value_name = "FILE.csv", requires = "gradebook")]
    gradebook_out: Option<PathBuf>,

    /// The column for the marks [default: Moodle's own, or the only assignment]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,

    /// Scale the marks to the maximum that the gradebook gives
    #[arg(long, requires = "gradebook")]
    scale: bool,

    /// For a Moodle scale, the least points for each label after the first [default: equal shares]
    #[arg(
        long,
        value_name = "POINTS,...",
        value_delimiter = ',',
        requires = "gradebook"
    )]
    bands: Vec<f64>,
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let (watch, showing) = (self.flags.machine.watch, self.flags.showing);
        grade_and_show(&self.request(), watch, showing)
    }

    /// Reads the command line that a grading of format 1 saved in place of its request.
    pub fn request_in(command_line: &[String]) -> Result<GradingRequest> {
        let grade = Grade::try_parse_from(command_line.iter().skip(1));
        let damaged = |_| Error::Damaged("the grading's saved command is damaged".into());
        grade.map(Grade::request).map_err(damaged)
    }

    fn request(self) -> GradingRequest {
        let asked = self.gradebook_flags;
        let gradebook = asked.gradebook.zip(asked.gradebook_out);
        let results = self.results.unwrap_or(GRADESCOPE_RESULTS.into());
        GradingRequest {
            directory: PathBuf::new(),
            submissions: self.path.unwrap_or(GRADESCOPE_SUBMISSION.into()),
            holds: self.holds,
            roster: self.roster,
            at: self.at,
            rubric: self.rubric,
            redraw: self.redraw,
            afresh: self.afresh,
            adjust: self.adjust,
            seed_file: self.seed_file,
            gradebook: gradebook.map(|(file, copy)| GradebookRequest {
                file,
                copy,
                column: asked.column,
                scale: asked.scale,
                bands: asked.bands,
            }),
            gradescope_results: self.gradescope.then_some(results),
            options: self.flags.options(),
        }
    }
}

pub fn grade_and_show(request: &GradingRequest, watch: bool, showing: Showing) -> Result<Exit> {
    let grading = grade(request, &Progress::new(watch), &catch_interrupts())?;
    let format = showing.format.or(grading.rubric_format);
    match format.unwrap_or(Format::Table) {
        Format::Json => output::print(grading.json()?),
        Format::Table if grading.is_of_one_bot => {
            output::print(&grading.marks.students[0].feedback_summary)
        }
        Format::Table => output::print(short_table(&grading).render(Format::Table)),
        format => {
            let rows = grading.spreadsheet();
            let mut table = Table::new(&rows[0], &grading.text_columns());
            rows[1..].iter().for_each(|row| table.push(row));
            output::print(table.render(format))
        }
    }?;
    for group in &grading.marks.identical {
        let names = listed(group, "and");
        output::note(format!("played identical games, at no penalty: {names}"));
    }
    for warning in &grading.marks.warnings {
        output::warning(printable(warning));
    }
    if let Some(folder) = grading.folder.as_deref().map(shown_path) {
        let names = grading
            .extras
            .iter()
            .rev()
            .chain(&["marks.csv", "marks.json", "feedback"]);
        output::note(output::folded(&format!(
            "saved in {folder}: {}",
            listed(names, "and")
        )));
    }
    if let Some(blank) = grading.blank.as_deref().map(shown_path) {
        output::note(format!(
            "fill in the column `set` of {blank}, and run this again with --adjust and that file"
        ));
    }
    Ok(Exit::Done)
}

fn short_table(grading: &Grading) -> Table {
    let students = &grading.marks.students;
    let most = students.first().map_or(0.0, |it| it.max_points);
    let header = ["student", &format!("of {}", figure(most)), "±", "remarks"];
    let mut table = Table::new(header, &[0, 3]);
    for mark in students {
        let points = mark.points.map(|points| format!("{points:.2}"));
        table.push([
            mark.person.to_string(),
            points.unwrap_or("missing".into()),
            format!("{:.2}", mark.margin),
            mark.remarks().join("; "),
        ]);
    }
    table
}
