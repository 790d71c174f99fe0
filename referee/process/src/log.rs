//! A log of bounded size: the start and the end of what a child wrote.

use std::collections::VecDeque;

/// Log text, with the mark that was set when it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogChunk {
    pub mark: u32,
    pub text: String,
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

    fn move_to(&mut self, other: &mut Self) {
        for (mark, length) in self.runs.drain(..) {
            other.push(mark, &self.bytes.drain(..length).collect::<Vec<_>>());
        }
    }
}

/// Is given all of a log as it is read, what the log leaves out too.
pub type LogEcho = Box<dyn FnMut(&[u8]) + Send>;

pub(crate) struct Log {
    pub mark: u32,
    pub echo: Option<LogEcho>,
    end_bytes: usize,
    head: Marked,
    tail: Marked,
    left_out: u64,
}

impl Log {
    pub fn new(end_bytes: usize) -> Self {
        Self {
            mark: 0,
            echo: None,
            end_bytes,
            head: Marked::default(),
            tail: Marked::default(),
            left_out: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        if let Some(echo) = &mut self.echo {
            echo(bytes);
        }
        let room = self.end_bytes - self.head.bytes.len();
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
        if self.head.runs.is_empty() {
            return Vec::new();
        }
        if let (1.., Some(&(mark, _))) = (self.left_out, self.tail.runs.front()) {
            let newline = match self.head.bytes.back() {
                Some(b'\n') => "",
                _ => "\n",
            };
            let marker = format!("{newline}[… {} bytes left out …]\n", self.left_out);
            self.head.push(mark, marker.as_bytes());
        }
        self.left_out = 0;
        self.tail.move_to(&mut self.head);
        let Marked { bytes, runs } = &mut self.head;
        let chunk = |(mark, length)| {
            let run: Vec<u8> = bytes.drain(..length).collect();
            let text = String::from_utf8_lossy(&run).into_owned();
            LogChunk { mark, text }
        };
        runs.drain(..).map(chunk).collect()
    }

    /// Whether the log holds what a language's runtime says when an allocation fails.
    pub fn reports_lack_of_memory(&self) -> bool {
        const SIGNS: [&str; 6] = [
            "MemoryError",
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

    fn taken(log: &mut Log) -> Vec<(u32, String)> {
        let chunks = log.take().into_iter();
        chunks.map(|chunk| (chunk.mark, chunk.text)).collect()
    }

    #[test]
    fn a_character_across_head_and_tail_stays_whole() {
        let mut log = Log::new(4);
        log.push("abcé".as_bytes());
        assert_eq!(taken(&mut log), [(0, "abcé".into())]);
        assert_eq!(log.take().capacity(), 0);
    }

    #[test]
    fn the_middle_is_counted_and_the_ends_keep_their_marks() {
        let mut log = Log::new(4);
        for (mark, text) in [(1, "ab"), (2, "cdefghijk"), (3, "lmn"), (4, "op")] {
            log.mark = mark;
            log.push(text.as_bytes());
        }
        let expected = [
            (1, "ab".into()),
            (2, "cd".into()),
            (3, "\n[… 8 bytes left out …]\nmn".into()),
            (4, "op".into()),
        ];
        assert_eq!(taken(&mut log), expected);
    }
}
