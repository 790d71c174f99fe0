//! The lines to and from the referee. You need not read this.

use std::io::{self, BufRead, Cursor};
use std::{fs, process};

use crate::options::option;

/// The file that `--input` names, or else stdin.
pub fn input() -> Box<dyn BufRead> {
    let file = option("--input", String::new());
    if file.is_empty() {
        return Box::new(io::stdin().lock());
    }
    let bytes = fs::read(&file).unwrap_or_else(|error| {
        eprintln!("cannot read {file}: {error}");
        process::exit(1)
    });
    // Windows PowerShell's > saves UTF-16.
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes
            .chunks_exact(2)
            .map(|it| unit([it[0], it[1]]))
            .collect();
        String::from_utf16_lossy(&units)
    };
    Box::new(Cursor::new(match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }))
}

/// `println!` flushes at the end of each line, so the reply never waits in a buffer.
pub fn send(line: &str) {
    std::println!("{line}");
}
