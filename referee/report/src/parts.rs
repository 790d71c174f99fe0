//! The parts that a page's file holds, packed to fit a limit.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use broadside_matches::{Error, Result};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use serde::Serialize;

use crate::html;

/// Parts are JSON, deflated and in base 64. The browser unpacks one only to show it.
pub(crate) struct Parts {
    pub packed: BTreeMap<String, String>,
    pub room: usize,
}

impl Parts {
    pub fn with_room(room: usize) -> Parts {
        let packed = BTreeMap::new();
        Parts { packed, room }
    }

    /// Adds a part, unless it and `extra` bytes elsewhere would leave less room than `spare`.
    pub fn add(
        &mut self,
        key: String,
        part: &impl Serialize,
        extra: usize,
        spare: usize,
    ) -> Result<bool> {
        let overhead = html::script_safe(&key).len() + r#":"","#.len() + extra;
        let room = self.room.saturating_sub(overhead + spare);
        let Some(deflated) = deflate(part, room / 4 * 3)? else {
            return Ok(false);
        };
        let packed = BASE64_STANDARD.encode(deflated);
        self.room -= overhead + packed.len();
        self.packed.insert(key, packed);
        Ok(true)
    }
}

/// Deflates the JSON of `part` as it is written, and gives up once that passes `limit` bytes.
fn deflate(part: &impl Serialize, limit: usize) -> Result<Option<Vec<u8>>> {
    let mut deflater = Deflater {
        compressor: Box::default(),
        deflated: Vec::new(),
        limit,
    };
    deflater
        .compressor
        .set_format_and_level(miniz_oxide::DataFormat::Raw, 6);
    let mut out = BufWriter::new(&mut deflater);
    let fits = match serde_json::to_writer(&mut out, part) {
        Err(cause) if !cause.is_io() => return Err(Error::Damaged(cause.to_string())),
        written => written.is_ok() && out.flush().is_ok(),
    };
    drop(out);
    let fits = fits && deflater.add(&[], TDEFLFlush::Finish).is_ok();
    Ok(fits.then_some(deflater.deflated))
}

struct Deflater {
    compressor: Box<CompressorOxide>,
    deflated: Vec<u8>,
    limit: usize,
}

impl Deflater {
    fn add(&mut self, bytes: &[u8], flush: TDEFLFlush) -> io::Result<usize> {
        let (_, taken) = compress_to_output(&mut self.compressor, bytes, flush, |piece| {
            self.deflated.extend_from_slice(piece);
            true
        });
        match self.deflated.len() <= self.limit {
            true => Ok(taken),
            false => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }
}

impl Write for Deflater {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes, TDEFLFlush::None)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
