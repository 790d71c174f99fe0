//! Starting what needs no build: executables, scripts and command lines.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use crate::file_type::{self, Shebang};
use crate::installation::{self, Venv};
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{among, extension, from_here, head, quoted};
use crate::tool::Tool;
use crate::{Error, Language, NamedBy, command, search};

/// Starts a file as its content or extension says.
pub(crate) fn file(path: &Path, setup: &BotSetup) -> Result<Invocation, Error> {
    head(path, 1).map_err(|error| Error::reading(from_here(path), error))?;
    if let Some(system) = file_type::binary_format(path) {
        return executable(path, system, setup);
    }
    if extension(path) == "jar" {
        return Ok(java(setup)?.arg("-jar").arg(path));
    }
    let interpreter = match (Shebang::of(path), Language::of_file(path)) {
        (Some(shebang), language) => by_shebang(path, shebang, language, setup)?,
        (None, Some(language)) => interpreter(language, setup)?,
        (None, None) if cfg!(windows) && search::is_runnable(path) => {
            return Ok(Invocation::new(path, setup.folder));
        }
        (None, None) => return Err(unknown(path)),
    };
    Ok(interpreter.arg(path))
}

/// Starts the `run` of a `bot.toml`.
pub(crate) fn declared_command(words: &[String], setup: &BotSetup) -> Result<Invocation, Error> {
    command::require_script(words, setup.folder)?;
    Ok(finding_sources(command_line(words, setup)?, words, setup))
}

/// Lets `python -m navy` find `src/navy`, as it would once the project was installed.
fn finding_sources(bot: Invocation, words: &[String], setup: &BotSetup) -> Invocation {
    match command::module_in_sources(words, setup.folder) {
        Some(_) => bot.searching("PYTHONPATH", "src", setup),
        None => bot,
    }
}

/// Starts a command that the organiser typed, which may read its program and what its words name.
pub(crate) fn typed_command(words: &[String], setup: &BotSetup) -> Result<Invocation, Error> {
    let dir = setup.folder;
    let mut readable = [command::mentioned(words, dir), command::code(words, dir)].concat();
    let parts = Vec::from_iter(readable.iter().flat_map(|it| command::dotnet_parts(it)));
    readable.extend(parts);
    if let Some(program) = words.first().and_then(|word| search::program(word, dir)) {
        require_run_bit(&program)?;
        if Language::of_program(&program).is_some() {
            readable.extend(installation::around(&program));
        }
        if !program.is_symlink() {
            readable.extend(dunce::canonicalize(program));
        }
    }
    let invocation = finding_sources(command_line(words, setup)?, words, setup);
    command::require_script(words, dir)?;
    Ok(invocation.reading(readable))
}

/// Starts a command line, whose program is looked up from the bot's folder.
fn command_line(words: &[String], setup: &BotSetup) -> Result<Invocation, Error> {
    let empty = || Error::Bot("the command is empty".into());
    let (word, args) = words.split_first().ok_or_else(empty)?;
    let word = Path::new(word);
    let Some(program) = search::program(word, setup.folder) else {
        if command::is_python(words, setup.folder) {
            return Ok(python(setup)?.args(args));
        }
        return Err(program_not_found(word, words, setup));
    };
    let is_interpreter = Language::of_program(&program).is_some() && search::is_runnable(&program);
    if is_interpreter || search::installed(&program).is_some() {
        let named = match named_program(&program, setup) {
            // This name of Python leads to a stub, and another may not.
            Err(stub @ Error::Toolchain(_)) if among("python python3", &words[0]) => {
                python(setup).or(Err(stub))
            }
            named => named,
        };
        return Ok(named?.args(args));
    }
    Ok(file(&program, setup)?.args(args))
}

/// Starts the JVM, leaving nothing behind and taking no more than one core for itself.
pub(crate) fn java(setup: &BotSetup) -> Result<Invocation, Error> {
    let java = Invocation::of_tool(&Tool::of(Language::Java, setup)?, setup.folder);
    Ok(java.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]))
}

pub(crate) fn require_run_bit(path: &Path) -> Result<(), Error> {
    if cfg!(windows) || search::is_runnable(path) {
        return Ok(());
    }
    let path = from_here(path);
    let word = command::join(&[path.to_string_lossy().into_owned()]);
    Err(Error::Bot(format!(
        "{} is not executable: it lacks the permission to run; mend that with {}",
        quoted(path),
        quoted(format!("chmod +x {word}"))
    )))
}

fn executable(path: &Path, system: &str, setup: &BotSetup) -> Result<Invocation, Error> {
    let runs_here = system == OS
        || (system == "linux" && !among("macos windows", OS))
        || (system == "windows" && std::env::var_os("WSL_DISTRO_NAME").is_some());
    if !runs_here {
        return Err(Error::Bot(format!(
            "{} was compiled for {system} and cannot run on {OS}; use its source instead",
            quoted(from_here(path))
        )));
    }
    require_run_bit(path)?;
    let invocation = Invocation::new(path, setup.folder);
    // What `dotnet build` makes is a small program that loads the machine's .NET.
    let parts = command::dotnet_parts(path);
    let dotnet = (!parts.is_empty()).then(|| Tool::of(Language::CSharp, setup).ok());
    Ok(match dotnet.flatten() {
        Some(dotnet) => invocation
            .env("DOTNET_ROOT", dotnet.real_folder())
            .using([dotnet]),
        None => invocation,
    })
}

