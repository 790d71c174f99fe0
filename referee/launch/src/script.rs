//! Starting what needs no build: executables, scripts and command lines.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use crate::error::quoted;
use crate::installation::{self, Venv};
use crate::invocation::{Context, Invocation};
use crate::language::extension;
use crate::shebang::Shebang;
use crate::source::from_here;
use crate::tool::{self, Tool};
use crate::{Error, Language, kind, search};

/// Starts a file as its content or extension says.
pub(crate) fn file(path: &Path, context: &Context) -> Result<Invocation, Error> {
    kind::head(path, 1).map_err(|error| Error::reading(from_here(path), error))?;
    if let Some(system) = kind::binary_format(path) {
        return executable(path, system, context);
    }
    if extension(path) == "jar" {
        return Ok(java(context)?.arg("-jar").arg(path));
    }
    let interpreter = match (Shebang::of(path), Language::of_file(path)) {
        (Some(shebang), language) => by_shebang(path, shebang, language, context)?,
        (None, Some(language)) => interpreter(language, context)?,
        (None, None) if cfg!(windows) && search::is_runnable(path) => {
            return Ok(Invocation::new(path, context.folder));
        }
        (None, None) => return Err(unknown(path)),
    };
    Ok(interpreter.arg(path))
}

/// Starts a command line, whose program is looked up from the context's folder.
pub(crate) fn command(words: &[String], context: &Context) -> Result<Invocation, Error> {
    let (word, args) = words
        .split_first()
        .ok_or_else(|| Error::Bot("the command is empty".into()))?;
    let word = Path::new(word);
    let Some(program) = search::program(word, context.folder) else {
        // Each system has only some of Python's names.
        if kind::among("py python python3", &words[0]) && !context.folder.join(word).is_file() {
            return Ok(python(context)?.args(args));
        }
        return Err(program_not_found(word, words, context));
    };
    let is_interpreter = Language::of_program(&program).is_some() && search::is_runnable(&program);
    let invocation = if is_interpreter || search::installed(&program).is_some() {
        named_program(&program, context)?
    } else {
        file(&program, context)?
    };
    Ok(invocation.args(args))
}

/// The JVM, leaving nothing behind and taking no more than one core for itself.
pub(crate) fn java(context: &Context) -> Result<Invocation, Error> {
    let java = Invocation::of_tool(&Tool::of(Language::Java, context)?, context.folder);
    Ok(java.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]))
}

pub(crate) fn require_run_bit(path: &Path) -> Result<(), Error> {
    if cfg!(windows) || search::is_runnable(path) {
        return Ok(());
    }
    let path = from_here(path);
    let word = crate::command::join(&[path.to_string_lossy().into_owned()]);
    Err(Error::Bot(format!(
        "{} is not executable: it lacks the permission to run; mend that with {}",
        quoted(path),
        quoted(format!("chmod +x {word}"))
    )))
}

fn executable(path: &Path, system: &str, context: &Context) -> Result<Invocation, Error> {
    let runs_here = system == OS
        || (system == "linux" && !kind::among("macos windows", OS))
        || (system == "windows" && std::env::var_os("WSL_DISTRO_NAME").is_some());
    if !runs_here {
        return Err(Error::Bot(format!(
            "{} was compiled for {system} and cannot run on {OS}; use its source instead",
            quoted(from_here(path))
        )));
    }
    require_run_bit(path)?;
    Ok(Invocation::new(path, context.folder))
}

fn by_shebang(
    path: &Path,
    shebang: Shebang,
    language: Option<Language>,
    context: &Context,
) -> Result<Invocation, Error> {
    let shown = quoted(from_here(path));
    if shebang.ends_in_crlf && language.is_none_or(|it| it == Language::Shell) {
        return Err(Error::Bot(format!(
            "the `#!` line of {shown} ends in a carriage return (CRLF, Windows line endings); \
             save the file with LF line endings"
        )));
    }
    let wanted = Path::new(&shebang.program);
    let is_usual = kind::among("python python3", &shebang.program);
    // Windows has no `/bin/sh` or `/usr/bin/perl`, but may have them on PATH.
    let found = search::program(wanted, context.folder)
        .or_else(|| search::on_path(wanted.file_name()?).filter(|_| cfg!(windows)));
    let mut invocation = match (found, language.filter(|it| shebang.language() == Some(*it))) {
        (Some(_), _) if is_usual && Venv::of(context).is_some() => python(context)?,
        (Some(program), language) if !is_usual => {
            match (named_program(&program, context), language) {
                // A version manager keeps a shim for each interpreter, also for those not in use.
                (Err(Error::Toolchain(_)), Some(language)) => interpreter(language, context)?,
                (named, _) => named?,
            }
        }
        // The line names an interpreter of the author's machine, but the extension says enough.
        (_, Some(language)) => interpreter(language, context)?,
        (Some(program), None) => named_program(&program, context)?,
        (None, None) => {
            let cause = tool::missing(wanted, shebang.language());
            return Err(Error::Toolchain(format!(
                "the `#!` line of {shown} names a missing interpreter; {cause}"
            )));
        }
    };
    for (name, value) in shebang.env {
        invocation = invocation.env(name, value);
    }
    Ok(invocation.args(shebang.args))
}

