//! Command lines: their words, and the files that those words name.

use std::path::{Path, PathBuf};

use crate::paths::{among, entries, file_name, quoted};
use crate::tree::real_path;
use crate::{Error, Language, file_type, search};

/// Splits `line` as a shell would, into at least one word.
pub(crate) fn split(line: &str) -> Result<Vec<String>, Error> {
    let problem = match words(line) {
        Ok(words) if words.first().is_none_or(String::is_empty) => "is empty",
        Ok(words) => return Ok(words),
        Err(problem) => problem,
    };
    let line = quoted(line);
    let message = format!("{line} is no file or folder, and as a command it {problem}");
    Err(Error::Bot(message))
}

/// Splits what follows a bot's file or folder.
pub(crate) fn arguments(line: &str) -> Result<Vec<String>, Error> {
    let shown = quoted(line.trim());
    words(line).map_err(|problem| Error::Bot(format!("the list of arguments {shown} {problem}")))
}

fn words(line: &str) -> Result<Vec<String>, &'static str> {
    if line.contains('\0') {
        return Err("holds a NUL character");
    }
    // On Windows a backslash escapes nothing, so it is kept from the splitter as a NUL.
    let backslash = if cfg!(windows) { "\0" } else { r"\" };
    let words = shlex::split(line.replace('\\', backslash).trim());
    let words = words.ok_or("has a quote that is never closed")?;
    Ok(words.iter().map(|word| word.replace('\0', r"\")).collect())
}

/// Whether the first word is a program that starts as it is, with no build and no interpreter
/// chosen for it.
pub(crate) fn starts_a_program(words: &[String], dir: &Path) -> bool {
    // On a drive that is shared with Windows, every file has its run bit.
    let needs_build = |file: &Path| {
        Language::of_file(file).is_some_and(Language::is_compiled) && !file_type::is_script(file)
    };
    let program = search::program(&words[0], dir);
    is_python(words, dir) || program.is_some_and(|it| search::is_runnable(&it) && !needs_build(&it))
}

/// Whether the first word is one of Python's names, of which each system has only some.
pub(crate) fn is_python(words: &[String], dir: &Path) -> bool {
    among("py python python3", &words[0]) && !dir.join(&words[0]).is_file()
}

pub(crate) fn join(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}

/// The language of the first interpreter or source file among `words`.
pub(crate) fn language(words: &[String]) -> Option<Language> {
    let mut paths = words.iter().map(Path::new);
    paths.find_map(|word| Language::of_file(word).or_else(|| Language::of_program(word)))
}

/// Refuses an interpreter's command whose script is not there.
pub(crate) fn require_script(words: &[String], dir: &Path) -> Result<(), Error> {
    let script = match words {
        [_, flag, jar, ..] if flag == "-jar" => Path::new(jar),
        [_, script, ..] if !script.starts_with('-') => Path::new(script),
        _ => return Ok(()),
    };
    let language = Language::of_program(Path::new(&words[0]));
    let path = dir.join(script);
    if language.is_some() && file_type::language(&path) == language && !path.exists() {
        return Err(Error::Bot(format!("{} does not exist", quoted(script))));
    }
    Ok(())
}

/// The first argument that is a file, or else the program.
pub(crate) fn namesake(words: &[String], dir: &Path) -> PathBuf {
    let mut arguments = words.iter().skip(1).map(|word| dir.join(word));
    let program = || dir.join(words.first().map_or("", String::as_str));
    arguments.find(|it| it.is_file()).unwrap_or_else(program)
}

/// The first word that names a file of code, and no interpreter.
pub(crate) fn file_run(words: &[String], dir: &Path) -> Option<PathBuf> {
    let is_code = |path: PathBuf| path.is_file() && file_type::is_code(&path);
    let mut paths = words.iter().map(PathBuf::from);
    paths.find(|word| Language::of_program(word).is_none() && is_code(dir.join(word)))
}

/// Every file or folder that the arguments name, also as `--key=path`.
pub(crate) fn mentioned(words: &[String], dir: &Path) -> Vec<PathBuf> {
    existing(values(words.get(1..).unwrap_or_default()), dir)
}

/// Each of `arguments`, and the value of each that has the form `--key=value`.
pub(crate) fn values(arguments: &[String]) -> impl Iterator<Item = &str> {
    arguments.iter().flat_map(|word| {
        let value = word.split_once('=').map(|(_, value)| value);
        [Some(word.as_str()), value].into_iter().flatten()
    })
}

/// A warning for a command that names no code, and whose program has the name of a bot's folder.
pub(crate) fn note_on_namesake(words: &[String], dir: &Path) -> Option<String> {
    let word = Path::new(words.first()?);
    let is_in_doubt =
        !search::is_path(word) && dir.join(word).is_dir() && code(words, dir).is_empty();
    let (program, folder) = (quoted(word), quoted(Path::new(".").join(word)));
    is_in_doubt.then(|| format!("{program} was taken for the program on PATH; for the folder of that name, write {folder}"))
}

/// The files and folders that hold the command's code, as opposed to its interpreter or its data.
pub(crate) fn code(words: &[String], dir: &Path) -> Vec<PathBuf> {
    let Some(program) = words.first().map(Path::new) else {
        return Vec::new();
    };
    let language = Language::of_program(program);
    let mut paths = mentioned(words, dir);
    paths.retain(|path| path.is_file() && file_type::is_code(path) && !search::is_system(path));
    match language {
        Some(Language::Java) => paths.extend(class_path(words, dir)),
        Some(_) => paths.extend(script_or_module(words, dir)),
        None if search::is_path(program) => {
            let own = existing([program], dir);
            paths.extend(own.into_iter().filter(|path| !search::is_system(path)));
        }
        None => {}
    }
    paths.sort();
    paths.dedup();
    paths
}

/// The settings and libraries that lie beside `program`, if .NET built it.
pub(crate) fn dotnet_parts(program: &Path) -> Vec<PathBuf> {
    let name = file_name(program);
    let name = name.trim_end_matches(".dll").trim_end_matches(".exe");
    let is_dotnet = program
        .with_file_name(format!("{name}.runtimeconfig.json"))
        .is_file();
    let beside = program
        .parent()
        .filter(|_| is_dotnet)
        .into_iter()
        .flat_map(entries);
    let files = beside
        .filter(|it| it.file_type().is_ok_and(|it| it.is_file()))
        .map(|it| it.path());
    let endings = [".dll", ".pdb", ".runtimeconfig.json", ".deps.json"];
    files
        .filter(|file| endings.iter().any(|it| file_name(file).ends_with(it)))
        .collect()
}

/// What an interpreter's first operand names: a script, a folder, or a module after `-m`.
fn script_or_module(words: &[String], dir: &Path) -> Option<PathBuf> {
    let operand = words.iter().skip(1).find(|word| !word.starts_with('-'))?;
    let package = operand.split('.').next()?;
    let (module, script) = (format!("{package}.py"), format!("{operand}.js"));
    let found = existing([operand, package, &module, &script], dir);
    found
        .into_iter()
        .next()
        .or_else(|| module_in_sources(words, dir))
}

/// The package or module after `-m`, if it lies in `src` and not in `dir` itself.
pub(crate) fn module_in_sources(words: &[String], dir: &Path) -> Option<PathBuf> {
    let name = words.windows(2).find(|pair| pair[0] == "-m")?[1]
        .split('.')
        .next()?;
    let found = |folder: &Path| {
        existing([name, &format!("{name}.py")], folder)
            .into_iter()
            .next()
    };
    let is_python = Language::of_program(Path::new(&words[0])) == Some(Language::Python);
    found(&dir.join("src")).filter(|_| is_python && found(dir).is_none())
}

fn class_path(words: &[String], dir: &Path) -> Vec<PathBuf> {
    let is_flag = |word: &str| among("-cp -classpath --class-path", word);
    let given = words.windows(2).find(|pair| is_flag(&pair[0]));
    let names_its_code = |word: &String| word == "-jar" || word.ends_with(".java");
    let entries = match given {
        Some(pair) => pair[1].replace('*', "."),
        None if words.iter().any(names_its_code) => return Vec::new(),
        None => ".".to_owned(),
    };
    existing(std::env::split_paths(&entries), dir)
}

fn existing(paths: impl IntoIterator<Item = impl AsRef<Path>>, dir: &Path) -> Vec<PathBuf> {
    paths
        .into_iter()
        .filter(|path| !path.as_ref().as_os_str().is_empty())
        .filter_map(|path| real_path(&dir.join(path)).ok())
        .filter(|path| !search::holds_home(path))
        .collect()
}
