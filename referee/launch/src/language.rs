use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::quoted;
use crate::{Error, search, tool};

/// A language that Broadside can run from a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
    Go,
    Shell,
    Perl,
    Ruby,
    Php,
    Lua,
}

impl Language {
    pub const ALL: [Self; 12] = [
        Self::Python,
        Self::JavaScript,
        Self::Java,
        Self::C,
        Self::Cpp,
        Self::Rust,
        Self::Go,
        Self::Shell,
        Self::Perl,
        Self::Ruby,
        Self::Php,
        Self::Lua,
    ];

    /// The name to type in a command or a file.
    pub fn id(self) -> String {
        self.to_string().to_lowercase().replace("++", "pp")
    }

    /// Says what to install, if nothing on `PATH` runs or compiles this language.
    pub fn require_toolchain(self) -> Result<(), Error> {
        let programs = if self == Self::Java {
            &["javac"]
        } else {
            self.programs()
        };
        match programs.iter().find_map(search::on_path) {
            Some(_) => Ok(()),
            None => Err(tool::missing(programs[0], Some(self))),
        }
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py"],
            Self::JavaScript => &["js", "mjs", "cjs"],
            Self::Java => &["java"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Rust => &["rs"],
            Self::Go => &["go"],
            Self::Shell => &["sh", "bash"],
            Self::Perl => &["pl"],
            Self::Ruby => &["rb"],
            Self::Php => &["php"],
            Self::Lua => &["lua"],
        }
    }

    /// The programs that run or compile it, the preferred one first.
    pub(crate) fn programs(self) -> &'static [&'static str] {
        match self {
            // On Windows `python3` is often a stub that opens the app store.
            Self::Python if cfg!(windows) => &["python", "py", "python3", "pypy"],
            Self::Python => &["python3", "python", "pypy3", "pypy"],
            Self::JavaScript => &["node", "nodejs"],
            Self::Java => &["java"],
            Self::C => &["cc", "gcc", "clang"],
            Self::Cpp => &["c++", "g++", "clang++"],
            Self::Rust => &["rustc"],
            Self::Go => &["go"],
            Self::Shell => &["bash", "sh", "dash", "zsh", "ksh"],
            Self::Perl => &["perl"],
            Self::Ruby => &["ruby"],
            Self::Php => &["php"],
            Self::Lua => &["lua", "luajit"],
        }
    }

    pub(crate) fn is_compiled(self) -> bool {
        matches!(
            self,
            Self::Java | Self::C | Self::Cpp | Self::Rust | Self::Go
        )
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = extension(path);
        Self::ALL
            .into_iter()
            .find(|language| language.extensions().contains(&extension.as_str()))
    }

    /// The language that a program such as `/usr/bin/python3.12` belongs to.
    pub(crate) fn of_program(program: &Path) -> Option<Self> {
        let name = program.file_name()?.to_str()?.to_lowercase();
        let name = name
            .trim_end_matches(".exe")
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        match name {
            "javac" => Some(Self::Java),
            "cargo" => Some(Self::Rust),
            _ => Self::ALL
                .into_iter()
                .find(|language| language.programs().contains(&name)),
        }
    }

    /// What to do on a machine that lacks it.
    pub(crate) fn how_to_install(self) -> String {
        let (what, debian_package) = match self {
            Self::Python => ("Python 3 from python.org", "python3"),
            Self::JavaScript => ("Node.js from nodejs.org", "nodejs"),
            Self::Java => ("a JDK, such as the one from adoptium.net", "default-jdk"),
            Self::C | Self::Cpp => ("GCC or Clang", "build-essential"),
            Self::Rust => ("Rust from rustup.rs", "cargo"),
            Self::Go => ("Go from go.dev", "golang-go"),
            Self::Shell => ("that shell", "bash"),
            Self::Perl => ("Perl", "perl"),
            Self::Ruby => ("Ruby", "ruby"),
            Self::Php => ("PHP", "php-cli"),
            Self::Lua => ("Lua", "lua5.4"),
        };
        if cfg!(target_os = "linux") {
            format!("install {what} (on Debian or Ubuntu: `sudo apt install {debian_package}`)")
        } else {
            format!("install {what}")
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpp => f.write_str("C++"),
            Self::Php => f.write_str("PHP"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes the name in any letter case, or the language's extension or program.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace("golang", "go");
        Self::ALL
            .into_iter()
            .find(|language| {
                language.id() == name || language.extensions().contains(&name.as_str())
            })
            .or_else(|| Self::of_program(Path::new(&name)))
            .ok_or_else(|| {
                let known = Self::ALL.map(Self::id).join(", ");
                format!("{} is none of these languages: {known}", quoted(text))
            })
    }
}

/// A file's extension in lower case; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
