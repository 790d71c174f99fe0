//! All that a script may load, wherever it lies. In doubt a file is counted in.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::env;
use std::path::{Path, PathBuf};

use crate::paths::{among, entries, extension, lower_name};
use crate::tree::{Access, FileTree};
use crate::{Language, file_type, search, skim};

const MOST_FILES: usize = 20_000;
const MOST_SEARCHED: usize = 32;
/// What an import may load besides source files.
const LIBRARIES: &str = "so pyd pyc node json";

#[derive(Default)]
pub(crate) struct Reach {
    /// The paths are absolute.
    pub files: BTreeSet<PathBuf>,
    /// Whether something was found by a search path, or could not be followed.
    pub is_unsure: bool,
    unread: Vec<PathBuf>,
    /// The script's own folder, and then those that it or the environment adds.
    searched: Vec<PathBuf>,
    /// For each folder, the entries that no import has asked for yet, by their module names.
    listings: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
    scanned: HashSet<PathBuf>,
}

impl Reach {
    /// Follows the imports of `script`, which runs in `dir`.
    pub fn of(script: &Path, dir: &Path) -> Self {
        let mut reach = Self::default();
        reach.searched.extend(script.parent().map(Path::to_owned));
        let variable = file_type::language(script).map(|it| it.row().search_variable);
        let listed = variable.filter(|it| !it.is_empty()).and_then(env::var_os);
        for folder in listed.iter().flat_map(env::split_paths) {
            reach.search_too(&dir.join(folder));
        }
        reach.add(script.to_owned());
        while let Some(file) = reach.unread.pop() {
            if let Some(language) = file_type::language(&file).or(file_type::language(script))
                && (file_type::is_source(&file) || file_type::is_script(&file))
            {
                reach.read(&file, language, dir);
            }
        }
        reach
    }

    fn read(&mut self, file: &Path, language: Language, dir: &Path) {
        let (text, here) = (skim::read(file), file.parent().unwrap_or(file));
        self.is_unsure |= text.len() as u64 >= skim::MOST_READ;
        let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
        let mut names = BTreeSet::new();
        for line in text.split(['\n', '\r']).map(str::trim) {
            if line.starts_with('#') || line.starts_with("//") {
                continue;
            }
            let first = skim::words(line).next().unwrap_or_default();
            let imports = (language.row().is_import)(first, line)
                || skim::words(line).any(|word| word == "import");
            let sets_path = line.to_lowercase().contains("path") || line.starts_with("use lib");
            if imports {
                let separates = |c: char| !(c.is_alphanumeric() || c == '_' || c == '-');
                names.extend(line.split(separates).map(str::to_lowercase));
            }
            if line.contains("sys.path") {
                self.search_too(&here.join(".."));
            }
            for piece in pieces(line, language) {
                // The piece may follow a variable that holds the script's folder.
                let paths = [here, dir].map(|it| it.join(piece.trim_start_matches('/')));
                let paths = paths.into_iter().chain([here.join(piece)]);
                for path in paths.filter(|_| imports || sets_path || piece.contains(['.', '/'])) {
                    if sets_path {
                        self.search_too(&path);
                        self.search_too(&here.join("..").join(piece));
                    }
                    let folder = path.parent().and_then(|it| dunce::canonicalize(it).ok());
                    let (Some(folder), Some(name)) = (folder, path.file_name()) else {
                        continue;
                    };
                    if imports {
                        self.import(&folder, &module_name(&path), language);
                    }
                    if path.is_file() && file_type::is_code(&path) && !search::is_system(&folder) {
                        self.add(folder.join(name));
                    }
                }
            }
        }
        for name in names.iter().filter(|name| !name.is_empty()) {
            self.import(here, name, language);
            for (place, folder) in self.searched.clone().iter().enumerate() {
                self.is_unsure |= self.import(folder, name, language) && place > 0;
            }
        }
    }

    fn search_too(&mut self, folder: &Path) {
        let folder = dunce::canonicalize(folder).ok().filter(|it| it.is_dir());
        let is_new = |it: &PathBuf| !self.searched.contains(it) && !search::is_system(it);
        let folder = folder.filter(|it| is_new(it) && self.searched.len() < MOST_SEARCHED);
        self.searched.extend(folder);
    }

    /// Adds the module or package `name` of `folder`, and tells whether there was one.
    fn import(&mut self, folder: &Path, name: &str, language: Language) -> bool {
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = HashMap::<_, Vec<_>>::new();
            for name in entries(folder).map(|entry| PathBuf::from(entry.file_name())) {
                listing.entry(module_name(&name)).or_default().push(name);
            }
            listing
        });
        let found = listing.remove(name).unwrap_or_default();
        let may_load = |it: &PathBuf| language.may_use(it) || among(LIBRARIES, &extension(it));
        let before = self.files.len();
        for path in found.iter().map(|name| folder.join(name)) {
            let mut files = vec![path.clone()];
            if path.is_dir() && !path.ancestors().any(|it| self.scanned.contains(it)) {
                let package = FileTree::scan(&path, Access::Unconfined).ok();
                self.is_unsure |= package.as_ref().is_none_or(FileTree::has_links_left_out);
                files = Vec::from_iter(package.iter().flat_map(FileTree::paths));
                self.scanned.insert(path);
            }
            files.retain(|file| may_load(file) && file.is_file());
            files.into_iter().for_each(|file| self.add(file));
        }
        self.files.len() > before
    }

    fn add(&mut self, file: PathBuf) {
        if self.files.len() >= MOST_FILES {
            self.is_unsure = true;
        } else if self.files.insert(file.clone()) {
            self.unread.push(file);
        }
    }
}

fn module_name(path: &Path) -> String {
    let name = lower_name(path);
    name.split('.').next().unwrap_or_default().to_owned()
}

/// The pieces of a line that may be paths: what is in quotes, and in a shell script any word.
fn pieces(line: &str, language: Language) -> BTreeSet<&str> {
    let mut pieces = BTreeSet::from_iter(line.split(['"', '\'', '`']).skip(1).step_by(2));
    if language == Language::Shell {
        let words = line.split([' ', '\t', ';', '"', '\'', ')', '}']);
        let after_variable = |word| Some(str::strip_prefix(word, '$')?.split_once('/')?.1);
        pieces.extend(words.map(|word| after_variable(word).unwrap_or(word)));
    }
    pieces.retain(|piece| (1..256).contains(&piece.len()));
    pieces
}
