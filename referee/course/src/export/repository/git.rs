//! Reads a repository's commits with `git`, which never sees the repository itself.
//!
//! It is run on a copy of the commits alone. So no setting, hook or filter of the student's can
//! start a program or change what is read, and nothing is written to their folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use broadside_text::excerpt;
use jiff::Timestamp;
use tempfile::TempDir;

use crate::export::archive::Kind;
use crate::export::node::{DEEPEST, Node};

/// All that is copied of a repository.
const HISTORY: [&str; 6] = [
    "HEAD",
    "objects",
    "packed-refs",
    "refs",
    "reftable",
    "shallow",
];
const MOST_MIB: u64 = 1024;
const MOST_COMMITS: &str = "--max-count=100000";
/// These outrank a commit's own attributes, so its files come out as they are stored.
const AS_STORED: &str =
    "* -export-ignore -export-subst -filter -ident -text -eol -working-tree-encoding\n";

pub(super) struct Commit {
    pub id: String,
    pub time: Timestamp,
}

pub(super) struct History(TempDir);

pub(super) fn is_installed() -> bool {
    git()
        .arg("--version")
        .output()
        .is_ok_and(|it| it.status.success())
}

/// `git`, deaf to the user's own settings as well.
fn git() -> Command {
    let mut command = Command::new("git");
    let names = std::env::vars_os().map(|(name, _)| name);
    for name in names.filter(|it| it.as_encoded_bytes().starts_with(b"GIT_")) {
        command.env_remove(name);
    }
    let switches = [
        "GIT_CONFIG_NOSYSTEM",
        "GIT_ATTR_NOSYSTEM",
        "GIT_NO_REPLACE_OBJECTS",
    ];
    command.envs(switches.map(|name| (name, "1")));
    command.stdin(Stdio::null());
    command
}

impl History {
    /// Copies the commits in `store`, which is a `.git` folder or a bare repository.
    pub fn copy(store: &Node) -> io::Result<History> {
        let (copy, mut bytes_left) = (tempfile::tempdir()?, MOST_MIB << 20);
        let (children, path) = (store.children(&[])?, copy.path());
        for folder in ["info", "objects", "refs"] {
            fs::create_dir(path.join(folder))?;
        }
        for child in children.iter().filter(|it| HISTORY.contains(&&*it.name)) {
            copy_plain(child, path, DEEPEST, &mut bytes_left)?;
        }
        let mut config =
            "[core]\nbare = true\nrepositoryformatversion = 1\n[extensions]\n".to_owned();
        let own_config = children
            .iter()
            .find(|it| it.name == "config")
            .map(Node::preview);
        for setting in ["objectformat = sha256\n", "refstorage = reftable\n"] {
            if own_config
                .as_ref()
                .is_some_and(|it| it.to_lowercase().contains(&format!("\t{setting}")))
            {
                config += setting;
            }
        }
        fs::write(path.join("config"), config)?;
        fs::write(path.join("info/attributes"), AS_STORED)?;
        Ok(History(copy))
    }

    /// Whether earlier commits were left out when it was cloned.
    pub fn is_shallow(&self) -> bool {
        self.0.path().join("shallow").exists()
    }

    /// The commits of the checked-out branch, the latest first. Those of a branch that was merged
    /// into it count from the merge.
    pub fn commits(&self) -> io::Result<Vec<Commit>> {
        let mut lines = Vec::new();
        let options = [
            "rev-list",
            "--first-parent",
            "--timestamp",
            "--ignore-missing",
        ];
        self.run(
            &[&options[..], &[MOST_COMMITS, "HEAD", "--"]].concat(),
            &mut lines,
        )?;
        let commit = |line: &str| {
            let (seconds, id) = line.split_once(' ')?;
            let time = seconds
                .parse()
                .ok()
                .and_then(|it| Timestamp::from_second(it).ok());
            Some(Commit {
                id: id.into(),
                time: time.unwrap_or(Timestamp::MAX),
            })
        };
        Ok(String::from_utf8_lossy(&lines)
            .lines()
            .filter_map(commit)
            .collect())
    }

    /// Writes the files of `commit` as a tar archive.
    pub fn write_files(&self, commit: &Commit, tar: &mut File) -> io::Result<()> {
        // A bare repository has no work tree, so this flag makes it read no attributes but ours.
        self.run(
            &[
                "archive",
                "--format=tar",
                "--worktree-attributes",
                &commit.id,
            ],
            tar,
        )
    }

    fn run(&self, arguments: &[&str], output: &mut dyn io::Write) -> io::Result<()> {
        let (mut command, path) = (git(), self.0.path());
        let homes = ["GIT_DIR", "HOME", "XDG_CONFIG_HOME"].map(|name| (name, path));
        command.args(arguments).current_dir(path).envs(homes);
        let errors = tempfile::NamedTempFile::new()?;
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(errors.reopen()?)
            .spawn()?;
        let printed = child.stdout.take().expect("it is piped");
        let copied = copy_within(printed, output, &mut (MOST_MIB << 20));
        if copied.is_err() {
            child.kill()?;
        }
        let status = child.wait()?;
        copied?;
        if status.success() {
            return Ok(());
        }
        let said = broadside_text::read_within(errors.path(), 4096)?;
        let said = String::from_utf8_lossy(&said).replace(&*path.to_string_lossy(), ".git");
        let said = excerpt(said.lines().next().unwrap_or_default(), 160);
        Err(io::Error::other(format!("git says `{said}`")))
    }
}

/// Copies files and folders, and no link. `objects/info` is left out, since it can lead to another
/// repository.
fn copy_plain(node: &Node, folder: &Path, depth: usize, bytes_left: &mut u64) -> io::Result<()> {
    let path = folder.join(&node.name);
    match node.kind {
        _ if path.parent() != Some(folder) || path.ends_with("objects/info") => Ok(()),
        Kind::File => node.read(|it| copy_within(it, &mut File::create(&path)?, bytes_left))?,
        Kind::Folder if depth > 0 => {
            fs::create_dir_all(&path)?;
            let children = node.children(&[])?;
            children
                .iter()
                .try_for_each(|it| copy_plain(it, &path, depth - 1, bytes_left))
        }
        _ => Ok(()),
    }
}

fn copy_within(from: impl Read, to: &mut dyn io::Write, bytes_left: &mut u64) -> io::Result<()> {
    let copied = io::copy(&mut from.take(*bytes_left + 1), to)?;
    let too_large = || io::Error::other(format!("it is past the limit of {MOST_MIB} MiB"));
    *bytes_left = bytes_left.checked_sub(copied).ok_or_else(too_large)?;
    Ok(())
}
