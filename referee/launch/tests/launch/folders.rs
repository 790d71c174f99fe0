use broadside_launch::Language;

use crate::Bots;

const READS: &str = "import sys; sys.stdin.read(); print('right')";

#[test]
fn the_program_is_picked_from_among_its_helpers() {
    let reads = |file| format!("s/{file}: {READS}");
    let wire = reads("wire.py") + " if __name__ == 'wire' else 0";
    let client = "s/client.py: import bot, sys; sys.stdin; print('right')";
    let (plot, test) = ("s/plot.py: print('wrong')", "s/test_ships.py: import ships");
    let (clutter, script) = ("s/__MACOSX/w/._bot.py: \0", "s/run.sh: echo wrong");
    let projects: [&[&str]; 7] = [
        &[&reads("ships.py"), plot, test],
        &[client, "s/bot.py:"],
        &[
            &reads("bot.py"),
            "s/simulate.py: import bot; print('wrong')",
        ],
        &["s/go.py: import wire", &wire],
        &[&reads("src/main.py"), "s/notes.txt:", script],
        &[clutter, "s/.DS_Store:", &reads("w/w 2/bot.py")],
        &["s/player: #!/bin/sh\necho right", "s/README.md:"],
    ];
    for files in projects {
        assert_eq!(Bots::with(files).output("s", false), "right", "{files:?}");
    }
}

#[test]
fn a_folder_inside_a_folder_is_where_the_bot_runs() {
    let bots = Bots::with(&[
        "s/report.pdf:",
        "s/work/bot.py: print(open('data.txt').read())",
        "s/work/data.txt: found",
    ]);
    bots.assert_prints("s", "found");
    assert_eq!(bots.source("s").language(), Some(Language::Python));
}

#[test]
fn a_folder_that_cannot_be_decided_says_why() {
    let bots = Bots::with(&[
        &format!("two/first.py: {READS}"),
        &format!("two/second.py: {READS}"),
        "essay/report.pdf:",
        "empty/.DS_Store:",
        "kotlin/Bot.kt:",
        "library/A.java: class A { /* void main( */ }",
        "library/B.java: class B {}",
    ]);
    bots.assert_refused("two", &["`first.py`, `second.py`", "bot.toml"]);
    bots.assert_refused("essay", &["only `report.pdf`"]);
    bots.assert_refused("empty", &["it is empty"]);
    bots.assert_refused("kotlin", &["`Bot.kt`", "bot.toml"]);
    bots.assert_refused("library", &["`main`"]);
}

#[test]
fn links_out_of_a_confined_folder_are_not_followed() {
    let bots = Bots::with(&["bob/bot.c: int main(void) { return 0; }"]);
    bots.link("eve/bot.c", "../bob/bot.c");
    bots.link("eve/everything", "/");
    bots.link("eve/loop", "loop");
    let message = bots.prepare("eve", true).unwrap_err().to_string();
    crate::assert_mentions(&message, &["no bot", "not followed", "`bot.c`"]);
}

#[test]
fn a_pipe_or_a_bottomless_folder_does_not_hang_the_search() {
    let deep = format!("deep/{}bot.py:", "a/".repeat(40));
    let bots = Bots::with(&[&format!("s/bot.py: {READS}"), &deep]);
    let mut mkfifo = std::process::Command::new("mkfifo");
    let made = mkfifo.arg(bots.path("s/main.py")).status();
    assert!(made.unwrap().success());
    assert_eq!(bots.output("s", false), "right");
    bots.source("s/main.py").fingerprint().unwrap();
    bots.assert_refused("deep", &["32 folders deep"]);
}

#[test]
fn bot_toml_overrules_the_guess() {
    let bots = Bots::with(&[
        "s/main.py: print('wrong')",
        "s/other.py: import sys; print(sys.argv[1])",
        "s/Bot.TOML: \u{feff}Run = \"python3 other.py 'a b'\"\r\n",
    ]);
    bots.assert_prints("s", "a b");
    bots.write("s/Bot.TOML", "run = ['python3', 'other.py', 'c d']");
    bots.assert_prints("s", "c d");
}

#[test]
fn a_mistake_in_bot_toml_is_named() {
    let bots = Bots::with(&[
        "key/bot.toml: name = 'x'\nbiuld = 'make'",
        "shell/bot.toml: run = 'make && ./bot'",
        "gone/bot.toml: run = './bot'",
    ]);
    bots.assert_refused("key", &["line 2", "did you mean `build`"]);
    bots.assert_refused("shell", &["line 1", "`build`"]);
    bots.assert_refused("gone", &["`./bot` does not exist"]);
}
