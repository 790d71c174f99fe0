//! Replaces paths in a log, so that a copy of a bot's files reads as the original.

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};

use memchr::memmem;

#[derive(Default)]
pub(crate) struct LogPaths {
    pairs: Vec<[Vec<u8>; 2]>,
    /// The end of the text so far, if it may be the start of a path.
    pub held: Vec<u8>,
}

impl LogPaths {
    pub fn new(paths: &[(PathBuf, PathBuf)]) -> Self {
        let bytes = |path: &PathBuf| {
            let bytes = path.as_os_str().as_encoded_bytes();
            bytes
                .strip_suffix(MAIN_SEPARATOR_STR.as_bytes())
                .unwrap_or(bytes)
                .to_vec()
        };
        let pairs = paths.iter().map(|(real, shown)| [real, shown].map(bytes));
        Self {
            pairs: pairs.filter(|[real, _]| !real.is_empty()).collect(),
            held: Vec::new(),
        }
    }

    /// The next piece of the log, as it is to be shown.
    pub fn replace<'a>(&mut self, piece: &'a [u8]) -> Cow<'a, [u8]> {
        if self.pairs.is_empty() || piece.is_empty() {
            return piece.into();
        }
        let mut text = [&self.held, piece].concat();
        for [real, shown] in &self.pairs {
            let (mut replaced, mut done) = (Vec::new(), 0);
            for at in memmem::find_iter(&text, real) {
                replaced.extend_from_slice(&text[done..at]);
                replaced.extend_from_slice(shown);
                done = at + real.len();
            }
            text.splice(..done, replaced);
        }
        let begun = |[real, _]: &[Vec<u8>; 2]| {
            (1..real.len()).rfind(|&length| text.ends_with(&real[..length]))
        };
        let held = self.pairs.iter().filter_map(begun).max().unwrap_or(0);
        self.held = text.split_off(text.len() - held);
        text.into()
    }
}
