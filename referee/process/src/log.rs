//! A log of bounded size: the start and the end of what a child wrote.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::log_paths::LogPaths;

/// Log text, with the mark that was set when it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogChunk {
    pub mark: u32,
    pub text: String,
    /// Text was left out just before this, or within it, from this mark on.
    pub gap_from: Option<u32>,
}

/// Bytes in order, and the mark and length of each run of them.
#[derive(Default)]
struct Marked {
    bytes: VecDeque<u8>,
    runs: VecDeque<(u32, usize)>,
}

impl Marked {
    fn push(&mut self, mark: u32, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        self.bytes.extend(bytes);
        match self.runs.back_mut() {
            Some((last, length)) if *last == mark => *length += bytes.len(),
            _ => self.runs.push_back((mark, bytes.len())),
        }
    }

    fn drop_front(&mut self, mut count: usize) {
        self.bytes.drain(..count);
        while let Some((_, length)) = self.runs.front_mut() {
            if *length > count {
                *length -= count;
                return;
            }
            count -= *length;
            self.runs.pop_front();
        }
    }

    /// Takes out each run, with its mark.
    fn drain(&mut self) -> impl Iterator<Item = (u32, Vec<u8>)> {
        let run = |(mark, length)| (mark, self.bytes.drain(..length).collect());
        self.runs.drain(..).map(run)
    }
}

/// Is given all of a log as it is read, what the log leaves out too.
pub type LogEcho = Box<dyn FnMut(&[u8]) + Send>;

#[derive(Default)]
pub(crate) struct Log {
    pub mark: u32,
    pub echo: Option<LogEcho>,
    paths: LogPaths,
    pub end_bytes: usize,
    head: Marked,
    tail: Marked,
    left_out: u64,
}

impl Log {
    pub fn new(end_bytes: usize, paths: &[(PathBuf, PathBuf)]) -> Self {
        Self {
            paths: LogPaths::new(paths),
            end_bytes,
            ..Self::default()
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let text = self.paths.replace(bytes);
        self.keep(&text);
    }

    fn keep(&mut self, bytes: &[u8]) {
        if let Some(echo) = &mut self.echo {
            echo(bytes);
        }
        let room = self.end_bytes.saturating_sub(self.head.bytes.len());
        let (head, rest) = bytes.split_at(room.min(bytes.len()));
        self.head.push(self.mark, head);
        let (skipped, tail) = rest.split_at(rest.len().saturating_sub(self.end_bytes));
        let displaced = (self.tail.bytes.len() + tail.len()).saturating_sub(self.end_bytes);
        self.tail.drop_front(displaced);
        self.tail.push(self.mark, tail);
        self.left_out += (skipped.len() + displaced) as u64;
    }

    /// Empties the log.
    pub fn take(&mut self) -> Vec<LogChunk> {
        if !self.paths.held.is_empty() {
            let held = std::mem::take(&mut self.paths.held);
            self.keep(&held);
        }
        if self.head.runs.is_empty() {
            return Vec::new();
        }
        let mut gap = None;
        if let (1.., Some(&(mark, _))) = (self.left_out, self.tail.runs.front()) {
            let newline = match self.head.bytes.back() {
                Some(b'\n') => "",
                _ => "\n",
            };
            let marker = format!("{newline}[… {} bytes left out …]\n", self.left_out);
            let from = self.head.runs.back().map(|&(from, _)| from);
            self.head.push(mark, marker.as_bytes());
            gap = from.map(|from| (self.head.runs.len() - 1, from));
        }
        self.left_out = 0;
        for (mark, run) in self.tail.drain() {
            self.head.push(mark, &run);
        }
        let chunk = |(at, (mark, run)): (usize, (u32, Vec<u8>))| LogChunk {
            mark,
            text: String::from_utf8_lossy(&run).into_owned(),
            gap_from: gap.and_then(|(marked, from)| (marked == at).then_some(from)),
        };
        self.head.drain().enumerate().map(chunk).collect()
    }

    /// Whether the log holds what a language's runtime says when an allocation fails.
    pub fn reports_lack_of_memory(&self) -> bool {
        const SIGNS: [&str; 8] = [
            "MemoryError",
            "OutOfMemoryException",
            "Out of memory",
            "std::bad_alloc",
            "memory allocation of",
            "out of memory",
            "Cannot allocate memory",
            "allocation failed",
        ];
        let ends = self.head.bytes.iter().chain(&self.tail.bytes);
        let bytes: Vec<u8> = ends.copied().collect();
        let text = String::from_utf8_lossy(&bytes);
        SIGNS.iter().any(|sign| text.contains(sign))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(mark: u32, text: &str) -> LogChunk {
        let (text, gap_from) = (text.into(), None);
        LogChunk {
            mark,
            text,
            gap_from,
        }
    }

    #[test]
    fn a_character_across_head_and_tail_stays_whole() {
        let mut log = Log::new(4, &[]);
        log.push("abcé".as_bytes());
        assert_eq!(log.take(), [chunk(0, "abcé")]);
        assert_eq!(log.take().capacity(), 0);
    }

    #[test]
    fn the_middle_is_counted_and_the_ends_keep_their_marks() {
        let mut log = Log::new(4, &[]);
        for (mark, text) in [(1, "ab"), (2, "cdefghijk"), (3, "lmn"), (4, "op")] {
            log.mark = mark;
            log.push(text.as_bytes());
        }
        let mut gap = chunk(3, "\n[… 8 bytes left out …]\nmn");
        gap.gap_from = Some(2);
        let expected = [chunk(1, "ab"), chunk(2, "cd"), gap, chunk(4, "op")];
        assert_eq!(log.take(), expected);
    }

    #[test]
    fn paths_are_replaced_in_order_wherever_the_text_is_cut() {
        let paths = [
            ("/tmp/a", "/copy"),
            ("/copy/ada", "/ada"),
            ("/top", std::path::MAIN_SEPARATOR_STR),
        ];
        let paths = paths.map(|(real, shown)| (real.into(), shown.into()));
        let text = "in /tmp/a/ada/bot.py, /top/x and /tmp/b /tm";
        for cut in 0..text.len() {
            let mut log = Log::new(100, &paths);
            log.push(&text.as_bytes()[..cut]);
            log.push(&text.as_bytes()[cut..]);
            let expected = chunk(0, "in /ada/bot.py, /x and /tmp/b /tm");
            assert_eq!(log.take(), [expected], "{cut}");
        }
    }
}
