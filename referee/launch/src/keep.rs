//! Keeps a bot as it was entered: decides what of it is frozen, and what is watched.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::frozen::Frozen;
use crate::guess::{self, Project, ProjectKind, Reach};
use crate::installation::Venv;
use crate::invocation::Invocation;
use crate::language::package_above;
use crate::options::BotSetup;
use crate::paths::entries;
use crate::watched::Watched;
use crate::{Language, command, file_type, search, skim};

/// Keeps a bot that is named by a file or a folder. `code` has what was fingerprinted, and gets
/// what the bot imports beyond that. A bot that cannot be frozen, as on a full disk, is watched.
pub(crate) fn project(
    bot: &mut Invocation,
    project: &Project,
    setup: &BotSetup,
    code: &mut Vec<Watched>,
) {
    let (root, is_compiled) = (
        &project.tree.root,
        project.language().map(Language::is_compiled),
    );
    let is_confined = setup.options.sandbox;
    let packages = Venv::of(setup).and_then(|venv| venv.packages());
    let packages = packages.iter().flat_map(|folder| entries(folder));
    bot.needs.suspects.extend(packages.map(|it| it.path()));
    // A `bot.toml` that builds also runs in its build.
    if bot.dir != *root || (bot.is_built && !is_confined && is_compiled == Some(true)) {
        return;
    }
    let frozen = match &project.guesses.kind.chosen {
        _ if is_confined && project.single_file => {
            let files = with_packages(vec![project.path.clone()]);
            Frozen::of_files(root, &files).ok()
        }
        _ if is_confined => confined_folder(project, setup),
        ProjectKind::Entry(entry) => {
            let reach = follow(&root.join(&entry.chosen), bot, code);
            let is_free = !bot.is_built && !bot.depends_on_location && setup.options.user.is_none();
            let files = movable(reach, project, setup).filter(|_| is_free);
            files.and_then(|files| Frozen::of_files(root, &files).ok())
        }
        ProjectKind::Declared { run: Some(run), .. } => return command(bot, run, code),
        _ => None,
    };
    let Some(frozen) = frozen else {
        return bot.needs.watched.extend(code.iter().cloned());
    };
    if is_confined {
        let files = frozen.linked.iter().filter(|it| it.is_file());
        bot.needs.watched.extend(files.map(|it| Watched::stamp(it)));
        bot.needs.suspects.extend(frozen.linked.iter().cloned());
    }
    let own_folder = bot.dir.clone();
    bot.play_from(frozen, setup);
    if !is_confined {
        bot.dir = own_folder;
    }
}

/// Watches the code that a command line names, and what that imports.
pub(crate) fn command(bot: &mut Invocation, words: &[String], code: &mut Vec<Watched>) {
    let dir = bot.dir.clone();
    let named = command::code(words, &dir);
    for script in named.iter().filter(|it| it.is_file()) {
        follow(script, bot, code);
    }
    // A link that a word names may be made to lead elsewhere.
    let mut files = Vec::from_iter(words.iter().map(|word| dir.join(word)));
    files.retain(|it| it.is_file() && dunce::canonicalize(it).is_ok_and(|it| named.contains(&it)));
    // A command such as `cargo run` names no code, and builds the project that it starts in.
    let root_file = command::language(words).map_or("", |it| it.row().root_file);
    let is_root_file = |it: std::fs::DirEntry| it.file_name().eq_ignore_ascii_case(root_file);
    if named.is_empty() && !root_file.is_empty() && entries(&dir).any(is_root_file) {
        files.extend(guess::code_of_folder(&dir).iter().flat_map(|it| it.paths()));
    }
    code.extend(files.iter().flat_map(|it| Watched::content(it)));
    bot.needs.watched.extend(code.iter().cloned());
    bot.needs.suspects.extend(command::mentioned(words, &dir));
}

/// Adds to `code` what `script` imports. Its data, and the tools that it calls, become suspects.
fn follow(script: &Path, bot: &mut Invocation, code: &mut Vec<Watched>) -> Reach {
    let reach = Reach::of(script, &bot.dir);
    let known = HashSet::<_>::from_iter(code.iter().map(|it| it.path.clone()));
    let suspects = &mut bot.needs.suspects;
    for file in &reach.files {
        if !file_type::is_code(file) {
            suspects.push(file.clone());
        } else if !known.contains(file) {
            code.extend(Watched::content(file));
        }
        if file_type::language(file) == Some(Language::Shell) {
            let text = skim::read(file);
            let is_tool = |word: &&str| Language::of_program(Path::new(word)).is_some();
            let tools = BTreeSet::from_iter(skim::words(&text).filter(is_tool));
            suspects.extend(tools.into_iter().filter_map(search::on_path));
        }
    }
    reach
}

fn confined_folder(project: &Project, setup: &BotSetup) -> Option<Frozen> {
    let is_hidden = |path: &Path| setup.options.hidden.contains(path) || Some(path) == setup.cache;
    let frozen = Frozen::of_folder(&project.path, is_hidden).ok()?;
    let above = package_above(&project.path).filter(|it| !it.starts_with(&project.path));
    if let Some(package) = above.filter(|_| project.language() == Some(Language::JavaScript)) {
        std::fs::copy(package, frozen.copy.join("package.json")).ok()?;
    }
    Some(frozen)
}

/// The files of an unconfined script, if it would do just the same when started from a copy.
fn movable(reach: Reach, project: &Project, setup: &BotSetup) -> Option<Vec<PathBuf>> {
    let (root, language) = (&project.tree.root, project.language()?);
    let stays_put = language.row().depends_on_location?;
    let moves = |file: &PathBuf| {
        Language::of_file(file) == Some(language)
            && dunce::canonicalize(file).is_ok_and(|real| real == *file && real.starts_with(root))
            && !stays_put(file, &skim::read(file))
    };
    // A project that is installed in its own environment imports itself from where it lies.
    let has = |name| project.tree.top_file(name).is_some();
    let is_installed = (has("pyproject.toml") || has("setup.py")) && Venv::of(setup).is_some();
    let is_movable = !reach.is_unsure && !is_installed && reach.files.iter().all(moves);
    is_movable.then(|| with_packages(Vec::from_iter(reach.files)))
}

/// Adds the `package.json` of each JavaScript file, which says how Node reads it.
fn with_packages(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_javascript = |it: &&PathBuf| file_type::language(it) == Some(Language::JavaScript);
    let scripts = files.iter().filter(is_javascript);
    let mut packages = Vec::from_iter(scripts.filter_map(|it| package_above(it)));
    packages.sort();
    packages.dedup();
    files.extend(packages);
    files
}
