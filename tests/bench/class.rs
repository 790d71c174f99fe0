//! Marking a generated class. `BROADSIDE_BENCH_CLASS` gives another size than 200.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::rig::{Rig, compare};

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

pub enum Rubric {
    Whole,
    WithoutLeague,
}

pub fn size() -> usize {
    std::env::var("BROADSIDE_BENCH_CLASS").map_or(200, |size| size.parse().unwrap())
}

pub fn class(rig: &Rig) {
    let size = size();
    let class = generate(rig, size);
    let [first, second] = [(); 2].map(|()| mark(rig, &class, Rubric::Whole).1);
    assert_eq!((first.len(), &first), (size, &second));
    let different = BTreeSet::from_iter(first.iter().map(|student| student.to_string()));
    println!(
        "  the same results on every item both times, {} different ones",
        different.len()
    );
    let sizes = [size / 5, 2 * size / 5, size];
    let each =
        sizes.map(|size| mark(rig, &generate(rig, size), Rubric::WithoutLeague).0 / size as f64);
    for (size, seconds) in sizes.iter().zip(each).skip(1) {
        let (ratio, fewest) = (seconds / each[0], sizes[0]);
        println!(
            "  without the league, a student of {size} takes {ratio:.2} times as long as one of {fewest}"
        );
    }
}

/// What a submission that dies as it starts costs, against one that plays all its games.
pub fn failed_import(rig: &Rig) {
    for name in ["working", "dying"] {
        assert!(
            rig.command(&format!("new python {name}"))
                .status()
                .unwrap()
                .success()
        );
    }
    fs::write(rig.path("dying/strategy.py"), "import no_such_library").unwrap();
    fs::write(rig.path("rubric.toml"), format!("{OWN_ITEMS}]")).unwrap();
    let milliseconds = |bot: &str| {
        1e3 * rig
            .run(&format!("grade {bot} --rubric rubric.toml"))
            .seconds
    };
    compare(
        "marking a bot that dies on an import ÷ one that plays",
        "ms",
        || milliseconds("dying"),
        || milliseconds("working"),
    );
}

/// Only the first marking finds the build cache empty. Gives the seconds, and each student's results.
pub fn mark(rig: &Rig, class: &Path, rubric: Rubric) -> (f64, Vec<Value>) {
    rig.forget_runs();
    let (league, title) = match rubric {
        Rubric::Whole => (LEAGUE, "with the league"),
        Rubric::WithoutLeague => ("", "without the league"),
    };
    fs::write(rig.path("rubric.toml"), format!("{OWN_ITEMS}{league}]")).unwrap();
    let (mut looks, mut own_peak, mut family_peak, mut cpu) = (0, 0.0, 0.0, (0.0, 0.0));
    let class = shlex::try_quote(class.to_str().unwrap()).unwrap();
    let measured = rig.watch(
        &format!("grade {class} --rubric rubric.toml --seed bench"),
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
        "  {} students, {} with a problem, {title}: {:.0} s on {} cores, {:.0}% of the CPU time the referee's; \
         peak {own_peak:.0} MiB, or {family_peak:.0} MiB with bots and compilers",
        students.len(),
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
pub fn generate(rig: &Rig, size: usize) -> PathBuf {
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
    rig.path(&class)
}
