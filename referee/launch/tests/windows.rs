//! Bots as they are laid out and built on Windows, each prepared and then really run.
#![cfg(windows)]

use std::fs;
use std::time::Duration;

use broadside_launch::{Error, Options, Source, prepare_in};

const PRINT_ARGUMENTS: &str = "import sys; print('|'.join(sys.argv[1:]))";

/// What the bot called `text` prints, in a folder of `files` whose path has a space and an accent.
fn output(files: &[(&str, &str)], text: &str) -> Result<String, Error> {
    let top = tempfile::Builder::new().prefix("Zoé B ").tempdir().unwrap();
    for (name, content) in files {
        let path = top.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let source = Source::parse(text, top.path())?;
    let bot = prepare_in(
        &source,
        &Options::default(),
        Some(&top.path().join("cache")),
    )?;
    let finished = broadside_process::run(&bot.launch, Duration::from_secs(60)).unwrap();
    Ok(finished.output.trim().to_owned())
}

#[test]
fn a_bot_is_named_with_either_slash_and_a_backslash_escapes_nothing() {
    let files = [
        ("my bots/ada/main.py", "print('ahoy')"),
        ("a/b.py", PRINT_ARGUMENTS),
    ];
    for text in [r".\my bots\ada\", "my bots/ada", r"MY BOTS\ada\Main.py"] {
        assert_eq!(output(&files, text).unwrap(), "ahoy", "{text}");
    }
    let line = r#"python3 a\b.py C:\new 'C:\a b' "\\server\a b\""#;
    assert_eq!(
        output(&files, line).unwrap(),
        r"C:\new|C:\a b|\\server\a b\"
    );
}

#[test]
fn the_words_of_a_run_list_arrive_as_they_are() {
    let run = r#"run = ['py', 'src\b.py', 'C:\a b', "it's", 'say "hi"']"#;
    let files = [("ada/bot.toml", run), ("ada/src/b.py", PRINT_ARGUMENTS)];
    assert_eq!(output(&files, "ada").unwrap(), r#"C:\a b|it's|say "hi""#);
}

#[test]
fn quotes_in_a_build_reach_the_command_and_every_line_runs() {
    let write = "import sys; open(sys.argv[1], 'a').write(sys.argv[2] + '\\n')";
    let toml = r#"
build = '''
python3 "write it.py" made.py "print('a  b', end=' ')"
python "write it.py" made.py "print(1 & 3)"
'''
run = "python made.py""#;
    let files = [("ada/bot.toml", toml), ("ada/write it.py", write)];
    assert_eq!(output(&files, "ada").unwrap(), "a  b 1");
}

#[test]
fn a_failed_command_fails_the_build_and_is_shown() {
    let toml = "build = ['python fail.py', 'echo went on']\nrun = 'python fail.py'";
    let files = [
        ("ada/bot.toml", toml),
        ("ada/fail.py", "raise SystemExit('naïve')"),
    ];
    let Err(Error::Bot(message)) = output(&files, "ada") else {
        panic!("it was built");
    };
    // Wine 8's `cmd` runs what follows `&&` in any case, so that is not looked at.
    assert!(message.contains("naïve"), "{message}");
}

#[test]
fn python_prints_utf_8_and_a_unix_first_line_does_no_harm() {
    let files = [("ada.py", "#!/usr/bin/env python3\r\nprint('é →')\r\n")];
    assert_eq!(output(&files, "ada.py").unwrap(), "é →");
}

#[test]
fn a_batch_file_runs_and_a_linux_program_is_refused() {
    let files = [("ada.bat", "@echo ahoy\r\n"), ("bo", "\x7fELF")];
    assert_eq!(output(&files, "ada.bat").unwrap(), "ahoy");
    let refusal = output(&files, "bo").unwrap_err().to_string();
    assert!(refusal.contains("compiled for linux"), "{refusal}");
}
