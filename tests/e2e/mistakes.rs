//! Each beginner's mistake gets advice that names it.

use std::process::Command;

use broadside_launch::Language;

use crate::check::{CLOCK, QUIET_RULES, checked, steps};
use crate::support::{CHARGES_WALL_TIME, Folder, lacks, python, quoted, skip_unless};

const FLUSHES: &str = "flushes";
const JSON: &str = "replies with a line of JSON";
const FLEET: &str = "places a legal fleet";
const TURN: &str = "takes a legal turn";
const GAME: &str = "plays a whole game";
const SECOND: &str = "plays a second game";

/// `check` fails `step` alone, and says `words`.
fn fails(folder: &Folder, bot: &str, flags: &str, step: &str, words: &str) {
    let result = checked(folder, bot, &format!("{CLOCK} {flags}"));
    let failed = steps(&result, "failed");
    assert!(
        matches!(failed[..], [(name, message)] if name == step && message.contains(words)),
        "{bot} should fail `{step}` with `{words}`: {failed:#?}"
    );
}

/// The same, and `match` says those words too. Many of these wait out a clock, so they run at once
/// where that cannot make a bot late.
fn each_is_named(mistakes: &[(&str, &str, &str)]) {
    let is_named = |(mistake, step, words): &(&str, &str, &str)| {
        let (folder, bot) = (Folder::new(), python("mistakes.py", mistake));
        fails(&folder, &bot, "", step, words);
        let line = format!("match {bot} builtin:random --games 2 --seed 1 {CLOCK}");
        folder.run(&line).exits(0).says(words);
    };
    if CHARGES_WALL_TIME {
        return mistakes.iter().for_each(is_named);
    }
    std::thread::scope(|scope| {
        for mistake in mistakes {
            scope.spawn(move || is_named(mistake));
        }
    });
}

#[test]
fn mistakes_in_reading() {
    each_is_named(&[
        ("reads-all-first", FLUSHES, "reads all of stdin"),
        ("prompts", JSON, "the prompt of input("),
        ("has-no-loop", "starts", "Keep reading lines in a loop"),
        ("uses-eval", "starts", "json.loads, not eval"),
        ("does-not-parse", "starts", "into a dict with json.loads"),
        ("expects-a-field", "starts", "look at \"type\" first"),
        ("expects-a-class", GAME, "never for a miss"),
        ("imports-what-is-missing", "starts", "not installed"),
    ]);
}

#[test]
fn mistakes_in_writing() {
    each_is_named(&[
        ("does-not-flush", FLUSHES, "flush=True"),
        (
            "flushes-only-fleets",
            TURN,
            "flush stdout after every reply",
        ),
        ("omits-the-newline", JSON, "finish it with a newline"),
        ("mistypes-the-newline", JSON, "not a newline"),
        ("encodes-twice", JSON, "JSON twice"),
        ("prints-bytes", JSON, "bytes rather than text"),
        ("prints-a-list", JSON, "a bare list"),
        ("prints-cells", TURN, "bare cells"),
        ("forgets-to-return", JSON, "`return` missing"),
        ("replies-on-stderr", FLUSHES, "print it to stdout"),
    ]);
}

#[test]
fn mistakes_in_what_is_said() {
    each_is_named(&[
        ("prints-a-dict", JSON, "do not print a dict"),
        ("pretty-prints", JSON, "pretty-printing"),
        ("replies-to-news", JSON, "reply to news"),
        ("replies-twice", TURN, "reply twice"),
        ("echoes", JSON, "printed back"),
        ("misspells-a-key", JSON, "found \"Ships\" where \"ships\""),
        ("sends-coordinates", JSON, "names, not coordinates"),
        ("puts-the-row-first", JSON, "letter comes first"),
        ("sends-a-string", TURN, "square brackets"),
        ("sends-a-set", TURN, "turn a set"),
    ]);
}

#[test]
fn mistakes_in_debugging() {
    each_is_named(&[
        ("prints-a-set", JSON, "looks like debug text"),
        ("stops-at-a-breakpoint", JSON, "breakpoint()"),
        ("shows-nan", JSON, "no NaN or Infinity, even in `debug`"),
        ("shows-c-s-nan", JSON, "no NaN or Infinity, even in `debug`"),
        ("shows-too-much", JSON, "trim `debug`"),
    ]);
}

#[test]
fn crashes_are_named_in_each_language() {
    const STACK: &str = "stack overflow";
    let main =
        |body| format!("class Deep {{ static int f(int n) {{ return f(n + 1) + 1; }} {body} }}");
    let chatty = "System.err.println(\"thinking\\n\".repeat(9000));";
    let java = |first| {
        main(format!(
            "public static void main(String[] a) {{ {first} f(0); }}"
        ))
    };
    let folder = Folder::new();
    for (file, source, words) in [
        ("deep.py", "def f(): f()\nf()", STACK),
        ("deep.js", "function f() { f(); } f();", STACK),
        ("deep.ts", "function f(): void { f(); } f();", STACK),
        ("quiet/Deep.java", &java(""), STACK),
        ("chatty/Deep.java", &java(chatty), STACK),
        (
            "Deep.cs",
            &main("static void Main() { f(0); }".into()),
            STACK,
        ),
        (
            "deep.c",
            "int main(int n, char **a) { volatile char odds[1 << 26]; for (; n < 1 << 26; n += 999) odds[n] = 1; }",
            STACK,
        ),
        (
            "deep.rs",
            "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) } fn main() { f(0); }",
            STACK,
        ),
        (
            "deep.go",
            "package main\nimport \"runtime/debug\"\nfunc f() { f() }\nfunc main() { debug.SetMaxStack(1 << 20); f() }",
            STACK,
        ),
        (
            "Edge.cs",
            "class Edge { static void Main(string[] a) { a[0] = a[1]; } }",
            "out of range",
        ),
        (
            "early.js",
            "const fs = require('fs'); for (;;) fs.readSync(process.stdin.fd, Buffer.alloc(9));",
            "readSync fails with EAGAIN",
        ),
    ] {
        let language = Language::of_file(&folder.write(file, source)).unwrap();
        if !lacks(language.require_toolchain()) {
            let result = checked(&folder, file, "");
            let message = steps(&result, "failed")[0].1;
            let mut hints = message.lines().filter(|line| line.contains("hint:"));
            assert!(hints.any(|hint| hint.contains(words)), "{file}: {message}");
        }
    }
}

