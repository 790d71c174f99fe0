//! `provide`.

use broadside_launch::Language;

use super::*;
use crate::support::lacks;

/// A rubric that supplies the starter in `language` but for its `strategy`, which is returned.
fn with_starter(language: &str, strategy: &str) -> (Folder, String) {
    let folder = with_rubric(&format!("provide = 'kit'\n{ONE_FLEET}"));
    folder.run(&format!("new {language} kit")).exits(0);
    let (path, text) = (
        folder.path("kit").join(strategy),
        folder.read(&format!("kit/{strategy}")),
    );
    folder.write("first/bot.py", PLAIN);
    folder
        .run(&format!("{GRADE} first"))
        .exits(2)
        .says("would replace the one that each student hands in");
    std::fs::remove_file(path).unwrap();
    (folder, text)
}

#[test]
fn a_student_hands_in_one_file_however_it_is_named_or_wrapped() {
    let (folder, strategy) = with_starter("python", "strategy.py");
    for file in [
        "ada/strategy.py",
        "bo.py",
        "cy/work/final/Strategy.py",
        "di/strategy (1).py",
    ] {
        folder.write(&format!("all/{file}"), &strategy);
    }
    folder.write("all/cy/report.pdf", "");
    folder.write("all/void/main.py", PLAIN);
    let result = folder.json(&format!("{GRADE} all"));
    for name in ["ada", "bo", "cy", "di"] {
        assert_works(&result, name);
    }
    assert_zero(&result, "void", "no code but what is supplied");
    for own in ["all/ada", "all/ada/strategy.py"] {
        folder
            .run(&format!("{GRADE} {own}"))
            .exits(0)
            .prints("10 of 10 points");
    }
}

#[test]
fn the_supplied_program_alone_decides_the_build_and_the_entry() {
    let (folder, _) = with_starter("python", "strategy.py");
    for (name, file, text) in [
        ("toml", "bot.toml", "run = 'python3 own.py'"),
        ("make", "Makefile", "all:\n\tcp own.py bot"),
        ("main", "main.py", PLAIN),
        ("dunder", "__main__.py", PLAIN),
        ("node", "package.json", "{\"main\": \"own.py\"}"),
    ] {
        folder.write(
            &format!("all/{name}/strategy.py"),
            "raise Exception('the strategy ran')",
        );
        folder.write(&format!("all/{name}/own.py"), PLAIN);
        folder.write(&format!("all/{name}/{file}"), text);
    }
    let run = folder.run(&format!("{GRADE} all --format json")).exits(0);
    let result = run
        .says("main: the supplied files replace their own `main.py`")
        .json();
    for name in ["toml", "make", "main", "dunder", "node"] {
        assert_zero(&result, name, "the strategy ran");
    }
}

#[test]
fn a_compiled_starter_takes_its_strategy_in_the_right_folder() {
    for (language, file) in [
        (Language::C, "strategy.c"),
        (Language::Java, "Strategy.java"),
        (Language::Rust, "src/strategy.rs"),
    ] {
        if lacks(language.require_toolchain()) {
            continue;
        }
        let (folder, strategy) = with_starter(&language.id(), file);
        folder.write(
            &format!("all/ada/{}", file.trim_start_matches("src/")),
            &strategy,
        );
        folder.write("all/ada/Makefile", "all:\n\tfalse");
        folder.write("all/ada/build.rs", "fn main() { panic!() }");
        folder
            .run(&format!("{GRADE} all/ada"))
            .exits(0)
            .prints("10 of 10 points");
    }
}

#[test]
fn supplied_libraries_leave_the_student_their_own_program() {
    let folder = with_rubric(&format!("provide = 'kit'\n{ONE_FLEET}"));
    let library = PLAIN.split_once("if __name__").unwrap().0;
    folder.write("kit/plain.py", library);
    folder.write("kit/tools/__init__.py", "");
    folder.write(
        "kit/tools/__main__.py",
        "import sys\nprint(sys.stdin.read())",
    );
    folder.write("all/ada.py", IMPORTER);
    folder.write("all/bo/project/play.py", IMPORTER);
    let run = folder.run(&format!("{GRADE} all --format json")).exits(0);
    let result = run.says("they are libraries").json();
    for name in ["ada", "bo"] {
        assert_works(&result, name);
    }
    for (provide, cause) in [
        ("nowhere", "there is no folder"),
        (".", "must not hold the rubric"),
    ] {
        folder.write("rubric.toml", format!("provide = '{provide}'\n{ONE_FLEET}"));
        folder.run(&format!("{GRADE} all")).exits(2).says(cause);
    }
}
