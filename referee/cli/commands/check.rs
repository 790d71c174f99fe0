use broadside_check::{CheckedStep, Checkup, StepStatus};
use broadside_matches::{Plan, Result};
use broadside_process::catch_interrupts;
use broadside_runs::check_bot;
use broadside_text::{counted, printable};
use clap::Args;
use serde::Serialize;

use crate::exit::Exit;
use crate::flags::{Showing, TermFlags, entry};
use crate::output::standings::ReplyTime;
use crate::output::{self, BOLD, Format, GREEN, RED, Table, YELLOW};
use crate::progress::Progress;

const INDENT: &str = "        ";

/// Test a bot step by step, with advice for each failure
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("first", |flag| flag.hide(true)),
    after_help = "\
Exits with 1 if a step fails.

Example:
  broadside check my_bot.py
  broadside check my_bot.py --rules duel --watch"
)]
pub struct Check {
    /// A file, a folder, a command line in quotes, or builtin:NAME
    #[arg(value_name = "BOT")]
    bot: String,

    /// Show every line to and from the bot, and its log, on stderr
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    terms: TermFlags,
    #[command(flatten)]
    showing: Showing,
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    rules: &'a str,
    seed: &'a str,
    #[serde(flatten)]
    checkup: &'a Checkup,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_times: Option<[ReplyTime<'a>; 1]>,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let (bot, progress) = (entry(&self.bot)?, Progress::new(self.watch));
        let (plan, checkup) = check_bot(&bot, &self.terms.terms(), &progress, &catch_interrupts())?;
        self.show(&plan, &checkup)?;
        Ok(Exit::of_test(checkup.passed))
    }

    fn show(&self, plan: &Plan, checkup: &Checkup) -> Result<()> {
        let (name, rules, seed) = (&plan.entrants[0].name, plan.rules.name(), &plan.seed);
        let times = ReplyTime::new(name, &checkup.times);
        match self.showing.format() {
            Format::Json => output::print_json(&Json {
                name,
                rules,
                seed,
                checkup,
                reply_times: self.showing.times.then_some([times]),
            }),
            Format::Table => {
                let title = printable(&format!("{name} in {rules}, seed {seed}"));
                let tried = checkup.steps.iter().filter_map(told);
                let steps = Vec::from_iter(tried.chain(untried(checkup)));
                let (steps, verdict) = (steps.join("\n"), verdict(checkup, &times));
                output::print(format!("{BOLD}{title}{BOLD:#}\n\n{steps}\n\n{verdict}"))
            }
            format => {
                let mut table = Table::new(["name", "status", "message"], &[0, 1, 2]);
                for step in &checkup.steps {
                    let message: Vec<&str> = step.message.lines().map(str::trim).collect();
                    table.push([&step.name, step.status.word(), &message.join(" ")]);
                }
                output::print(table.render(format))
            }
        }
    }
}

fn told(step: &CheckedStep) -> Option<String> {
    let (mark, style) = match step.status {
        StepStatus::Passed => ("ok", GREEN),
        StepStatus::Advice => ("advice", YELLOW),
        StepStatus::Failed => ("FAILED", RED),
        StepStatus::NotReached => return None,
    };
    let mut lines = vec![format!("{style}{mark:<8}{style:#}{}", step.name)];
    lines.extend(step.message.lines().map(|line| match step.status {
        StepStatus::Failed => output::folded_if_hint(format!("{INDENT}{line}").trim_end()),
        _ => output::folded(&format!("{INDENT}{line}")),
    }));
    Some(lines.join("\n"))
}

/// One line for all the steps that a failure kept from being tried.
fn untried(checkup: &Checkup) -> Option<String> {
    let steps = checkup.steps.iter();
    let mut steps = steps.filter(|step| step.status == StepStatus::NotReached);
    let first = &steps.next()?.name;
    Some(match steps.count() {
        0 => format!("{:<8}not tried: {first}", "-"),
        more => format!(
            "{:<8}not tried: {first}, and {}",
            "-",
            counted(more, "more step")
        ),
    })
}

fn verdict(checkup: &Checkup, times: &ReplyTime) -> String {
    let steps = &checkup.steps;
    let with = |status| steps.iter().filter(|step| step.status == status).count();
    let failed = counted(with(StepStatus::Failed), "step");
    let mut verdict = match (with(StepStatus::Failed), with(StepStatus::NotReached)) {
        (0, 0) => format!("All {} passed.", counted(steps.len(), "step")),
        (_, 0) => format!("{failed} failed."),
        (_, left) => format!("{failed} failed, and {left} could not be tried."),
    };
    if let Some((median, worst)) = times.median_ms.zip(times.worst_ms) {
        verdict += &format!(
            "\nThe median reply took {median:.2} ms, and the slowest {worst:.2} ms, start-up included."
        );
    }
    if !checkup.passed {
        verdict += "\nTo see every line that the bot was sent, add --watch, and --seed with the seed above.";
    }
    Vec::from_iter(verdict.lines().map(output::folded)).join("\n")
}
