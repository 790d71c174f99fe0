use std::path::Path;

use broadside_process::{Cancel, Hidden};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether the bot and its build are confined.
    pub sandbox: bool,
    /// The bot's memory limit, in bytes.
    pub memory: Option<u64>,
    /// What no confined bot may see, unless it is its own.
    pub hidden: Hidden,
    /// The user that the bot runs as, who must be able to enter the build cache.
    pub user: Option<u32>,
    /// This token stops the build, and later the bot.
    pub cancel: Cancel,
}

/// Where and with which options one bot is being prepared.
#[derive(Clone, Copy)]
pub(crate) struct BotSetup<'a> {
    pub options: &'a Options,
    /// The build cache, if this machine has a place for one.
    pub cache: Option<&'a Path>,
    /// The folder that the bot runs in.
    pub folder: &'a Path,
    /// Whether other bots may live in that folder too.
    pub shares_folder: bool,
}

impl<'a> BotSetup<'a> {
    pub fn new(options: &'a Options, cache: Option<&'a Path>, folder: &'a Path) -> Self {
        Self {
            options,
            cache,
            folder,
            shares_folder: true,
        }
    }

    pub fn file_system_root(&self) -> &Path {
        self.folder.ancestors().last().unwrap_or(self.folder)
    }
}
