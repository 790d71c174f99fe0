use std::fs;
use std::time::{Duration, SystemTime};

use crate::{Bots, assert_mentions, can_confine, has};

const HELLO_C: &str = "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n";

#[test]
fn c_is_built_from_all_its_parts_and_none_of_its_tests() {
    let bots = Bots::with(&[
        "é s/src/player.c: \u{feff}#include <stdio.h>\r\n#include \"aim.h\"\r\n#include \"table.c\"\r\nint main(void) { printf(\"%d\", aim() + table); }",
        "é s/src/table.c: int table = 2;",
        "é s/src/-aim.c: #include <math.h>\nvolatile double x = 1600; int aim(void) { return sqrt(x); }",
        "é s/src/aim_old.c: does not compile",
        "é s/include/aim.h: int aim(void);",
        "é s/tests/check.c: int main(void) { return 1; }",
    ]);
    bots.assert_prints("é s", "42");
}

#[test]
fn a_file_is_built_with_the_neighbours_that_it_includes() {
    let bots = Bots::with(&[
        "ada.c: #include <stdio.h>\n#include \"aim.h\"\nint main(void) { puts(aim()); }",
        "aim.h: const char *aim(void);",
        "aim.c: const char *aim(void) { return \"ok\"; }",
        "bob.c: does not compile",
    ]);
    assert_eq!(bots.output("ada.c", false), "ok");
    if can_confine() {
        let message = bots.prepare("ada.c", true).unwrap_err().to_string();
        assert_mentions(&message, &["aim.h", "name its folder"]);
    }
}

#[test]
fn a_failed_build_shows_the_compilers_words_and_leaves_nothing() {
    let bots = Bots::with(&["bot.c: int main(void) {\n return undeclared_name;\n}"]);
    bots.assert_refused("bot.c", &["does not build", "bot.c:2", "undeclared_name"]);
    let builds = bots.cache.path().join("builds").read_dir().unwrap();
    assert!(builds.flatten().all(|entry| !entry.path().is_dir()));
    assert_eq!(bots.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_build_is_made_once_for_each_content() {
    let bots = Bots::with(&["s/word: one"]);
    let count = bots.path("count");
    let build = format!("echo >> {}; cp word made", count.display());
    bots.write("s/bot.toml", format!("build = '{build}'\nrun = 'cat made'"));
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| assert_eq!(bots.output("s", false), "one"));
        }
    });
    bots.write("s/game.log", "played");
    assert_eq!(bots.output("s", false), "one");
    assert_eq!(fs::read(&count).unwrap().len(), 1);
    bots.write("s/word", "two");
    assert_eq!(bots.output("s", false), "two");
    assert!(!bots.path("s/made").exists());
}

#[test]
fn data_forces_a_new_build_only_if_it_is_included() {
    let bots = Bots::with(&[
        "s/bot.c: #include <stdio.h>\nint main(void) { puts(\n#include \"word.txt\"\n); }",
        "s/word.txt: \"one\"",
    ]);
    let program = || bots.cached("s", false);
    let first = program();
    bots.write("s/memory.json", "{}");
    assert_eq!(program(), first);
    bots.write("s/word.txt", "\"two\"");
    assert_eq!(bots.output("s", false), "two");
}

#[test]
fn cargo_finds_crates_that_are_already_downloaded_even_when_confined() {
    // This crate is on the machine because these tests depend on it.
    let bots = Bots::with(&[
        "s/Cargo.toml: [package]\nname = 'ada'\nedition = '2021'\n[dependencies]\ndunce = '1'",
        "s/src/main.rs: fn main() { println!(\"{:?}\", dunce::simplified(\"a\".as_ref())); }",
    ]);
    if can_confine() {
        assert_eq!(bots.output("s", true), "\"a\"");
    }
}

#[test]
fn builds_unused_for_long_are_removed() {
    let bots = Bots::with(&[&format!("old.c: {HELLO_C}"), &format!("new.c: {HELLO_C}")]);
    let old = bots.cached("old.c", false);
    let done = old.ancestors().nth(2).unwrap().with_extension("done");
    let long_ago = SystemTime::now() - Duration::from_secs(40 * 24 * 3600);
    let done = fs::File::open(done).unwrap();
    done.set_modified(long_ago).unwrap();
    let new = bots.cached("new.c", false);
    assert!(new.exists() && !old.exists());
}

#[test]
fn a_file_in_the_way_of_the_build_is_the_bots_fault() {
    let bots = Bots::with(&[
        "r/Cargo.toml: [package]\nname = 'r'\nedition = '2021'",
        "r/src/main.rs: fn main() {}",
        "r/build.rs: fn main() { std::fs::create_dir(\"../out/bot\").unwrap(); }",
    ]);
    bots.assert_refused("r", &["does not build", "in the way"]);
}

