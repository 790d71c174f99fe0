//! Files and folders with arguments, and names that are given on the command line.

use broadside_launch::{Source, names};

use crate::{Bots, assert_mentions, can_confine};

const ECHO_C: &str = "#include <stdio.h>\n\
    int main(int n, char **v) { for (int i = 1; i < n; i++) printf(\"[%s]\", v[i]); }";
const ECHO_PY: &str = "import sys; print(*(f'[{it}]' for it in sys.argv[1:]), sep='')";

#[test]
fn arguments_reach_every_kind_of_bot() {
    let bots = Bots::with(&[
        &format!("ada/main.c: {ECHO_C}"),
        &format!("o'brien é/bot.py: {ECHO_PY}"),
        &format!("declared/x.py: {ECHO_PY}"),
        "declared/bot.toml: run = 'python3 x.py first'",
    ]);
    bots.allow_running("ada/main.c");
    for bot in [
        "ada",
        "./ada/",
        "ada/main.c",
        "o'brien é",
        "\"o'brien é/bot.py\"",
    ] {
        bots.assert_prints(&format!("{bot} --say 'a b' $HOME"), "[--say][a b][$HOME]");
    }
    bots.assert_prints("declared second", "[first][second]");
}

#[test]
fn variants_share_a_build_but_no_fingerprint() {
    let bots = Bots::with(&[&format!("ada/main.c: {ECHO_C}")]);
    let texts = ["ada", "ada 1", "ada 2"];
    assert_eq!(
        texts.map(|it| bots.cached(it, false)),
        ["ada"; 3].map(|it| bots.cached(it, false))
    );
    let prints = texts.map(|it| bots.source(it).fingerprint().unwrap());
    assert_eq!(
        texts.map(|it| bots.prepare(it, false).unwrap().fingerprint),
        prints
    );
    assert!(prints[0] != prints[1] && prints[1] != prints[2]);
    assert_eq!(
        bots.source("ada 1").with_arguments(&["2".into()]),
        bots.source("ada 1 2")
    );
}

#[test]
fn a_line_that_starts_with_a_program_stays_a_command() {
    let bots = Bots::with(&[
        "cat/bot.py:",
        "py/bot.py:",
        "run.py: #!/usr/bin/env python3",
    ]);
    bots.allow_running("run.py");
    for (text, name) in [
        ("cat -u", "cat"),
        ("py run.py", "run"),
        ("./run.py 3", "run"),
    ] {
        assert!(
            matches!(bots.source(text), Source::Command { .. }),
            "{text}"
        );
        assert_eq!(names(&[bots.source(text)]), [name]);
    }
    let doubt = |text| bots.prepare(text, false).unwrap().doubt();
    assert_mentions(&doubt("cat -u").unwrap(), &["PATH", "`./cat`"]);
    assert_eq!(doubt("py run.py"), None);
    assert_eq!(names(&[bots.source("./cat -u")]), ["cat -u"]);
}

#[test]
fn long_variants_are_named_by_where_they_differ() {
    let bots = Bots::with(&["ada.py:"]);
    let common = "--opening diagonal --endgame exact --spread 0.3";
    let sources = [3, 4].map(|depth| bots.source(&format!("ada.py {common} --depth {depth}")));
    assert_eq!(names(&sources), ["ada --depth 3", "ada --depth 4"]);
}

#[test]
fn a_name_is_split_off_only_where_the_whole_is_no_bot() {
    let bots = Bots::with(&["ada.py:", "a=ada.py:"]);
    let parse = |text| Source::parse_named(text, bots.dir.path());
    for (text, name, bot) in [
        ("deep=ada.py --depth=3", Some("deep"), "ada.py --depth=3"),
        (
            "Deep Blue = builtin:hunter",
            Some("Deep Blue"),
            "builtin:hunter",
        ),
        ("x=python3 ada.py", Some("x"), "python3 ada.py"),
        ("a=ada.py", None, "a=ada.py"),
        ("ada.py depth=3", None, "ada.py depth=3"),
        ("env A=ada.py cat", None, "env A=ada.py cat"),
        ("adda --like=ada.py", None, "adda --like=ada.py"),
    ] {
        assert_eq!(
            parse(text).unwrap(),
            (name.map(String::from), bots.source(bot))
        );
    }
    assert_mentions(&parse("x=").unwrap_err().to_string(), &["NAME=BOT"]);
    assert_mentions(&parse("x=adda.py").unwrap_err().to_string(), &["`ada.py`"]);
}

#[test]
fn a_confined_variant_reads_the_file_that_it_is_given() {
    let bots = Bots::with(&[
        "ada/bot.py: import sys; print(open(sys.argv[1]).read())",
        "book: e4",
    ]);
    if can_confine() {
        assert_eq!(
            bots.output(&format!("ada {}", bots.path("book").display()), true),
            "e4"
        );
    }
    // The tests run in the crate's folder, which holds this file.
    let doubt = bots.prepare("ada Cargo.toml", false).unwrap().doubt();
    assert_mentions(&doubt.unwrap(), &["`Cargo.toml`", "full path"]);
}
