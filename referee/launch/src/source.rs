use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::guess::{Project, starter_around};
use crate::paths::{entries, from_here, quoted};
use crate::tree::{Access, real_path};
use crate::watched::Watched;
use crate::{Error, Language, command, fingerprint, search};
use broadside_text::{nearest, printable};

/// The bots that come with Broadside.
pub const BUILTINS: [&str; 3] = ["random", "hunter", "admiral"];

const BUILTIN_PREFIX: &str = "builtin:";

/// A bot as its user named it. Run records hold this, so its serialised form is stable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The text after `builtin:`: a name, then any arguments.
    Builtin(String),
    /// The absolute path of a file or folder.
    Path(PathBuf),
    /// The absolute path of a file or folder, and the arguments that its program is started with.
    Variant {
        path: PathBuf,
        arguments: Vec<String>,
    },
    /// A command line, and the folder that it runs in.
    Command { words: Vec<String>, dir: PathBuf },
    /// Someone plays at the keyboard, in place of a program.
    Person,
    /// Why a student's submission is no bot. It forfeits every game.
    Unready(String),
}

impl Source {
    /// Reads a bot as it is named on the command line, with paths relative to `base`.
    pub fn parse(text: &str, base: &Path) -> Result<Self, Error> {
        if !text.is_empty() && base.join(text).symlink_metadata().is_ok() {
            return Self::path(Path::new(text), base);
        }
        let source = Self::command(text, base)?;
        // A command's missing program is better explained when it is launched.
        if let Self::Command { words, dir } = &source
            && search::program(&words[0], dir).is_none()
            && (words.len() == 1 || Path::new(text).is_absolute() || words[0].contains('/'))
        {
            return Err(not_found(Path::new(text), base));
        }
        Ok(source)
    }

    /// Reads `BOT` or `NAME=BOT`. A text that is a bot as it stands is never split at its `=`.
    pub fn parse_named(text: &str, base: &Path) -> Result<(Option<String>, Self), Error> {
        let whole = Self::parse(text, base);
        let is_bot = match &whole {
            Ok(Self::Command { words, dir }) => {
                search::program(&words[0], dir).is_some() || command::is_python(words, dir)
            }
            other => other.is_ok(),
        };
        match text
            .split_once('=')
            .filter(|(name, _)| !is_bot && could_be_name(name))
        {
            Some((name, bot)) if bot.trim().is_empty() => Err(Error::Bot(format!(
                "no bot follows the name {}; write NAME=BOT",
                quoted(name)
            ))),
            Some((name, bot)) => Ok((
                Some(name.trim().to_owned()),
                Self::parse(bot.trim_start(), base)?,
            )),
            None => Ok((None, whole?)),
        }
    }

    /// A file or folder, which must exist and may be followed by arguments, or a built-in bot.
    pub fn path(path: &Path, base: &Path) -> Result<Self, Error> {
        let full = base.join(path);
        if path.as_os_str().is_empty() || full.symlink_metadata().is_err() {
            let other = path
                .to_str()
                .and_then(|text| builtin(text).or_else(|| variant(text, base)));
            return other.unwrap_or_else(|| Err(not_found(path, base)));
        }
        if !full.exists() {
            let path = quoted(path);
            let message = format!("{path} is a link to something that does not exist");
            return Err(Error::Bot(message));
        }
        // The last part stays as typed, since a link is named after itself.
        let absolute = match (full.parent(), full.file_name()) {
            (Some(parent), Some(name)) => real_path(parent)?.join(name),
            _ => real_path(&full)?,
        };
        if absolute.to_str().is_none() {
            let path = quoted(absolute);
            let message = format!("the path {path} is not valid Unicode; rename it");
            return Err(Error::Bot(message));
        }
        Ok(Self::Path(starter_around(&absolute).unwrap_or(absolute)))
    }

