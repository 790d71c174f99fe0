//! This program beside an earlier release, whose absolute path is in `BROADSIDE_BENCH_RELEASE`.

use std::fs;

use crate::class::{Rubric, generate, mark, size};
use crate::rig::{Rig, compare};
use crate::speed::league_rate;

pub fn release(rig: &Rig) {
    let Some(program) = std::env::var_os("BROADSIDE_BENCH_RELEASE") else {
        return println!("  skipped: BROADSIDE_BENCH_RELEASE names no program");
    };
    let earlier = Rig::new(program.into());
    for jobs in [1, rig.cores] {
        let rate = |rig| league_rate(rig, jobs, &format!("--rounds {}", 6 * jobs));
        compare(
            &format!("replies ÷ the release's, {jobs} of {} cores", rig.cores),
            "a second",
            || rate(rig),
            || rate(&earlier),
        );
    }
    let [old_class, new_class] = [&earlier, rig].map(|rig| generate(rig, size()));
    let (seconds_then, results_then) = mark(&earlier, &old_class, Rubric::Whole);
    for (class, whose) in [(new_class, "today's"), (old_class, "the release's")] {
        let _ = fs::remove_dir_all(rig.path("cache"));
        let (seconds, results) = mark(rig, &class, Rubric::Whole);
        assert_eq!(results, results_then);
        println!(
            "  a class made from {whose} starters ÷ the release's time: {:.2}, with the same results",
            seconds / seconds_then
        );
    }
}
