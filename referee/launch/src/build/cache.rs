//! The build cache. A build has a folder named by the hash of all that went into it, and beside
//! it, out of a confined build's reach, a `.lock` file and, once it is finished, a `.done` file.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use serde::{Serialize, de::DeserializeOwned};

use super::folder::{BuildFolder, remove_folder};
use super::recipe::Recipe;
use crate::Error;
use crate::fingerprint::Digest;
use crate::options::BotSetup;
use crate::paths::{entries, extension, quoted};

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const LOCK_POLL: Duration = Duration::from_millis(25);
const ATTEMPTS: usize = 3;

pub(crate) fn cache_folder() -> Option<PathBuf> {
    let variable = |name| Some(PathBuf::from(env::var_os(name)?)).filter(|it| it != Path::new(""));
    if let Some(chosen) = variable("BROADSIDE_CACHE") {
        return std::path::absolute(chosen).ok();
    }
    let usual = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => env::home_dir().map(|home| home.join("Library/Caches")),
        _ => variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache"))),
    };
    Some(usual.filter(|it| it.is_absolute())?.join("broadside"))
}

/// Runs `steps`, unless the cache has the build of `recipe`. Returns the build's folder and what
/// `steps` returned, which the `.done` file keeps.
pub(super) fn build<T: Serialize + DeserializeOwned>(
    recipe: &Recipe,
    setup: &BotSetup,
    steps: impl Fn(&BuildFolder) -> Result<T, Error>,
) -> Result<(PathBuf, T), Error> {
    let builds = open(setup)?;
    for _ in 0..ATTEMPTS {
        let key = key(recipe, &recipe.tree.root, setup)?;
        let folder = builds.join(&key);
        let _lock = lock(&folder.with_extension("lock"), &setup.options.cancel)?;
        let done = folder.with_extension("done");
        if let Some(product) = reuse(&done).filter(|_| folder.is_dir()) {
            return Ok((folder, product));
        }
        discard(&folder)?;
        let build = BuildFolder::open(&folder, recipe, setup)?;
        // An edit made while copying must not be kept under the earlier content's key.
        if self::key(recipe, &build.sources(), setup)? != key {
            continue;
        }
        let product = build.complete(steps)?;
        let pending = folder.with_extension("pending");
        let saved = serde_json::to_vec(&product).map_err(io::Error::from)?;
        fs::write(&pending, saved)?;
        fs::rename(pending, done)?;
        prune(&builds);
        return Ok((folder, product));
    }
    let root = quoted(&recipe.tree.root);
    Err(Error::Bot(format!("the files in {root} keep changing")))
}

fn key(recipe: &Recipe, root: &Path, setup: &BotSetup) -> Result<String, Error> {
    let mut digest = Digest::default();
    let version = env!("CARGO_PKG_VERSION");
    digest.text(&[version, env::consts::OS, env::consts::ARCH].join(" "));
    // An unconfined build may have read anything, so a confined bot never gets its result.
    digest.text(&format!("confined: {}", setup.options.sandbox));
    digest.text(&recipe.method);
    digest.files(root, &recipe.tree.files)?;
    Ok(digest.finish())
}

fn open(setup: &BotSetup) -> Result<PathBuf, Error> {
    let unusable = |why: String| {
        io::Error::other(format!("{why}; set BROADSIDE_CACHE to a folder for builds"))
    };
    let homeless = || unusable("there is no home folder".into());
    let cache = setup.cache.ok_or_else(homeless)?;
    let builds = cache.join("builds");
    let create = || {
        let mut builder = fs::DirBuilder::new();
        // The cache holds copies of submissions, which other users of the machine must not see.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&builds)?;
        let tag = builds.join("CACHEDIR.TAG");
        if !tag.exists() {
            fs::write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n")?;
        }
        dunce::canonicalize(&builds)
    };
    let unwritable = |cause| unusable(format!("cannot write to {}: {cause}", quoted(cache)));
    Ok(create().map_err(unwritable)?)
}

/// Waits for whoever is making the same build, and stays open to Ctrl-C.
fn lock(path: &Path, cancel: &broadside_process::Cancel) -> Result<File, Error> {
    let file = File::create(path)?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause.into()),
            Err(_) if cancel.is_cancelled() => return Err(Error::Interrupted),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_POLL),
        }
    }
}

/// Reads a `.done` file, and dates it today so that the build is kept.
fn reuse<T: DeserializeOwned>(done: &Path) -> Option<T> {
    let file = File::options().read(true).write(true).open(done).ok()?;
    file.set_modified(SystemTime::now()).ok();
    serde_json::from_reader(io::BufReader::new(file)).ok()
}

fn discard(folder: &Path) -> io::Result<()> {
    match fs::remove_file(folder.with_extension("done")) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => remove_folder(folder),
    }
}

/// Removes the builds that have long gone unused. What cannot be removed does no harm.
fn prune(builds: &Path) {
    let is_stale = |path: &Path| {
        let used = path.metadata().and_then(|file| file.modified());
        used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED))
    };
    let paths = entries(builds).map(|entry| entry.path());
    for lock in paths.filter(|path| extension(path) == "lock") {
        let done = lock.with_extension("done");
        if is_stale(if done.exists() { &done } else { &lock })
            && let Ok(file) = File::open(&lock)
            && file.try_lock().is_ok()
            && discard(&lock.with_extension("")).is_ok()
        {
            fs::remove_file(&lock).ok();
        }
    }
}
