use serde_json::json;

use super::*;

fn ids(result: &Value) -> Value {
    students(result)
        .iter()
        .map(|it| json!([it["name"], it["id"]]))
        .collect()
}

#[test]
fn a_moodle_zip_with_every_kind_of_mess() {
    let folder = with_rubric(ONE_FLEET);
    let inner = zipped(&[
        ("a\\b\\bot.py", PLAIN.replace('\n', "\r\n").as_bytes()),
        ("__MACOSX/._bot.py", b"x"),
    ]);
    let mut export = zipped(&[
        (
            "all/Zo# Li_1_assignsubmission_file_/hw.zip",
            &zipped(&[("hw.zip", &inner)]),
        ),
        (
            "all/Zo# Li_1_assignsubmission_onlinetext_/onlinetext.html",
            b"hi",
        ),
        ("all/Participant_2_assignsubmission_file_my bot.py", BOT),
        (
            "all/Default group_assignsubmission_file/report.pdf",
            b"%PDF",
        ),
        ("all/=cmd_4_assignsubmission_file/.DS_Store", b""),
        ("all/Torn_5_assignsubmission_file/bot.zip", &inner[..40]),
        ("all/Rar_6_assignsubmission_file/bot.rar", b"Rar!"),
    ]);
    // In CP437, as Windows writes it.
    for at in 0..export.len() {
        if export[at..].starts_with(b"Zo# Li") {
            export[at + 2] = 0x82;
        }
    }
    folder.write("all.zip", export);
    let result = folder.json(&format!("{GRADE} all.zip --out out"));
    assert_eq!(students(&result).len(), 6);
    assert_eq!(student(&result, "Zoé Li")["id"], "1");
    assert_works(&result, "Zoé Li");
    assert_works(&result, "Participant");
    assert_zero(&result, "Default group", "report.pdf");
    assert_zero(&result, "=cmd", "no file was handed in");
    assert_zero(&result, "Torn", "`bot.zip` cannot be unpacked");
    assert_zero(&result, "Rar", "only zip archives");
    assert!(folder.read("out/marks.csv").contains("\n'=cmd,4,0,10,"));
}

#[test]
fn canvas_files_belong_together_under_their_own_names() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/liada_LATE_11_900_main-1.py", IMPORTER);
    folder.write("all/liada_LATE_11_901_plain-2.py", BOT);
    folder.write("all/liada_LATE_11_7_plain.py", "the first attempt");
    folder.write("all/de_bo_12_text.html", "hi");
    folder.write("all/LATE_anon_a1B2c_903_my_bot.py", BOT);
    let result = folder.json(&format!("{GRADE} all"));
    assert_eq!(
        ids(&result),
        json!([["anon", "a1B2c"], ["de_bo", "12"], ["liada", "11"]])
    );
    assert_works(&result, "liada");
    assert_works(&result, "anon");
    assert_eq!(student(&result, "liada")["late"], true);
    assert_zero(&result, "de_bo", "not a text or a link");
}

#[test]
fn a_number_in_a_name_can_be_the_students_own() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("canvas/ed_19_909_stage-1.py", BOT);
    folder.write("canvas/ed_19_910_bot.toml", "run = 'python3 stage-1.py'");
    assert_works(&folder.json(&format!("{GRADE} canvas")), "ed");
    folder.write("plain/ada_2026_1_bot.py", BOT);
    folder.write("plain/bo_2026_1_bot.py", BOT);
    let result = folder.json(&format!("{GRADE} plain"));
    assert!(student(&result, "bo_2026_1_bot")["id"].is_null());
}

#[test]
fn gradescope_names_each_member_of_a_team() {
    let folder = with_rubric(ONE_FLEET);
    let metadata = "---\nsubmission_5:\n  :submitters:\n  - :name: Ada\n    :sid: '007'\n    \
        :email: a@example.org\n  - :name: Bo\n    :sid: 8\n  :score: 0.0\n\
        submission_6:\n  :submitters:\n  - :name: Cy\n    :sid:\n";
    folder.write("all/assignment_1_export/submission_metadata.yml", metadata);
    folder.write("all/assignment_1_export/submission_5/bot.py", BOT);
    let result = folder.json(&format!("{GRADE} all"));
    assert_eq!(
        ids(&result),
        json!([["Ada", "007"], ["Bo", "8"], ["Cy", null]])
    );
    assert_works(&result, "Bo");
    assert_zero(&result, "Cy", "no file was handed in");
}

