use serde_json::json;

use super::{field, fixtures, table};
use crate::support::{Folder, without_run};

fn league(flags: &str) -> String {
    format!("league {} --games 2 --seed s {flags}", field(4))
}

#[test]
fn shards_in_several_folders_merge_into_the_plain_run() {
    let folder = Folder::new();
    let plain = without_run(folder.json(&league("--out whole")));
    for shard in 1..=4 {
        let result = folder.json(&league(&format!("--shard {shard}/4 --out {shard}")));
        assert_eq!(result["games"], if shard <= 2 { 4 } else { 2 });
    }
    for runs in ["1 2 3 4", "4 3 2 1 2", "2 whole 1"] {
        assert_eq!(
            without_run(folder.json(&format!("standings {runs}"))),
            plain
        );
    }
    let part = folder.run("standings 1 3 --format json").exits(0);
    let part = part.says("shards 2/4 and 4/4 are missing").json();
    assert_eq!(part["missing_shards"], json!(["2/4", "4/4"]));
    assert_eq!(
        (&part["games"], &part["complete"]),
        (&json!(6), &json!(false))
    );
}

#[test]
fn shards_share_a_folder_at_the_same_time_and_can_grow_there() {
    let folder = Folder::new();
    for more in ["", "builtin:hunter --rounds 2"] {
        let running =
            [1, 2, 3].map(|k| folder.start(&league(&format!("{more} --shard {k}/3 --out run"))));
        running
            .into_iter()
            .for_each(|shard| drop(shard.finish().exits(0)));
        let plain = folder.json(&league(&format!("{more} --no-save")));
        assert_eq!(table(&folder.json("standings run")), table(&plain));
    }
    folder.run("verify run").exits(0).prints("40 games");
    folder.run("replay run --game 2.2").exits(0);
}

#[test]
fn resume_finishes_a_lone_shard_or_else_the_whole_run() {
    let folder = Folder::new();
    let share = folder.json(&league("--shard 1/3 --out run"));
    let path = "run/record-1-of-3.jsonl";
    let record = folder.read(path);
    folder.write(path, &record[..record.len() - 9]);
    assert_eq!(folder.json("resume run"), share);
    folder.json("resume run --shard 3/3");
    let plain = folder.json(&league("--no-save"));
    assert_eq!(without_run(folder.json("resume run")), without_run(plain));
    assert_eq!(fixtures(&folder, "run/record.jsonl").len(), 2);
}

#[test]
fn runs_that_do_not_belong_together_are_named() {
    let folder = Folder::new();
    folder.json(&league("--shard 1/6 --out a"));
    let shuffled =
        "league builtin:random builtin:hunter builtin:hunter builtin:random --games 2 --seed s";
    for (run, (line, reason)) in [
        (
            league("").replace("--seed s", "--seed t"),
            "has another seed",
        ),
        (league("--rounds 2"), "round-robin of 2 rounds"),
        (league("builtin:random"), "5 bots"),
        (
            shuffled.into(),
            "random in its list of bots in place of hunter",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        folder.json(&format!("{line} --shard 2/6 --out {run}"));
        let merged = folder.run(&format!("standings a {run}")).exits(2);
        merged
            .says("record-2-of-6.jsonl do not belong together")
            .says(reason);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_scheduler_that_stops_the_bots_before_the_referee_costs_no_game() {
    use crate::support::{eventually, python};
    use rustix::process::{Pid, Signal, kill_process};

    let (folder, waiter) = (Folder::new(), python("accidents.py", "wait-for-file go"));
    let line = format!("league {waiter} builtin:random --games 1 --turn-time 2m --out run");
    let running = folder.start(&line);
    eventually(|| folder.path("waiting").exists());
    let is_waiter = |id: &i32| {
        let words = std::fs::read_to_string(format!("/proc/{id}/cmdline")).unwrap_or_default();
        words.contains("\0wait-for-file\0")
    };
    let bot = super::children(&running)
        .into_iter()
        .find(is_waiter)
        .unwrap();
    // The referee is held still, so that it finds the bot dead however slowly this test runs.
    let referee = Pid::from_child(&running.child);
    kill_process(referee, Signal::STOP).unwrap();
    kill_process(Pid::from_raw(bot).unwrap(), Signal::TERM).unwrap();
    eventually(|| !is_waiter(&bot));
    kill_process(referee, Signal::TERM).unwrap();
    kill_process(referee, Signal::CONT).unwrap();
    running.finish().exits(130);
    folder.write("go", "");
    assert_eq!(folder.json("resume run")["faults"], json!([]));
}

#[test]
fn a_resumed_shard_knows_its_own_matches_among_those_of_the_others() {
    for shape in [
        "--rules ring",
        "--rules ring --style gauntlet",
        "--opponents 3",
    ] {
        let folder = Folder::new();
        let league = format!("league {} {shape} --games 1 --rounds 2 --seed s", field(5));
        let shard = |number: u32| format!("{league} --shard {number}/3 --out run");
        let first = [1, 2, 3].map(|number| folder.json(&shard(number)));
        assert_eq!(first, [1, 2, 3].map(|number| folder.json(&shard(number))));
        assert_eq!(folder.json("standings run")["complete"], true);
    }
}
