//! Students' cloned repositories: when each was last committed to, and its files at a given time.

mod git;

use std::io;

use broadside_matches::{Error, Result};
use broadside_text::counted;

use self::git::{Commit, History};
use super::archive::TarFile;
use super::node::Node;
use super::{Selection, Submission};
use crate::Time;

/// Where a folder keeps its commits, if it is a repository.
pub(super) fn store_of(folder: &Node) -> Option<Node> {
    let has = |name| folder.folder_in(name).is_some();
    let is_bare = || has("objects") && has("refs") && folder.holds("HEAD");
    folder
        .folder_in(".git")
        .or_else(|| is_bare().then(|| folder.clone()))
}

/// Gives each submission the time of its last commit. With a time in `selection`, or where no files
/// are checked out, it also gives it that commit's files. Each comes with its folder.
pub(super) fn read_commits<'a>(
    submissions: impl Iterator<Item = (&'a mut Submission, &'a Node)>,
    selection: &Selection,
) -> Result<()> {
    let has_git = git::is_installed();
    let files = TarFile::new().map_err(Error::referee("make a temporary file"))?;
    for (submission, folder) in submissions {
        let Some(store) = store_of(folder) else {
            let doubt =
                "it is no repository, so its files were marked as they are, whatever their time";
            submission.doubts.extend(selection.at.map(|_| doubt.into()));
            continue;
        };
        let needs_files = selection.at.is_some() || store.name != ".git";
        if needs_files && !has_git {
            return Err(Error::input(
                "reading a repository's commits needs `git`; install it, and run this again",
            ));
        }
        let read = read(submission, &store, selection, needs_files.then_some(&files));
        match read.err().filter(|_| needs_files) {
            // The system's own errors, such as a full disk, are no student's.
            Some(cause) if cause.raw_os_error().is_some() => {
                let doing = format!("read the repository of {}", submission.people[0]);
                return Err(Error::referee(doing)(cause));
            }
            Some(cause) => {
                let reason = format!("the repository cannot be read: {cause}");
                submission
                    .doubts
                    .push(format!("{reason}. Clone it again, whole"));
                submission.refuse(reason);
            }
            None => {}
        }
    }
    Ok(())
}

fn read(
    submission: &mut Submission,
    store: &Node,
    selection: &Selection,
    files: Option<&TarFile>,
) -> io::Result<()> {
    let history = History::copy(store)?;
    let commits = history.commits()?;
    let is_in_time = |it: &Commit| {
        selection
            .at
            .is_none_or(|at| !at.is_before(Time::exact(it.time)))
    };
    let later = commits.iter().position(is_in_time).unwrap_or(commits.len());
    let chosen = commits.get(later);
    if chosen.is_none() && history.is_shallow() {
        return Err(io::Error::other(
            "it was cloned without its earlier commits",
        ));
    }
    if let Some(at) = selection.at {
        submission.leave_out_later(later, "commit", at, chosen.is_none());
    }
    let Some(commit) = chosen else {
        if commits.is_empty() && files.is_some() {
            submission.refuse("the repository has no commit".into());
        }
        return Ok(());
    };
    submission.handed_in = Some(Time::exact(commit.time));
    if let Some(files) = files {
        let members = files.append(|tar| history.write_files(commit, tar))?;
        submission.parts = Node::of_members("", members).children(&[])?;
        submission
            .notes
            .insert(0, format!("commit {:.10} was marked", commit.id));
    }
    let newer_parents = commits[later..].iter().filter(|it| !is_in_time(it)).count();
    if newer_parents > 0 {
        submission.doubts.push(format!(
            "the commit that was marked builds on {} dated after --at, so its own date was \
             probably set by hand",
            counted(newer_parents, "commit")
        ));
    }
    Ok(())
}
