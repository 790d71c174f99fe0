use crate::Desk;

/// Whether writing `file` changes the bot `text`.
fn changes(desk: &Desk, text: &str, file: &str) -> bool {
    let before = desk.source(text).fingerprint().unwrap();
    let content = std::fs::read_to_string(desk.path(file)).unwrap_or_default();
    desk.write(file, content + "\n#");
    desk.source(text).fingerprint().unwrap() != before
}

#[test]
fn a_folder_changes_with_its_code_and_not_with_what_it_writes() {
    let desk = Desk::with(&[("s/bot.py", ""), ("s/helper", "#!/bin/sh")]);
    for file in ["bot.py", "lib/new.py", "helper", "Makefile", "bot.toml"] {
        assert!(changes(&desk, "s", &format!("s/{file}")), "{file}");
    }
    let written = [
        "debug.log",
        "memory.json",
        "__pycache__/bot.pyc",
        "broadside-runs/1/a.py",
        ".git/x.sh",
    ];
    for file in written {
        assert!(!changes(&desk, "s", &format!("s/{file}")), "{file}");
    }
}

#[test]
fn a_file_changes_with_what_it_imports_and_not_with_its_rivals() {
    let desk = Desk::with(&[
        ("ada.py", "import aim"),
        ("aim.py", "from grid import x"),
        ("grid.py", ""),
    ]);
    for text in ["ada.py", "python3 ada.py"] {
        assert!(changes(&desk, text, "ada.py"));
        assert!(changes(&desk, text, "grid.py"));
        assert!(!changes(&desk, text, "bob.py"));
    }
}

#[test]
fn a_command_changes_with_its_words_and_not_with_its_log() {
    let desk = Desk::with(&[("ada.py", "")]);
    let print = |text| desk.source(text).fingerprint().unwrap();
    assert_ne!(print("python3 ada.py 1"), print("python3 ada.py 2"));
    assert!(!changes(&desk, "python3 ada.py --log out.txt", "out.txt"));
    assert_eq!(print("builtin:hunter"), "hunter");
}

#[test]
fn listed_files_replace_the_guess() {
    let desk = Desk::with(&[
        ("s/bot.toml", "files = ['*.py', 'weights/']"),
        ("s/bot.py", ""),
    ]);
    assert!(changes(&desk, "s", "s/weights/a.bin"));
    assert!(changes(&desk, "s", "s/bot.py"));
    assert!(changes(&desk, "s", "s/bot.toml"));
    assert!(!changes(&desk, "s", "s/generated.c"));
}

#[test]
fn moving_a_bot_does_not_change_it() {
    let files = [("s/bot.py", "import aim"), ("s/aim.py", "")];
    let (here, there) = (Desk::with(&files), Desk::with(&files));
    for text in ["s", "s/bot.py", "python3 s/bot.py"] {
        let print = |desk: &Desk| desk.source(text).fingerprint().unwrap();
        assert_eq!(print(&here), print(&there));
    }
}
