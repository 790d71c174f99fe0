use std::time::Duration;

use broadside_process::{Activity, Launch, claim_core, usable_cores};

use crate::support::*;

const TURN: Duration = Duration::from_millis(50);

/// Bots that spend the requested seconds of CPU on each reply, each in its own way.
fn thinkers() -> [Launch; 4] {
    let plain = python("for r in requests(): burn(float(r)); reply()");
    let threaded = python(
        "import threading
for r in requests():
    thread = threading.Thread(target=burn, args=[float(r)])
    thread.start(); thread.join(); reply()",
    );
    let forking = python(
        "for r in requests():
    if os.fork() == 0: burn(float(r) * 0.8); os._exit(0)
    os.wait(); reply()",
    );
    [behind_launcher(plain.clone()), plain, threaded, forking]
}

/// Runs `play` eight times a core, on one core if one can be claimed.
fn oversubscribed(play: impl Fn(usize) + Sync) {
    let claim = claim_core();
    let cores = claim.as_ref().map_or(usable_cores(), |_| 1);
    std::thread::scope(|scope| {
        for index in 0..8 * cores {
            let play = &play;
            scope.spawn(move || play(index));
        }
    });
}

#[test]
fn a_busy_machine_times_out_only_the_slow() {
    let launches: Vec<_> = thinkers().into_iter().flat_map(both_ways).collect();
    oversubscribed(|index| {
        let mut bot = started(&launches[index % launches.len()]);
        for turn in 0..8 {
            let charged = bot.ask(b"0.03\n", Some(TURN), &mut []);
            assert!(charged.is_ok(), "bot {index}, turn {turn}: {charged:?}");
        }
        assert!(!stall(bot.ask(b"0.1\n", Some(TURN), &mut []).unwrap_err()).ceiling);
    });
}

#[test]
fn time_asleep_and_time_computing_are_both_charged() {
    let mut bot = started(&python(
        "for r in requests(): burn(float(r)); time.sleep(float(r)); reply()",
    ));
    let charged = bot.ask(b"0.3\n", None, &mut []).unwrap();
    assert!(ms(400) < charged && charged < ms(700), "{charged:?}");
}

#[test]
fn a_timeout_says_what_the_bot_was_doing() {
    for (code, activity) in [
        ("burn(10)", Activity::Computing),
        ("time.sleep(60)", Activity::Sleeping),
        (
            "print('{}'); sys.stdin.readline()",
            Activity::WaitingForInput,
        ),
        ("os.kill(os.getpid(), 19)", Activity::Stopped),
    ] {
        let launch = behind_launcher(python(&format!("input(); reply(); input(); {code}")));
        let stall = stall(failure(&mut started(&launch), Some(ms(100))));
        assert_eq!((stall.activity, stall.unread_input), (activity, false));
    }
}

#[test]
fn a_bot_that_sleeps_for_twice_its_turn_times_out() {
    for launch in both_ways(python(
        "for r in requests(): time.sleep(float(r) * 0.6); reply()",
    )) {
        stall(failure(&mut started(&launch), Some(ms(300))));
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
    stall(failure(
        &mut started(&confined(python(code))),
        Some(ms(150)),
    ));
}

/// Thinks in the background, and replies with the CPU time that it has had.
const PONDERER: &str = "import threading
threading.Thread(target=burn, args=[10], daemon=True).start()
for r in requests(): reply(time.process_time())";

#[test]
fn a_confined_bot_cannot_think_in_its_opponents_time() {
    if no_sandbox() {
        return;
    }
    let mut opponent = started(&shell("read a; echo {}; read a; sleep 1; echo {}"));
    let mut bot = started(&confined(python(PONDERER)));
    let before: f64 = answer(&mut bot, "").parse().unwrap();
    opponent.ask(b"\n", AMPLE, &mut [&mut bot]).unwrap();
    let after: f64 = answer(&mut bot, "").parse().unwrap();
    assert!(after - before < 0.2, "{before} then {after}");
}

#[test]
fn cpu_used_between_turns_is_charged_only_in_the_sandbox() {
    for launch in both_ways(python(
        "input(); reply(); burn(0.5); sys.stderr.write('done\\n'); input(); reply()",
    )) {
        let mut bot = started(&launch);
        eventually("the end of the thought", || !log_of(&mut bot).is_empty());
        let charged = bot.ask(b"\n", AMPLE, &mut []).unwrap();
        assert_eq!(charged > ms(250), launch.sandbox.is_some(), "{charged:?}");
    }
}

#[test]
fn a_bot_frozen_while_it_starts_does_not_pay_for_that() {
    if no_sandbox() {
        return;
    }
    let mut bot = spawn(&confined(python("reply()")));
    let mut opponent = spawn(&shell("sleep 1; echo {}"));
    opponent.ask(b"\n", AMPLE, &mut [&mut bot]).unwrap();
    bot.ask(b"\n", Some(ms(500)), &mut []).unwrap();
}
