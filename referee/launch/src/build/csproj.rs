//! What a C# project's files say of how to compile it. They are read, and never run.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use roxmltree::{Document, Node};
use wildmatch::WildMatch;

use crate::guess::translation_units;
use crate::paths::{among, extension, lower_name, quoted};
use crate::tree::FileTree;
use crate::{Error, Language, skim};

/// What `<ImplicitUsings>` turns on in a console project.
const IMPLICIT_USINGS: &str = "System System.Collections.Generic System.IO System.Linq \
    System.Net.Http System.Threading System.Threading.Tasks";

/// A program and the projects that it refers to, which are compiled as one.
#[derive(Debug, Default)]
pub(super) struct Settings {
    pub sources: BTreeSet<PathBuf>,
    /// The `.dll` files that it uses.
    pub libraries: BTreeSet<PathBuf>,
    /// What follows each `global using`.
    pub usings: BTreeSet<String>,
    pub flags: Vec<String>,
    /// The NuGet packages that it asks for.
    pub packages: BTreeSet<String>,
}

impl Settings {
    pub fn of(tree: &FileTree, entry: &Path) -> Result<Self, Error> {
        let mut settings = Self::default();
        let is_library = |it: &&PathBuf| {
            extension(it) == "dll" && it.parent().is_some_and(|it| it.ends_with("lib"))
        };
        settings
            .libraries
            .extend(tree.files.iter().filter(is_library).cloned());
        let projects = Vec::from_iter(tree.files.iter().filter(|it| extension(it) == "csproj"));
        let mut unread = Vec::from_iter(project_of(entry, &projects).cloned());
        if unread.is_empty() {
            settings
                .sources
                .extend(translation_units(tree, entry, Language::CSharp));
            settings
                .usings
                .extend(IMPLICIT_USINGS.split(' ').map(String::from));
        }
        let mut known = BTreeSet::new();
        while let Some(project) = unread.pop() {
            if known.insert(project.clone()) {
                unread.extend(settings.add_project(tree, &project, &projects)?);
            }
        }
        // Each project of the older kind has this file, and two of them would clash.
        settings
            .sources
            .retain(|it| lower_name(it) != "assemblyinfo.cs");
        settings.sources.insert(entry.to_owned());
        Ok(settings)
    }

    /// Returns the projects that `project` refers to.
    fn add_project(
        &mut self,
        tree: &FileTree,
        project: &Path,
        projects: &[&PathBuf],
    ) -> Result<Vec<PathBuf>, Error> {
        let folder = project.parent().unwrap_or(project);
        let shared = folder
            .ancestors()
            .map(|it| it.join("Directory.Build.props"));
        let shared = shared.filter(|it| tree.files.contains(it)).take(1);
        let files = Vec::from_iter(shared.chain([project.to_owned()]));
        let texts = Vec::from_iter(files.iter().map(|it| skim::read(&tree.root.join(it))));
        let parse = |(file, text)| {
            Document::parse(str::trim(text))
                .map_err(|cause| Error::Bot(format!("cannot read {}: {cause}", quoted(file))))
        };
        let documents = files
            .iter()
            .zip(texts.iter().map(String::as_str))
            .map(parse);
        let documents = documents.collect::<Result<Vec<_>, _>>()?;
        let nodes = documents.iter().flat_map(Document::descendants);
        let nodes = Vec::from_iter(nodes.filter(|it| !is_for_debugging(it)));
        let named =
            |name: &'static str| nodes.iter().filter(move |it| it.tag_name().name() == name);
        let value = |name| Some(named(name).next_back()?.text()?.trim());
        let is_on = |name| value(name).map(|it| among("true enable", &it.to_lowercase()));
        let listed = |name, key: &'static str| named(name).filter_map(move |it| it.attribute(key));
        let found = |patterns: &str| matching(tree, folder, patterns);

        let mut sources = BTreeSet::from_iter(listed("Compile", "Include").flat_map(found));
        let has_sdk = named("Project").any(|it| it.has_attribute("Sdk"));
        if has_sdk && is_on("EnableDefaultCompileItems") != Some(false) {
            let is_own = |file: &&PathBuf| {
                project_of(file, projects).is_some_and(|it| it.parent() == Some(folder))
            };
            let removed = BTreeSet::from_iter(listed("Compile", "Remove").flat_map(found));
            sources.extend(
                tree.files
                    .iter()
                    .filter(|it| is_own(it) && !removed.contains(*it))
                    .cloned(),
            );
        }
        self.sources
            .extend(sources.into_iter().filter(|it| extension(it) == "cs"));
        self.libraries
            .extend(named("HintPath").filter_map(Node::text).flat_map(found));
        self.packages
            .extend(listed("PackageReference", "Include").map(String::from));
        if is_on("ImplicitUsings") == Some(true) {
            self.usings
                .extend(IMPLICIT_USINGS.split(' ').map(String::from));
        }
        self.usings.extend(named("Using").filter_map(using));
        for removed in listed("Using", "Remove") {
            self.usings.remove(removed);
        }
        let constants = named("DefineConstants")
            .filter_map(Node::text)
            .flat_map(|it| it.split(';'));
        let constants = constants
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.contains('$'));
        self.flags
            .extend(constants.map(|it| format!("-define:{it}")));
        self.flags
            .extend(value("StartupObject").map(|it| format!("-main:{it}")));
        if is_on("CheckForOverflowUnderflow") == Some(true) {
            self.flags.push("-checked".into());
        }
        Ok(listed("ProjectReference", "Include")
            .flat_map(found)
            .collect())
    }
}

/// The project whose folder is the nearest above `file`.
fn project_of<'a>(file: &Path, projects: &[&'a PathBuf]) -> Option<&'a PathBuf> {
    let in_folder = |folder| {
        projects
            .iter()
            .copied()
            .find(|it| it.parent() == Some(folder))
    };
    file.ancestors().find_map(in_folder)
}

fn is_for_debugging(node: &Node) -> bool {
    let mut conditions = node.ancestors().filter_map(|it| it.attribute("Condition"));
    conditions.any(|it| it.contains("==") && it.contains("'Debug"))
}

fn using(node: &Node) -> Option<String> {
    let name = node.attribute("Include")?;
    let is_static = node
        .attribute("Static")
        .is_some_and(|it| it.eq_ignore_ascii_case("true"));
    Some(match node.attribute("Alias") {
        Some(alias) => format!("{alias} = {name}"),
        None if is_static => format!("static {name}"),
        None => name.to_owned(),
    })
}

/// The files that `patterns` name from `folder`, in any letter case as on Windows.
fn matching(tree: &FileTree, folder: &Path, patterns: &str) -> Vec<PathBuf> {
    let plain = |path: &Path| path.to_string_lossy().replace('\\', "/").to_lowercase();
    let pattern = |pattern: &str| {
        let mut path = folder.to_owned();
        for part in Path::new(&pattern.trim().replace('\\', "/")).components() {
            match part {
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                part => path.push(part),
            }
        }
        WildMatch::new(&plain(&path).replace("**/", "*"))
    };
    let patterns = Vec::from_iter(patterns.split(';').map(pattern));
    let matches = |file: &&PathBuf| patterns.iter().any(|it| it.matches(&plain(file)));
    tree.files.iter().filter(matches).cloned().collect()
}
