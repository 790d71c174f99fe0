//! Marking a generated class. `BROADSIDE_BENCH_CLASS` gives another size than 200.

use std::fs;

use serde_json::Value;

use crate::rig::Rig;

/// Each starter's file of strategy, and how it begins a comment.
const LANGUAGES: [(&str, &str, &str); 5] = [
    ("python", "strategy.py", "#"),
    ("javascript", "strategy.js", "//"),
    ("java", "Strategy.java", "//"),
    ("c", "strategy.c", "//"),
    ("cpp", "strategy.hpp", "//"),
];

/// Every fifth student hands in one of these, in turn.
const TROUBLE: [(&str, &str); 8] = [
    ("bot.c", "int main() { return oops; }"),
    ("bot.py", "import time\ntime.sleep(60)"),
    ("report.pdf", "%PDF"),
    ("bot.py", "input()\nraise ValueError"),
    ("bot.zip", "not a zip"),
    ("bot.py", "for _ in range(10**6): print('{', flush=True)"),
    (
        "bot.py",
        "import time\nend = time.time() + 60\nwhile time.time() < end: pass",
    ),
    ("bot.py", "print(open('../../../grading.json').read())"),
];

const OWN_ITEMS: &str = "rules = 'salvo'
start_time = '2s'
time_bank = '0s'
item = [
  { name = 'Protocol', points = 20, check = true },
  { name = 'Random', points = 30, opponent = 'builtin:random', games = 50, zero = 0.3, full = 0.95 },
  { name = 'Fleets', points = 40, fleets = 100, zero = 34, full = 20 },
";
const LEAGUE: &str = "{ name = 'League', points = 10, league = true, opponents = 10, games = 10, zero = 0, full = 0.8 }";

pub fn class(rig: &Rig) {
    let size = std::env::var("BROADSIDE_BENCH_CLASS").map_or(200, |size| size.parse().unwrap());
    fs::write(rig.path("own.toml"), format!("{OWN_ITEMS}]")).unwrap();
    fs::write(rig.path("whole.toml"), format!("{OWN_ITEMS}{LEAGUE}]")).unwrap();
    let [first, second] = [(); 2].map(|()| mark(rig, size, "whole.toml").1);
    assert_eq!((first.len(), &first), (size, &second));
    println!("  the same marks both times");
    let sizes = [size / 5, size];
    let [small, large] = sizes.map(|size| mark(rig, size, "own.toml").0 / size as f64);
    println!(
        "  without the league, a student of {} takes {:.2} times as long as one of {}",
        sizes[1],
        large / small,
        sizes[0]
    );
}

/// Only the first marking finds the build cache empty. Gives the seconds, and each student's points.
fn mark(rig: &Rig, size: usize, rubric: &str) -> (f64, Vec<Value>) {
    rig.forget_runs();
    let mut peak: f64 = 0.0;
    let line = format!(
        "grade {} --rubric {rubric} --seed bench",
        generate(rig, size)
    );
    let measured = rig.watch(&line, |referee| {
        peak = peak.max(referee.memory_mib("VmHWM").unwrap_or(0.0));
    });
    let students = measured.result["students"].as_array().unwrap();
    let troubled = students.iter().filter(|it| !it["problem"].is_null());
    println!(
        "  {size} students, {} with a problem, by {rubric}: {:.0} s on {} cores; the referee's peak {peak:.0} MiB",
        troubled.count(),
        measured.seconds,
        rig.cores
    );
    let points = students.iter().map(|it| it["points"].clone());
    (measured.seconds, points.collect())
}

/// Laid out as Moodle does. No two submissions are the same, so each is built.
fn generate(rig: &Rig, size: usize) -> String {
    let class = format!("class-{size}");
    let _ = fs::remove_dir_all(rig.path(&class));
    for number in 0..size {
        let folder = format!("{class}/Student_{number}_assignsubmission_file");
        let (file, text) = if number % 5 == 4 {
            fs::create_dir_all(rig.path(&folder)).unwrap();
            let (file, text) = TROUBLE[number / 5 % TROUBLE.len()];
            (file, text.to_owned())
        } else {
            let (language, file, comment) = LANGUAGES[(number - number / 5) % LANGUAGES.len()];
            let made = rig.command(&format!("new {language} {folder}")).status();
            assert!(made.unwrap().success());
            let text = fs::read_to_string(rig.path(&folder).join(file)).unwrap();
            (file, format!("{text}{comment} student {number}\n"))
        };
        fs::write(rig.path(&folder).join(file), text).unwrap();
    }
    class
}
