use broadside_process::{Failure, Process, SpawnError, run};

use crate::support::*;

#[test]
fn replies_are_trimmed_and_other_lines_are_logged() {
    let script = r"read a; printf 'hello\n\n\357\273\277 {1} \r\n{2}\n{3'; read b; read c";
    let mut bot = spawn(&shell(script));
    assert_eq!(answer(&mut bot, "a"), "1");
    assert_eq!(bot.stray_line(), Some("hello"));
    assert_eq!(answer(&mut bot, "b"), "2");
    assert_eq!((bot.stray_line(), bot.printed_stray_lines()), (None, true));
    assert_eq!(log_of(&mut bot), "hello\n");
    stall(&mut bot, "", 50);
    assert_eq!(bot.unread(), b"{3");
}

#[test]
fn a_flood_on_stderr_keeps_its_head_and_tail() {
    let code = r"sys.stderr.write('first' + 'x' * 10**7 + 'last'); sys.stderr.flush(); reply()";
    let log = log_of(&mut started(&python(code)));
    assert!(log.starts_with("first") && log.ends_with("last"));
    assert!(log.contains("[… 9991817 bytes left out …]") && log.len() < 8300);
}

#[test]
fn an_idle_bot_is_not_blocked_by_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let done = folder.path().join("done");
    let script = format!("head -c 500000 /dev/zero >&2; : >{done:?}; read a");
    let mut idle = spawn(&shell(&script));
    wait_beside(&format!("[ -e {done:?} ]"), &mut idle);
    assert!(log_of(&mut idle).contains("bytes left out"));
}

#[test]
fn log_text_carries_the_mark_of_its_turn() {
    let script = "while read a; do echo $a >&2; echo {}; done; echo bye";
    let mut bot = spawn(&shell(script));
    for mark in [1, 2] {
        bot.set_log_mark(mark);
        answer(&mut bot, &format!("turn {mark}"));
    }
    bot.set_log_mark(3);
    bot.hang_up(b"end\n");
    let log = bot.finish(ms(30_000));
    let log: Vec<_> = log.iter().map(|chunk| (chunk.mark, &*chunk.text)).collect();
    assert_eq!(log, [(1, "turn 1\n"), (2, "turn 2\n"), (3, "end\nbye\n")]);
}

#[test]
fn endless_output_is_cut_off() {
    let endless = |script| failure(&mut spawn(&shell(script)), None);
    assert!(matches!(endless("cat /dev/zero"), Failure::LineTooLong));
    assert!(matches!(endless("yes debug"), Failure::TooMuchOutput));
    assert!(matches!(endless("yes ''"), Failure::TooMuchOutput));
    stall(&mut spawn(&shell("yes >&2")), "1\n", 100);
}

#[test]
fn an_exit_is_described() {
    for (script, words) in [
        ("exit 3", "exited with status 3"),
        ("ulimit -c 0; kill -SEGV $$", "was killed by SIGSEGV"),
        ("printf '{}'; exit 1", "exited with status 1"),
    ] {
        let failure = failure(&mut spawn(&shell(script)), None);
        let described = matches!(failure, Failure::Exited(exit) if exit.to_string() == words);
        assert!(described, "{script}: {failure:?}");
    }
}

#[test]
fn replies_written_before_an_exit_count_however_late_they_are_read() {
    let mut bot = spawn(&shell(r"printf '{1}\n{2}'"));
    std::thread::sleep(ms(200));
    assert_eq!([answer(&mut bot, ""), answer(&mut bot, "")], ["1", "2"]);
    assert!(matches!(failure(&mut bot, None), Failure::Exited(exit) if exit.success()));
}

#[test]
fn closed_streams_are_told_apart() {
    let closed_stdout = failure(&mut spawn(&shell("exec >&-; sleep 60")), None);
    assert!(matches!(closed_stdout, Failure::ClosedStdout));
    let mut closed_stdin = started(&shell("exec <&-; echo {}; sleep 60"));
    assert!(stall(&mut closed_stdin, "1\n", 50).unread_input);
}

#[test]
fn a_request_larger_than_the_pipe_arrives_whole() {
    let mut bot = spawn(&python("reply(len(input()))"));
    assert_eq!(answer(&mut bot, &"x".repeat(1_000_000)), "1000000");
}

#[test]
fn a_program_that_cannot_start_is_its_own_fault() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for program in [file.path(), &file.path().with_extension("missing")] {
        let result = Process::spawn(&launch(program, &[]));
        assert!(matches!(result, Err(SpawnError::Program(_))));
    }
}

#[test]
fn a_build_reports_its_output_and_its_end() {
    let finished = run(&shell("cat; echo out; echo err >&2; exit 2"), ms(30_000)).unwrap();
    assert_eq!(finished.outcome.unwrap().code(), Some(2));
    assert_eq!(finished.output, "out\nerr\n");

    let endless = run(&shell("yes"), ms(200)).unwrap();
    assert!(matches!(endless.outcome, Err(Failure::Timeout(_))));
    assert!(endless.output.len() < 33_000);
}

/// A bot that has answered at once for so long that the referee blocks on its stdout. It runs each
/// request as a command.
fn fast_path_bots() -> impl Iterator<Item = Process> {
    let launches = both_ways(shell("while read a; do eval \"$a\"; echo {}; done"));
    launches.into_iter().map(|launch| {
        let mut bot = spawn(&launch);
        for _ in 0..500 {
            answer(&mut bot, ":");
        }
        bot
    })
}

#[test]
fn a_bot_on_the_fast_path_may_still_log_flood_and_fork() {
    for mut bot in fast_path_bots() {
        bot.set_log_mark(7);
        answer(&mut bot, "echo now >&2");
        let log = bot.take_log();
        assert_eq!((log[0].mark, log[0].text.as_str()), (7, "now\n"));
    }
    for mut bot in fast_path_bots() {
        answer(&mut bot, "head -c 500000 /dev/zero >&2");
        assert!(log_of(&mut bot).contains("bytes left out"));
    }
}

#[test]
fn a_bot_on_the_fast_path_may_still_hang_or_leave_its_pipe_to_a_child() {
    for mut bot in fast_path_bots() {
        stall(&mut bot, "read never\n", 150);
    }
    for mut bot in fast_path_bots() {
        let failure = bot.ask(b"sleep 30 & exit 3\n", None, &mut []).unwrap_err();
        assert!(matches!(failure, Failure::Exited(exit) if exit.code() == Some(3)));
    }
}