#[test]
fn one_bot_is_told_from_a_class() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("mine/main.py", IMPORTER);
    folder.write("mine/plain.py", BOT);
    folder
        .run(&format!("{GRADE} mine"))
        .exits(0)
        .prints("10 of 10 points");
    assert_works(&folder.json(&format!("{GRADE} mine/plain.py")), "plain");
    folder.write("lone/ada/player.py", BOT);
    assert_works(&folder.json(&format!("{GRADE} lone")), "ada");
    folder.write("mine/notes/today.txt", "");
    folder
        .run(&format!("{GRADE} mine"))
        .exits(2)
        .says("--as bot or --as class");
    assert_works(&folder.json(&format!("{GRADE} mine --as bot")), "mine");
    assert_eq!(
        students(&folder.json(&format!("{GRADE} mine --as class"))).len(),
        3
    );
}

#[test]
fn loose_files_are_one_bot_or_a_class_by_what_they_hold() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("mine/battleship.py", IMPORTER);
    folder.write("mine/plain.py", BOT);
    folder.write("mine/README.md", "");
    assert_works(&folder.json(&format!("{GRADE} mine")), "mine");
    folder.write("all/README.md", "");
    for name in ["ada", "bo", "bot"] {
        folder.write(&format!("all/{name}.py"), BOT);
    }
    folder
        .run(&format!("{GRADE} all"))
        .exits(2)
        .says("--as bot or --as class");
    let result = folder.json(&format!("{GRADE} all --as class"));
    assert_eq!(students(&result).len(), 3);
    assert!(
        result["warnings"]
            .to_string()
            .contains("`README.md` is taken for yours")
    );
}

#[cfg(unix)]
#[test]
fn a_missing_usual_tool_is_the_teachers_lack_and_a_dead_namesake_is_not() {
    use std::os::unix::fs::PermissionsExt;
    let folder = with_rubric(ONE_FLEET);
    let shim = folder.write("shims/python2", "#!/bin/sh\nexit 127\n");
    std::fs::set_permissions(shim, PermissionsExt::from_mode(0o755)).unwrap();
    let run = |class: &str, path: String| {
        let mut command = folder.command(&format!("{GRADE} {class} --format json"));
        command.env("PATH", path).env_remove("JAVA_HOME");
        crate::support::Running::start(command).finish()
    };
    folder.write(
        "all/line/bot.py",
        format!("#!/usr/bin/env python2\n{PLAIN}"),
    );
    for program in ["py", "python2"] {
        folder.write(
            &format!("all/{program}/bot.toml"),
            format!("run = '{program} bot.py'"),
        );
        folder.write(&format!("all/{program}/bot.py"), BOT);
    }
    let path = format!(
        "{}:{}",
        folder.path("shims").display(),
        std::env::var("PATH").unwrap()
    );
    let result = run("all", path).exits(0).json();
    assert_works(&result, "line");
    assert_works(&result, "py");
    assert_zero(&result, "python2", "does not work");
    folder.write("jar/bot.jar", "");
    folder.write("jar/bot.toml", "run = 'java -jar bot.jar'");
    run("jar", String::new())
        .exits(2)
        .says("no fault of the student's");
    // A `bot.toml` that names no program does not make a missing `make` the student's doing.
    let compiler = folder.write("shims/cc", "#!/bin/sh\n");
    std::fs::set_permissions(compiler, PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("named/bot.toml", "name = 'Ada'");
    folder.write("named/Makefile", "");
    folder.write("named/bot.c", "int main() {}");
    run("named", folder.path("shims").display().to_string())
        .exits(2)
        .says("needs `make`")
        .says("no fault of the student's");
}

#[cfg(unix)]
#[test]
fn only_the_teachers_lack_stops_the_class() {
    let folder = with_rubric(&format!("languages = ['python', 'c']\n{ONE_FLEET}"));
    folder.write("all/lua.lua", "io.read()");
    folder.write("all/shebang/bot", "#!/opt/nowhere/python9\n");
    folder.write("all/manifest/bot.toml", "run = 'python3.99 bot.py'");
    folder.write("all/manifest/bot.py", BOT);
    folder.write("all/make/Makefile", "all:\n\tno-such-compiler\n");
    folder.write("all/typo.c", "int main() { return oops; }");
    let result = folder.json(&format!("{GRADE} all"));
    assert_zero(
        &result,
        "lua",
        "written in Lua, and the rubric allows Python or C",
    );
    assert_zero(&result, "shebang", "missing interpreter");
    assert_zero(&result, "manifest", "python3.99");
    assert_zero(&result, "make", "no-such-compiler");
    assert_zero(&result, "typo", "oops");
    let mut bare = folder.command(&format!("{GRADE} all --out bare"));
    bare.env("PATH", "");
    crate::support::Running::start(bare)
        .finish()
        .exits(2)
        .says("no fault of the student's");
    assert!(!folder.path("bare/marks.csv").exists());
}
