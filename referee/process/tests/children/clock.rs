//! What the clock reads from real processes. Each assertion holds however slow the machine is:
//! the arithmetic is tested on fake time in `src/clock/tests.rs`, and the benchmark measures.

use std::time::Instant;

use broadside_process::Activity::*;
use broadside_process::{Launch, claim_core, usable_cores};

use crate::support::*;

/// Bots that spend the requested seconds of CPU on each reply, each in its own way.
fn thinkers() -> [Launch; 4] {
    let plain = python("for r in requests(): burn(float(r)); reply()");
    let threaded = "import threading
for r in requests():
    thread = threading.Thread(target=burn, args=[float(r)])
    thread.start(); thread.join(); reply()";
    let forking = "for r in requests():
    if os.fork() == 0: burn(float(r) * 0.8); os._exit(0)
    os.wait(); reply()";
    let launched = behind_launcher(plain.clone());
    [launched, plain, python(threaded), python(forking)]
}

#[test]
fn cpu_is_charged_whichever_thread_or_process_uses_it() {
    for launch in thinkers().into_iter().flat_map(both_ways) {
        stall(&mut started(&launch), "0.2\n", 100);
    }
}

#[test]
fn waiting_for_a_core_is_not_charged() {
    let claim = claim_core();
    let cores = claim.as_ref().map_or(usable_cores(), |_| 1);
    let launches = thinkers().into_iter().flat_map(both_ways);
    let bots: Vec<_> = launches.map(|launch| started(&launch)).collect();
    let _crowd: Vec<_> = (0..7 * cores).map(|_| spawn(&python("burn(30)"))).collect();
    for mut bot in bots {
        eventually("a reply that paid under half of its wall time", || {
            let start = Instant::now();
            bot.ask(b"0.03\n", None, &mut []).unwrap() < start.elapsed() / 2
        });
    }
}

#[test]
fn a_timeout_says_what_the_bot_was_doing() {
    for (code, activity) in [
        ("burn(10)", Computing),
        ("time.sleep(60)", Sleeping),
        ("print('{}'); sys.stdin.readline()", WaitingForInput),
        ("os.kill(os.getpid(), 19)", Stopped),
    ] {
        let launch = behind_launcher(python(&format!("input(); reply(); input(); {code}")));
        let stall = stall(&mut started(&launch), "1\n", 100);
        assert_eq!((stall.activity, stall.unread_input), (activity, false));
    }
}

#[test]
fn time_asleep_is_charged() {
    for launch in both_ways(shell("echo {}; sleep 60")) {
        assert!(!stall(&mut started(&launch), "1\n", 100).ceiling);
    }
}

#[test]
fn confined_processes_share_one_allowance() {
    if no_sandbox() {
        return;
    }
    // Short-lived children that nobody waits for are the hardest to see.
    let code = "import signal
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
input(); reply(); input()
for _ in range(25):
    read, write = os.pipe()
    for _ in range(4):
        if os.fork() == 0: burn(0.002); os._exit(0)
    os.close(write); os.read(read, 1)
    try:
        while True: os.wait()
    except ChildProcessError: pass
reply()";
    stall(&mut started(&confined(python(code))), "1\n", 150);
}

#[test]
fn a_confined_bot_is_stopped_while_its_opponent_thinks() {
    if no_sandbox() {
        return;
    }
    let mut bot = spawn(&confined(shell("while read a; do echo {$$}; done")));
    let pid = answer(&mut bot, "");
    wait_beside(&format!("grep -q ') T ' /proc/{pid}/stat"), &mut bot);
    assert_eq!(answer(&mut bot, ""), pid);
}

#[test]
fn cpu_used_between_turns_is_charged_only_in_the_sandbox() {
    let code =
        "go = input(); reply(); wait_for(go); burn(0.3); os.write(2, b'done'); input(); reply()";
    for launch in both_ways(python(code)) {
        let (folder, mut bot) = (tempfile::tempdir().unwrap(), spawn(&launch));
        let go = folder.path().join("go");
        answer(&mut bot, go.to_str().unwrap());
        std::fs::write(go, "").unwrap();
        eventually("the end of the thought", || !log_of(&mut bot).is_empty());
        let start = Instant::now();
        let charged = bot.ask(b"\n", AMPLE, &mut []).unwrap();
        match launch.sandbox {
            Some(_) => assert!(charged > ms(250), "{charged:?}"),
            None => assert!(charged <= start.elapsed(), "{charged:?}"),
        }
    }
}
