use std::path::PathBuf;

use broadside_launch::{Guesses, Language, ProjectKind, Rejection::*};

use crate::{Bots, has};

/// The file that the bot `text` runs, and what was guessed.
fn guesses(bots: &Bots, text: &str) -> (String, Guesses) {
    let bot = bots.prepare(text, false).unwrap();
    let file = bot.file.unwrap().display().to_string();
    (file, bot.guesses.unwrap())
}

#[test]
fn each_guess_names_what_it_rejected_and_why() {
    let bots = Bots::with(&["s/w/bot.py: input()", "s/w/Makefile:"]);
    let losers = [
        ("test_bot.py", "input()", Test),
        ("plot.py", "", ReadsNoInput),
        ("run.sh", "read -r line", ShellOrBinary),
        ("old/bot.py", "input()", NestedDeeper),
        ("bot_final.py", "input()", LessUsualName),
    ];
    for (name, code, _) in losers {
        bots.write(&format!("s/w/{name}"), code);
    }
    let (file, guessed) = guesses(&bots, "s");
    assert_eq!(file, "bot.py");
    assert_eq!(guessed.root.chosen, bots.path("s/w"));
    assert_eq!(guessed.root.rejected, [(bots.path("s"), OnlyWraps)]);
    assert_eq!(guessed.kind.rejected, [(ProjectKind::Make, NeedsNoMake)]);
    let ProjectKind::Entry(entry) = guessed.kind.chosen else {
        panic!("no entry was chosen");
    };
    assert_eq!(entry.rejected, losers.map(|it| (it.0.into(), it.2)));
    let language = guessed.language.unwrap();
    assert_eq!(language.chosen, Language::Python);
    assert_eq!(language.rejected, [(Language::Shell, NotDeclared)]);
}

#[test]
fn the_choice_among_a_builds_programs_is_kept_in_the_cache() {
    let makefile = "all:\n\tcp a.sh bot; cp a.sh tool; chmod +x bot tool";
    let bots = Bots::with(&[&format!("s/Makefile: {makefile}"), "s/a.sh: #!/bin/sh"]);
    bots.write("s/main.c", "int main(void) { getchar(); }");
    for _ in (0..2).filter(|_| has("make")) {
        let (file, guessed) = guesses(&bots, "s");
        assert_eq!(file, "bot");
        let rejected = guessed.product.unwrap().rejected;
        assert_eq!(rejected, [("tool".into(), LessUsualName)]);
    }
}

#[test]
fn a_command_runs_the_first_code_that_it_names() {
    let bots = Bots::with(&["s/bot.toml: run = 'python3 -u b.py a.py'"]);
    bots.write("s/a.py", "");
    bots.write("s/b.py", "");
    assert_eq!(guesses(&bots, "s").0, "b.py");
    let typed = bots.prepare("python3 s/a.py", false).unwrap();
    assert_eq!(typed.file, Some(PathBuf::from("s/a.py")));
}
