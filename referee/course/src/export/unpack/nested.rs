//! Opens the archives inside a copy, unless they are a bot's data.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use broadside_launch::Source;

use super::Copier;
use super::stop::{CopyResult, Stop, past_size_limit, shown, unreadable, unwritable};
use crate::export::file_names::{archive_stem, extension, language_of};
use crate::export::node::Node;

const MOST_NESTED_ARCHIVES: usize = 4;
const OTHER_ARCHIVES: [&str; 6] = ["7z", "bz2", "gz", "rar", "xz", "zst"];

impl Copier<'_> {
    pub(super) fn open_archives(&mut self) -> CopyResult {
        let opens = |file: &Path| archive_stem(&name_of(file)).is_some();
        for depth in 0.. {
            let Some(archive) = self.files.iter().find(|file| opens(file)) else {
                break;
            };
            if self.holds_bot(archive) {
                let why = "as a bot lies beside it, whose data it may be";
                let note = format!("{} was not opened, {why}", shown(archive));
                self.doubts.push(format!(
                    "{note}. To mark what it holds, take out the files beside it"
                ));
                self.notes.push(note);
                break;
            }
            if depth == MOST_NESTED_ARCHIVES {
                let limit = format!("{depth} archives inside one another");
                return Err(Stop::PastLimit(limit));
            }
            let archives = self.files.extract_if(.., |file| opens(file));
            for archive in archives.collect::<Vec<_>>() {
                self.open_archive(&archive)?;
            }
        }
        let is_other =
            |file: &&PathBuf| !opens(file) && OTHER_ARCHIVES.contains(&&*extension(&name_of(file)));
        let other = self.files.iter().find(is_other);
        if let Some(other) = other.filter(|it| !self.holds_bot(it)) {
            let only = "only zip archives are, and .tar, .tar.gz and .tgz";
            self.notes
                .push(format!("{} was not opened: {only}", shown(other)));
        }
        Ok(())
    }

    /// Whether the copy holds a bot. Code that mentions neither ships nor `archive`, such as a
    /// script for plots, is none.
    fn holds_bot(&self, archive: &Path) -> bool {
        let is_telling = |code: String| code.contains("ships") || code.contains(&name_of(archive));
        let could_be_bots = |file: &PathBuf| match &*extension(&name_of(file)) {
            "" | "jar" | "toml" => true,
            _ => {
                language_of(&name_of(file)).is_some()
                    && is_telling(Node::on_disk(&self.root.join(file)).preview())
            }
        };
        Source::Path(self.root.clone()).language().is_some() && self.files.iter().any(could_be_bots)
    }

    fn open_archive(&mut self, path: &Path) -> CopyResult {
        // The archive is moved aside, since it may hold a file of its own name.
        let aside = self.root.with_file_name("opened");
        fs::rename(self.root.join(path), &aside).map_err(unwritable(path))?;
        let file = File::open(&aside).map_err(unwritable(path))?;
        let archive = Node::of_archive(&name_of(path), file, &mut self.archive_allowance);
        let archive = archive.map_err(|cause| match (cause.kind(), cause.raw_os_error()) {
            (ErrorKind::QuotaExceeded, None) => past_size_limit(),
            _ => unreadable(path)(cause),
        })?;
        self.copy(&archive, path.parent().unwrap_or(Path::new("")))
    }
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
