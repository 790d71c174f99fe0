//! Splits a child's stdout into replies and stray lines.

use std::ops::Range;

use crate::Failure;
use crate::limits::{LINE_BYTES, OUTPUT_BYTES};
use crate::log::Log;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const READ_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Lines {
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// How many unread bytes are known to hold no newline.
    searched: usize,
    reply: Range<usize>,
    bytes_before_reply: usize,
    /// The last line since `expect_reply` that was not a reply, or nothing.
    pub stray: String,
    pub any_stray: bool,
}

impl Lines {
    /// Forgets the last reply and what came before it.
    pub fn expect_reply(&mut self) {
        self.reply = 0..0;
        self.bytes_before_reply = 0;
        self.stray.clear();
    }

    /// Lets `read` append bytes, and returns their number. Not for use while a reply is held.
    pub fn fill(&mut self, read: impl FnOnce(&mut [u8]) -> usize) -> usize {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.buffer.len() < self.unread.end + READ_BYTES {
            self.buffer.resize(self.unread.end + READ_BYTES, 0);
        }
        let count = read(&mut self.buffer[self.unread.end..]);
        self.unread.end += count;
        count
    }

    /// Ends a last line that has no newline.
    pub fn end_line(&mut self) {
        if !self.unread.is_empty() {
            self.fill(|space| {
                space[0] = b'\n';
                1
            });
        }
    }

    /// Consumes lines up to the next reply, and tells whether there is one.
    pub fn find_reply(&mut self, log: &mut Log) -> Result<bool, Failure> {
        while let Some(line) = self.next_line()? {
            self.bytes_before_reply += line.len() + 1;
            if self.bytes_before_reply > OUTPUT_BYTES {
                return Err(Failure::TooMuchOutput);
            }
            let content = self.trim(line.clone());
            match self.buffer[content.clone()] {
                [] => {}
                [b'{', ..] => {
                    self.reply = content;
                    return Ok(true);
                }
                ref stray => {
                    self.stray.clear();
                    self.stray.push_str(&String::from_utf8_lossy(stray));
                    self.any_stray = true;
                    log.push(&self.buffer[line.start..=line.end]);
                }
            }
        }
        Ok(false)
    }

    fn next_line(&mut self) -> Result<Option<Range<usize>>, Failure> {
        let fresh = &self.unread()[self.searched..];
        let newline = memchr::memchr(b'\n', fresh);
        self.searched += newline.unwrap_or(fresh.len());
        if self.searched > LINE_BYTES {
            return Err(Failure::LineTooLong);
        }
        Ok(newline.map(|_| {
            let line = self.unread.start..self.unread.start + self.searched;
            self.unread.start = line.end + 1;
            self.searched = 0;
            line
        }))
    }

    fn trim(&self, line: Range<usize>) -> Range<usize> {
        let text = self.buffer[line.clone()].trim_ascii_start();
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let text = text.trim_ascii_start();
        let start = line.end - text.len();
        start..start + text.trim_ascii_end().len()
    }

    pub fn reply(&self) -> &[u8] {
        &self.buffer[self.reply.clone()]
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replies(stream: &[u8], piece: usize) -> Result<Vec<String>, Failure> {
        let (mut lines, mut log, mut found) = (Lines::default(), Log::new(64, &[]), Vec::new());
        for bytes in stream.chunks(piece) {
            lines.fill(|space| {
                space[..bytes.len()].copy_from_slice(bytes);
                bytes.len()
            });
            while lines.find_reply(&mut log)? {
                found.push(String::from_utf8_lossy(lines.reply()).into_owned());
                lines.expect_reply();
            }
        }
        Ok(found)
    }

    #[test]
    fn replies_do_not_depend_on_how_the_stream_is_cut() {
        let stream = "\u{feff} {1} \r\n\r\nbanner {\n\t{2}\n{3}\n{4".as_bytes();
        for piece in 1..=stream.len() {
            assert_eq!(replies(stream, piece).unwrap(), ["{1}", "{2}", "{3}"]);
        }
    }

    #[test]
    fn the_line_limit_is_exact() {
        let line = |length| format!("{}\n", "{".repeat(length)).into_bytes();
        assert_eq!(replies(&line(LINE_BYTES), 1000).unwrap().len(), 1);
        let too_long = replies(&line(LINE_BYTES + 1), 1000);
        assert!(matches!(too_long, Err(Failure::LineTooLong)));
    }
}
