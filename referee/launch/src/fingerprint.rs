//! Hashes that tell whether a bot has changed.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::watched::Watched;
use crate::{Error, command, guess};

/// A hash of a sequence of texts and files, in which no two sequences run together.
#[derive(Clone, Default)]
pub(crate) struct Digest {
    hasher: blake3::Hasher,
    /// Each file, as it was when it was read.
    pub read: Vec<Watched>,
}

impl Digest {
    pub fn text(&mut self, text: &str) {
        self.hasher.update(blake3::hash(text.as_bytes()).as_bytes());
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
        let file = Watched::content(path).map_err(|error| Error::reading(path, error))?;
        if let Some(hash) = &file.hash {
            self.hasher.update(hash.as_bytes());
        }
        self.read.push(file);
        Ok(())
    }

    pub fn finish(&self) -> String {
        self.hasher.finalize().to_hex()[..32].to_owned()
    }
}

/// The fingerprint of a bot's files and folders, and of the `words` of its command if it has one.
pub(crate) fn of(words: Option<&[String]>, code: &[PathBuf]) -> Result<Digest, Error> {
    let mut digest = Digest::default();
    if let Some(words) = words {
        digest.text(&command::join(words));
    }
    for path in code {
        add_code(&mut digest, path)?;
    }
    Ok(digest)
}

/// The fingerprint of a bot with `arguments`, given the one that it has without them.
pub(crate) fn of_variant(plain: &str, arguments: &[String]) -> String {
    let mut digest = Digest::default();
    digest.text(plain);
    digest.text(&command::join(arguments));
    digest.finish()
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
