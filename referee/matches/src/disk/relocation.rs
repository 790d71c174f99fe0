//! Finds the files of a saved run again, after the folder around it was moved, renamed or copied.
//!
//! The run's old and new folders are a pair, and so are their parents, and so on upwards. The pairs
//! that moved with the run are those up to the last whose old folder is gone, or whose new folder
//! holds one of the run's files. So a run that moved alone keeps its bots, and a copy has its own.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use broadside_launch::Source;

use crate::{Entrant, Plan};

/// A record that does not say where it was saved is traced by this many of its bots.
const MOST_TRACED: usize = 50;

#[derive(Clone, Default)]
pub struct Relocation {
    /// Each folder as it was and as it is, from the run's own upwards.
    folders: Vec<(PathBuf, PathBuf)>,
}

impl Relocation {
    /// How `sources` moved with the run that is `now` in a folder, given where it `was` if known.
    pub fn find(was: Option<&Path>, now: &Path, sources: &[Source]) -> Relocation {
        let Ok(now) = dunce::canonicalize(Path::new(".").join(now)) else {
            return Relocation::default();
        };
        let was = was.map(without_dots).or_else(|| trace(&now, sources));
        let is_here = |was: &PathBuf| dunce::canonicalize(was).is_ok_and(|it| it == now);
        let Some(was) = was.filter(|was| !is_here(was)) else {
            return Relocation::default();
        };
        let pairs = was.ancestors().zip(now.ancestors());
        let pairs = pairs.take_while(|(old, new)| old != new && old.parent().is_some());
        let folders = Vec::from_iter(pairs.map(|(old, new)| (old.to_owned(), new.to_owned())));
        let first = |count: usize| Relocation {
            folders: folders[..count].to_vec(),
        };
        let has_moved = |&count: &usize| {
            let (fewer, these) = (first(count - 1), first(count));
            let is_found = |it| is_found(&fewer.source(it), &these.source(it), &now);
            count == 1 || !folders[count - 1].0.exists() || sources.iter().any(is_found)
        };
        first((1..=folders.len()).rfind(has_moved).unwrap_or(0))
    }

    /// Where an absolute path leads now. One that was left behind stays as it is.
    pub fn path(&self, path: &Path) -> PathBuf {
        let plain = without_dots(path);
        let mut folders = self.folders.iter();
        let moved = folders.find_map(|(old, new)| Some(new.join(plain.strip_prefix(old).ok()?)));
        moved.map_or(path.to_owned(), |it| it.components().collect())
    }

    fn source(&self, source: &Source) -> Source {
        match source {
            Source::Path(path) => Source::Path(self.path(path)),
            Source::Variant { path, arguments } => Source::Variant {
                path: self.path(path),
                arguments: arguments.iter().map(|word| self.word(word)).collect(),
            },
            Source::Command { words, dir } => Source::Command {
                words: words.iter().map(|word| self.word(word)).collect(),
                dir: self.path(dir),
            },
            other => other.clone(),
        }
    }

    /// A path may stand anywhere in a word, as in `--book=/a/b` or a line for a shell.
    fn word(&self, word: &str) -> String {
        let is_edge = |c: char| c.is_whitespace() || "=:;,'\"<>".contains(c);
        let (mut moved, mut rest) = (String::new(), word);
        while let Some(next) = rest.chars().next() {
            let found = self.folders.iter().find_map(|(old, new)| {
                let after = rest.strip_prefix(old.to_str()?)?;
                let begins = moved.chars().next_back().is_none_or(is_edge);
                let ends = after.starts_with(|c| c == MAIN_SEPARATOR || is_edge(c));
                (begins && (ends || after.is_empty())).then_some((new.to_str()?, after))
            });
            let (piece, after) = found.unwrap_or(rest.split_at(next.len_utf8()));
            moved.push_str(piece);
            rest = after;
        }
        moved
    }

    /// How the bots of `plan` moved, now that its record is in `folder`.
    pub(crate) fn of(plan: &Plan, folder: &Path) -> Relocation {
        let bots = plan.entrants.iter().map(|bot| bot.source.clone());
        let bots = Vec::from_iter(bots.filter(|it| place(it).is_some()));
        let found = Relocation::find(plan.folder.as_deref(), folder, &bots);
        match &found.folders[..] {
            // The copies of a class lie inside the run, so only its secrets show what else moved.
            [(was, _)] if bots.iter().filter_map(place).all(|it| it.starts_with(was)) => {
                let secrets = plan.secrets.iter().cloned().map(Source::Path);
                Relocation::find(Some(was), folder, &Vec::from_iter(secrets))
            }
            _ => found,
        }
    }

