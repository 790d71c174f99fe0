//! Text files, in whichever encoding an editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a file of at most `limit_kib` KiB, with every line ending in `\n`.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<String> {
    let limit = limit_kib * 1024;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let reason = format!("it is larger than the limit of {limit_kib} KiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(decode(&bytes))
}

/// The text that an editor saved as `bytes`, with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess, and removes it.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> io::Result<String> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(file.path(), bytes)?;
        read_text(file.path(), 1)
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let saved: [&[u8]; 6] = [
            b"a\xc3\xa9\n",
            b"\xef\xbb\xbfa\xc3\xa9\r\n",
            b"a\xe9\r",
            b"\xff\xfea\0\xe9\0\r\0\n\0",
            b"a\0\xe9\0\n\0",
            b"\xfe\xff\0a\0\xe9\0\n",
        ];
        for bytes in saved {
            assert_eq!(read(bytes).unwrap(), "aé\n", "{bytes:?}");
        }
    }

    #[test]
    fn the_limit_is_exact_and_named() {
        assert!(read(&[b'a'; 1024]).is_ok());
        let refusal = read(&[b'a'; 1025]).unwrap_err().to_string();
        assert!(refusal.contains("limit of 1 KiB"));
    }
}
