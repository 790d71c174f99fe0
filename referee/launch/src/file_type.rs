//! What sort of file something is, by its name and its first bytes.

use std::path::Path;

use crate::Language;
use crate::paths::{among, extension, head, lower_name};

/// Code that is not a program by itself, or is in a language that needs a `bot.toml`.
const OTHER_CODE: &str = "h hh hpp hxx inc inl ipp tpp s asm pyx pm jsx tsx kt kts \
    scala groovy clj csproj fs hs ml mli ex exs erl jl r nim zig d dart swift pas f90 adb ads \
    lisp scm rkt tcl awk ps1 bat cmd mk cmake gradle";

const COMPILED_CODE: &str = "jar class pyz wasm exe dll so dylib";

/// Whether a change to this file changes the bot.
pub(crate) fn is_code(path: &Path) -> bool {
    is_source(path)
        || among(COMPILED_CODE, &extension(path))
        || is_project_file(path)
        || is_script(path)
        || binary_format(path).is_some()
}

/// The language of a file, by its extension or else its `#!` line.
pub(crate) fn language(path: &Path) -> Option<Language> {
    Language::of_file(path)
        .or_else(|| (extension(path) == "jar").then_some(Language::Java))
        .or_else(|| Shebang::of(path)?.language())
}

/// Whether the file is source code in any language, by its name.
pub fn is_source(path: &Path) -> bool {
    Language::of_file(path).is_some() || among(OTHER_CODE, &extension(path))
}

pub(crate) fn is_project_file(path: &Path) -> bool {
    is_root_file(path) || Language::with(|row| row.project_files, &lower_name(path)).is_some()
}

/// Whether the file marks the top folder of a project.
pub(crate) fn is_root_file(path: &Path) -> bool {
    let name = lower_name(path);
    name == "bot.toml"
        || name.ends_with(".csproj")
        || Language::with(|row| row.root_file, &name).is_some()
}

/// Whether an earlier build, perhaps on another machine, left this file.
pub(crate) fn is_build_product(path: &Path) -> bool {
    if !among("o obj d class", &extension(path)) {
        return is_binary_program(path);
    }
    let has_source = |extension| path.with_extension(extension).exists();
    let folder = lower_name(path.parent().unwrap_or(path));
    ["c", "cpp", "cc", "java"].into_iter().any(has_source) || among("obj build out", &folder)
}

pub(crate) fn is_script(path: &Path) -> bool {
    let start = head(path, 5).unwrap_or_default();
    start.starts_with(b"#!") || start == b"\xef\xbb\xbf#!"
}

/// The system that an executable file was built for, as `std::env::consts::OS` spells it.
pub(crate) fn binary_format(path: &Path) -> Option<&'static str> {
    match head(path, 4).ok()?.as_slice() {
        b"\x7fELF" => Some("linux"),
        b"\xcf\xfa\xed\xfe" => Some("macos"),
        b"\xca\xfe\xba\xbe" if extension(path) != "class" => Some("macos"),
        [b'M', b'Z', _, 0] => Some("windows"),
        _ => None,
    }
}

/// Whether the file is a compiled program, and not a library or an object file.
pub(crate) fn is_binary_program(path: &Path) -> bool {
    !among("o obj a so dll dylib node pyd", &extension(path)) && binary_format(path).is_some()
}

/// Whether the file is a compiled program or has a `#!` line, with or without its run bit.
pub(crate) fn is_executable(path: &Path) -> bool {
    is_script(path) || is_binary_program(path)
}

/// Whether a file is a test, by its own name or its folder's.
pub(crate) fn is_test(path: &Path) -> bool {
    path.with_extension("").iter().any(|part| {
        let part = part.to_string_lossy();
        let is_test_word = |word: &str| among("test tests spec", &word.to_lowercase());
        part.split(['_', '.', '-']).any(is_test_word)
            || part.starts_with("Test")
            || part.trim_end_matches('s').ends_with("Test")
    })
}

/// The `#!` line of a script.
pub(crate) struct Shebang {
    /// The interpreter: a path, or a name to look up if the line went through `env`.
    pub program: String,
    pub args: Vec<String>,
    /// Variables that the line sets through `env -S`.
    pub env: Vec<(String, String)>,
    pub ends_in_crlf: bool,
}

impl Shebang {
    pub fn of(path: &Path) -> Option<Self> {
        // The line is read as the kernel reads it, carriage return and all.
        let start = head(path, 512).ok()?;
        let text = String::from_utf8_lossy(&start);
        let line = text.trim_start_matches('\u{feff}').strip_prefix("#!")?;
        let line = line.split('\n').next()?;
        // Rust's inner attributes start the same way.
        if line.starts_with('[') {
            return None;
        }
        let mut words = shlex::split(line.trim())?.into_iter().peekable();
        let mut env = Vec::new();
        if words.next_if(|word| word.ends_with("/env")).is_some() {
            let is_for_env = |word: &String| word.starts_with('-') || word.contains('=');
            while let Some(word) = words.next_if(is_for_env) {
                let variable = word.split_once('=').filter(|_| !word.starts_with('-'));
                env.extend(variable.map(|(name, value)| (name.to_owned(), value.to_owned())));
            }
        }
        Some(Self {
            program: words.next()?,
            args: words.collect(),
            env,
            ends_in_crlf: line.ends_with('\r'),
        })
    }

    pub fn language(&self) -> Option<Language> {
        Language::of_program(Path::new(&self.program))
    }
}
