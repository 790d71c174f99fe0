use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use broadside_process::{Failure, Launch, Process, SpawnError, catch_interrupts, shutdown};
use libtest_mimic::Trial;

use crate::support::*;

const ROLE: &str = "BROADSIDE_TEST_REFEREE";

pub fn trials_unless_referee() -> Vec<Trial> {
    if let Ok(role) = std::env::var(ROLE) {
        act_as_referee(&role);
        shutdown();
        std::process::exit(0);
    }
    macro_rules! trials {
        ($($test:ident)*) => {
            vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
        };
    }
    trials!(
        a_killed_referee_leaves_no_bot_and_no_scratch_folder
        one_interrupt_ends_the_wait_and_a_second_ends_everything
        a_bot_inherits_no_descriptor_and_no_signal_setting
        running_out_of_descriptors_is_the_referees_failure
        a_referee_may_hold_more_descriptors_than_its_bots
        many_matches_leave_no_descriptor_and_no_child
    )
}

/// Prints the bot's first reply, then the outcome of a second request.
fn act_as_referee(role: &str) {
    let family = "sleep 60 & a=$!; setsid sleep 60 & echo {$$ $a $! $TMPDIR}; sleep 60";
    let heir = "echo {$(grep -E 'SigIgn|SigBlk' /proc/self/status; ls /proc/self/fd)}";
    let launch = match role {
        "free" => shell(family),
        "confined" => confined(shell("sleep 60 & echo {$$ $! $! $TMPDIR}; sleep 60")),
        "heir" => shell(heir),
        "crowded" => {
            let _hoard: Vec<_> = (0..400).map(|_| File::open("/dev/null").unwrap()).collect();
            let report = |launch| println!("{}", answer(&mut spawn(launch), ""));
            let launches = both_ways(shell("echo {$(ulimit -n)}"));
            return launches.iter().for_each(report);
        }
        "soak" => return [1, 10].into_iter().for_each(soak),
        _ => return exhaust_descriptors(),
    };
    let cancel = catch_interrupts();
    let mut bot = spawn(&Launch { cancel, ..launch });
    println!("{}", answer(&mut bot, ""));
    println!("{:?}", bot.ask(b"\n", None, &mut []).map(drop));
    if role == "free" {
        std::thread::sleep(ms(60_000));
    }
}

/// Plays bots that misbehave on four threads, then prints what this process still holds.
fn soak(rounds: usize) {
    let scripts = [
        "setsid sleep 30 & sleep 30 & echo {}",
        "sleep 30 & exit 1",
        "yes",
        "kill -STOP $$",
    ];
    std::thread::scope(|scope| {
        let play = |script| {
            for launch in both_ways(shell(script)).iter().cycle().take(2 * rounds) {
                let mut bot = spawn(launch);
                let _ = bot.ask(b"\n", Some(ms(20)), &mut []);
                bot.finish(ms(2));
            }
        };
        // A scope's own wait ends before its threads have closed their files.
        for thread in scripts.map(|script| scope.spawn(move || play(script))) {
            thread.join().unwrap();
        }
    });
    let parent = format!("PPid:\t{}\n", std::process::id());
    let entries = |path| fs::read_dir(path).unwrap().flatten();
    let statuses =
        entries("/proc").filter_map(|it| fs::read_to_string(it.path().join("status")).ok());
    let children = statuses.filter(|status| status.contains(&parent)).count();
    let descriptors = entries("/proc/self/fd").count();
    println!("{children} children, {descriptors} descriptors");
}

/// Frees one descriptor at a time until the bot plays.
fn exhaust_descriptors() {
    let play = |mut bot: Process| (bot.ask(b"\n", AMPLE, &mut []), bot.finish(ms(10))).0;
    for launch in both_ways(shell("sleep 0.02; echo {}")) {
        let mut hoard: Vec<_> = std::iter::from_fn(|| File::open("/dev/null").ok()).collect();
        let mut failures = 0;
        loop {
            match Process::spawn(&launch).map(play) {
                Ok(Ok(_)) => break,
                Ok(Err(Failure::Referee(_))) | Err(SpawnError::Referee(_)) => failures += 1,
                blamed => panic!("{blamed:?}"),
            }
            hoard.pop().unwrap();
        }
        println!("{failures}");
    }
}

