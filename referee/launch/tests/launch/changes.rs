use crate::Bots;

/// Whether writing `file` changes the bot `text`.
fn changes(bots: &Bots, text: &str, file: &str) -> bool {
    let before = bots.source(text).fingerprint().unwrap();
    let content = std::fs::read_to_string(bots.path(file)).unwrap_or_default();
    bots.write(file, content + "\n#");
    bots.source(text).fingerprint().unwrap() != before
}

#[test]
fn a_folder_changes_with_its_code_and_not_with_what_it_writes() {
    let bots = Bots::with(&["s/bot.py:", "s/helper: #!/bin/sh"]);
    for file in ["bot.py", "lib/new.py", "helper", "Makefile", "bot.toml"] {
        assert!(changes(&bots, "s", &format!("s/{file}")), "{file}");
    }
    let written = "debug.log memory.json __pycache__/bot.pyc broadside-runs/1/a.py .git/x.sh";
    for file in written.split(' ') {
        assert!(!changes(&bots, "s", &format!("s/{file}")), "{file}");
    }
}

#[test]
fn a_file_changes_with_what_it_imports_and_not_with_its_rivals() {
    let bots = Bots::with(&[
        "ada.py: import aim",
        "aim.py: from grid import x",
        "grid.py:",
    ]);
    for text in ["ada.py", "python3 ada.py"] {
        assert!(changes(&bots, text, "ada.py"));
        assert!(changes(&bots, text, "grid.py"));
        assert!(!changes(&bots, text, "bob.py"));
    }
}

#[test]
fn a_command_changes_with_its_words_and_not_with_its_log() {
    let bots = Bots::with(&["ada.py:"]);
    let print = |text| bots.source(text).fingerprint().unwrap();
    assert_ne!(print("python3 ada.py 1"), print("python3 ada.py 2"));
    assert!(!changes(&bots, "python3 ada.py --log out.txt", "out.txt"));
    assert_eq!(print("builtin:hunter"), "hunter");
}

#[test]
fn listed_files_replace_the_guess() {
    let bots = Bots::with(&["s/bot.toml: files = ['*.py', 'weights/']", "s/bot.py:"]);
    assert!(changes(&bots, "s", "s/weights/a.bin"));
    assert!(changes(&bots, "s", "s/bot.py"));
    assert!(changes(&bots, "s", "s/bot.toml"));
    assert!(!changes(&bots, "s", "s/generated.c"));
}

#[test]
fn moving_a_bot_does_not_change_it() {
    let files = ["s/bot.py: import aim", "s/aim.py:"];
    let (here, there) = (Bots::with(&files), Bots::with(&files));
    for text in ["s", "s/bot.py", "python3 s/bot.py"] {
        let print = |bots: &Bots| bots.source(text).fingerprint().unwrap();
        assert_eq!(print(&here), print(&there));
    }
}

#[test]
fn a_script_is_frozen_only_where_that_breaks_nothing() {
    let bots = Bots::with(&[
        "deep.py: try: import aim\nfinally: print(aim.word)",
        "aim.py: from pack.inner import word",
        "pack/inner.py: word = 'ok'",
        "beside.py: print(open(__file__ + '.txt').read())",
        "beside.py.txt: ok",
        "named.py: print(__import__('ai' + 'm').word)",
        "writer.py: open('made.py', 'w').write('print(\"ok\")')\nimport made",
        "js/package.json: {\"type\": \"module\"}",
        "js/src/bot.js: import { word } from './a.b.js'; console.log(word)",
        "js/src/a.b.js: export const word = 'ok'",
        "named.js: console.log(require('./ai' + 'm').word)",
        "aim.js: exports.word = 'ok'",
    ]);
    let frozen = ["deep.py", "js/src/bot.js"];
    for text in frozen
        .into_iter()
        .chain(["beside.py", "named.py", "writer.py", "named.js"])
    {
        if text.ends_with(".py") || crate::has("node") {
            assert_eq!(bots.output(text, false), "ok", "{text}");
            let is_in_place = bots.launch(text, false).args == [bots.path(text)];
            assert_eq!(is_in_place, !frozen.contains(&text), "{text}");
        }
    }
}
