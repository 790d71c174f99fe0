//! Shows the lines between the referee and a bot as they pass.

use broadside_process::LogEcho;

/// A log line is shown in pieces once it passes this.
const LONGEST_LOG_LINE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traffic {
    ToBot,
    FromBot,
    Log,
}

/// Takes a bot's name and one line, raw and without its newline.
pub type Watch = fn(&str, Traffic, &str);

/// Shows one bot's lines, if the run is watched.
#[derive(Clone, Default)]
pub(super) struct Watcher {
    pub name: String,
    pub watch: Option<Watch>,
}

impl Watcher {
    pub fn show(&self, traffic: Traffic, lines: &[u8]) {
        let Some(watch) = self.watch else { return };
        for line in String::from_utf8_lossy(lines).lines() {
            watch(&self.name, traffic, line);
        }
    }

    /// Takes a log in pieces of any length.
    pub fn log_reader(&self) -> Option<LogEcho> {
        self.watch?;
        let mut lines = LogLines {
            watcher: self.clone(),
            unended: Vec::new(),
        };
        Some(Box::new(move |bytes| lines.push(bytes)))
    }
}

struct LogLines {
    watcher: Watcher,
    unended: Vec<u8>,
}

impl LogLines {
    fn push(&mut self, bytes: &[u8]) {
        self.unended.extend(bytes);
        let whole = match self.unended.iter().rposition(|&byte| byte == b'\n') {
            Some(newline) => newline + 1,
            None if self.unended.len() > LONGEST_LOG_LINE => self.unended.len(),
            None => return,
        };
        self.watcher.show(Traffic::Log, &self.unended[..whole]);
        self.unended.drain(..whole);
    }
}

impl Drop for LogLines {
    fn drop(&mut self) {
        self.watcher.show(Traffic::Log, &self.unended);
    }
}
