//! Jobs and pipes on Windows.

use std::fs::File;
use std::path::Path;

use broadside_process::{Activity, Cancel, Failure, Launch, Process, SpawnError, run};

use crate::support::*;

#[test]
fn replies_are_read_and_other_lines_are_logged() {
    let code = "for line in requests(): print('heard', line.strip(), flush=True); reply(len(line))";
    let mut bot = spawn(&python(code));
    assert_eq!(answer(&mut bot, "a1"), "3");
    assert_eq!(bot.stray_line(), Some("heard a1"));
    assert_eq!(log_of(&mut bot).trim_end(), "heard a1");
}

#[test]
fn a_request_larger_than_the_pipe_arrives_whole() {
    let mut bot = spawn(&python("reply(len(input()))"));
    assert_eq!(answer(&mut bot, &"x".repeat(1_000_000)), "1000000");
}

#[test]
fn a_flood_is_cut_off_on_stdout_and_shortened_on_stderr() {
    let code = "sys.stderr.write('first' + 'x' * 10**6 + 'last'); sys.stderr.flush(); input()";
    let log = spawn(&python(code)).finish(ms(30_000));
    let log = String::from_iter(log.into_iter().map(|chunk| chunk.text));
    assert!(
        log.starts_with("first") && log.contains("last") && log.len() < 8300,
        "{} bytes: {}",
        log.len(),
        log.replace("xx", "")
    );
    let endless = python("for _ in range(10**4): os.write(1, b'x' * 4096)");
    assert!(matches!(
        failure(&mut spawn(&endless), AMPLE),
        Failure::LineTooLong
    ));
}

#[test]
fn replies_written_before_an_exit_count_and_the_exit_is_described() {
    for (status, words) in [
        (3, "exited with status 3"),
        (0xC000_0005_u32 as i32, "was killed by an access violation"),
        (0xC000_00FD_u32 as i32, "was killed by a stack overflow"),
    ] {
        let mut bot = spawn(&python(&format!("reply(1); reply(2); os._exit({status})")));
        assert_eq!([answer(&mut bot, ""), answer(&mut bot, "")], ["1", "2"]);
        let failure = failure(&mut bot, AMPLE);
        let described = matches!(failure, Failure::Exited(exit) if exit.to_string() == words);
        assert!(described, "{failure:?}");
    }
}

#[test]
fn a_silent_bot_is_seen_to_compute_to_wait_or_not_to_read() {
    for (code, activity, unread_input) in [
        ("input(); burn(60)", Activity::Computing, false),
        ("input(); input()", Activity::Unknown, false),
        ("time.sleep(60)", Activity::Unknown, true),
    ] {
        let mut bot = started(&python(&format!("input(); reply(); {code}")));
        let stall = stall(&mut bot, "1\n", 1000);
        assert_eq!(
            (stall.activity, stall.unread_input),
            (activity, unread_input),
            "{code}"
        );
    }
}

#[test]
fn what_a_bot_started_ends_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let held = folder.path().join("held");
    let child =
        format!("import time; f = open({held:?}, 'w'); print('{{}}', flush=True); time.sleep(60)");
    let mut launch =
        python("import subprocess; subprocess.run([sys.executable, '-c', sys.argv[1]])");
    launch.args.push(child.into());
    let bot = started(&launch);
    assert!(is_open(&held));
    drop(bot);
    eventually("the child ends", || !is_open(&held));
}

fn is_open(path: &Path) -> bool {
    let mut alone = File::options();
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut alone, 0);
    alone.read(true).open(path).is_err()
}

#[test]
fn a_cancelled_wait_is_no_fault_of_the_bot() {
    let (cancel, mut launch) = (
        Cancel::default(),
        python("input(); reply(); time.sleep(60)"),
    );
    launch.cancel = cancel.clone();
    let mut bot = started(&launch);
    std::thread::spawn(move || {
        std::thread::sleep(ms(200));
        cancel.cancel();
    });
    assert!(matches!(failure(&mut bot, AMPLE), Failure::Interrupted));
}

#[test]
fn a_missing_program_is_the_bots_fault_and_a_sandbox_is_refused() {
    let missing = Process::spawn(&launch("no-such-program", &[]));
    assert!(matches!(missing, Err(SpawnError::Program(_))));
    let confined = Launch {
        sandbox: Some(Default::default()),
        ..python("reply()")
    };
    assert!(matches!(
        Process::spawn(&confined),
        Err(SpawnError::Referee(_))
    ));
}

#[test]
fn cmd_gets_its_line_as_it_was_written() {
    let python = interpreter().display();
    let line = format!(r#""{python}" -c "import sys; print(sys.argv[1:]); sys.exit(2)" "a b" c"#);
    let finished = run(&launch("cmd", &["/D", "/S", "/C", &line]), ms(30_000)).unwrap();
    assert_eq!(finished.output.trim_end(), "['a b', 'c']");
    assert_eq!(finished.outcome.unwrap().code(), Some(2));
}