    /// A command line that runs in `base`, or a built-in bot. A line that starts with no program,
    /// but with a folder or a source file, is that bot with arguments.
    pub fn command(line: &str, base: &Path) -> Result<Self, Error> {
        let words = command::split(line);
        let is_command = words
            .as_ref()
            .is_ok_and(|it| command::starts_a_program(it, base));
        let other = builtin(line).or_else(|| (!is_command).then(|| variant(line, base))?);
        other.unwrap_or_else(|| {
            let (words, dir) = (words?, real_path(base)?);
            Ok(Self::Command { words, dir })
        })
    }

    /// The same bot, with `more` after the arguments that it has.
    pub fn with_arguments(&self, more: &[String]) -> Self {
        let mut source = match self {
            Self::Path(path) if !more.is_empty() => Self::Variant {
                path: path.clone(),
                arguments: Vec::new(),
            },
            other => other.clone(),
        };
        match &mut source {
            Self::Variant {
                arguments: words, ..
            }
            | Self::Command { words, .. } => words.extend_from_slice(more),
            Self::Builtin(text) if !more.is_empty() => {
                *text += &format!(" {}", command::join(more))
            }
            _ => {}
        }
        source
    }

    /// The same bot, with `change` made to its path or to the folder of its command.
    pub fn with_paths(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        let mut source = self.clone();
        if let Self::Path(path) | Self::Variant { path, .. } | Self::Command { dir: path, .. } =
            &mut source
        {
            *path = change(path);
        }
        source
    }

    /// The words of a command, or the arguments of a file or folder.
    pub fn words(&self) -> &[String] {
        match self {
            Self::Variant {
                arguments: words, ..
            }
            | Self::Command { words, .. } => words,
            _ => &[],
        }
    }

    /// The file or folder that the bot was named by.
    pub fn named_path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) | Self::Variant { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The name of a built-in bot, and its revision in this release.
    pub fn builtin_revision(&self) -> Option<(&str, u32)> {
        let Self::Builtin(text) = self else {
            return None;
        };
        let name = text.split(' ').next()?;
        Some((name, broadside_sample_bots::revision(name)))
    }

    /// A text that differs once the bot has changed, wherever its folder sits.
    pub fn fingerprint(&self) -> Result<String, Error> {
        Ok(self.entered()?.0)
    }

    /// The fingerprint, and the files that went into it.
    pub(crate) fn entered(&self) -> Result<(String, Vec<Watched>), Error> {
        let digest = match self {
            Self::Person => return Ok(Default::default()),
            Self::Builtin(text) | Self::Unready(text) => {
                let revision = self.builtin_revision().map(|it| it.1).filter(|&it| it > 1);
                let revision = revision.map_or(String::new(), |it| format!(", revision {it}"));
                return Ok((format!("{text}{revision}"), Vec::new()));
            }
            Self::Path(path) => fingerprint::of(None, &[real_path(path)?])?,
            Self::Variant { path, arguments } => {
                let (plain, read) = Self::Path(path.clone()).entered()?;
                return Ok((fingerprint::of_variant(&plain, arguments), read));
            }
            Self::Command { words, dir } => {
                fingerprint::of(Some(words), &command::code(words, dir))?
            }
        };
        Ok((digest.finish(), digest.read))
    }

    /// The fingerprint of the bot's files as they are now, had its [`words`](Self::words) been these.
    pub fn fingerprint_with_words(&self, words: &[String]) -> Result<String, Error> {
        match self.named_path() {
            Some(path) => Self::Path(path.into()).with_arguments(words).fingerprint(),
            None => Ok(fingerprint::of(Some(words), &self.files())?.finish()),
        }
    }

    /// The language that the bot is written in, as far as can be told without building it.
    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Builtin(_) | Self::Person | Self::Unready(_) => None,
            Self::Path(path) | Self::Variant { path, .. } => {
                Project::of(path, Access::Confined).ok()?.language()
            }
            Self::Command { words, .. } => command::language(words),
        }
    }

    /// The files and folders that are this bot's own, to hide from other bots.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Builtin(_) | Self::Person | Self::Unready(_) => Vec::new(),
            Self::Path(path) | Self::Variant { path, .. } => {
                vec![real_path(path).unwrap_or_else(|_| path.clone())]
            }
            Self::Command { words, dir } => command::code(words, dir),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Builtin(text) => format!("{BUILTIN_PREFIX}{text}"),
            Self::Person => "a person".into(),
            Self::Unready(_) => "no bot".into(),
            Self::Path(path) => from_here(path).display().to_string(),
            Self::Variant { path, arguments } => {
                format!("{} {}", from_here(path).display(), command::join(arguments))
            }
            Self::Command { words, .. } => command::join(words),
        };
        f.write_str(&printable(&text))
    }
}

