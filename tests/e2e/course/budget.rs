use super::*;
use crate::support::quoted;

/// A bot that sleeps so many seconds before each reply.
fn dawdler(seconds: f64) -> String {
    let send = format!("lambda reply, send=send: (time.sleep({seconds}), send(reply))");
    player("", &format!("import time; send = {send}"))
}

/// No bot sinks this fleet in under 50 turns.
fn with_long_games(rest: &str) -> Folder {
    let folder = with_rubric(&format!("turn_time = '1m'\n{rest}"));
    let fleet = "fleet = [{ class = 'boat', size = 2, count = 25 }]";
    let rules = format!("base = 'classic'\ncolumns = 26\nrows = 26\nmax_turns = 200\n{fleet}");
    folder.write("pond.toml", rules);
    folder
}

#[test]
fn a_slow_bot_loses_the_games_that_its_budget_does_not_cover() {
    let many = ONE_FLEET.replace("fleets = 1", "fleets = 500");
    let folder = with_rubric(&format!("time_budget = '1s'\n{many}"));
    folder.write("slow.py", dawdler(0.01));
    let result = folder.json(&format!("{GRADE} slow.py"));
    let slow = student(&result, "slow");
    assert_eq!(slow["problem"], "spent its time budget");
    assert!((19.0..20.0).contains(&slow["items"][0]["result"].as_f64().unwrap()));
    assert!(feedback(slow).contains("count as lost"));
}

#[test]
fn the_budget_ends_a_game_under_way_and_a_larger_one_plays_it_again() {
    let folder = with_long_games(&format!("time_budget = '300ms'\n{ONE_FLEET}"));
    folder.write("slow.py", dawdler(0.02));
    let command = format!("{GRADE} slow.py --out out");
    let result = folder.json(&command);
    let slow = student(&result, "slow");
    assert_eq!(slow["problem"], "spent its time budget");
    assert!(feedback(slow).contains("1 game could not be finished"));
    let record = quoted(slow["items"][0]["record"].as_str().unwrap());
    folder
        .run(&format!("replay {record} --game 1"))
        .exits(0)
        .prints("spent its time budget");
    folder.run("verify out").exits(0);

    let ample = folder.read("rubric.toml").replace("300ms", "70s");
    folder.write("rubric.toml", ample);
    assert!(student(&folder.json(&command), "slow")["problem"].is_null());
}

#[test]
fn a_slow_bot_gets_a_shorter_check_and_fails_no_step_for_it() {
    let check = "time_budget = '300ms'\n[[item]]\nname = 'Check'\ncheck = true\npoints = 5";
    let folder = with_long_games(check);
    folder.write("slow.py", dawdler(0.02));
    let run = folder.run(&format!("{GRADE} slow.py --watch")).exits(0);
    assert!(!run.stderr.contains("\"turn\":50,") && run.stderr.contains("\"turn\":3,"));
    run.prints("5 of 5 points").prints("were cut short");
}

#[test]
fn the_input_of_a_game_that_the_budget_cut_short_is_what_each_process_read() {
    let item = "[[item]]\nname = 'Duel'\nopponent = 'rival.py'\ngames = 2\npoints = 1";
    let folder = with_long_games(&format!("time_budget = '1s'\n{item}\nzero = 0\nfull = 1"));
    // A process that is killed may not have read all it was sent, but a reply shows that it has.
    let tap = |file: &str, pause: f64| {
        let heard = format!("heard = open({:?}, 'w', 1, newline='')", folder.path(file));
        let lines =
            format!("(heard.write(it) and (time.sleep({pause}) or it) for it in sys.stdin)");
        player("", &format!("import time; {heard}; sys.stdin = {lines}"))
    };
    folder.write("slow.py", tap("student.txt", 0.01));
    folder.write("rival.py", tap("rival.txt", 0.0));
    let result = folder.json(&format!("{GRADE} slow.py --out out --jobs 1"));
    let slow = student(&result, "slow");
    let record = quoted(slow["items"][0]["record"].as_str().unwrap());
    let input_for = |name: &str| {
        let line = format!("replay {record} --game 1 --input-for {name}");
        folder.run(&line).exits(0).stdout
    };
    assert_eq!(input_for("student"), folder.read("student.txt"));
    assert_eq!(input_for("rival"), folder.read("rival.txt"));
}
