//! A ladder at the end of a term: 200 names, 2,000 versions and a million games.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::rig::{Referee, Rig};

const NAMES: usize = 200;
const VERSIONS: usize = 10;
const MATCHES_A_VERSION: usize = 10_000;

/// The seconds that a command takes, and its peak memory in MiB.
fn cost(rig: &Rig, line: &str) -> (f64, f64) {
    let (begun, mut child, mut peak) = (Instant::now(), rig.command(line).spawn().unwrap(), 0.0);
    while child.try_wait().unwrap().is_none() {
        peak = Referee(child.id()).memory_mib("VmHWM").unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    (begun.elapsed().as_secs_f64(), peak)
}

fn bytes_under(path: &Path) -> u64 {
    match path.read_dir() {
        Ok(entries) => entries.map(|it| bytes_under(&it.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}

pub fn ladder(rig: &Rig) {
    let bot = |name: usize, version: usize| format!("'s{name}=./instant burn 0 v{version}'");
    let mut playing = 0.0;
    for version in 1..=VERSIONS {
        let bots = Vec::from_iter((0..NAMES).map(|name| bot(name, version))).join(" ");
        rig.run(&format!("ladder add term {bots} --seed s"));
        playing += rig
            .run(&format!("ladder run term --matches {MATCHES_A_VERSION}"))
            .seconds;
    }
    println!("  playing the games took {playing:.0} s");
    let show = |title: &str, (seconds, peak): (f64, f64)| {
        println!(
            "  {title} ÷ playing: {:.4}; {seconds:.1} s and {peak:.0} MiB",
            seconds / playing
        );
    };
    show("standings", cost(rig, "standings term"));
    show("the site", cost(rig, "report term --site www"));
    println!(
        "  the site takes {} MB, and the ladder {} MB",
        bytes_under(&rig.path("www")) / 1_000_000,
        bytes_under(&rig.path("term")) / 1_000_000
    );
    show(
        "an add",
        cost(rig, &format!("ladder add term {}", bot(0, VERSIONS + 1))),
    );
    show(
        "a run of one match, with its table",
        cost(rig, "ladder run term --matches 1"),
    );
}
