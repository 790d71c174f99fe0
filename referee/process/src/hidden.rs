//! The paths that confined programs may not read.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Real paths, in sets that clones share, since a run hides the same thousands from every bot.
#[derive(Clone, Debug, Default)]
pub struct Hidden(Vec<Arc<BTreeSet<PathBuf>>>);

impl Hidden {
    /// These paths and `more`.
    pub fn and(&self, more: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let more = more.into_iter().map(|path| real(path.as_ref())).collect();
        Self(self.0.iter().cloned().chain([Arc::new(more)]).collect())
    }

    /// Whether the real `path` is itself one of them.
    pub fn contains(&self, path: &Path) -> bool {
        self.0.iter().any(|paths| paths.contains(path))
    }

    /// Those that lie beneath the real `folder`.
    pub fn beneath<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.0.iter().flat_map(move |paths| {
            let after = paths.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
            after.take_while(move |path| path.starts_with(folder))
        })
    }
}

impl FromIterator<PathBuf> for Hidden {
    fn from_iter<T: IntoIterator<Item = PathBuf>>(paths: T) -> Self {
        Self::default().and(paths)
    }
}

/// Also for a path that does not exist yet, such as a gradebook.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(real), ..) => real,
        (Err(_), Some(parent), Some(name)) => real(parent).join(name),
        _ => path,
    }
}
