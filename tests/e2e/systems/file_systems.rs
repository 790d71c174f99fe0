//! File systems that cannot lock, sync or confine, imitated by a library that replaces those calls.

use std::process::Command;

use crate::support::{Folder, Output, Running, files_under, lacks, skip_unless};

const PLAIN: &str = include_str!("../../bots/plain.py");
const RUBRIC: &str = "[[item]]\nname = 'Plays'\nfleets = 1\nzero = 100\nfull = 99\npoints = 5";

/// Landlock takes a rule for a folder under `on-9p`, and the rule has no effect.
const RULES_DO_NOT_HOLD: &str = r#"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
extern long readlink(const char *, char *, size_t);
long syscall(long number, long a, long b, long c, long d, long e, long f) {
    static long (*real)(long, ...);
    char link[64], path[4096] = "";
    if (number == 445) {
        sprintf(link, "/proc/self/fd/%d", *(int *)(c + 8));
        if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/on-9p")) return 0;
    }
    if (!real) real = dlsym(RTLD_NEXT, "syscall");
    return real(number, a, b, c, d, e, f);
}
"#;

fn failing(calls: &[&str], error: &str) -> String {
    let call = |name| format!("int {name}(void) {{ errno = {error}; return -1; }}\n");
    format!(
        "#include <errno.h>\n{}",
        String::from_iter(calls.iter().map(call))
    )
}

/// A class of two, and the library that is built from `source`.
fn with_library(source: &str) -> Option<Folder> {
    if skip_unless(Command::new("cc").arg("--version"), "a C compiler") {
        return None;
    }
    let folder = Folder::new();
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-D_GNU_SOURCE"])
        .arg(folder.write("library.c", source));
    cc.arg("-o").arg(folder.path("library.so"));
    Running::start(cc).finish().exits(0);
    folder.write("rubric.toml", RUBRIC);
    for name in ["ada", "bo"] {
        folder.write(&format!("class/{name}/source.txt"), PLAIN);
        let toml = "build = 'cp source.txt bot.py'\nrun = 'python3 bot.py'";
        folder.write(&format!("class/{name}/bot.toml"), toml);
    }
    Some(folder)
}

fn run_with_cache(folder: &Folder, cache: &str, line: &str) -> Output {
    let mut command = folder.command(line);
    command.env("LD_PRELOAD", folder.path("library.so"));
    command.env("BROADSIDE_CACHE", folder.path(cache));
    Running::start(command).finish()
}

#[test]
fn without_locks_or_a_full_sync_everything_is_saved_with_one_warning() {
    for (source, warning) in [
        (
            failing(&["flock"], "ENOLCK"),
            "warning: files cannot be locked",
        ),
        (
            failing(&["fsync", "fdatasync"], "ENOTSUP"),
            "warning: files cannot be fully synced",
        ),
    ] {
        let Some(folder) = with_library(&source) else {
            return;
        };
        for line in [
            "match class/ada builtin:random --games 1 --out run",
            "resume run",
            "grade class --rubric rubric.toml --sandbox off --jobs 2 --out marks",
        ] {
            let said = run_with_cache(&folder, "cache", line).exits(0).stderr;
            assert_eq!(said.matches(warning).count(), 1, "{line}: {said}");
        }
        assert_eq!(folder.json("standings run")["games"], 1);
        assert_eq!(folder.json("resume marks")["students"][1]["points"], 5.0);
    }
}

#[test]
fn a_sync_that_loses_data_is_still_an_error() {
    if let Some(folder) = with_library(&failing(&["fsync", "fdatasync"], "EIO")) {
        let line = "match builtin:random builtin:random --games 1";
        run_with_cache(&folder, "cache", line)
            .exits(3)
            .says("Input/output error");
    }
}

#[test]
fn nobody_is_marked_where_no_confined_bot_can_start() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let Some(folder) = with_library(RULES_DO_NOT_HOLD) else {
        return;
    };
    let grade = "grade class --rubric rubric.toml";
    for (cache, line, remedy) in [
        ("cache", format!("{grade} --out on-9p/marks"), "Give --out"),
        (
            "cache",
            "league --submissions class --out on-9p/cup".into(),
            "Give --out",
        ),
        (
            "on-9p/cache",
            format!("{grade} --out marks"),
            "Set BROADSIDE_CACHE",
        ),
    ] {
        let stopped = run_with_cache(&folder, cache, &line).exits(2);
        stopped
            .says("the sandbox does not work in")
            .says(remedy)
            .says("/mnt/c");
    }
    assert!(
        !files_under(&folder.path(""))
            .iter()
            .any(|it| it.ends_with("marks.csv"))
    );
    let marked = run_with_cache(
        &folder,
        "cache",
        &format!("{grade} --out marks --format json"),
    );
    assert_eq!(marked.exits(0).json()["students"][0]["points"], 5.0);
}
