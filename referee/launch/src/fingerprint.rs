//! Hashes that tell whether a bot has changed.

use std::fs::File;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::{Error, command, guess};

/// A hash of a sequence of texts and files, in which no two sequences run together.
#[derive(Clone, Default)]
pub(crate) struct Digest(blake3::Hasher);

impl Digest {
    pub fn text(&mut self, text: &str) {
        self.0.update(blake3::hash(text.as_bytes()).as_bytes());
    }

    /// Adds each file's place under `root`, and its content.
    pub fn files(&mut self, root: &Path, files: &[PathBuf]) -> Result<(), Error> {
        for file in files {
            self.text(&file.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            self.content(&root.join(file))?;
        }
        Ok(())
    }

    fn content(&mut self, path: &Path) -> Result<(), Error> {
        /// Beyond this many bytes only the length counts, so that a huge sparse file costs no time.
        const MOST_READ: u64 = 256 << 20;
        let mut hasher = blake3::Hasher::new();
        let mut read = || {
            let length = path.metadata()?.len();
            hasher.update(&length.to_le_bytes());
            // Pipes and devices have no length, and may never answer.
            if length > 0 {
                hasher.update_reader(File::open(path)?.take(MOST_READ))?;
            }
            Ok(())
        };
        read().map_err(|error| Error::reading(path, error))?;
        self.0.update(hasher.finalize().as_bytes());
        Ok(())
    }

    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

/// The fingerprint of a bot's files and folders, and of the `words` of its command if it has one.
pub(crate) fn of(words: Option<&[String]>, code: &[PathBuf]) -> Result<String, Error> {
    let mut digest = Digest::default();
    if let Some(words) = words {
        digest.text(&command::join(words));
    }
    for path in code {
        add_code(&mut digest, path)?;
    }
    Ok(digest.finish())
}

fn add_code(digest: &mut Digest, path: &Path) -> Result<(), Error> {
    if path.is_dir() {
        let code = guess::code_of_folder(path)?;
        return digest.files(&code.root, &code.files);
    }
    // The file's own name is left out, so that a renamed bot is the same bot.
    digest.content(path)?;
    let mut code = guess::with_imports(path);
    let name = path.file_name();
    code.files.retain(|file| Some(file.as_os_str()) != name);
    digest.files(&code.root, &code.files)
}