    pub(crate) fn move_entrant(&self, bot: &mut Entrant) {
        let moved = self.source(&bot.source);
        // A bot's command or arguments are part of its fingerprint.
        let old = bot.source.words();
        if old != moved.words()
            && (moved.fingerprint_with_words(old)).is_ok_and(|it| it == bot.fingerprint)
            && let Ok(fingerprint) = moved.fingerprint()
        {
            let before = std::mem::replace(&mut bot.fingerprint, fingerprint);
            bot.first_fingerprint.get_or_insert(before);
        }
        bot.source = moved;
    }

    /// The originals of a copy's secrets stay hidden too.
    pub(crate) fn move_secrets(&self, secrets: &mut Vec<PathBuf>) {
        for secret in std::mem::take(secrets) {
            let moved = self.path(&secret);
            let is_left = moved != secret && secret.exists();
            for path in [Some(moved), is_left.then_some(secret)]
                .into_iter()
                .flatten()
            {
                if !secrets.contains(&path) {
                    secrets.push(path);
                }
            }
        }
    }
}

/// Works out where a run was, from the folder nearest to it that holds one of its files. It has
/// moved if that file is gone from its old place, and was copied if the run is still there too.
fn trace(now: &Path, sources: &[Source]) -> Option<PathBuf> {
    let sources = &sources[..sources.len().min(MOST_TRACED)];
    let is_gone = |source: &Source| !landmarks(source).iter().any(|it| it.exists());
    for new in now.ancestors() {
        let is_inside = |source: &Source| place(source).is_some_and(|it| it.starts_with(new));
        if sources.iter().any(|it| is_inside(it) && !is_gone(it)) {
            return None;
        }
        for source in sources {
            let old_folders = Vec::from_iter(place(source).into_iter().flat_map(Path::ancestors));
            for old in old_folders.into_iter().rev() {
                let was = old.join(now.strip_prefix(new).ok()?);
                let folders = vec![(old.to_owned(), new.to_owned())];
                if could_have_become(old, new, source)
                    && (holds_the_same_run(&was, now) || is_gone(source))
                    && is_found(source, &Relocation { folders }.source(source), now)
                {
                    return Some(was);
                }
            }
        }
    }
    None
}

/// Keeps a bot that was deleted from being taken for a namesake, or for the folder around the run.
fn could_have_become(old: &Path, new: &Path, source: &Source) -> bool {
    let is_renamed_or_moved = old.parent() == new.parent() || old.file_name() == new.file_name();
    match source.named_path() {
        Some(bot) if bot == old => is_renamed_or_moved && old.extension().is_none(),
        _ => !(old.starts_with(new) && old.exists()),
    }
}

/// Whether a record or a grading has the same name in both folders.
fn holds_the_same_run(one: &Path, other: &Path) -> bool {
    let mut entries = other.read_dir().into_iter().flatten().flatten();
    entries.any(|it| it.path().is_file() && one.join(it.file_name()).is_file())
}

/// Whether `after` names a file that exists, and that `before` does not name.
fn is_found(before: &Source, after: &Source, run: &Path) -> bool {
    if before == after {
        return false;
    }
    let known = landmarks(before);
    let mut new = landmarks(after)
        .into_iter()
        .filter(|it| !known.contains(it));
    // The folders around the run always exist, so they show a bot only by the code in them.
    let holds_code = |folder: &Path| {
        let mut files = folder.read_dir().into_iter().flatten().flatten();
        files.any(|it| broadside_launch::Language::of_file(&it.path()).is_some())
    };
    new.any(|it| it.exists() && (!run.starts_with(&it) || holds_code(&it)))
}

fn place(source: &Source) -> Option<&Path> {
    match source {
        Source::Command { dir, .. } => Some(dir),
        other => other.named_path(),
    }
}

/// The paths that show where a bot is: its own, or those that its command names.
fn landmarks(source: &Source) -> Vec<PathBuf> {
    let Source::Command { words, dir } = source else {
        return Vec::from_iter(place(source).map(Path::to_owned));
    };
    let pieces = words.iter().flat_map(|word| word.split([' ', '=']));
    let files = pieces.map(|piece| dir.join(piece));
    let own = |file: &PathBuf| file.starts_with(dir) && file.is_file();
    files.filter(own).chain(source.files()).collect()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}
