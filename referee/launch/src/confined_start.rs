//! Proves that the sandbox lets a bot start from a given place. On some file systems, such as the
//! Windows drives in WSL 2, Landlock accepts a rule and then denies all that the rule allows.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::{Error, Options, build, tool};

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Like a bot, it reads a file in the folder that it starts in, and one by its full path.
const SCRIPT: &str = "read -r line <data && read -r line <\"$1\"\n";

/// A place from which no confined bot can start.
pub struct UnusablePlace {
    pub folder: PathBuf,
    pub is_build_cache: bool,
    /// What became of the trial bot.
    pub cause: String,
}

/// Starts a bot that is known to work, confined by `options`: from `folder`, and from the build
/// cache. Gives the first place where it failed.
pub fn try_confined_start(
    folder: &Path,
    options: &Options,
) -> Result<Option<UnusablePlace>, Error> {
    let cache = build::cache_folder();
    let setup = BotSetup::new(options, cache.as_deref(), folder);
    fs::create_dir_all(folder)?;
    // A cache that cannot be opened is reported by the first build, if there is one.
    let places = [
        Some(dunce::canonicalize(folder)?),
        build::open_cache(&setup).ok(),
    ];
    for (place, is_build_cache) in places.into_iter().zip([false, true]) {
        let Some(place) = place else { continue };
        let bot = match write_bot(&place) {
            Err(_) if is_build_cache => continue,
            bot => bot?,
        };
        let [script, data] = ["bot.sh", "data"].map(|name| bot.path().join(name));
        let start = Invocation::new("/bin/sh", bot.path()).args([&script, &data]);
        let start = start.reading([bot.path().to_owned()]);
        let mut launch = start.finish(&setup, None, Vec::new());
        // A bot's large files are read where they lie, so the trial gets no private copy.
        if let Some(sandbox) = &mut launch.sandbox {
            sandbox.own = None;
        }
        let cause = match tool::run(&launch, TIME_LIMIT) {
            Ok((_, None)) => continue,
            // Someone cleared the cache meanwhile, which says nothing of the place.
            _ if is_build_cache && !data.exists() => continue,
            Ok((output, Some(failure))) => format!("it {failure}: {}", output.trim()),
            Err(Error::Toolchain(cause)) => cause.to_string(),
            Err(error) => return Err(error),
        };
        return Ok(Some(UnusablePlace {
            folder: place,
            is_build_cache,
            cause,
        }));
    }
    Ok(None)
}

fn write_bot(place: &Path) -> io::Result<tempfile::TempDir> {
    let bot = tempfile::tempdir_in(place)?;
    fs::write(bot.path().join("bot.sh"), SCRIPT)?;
    fs::write(bot.path().join("data"), "a1\n")?;
    Ok(bot)
}