fn builtin(text: &str) -> Option<Result<Source, Error>> {
    let (prefix, rest) = text.trim().split_at_checked(BUILTIN_PREFIX.len())?;
    if !prefix.eq_ignore_ascii_case(BUILTIN_PREFIX) {
        return None;
    }
    let mut words = command::split(rest).unwrap_or_else(|_| vec![rest.to_owned()]);
    words[0].make_ascii_lowercase();
    if BUILTINS.contains(&words[0].as_str()) {
        return Some(Ok(Source::Builtin(command::join(&words))));
    }
    let known = BUILTINS.map(|name| format!("{BUILTIN_PREFIX}{name}"));
    let (name, known) = (quoted(&words[0]), known.join(", "));
    let message = format!("there is no built-in bot {name}; choose from {known}");
    Some(Err(Error::Bot(message)))
}

/// The file or folder that `line` starts with, and the rest as its arguments. A path with spaces
/// needs no quotes: the longest start of the line that exists is taken.
fn variant(line: &str, base: &Path) -> Option<Result<Source, Error>> {
    let line = line.trim();
    let exists = |path: &str| !path.is_empty() && base.join(path).symlink_metadata().is_ok();
    let ends = line.rmatch_indices(char::is_whitespace).map(|(at, _)| at);
    let mut cuts = [line.len()]
        .into_iter()
        .chain(ends)
        .map(|at| line.split_at(at));
    // Windows ignores the spaces at the end of a path.
    let (path, arguments) = match cuts.find(|(path, _)| *path == path.trim_end() && exists(path)) {
        Some((path, rest)) => (path.to_owned(), command::arguments(rest)),
        None => {
            let mut words = command::split(line).ok().filter(|it| exists(&it[0]))?;
            (words.remove(0), Ok(words))
        }
    };
    let plain = Source::path(Path::new(&path), base);
    Some(plain.and_then(|plain| Ok(plain.with_arguments(&arguments?))))
}

/// Tells a name from the start of a mistyped bot, as in `adda --depth=3` or `bots/a=b.py`.
fn could_be_name(text: &str) -> bool {
    let has_flag = text.split_whitespace().any(|word| word.starts_with('-'));
    !(text.trim().is_empty() || has_flag || text.contains(['/', '\\']) || builtin(text).is_some())
}

fn not_found(path: &Path, base: &Path) -> Error {
    let hint = match path.to_str() {
        Some(name) if BUILTINS.contains(&name) => Some(format!("{BUILTIN_PREFIX}{name}").into()),
        _ => similar_neighbour(path, base),
    };
    let hint = hint.map(|meant| format!("; did you mean {}?", quoted(meant)));
    Error::Bot(format!(
        "cannot find the bot {}: that file or folder does not exist{}",
        quoted(path),
        hint.unwrap_or_default()
    ))
}

fn similar_neighbour(path: &Path, base: &Path) -> Option<PathBuf> {
    let neighbours = entries(&base.join(".").join(path.parent()?));
    let names = Vec::from_iter(neighbours.filter_map(|it| it.file_name().into_string().ok()));
    let typed = path.file_name()?.to_str()?;
    let nearest = |typed| nearest(typed, names.iter().map(String::as_str));
    let before_arguments = || nearest(typed.split_whitespace().next()?);
    Some(path.with_file_name(nearest(typed).or_else(before_arguments)?))
}
