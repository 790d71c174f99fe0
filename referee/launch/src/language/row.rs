//! The columns of the table of languages. A list is one string of words, separated by spaces.

use std::path::Path;

use broadside_process::Launch;

use crate::paths::among;

pub(crate) struct LanguageRow {
    pub name: &'static str,
    pub extensions: &'static str,
    /// The extensions of other files that a program may be made of, such as headers.
    pub part_extensions: &'static str,
    /// How the names end of test files, which are never part of a program.
    pub test_suffix: Option<&'static str>,
    /// The project file that marks the top folder of a project, in lower case.
    pub root_file: &'static str,
    /// The other files that describe a project, in lower case.
    pub project_files: &'static str,
    /// The scripts that usually come with a project and are never the bot.
    pub helper_scripts: &'static str,
    /// A project file that may name the entry file, and how to get the names from its text.
    pub entry_named_in: Option<(&'static str, EntryNames)>,
    /// The function where a program starts. Without one, any file can be the entry.
    pub main_function: Option<&'static str>,
    /// The pieces of code that show that a file reads standard input.
    pub input_words: &'static str,
    /// Tells whether a line imports another file, given its first word and the line.
    pub is_import: fn(&str, &str) -> bool,
    pub parts: PartsRule,
    /// The variable that lists more folders to import from.
    pub search_variable: &'static str,
    /// Tells from a file's path and text whether it might act otherwise if it lay elsewhere.
    /// Without this, any file might.
    pub depends_on_location: Option<fn(&Path, &str) -> bool>,
    /// The programs that run or compile the language, the preferred one first.
    pub programs: &'static str,
    /// The lines with which a person builds and starts `{file}` in `{folder}`, or the class `{main}`.
    /// Without them, the file is given to the first of `programs`.
    pub by_hand: &'static str,
    /// A program of the toolchain that only builds.
    pub build_tool: &'static str,
    /// Whether no bot can do without the build tool.
    pub needs_build_tool: bool,
    /// The variable that names an installation, and the path of the program within it.
    pub home_variable: Option<(&'static str, &'static str)>,
    /// The arguments that make the program say where it is installed.
    pub probe: Option<&'static [&'static str]>,
    /// Whether a version manager's shim may be a binary, and not only a script.
    pub has_binary_shim: bool,
    /// The folders of its installation that lie beside the program, and not above it.
    pub parts_beside_program: &'static str,
    /// The files with which a folder picks its version of the language.
    pub version_files: &'static str,
    /// What to install, and its package on Debian.
    pub install: (&'static str, &'static str),
    /// The command that installs it on macOS.
    pub install_on_macos: &'static str,
    /// Its package on Windows.
    pub winget_package: &'static str,
    /// How a program is compiled. An interpreted language has no compiler.
    pub compiler: Option<Compiler>,
    /// Whether the program may start tools of other languages, which it must then be able to read.
    pub starts_other_tools: bool,
    /// Adds heap limits and sandbox needs to any launch, told whether it uses this toolchain.
    pub adjust: fn(&mut Launch, bool),
    pub flush_hint: Option<&'static str>,
    /// A usual mistake that leaves a request unanswered.
    pub silence_hint: Option<&'static str>,
}

type EntryNames = fn(&str) -> Vec<String>;

/// Which other files belong to the program that starts in one file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PartsRule {
    /// The files that it imports belong to it.
    Imported,
    /// The files that it imports belong to it, unless they have a `main` of their own.
    Linked,
    /// The files beside it belong to it, unless they have a `main` of their own.
    SameFolder,
    /// The files that declare the types that it mentions belong to it.
    ByTypeName,
    /// The files that declare the types and extension methods that it mentions belong to it, unless
    /// they have a `main` of their own.
    ByDeclaredName,
}

/// The ways to compile, each carried out in `build`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Compiler {
    /// The compiler gets these flags, the entry file and `-o`, and may link with the C compiler.
    EntryOnly(&'static [&'static str]),
    /// The compiler gets these flags and every source file. A Makefile is followed if there is one.
    CFamily(&'static [&'static str]),
    Go,
    Java,
    CSharp,
    TypeScript,
}

/// The values of a plain interpreted language, on which every row builds.
pub(super) const DEFAULT: LanguageRow = LanguageRow {
    name: "",
    extensions: "",
    part_extensions: "",
    test_suffix: None,
    root_file: "",
    project_files: "",
    helper_scripts: "",
    entry_named_in: None,
    main_function: None,
    input_words: "",
    is_import: |first, line| among("use include", first) || line.contains("require"),
    parts: PartsRule::Imported,
    search_variable: "",
    depends_on_location: None,
    programs: "",
    by_hand: "",
    build_tool: "",
    needs_build_tool: false,
    home_variable: None,
    probe: None,
    has_binary_shim: false,
    parts_beside_program: "",
    version_files: "",
    install: ("", ""),
    install_on_macos: "",
    winget_package: "",
    compiler: None,
    starts_other_tools: false,
    adjust: |_, _| {},
    flush_hint: None,
    silence_hint: None,
};
