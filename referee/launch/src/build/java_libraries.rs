//! Which library a Java bot lacks, by its imports and by what Maven or Gradle was asked for.

use std::collections::BTreeSet;
use std::path::Path;

use crate::paths::{among, extension, head, listed, lower_name};
use crate::skim;
use crate::source_file::SourceFile;
use crate::tree::FileTree;

/// The packages of the JDK start with these.
const STANDARD: [&str; 6] = [
    "java.",
    "javax.",
    "jdk.",
    "com.sun.",
    "org.w3c.dom",
    "org.xml.sax",
];
const LARGEST_JAR: u64 = 256 << 20;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Library {
    group: String,
    artifact: String,
}

/// Says what to do if `needed` import a package that is in none of `all` sources, and in no `.jar`.
pub(super) fn advice(
    tree: &FileTree,
    needed: &[&SourceFile],
    all: &[SourceFile],
) -> Option<String> {
    let packages = missing_packages(tree, needed, all);
    let shown = Some(listed(&packages)).filter(|it| !it.is_empty())?;
    let has_jar = |it: &Library| {
        tree.files
            .iter()
            .any(|file| extension(file) == "jar" && lower_name(file).starts_with(&it.artifact))
    };
    let declared = BTreeSet::from_iter(
        tree.paths()
            .flat_map(|it| declared_in(&it))
            .filter(|it| !has_jar(it)),
    );
    let supplies = |library: &&Library| {
        let mut words = library
            .artifact
            .split(['-', '.'])
            .filter(|it| !among("core api java", it));
        let is_named = |word| {
            packages
                .iter()
                .any(|it| it.split('.').any(|part| part == word))
        };
        words.any(is_named) || packages.iter().any(|it| it.starts_with(&library.group))
    };
    let likely = Vec::from_iter(declared.iter().filter(supplies));
    let libraries = if likely.is_empty() {
        Vec::from_iter(&declared)
    } else {
        likely
    };
    let place = "in a folder `lib` at the top of the project";
    if libraries.is_empty() {
        return Some(format!(
            "it imports {shown}, which is not among its files. If that is a library, put its `.jar` {place}."
        ));
    }
    let libraries = listed(
        libraries
            .iter()
            .map(|it| format!("{}:{}", it.group, it.artifact)),
    );
    let fetch = match tree.top_file("pom.xml") {
        Some(_) => "`mvn dependency:copy-dependencies -DoutputDirectory=lib` does that",
        None => "Gradle keeps them under `.gradle/caches/modules-2` in your home folder",
    };
    Some(format!(
        "it lacks the library {libraries}, whose `.jar` goes {place}.\nIt imports {shown}, and \
         Maven and Gradle are not run. Copy in the libraries that it needs in turn too; {fetch}."
    ))
}

fn missing_packages(
    tree: &FileTree,
    needed: &[&SourceFile],
    all: &[SourceFile],
) -> BTreeSet<String> {
    let mut packages = BTreeSet::new();
    for file in needed {
        let code = skim::bare_code(&skim::read(&tree.root.join(&file.path)));
        let imports = code
            .split(';')
            .filter_map(|it| it.trim_start().strip_prefix("import "));
        packages.extend(imports.filter_map(|import| {
            let parts = import.split_whitespace().last()?.split('.');
            Some(
                Vec::from_iter(parts.take_while(|it| it.starts_with(char::is_lowercase))).join("."),
            )
        }));
    }
    let is_own = |package: &String| all.iter().any(|it| it.package.as_ref() == Some(package));
    packages.retain(|it| {
        !it.is_empty() && !is_own(it) && !STANDARD.iter().any(|start| it.starts_with(start))
    });
    // A `.jar` lists the paths of its classes uncompressed.
    for jar in tree.paths().filter(|it| extension(it) == "jar") {
        let bytes = head(&jar, LARGEST_JAR).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        packages.retain(|it| !text.contains(&format!("{}/", it.replace('.', "/"))));
    }
    packages
}

/// The libraries that a file of Maven or Gradle asks for, but for those of tests.
fn declared_in(file: &Path) -> Vec<Library> {
    let library = |group: &str, artifact: &str| Library {
        group: group.trim().into(),
        artifact: artifact.trim().into(),
    };
    match &*lower_name(file) {
        "pom.xml" => {
            let text = skim::read(file);
            let document = roxmltree::Document::parse(text.trim());
            let nodes = document.iter().flat_map(|it| it.descendants());
            let dependencies = nodes.filter(|it| it.tag_name().name() == "dependency");
            let read = |node: roxmltree::Node| {
                let value = |name| {
                    node.children()
                        .find(|it| it.tag_name().name() == name)?
                        .text()
                };
                Some(library(value("groupId")?, value("artifactId")?))
                    .filter(|_| value("scope") != Some("test"))
            };
            dependencies.filter_map(read).collect()
        }
        // A line has "group:artifact:version", or else these in quotes of their own.
        "build.gradle" | "build.gradle.kts" | "libs.versions.toml" => {
            let read = |line: &str| {
                let quoted = Vec::from_iter(line.split(['"', '\'']).skip(1).step_by(2)).join(":");
                let mut parts = quoted.split(':');
                let is_library =
                    line.contains("group") || line.split(['"', '\'']).nth(1)?.contains(':');
                let is_used = !["test", "junit", "//"].iter().any(|it| line.contains(it));
                Some(library(parts.next()?, parts.next()?)).filter(|_| is_library && is_used)
            };
            skim::read(file)
                .lines()
                .filter_map(|line| read(line.split(" //").next()?))
                .collect()
        }
        _ => Vec::new(),
    }
}