fn interpreter(language: Language, context: &Context) -> Result<Invocation, Error> {
    if language == Language::Python {
        return python(context);
    }
    of_tool(&Tool::of(language, context)?, context)
}

/// The Python of the bot's virtual environment, or else the machine's.
fn python(context: &Context) -> Result<Invocation, Error> {
    let venv = Venv::of(context);
    if let Some(venv) = &venv
        && let Some(python) = venv.python()
        && (!context.options.sandbox || venv.base().is_some())
    {
        return named_program(&python, context);
    }
    let python = of_tool(&Tool::of(Language::Python, context)?, context)?;
    Ok(
        match venv.and_then(|venv| Some((venv.packages()?, venv.parts()))) {
            Some((packages, parts)) => python.env("PYTHONPATH", packages).reading(parts),
            None => python,
        },
    )
}

/// A program that a bot asks for by name, and which may well be a submission's own.
fn named_program(program: &Path, context: &Context) -> Result<Invocation, Error> {
    if let Some(installed) = search::installed(program) {
        return of_tool(&Tool::at(&installed, context)?, context);
    }
    require_run_bit(program)?;
    let invocation = Invocation::new(program, context.folder);
    let Some(venv) = Venv::around(program).filter(|_| context.options.sandbox) else {
        return Ok(invocation);
    };
    let base = venv
        .base()
        .filter(|base| Language::of_program(base) == Some(Language::Python));
    let base = base.map(|base| Tool::at(&base, context)).transpose()?;
    let is_own = Venv::of(context).as_ref() == Some(&venv);
    Ok(invocation
        .using(base)
        .reading(venv.parts().into_iter().filter(|_| is_own)))
}

fn of_tool(tool: &Tool, context: &Context) -> Result<Invocation, Error> {
    let invocation = Invocation::of_tool(tool, context.folder);
    match tool.language {
        None | Some(Language::Shell | Language::Rust | Language::Go) => {
            invocation.using_any_tool(context)
        }
        Some(_) => Ok(invocation),
    }
}

/// What the program of a command that the organiser typed may read: itself and its installation.
pub(crate) fn typed_program(program: &Path) -> Vec<PathBuf> {
    let is_interpreter = Language::of_program(program).is_some();
    let mut paths = if is_interpreter {
        installation::around(program)
    } else {
        Vec::new()
    };
    paths.extend(
        dunce::canonicalize(program)
            .ok()
            .filter(|_| !program.is_symlink()),
    );
    paths
}

fn program_not_found(word: &Path, words: &[String], context: &Context) -> Error {
    if search::is_path(word) {
        return Error::Bot(format!("the program {} does not exist", quoted(word)));
    }
    if context.folder.join(word).is_file() {
        let meant = quoted(Path::new(".").join(word));
        return Error::Bot(format!(
            "{} is not on PATH; for the file of that name, write {meant}",
            quoted(word)
        ));
    }
    match Language::of_program(word) {
        None => Error::Bot(format!(
            "cannot start {}: that file does not exist, and no program {} is installed",
            quoted(words.join(" ")),
            quoted(word)
        )),
        language => tool::missing(word, language),
    }
}

fn unknown(path: &Path) -> Error {
    let extensions = Language::ALL.map(|language| format!(".{}", language.extensions()[0]));
    let advice = if kind::among(
        "bot.toml cargo.toml go.mod makefile",
        &kind::lower_name(path),
    ) {
        "name the folder that holds it instead".to_owned()
    } else {
        format!(
            "it is not an executable, has no `#!` line and does not end in {} or .jar. \
             Give a command line in quotes, or a folder with a `bot.toml`",
            extensions.join(" ")
        )
    };
    Error::Bot(format!(
        "cannot tell how to run {}: {advice}",
        quoted(from_here(path))
    ))
}
