//! The build cache. A build has a folder named by the hash of all that went into it, and beside
//! it, out of a confined build's reach, a `.lock` file and, once it is finished, a `.done` file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use broadside_process::{Cancel, Launch, Locked, lock_file};
use serde::{Serialize, de::DeserializeOwned};

use super::folder::{BuildFolder, SOURCES, remove_folder};
use super::key;
use super::recipe::Recipe;
use crate::Error;
use crate::fingerprint::Digest;
use crate::frozen::Frozen;
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{entries, extension, quoted};
use crate::watched::{Stamp, Watched};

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

/// Runs `steps`, unless the cache has the build of `recipe`. `start` is given the build's folder and
/// what `steps` returned, and the bot then plays from a frozen copy of that folder.
pub(super) fn build<T: Serialize + DeserializeOwned>(
    recipe: &Recipe,
    setup: &BotSetup,
    steps: impl Fn(&BuildFolder) -> Result<T, Error>,
    start: impl Fn(&Path, T) -> Result<Invocation, Error>,
) -> Result<Invocation, Error> {
    let surroundings = key::surroundings(recipe, setup);
    for attempt in 0..ATTEMPTS {
        let builds = open(setup)?;
        let folder = builds.join(key::of(recipe, &surroundings, &recipe.tree.root)?);
        let (lock_path, done) = (folder.with_extension("lock"), folder.with_extension("done"));
        let (lock, _turn) = lock(&lock_path, &setup.options.cancel)?;
        let finished = match reuse(&done).filter(|&(size, _)| entries_in(&folder) >= size) {
            Some(finished) => Ok(Some(finished)),
            None => make(&folder, recipe, &surroundings, setup, &steps, attempt == 0),
        };
        let bot = match finished {
            Ok(None) => continue,
            Ok(Some((size, product))) => {
                let bot = start(&folder, product).and_then(|it| freeze(it, &folder, recipe, setup));
                if entries_in(&folder) < size {
                    continue;
                }
                bot
            }
            Err(error) => Err(error),
        };
        // Whatever came of a build while the cache was being cleared says nothing of the bot.
        let inode = |file: io::Result<fs::Metadata>| file.map(|it| Stamp::of(&it).inode).ok();
        if inode(lock_path.metadata()) == inode(lock.metadata()) {
            return bot;
        }
    }
    let root = quoted(&recipe.tree.root);
    let message = format!("the files in {root}, or in the build cache, keep changing");
    Err(io::Error::other(message).into())
}

/// Builds in `folder`, and gives what the `.done` file keeps: the number of entries, and what `steps`
/// returned. `None` asks for another attempt.
fn make<T: Serialize>(
    folder: &Path,
    recipe: &Recipe,
    surroundings: &Digest,
    setup: &BotSetup,
    steps: impl Fn(&BuildFolder) -> Result<T, Error>,
    is_first_attempt: bool,
) -> Result<Option<(usize, T)>, Error> {
    discard(folder)?;
    let mut build = BuildFolder::open(folder, recipe, setup)?;
    // An edit made while copying must not be kept under the earlier content's key.
    if !key::of(recipe, surroundings, &build.sources()).is_ok_and(|key| folder.ends_with(key)) {
        return Ok(None);
    }
    let finished = match build.complete(steps) {
        // A build that removes its own files will do so again, and has then failed.
        Err(_) if is_first_attempt && build.has_lost_files() => return Ok(None),
        product => (entries_in(folder), product?),
    };
    let pending = folder.with_extension("pending");
    let saved = serde_json::to_vec(&finished).map_err(io::Error::from)?;
    fs::write(&pending, saved)?;
    fs::rename(pending, folder.with_extension("done"))?;
    prune(folder.parent().unwrap_or(folder));
    Ok(Some(finished))
}

/// The number of files and folders in a build, which shows whether some have been deleted.
fn entries_in(build: &Path) -> usize {
    let (mut folders, mut size) = (vec![build.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder) {
            size += 1;
            folders.extend(
                entry
                    .file_type()
                    .is_ok_and(|it| it.is_dir())
                    .then(|| entry.path()),
            );
        }
    }
    size
}

/// Moves the bot to a frozen copy of its build. Where none can be made, the build is watched.
fn freeze(
    bot: Invocation,
    build: &Path,
    recipe: &Recipe,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let mut bot = bot.reading([build.to_owned()]);
    bot.is_built = true;
    let Ok(frozen) = Frozen::of_build(build, setup.options.user) else {
        bot.needs.watched.push(Watched::presence(build));
        return Ok(bot);
    };
    let owner = Launch {
        user: setup.options.user,
        ..Launch::default()
    };
    owner.hand_over(frozen.folder.path())?;
    let linked = frozen.linked.iter().map(|it| Watched::presence(it));
    bot.needs.watched.extend(linked);
    if recipe.keeps_sources {
        // What the bot's own commands made may hold the path that it was made at.
        bot.needs.suspects.push(build.to_owned());
        bot.shown_as
            .push((frozen.copy.join(SOURCES), recipe.tree.root.clone()));
    }
    bot.play_from(frozen, setup);
    Ok(bot)
}

/// Makes the folder of builds, and gives its real path.
pub(crate) fn open(setup: &BotSetup) -> Result<PathBuf, Error> {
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

/// Waits for whoever is making the same build, and stays open to Ctrl-C. Where files cannot be
/// locked, the builds of this process take turns instead.
fn lock(path: &Path, cancel: &Cancel) -> Result<(File, Option<MutexGuard<'static, ()>>), Error> {
    static TURN: Mutex<()> = Mutex::new(());
    // Windows may refuse to truncate a file that is locked.
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    loop {
        match lock_file(&file) {
            Locked::Yes => return Ok((file, None)),
            Locked::Impossible => {
                return Ok((
                    file,
                    Some(TURN.lock().unwrap_or_else(PoisonError::into_inner)),
                ));
            }
            Locked::ByAnother if cancel.is_cancelled() => return Err(Error::Interrupted),
            Locked::ByAnother => thread::sleep(LOCK_POLL),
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
            && let Ok(file) = File::options().write(true).open(&lock)
            && lock_file(&file) != Locked::ByAnother
            && discard(&lock.with_extension("")).is_ok()
        {
            fs::remove_file(&lock).ok();
        }
    }
}
