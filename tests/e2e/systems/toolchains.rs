//! Tools that are missing, and the stubs that Windows and macOS have in their place.

use std::ffi::OsStr;

use serde_json::json;

use crate::support::{Folder, Output, Running, path_with};

const PLAIN: &str = include_str!("../../bots/plain.py");

fn with_stubs(names: &[&str]) -> Folder {
    let folder = Folder::new();
    for name in names {
        #[cfg(windows)]
        folder.write(
            &format!("stubs/{name}.bat"),
            "@echo Get it from the store\r\n@exit 9009\r\n",
        );
        #[cfg(unix)]
        {
            let stub = folder.write(
                &format!("stubs/{name}"),
                "#!/bin/sh\necho Get it from the store; exit 1",
            );
            std::fs::set_permissions(stub, std::os::unix::fs::PermissionsExt::from_mode(0o755))
                .unwrap();
        }
    }
    folder
}

fn run_on(path: impl AsRef<OsStr>, folder: &Folder, line: &str) -> Output {
    let mut command = folder.command(line);
    command.env("PATH", path).env_remove("JAVA_HOME");
    Running::start(command).finish()
}

#[test]
fn a_stub_is_passed_over_for_the_real_python() {
    let folder = with_stubs(&["python", "python3"]);
    folder.write("ada/main.py", PLAIN);
    folder.write("bo/main.py", PLAIN);
    folder.write("bo/bot.toml", "run = 'python3 main.py'");
    let line = "league ada bo 'python ada/main.py' --games 1 --format json";
    let played = run_on(path_with([folder.path("stubs")]), &folder, line);
    assert_eq!(played.exits(0).json()["faults"], json!([]));
}

#[test]
fn a_missing_tool_or_a_stub_is_named_with_what_to_install_and_costs_no_mark() {
    let installer = match std::env::consts::OS {
        "windows" => "winget install",
        "macos" => "install",
        _ => "apt install",
    };
    let folder = with_stubs(&["python3", "java", "javac", "cc"]);
    folder.write(
        "rubric.toml",
        "[[item]]\nname = 'Checks'\ncheck = true\npoints = 5",
    );
    for (bot, file, code) in [
        ("ada", "main.py", PLAIN),
        (
            "bo",
            "Main.java",
            "class Main { public static void main(String[] a) {} }",
        ),
        ("cy", "main.c", "int main(void) { return 0; }"),
    ] {
        folder.write(&format!("{bot}/{file}"), code);
        for (path, words) in [
            ("stubs", "Get it from the store"),
            ("nothing", "was not found"),
        ] {
            let run = |line: String| run_on(folder.path(path), &folder, &line).exits(2);
            run(format!("match {bot} builtin:random"))
                .says(words)
                .says(installer);
            let marked = run(format!("grade {bot} --rubric rubric.toml --sandbox off"));
            marked.says(words).says("no fault of the student's");
        }
    }
}
