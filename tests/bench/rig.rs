//! Runs the real binary as a user would, and watches it from outside.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub struct Rig {
    program: PathBuf,
    folder: TempDir,
    pub cores: usize,
}

pub struct Measured {
    pub seconds: f64,
    pub result: Value,
}

impl Rig {
    pub fn new(program: PathBuf) -> Rig {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for program in ["bare", "instant", "planted"] {
            let source =
                Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/bench/{program}.c"));
            let mut compiler = Command::new("cc");
            compiler
                .args(["-O2", "-Wall", "-Wextra", "-Werror", "-pthread"])
                .args(["-o", program])
                .arg(source);
            assert!(compiler.current_dir(&folder).status().unwrap().success());
        }
        Rig {
            program,
            folder,
            cores: std::thread::available_parallelism().unwrap().get(),
        }
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join(inside)
    }

    /// The seconds that `bare` takes, on so many cores at once.
    pub fn bare(&self, work: &str, count: u64, cores: usize) -> f64 {
        let start = |core: usize| {
            let mut command = Command::new(self.path("bare"));
            command.args([work, &count.to_string(), &core.to_string()]);
            // Cargo's library path would make every dynamic program slower to start.
            command
                .env_remove("LD_LIBRARY_PATH")
                .stdout(Stdio::piped())
                .spawn()
                .unwrap()
        };
        let children: Vec<_> = (0..cores).map(start).collect();
        let printed = children
            .into_iter()
            .map(|child| child.wait_with_output().unwrap().stdout);
        printed
            .map(|text| String::from_utf8(text).unwrap().trim().parse().unwrap())
            .fold(0.0, f64::max)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(&self.folder);
        command
            .env_remove("LD_LIBRARY_PATH")
            .env("BROADSIDE_CACHE", self.path("cache"));
        command.stdout(File::create(self.path("stdout")).unwrap());
        command.stderr(File::create(self.path("stderr")).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Measured {
        self.measure(line, None)
    }

    /// Looks at the referee every few milliseconds while it runs.
    pub fn watch(&self, line: &str, mut look: impl FnMut(&Referee)) -> Measured {
        self.measure(line, Some(&mut look))
    }

    fn measure(&self, line: &str, mut look: Option<&mut dyn FnMut(&Referee)>) -> Measured {
        let mut command = self.command(&format!("{line} --format json"));
        let begun = Instant::now();
        let mut child = command.spawn().unwrap();
        while let Some(look) = look
            .as_mut()
            .filter(|_| child.try_wait().unwrap().is_none())
        {
            look(&Referee(child.id()));
            std::thread::sleep(Duration::from_millis(5));
        }
        let status = child.wait().unwrap();
        let seconds = begun.elapsed().as_secs_f64();
        assert!(
            status.success(),
            "{}",
            fs::read_to_string(self.path("stderr")).unwrap()
        );
        let result = serde_json::from_slice(&fs::read(self.path("stdout")).unwrap()).unwrap();
        Measured { seconds, result }
    }

    pub fn forget_runs(&self) {
        let _ = fs::remove_dir_all(self.path("broadside-runs"));
    }
}

impl Measured {
    /// Of a run made with `--times`, in which nobody may have faulted.
    pub fn replies_a_second(&self) -> f64 {
        assert_eq!(self.result["faults"], serde_json::json!([]));
        let bots = self.result["reply_times"].as_array().unwrap().iter();
        bots.map(|bot| bot["replies"].as_f64().unwrap())
            .sum::<f64>()
            / self.seconds
    }

    pub fn faults(&self) -> u64 {
        let rows = self.result["standings"].as_array().unwrap().iter();
        let counts = rows.flat_map(|row| row["fault_counts"].as_object().unwrap().values());
        counts.map(|count| count.as_u64().unwrap()).sum()
    }
}

/// A running referee, by its process id. Each look gives `None` once it has ended.
pub struct Referee(pub u32);

impl Referee {
    /// `VmRSS` or `VmHWM`.
    pub fn memory_mib(&self, field: &str) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0)).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
    }

    pub fn descriptors(&self) -> Option<usize> {
        Some(fs::read_dir(format!("/proc/{}/fd", self.0)).ok()?.count())
    }

    pub fn children(&self) -> usize {
        parentage()
            .iter()
            .filter(|(_, parent)| *parent == self.0)
            .count()
    }

    /// Pages that several of them share are counted for each.
    pub fn memory_with_descendants_mib(&self) -> f64 {
        let (parentage, mut unvisited, mut total) = (parentage(), vec![self.0], 0.0);
        while let Some(id) = unvisited.pop() {
            total += Referee(id).memory_mib("VmRSS").unwrap_or(0.0);
            let children = parentage.iter().filter(|(_, parent)| *parent == id);
            unvisited.extend(children.map(|(child, _)| child));
        }
        total
    }

    /// Its own CPU time, and that of the bots that it has reaped, in ticks.
    pub fn cpu(&self) -> Option<(f64, f64)> {
        let field = |number| stat_field(Path::new(&format!("/proc/{}", self.0)), number);
        Some((field(14)? + field(15)?, field(16)? + field(17)?))
    }
}

/// The id of every process, and of its parent.
fn parentage() -> Vec<(u32, u32)> {
    let ids = |process: fs::DirEntry| {
        let id = process.file_name().to_str()?.parse().ok()?;
        Some((id, stat_field(&process.path(), 4)? as u32))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(ids)
        .collect()
}

/// Fields are numbered as in proc(5).
fn stat_field(process: &Path, number: usize) -> Option<f64> {
    let stat = fs::read_to_string(process.join("stat")).ok()?;
    stat.rsplit_once(')')?
        .1
        .split_whitespace()
        .nth(number - 3)?
        .parse()
        .ok()
}

pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// Measures two things in turn, and prints the median of their ratios with its spread.
pub fn compare(
    title: &str,
    unit: &str,
    mut ours: impl FnMut() -> f64,
    mut limit: impl FnMut() -> f64,
) {
    const RUNS: usize = 9;
    let (ours, limits): (Vec<f64>, Vec<f64>) = (0..RUNS).map(|_| (ours(), limit())).unzip();
    let mut ratios: Vec<f64> = ours
        .iter()
        .zip(&limits)
        .map(|(ours, limit)| ours / limit)
        .collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "  {title}: {:.2} (from {:.2} to {:.2}); {:.0} against {:.0} {unit}",
        median(&ratios),
        ratios[0],
        ratios[RUNS - 1],
        median(&ours),
        median(&limits),
    );
}
