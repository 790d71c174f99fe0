//! One source file, skimmed for what it offers and what it needs. A guess, never a parse.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::kind::{self, among};
use crate::language::extension;
use crate::tree::{Reach, Tree};
use crate::{Language, text};

const MOST_NEIGHBOURS: usize = 2_000;

/// How programs in any of the languages get at their standard input.
const WAYS_TO_READ: [&str; 14] = [
    "stdin",
    "Stdin",
    "STDIN",
    "System.in",
    "input(",
    "fileinput",
    "open(0",
    "Sync(0",
    "scanf",
    "cin",
    "getchar",
    "gets",
    "read",
    "<>",
];

pub(crate) struct Unit {
    /// Relative to the bot's folder.
    pub path: PathBuf,
    pub language: Option<Language>,
    /// Whether it defines the function where a compiled program starts.
    pub has_main: bool,
    pub reads_input: bool,
    /// Its Java package.
    pub package: Option<String>,
    /// The types that it declares outside any other, in Java.
    pub types: Vec<JavaType>,
    /// The names by which other files ask for it.
    offers: Vec<String>,
    asks_for: HashSet<String>,
}

pub(crate) struct JavaType {
    pub name: String,
    pub public: bool,
    pub has_main: bool,
}

impl Unit {
    pub fn read(root: &Path, path: &Path) -> Self {
        let full = root.join(path);
        let language = kind::language(&full).filter(|_| extension(path) != "jar");
        let is_text = language.is_some() || kind::is_source(path);
        let text = if is_text {
            text::read(&full)
        } else {
            String::new()
        };
        let is_compiled = language.is_some_and(Language::is_compiled);
        let code = if is_compiled {
            text::bare_code(&text)
        } else {
            String::new()
        };
        let mut unit = Self {
            path: path.to_owned(),
            language,
            has_main: has_main(&code),
            reads_input: reads_input(&text),
            package: None,
            types: Vec::new(),
            offers: module_names(path),
            asks_for: imports(&text, language),
        };
        if language == Some(Language::Java) {
            unit.package = java_package(&code);
            unit.types = java_types(&code);
            unit.offers = unit
                .types
                .iter()
                .map(|declared| declared.name.clone())
                .collect();
            unit.asks_for = text::words(&code).map(str::to_owned).collect();
        }
        unit
    }

    /// The source files of a tree that may be part of a program in `language`.
    pub fn read_all(tree: &Tree, language: Language) -> Vec<Self> {
        let files = tree.files.iter().filter(|file| belongs_to(file, language));
        files.map(|file| Self::read(&tree.root, file)).collect()
    }

    fn needs(&self, other: &Self) -> bool {
        let same_folder = self.path.parent() == other.path.parent();
        match self.language {
            Some(Language::Go) => same_folder && !other.has_main,
            Some(Language::C | Language::Cpp | Language::Rust) if other.has_main => false,
            _ => other.offers.iter().any(|name| self.asks_for.contains(name)),
        }
    }

    fn declares_same_type_as(&self, other: &Self) -> bool {
        let shared = |declared: &JavaType| other.offers.contains(&declared.name);
        self.package == other.package && self.types.iter().any(shared)
    }
}

/// `entry`, then those of `units` that it needs, directly or not.
pub(crate) fn needed_by<'a>(entry: &'a Unit, units: &'a [Unit]) -> Vec<&'a Unit> {
    let related = |unit: &&Unit| entry.language.is_some_and(|it| belongs_to(&unit.path, it));
    let mut unused: Vec<&Unit> = units
        .iter()
        .filter(related)
        .filter(|unit| unit.path != entry.path)
        .collect();
    // Of two drafts of one class, the one beside the entry wins.
    unused.sort_by_key(|unit| unit.path.parent() != entry.path.parent());
    let mut needed = vec![entry];
    let mut next = 0;
    while let Some(&user) = needed.get(next) {
        for unit in unused.extract_if(.., |unit| user.needs(unit)) {
            if !needed.iter().any(|known| known.declares_same_type_as(unit)) {
                needed.push(unit);
            }
        }
        next += 1;
    }
    needed
}

