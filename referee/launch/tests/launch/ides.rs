//! Projects as their usual tools make them, each in a path with a space and an accent. Those of
//! CLion and Visual Studio are in `cmake.rs` and `csharp.rs`.

use std::process::Command;

use crate::{Bots, has};

const FOLDER: &str = "Mes élèves/my bot";

fn project(files: &[&str]) -> Bots {
    let files = Vec::from_iter(files.iter().map(|it| format!("{FOLDER}/{it}")));
    Bots::with(&Vec::from_iter(files.iter().map(String::as_str)))
}

#[track_caller]
fn assert_plays(bots: &Bots) {
    bots.assert_prints(FOLDER, "ok");
    assert_eq!(bots.prepare(FOLDER, false).unwrap().doubt(), None);
}

fn run_in(bots: &Bots, program: &str, args: &[&str]) {
    let done = Command::new(program)
        .args(args)
        .current_dir(bots.path(FOLDER))
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
}

/// A class that prints the resource `word.txt`.
fn java(imports: &str) -> String {
    format!(
        "package org.example;\r\n{imports}\r\npublic class App {{ public static void main(String[] a) throws Exception {{\r\n\
         System.in.read(); System.out.write(App.class.getResourceAsStream(\"/word.txt\").readAllBytes()); System.out.flush(); }} }}"
    )
}

const JUNIT: &str =
    "package org.example;\nimport org.junit.jupiter.api.Test;\nclass AppTest { App app; }";

fn maven(imports: &str) -> Bots {
    project(&[
        "pom.xml: <?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<project xmlns=\"http://maven.apache.org/POM/4.0.0\"><dependencies>\
         <dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId></dependency>\
         <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId></dependency>\
         <dependency><groupId>org.junit</groupId><artifactId>junit</artifactId><scope>test</scope></dependency>\
         </dependencies></project>",
        "mvnw: #!/bin/sh\nread -r line",
        ".mvn/wrapper/maven-wrapper.properties:",
        &format!("src/main/java/org/example/App.java: {}", java(imports)),
        "src/main/resources/word.txt: ok",
        &format!("src/test/java/org/example/AppTest.java: {JUNIT}"),
        "target/classes/org/example/App.class: stale",
    ])
}

fn gradle(imports: &str) -> Bots {
    let bots = project(&[
        "settings.gradle.kts: include(\"app\")",
        "gradlew: #!/bin/sh\nread -r line",
        "gradlew.bat:",
        "gradle/libs.versions.toml: [libraries]\nguava = { module = \"com.google.guava:guava\", version.ref = \"guava\" }",
        "app/build.gradle.kts: dependencies {\n implementation(libs.guava)\n implementation(\"org.json:json:20240303\")\n}",
        &format!("app/src/main/java/org/example/App.java: {}", java(imports)),
        "app/src/main/resources/word.txt: ok",
        &format!("app/src/test/java/org/example/AppTest.java: {JUNIT}"),
        "app/build/classes/java/main/org/example/App.class: stale",
    ]);
    std::fs::create_dir(bots.path(FOLDER).join("gradle/wrapper")).unwrap();
    run_in(
        &bots,
        "jar",
        &["cf", "gradle/wrapper/gradle-wrapper.jar", "gradlew.bat"],
    );
    bots
}

#[test]
fn pycharm_with_a_virtual_environment() {
    let bots = project(&[
        ".idea/misc.xml:",
        "main.py: import sys, helper; sys.stdin.read(); print(helper.WORD)",
    ]);
    run_in(&bots, "python3", &["-m", "venv", "--without-pip", ".venv"]);
    let install =
        "import site; open(site.getsitepackages()[0] + '/helper.py', 'w').write('WORD = \"ok\"')";
    run_in(
        &bots,
        bots.path(FOLDER).join(".venv/bin/python").to_str().unwrap(),
        &["-c", install],
    );
    assert_plays(&bots);
}

#[test]
fn pycharm_on_windows() {
    assert_plays(&project(&[
        "main.py: import sys, helper\r\nsys.stdin.read(); print(helper.WORD)\r\n",
        ".venv/pyvenv.cfg: home = C:\\Python312\r\n",
        ".venv/Scripts/python.exe: MZ\x01\0",
        ".venv/Lib/site-packages/helper.py: WORD = 'ok'",
    ]));
}

