//! Interpreters and compilers: where they really are, behind a version manager's shim.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::error::quoted;
use crate::invocation::{Context, Invocation};
use crate::{Error, Language, installation, kind, search};

const PROBE_TIME: Duration = Duration::from_secs(120);

/// Files with which a folder picks its version of a language.
const VERSION_FILES: [&str; 7] = [
    ".python-version",
    ".node-version",
    ".ruby-version",
    ".java-version",
    ".tool-versions",
    "rust-toolchain",
    "rust-toolchain.toml",
];

const PYTHON_PROBE: &str = "import sys, site; print('program = ' + sys.executable); \
    print('prefix = ' + sys.prefix); print('prefix = ' + getattr(sys, 'base_prefix', sys.prefix)); \
    print('user = ' + (getattr(site, 'USER_SITE', '') or ''))";

#[derive(Clone)]
pub(crate) struct Tool {
    pub program: PathBuf,
    pub language: Option<Language>,
    /// What it needs to read, beyond the system's folders.
    pub readable: Vec<PathBuf>,
    /// Python's folder of packages that were installed with `pip install --user`.
    pub user_packages: Option<PathBuf>,
}

impl Tool {
    /// The usual interpreter or compiler of `language`.
    pub fn of(language: Language, context: &Context) -> Result<Self, Error> {
        let mut failure = None;
        let java_home = std::env::var_os("JAVA_HOME").filter(|_| language == Language::Java);
        let java = java_home.and_then(|home| search::program("bin/java", Path::new(&home)));
        for program in language
            .programs()
            .iter()
            .filter_map(search::on_path)
            .chain(java)
        {
            match Self::at(&program, context) {
                Err(error @ Error::Toolchain(_)) => failure = failure.or(Some(error)),
                result => return result,
            }
        }
        Err(failure.unwrap_or_else(|| missing(language.programs()[0], Some(language))))
    }

    /// Another program of the same toolchain, such as `javac` for `java`.
    pub fn sibling(&self, name: &str) -> Result<Self, Error> {
        let folder = self.program.parent().unwrap_or(&self.program);
        let program = search::program(Path::new(".").join(name), folder)
            .or_else(|| search::on_path(name))
            .ok_or_else(|| missing(name, self.language))?;
        Ok(Self {
            program,
            ..self.clone()
        })
    }

    /// The tool at `program`, which may be run unconfined to ask it, so it must be no submission's.
    pub fn at(program: &Path, context: &Context) -> Result<Self, Error> {
        static KNOWN: Mutex<BTreeMap<(PathBuf, PathBuf), Tool>> = Mutex::new(BTreeMap::new());
        let language = Language::of_program(program);
        let is_no_shim = kind::binary_format(program).is_some() && language != Some(Language::Rust);
        let question = probe_arguments(program).filter(|_| context.options.sandbox || !is_no_shim);
        let Some(arguments) = question else {
            return Ok(Self::as_found(program, language));
        };
        let key = (program.to_owned(), probe_folder(context));
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tool) = known.get(&key) {
            return Ok(tool.clone());
        }
        let tool = Self::from_answer(program, language, &ask(program, arguments, &key.1)?);
        known.insert(key, tool.clone());
        Ok(tool)
    }

    /// Every toolchain that a script or a Makefile might call.
    pub fn all(context: &Context) -> Result<Vec<Self>, Error> {
        let found = Language::ALL
            .into_iter()
            .map(|language| Self::of(language, context));
        found
            .filter(|tool| !matches!(tool, Err(Error::Toolchain(_))))
            .collect()
    }

    /// Differs after an upgrade, so that builds are made again.
    pub fn stamp(&self) -> String {
        let file = self.program.metadata().ok();
        let version = file.map(|file| (file.len(), file.modified().ok()));
        format!("{:?} {version:?}", self.program)
    }

    fn as_found(program: &Path, language: Option<Language>) -> Self {
        let real = dunce::canonicalize(program).unwrap_or_else(|_| program.to_owned());
        // Any script on PATH can be named by a bot, and says nothing about the folders around it.
        let is_toolchain = language.is_some() || kind::binary_format(&real).is_some();
        let mut readable = if is_toolchain {
            installation::around(&real)
        } else {
            Vec::new()
        };
        readable.push(real);
        Self {
            program: program.to_owned(),
            language,
            readable,
            user_packages: None,
        }
    }

    fn from_answer(program: &Path, language: Option<Language>, answer: &str) -> Self {
        let values = |key: &'static str| {
            let pairs = answer
                .lines()
                .filter_map(|line| line.trim().split_once(" = "));
            pairs
                .filter(move |pair| pair.0 == key)
                .map(|pair| PathBuf::from(pair.1))
        };
        let bare_path = answer
            .lines()
            .map(|line| PathBuf::from(line.trim()))
            .find(|it| it.is_absolute());
        let root = values("java.home")
            .next()
            .or(bare_path)
            .filter(|root| root.is_dir());
        let in_root = root
            .as_ref()
            .and_then(|root| search::program(Path::new("bin").join(program.file_name()?), root));
        let real = values("program").find(|path| path.is_file()).or(in_root);
        let mut tool = Self::as_found(real.as_deref().unwrap_or(program), language);
        tool.readable
            .extend(values("prefix").flat_map(|prefix| installation::parts(&prefix)));
        tool.readable
            .extend(root.filter(|root| !search::holds_home(root)));
        tool.user_packages = values("user").find(|folder| folder.is_dir());
        tool
    }
}

pub(crate) fn missing(program: impl AsRef<Path>, language: Option<Language>) -> Error {
    let advice = language.map_or(
        "install it, or add its folder to PATH".into(),
        Language::how_to_install,
    );
    Error::Toolchain(format!(
        "this bot needs {}, which was not found: {advice}",
        quoted(program)
    ))
}

/// Arguments that make a program say where it is installed.
fn probe_arguments(program: &Path) -> Option<&'static [&'static str]> {
    if kind::among(
        "javac cargo",
        &kind::lower_name(&program.with_extension("")),
    ) {
        return None;
    }
    Some(match Language::of_program(program)? {
        Language::Python => &["-c", PYTHON_PROBE],
        Language::JavaScript => &["-p", "'program = ' + process.execPath"],
        Language::Java => &["-XX:-UsePerfData", "-XshowSettings:properties", "-version"],
        Language::Rust => &["--print", "sysroot"],
        Language::Go => &["env", "GOROOT"],
        Language::Perl => &["-e", "print qq(program = $^X\\n)"],
        Language::Ruby => &["-e", "puts 'program = ' + RbConfig.ruby"],
        _ => return None,
    })
}

/// A version file can name any program to run, so a confined bot's is never consulted.
fn probe_folder(context: &Context) -> PathBuf {
    let picks_version =
        |folder: &&Path| VERSION_FILES.iter().any(|file| folder.join(file).exists());
    let picked = context
        .folder
        .ancestors()
        .filter(|_| !context.options.sandbox && context.options.user.is_none())
        .find(picks_version);
    picked.unwrap_or(context.file_system_root()).to_owned()
}

fn ask(program: &Path, arguments: &[&str], folder: &Path) -> Result<String, Error> {
    let launch = Invocation::new(program, folder)
        .args(arguments)
        .unconfined();
    let answer = crate::build::run(&launch, PROBE_TIME)?;
    match answer.failure {
        None => Ok(answer.output),
        Some(failure) => Err(Error::Toolchain(format!(
            "{} does not work ({failure}):\n{}",
            quoted(program),
            answer.output.trim_end()
        ))),
    }
}
