//! One source file, skimmed for what it offers and what it needs. A guess, never a parse.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::language::PartsRule;
use crate::paths::{among, extension};
use crate::tree::FileTree;
use crate::{Language, file_type, skim};

#[derive(Default)]
pub(crate) struct SourceFile {
    /// The path is relative to the bot's folder.
    pub path: PathBuf,
    pub language: Option<Language>,
    /// Whether it defines the function where a compiled program starts.
    pub has_main: bool,
    pub reads_input: bool,
    /// The package that a Java file declares.
    pub package: Option<String>,
    /// The types that it declares outside any other, in Java.
    pub types: Vec<JavaType>,
    /// The names by which other files ask for it.
    pub names: Vec<String>,
    /// The names by which it asks for other files.
    pub imports: HashSet<String>,
}

pub(crate) struct JavaType {
    pub name: String,
    pub public: bool,
    pub has_main: bool,
}

impl SourceFile {
    pub fn read(root: &Path, path: &Path) -> Self {
        let full = root.join(path);
        let language = file_type::language(&full).filter(|_| extension(path) != "jar");
        let mut file = Self {
            path: path.to_owned(),
            language,
            names: names_of(path),
            ..Self::default()
        };
        if language.is_none() && !file_type::is_source(path) {
            return file;
        }
        let text = skim::read(&full);
        // A source file of no known language is most likely a C header.
        file.imports = imports(&text, language.unwrap_or(Language::C));
        file.reads_input = reads_input(&text);
        if let Some(main) = language.and_then(|it| it.row().main_function) {
            let code = skim::bare_code(&text);
            file.has_main = defines(&code, main);
            if file.parts() == PartsRule::ByTypeName {
                file.package = java_package(&code);
                file.types = java_types(&code);
                file.names = file.types.iter().map(|it| it.name.clone()).collect();
                file.imports = skim::words(&code).map(str::to_owned).collect();
            }
            if file.parts() == PartsRule::ByDeclaredName {
                file.has_main |= has_top_level_statements(&code);
                file.names = csharp_names(&code);
                // A string may hold code, as in `$"{Board.Size}"`.
                file.imports = skim::words(&text).map(str::to_owned).collect();
            }
        }
        file
    }

    /// The source files of a tree that may be part of a program in `language`.
    pub fn read_all(tree: &FileTree, language: Language) -> Vec<Self> {
        let files = tree.files.iter().filter(|file| language.may_use(file));
        files.map(|file| Self::read(&tree.root, file)).collect()
    }

    pub fn parts(&self) -> PartsRule {
        self.language
            .map_or(PartsRule::Imported, |it| it.row().parts)
    }

    pub fn needs(&self, other: &Self) -> bool {
        match self.parts() {
            PartsRule::SameFolder | PartsRule::Linked | PartsRule::ByDeclaredName
                if other.has_main =>
            {
                false
            }
            PartsRule::SameFolder => self.path.parent() == other.path.parent(),
            _ => other.names.iter().any(|name| self.imports.contains(name)),
        }
    }
}

/// A file answers to its own name and to those of the packages that hold it.
pub(crate) fn names_of(path: &Path) -> Vec<String> {
    let names = path.with_extension("");
    names.iter().map(|it| it.to_string_lossy().into()).collect()
}

fn defines(code: &str, function: &str) -> bool {
    code.match_indices(function).any(|(at, word)| {
        let (before, after) = (&code[..at], &code[at + word.len()..]);
        let declares = |word: &str| among("int void fn func signed auto int32_t Task", word);
        before.ends_with(char::is_whitespace)
            && after.trim_start().starts_with('(')
            && skim::words(before).next_back().is_some_and(declares)
    })
}

/// Looks for the input words of all languages, since many are shared, as `stdin` is.
fn reads_input(text: &str) -> bool {
    Language::all_words(|row| row.input_words).any(|way| {
        text.match_indices(way).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + way.len()..]);
            match way {
                "read" => !before.ends_with(char::is_alphanumeric) && after.starts_with(" -r"),
                "<>" => !after.starts_with('('),
                "cin" | "gets" => !before.ends_with(char::is_alphanumeric),
                _ => true,
            }
        })
    })
}

fn imports(text: &str, language: Language) -> HashSet<String> {
    let is_import = |line: &&str| {
        let first = skim::words(line).next().unwrap_or_default();
        (language.row().is_import)(first, line)
    };
    let separates = |c: char| !(c.is_alphanumeric() || c == '_' || c == '-');
    let lines = text.lines().filter(is_import);
    let names = lines.flat_map(|line| line.split(separates));
    names.map(str::to_owned).collect()
}

/// The words that declare a type in C#.
const CSHARP_TYPES: &str = "class struct interface enum record delegate";

/// Whether the first thing in a C# file, after its `using` lines, is a statement.
fn has_top_level_statements(code: &str) -> bool {
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'));
    let code = Vec::from_iter(lines).join("\n");
    let is_directive = |part: &str| {
        let first = skim::words(part).next();
        first.is_none_or(|it| among("using global extern", it)) && !part.contains('(')
    };
    let first = code.split([';', '{']).find(|part| !is_directive(part));
    let declares = |word: &str| among(CSHARP_TYPES, word) || word == "namespace";
    first.is_some_and(|it| !it.trim_start().starts_with('[') && !skim::words(it).any(declares))
}

/// The types and the extension methods that a C# file declares.
fn csharp_names(code: &str) -> Vec<String> {
    let words = Vec::from_iter(skim::words(code));
    let types = words
        .windows(2)
        .filter(|it| among(CSHARP_TYPES, it[0]) && !among(CSHARP_TYPES, it[1]));
    let methods = code.match_indices("(this ").filter_map(|(at, _)| {
        let heading = code[..at].trim_end();
        let generic = heading.rsplit_once('<').filter(|_| heading.ends_with('>'));
        skim::words(generic.map_or(heading, |it| it.0)).next_back()
    });
    types
        .map(|it| it[1])
        .chain(methods)
        .map(str::to_owned)
        .collect()
}

fn java_package(code: &str) -> Option<String> {
    let (name, _) = code.trim_start().strip_prefix("package")?.split_once(';')?;
    Some(name.split_whitespace().collect())
}

fn java_types(code: &str) -> Vec<JavaType> {
    let mut types = Vec::new();
    let (mut depth, mut start, mut body) = (0_usize, 0, 0);
    for (at, brace) in code.match_indices(['{', '}']) {
        if code[..at].ends_with('\'') && code[at + 1..].starts_with('\'') {
            continue;
        }
        if brace == "{" {
            body = if depth == 0 { at } else { body };
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 {
                types.extend(java_type(&code[start..body], &code[body..at]));
                start = at;
            }
        }
    }
    if depth > 0 {
        types.extend(java_type(&code[start..body], &code[body..]));
    }
    types
}

fn java_type(heading: &str, body: &str) -> Option<JavaType> {
    let words: Vec<&str> = skim::words(heading.rsplit(';').next()?).collect();
    let is_keyword = |word: &&str| among("class interface enum record", word);
    let keyword = words.iter().position(is_keyword)?;
    Some(JavaType {
        name: (*words.get(keyword + 1)?).to_owned(),
        public: words[..keyword].contains(&"public"),
        has_main: defines(body, "main"),
    })
}
