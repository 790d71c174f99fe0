//! Names the likely mistake behind a fault. It adds only advice, and changes no result.

mod confinement;
mod runtime_errors;
mod silence;
mod starter;
mod stray_output;

use broadside_matches::{Fault, FaultContext, FaultKind};
use broadside_process::{Activity, Exit, Failure};
use broadside_protocol::Expected;

pub(crate) use runtime_errors::advice_on_log;
pub use runtime_errors::{missing_library, shows_missing_library};

const KEPT_STATE: &str = "it got through its first game and failed in its second: was state kept \
                          from the last game? One process plays the whole match, so reset \
                          everything at each `start`";

const LINE_TOO_LONG: &str = "end every line with a newline, and trim `debug`: it counts towards the \
                             limit, and like the rest of the line it must be JSON, with no NaN";

/// Advises on a fault in a recorded game, and so sends the bot no line that the record lacks.
pub fn diagnose(fault: &mut Fault, context: FaultContext) {
    advise(fault, context, false);
}

/// Advises on a fault in a check, where a silent bot may be sent more lines to find the cause.
pub(crate) fn diagnose_by_experiment(fault: &mut Fault, context: FaultContext) {
    advise(fault, context, true);
}

fn advise(fault: &mut Fault, context: FaultContext, may_experiment: bool) {
    let stopped = confinement::what_was_stopped(&context);
    let starter = starter::of(&context);
    if !starter.is_some_and(|starter| starter::advise(fault, &context, starter)) {
        advise_on_mistake(fault, context, may_experiment);
    }
    fault.advice.splice(..0, stopped);
}

fn advise_on_mistake(fault: &mut Fault, mut context: FaultContext, may_experiment: bool) {
    let Some(failure) = context.failure.take() else {
        return advise_on_reply(fault, &context);
    };
    let stray = context.process.stray_line().map(str::to_owned);
    let output = [
        stray.as_deref().unwrap_or_default().as_bytes(),
        context.process.unread(),
    ];
    if output.into_iter().any(stray_output::shows_debugger) {
        fault.advice = vec![stray_output::DEBUGGER.into()];
        return;
    }
    let is_busy =
        matches!(failure, Failure::Timeout(stall) if stall.activity == Activity::Computing);
    let last_word = stray.as_deref().filter(|_| !is_busy);
    let meant_as_reply = last_word.and_then(stray_output::advice_on_line);
    let kept_state = context.in_second_game.then_some(KEPT_STATE);
    fault.advice = match failure {
        Failure::Timeout(stall) if meant_as_reply.is_none() => {
            silence::why_silent(&mut context, &stall, kept_state, may_experiment)
        }
        Failure::Exited(exit) => advice_on_exit(exit, &context, kept_state),
        Failure::ClosedStdout => {
            vec!["keep stdout open; closing a writer also closes the stream beneath it".into()]
        }
        Failure::LineTooLong => vec![LINE_TOO_LONG.into()],
        Failure::TooMuchOutput => {
            vec!["is it printing in an endless loop? Debug text belongs on stderr".into()]
        }
        _ => Vec::new(),
    };
    let Some(line) = stray else { return };
    if let Some(advice) = meant_as_reply {
        fault.advice.insert(0, advice.into());
        fault.keep_reply(line.as_bytes());
    } else {
        fault.advice.push(stray_output::no_reply(&line));
    }
}

fn advise_on_reply(fault: &mut Fault, context: &FaultContext) {
    if stray_output::is_echo(context.process.reply()) {
        fault.advice = vec![stray_output::ECHO.into()];
    } else if stray_output::is_debug_print(context.process.reply()) {
        fault.advice = vec![stray_output::DEBUG_PRINT.into()];
    } else if is_surplus(context) {
        let advice = "this looks like a surplus reply to an earlier line: did the bot reply twice, \
                      or reply to news? Only `place`, `turn` and `identify` need a reply, exactly \
                      one each";
        fault.advice.insert(0, advice.into());
    } else if context.in_second_game && fault.kind == FaultKind::Illegal && fault.advice.is_empty()
    {
        fault.advice.push(KEPT_STATE.into());
    }
}

fn is_surplus(context: &FaultContext) -> bool {
    use Expected::*;
    let (reply, expected) = (context.process.reply(), context.expected);
    let is_turn = |kind| matches!(kind, Salvo | FireOrMove);
    let is_other = |kind| kind != expected && !(is_turn(kind) && is_turn(expected));
    let mut kinds = [Fleet, Salvo, FireOrMove, Identification].into_iter();
    kinds.any(|kind| is_other(kind) && kind.parse(reply).is_ok())
        || (context.replied_early && expected.parse(reply).is_ok())
        || stray_output::is_acknowledgement(reply)
}

fn advice_on_exit(exit: Exit, context: &FaultContext, kept_state: Option<&str>) -> Vec<String> {
    let general = match (exit.success(), context.has_replied_before) {
        (false, _) => kept_state,
        (true, true) => {
            Some("keep reading lines in a loop until stdin ends; one process plays the whole match")
        }
        (true, false) => Some(
            "it ended before its first reply: is its main function ever called? Keep reading lines \
             in a loop until stdin ends, as the first line, `start`, is only news",
        ),
    };
    let named = advice_on_log(&format!("{}\n{exit}", context.log));
    named.into_iter().chain(general).map(String::from).collect()
}