#[test]
fn mistakes_in_play() {
    each_is_named(&[
        ("counts-rows-from-0", FLEET, "numbered from 1"),
        ("sends-only-ends", FLEET, "not just its ends"),
        ("invents-a-class", FLEET, "`rules.fleet`"),
        ("fires-too-many", TURN, "the number of `shots`"),
        ("loops-for-ever", TURN, "endless loop"),
        ("keeps-its-shots", SECOND, "state kept from the last game"),
        ("keeps-its-ships", SECOND, "kept from the last game"),
    ]);
}

#[test]
fn mistakes_that_a_short_match_may_not_show() {
    let folder = Folder::new();
    folder.write("quiet.toml", QUIET_RULES);
    for (mistake, rules, step, words) in [
        (
            "lets-ships-touch",
            "salvo",
            "places a legal fleet every time",
            "may not touch",
        ),
        (
            "assumes-seat-0",
            "ring",
            "plays from the last seat, under fire",
            "AssertionError",
        ),
        (
            "refuses-new-types",
            "salvo",
            "ignores unknown messages",
            "print nothing and read on",
        ),
        (
            "refuses-new-fields",
            "salvo",
            "ignores unknown fields",
            "leave the rest",
        ),
        (
            "skips-identify",
            "sighting",
            "answers `identify`",
            "read `identify` but never answered",
        ),
        (
            "never-sinks-nor-identifies",
            "sighting",
            "answers `identify`",
            "\"cells\" is missing",
        ),
        (
            "stops-when-sunk",
            "sighting",
            "lays mines once it is sunk",
            "\"mines\":true",
        ),
        (
            "stops-when-sunk",
            "duel",
            "lays mines once it is sunk",
            "\"mines\":true",
        ),
        (
            "always-moves",
            "quiet.toml",
            "fires when it must",
            "\"must_fire\":true",
        ),
    ] {
        let flags = format!("--rules {rules}");
        fails(
            &folder,
            &python("mistakes.py", mistake),
            &flags,
            step,
            words,
        );
    }
}

#[test]
fn check_tells_apart_the_reasons_for_silence() {
    let folder = Folder::new();
    for (mistake, words, wrong) in [
        ("does-not-flush", "held back in a buffer", "reads all"),
        ("reads-all-first", "reads all of stdin", "flush"),
        ("reads-ahead", "a line too many", "flush"),
    ] {
        let result = checked(&folder, &python("mistakes.py", mistake), CLOCK);
        let message = steps(&result, "failed")[0].1;
        assert!(
            message.contains(words) && !message.contains(wrong),
            "{message}"
        );
    }
}

#[test]
fn bad_habits_get_advice_and_pass() {
    let folder = Folder::new();
    for (habit, step, words) in [
        ("thinks-aloud", "keeps stdout for replies", "stderr"),
        (
            "repeats-a-shot",
            "fires at no cell twice",
            "on turn 2 it fired at a1 again",
        ),
        (
            "reads-past-the-end",
            "exits when its input ends",
            "read past the end",
        ),
        ("lingers", "exits when its input ends", "had to be killed"),
        (
            "ignores-its-seed",
            "is reproducible from its seed",
            "another fleet",
        ),
    ] {
        let result = checked(&folder, &python("mistakes.py", habit), "");
        let advice = steps(&result, "advice");
        assert!(
            matches!(advice[..], [(name, message)] if name == step && message.contains(words)),
            "{result}"
        );
        assert_eq!(result["passed"], true);
    }
}

#[test]
fn advice_is_in_the_bot_s_own_language() {
    let folder = Folder::new();
    let unflushed_c = "#include <stdio.h>\n#include <string.h>\nint main(void) { char line[4096];\n\
        while (fgets(line, sizeof line, stdin)) if (strstr(line, \"place\")) puts(\"{\\\"ships\\\":[]}\"); }";
    let chunks = "process.stdin.on('data', (chunk) => JSON.parse(chunk));";
    let object = "process.stdin.on('data', () => process.stdout.write({ ships: [] } + '\\n'));";
    let unflushed_perl = "while (<STDIN>) { print qq({\"ships\":[]}\\n) if /place/ }";
    for (tool, file, source, step, words) in [
        ("cc", "bot.c", unflushed_c, FLUSHES, "fflush(stdout)"),
        (
            "node",
            "chunks.js",
            chunks,
            "starts",
            "split the input into lines",
        ),
        ("node", "object.js", object, JSON, "JSON.stringify"),
        ("perl", "bot.pl", unflushed_perl, FLUSHES, "$|=1;"),
    ] {
        if !skip_unless(Command::new(tool).arg("--version"), tool) {
            folder.write(file, source);
            fails(&folder, &quoted(file), "", step, words);
        }
    }
}
