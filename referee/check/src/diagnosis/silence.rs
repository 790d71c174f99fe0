//! Why no reply came. What a silent bot does next, when probed, tells the causes apart.

use std::time::Duration;

use broadside_launch::Language;
use broadside_matches::FaultContext;
use broadside_process::{Activity, Failure, Stall};

use super::stray_output;

/// How long a probe is given to work.
const PROBE_TIME: Duration = Duration::from_millis(300);
/// A bot that is hard at work on a probe is given this many times as long.
const WAITS_WHILE_BUSY: usize = 5;
/// Enough replies to fill the output buffer of any usual language.
const FLOOD: usize = 1000;

const TOO_LATE: &str = "its reply came, but too late: take out any sleep or pause, or allow it \
                        more with --turn-time";
const READS_TWICE: &str = "it replied only once it was sent one more line: it reads a line too \
                           many, perhaps by reading twice in one pass of its loop";
const READS_ALL: &str = "it reads all of stdin before it answers, but stdin stays open until the \
                         match is over: read one line, handle it, and only then read the next";

pub(super) fn why_silent(
    context: &mut FaultContext,
    stall: &Stall,
    kept_state: Option<&str>,
    may_experiment: bool,
) -> Vec<String> {
    let is_reply = |line: &str| context.expected.parse(line.trim().as_bytes()).is_ok();
    let advice = match stall.activity {
        _ if !context.process.unread().is_empty() => {
            stray_output::advice_on_unended(context.process.unread())
        }
        Activity::Computing => {
            let advice = "it was still computing: look for an endless loop, such as a search \
                          for a free cell when none is left, or allow it more with --turn-time";
            let advice = [advice].into_iter().chain(kept_state);
            return advice.map(String::from).collect();
        }
        Activity::Stopped => "it had stopped itself with a signal",
        _ if stall.unread_input => {
            "read every line that the referee sends, news included; they come on stdin, not \
             from a file, a window or the arguments"
        }
        _ if context.log.lines().next_back().is_some_and(is_reply) => {
            "the last line of its log is a reply: if that went only to stderr, print it to \
             stdout, and flush"
        }
        activity => return probe(context, activity, may_experiment),
    };
    vec![advice.into()]
}

fn probe(context: &mut FaultContext, activity: Activity, may_experiment: bool) -> Vec<String> {
    let hint = context.bot.language.and_then(Language::flush_hint);
    let hint = hint.unwrap_or("Output to a pipe waits in a buffer until then");
    let flush = format!("flush stdout after every reply. {hint}");
    if activity != Activity::WaitingForInput && speaks_after(context, &[]) {
        return vec![TOO_LATE.into()];
    }
    let experiments = may_experiment && !context.has_replied_before;
    if experiments && speaks_after(context, context.request) {
        return vec![READS_TWICE.into()];
    }
    if experiments && speaks_after(context, &context.request.repeat(FLOOD)) {
        return vec![format!("its reply was held back in a buffer: {flush}")];
    }
    context.process.hang_up(&[]);
    if !speaks_after(context, &[]) {
        return unanswered(context, activity, &flush);
    }
    let held_back = format!("its reply came only once its stdin was closed: {flush}");
    match (context.has_replied_before, experiments) {
        (true, _) => vec![held_back],
        (false, true) => vec![READS_ALL.into()],
        (false, false) => vec![
            held_back,
            format!("if it does flush, then {READS_ALL}. `broadside check` tells which it is"),
        ],
    }
}

fn speaks_after(context: &mut FaultContext, mut input: &[u8]) -> bool {
    for _ in 0..WAITS_WHILE_BUSY {
        let unsent = std::mem::take(&mut input);
        let asked = context.process.ask(unsent, Some(PROBE_TIME), &mut []);
        let is_busy =
            matches!(asked, Err(Failure::Timeout(stall)) if stall.activity == Activity::Computing);
        if !is_busy || !context.process.reply().is_empty() {
            break;
        }
    }
    !context.process.reply().is_empty()
}

fn unanswered(context: &FaultContext, activity: Activity, flush: &str) -> Vec<String> {
    let request: serde_json::Value = serde_json::from_slice(context.request).unwrap_or_default();
    let kind = request["type"].as_str().unwrap_or_default();
    let mut advice = vec![
        format!(
            "it read `{kind}` but never answered it: handle a message whose \"type\" is \
             \"{kind}\", and print the reply rather than return it"
        ),
        format!("if it does print one, {flush}"),
    ];
    if matches!(activity, Activity::Sleeping | Activity::SleepingPastAlarm) {
        advice.push("it may also be asleep, or waiting for something other than stdin".into());
    }
    if activity == Activity::Unknown {
        advice.push("it may also be asleep, or in an endless loop".into());
    }
    let hint = context.bot.language.and_then(Language::silence_hint);
    advice.extend(hint.map(String::from));
    advice
}
