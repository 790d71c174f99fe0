//! Text files, in whichever encoding an editor or a spreadsheet saved them.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Reads a file of at most `limit_kib` KiB, with every line ending in `\n`.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<String> {
    let bytes = read_within(path, limit_kib << 10)?;
    if bytes.len() as u64 > limit_kib << 10 {
        let reason = format!("it is larger than the limit of {limit_kib} KiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, reason));
    }
    let file = TextFile::new(&bytes).map_err(io::Error::other)?;
    Ok(with_newlines(&file.text))
}

/// Reads a file, but no more than one byte past `limit`: enough to tell that it is too large.
pub fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text that an editor saved as `bytes`, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    with_newlines(&detect_and_decode(bytes).0)
}

/// The one place where bytes become text. A byte-order mark decides, and is removed.
fn detect_and_decode(bytes: &[u8]) -> (String, &'static Encoding, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding, is_damaged)
}

fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A file that can be written again with parts of its text replaced and every other byte the same.
pub struct TextFile {
    /// The text, with its own line endings.
    pub text: String,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

impl TextFile {
    pub fn new(bytes: &[u8]) -> Result<TextFile, &'static str> {
        let (text, encoding, is_damaged) = detect_and_decode(bytes);
        if is_damaged && [UTF_16LE, UTF_16BE].contains(&encoding) {
            return Err("its UTF-16 is damaged");
        } else if text.chars().take(2).any(|it| it == '\0') {
            return Err("it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8");
        }
        Ok(TextFile {
            text,
            bytes: bytes.to_vec(),
            encoding,
        })
    }

    /// The name of the encoding, unless it is Unicode. No file states its code page, so this is
    /// a guess, and a few names may be too little to go by.
    pub fn code_page(&self) -> Option<&'static str> {
        (self.encoding.output_encoding() != UTF_8).then(|| self.encoding.name())
    }

    /// The bytes with some ranges of the text replaced. The ranges are in order, and each ends
    /// before ASCII or at the end. For a file in a code page, the new text must be ASCII.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> Vec<u8> {
        // Encoding the whole text again would not always give the same bytes, so they are copied.
        let (mut decoder, mut read, mut decoded) = (self.encoding.new_decoder(), 0, 0);
        let ascii_width = self.encode(" ").len();
        let mut byte_offset = |text_offset: usize| {
            if text_offset == self.text.len() {
                return self.bytes.len();
            }
            while decoded < text_offset && read < self.bytes.len() {
                let byte = &self.bytes[read..=read];
                decoded += decoder.decode_to_utf8(byte, &mut [0; 32], false).2;
                read += 1;
            }
            // A broken character is decoded only together with the ASCII after it.
            read - decoded.saturating_sub(text_offset) * ascii_width
        };
        let (mut edited, mut copied) = (Vec::new(), 0);
        for (range, new) in edits {
            edited.extend(&self.bytes[copied..byte_offset(range.start)]);
            edited.extend(self.encode(&new));
            copied = byte_offset(range.end);
        }
        [&edited, &self.bytes[copied..]].concat()
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let units = text.encode_utf16();
        match self.encoding {
            it if it == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        read_text(file.path(), 1).map_err(|cause| cause.to_string())
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved: [&[u8]; 5] = [
            b"Zo\xc3\xa9\n",
            b"\xef\xbb\xbfZo\xc3\xa9\r\n",
            b"Zo\xe9\r",
            b"\xff\xfeZ\0o\0\xe9\0\r\0\n\0",
            b"\xfe\xff\0Z\0o\0\xe9\0\n",
        ];
        for bytes in saved {
            assert_eq!(read(bytes).unwrap(), "Zoé\n", "{bytes:?}");
        }
        assert!(read(b"a\0\xe9\0").unwrap_err().contains("save it as UTF-8"));
        assert_eq!(read(b"stray\0").unwrap(), "stray\0");
    }

    #[test]
    fn an_edit_leaves_the_bytes_of_broken_characters_alone() {
        let file = TextFile::new(b"\xef\xbb\xbf\xc3,old\xe2\x82,\xff").unwrap();
        let cell = file.text.find("old").unwrap()..file.text.rfind(',').unwrap();
        let edited = file.edited([(cell, "7".into())]);
        assert_eq!(edited, b"\xef\xbb\xbf\xc3,7,\xff");
    }

    #[test]
    fn the_limit_is_exact_and_named() {
        assert!(read(&[b'a'; 1024]).is_ok());
        assert!(read(&[b'a'; 1025]).unwrap_err().contains("limit of 1 KiB"));
    }
}
