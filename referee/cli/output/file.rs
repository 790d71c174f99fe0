//! A file that the user named for a command's output.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use broadside_matches::{Error, Readers, Result, write_whole};
use broadside_text::shown_path;

pub struct OutputFile<'a>(&'a Path);

impl<'a> OutputFile<'a> {
    /// Refuses the record of a run: output can be made again, but a record cannot.
    pub fn new(path: &'a Path, flag: &str, example: &str) -> Result<Self> {
        const OPENING: &[u8; 13] = br#"{"broadside":"#;
        let mut opening = [0; OPENING.len()];
        let mut read = || File::open(path)?.read_exact(&mut opening);
        match path.is_file() && read().is_ok() && opening == *OPENING {
            true => Err(Error::input(format!(
                "{} is the record of a run; give {flag} another name, such as {example}",
                shown_path(path)
            ))),
            false => Ok(OutputFile(path)),
        }
    }

    pub fn write(&self, contents: &[u8]) -> Result<()> {
        let doing = format!("write {}", shown_path(self.0));
        write_whole(self.0, contents, Readers::Usual).map_err(Error::at_path(doing))
    }
}
