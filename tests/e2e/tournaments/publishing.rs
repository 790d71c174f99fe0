use super::*;
use crate::support::Output;

/// The seed, the folders and the bot's log all hold this word.
const PRIVATE: &str = "hush";
const TERMS: &str = "--rules classic --seed hush-seed";

fn with_crashing_bot() -> Folder {
    let folder = Folder::new();
    folder.write(
        "hush-bots/ada.py",
        "input()\nraise RuntimeError('hush-log')",
    );
    folder.write("hush-bots/essay.pdf", "");
    folder
}

#[track_caller]
fn gives_nothing_away(output: Output) {
    let printed = format!("{}{}", output.stdout, output.stderr);
    assert!(!printed.contains(PRIVATE), "{printed}");
}

#[test]
fn public_standings_of_any_run_hold_no_seed_path_or_log() {
    let folder = with_crashing_bot();
    for (kind, flags) in [
        ("league", "--games 1"),
        ("compare", "--max-games 2"),
        ("score", "--fleets 1"),
    ] {
        let bots = "hush-bots/ada.py builtin:random";
        folder.json(&format!("{kind} {bots} {TERMS} {flags} --out hush-{kind}"));
        let private = folder.run(&format!("standings hush-{kind} --faults"));
        private.prints("hush-seed").prints("hush-log");
        for format in ["table", "json", "csv", "markdown"] {
            for command in ["standings --faults", "standings --bot ada", "resume"] {
                let line = format!("{command} hush-{kind} --public --format {format}");
                gives_nothing_away(folder.run(&line).exits(0));
            }
        }
    }
}

#[test]
fn a_public_league_holds_none_either_while_it_is_played() {
    let folder = with_crashing_bot();
    folder.write(
        "cup.toml",
        "public = true\n[[bot]]\npath = 'hush-bots/ada.py'",
    );
    let class = "--submissions hush-bots --sandbox off --pseudonyms hush.csv --public";
    for (bots, run) in [
        ("cup.toml", "hush-file"),
        ("hush-bots/ada.py --public --style swiss", "hush-swiss"),
        (class, "hush-class"),
    ] {
        let league = format!("league {bots} builtin:random --games 1 --out {run}");
        let played = folder.run(&format!("{league} {TERMS}"));
        gives_nothing_away(played.exits(0).prints("random"));
        let refused = folder.run(&format!("{league} --seed other")).exits(2);
        assert!(!refused.says("another seed").stderr.contains("hush-seed"));
        folder
            .run(&format!("{league} --watch"))
            .exits(2)
            .says("--public");
    }
}
