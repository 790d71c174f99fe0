//! Cloned repositories, with `--at` and `--roster`.

use std::process::Command;

use super::*;
use crate::support::skip_unless;

const AT: &str = "--at 2026-11-02T23:59+01:00";

fn git(folder: &Folder, repository: &str, time: &str, line: &str) {
    std::fs::create_dir_all(folder.path(repository)).unwrap();
    let mut git = Command::new("git");
    git.args("-c user.name=A -c user.email=a@example.org".split(' '));
    git.args(line.split(' '))
        .current_dir(folder.path(repository));
    git.env("HOME", folder.path(""))
        .env("GIT_COMMITTER_DATE", time);
    let output = git.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(folder: &Folder, repository: &str, time: &str, code: &str) {
    folder.write(&format!("{repository}/bot.py"), code);
    for line in ["init", "add .", "commit -m work"] {
        git(folder, repository, time, line);
    }
}

fn lacks_git() -> bool {
    skip_unless(Command::new("git").arg("--version"), "git")
}

#[test]
fn the_last_commit_in_time_is_marked_under_the_name_in_the_roster() {
    if lacks_git() {
        return;
    }
    let folder = with_rubric(ONE_FLEET);
    commit(
        &folder,
        "all/lab-1-Ann",
        "2026-11-01T10:00:00Z",
        "def early(",
    );
    commit(&folder, "all/lab-1-Ann", "2026-11-02T22:59:59Z", PLAIN);
    commit(
        &folder,
        "all/lab-1-Ann",
        "2026-11-02T23:00:00Z",
        "def late(",
    );
    commit(&folder, "all/lab-1-mary-ann", "2026-11-03T10:00:00Z", PLAIN);
    commit(&folder, "bo", "2026-11-04T10:00:00Z", "def late(");
    commit(&folder, "bo", "2026-11-01T10:00:00Z", PLAIN);
    git(&folder, "all", "", "clone --bare ../bo lab-1-bo.git");
    git(&folder, "all/lab-1-empty", "", "init");
    commit(&folder, "all/lab-1-torn", "2026-11-01T10:00:00Z", PLAIN);
    folder.write("all/lab-1-torn/.git/HEAD", "?");
    folder.write(
        "all/roster.csv",
        "identifier,github_username,github_id,name\n\
        007,ann,1,=Ann Li\n\"Ng, Bo\",bo,2,b0\nCy Absent,,,\n",
    );
    let result = folder.json(&format!("{GRADE} all {AT} --roster all/roster.csv"));
    assert_works(&result, "=Ann Li");
    assert_eq!(student(&result, "=Ann Li")["id"], "007");
    assert_works(&result, "Ng, Bo");
    assert_zero(&result, "lab-1-mary-ann", "there is no commit up to");
    assert_zero(&result, "lab-1-empty", "has no commit");
    assert_zero(&result, "lab-1-torn", "cannot be read");
    for warning in [
        "can set a commit's date",
        "probably set by hand",
        "Cy Absent is in the roster",
        "Clone it again",
    ] {
        assert!(result["warnings"].to_string().contains(warning), "{result}");
    }
    assert_zero(
        &folder.json(&format!("{GRADE} all")),
        "lab-1-Ann",
        "def late(",
    );
}

#[cfg(unix)]
#[test]
fn nothing_in_a_repository_is_run_or_changed() {
    if lacks_git() {
        return;
    }
    let folder = with_rubric(ONE_FLEET);
    folder.write(
        "all/ada/.gitattributes",
        "* filter=x diff=x export-ignore export-subst\n",
    );
    let code = player("", "assert '$Format:%H$'[0] == '$'");
    commit(&folder, "all/ada", "2026-11-01T10:00:00Z", &code);
    let script = folder.write(
        "script",
        format!("#!/bin/sh\ntouch '{}'\n", folder.path("ran").display()),
    );
    std::fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    for hook in [
        "post-checkout",
        "reference-transaction",
        "post-index-change",
    ] {
        std::fs::copy(
            &script,
            folder.write(&format!("all/ada/.git/hooks/{hook}"), ""),
        )
        .unwrap();
    }
    for key in
        "core.fsmonitor core.pager filter.x.smudge filter.x.process tar.tar.command".split(' ')
    {
        git(
            &folder,
            "all/ada",
            "",
            &format!("config {key} {}", script.display()),
        );
    }
    folder.write("all/ada/bot.py", "def uncommitted(");
    let state = || {
        let files = crate::support::files_under(&folder.path("all")).into_iter();
        Vec::from_iter(files.map(|it| (it.metadata().unwrap().modified().unwrap(), it)))
    };
    let before = state();
    assert_works(&folder.json(&format!("{GRADE} all {AT}")), "ada");
    assert_works(&folder.json(&format!("{GRADE} all/ada {AT}")), "ada");
    assert!(before == state() && !folder.path("ran").exists());
}