#[test]
fn intellij_and_eclipse() {
    let app = format!("src/org/example/App.java: {}", java(""));
    let intellij = [
        "bot.iml:",
        ".idea/misc.xml:",
        "out/production/bot/org/example/App.class: stale",
    ];
    let eclipse = [
        ".classpath:",
        "src/module-info.java: module bot {}",
        "bin/org/example/App.class: stale",
    ];
    for files in [intellij, eclipse].iter().filter(|_| has("javac")) {
        assert_plays(&project(
            &[&files[..], &[&app, "src/word.txt: ok"]].concat(),
        ));
    }
}

#[test]
fn maven_and_gradle() {
    if has("javac") {
        assert_plays(&maven(""));
        assert_plays(&gradle(""));
    }
}

#[test]
fn a_missing_library_is_named_and_works_once_it_is_where_the_error_says() {
    if !has("javac") {
        return;
    }
    let lacks = |library| {
        format!(
            "does not build: it lacks the library `{library}`, whose `.jar` goes in a folder `lib`"
        )
    };
    gradle("import org.json.*;").assert_refused(FOLDER, &[&lacks("org.json:json")]);
    gradle("import com.google.common.base.Joiner;")
        .assert_refused(FOLDER, &["`com.google.guava:guava`"]);
    let bots = maven("import com.google.gson.Gson;");
    bots.assert_refused(FOLDER, &[&lacks("com.google.code.gson:gson"), "App.java:2"]);
    bots.write("Gson.java", "package com.google.gson; public class Gson {}");
    bots.write(&format!("{FOLDER}/lib/README.md"), "");
    run_in(&bots, "javac", &["-d", "../classes", "../../Gson.java"]);
    run_in(
        &bots,
        "jar",
        &["cf", "lib/gson-2.11.0.jar", "-C", "../classes", "."],
    );
    assert_plays(&bots);
    bots.write(
        &format!("{FOLDER}/src/main/java/org/example/App.java"),
        java("import com.google.gson.Gsno;"),
    );
    let message = bots.prepare(FOLDER, false).unwrap_err().to_string();
    assert!(!message.contains("library"), "{message}");
}

#[test]
fn visual_studio_and_vs_code_for_cpp() {
    let main = "#include <iostream>\r\nint main() { std::cin.get(); std::cout << \"ok\"; }";
    assert_plays(&project(&[
        "Bot.sln:",
        "Bot/Bot.vcxproj:",
        &format!("Bot/Bot.cpp: \u{feff}{main}"),
        "Bot/x64/Debug/Bot.obj: stale",
        "x64/Debug/Bot.exe: MZ\x01\0",
    ]));
    assert_plays(&project(&[
        ".vscode/tasks.json: {}",
        &format!("main.cpp: {main}"),
        "main.exe: MZ\x01\0",
        "tempCodeRunnerFile.cpp: std::cin.get();",
    ]));
}

#[test]
fn vs_code_for_javascript() {
    let bots = project(&[
        ".vscode/launch.json: {}",
        r#"package.json: {"main": "index.js", "type": "module"}"#,
        "eslint.config.js: export default [];",
        "src/player.js: import word from 'word'; process.stdin; console.log(word);",
        "node_modules/word/package.json: {}",
        "node_modules/word/index.js: module.exports = 'ok';",
    ]);
    if has("node") {
        assert_plays(&bots);
    }
}

#[test]
fn cargo_after_a_build() {
    let bots = project(&["src/main.rs: fn main() { print!(\"ok\"); }"]);
    run_in(&bots, "cargo", &["init", "--name", "bot", "--vcs", "none"]);
    run_in(&bots, "cargo", &["build", "--target-dir", "target"]);
    assert_plays(&bots);
}

#[test]
fn go_after_a_build() {
    let bots = project(&[
        "main.go: package main\nimport \"os\"\nfunc main() { os.Stdin.Close(); print(\"ok\") }",
        "main_test.go: package main\nimport \"github.com/stretchr/testify\"",
        "bot.exe: MZ\x01\0",
    ]);
    if has("go") {
        run_in(&bots, "go", &["mod", "init", "example.com/bot"]);
        assert_plays(&bots);
    }
}
