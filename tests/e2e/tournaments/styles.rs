use std::collections::HashSet;

use serde_json::json;

use super::{field, list};
use crate::support::{Folder, python, row, without_run};

#[test]
fn every_style_gives_one_result_at_any_jobs_and_after_any_cut() {
    let (folder, five) = (Folder::new(), field(5));
    let commands = [
        format!("league {five} --opponents 2"),
        format!("league {five} --style gauntlet --rounds 2"),
        format!("league {five} --style swiss --rounds 3"),
        format!("league {five} --style knockout --rounds 2"),
        "compare builtin:hunter builtin:random --elo1 200".into(),
    ];
    for (run, command) in commands.iter().enumerate() {
        let command = format!("{command} --games 2 --seed s");
        let expected = without_run(folder.json(&format!("{command} --jobs 1 --no-save")));
        let crowded = folder.json(&format!("{command} --jobs 5 --out {run}"));
        assert_eq!(without_run(crowded), expected, "{command}");
        let path = format!("{run}/record.jsonl");
        let record = folder.read(&path);
        let lines: Vec<&str> = record.split_inclusive('\n').collect();
        for kept in [4, 12] {
            folder.write(&path, lines[..kept].concat() + "{\"ga");
            assert_eq!(folder.json(&format!("standings {run}"))["complete"], false);
            let resumed = folder.json(&format!("resume {run}"));
            assert_eq!(without_run(resumed), expected, "{command}, {kept} lines");
        }
        let reread = folder.json(&format!("standings {run}"));
        assert_eq!(without_run(reread), expected);
        folder.run(&format!("verify {run}")).exits(0);
    }
}

#[test]
fn a_gauntlet_is_the_first_bot_against_the_rest() {
    let (folder, four) = (Folder::new(), field(4));
    let result = folder.json(&format!("league {four} --style gauntlet --games 2"));
    assert_eq!(row(&result, "hunter")["games"], 6);
    assert_eq!(list(&result["head_to_head"]).len(), 3);
    let ring = folder.json(&format!(
        "league {four} --style gauntlet --games 1 --rules ring"
    ));
    assert_eq!([&ring["games"], &row(&ring, "hunter")["games"]], [6, 6]);
    assert_eq!(row(&ring, "random")["games"], 4);
}

#[test]
fn a_swiss_has_no_rematch_and_no_second_bye() {
    let line = format!(
        "league {} --style swiss --games 2 --rounds 4 --seed s",
        field(7)
    );
    let result = Folder::new().json(&line);
    let lines = list(&result["swiss_rounds"]).iter().flat_map(list);
    let byes: HashSet<_> = lines
        .filter(|l| l["b"].is_null())
        .map(|l| &l["a"])
        .collect();
    assert_eq!(byes.len(), 4);
    assert_eq!(list(&result["head_to_head"]).len(), 12);
    let rows = list(&result["standings"]).iter();
    let merits = rows.map(|row| ["points", "buchholz"].map(|key| row[key].as_f64().unwrap()));
    let merits: Vec<[f64; 2]> = merits.collect();
    assert!(merits.is_sorted_by(|above, below| above >= below));
    assert_eq!(merits.iter().map(|[points, _]| points).sum::<f64>(), 16.0);
}

#[test]
fn a_knockout_gives_byes_and_drawn_matches_to_the_better_seed() {
    let (folder, idle) = (Folder::new(), python("slips.py", "no-fleet"));
    let line =
        format!("league {idle} {idle} {idle} {idle} builtin:random --style knockout --games 1");
    let result = folder.json(&line);
    let winners = |round: usize| {
        let lines = list(&result["bracket"][round]).iter();
        json!(lines.map(|line| &line["winner"]).collect::<Vec<_>>())
    };
    assert_eq!(winners(0), json!(["slips", "random", "slips-2", "slips-3"]));
    assert_eq!(winners(1), json!(["random", "slips-2"]));
    assert_eq!(result["bracket"][1][1]["draws"], 1);
    let ranks = ["random", "slips-2", "slips", "slips-3", "slips-4"]
        .map(|name| &row(&result, name)["rank"]);
    assert_eq!(ranks, [1, 2, 3, 3, 5]);
    let shown = folder.run("standings").exits(0).prints("semi-finals");
    shown.prints("random (5)").prints("bye");
}

#[test]
fn opponents_are_drawn_by_lot_and_evenly() {
    let folder = Folder::new();
    let pairs = |seed: &str| {
        let result = folder.json(&format!(
            "league {} --opponents 3 --games 1 --seed {seed}",
            field(8)
        ));
        assert!(
            list(&result["standings"])
                .iter()
                .all(|row| row["games"] == 3)
        );
        let pairs = list(&result["head_to_head"]).iter().map(|pair| {
            let mut names = [pair["a"].to_string(), pair["b"].to_string()];
            names.sort();
            names
        });
        pairs.collect::<HashSet<_>>()
    };
    assert_ne!(pairs("a"), pairs("b"));
}

#[test]
fn what_makes_no_sense_is_refused_at_once() {
    let folder = Folder::new();
    for (flags, reason) in [
        ("--rules ring --style swiss", "between two bots"),
        ("--rules ring --style knockout", "between two bots"),
        ("--rules ring --opponents 2", "between two bots"),
        ("--style swiss --opponents 2", "thins a round-robin"),
        ("--style swiss --rounds 1001", "at most 1000"),
        ("--style swiss --shard 1/2 --seed s", "shared out"),
        ("--style knockout --slurm 2", "--slurm is for"),
        ("--slurm 2 --no-save", "--no-save"),
        ("--sbatch=--time=5", "without --slurm"),
        ("--shard 1/2", "needs a --seed"),
        ("--shard 3/2 --seed s", "K from 1 to N"),
        ("builtin:random --style knockout", "at least 2 bots"),
    ] {
        folder.run(&format!("league {flags}")).exits(2).says(reason);
    }
    assert!(!folder.path("broadside-runs").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_field_keeps_few_processes_alive() {
    let folder = Folder::new();
    let mut running = folder.start(&format!("league {} --games 1 --jobs 2", field(16)));
    let mut most = 0;
    while running.child.try_wait().unwrap().is_none() {
        most = most.max(super::children(&running).len());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    running.finish().exits(0).says("120 games in 120 matches");
    assert!((2..=8).contains(&most), "{most}");
}
