//! Every line of a record is `{"KIND":BODY,"crc":"8 hex digits"}`.

use std::io::Write;

use broadside_protocol::word_enum;
use serde::{Deserialize, Serialize};

/// The newest format that this release reads.
pub(super) const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u32,
    pub release: String,
}

word_enum! {
    LineKind {
        Game = "game",
        Match = "match",
        Plan = "plan",
        Change = "ladder",
        Header = "broadside",
        /// The one line of a ladder's summary, which is in no record.
        Summary = "summary",
    }
}

const SEAL_LENGTH: usize = r#","crc":"01234567"}"#.len();

/// The checksum covers every byte before it.
fn seal(unsealed: &[u8]) -> [u8; SEAL_LENGTH] {
    let mut seal = [0; SEAL_LENGTH];
    let crc = crc32fast::hash(unsealed);
    write!(&mut seal[..], r#","crc":"{crc:08x}"}}"#).expect("the seal has a fixed length");
    seal
}

pub(crate) fn append_line(
    out: &mut Vec<u8>,
    kind: LineKind,
    body: &impl Serialize,
) -> std::io::Result<()> {
    let begins = out.len();
    write!(out, r#"{{"{kind}":"#)?;
    serde_json::to_writer(&mut *out, body)?;
    let seal = seal(&out[begins..]);
    out.extend(seal);
    out.push(b'\n');
    Ok(())
}

/// The kind and body of a line without its newline, or what is wrong with it.
pub(super) fn unseal(line: &[u8]) -> Result<(LineKind, &[u8]), &'static str> {
    // Git and editors on Windows may have changed the line endings.
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let (unsealed, found) = line.split_at(line.len().saturating_sub(SEAL_LENGTH));
    if found != seal(unsealed) {
        return Err("it does not match its checksum");
    }
    let body = |kind: LineKind| {
        let rest = unsealed.strip_prefix(b"{\"")?;
        let rest = rest.strip_prefix(kind.word().as_bytes())?;
        Some((kind, rest.strip_prefix(b"\":")?))
    };
    let found = LineKind::ALL.iter().copied().find_map(body);
    found.ok_or("it is of no known kind")
}