/// The file `name` and what it needs from `folder`, where other bots may live too.
pub(super) fn neighbours_needed_by(folder: &Path, name: PathBuf) -> Vec<PathBuf> {
    let entry = Unit::read(folder, &name);
    let Some(language) = entry.language else {
        return vec![name];
    };
    let mut files = Vec::new();
    for neighbour in folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_NEIGHBOURS)
    {
        let (path, name) = (neighbour.path(), PathBuf::from(neighbour.file_name()));
        if path.is_file() {
            files.push(name);
        } else if entry.asks_for.contains(&*name.to_string_lossy())
            && let Ok(package) = Tree::scan(&path, Reach::Anywhere)
        {
            files.extend(package.files.iter().map(|file| name.join(file)));
        }
    }
    let units = Unit::read_all(&Tree::of(folder, files), language);
    needed_by(&entry, &units)
        .iter()
        .map(|unit| unit.path.clone())
        .collect()
}

fn belongs_to(file: &Path, language: Language) -> bool {
    let extension = extension(file);
    match language {
        Language::C | Language::Cpp => {
            among("c cpp cc cxx c++ h hh hpp hxx inc inl tpp", &extension)
        }
        Language::Perl => among("pl pm", &extension),
        Language::Go if kind::lower_name(file).ends_with("_test.go") => false,
        _ => Language::of_file(file) == Some(language),
    }
}

fn has_main(code: &str) -> bool {
    code.match_indices("main").any(|(at, word)| {
        let (before, after) = (&code[..at], &code[at + word.len()..]);
        let declares = |word: &str| among("int void fn func signed auto int32_t", word);
        before.ends_with(char::is_whitespace)
            && after.trim_start().starts_with('(')
            && text::words(before).next_back().is_some_and(declares)
    })
}

fn reads_input(text: &str) -> bool {
    WAYS_TO_READ.iter().any(|way| {
        text.match_indices(way).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + way.len()..]);
            match *way {
                "read" => !before.ends_with(char::is_alphanumeric) && after.starts_with(" -r"),
                "<>" => !after.starts_with('('),
                "cin" | "gets" => !before.ends_with(char::is_alphanumeric),
                _ => true,
            }
        })
    })
}

/// A file answers to its own name and to those of the packages that hold it.
fn module_names(path: &Path) -> Vec<String> {
    let names = path.with_extension("");
    names
        .iter()
        .map(|name| name.to_string_lossy().into_owned())
        .collect()
}

fn imports(text: &str, language: Option<Language>) -> HashSet<String> {
    let is_import = |line: &&str| {
        let first = text::words(line).next().unwrap_or_default();
        match language {
            Some(Language::Python) => among("import from", first),
            Some(Language::Rust) => among("mod pub", first) && line.contains("mod "),
            Some(Language::JavaScript) => {
                line.contains("\"./") || line.contains("'./") || line.contains("../")
            }
            Some(Language::Shell) => first == "source" || line.trim_start().starts_with(". "),
            Some(Language::C | Language::Cpp) | None => first == "include" && line.contains('"'),
            Some(_) => among("use include", first) || line.contains("require"),
        }
    };
    let separates = |c: char| !(c.is_alphanumeric() || c == '_' || c == '-');
    let lines = text.lines().filter(is_import);
    lines
        .flat_map(|line| line.split(separates))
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
    let words: Vec<&str> = text::words(heading.rsplit(';').next()?).collect();
    let keyword = words
        .iter()
        .position(|word| among("class interface enum record", word))?;
    Some(JavaType {
        name: (*words.get(keyword + 1)?).to_owned(),
        public: words[..keyword].contains(&"public"),
        has_main: has_main(body),
    })
}
