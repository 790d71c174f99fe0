//! What sort of file something is, by its name and its first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Language;
use crate::language::extension;
use crate::shebang::Shebang;

/// Code that is not a program by itself, or is in a language that needs a `bot.toml`.
const OTHER_CODE: &str = "h hh hpp hxx inc inl ipp tpp s asm pyx pm ts mts cts jsx tsx kt kts \
    scala groovy clj cs csproj fs hs ml mli ex exs erl jl r nim zig d dart swift pas f90 adb ads \
    lisp scm rkt tcl awk ps1 bat cmd mk cmake gradle";

const COMPILED_CODE: &str = "jar class pyz wasm exe dll so dylib";

const PROJECT_FILES: &str = "bot.toml makefile gnumakefile cmakelists.txt cargo.toml cargo.lock \
    go.mod go.sum package.json package-lock.json pom.xml pyproject.toml requirements.txt";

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

pub(crate) fn is_source(path: &Path) -> bool {
    Language::of_file(path).is_some() || among(OTHER_CODE, &extension(path))
}

pub(crate) fn is_project_file(path: &Path) -> bool {
    among(PROJECT_FILES, &lower_name(path))
}

/// Whether an earlier build, perhaps on another machine, left this file.
pub(crate) fn is_build_product(path: &Path) -> bool {
    let has_source = |kind: &&str| path.with_extension(kind).exists();
    match extension(path).as_str() {
        "o" | "obj" | "d" | "class" => {
            ["c", "cpp", "cc", "java"].iter().any(has_source)
                || path
                    .parent()
                    .is_some_and(|folder| among("obj build out", &lower_name(folder)))
        }
        _ => is_binary_program(path),
    }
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

/// Up to `limit` bytes from the start of a regular file.
pub(crate) fn head(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    if path.metadata()?.is_file() {
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub(crate) fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub(crate) fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
