use std::path::{Path, PathBuf};
use std::sync::Arc;

use broadside_process::{Cancel, Launch};

use crate::detect::{Layout, Plan};
use crate::invocation::{Context, Invocation};
use crate::source::real;
use crate::tool::Tool;
use crate::tree::Reach;
use crate::{Error, Language, Source, build, command, kind, script, search, text};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether the bot and its build are confined.
    pub sandbox: bool,
    /// The bot's limit, in bytes.
    pub memory: Option<u64>,
    /// What no confined bot may see, unless it is its own.
    pub hidden: Arc<[PathBuf]>,
    /// See [`Launch::user`]. That user must be able to enter the build cache.
    pub user: Option<u32>,
    /// Stops the build, and later the bot.
    pub cancel: Cancel,
}

#[derive(Clone, Debug)]
pub struct Prepared {
    pub launch: Launch,
    pub language: Option<Language>,
    /// Why it must not be launched.
    pub unready: Option<String>,
}

/// Makes a bot ready to start, building it once if it needs that. Any number of threads and
/// processes may do so at the same time.
pub fn prepare(source: &Source, options: &Options) -> Result<Prepared, Error> {
    prepare_in(source, options, build::cache_folder().as_deref())
}

/// Whether the machine's usual interpreter or compiler of `language` can be used.
pub fn works_here(language: Language, options: &Options) -> bool {
    let context = Context {
        options,
        cache: None,
        folder: &std::env::temp_dir(),
        shares_folder: true,
    };
    Tool::of(language, &context).is_ok()
}

/// As [`prepare`], with the build cache in the absolute path `cache`.
pub fn prepare_in(
    source: &Source,
    options: &Options,
    cache: Option<&Path>,
) -> Result<Prepared, Error> {
    let context = |folder| Context {
        options,
        cache,
        folder,
        shares_folder: true,
    };
    let ready = |invocation: Invocation, context: Context, language| Prepared {
        launch: invocation.finish(&context, options.memory, Vec::new()),
        language,
        unready: None,
    };
    match source {
        // Never started: the caller fills this seat itself.
        Source::Person => Ok(Prepared {
            launch: Launch::default(),
            language: None,
            unready: None,
        }),
        Source::Unready(reason) => Ok(Prepared {
            launch: Launch::default(),
            language: None,
            unready: Some(reason.clone()),
        }),
        Source::Builtin(text) => {
            let program = std::env::current_exe()?;
            let context = context(program.parent().unwrap_or(&program));
            let bot = Invocation::new(&program, context.file_system_root()).arg("bot");
            Ok(ready(
                bot.args(command::split(text)?).reading([program.clone()]),
                context,
                None,
            ))
        }
        Source::Command { words, dir } => Ok(ready(
            typed_command(words, &context(dir))?,
            context(dir),
            command::language(words),
        )),
        Source::Path(path) => {
            let path = real(path)?;
            let reach = if options.sandbox {
                Reach::Inside
            } else {
                Reach::Anywhere
            };
            let layout = Layout::of(&path, reach)?;
            let context = Context {
                shares_folder: layout.single_file,
                ..context(&layout.tree.root)
            };
            Ok(ready(
                laid_out(&layout, &context)?.reading([path]),
                context,
                layout.language(),
            ))
        }
    }
}

fn typed_command(words: &[String], context: &Context) -> Result<Invocation, Error> {
    let dir = context.folder;
    let program = words.first().and_then(|word| search::program(word, dir));
    if let Some(program) = &program {
        script::require_run_bit(program)?;
    }
    let invocation = script::command(words, context)?;
    command::require_script(words, dir)?;
    Ok(invocation
        .reading(
            program
                .iter()
                .flat_map(|program| script::typed_program(program)),
        )
        .reading(command::mentioned(words, dir))
        .reading(command::code(words, dir)))
}

fn laid_out(layout: &Layout, context: &Context) -> Result<Invocation, Error> {
    match &layout.plan {
        Plan::Declared { build: None, run } => {
            let run = run.as_deref().unwrap_or_default();
            command::require_script(run, context.folder)?;
            script::command(run, context)
        }
        Plan::Declared {
            build: Some(line),
            run,
        } => build::declared(layout, line, run.as_deref(), context),
        Plan::Cargo => build::cargo(layout, context),
        Plan::Make => build::make(layout, context),
        Plan::Entry(entry) => from_entry(layout, entry, context),
    }
}

fn from_entry(layout: &Layout, entry: &Path, context: &Context) -> Result<Invocation, Error> {
    let path = layout.tree.root.join(entry);
    let is_utf16 = |file: &PathBuf| {
        let head = || kind::head(&layout.tree.root.join(file), 2).unwrap_or_default();
        kind::is_source(file) && text::is_utf16(&head())
    };
    match Language::of_file(entry) {
        Some(Language::C | Language::Cpp) => build::c_family(layout, entry, context),
        Some(Language::Java) => build::java(layout, entry, context),
        Some(Language::Rust) => build::rust(layout, entry, context),
        Some(Language::Go) => build::go(layout, entry, context),
        Some(_) if layout.tree.files.iter().any(is_utf16) => build::recoded(layout, entry, context),
        // Archives drop the run bit, so a script in a folder does without.
        None if layout.single_file && kind::is_script(&path) => {
            let invocation = script::file(&path, context)?;
            script::require_run_bit(&path).map(|()| invocation)
        }
        _ => script::file(&path, context),
    }
}