fn by_shebang(
    path: &Path,
    shebang: Shebang,
    language: Option<Language>,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let shown = quoted(from_here(path));
    if shebang.ends_in_crlf && language.is_none_or(|it| it == Language::Shell) {
        return Err(Error::Bot(format!(
            "the `#!` line of {shown} ends in a carriage return (CRLF, Windows line endings); \
             save the file with LF line endings"
        )));
    }
    let wanted = Path::new(&shebang.program);
    let is_usual = among("python python3", &shebang.program);
    // Windows has no `/bin/sh` or `/usr/bin/perl`, but may have them on PATH.
    let found = search::program(wanted, setup.folder)
        .or_else(|| search::on_path(wanted.file_name()?).filter(|_| cfg!(windows)));
    let from_this_line = |error: Error| error.named_by(NamedBy::Shebang(from_here(path).into()));
    let named = |program: &Path| named_program(program, setup).map_err(from_this_line);
    let mut invocation = match (found, language.filter(|it| shebang.language() == Some(*it))) {
        (Some(_), _) if is_usual && Venv::of(setup).is_some() => python(setup)?,
        (Some(program), language) if !is_usual => match (named(&program), language) {
            // A version manager keeps a shim for each interpreter, also for those not in use.
            (Err(Error::Toolchain(_)), Some(language)) => interpreter(language, setup)?,
            (named, _) => named?,
        },
        // The line names an interpreter of the author's machine, but the extension says enough.
        (_, Some(language)) => interpreter(language, setup)?,
        (Some(program), None) => named(&program)?,
        (None, None) => return Err(from_this_line(Error::missing(wanted, shebang.language()))),
    };
    for (name, value) in shebang.env {
        invocation = invocation.env(name, value);
    }
    Ok(invocation.args(shebang.args))
}

fn interpreter(language: Language, setup: &BotSetup) -> Result<Invocation, Error> {
    if language == Language::Python {
        return python(setup);
    }
    of_tool(&Tool::of(language, setup)?, setup)
}

/// Starts the Python of the bot's virtual environment, or else the machine's.
fn python(setup: &BotSetup) -> Result<Invocation, Error> {
    let venv = Venv::of(setup);
    if let Some(venv) = &venv
        && let Some(python) = venv.python()
        && (!setup.options.sandbox || venv.base().is_some())
    {
        return named_program(&python, setup);
    }
    let python = of_tool(&Tool::of(Language::Python, setup)?, setup)?;
    let Some((packages, venv)) = venv.and_then(|venv| Some((venv.packages()?, venv))) else {
        return Ok(python);
    };
    Ok(python
        .env("PYTHONPATH", packages)
        .reading(installation::parts(&venv.0)))
}

/// Starts a program that a bot asks for by name, and which may well be a submission's own.
fn named_program(program: &Path, setup: &BotSetup) -> Result<Invocation, Error> {
    if let Some(installed) = search::installed(program) {
        return of_tool(&Tool::at(&installed, setup)?, setup);
    }
    require_run_bit(program)?;
    let invocation = Invocation::new(program, setup.folder);
    let Some(venv) = Venv::around(program).filter(|_| setup.options.sandbox) else {
        return Ok(invocation);
    };
    let is_python = |it: &PathBuf| Language::of_program(it) == Some(Language::Python);
    let base = venv.base().filter(is_python);
    let base = base.map(|base| Tool::at(&base, setup)).transpose()?;
    let is_own = Venv::of(setup).as_ref() == Some(&venv);
    let mut own_parts = installation::parts(&venv.0);
    own_parts.retain(|_| is_own);
    Ok(invocation.using(base).reading(own_parts))
}

fn of_tool(tool: &Tool, setup: &BotSetup) -> Result<Invocation, Error> {
    let invocation = Invocation::of_tool(tool, setup.folder);
    if tool.language.is_none_or(|it| it.row().starts_other_tools) {
        return invocation.using_any_tool(setup);
    }
    Ok(invocation)
}

fn program_not_found(word: &Path, words: &[String], setup: &BotSetup) -> Error {
    let shown = quoted(word);
    Error::Bot(if search::is_path(word) {
        format!("the program {shown} does not exist")
    } else if setup.folder.join(word).is_file() {
        let meant = quoted(Path::new(".").join(word));
        format!("{shown} is not on PATH; for the file of that name, write {meant}")
    } else if let Some(language) = Language::of_program(word) {
        return Error::missing(word, Some(language));
    } else {
        let line = quoted(words.join(" "));
        format!(
            "cannot start {line}: that file does not exist, and no program {shown} is installed"
        )
    })
}

fn unknown(path: &Path) -> Error {
    let usual = Language::ALL.map(|language| language.row().extensions.split(' ').next());
    let extensions = Vec::from_iter(usual.into_iter().flatten()).join(" .");
    let advice = if file_type::is_root_file(path) {
        "name the folder that holds it instead".to_owned()
    } else {
        format!(
            "it is not an executable, has no `#!` line and does not end in .{extensions} or .jar. \
             Give a command line in quotes, or a folder with a `bot.toml`"
        )
    };
    let path = quoted(from_here(path));
    Error::Bot(format!("cannot tell how to run {path}: {advice}"))
}
