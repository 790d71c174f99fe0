use broadside_launch::{Language, Source, clean_name, names};

use crate::Bots;

fn names_of(bots: &Bots, texts: &[&str]) -> Vec<String> {
    names(&Vec::from_iter(texts.iter().map(|it| bots.source(it))))
}

#[test]
fn each_kind_of_bot_has_its_name() {
    let bots = Bots::with(&[
        "ada.py:",
        "v1.2/bot.py:",
        "x/bot.toml: name = 'Deep Blue'\nrun = 'sh go.sh'",
    ]);
    for (text, name) in [
        ("builtin:Hunter", "hunter"),
        ("python3 -u ada.py --depth 3", "ada"),
        ("v1.2/", "v1.2"),
        ("x", "Deep Blue"),
        ("cat -u", "cat"),
    ] {
        assert_eq!(names_of(&bots, &[text]), [name]);
    }
}

#[test]
fn namesakes_are_told_apart_by_folder_then_by_number() {
    let bots = Bots::with(&["a/bot.py:", "b/bot.py:", "x.py:", "x-2.py:"]);
    for (texts, expected) in [
        ("a/bot.py b/bot.py a/bot.py", "a/bot b/bot a/bot-2"),
        ("x.py x.py x-2.py", "x x-3 x-2"),
        ("builtin:random builtin:random", "random random-2"),
    ] {
        let names = names_of(&bots, &Vec::from_iter(texts.split(' ')));
        assert_eq!(names, Vec::from_iter(expected.split(' ')));
    }
}

#[test]
fn names_are_printable_and_bounded() {
    let long = format!("{}.py", "é".repeat(100));
    let bots = Bots::with(&["a\x1b[2J\nb.py:", "\x07.py:", &format!("{long}:")]);
    let names = names_of(&bots, &["a\x1b[2J\nb.py", "\x07.py", &long]);
    assert_eq!(names, ["a[2Jb", "bot", &"é".repeat(48)]);
}

#[test]
fn an_accent_has_one_spelling() {
    assert_eq!(clean_name("e\u{301}le\u{300}ve"), "\u{e9}l\u{e8}ve");
}

#[test]
fn the_saved_form_is_stable() {
    let sources = [
        Source::Builtin("admiral --effort 4".into()),
        Source::Path("/bots/ada.py".into()),
        Source::Command {
            words: vec!["sh".into(), "my bot".into()],
            dir: "/bots".into(),
        },
    ];
    assert_eq!(
        serde_json::to_string(&sources).unwrap(),
        r#"[{"builtin":"admiral --effort 4"},{"path":"/bots/ada.py"},{"command":{"words":["sh","my bot"],"dir":"/bots"}}]"#
    );
    let variant = sources[1].with_arguments(&["-v".into()]);
    assert_eq!(
        serde_json::to_string(&variant).unwrap(),
        r#"{"variant":{"path":"/bots/ada.py","arguments":["-v"]}}"#
    );
    let typed = ["builtin:admiral --effort 4", "/bots/ada.py", "sh 'my bot'"];
    assert_eq!(sources.map(|source| source.to_string()), typed);
}

#[test]
fn a_builtin_is_this_program_with_its_arguments() {
    let launch = Bots::with(&[]).launch("builtin:admiral --effort 4", false);
    assert_eq!(launch.program, std::env::current_exe().unwrap());
    assert_eq!(launch.args, ["bot", "admiral", "--effort", "4"]);
}

#[test]
fn what_cannot_be_found_is_refused_with_a_suggestion() {
    let bots = Bots::with(&["bots/ada.py:", "mine:"]);
    bots.link("broken", "nowhere");
    bots.assert_refused("bots/adda.py", &["does not exist", "`bots/ada.py`"]);
    bots.assert_refused("hunter", &["`builtin:hunter`"]);
    bots.assert_refused("builtin:hunt", &["no built-in bot", "builtin:hunter"]);
    bots.assert_refused("python3 gone.py", &["`gone.py` does not exist"]);
    bots.assert_refused("mine --fast", &["cannot tell how to run", "mine`"]);
    bots.assert_refused("bots/adda.py --depth 3", &["`bots/ada.py`"]);
    bots.assert_refused("bots/ada.py --say 'a", &["`--say 'a`", "quote"]);
    bots.assert_refused("python3 'bot.py", &["quote"]);
    bots.assert_refused("my bot.py", &["`my bot.py`", "does not exist"]);
    bots.assert_refused("broken", &["link"]);
    bots.assert_refused("", &["empty"]);
}

#[test]
fn only_a_commands_code_is_its_own() {
    let bots = Bots::with(&["ada.py:", "weights.txt:"]);
    let files = bots.source("/bin/sh ada.py weights.txt").files();
    assert_eq!(files, [bots.path("ada.py")]);
}

#[test]
fn languages_go_by_their_usual_names() {
    for language in Language::ALL {
        assert_eq!(language.id().parse(), Ok(language));
        assert_eq!(language.to_string().parse(), Ok(language));
        assert_eq!(serde_json::to_value(language).unwrap(), language.id());
    }
    assert_eq!("Node".parse(), Ok(Language::JavaScript));
    assert!("cobol".parse::<Language>().unwrap_err().contains("python"));
}
