//! Marking a generated class. `BROADSIDE_BENCH_CLASS` gives another size than 200.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::rig::Rig;

/// Each starter's file of strategy, and the words in it that begin to seed its play.
const LANGUAGES: [(&str, &str, &str); 5] = [
    ("python", "strategy.py", "random.Random("),
    ("javascript", "strategy.js", "new Random(BigInt("),
    ("java", "Strategy.java", "new Random("),
    ("c", "strategy.c", "(Random){"),
    ("cpp", "strategy.hpp", "), random_("),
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
    let different = BTreeSet::from_iter(first.iter().map(|student| student.to_string()));
    println!(
        "  the same results on every item both times, {} different ones",
        different.len()
    );
    let sizes = [size / 5, 2 * size / 5, size];
    let each = sizes.map(|size| mark(rig, size, "own.toml").0 / size as f64);
    for (size, seconds) in sizes.iter().zip(each).skip(1) {
        let (ratio, fewest) = (seconds / each[0], sizes[0]);
        println!(
            "  without the league, a student of {size} takes {ratio:.2} times as long as one of {fewest}"
        );
    }
}

/// Only the first marking finds the build cache empty. Gives the seconds, and each student's results.
fn mark(rig: &Rig, size: usize, rubric: &str) -> (f64, Vec<Value>) {
    rig.forget_runs();
    let (mut looks, mut own_peak, mut family_peak, mut cpu) = (0, 0.0, 0.0, (0.0, 0.0));
    let class = generate(rig, size);
    let measured = rig.watch(
        &format!("grade {class} --rubric {rubric} --seed bench"),
        |referee| {
            own_peak = referee.memory_mib("VmHWM").unwrap_or(own_peak);
            looks += 1;
            if looks % 40 == 0 {
                family_peak = referee.memory_with_descendants_mib().max(family_peak);
                cpu = referee.cpu().unwrap_or(cpu);
            }
        },
    );
    let students = measured.result["students"].as_array().unwrap();
    let troubled = students.iter().filter(|it| !it["problem"].is_null());
    println!(
        "  {size} students, {} with a problem, by {rubric}: {:.0} s on {} cores, {:.0}% of the CPU time the referee's; \
         peak {own_peak:.0} MiB, or {family_peak:.0} MiB with bots and compilers",
        troubled.count(),
        measured.seconds,
        rig.cores,
        100.0 * cpu.0 / (cpu.0 + cpu.1),
    );
    let results = |student: &Value| {
        let items = student["items"].as_array().unwrap().iter();
        items
            .map(|item| json!([item["points"], item["result"]]))
            .collect()
    };
    (measured.seconds, students.iter().map(results).collect())
}

/// Laid out as Moodle does. Each working bot has a seed of its own, so it is built and plays by itself.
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
            let (language, file, seeding) = LANGUAGES[(number - number / 5) % LANGUAGES.len()];
            let made = rig.command(&format!("new {language} {folder}")).status();
            assert!(made.unwrap().success());
            let text = fs::read_to_string(rig.path(&folder).join(file)).unwrap();
            assert!(text.contains(seeding), "{file} no longer says {seeding}");
            (
                file,
                text.replace(seeding, &format!("{seeding}{number} + ")),
            )
        };
        fs::write(rig.path(&folder).join(file), text).unwrap();
    }
    class
}
