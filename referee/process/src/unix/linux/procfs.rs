//! Reads `/proc`. The formats are those of proc(5).

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::sync::OnceLock;
use std::time::Duration;

use super::{Pid, unless_gone};

/// The unit of times in `stat`, which is fixed on x86-64 and ARM64.
const TICK: Duration = Duration::from_millis(10);
/// Past this many ids, listing the processes costs less than trying each id.
const MOST_IDS_TO_TRY: Pid = 1024;

/// A whole file, or `None` if its process has gone. Most fit in a page, but `status` lists groups.
pub(super) fn read(path: &str) -> io::Result<Option<String>> {
    let mut bytes = Vec::with_capacity(4096);
    // Through `take`, since a `File` would first ask for a size, which these do not have.
    let whole = |file: File| file.take(u64::MAX).read_to_end(&mut bytes);
    let count = unless_gone(File::open(path).and_then(whole))?;
    Ok(count.map(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The entries of a folder whose names are numbers.
pub(super) fn ids_in(path: &str) -> io::Result<Vec<Pid>> {
    let entries = unless_gone(fs::read_dir(path))?.into_iter().flatten();
    let id = |entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok();
    Ok(entries.map_while(Result::ok).filter_map(id).collect())
}

/// The `index`th number of a file that is kept open.
fn number_in(file: &File, index: usize) -> Option<u64> {
    let mut buffer = [0; 128];
    let count = file.read_at(&mut buffer, 0).ok()?;
    let mut words = str::from_utf8(&buffer[..count]).ok()?.split_whitespace();
    words.nth(index)?.parse().ok()
}

/// The id that the kernel last gave to a process or thread.
pub(super) fn newest_id() -> Option<Pid> {
    static LOAD: OnceLock<Option<File>> = OnceLock::new();
    let file = LOAD.get_or_init(|| File::open("/proc/loadavg").ok());
    number_in(file.as_ref()?, 4)?.try_into().ok()
}

/// Ids that include every process started since `older` was the newest, which must be so recent
/// that the ids cannot have gone full circle.
pub(super) fn ids_after(older: Pid) -> io::Result<Vec<Pid>> {
    match newest_id() {
        Some(newest) if (0..=MOST_IDS_TO_TRY).contains(&(newest - older)) => {
            Ok((older + 1..=newest).collect())
        }
        _ => ids_in("/proc"),
    }
}

/// How long the calling thread has been ready to run without a core.
pub(crate) fn time_queued() -> Duration {
    thread_local! {
        static SCHEDSTAT: Option<File> = File::open("/proc/thread-self/schedstat").ok();
    }
    let nanos = SCHEDSTAT.with(|file| number_in(file.as_ref()?, 1));
    Duration::from_nanos(nanos.unwrap_or(0))
}

/// What `stat` says of a thread and its process.
pub(super) struct Stat {
    pub name: String,
    pub state: char,
    pub parent: Pid,
    /// The CPU time of the children that the process has reaped.
    pub reaped_cpu: Duration,
    pub threads: usize,
    pub start_time: u64,
}

impl Stat {
    pub fn of(process: Pid, thread: Pid) -> io::Result<Option<Self>> {
        let text = read(&format!("/proc/{process}/task/{thread}/stat"))?;
        Ok(text.as_deref().and_then(Self::parse))
    }

    fn parse(text: &str) -> Option<Self> {
        // A program chooses its own name, brackets and all.
        let (name, rest) = text.split_once('(')?.1.rsplit_once(')')?;
        let fields: Vec<&str> = rest.split_whitespace().take(20).collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        Some(Self {
            name: name.to_owned(),
            state: fields.first()?.chars().next()?,
            parent: number(4)? as Pid,
            reaped_cpu: TICK * (number(16)? + number(17)?) as u32,
            threads: number(20)? as usize,
            start_time: number(22)?,
        })
    }
}

/// How long a thread has run, and how long it has queued for a core.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub ran: Duration,
    pub queued: Duration,
}

impl Times {
    /// Both are zero for a thread that has gone.
    pub fn of(process: Pid, thread: Pid) -> io::Result<Self> {
        let text = read(&format!("/proc/{process}/task/{thread}/schedstat"))?.unwrap_or_default();
        let nanos = |index| text.split(' ').nth(index)?.parse().ok();
        let [ran, queued] = [0, 1].map(|index| Duration::from_nanos(nanos(index).unwrap_or(0)));
        Ok(Self { ran, queued })
    }
}

/// The bytes on a line such as `VmRSS: 1234 kB`, or 0.
pub(super) fn bytes_of(text: &str, name: &str) -> u64 {
    let value = |line: &str| {
        let kib = line.strip_prefix(name)?.strip_prefix(':')?;
        kib.strip_suffix("kB")?.trim().parse::<u64>().ok()
    };
    text.lines().find_map(value).unwrap_or(0) * 1024
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_status_is_read_to_its_end() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let groups = "1000 ".repeat(5000);
        fs::write(&file, format!("Groups:\t{groups}\nVmRSS:\t 3 kB\n")).unwrap();
        let status = read(file.path().to_str().unwrap()).unwrap().unwrap();
        assert_eq!(bytes_of(&status, "VmRSS"), 3072);
    }

    #[test]
    fn a_name_cannot_forge_the_fields_after_it() {
        let text = "7 (a) R 1 (b) S 5 7 7 0 -1 0 0 0 0 0 1 2 30 4 20 0 3 0 999 0";
        let stat = Stat::parse(text).unwrap();
        assert_eq!((stat.name.as_str(), stat.state), ("a) R 1 (b", 'S'));
        assert_eq!((stat.parent, stat.threads, stat.start_time), (5, 3, 999));
        assert_eq!(stat.reaped_cpu, Duration::from_millis(340));
    }
}
