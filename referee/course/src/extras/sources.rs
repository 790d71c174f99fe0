//! Each student's own source files, and apart from them the code that all were given, for a tool
//! that looks for copying. All is written as UTF-8, since such tools skip what they cannot read.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use broadside_launch::{Language, is_source};
use broadside_matches::{Error, Result};
use broadside_starters::STARTERS;

use crate::export::Node;
use crate::files::{files_in, make_private_folder, remove};
use crate::supplied::{Supplied, text_of};
use crate::{Mark, Submission};

type Class<'a> = [(&'a Submission, &'a Mark)];

/// A folder for each student, without the files that they were given and left unchanged.
pub(super) fn write_own(folder: &Path, class: &Class, supplied: Option<&Supplied>) -> Result<()> {
    let given = HashSet::<_>::from_iter(
        given_files(&Language::ALL, supplied)
            .into_iter()
            .map(|it| it.1),
    );
    begin(folder)?;
    for (submission, mark) in class {
        let target = folder.join(&submission.key);
        begin(&target)?;
        for (own, file) in mark
            .own_files
            .iter()
            .flat_map(|own| sources_in(own).into_iter().map(move |it| (own, it)))
        {
            let text = text_of(&own.join(&file));
            if !given.contains(&text) {
                write(&target.join(file), &text)?;
            }
        }
    }
    Ok(())
}

/// The supplied code, and the starters in the class's languages.
pub(super) fn write_base(folder: &Path, class: &Class, supplied: Option<&Supplied>) -> Result<()> {
    let files = class
        .iter()
        .flat_map(|it| &it.1.own_files)
        .flat_map(|it| sources_in(it));
    let languages = Vec::from_iter(HashSet::<_>::from_iter(
        files.filter_map(|it| Language::of_file(&it)),
    ));
    begin(folder)?;
    given_files(&languages, supplied)
        .into_iter()
        .try_for_each(|(path, text)| write(&folder.join(path), &text))
}

fn given_files(languages: &[Language], supplied: Option<&Supplied>) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for starter in STARTERS
        .iter()
        .filter(|starter| languages.iter().any(|it| it.id() == starter.id))
    {
        let own = starter.files().into_iter();
        files.extend(
            own.map(|(path, text)| (Path::new(starter.id).join(path), text.replace("\r\n", "\n"))),
        );
    }
    if let Some(Supplied {
        root, files: paths, ..
    }) = supplied
    {
        let sources = paths.iter().filter(|it| is_source(it));
        files.extend(sources.map(|it| (Path::new("supplied").join(it), text_of(&root.join(it)))));
    }
    files.retain(|it| is_source(&it.0));
    files
}

/// The source files in an unpacked copy, but for installed libraries and what tools have made.
fn sources_in(copy: &Path) -> Vec<PathBuf> {
    let is_foreign = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.')
            || name == "CMakeFiles"
            || name == "obj"
            || Node::on_disk(&copy.join(folder)).is_of_packages()
    };
    let is_own = |file: &PathBuf| {
        !file
            .ancestors()
            .filter(|it| it.file_name().is_some())
            .any(is_foreign)
    };
    files_in(copy)
        .into_iter()
        .filter(|it| is_source(it) && is_own(it))
        .collect()
}

/// Makes `folder` empty, and closed to other users.
fn begin(folder: &Path) -> Result<()> {
    remove(folder)?;
    make_private_folder(folder)
}

fn write(path: &Path, text: &str) -> Result<()> {
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
    written.map_err(Error::at_path(format!("write {}", path.display())))
}
