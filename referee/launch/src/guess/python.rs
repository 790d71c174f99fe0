//! How a Python project expects to be started: as a package, from a root, or by a function.

use std::path::{Path, PathBuf};

use crate::paths::file_name;
use crate::skim;
use crate::tree::FileTree;

/// What a file needs that it does not get when it is run as a script.
#[derive(Default)]
pub(crate) struct Layout {
    /// The name of the outermost package that holds the file, or nothing.
    pub package: String,
    /// The parts of the file's module name, after the package.
    pub module: Vec<String>,
    /// More folders to import from, relative to the file's own.
    pub folders: Vec<PathBuf>,
    /// The function to call, or nothing.
    pub function: String,
}

/// One imported name, such as `navy.aim` for both `import navy.aim` and `from navy import aim`.
struct Import {
    dots: usize,
    parts: Vec<String>,
}

impl Layout {
    /// `files` are `entry` and what it needs. No folder above `limit` belongs to the bot.
    pub fn of(tree: &FileTree, entry: &Path, files: &[&Path], limit: &Path) -> Option<Self> {
        let file = tree.root.join(entry);
        let (here, text) = (file.parent()?, skim::read(&file));
        let above = Vec::from_iter(here.ancestors().take_while(|it| it.starts_with(limit)));
        let all = files.iter().map(|it| {
            (
                it.parent() == entry.parent(),
                skim::read(&tree.root.join(it)),
            )
        });
        let all = Vec::from_iter(all.flat_map(|(is_beside, text)| {
            imports(&text).into_iter().map(move |it| (is_beside, it))
        }));
        let dots = all
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1.dots)
            .max()
            .unwrap_or(0);
        let absolute = all
            .iter()
            .map(|it| &it.1)
            .filter(|it| it.dots == 0)
            .map(|it| &it.parts[..]);
        // A `navy.py` in the package `navy` is not what `navy.aim` means.
        let is_beside = |parts: &[String]| {
            holds(here, &parts[0])
                && !(above
                    .iter()
                    .any(|it| it.ends_with(&parts[0]) && is_inside(it, parts)))
        };
        let lost = Vec::from_iter(absolute.filter(|parts| !is_beside(parts)));

        let is_imported = |folder: &&Path| {
            let is_used = |parts: &[String]| {
                is_inside(folder, parts) || (is_package(folder) && !holds(here, &parts[0]))
            };
            lost.iter()
                .any(|parts| folder.ends_with(&parts[0]) && is_used(parts))
        };
        let packages = above.iter().take_while(|it| is_package(it)).count();
        let function = function_to_call(tree, entry, &text);
        let by_dots = (dots > 0 || (packages > 0 && function.is_some()))
            .then(|| dots.max(packages).min(above.len()) - 1);
        let by_name = above.iter().rposition(is_imported);
        // A folder that was renamed on its way, as to `navy-main`, is still imported by its old name.
        let outermost = above[..packages]
            .last()
            .filter(|it| by_name.is_none() && **it == tree.root);
        let renamed = outermost.and_then(|top| {
            lost.iter()
                .find(|it| is_inside(top, it) && !holds(top, &it[0]))
        });
        let top = by_dots.max(by_name).max(renamed.map(|_| packages - 1));

        let sources = tree.root.join("src");
        let roots = above.iter().skip(1).copied().chain([sources.as_path()]);
        let roots = roots.filter(|root| *root != here && lost.iter().any(|it| holds(root, &it[0])));
        let relative = |root: &Path| {
            let up = above.iter().position(|it| root.starts_with(it))?;
            Some(PathBuf::from_iter(vec![".."; up]).join(root.strip_prefix(above[up]).ok()?))
        };
        let module = file
            .strip_prefix(above[top.unwrap_or(0)])
            .ok()?
            .with_extension("");
        let layout = Self {
            package: renamed
                .map(|it| it[0].clone())
                .or(top.map(|it| file_name(above[it])))
                .unwrap_or_default(),
            module: module
                .iter()
                .map(|it| it.to_string_lossy().into())
                .collect(),
            folders: roots.filter_map(relative).collect(),
            function: function.unwrap_or_default(),
        };
        (top.is_some() || !layout.folders.is_empty() || !layout.function.is_empty())
            .then_some(layout)
    }
}

pub(crate) fn is_package(folder: &Path) -> bool {
    folder.join("__init__.py").is_file()
}

/// Whether `folder` has a module or a package called `name`.
fn holds(folder: &Path, name: &str) -> bool {
    folder.join(name).is_dir() || folder.join(format!("{name}.py")).is_file()
}

/// Whether the second part of an imported name is in `package`.
fn is_inside(package: &Path, parts: &[String]) -> bool {
    parts.get(1).is_some_and(|it| holds(package, it))
}

fn imports(text: &str) -> Vec<Import> {
    let import = |name: &str| Import {
        dots: name.len() - name.trim_start_matches('.').len(),
        parts: name
            .split('.')
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect(),
    };
    let of_statement = |statement: &str| {
        let statement = statement.split('#').next()?.trim();
        let (module, names) = match statement.strip_prefix("from ") {
            Some(rest) => rest.split_once(" import")?,
            None => ("", statement.strip_prefix("import ")?),
        };
        let module = module.trim();
        let joint = if module.is_empty() || module.ends_with('.') {
            ""
        } else {
            "."
        };
        let first_word = |item: &str| {
            item.replace('(', " ")
                .split_whitespace()
                .next()
                .map(String::from)
        };
        let names = names
            .split(',')
            .map(|it| first_word(it).unwrap_or_default());
        Some(Vec::from_iter(
            names.map(|name| import(&format!("{module}{joint}{name}"))),
        ))
    };
    let all = text.split(['\n', ';']).filter_map(of_statement).flatten();
    all.filter(|it| it.dots > 0 || !it.parts.is_empty())
        .collect()
}

/// The file and the function of each command that `pyproject.toml` would install.
pub(super) fn scripts(tree: &FileTree) -> Vec<(PathBuf, String)> {
    let text = tree
        .top_file("pyproject.toml")
        .map(|it| skim::read(&tree.root.join(it)));
    let settings: toml::Table = text.and_then(|it| it.parse().ok()).unwrap_or_default();
    let poetry = settings.get("tool").and_then(|it| it.get("poetry"));
    let tables = [settings.get("project"), poetry].into_iter().flatten();
    let scripts = tables
        .filter_map(|it| it.get("scripts")?.as_table())
        .flat_map(|it| it.values());
    let found = |script: &toml::Value| {
        let (module, function) = script.as_str()?.split_once(':')?;
        let module = module.trim().replace('.', "/");
        let files = ["", "src/"].map(|root| {
            [".py", "/__init__.py"].map(|end| PathBuf::from(format!("{root}{module}{end}")))
        });
        let file = files
            .into_iter()
            .flatten()
            .find(|it| tree.files.contains(it))?;
        Some((file, function.trim().to_owned()))
    };
    scripts.filter_map(found).collect()
}

/// The function that `pyproject.toml` starts in `entry`, unless the file calls it by itself.
fn function_to_call(tree: &FileTree, entry: &Path, text: &str) -> Option<String> {
    let (_, function) = scripts(tree).into_iter().find(|it| it.0 == entry)?;
    let calls = |line: &str| {
        let is_definition = line.starts_with(char::is_whitespace) || line.contains("def ");
        line.starts_with("if __name__")
            || (!is_definition && line.contains(&format!("{function}(")))
    };
    (!text.lines().any(calls)).then_some(function)
}
