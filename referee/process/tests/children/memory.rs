use broadside_process::{Failure, Launch, run};

use crate::support::*;

fn limited(code: &str) -> Vec<Launch> {
    both_ways(Launch {
        memory: Some(64 * MIB),
        ..python(code)
    })
}

#[test]
fn every_way_past_the_limit_is_named() {
    for code in [
        "held = b'x' * (100 << 20); time.sleep(60)",
        "b'x' * (70 << 20)\nfor r in requests(): reply(); time.sleep(0.03)",
        "b'x' * (70 << 20); os._exit(1)",
        "import mmap\nm = mmap.mmap(-1, 100 << 20)\nfor i in range(0, len(m), 4096): m[i] = 1\ntime.sleep(60)",
        "os.fork(); os.fork(); held = b'x' * (25 << 20); time.sleep(60)",
        // As a C bot does when `malloc` fails: no message, only a crash.
        "try: bytes(1 << 40)\nexcept MemoryError: os._exit(1)",
        "raise MemoryError",
    ] {
        for launch in limited(code) {
            let message = excess(&launch);
            let named = message.ends_with("memory; the limit is 64 MiB");
            assert!(named, "{code}: {message}");
        }
    }
}

#[test]
fn a_process_in_many_groups_counts() {
    // Not `skip`: nothing can be installed that would make a user root.
    if broadside_process::unprivileged_user().is_some() {
        let code = "os.setgroups(range(3000)); held = b'x' * (100 << 20); time.sleep(60)";
        assert!(excess(&limited(code)[0]).contains("of memory"));
    }
}

#[test]
fn a_detached_process_counts() {
    let code = "if os.fork() == 0:
    os.setsid()
    if os.fork(): os._exit(0)
    held = b'x' * (100 << 20)
time.sleep(60)";
    assert!(excess(&limited(code)[0]).contains("of memory"));
}

#[test]
fn pages_shared_after_a_fork_count_once() {
    let code = "held = b'x' * (30 << 20)
for _ in range(3):
    if os.fork() == 0: time.sleep(60); os._exit(0)
time.sleep(0.2); reply('fine')";
    for launch in limited(code) {
        assert_eq!(answer(&mut spawn(&launch), ""), "fine");
    }
}

#[test]
fn an_excess_out_of_turn_is_charged_to_the_right_bot() {
    let folder = tempfile::tempdir().unwrap();
    let go = folder.path().join("go");
    let code =
        format!("reply(os.getpid()); wait_for({go:?}); held = b'x' * (100 << 20); time.sleep(60)");
    let mut hog = spawn(&limited(&code)[0]);
    let pid = answer(&mut hog, "");
    wait_beside(&format!(": >{go:?}; [ ! -e /proc/{pid} ]"), &mut hog);
    assert!(matches!(failure(&mut hog, AMPLE), Failure::Resources(_)));
}

#[test]
fn a_build_has_the_same_limit() {
    for launch in limited("held = b'x' * (100 << 20)") {
        let outcome = run(&launch, ms(30_000)).unwrap().outcome;
        assert!(matches!(outcome, Err(Failure::Resources(_))), "{outcome:?}");
    }
}