struct Referee {
    process: Child,
    out: Lines<BufReader<ChildStdout>>,
    temp: tempfile::TempDir,
}

impl Referee {
    /// `setup` is run by bash, which then becomes the referee.
    fn start(role: &str, setup: &str) -> Self {
        let temp = tempfile::tempdir().unwrap();
        let mut command = Command::new("bash");
        command.args(["-c", &format!("{setup}\nexec \"$0\"")]);
        command.arg(std::env::current_exe().unwrap());
        command.env(ROLE, role).env("TMPDIR", temp.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let out = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { process, out, temp }
    }

    fn line(&mut self) -> String {
        self.out.next().unwrap().unwrap()
    }

    fn signal(&self, name: &str) {
        signal(name, &self.process.id().to_string());
    }

    fn left_files(&self) -> bool {
        fs::read_dir(self.temp.path()).unwrap().next().is_some()
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn signal(name: &str, pid: &str) {
    output_of("sh", &["-c", &format!("kill -{name} {pid}")]);
}

/// Whoever adopts a killed referee's children may be slow to reap them.
fn is_dead(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

fn a_killed_referee_leaves_no_bot_and_no_scratch_folder() {
    for role in ["free", "confined"] {
        if role == "confined" && no_sandbox() {
            return;
        }
        let mut referee = Referee::start(role, "");
        let line = referee.line();
        let [bot, child, detached, temp] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert!(Path::new(temp).is_dir() && !is_dead(child));
        assert_eq!(referee.left_files(), role == "confined");
        if role == "free" {
            signal("KILL", detached);
        }
        referee.signal("KILL");
        eventually(role, || {
            is_dead(bot) && is_dead(child) && !referee.left_files()
        });
    }
}

fn one_interrupt_ends_the_wait_and_a_second_ends_everything() {
    for name in ["INT", "TERM"] {
        let mut referee = Referee::start("free", "");
        let line = referee.line();
        let family: Vec<_> = line.split(' ').take(3).collect();
        referee.signal(name);
        assert_eq!(referee.line(), "Err(Interrupted)");
        assert!(!family.iter().any(|pid| is_dead(pid)));
        referee.signal(name);
        assert_eq!(referee.process.wait().unwrap().code(), Some(130));
        assert!(family.iter().all(|pid| is_dead(pid)));
    }
}

fn a_bot_inherits_no_descriptor_and_no_signal_setting() {
    let mut referee = Referee::start("heir", "trap '' CHLD USR1 HUP; exec 9</dev/null");
    let line = referee.line();
    let words: Vec<_> = line.split(' ').collect();
    // The C library keeps the signals above 31 for itself.
    let defaults = words[1].ends_with("00000000") && words[3].ends_with("0000000");
    assert!(defaults, "{line}");
    assert_eq!(words[4..], ["0", "1", "2", "3"]);
    assert!(referee.line().starts_with("Err(Exited("));
    assert!(referee.process.wait().unwrap().success());
}

fn running_out_of_descriptors_is_the_referees_failure() {
    let mut referee = Referee::start("starved", "ulimit -n 64");
    assert!(referee.line().parse::<u32>().unwrap() > 3);
    assert!(referee.process.wait().unwrap().success());
    assert!(!referee.left_files());
}

fn a_referee_may_hold_more_descriptors_than_its_bots() {
    let mut referee = Referee::start("crowded", "ulimit -Sn 300");
    assert_eq!(referee.line(), "300");
    assert!(no_sandbox() || referee.line() == "256");
}

fn many_matches_leave_no_descriptor_and_no_child() {
    let mut referee = Referee::start("soak", "");
    let before = referee.line();
    let only_the_watchdog = before.starts_with("1 children");
    assert!(only_the_watchdog, "{before}");
    assert_eq!(referee.line(), before);
}
