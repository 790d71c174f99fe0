use std::process::Command;

use super::*;

const LEAGUE: &str = "[[item]]\nname = 'League'\nleague = true\nzero = 0\nfull = 1\npoints = 10\n";

/// A bot that runs `line` on each `message`.
fn heeding(line: &str) -> String {
    let read = "json.loads = lambda text, loads=json.loads: heed(loads(text))";
    format!(
        "def heed(message):\n    {line}\n    return message\n{}",
        player("", read)
    )
}

#[test]
fn the_lines_to_replay_bring_back_a_fault_that_only_the_league_showed() {
    let folder = with_rubric(&format!("{ONE_FLEET}{LEAGUE}games = 7"));
    folder.write("all/ada.py", PLAIN);
    // It fails only in a match of seven games, and only over what it kept from the first.
    let stale = "heed.games = vars(heed).get('games', 0) + (message.get('games') == 7); assert heed.games < 2 or message['type'] != 'turn'";
    let bot = folder.write("all/stale.py", heeding(stale));
    let result = folder.json(&format!("{GRADE} all"));
    let told = feedback(student(&result, "stale"));
    assert!(
        told.contains("A game to learn from, in \"League\""),
        "{told}"
    );
    assert!(
        told.contains("Get-Content stale.input.jsonl | python stale.py"),
        "{told}"
    );
    assert!(told.lines().count() < 80 && !told.contains("\n{"), "{told}");
    let input = std::fs::File::open(input_file(student(&result, "stale")));
    let replayed = Command::new(crate::support::PYTHON)
        .arg(bot)
        .stdin(input.unwrap())
        .output();
    assert!(String::from_utf8_lossy(&replayed.unwrap().stderr).contains("AssertionError"));
}

#[test]
fn feedback_quotes_the_log_but_not_the_debug_of_a_reply() {
    let folder = with_rubric(ONE_FLEET);
    let talks = format!(
        "print('in my log', file=sys.stderr); {}",
        debugs("in my debug")
    );
    folder.write("all/ada.py", player("", &talks));
    let told = feedback(student(&folder.json(&format!("{GRADE} all")), "ada"));
    assert!(
        told.contains("in my log") && !told.contains("in my debug"),
        "{told}"
    );
}

#[test]
fn gradescope_shows_nothing_that_a_bot_wrote_in_a_marked_game() {
    if crate::support::lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = with_rubric(&ONE_FLEET.replace("fleets = 1", "fleets = 2"));
    let smuggles = "assert 'games' not in message, 'in a match of %d' % message['games']";
    folder.write("submission/bot.py", heeding(smuggles));
    folder
        .run(&format!("{GRADE} submission"))
        .exits(0)
        .prints("in a match of 2");
    folder
        .run("grade submission --rubric rubric.toml --gradescope --results results.json")
        .exits(0);
    let results = folder.read("results.json");
    assert!(!results.contains("in a match of 2"), "{results}");
    assert!(
        results.contains("forfeited 2 of 2 games: crash") && results.contains("in a match of 6")
    );
}

#[test]
fn a_league_match_has_its_share_of_the_time_among_the_real_opponents() {
    let folder = with_rubric(&format!(
        "time_budget = '20s'\n{LEAGUE}opponents = 1000\ngames = 2"
    ));
    folder.write("all/ada.py", PLAIN);
    let at_home = folder.run(&format!("{GRADE} all/ada.py")).exits(0);
    at_home.prints("0.02 s in all, for the 2 games against each classmate");
    folder.write("all/bo.py", player("", "import time; time.sleep(0.1)"));
    let result = folder.json(&format!("{GRADE} all"));
    assert!(student(&result, "bo")["problem"].is_null(), "{result}");
}

#[test]
fn a_draw_of_too_few_opponents_is_pointed_out() {
    let folder = with_rubric(&format!("{LEAGUE}opponents = 1\ngames = 40"));
    for name in ["ada", "bo", "cy", "di"] {
        folder.write(&format!("all/{name}.py"), player(name, "pass"));
    }
    folder
        .run(&format!("{GRADE} all"))
        .exits(0)
        .says("too few opponents");
}
