//! Long runs: memory, the size of records, leaks, and the clock under load.

use std::fs;

use crate::rig::{Rig, median};

pub fn memory(rig: &Rig) {
    let peak = |line: &str| {
        let mut peak = 0.0;
        let run = rig.watch(line, |referee| {
            peak = referee.memory_mib("VmHWM").unwrap_or(peak)
        });
        (peak, run.seconds)
    };
    let play_and_read = |rules: &str, games: u64| {
        let bots = "instant instant instant instant instant";
        let rounds = games / 1_000;
        let (playing, played_in) = peak(&format!(
            "league {bots} --rules {rules} --rounds {rounds} --out long"
        ));
        let (reading, read_in) = peak("standings long");
        let bytes = fs::metadata(rig.path("long/record.jsonl")).unwrap().len();
        fs::remove_dir_all(rig.path("long")).unwrap();
        println!(
            "  {games} games of {rules}: played in {played_in:.0} s and {playing:.1} MiB; standings in {:.4} \
             of that time and {reading:.1} MiB; {} bytes a game",
            read_in / played_in,
            bytes / games,
        );
        (playing, reading)
    };
    play_and_read("salvo", 100_000);
    // What is kept of a game does not depend on its length, and short ones save minutes.
    fs::write(rig.path("one-turn.toml"), "base = 'salvo'\nmax_turns = 1").unwrap();
    let [small, large] = [100_000, 1_000_000].map(|games| play_and_read("one-turn.toml", games));
    println!(
        "  peak memory, large ÷ small: {:.2} playing, {:.2} in standings",
        large.0 / small.0,
        large.1 / small.1
    );
}

pub fn soak(rig: &Rig) {
    let habits =
        ["crash", "babble", "flood", "hang", "litter"].map(|habit| format!("'./instant {habit}'"));
    let bots = habits.join(" ") + &" instant".repeat(45);
    let (mut looks, mut samples) = (0, Vec::new());
    let line =
        format!("league {bots} --games 10 --rounds 9 --turn-time 10ms --time-bank 0s --out soak");
    let run = rig.watch(&line, |referee| {
        looks += 1;
        if looks % 10 == 0
            && let Some((memory, descriptors)) =
                referee.memory_mib("VmRSS").zip(referee.descriptors())
        {
            samples.push([memory, descriptors as f64, referee.children() as f64]);
        }
    });
    fs::remove_dir_all(rig.path("soak")).unwrap();
    println!(
        "  {} games, 5 of 50 bots misbehaving, {} faults",
        run.result["games"],
        run.faults()
    );
    let tenth = samples.len() / 10;
    for (at, what) in ["MiB of memory", "descriptors", "children"]
        .into_iter()
        .enumerate()
    {
        let values: Vec<f64> = samples.iter().map(|sample| sample[at]).collect();
        let (first, last) = (
            median(&values[..tenth]),
            median(&values[values.len() - tenth..]),
        );
        println!("  {what}: {first:.1} in the first tenth of the run, {last:.1} in the last");
    }
}

pub fn clock(rig: &Rig) {
    fs::write(rig.path("short.toml"), "base = 'salvo'\nmax_turns = 2").unwrap();
    let flags = format!(
        "--rules short.toml --turn-time 20ms --time-bank 0s --jobs {} --no-save",
        8 * rig.cores
    );
    for sandbox in ["off", "on"] {
        // Only two games a match, so that a slow bot is asked in every one.
        for (habit, games) in [
            ("burn 12", 10),
            ("thread 12", 10),
            ("burn 40", 2),
            ("nap 40", 2),
        ] {
            let bot = format!("'./instant {habit}'");
            let run = rig.run(&format!(
                "match {bot} {bot} --games {games} --rounds 100 --sandbox {sandbox} {flags}"
            ));
            println!(
                "  eight matches a core, sandbox {sandbox}, `{habit}` ms in a 20 ms turn: {} timeouts in {} games",
                run.faults(),
                run.result["games"],
            );
        }
    }
}
