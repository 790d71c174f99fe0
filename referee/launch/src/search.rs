//! Where programs are on this machine.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Folders under the user's home where version managers keep whole installations.
const MANAGERS: &str = ".pyenv/versions .local/share/uv/python .local/share/mise/installs \
    .asdf/installs .nvm/versions .rbenv/versions .rustup/toolchains .sdkman/candidates \
    .conda/envs anaconda3 miniconda3 miniforge3";

const SYSTEM_FOLDERS: &str = "/bin /usr/bin /usr/lib /usr/local/bin /nix/store";

/// Finds a program as a shell would in `dir`: by its path if it has one, else on `PATH`.
pub(crate) fn program(word: impl AsRef<Path>, dir: &Path) -> Option<PathBuf> {
    let word = word.as_ref();
    if !is_path(word) {
        return on_path(word);
    }
    let path: PathBuf = dir.join(word).components().collect();
    spellings(path).find(|path| path.is_file())
}

pub(crate) fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    all_on_path(name).next()
}

/// Every program of this name on `PATH`, since the first may be a stub.
pub(crate) fn all_on_path(name: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let paths = path_folders().flat_map(move |folder| spellings(folder.join(&name)));
    paths.filter(|path| is_runnable(path))
}

/// The folders on `PATH`, but for relative ones, which would let a bot's file pose as a tool.
fn path_folders() -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.into_iter().filter(|folder| folder.is_absolute())
}

pub(crate) fn is_path(word: &Path) -> bool {
    word.components().count() > 1
}

/// `program`, by a path that no submission has a say in, if the machine's owner put it there.
pub(crate) fn installed(program: &Path) -> Option<PathBuf> {
    let real = |path: PathBuf| dunce::canonicalize(path).ok();
    let folder = real(program.parent()?.to_owned())?;
    let in_home = |manager| real(env::home_dir()?.join(manager));
    let mut managers = MANAGERS.split(' ').filter_map(in_home);
    let trusted = is_system(&folder)
        || path_folders().filter_map(real).any(|known| known == folder)
        || managers.any(|root| folder.starts_with(root));
    trusted.then_some(folder.join(program.file_name()?))
}

pub(crate) fn is_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.split(' ').any(|it| path.starts_with(it))
}

/// Whether `folder` is the user's home or above it.
pub(crate) fn holds_home(folder: &Path) -> bool {
    let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    folder.parent().is_none() || home.is_some_and(|home| home.starts_with(folder))
}

#[cfg(unix)]
pub(crate) fn is_runnable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub(crate) fn is_runnable(path: &Path) -> bool {
    path.is_file() && ["exe", "com", "bat", "cmd"].contains(&&*crate::paths::extension(path))
}

/// The names that a program's file may have on this system.
fn spellings(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    let suffixes: &[&str] = match cfg!(windows) {
        true => &[".exe", ".cmd", ".bat", ""],
        false => &[""],
    };
    let spelled = move |suffix: &&str| OsString::from_iter([path.as_os_str(), suffix.as_ref()]);
    suffixes.iter().map(spelled).map(PathBuf::from)
}