#[test]
fn a_makefile_is_followed_past_a_stale_executable() {
    let bots = Bots::with(&[
        "s/Makefile: player: a.o\r\n\t$(CC) -o $@ $^\r\nCFLAGS = -DWORD='\"made\"'\r\n",
        "s/a.c: #include <stdio.h>\nint main(void) { puts(WORD); }",
        "s/a.o: stale",
        "s/player: \x7fELF stale",
    ]);
    if has("make") {
        bots.assert_prints("s", "made");
    }
}

#[test]
fn java_runs_whatever_its_package_and_file_name() {
    let main = "\u{feff}// class Old\r\npackage nl.uni;\r\npublic class Bot {\r\n char c = '{';\r\n\
        public static void main(String[] a) { System.out.println(Aim.word); } }\r\n";
    let bots = Bots::with(&[
        &format!("élève 1/Bot-1.java: {main}"),
        "élève 1/BotTest.java: import org.junit.Test; class BotTest { Bot bot; }",
        "élève 1/backup/Aim.java: package nl.uni; class Aim { broken }",
    ]);
    let latin = b"package nl.uni; // \xe9\nclass Aim { static String word = \"ok\"; }";
    bots.write("élève 1/Tools.java", latin);
    if has("javac") {
        bots.assert_prints("élève 1", "ok");
    }
}

#[test]
fn java_can_write_a_temporary_file() {
    let bots = Bots::with(&[
        "B.java: class B { public static void main(String[] a) throws Exception {\n\
            System.out.println(java.io.File.createTempFile(\"bot\", null).delete()); } }",
    ]);
    if has("javac") {
        bots.assert_prints("B.java", "true");
    }
}

#[test]
fn a_jar_runs_within_the_memory_limit() {
    let bots = Bots::with(&[
        "s/B.java: class B { public static void main(String[] a) { System.out.println(Runtime.getRuntime().maxMemory() < 1 << 30); } }",
        "s/bot.toml: build = ['javac B.java', 'jar cfe b.jar B B.class']",
    ]);
    if has("javac") {
        let built = bots.launch("s", can_confine());
        fs::copy(built.dir.join("b.jar"), bots.path("b.jar")).unwrap();
        assert!(["true", "false"].contains(&&*bots.output("b.jar", false)));
        if can_confine() {
            assert_eq!(bots.output("b.jar", true), "true");
            assert_eq!(bots.output("java -jar b.jar", true), "true");
        }
    }
}

#[test]
fn rust_is_built_with_and_without_cargo() {
    let bots = Bots::with(&[
        "my bot.rs: #![allow(unused)]\nfn main() { println!(\"alone\"); }",
        "s/Cargo.toml: [package]\nname = 'ada'\nedition = '2021'",
        "s/src/main.rs: fn main() { println!(\"{}\", env!(\"CARGO_PKG_NAME\")); }",
        "s/src/bin/tool.rs: fn main() {}",
    ]);
    // The cache may well lie inside someone's workspace.
    fs::write(bots.cache.path().join("Cargo.toml"), "[workspace]").unwrap();
    bots.assert_prints("my bot.rs", "alone");
    bots.assert_prints("s", "ada");
    assert_eq!(bots.path("s").read_dir().unwrap().count(), 2);
}

#[test]
fn go_is_built_with_and_without_a_module() {
    let bots = Bots::with(&[
        "s/go.mod: module ada\ngo 1.18",
        "s/cmd/ada/main.go: package main\nimport \"ada/aim\"\nfunc main() { println(aim.Word) }",
        "s/aim/aim.go: package aim\nconst Word = \"module\"",
        "one.go: package main\nfunc main() { println(\"one\") }",
        "two.go: package main\nfunc main() { println(\"two\") }",
    ]);
    if has("go") {
        bots.assert_prints("s", "module");
        bots.assert_prints("two.go", "two");
    }
}

#[test]
fn a_confined_build_reaches_no_other_build() {
    if !can_confine() {
        return;
    }
    let bots = Bots::with(&[&format!("bob.c: {HELLO_C}")]);
    let (bob, frozen) = (
        bots.cached("bob.c", true),
        bots.launch("bob.c", true).program,
    );
    let attempts = [
        format!("cat {} > loot", frozen.display()),
        format!("cat {} > loot", bob.display()),
        format!("rm {}", bob.display()),
        format!("cat {} > loot", bots.path("bob.c").display()),
        "touch ../../planted.done".to_owned(),
    ];
    for attempt in attempts {
        bots.write("eve/bot.toml", format!("build = '{attempt}'\nrun = 'true'"));
        let message = bots.prepare("eve", true).unwrap_err().to_string();
        assert_mentions(&message, &["does not build"]);
    }
    assert_eq!(bots.output("bob.c", true), "ok");
}

#[test]
fn a_build_that_has_lost_a_file_is_made_again() {
    let bots = Bots::with(&[&format!("bot.c: {HELLO_C}")]);
    fs::remove_file(bots.cached("bot.c", false)).unwrap();
    assert_eq!(bots.output("bot.c", false), "ok");
}
