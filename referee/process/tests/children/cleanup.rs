use std::process::Command;

use broadside_process::run;

use crate::support::*;

/// Replies with the ids of itself, a child, and a daemon's child in another session.
const FAMILY: &str = "
import signal
signal.signal(signal.SIGTERM, signal.SIG_IGN)
def sleeper():
    pid = os.fork()
    if pid == 0: time.sleep(60); os._exit(0)
    return pid
child, (read, write) = sleeper(), os.pipe()
if os.fork() == 0:
    try: os.setsid()
    except OSError: pass
    if os.fork() == 0:
        os.write(write, b'%d %d' % (os.getpid(), sleeper()))
        time.sleep(60)
    os._exit(0)
family = '%d %d %s' % (os.getpid(), child, os.read(read, 99).decode())
for request in requests():
    reply(family)
    if request == 'stop\\n': os.kill(os.getpid(), signal.SIGSTOP)
    if request == 'exit\\n': os._exit(0)
time.sleep(60)
";

fn survivors(family: &str) -> Vec<&str> {
    assert_eq!(family.split(' ').count(), 4);
    family.split(' ').filter(|pid| exists(pid)).collect()
}

#[test]
fn everything_a_bot_started_ends_with_it() {
    for launch in both_ways(python(FAMILY)) {
        for request in ["linger", "stop", "exit"] {
            let mut bot = spawn(&launch);
            let family = answer(&mut bot, request);
            bot.finish(ms(30));
            // A match on another thread may have found them first, and still be at work.
            eventually(request, || survivors(&family).is_empty());
        }
    }
}

#[test]
fn other_bots_and_the_referees_other_children_are_spared() {
    let mut unrelated = Command::new("sleep").arg("60").spawn().unwrap();
    let (mut ending, mut staying) = (spawn(&python(FAMILY)), spawn(&python(FAMILY)));
    let (ended, stayed) = (answer(&mut ending, ""), answer(&mut staying, ""));
    drop(ending);
    eventually("the end of one family", || survivors(&ended).is_empty());
    assert_eq!(survivors(&stayed).len(), 4);
    assert_eq!(answer(&mut staying, ""), stayed);
    assert!(unrelated.try_wait().unwrap().is_none());
    unrelated.kill().unwrap();
    unrelated.wait().unwrap();
}

#[test]
fn a_build_leaves_no_daemon() {
    let finished = run(&shell("setsid sleep 60 & echo $!; sleep 0.1"), ms(30_000)).unwrap();
    assert!(finished.outcome.unwrap().success());
    eventually("the daemon's end", || !exists(finished.output.trim()));
}

#[test]
fn a_core_is_claimed_by_one_thread_at_a_time() {
    let launch = python("reply(sorted(os.sched_getaffinity(0)))");
    let cores = || answer(&mut spawn(&launch), "");
    let before = cores();
    // Other tests hold cores for a while.
    let mut tries = (0..600).inspect(|_| std::thread::sleep(ms(100)));
    let Some(claim) = tries.find_map(|_| broadside_process::claim_core()) else {
        return skip("other referees hold every core");
    };
    assert!(!cores().contains(','));
    // The new thread may use only the claimed core.
    let second = std::thread::spawn(|| broadside_process::claim_core().is_some());
    assert!(!second.join().unwrap());
    drop(claim);
    assert_eq!(cores(), before);
}
