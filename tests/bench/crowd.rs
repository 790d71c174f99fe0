//! Leagues of very many confined bots, each of which plays one match.

use std::fs;

use crate::rig::Rig;

pub fn crowd(rig: &Rig) {
    fs::write(rig.path("one-turn.toml"), "base = 'salvo'\nmax_turns = 1").unwrap();
    let play = |bots: usize, sandbox: &str| {
        fs::create_dir(rig.path("crowd")).unwrap();
        let names = Vec::from_iter((0..bots).map(|number| format!("crowd/{number}")));
        for name in &names {
            fs::copy(rig.path("instant"), rig.path(name)).unwrap();
        }
        let line = format!(
            "league {} --rules one-turn.toml --opponents 1 --games 2 --sandbox {sandbox}",
            names.join(" ")
        );
        let mut peak = 0.0;
        let run = rig.watch(&line, |referee| {
            peak = referee.memory_mib("VmHWM").unwrap_or(peak)
        });
        assert_eq!(run.faults(), 0);
        fs::remove_dir_all(rig.path("crowd")).unwrap();
        rig.forget_runs();
        let seconds = run.seconds;
        println!("  {bots} bots, sandbox {sandbox}: {seconds:.1} s and {peak:.1} MiB");
        (seconds / bots as f64, peak)
    };
    let (few, many, free) = (play(400, "on"), play(1600, "on"), play(1600, "off"));
    println!(
        "  time for each confined bot, 1,600 ÷ 400: {:.2}",
        many.0 / few.0
    );
    println!(
        "  peak memory of 1,600, sandbox on ÷ off: {:.2}",
        many.1 / free.1
    );
}
