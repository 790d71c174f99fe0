//! Coaching. The odds and the proofs themselves are tested beside the admiral.

use serde_json::{Value, json};

use crate::support::{Folder, bot, python};

fn scored(bot: &str, rules: &str, fleets: u32) -> (Folder, String) {
    let folder = Folder::new();
    let line = format!("score {bot} --rules {rules} --fleets {fleets} --seed 1 --turn-time off");
    let name = folder.json(&line)["bots"][0]["name"].clone();
    let coach = format!("coach --bot '{}'", name.as_str().unwrap());
    (folder, coach)
}

fn coached(bot: &str, rules: &str, fleets: u32) -> Value {
    let (folder, coach) = scored(bot, rules, fleets);
    folder.json(&coach)
}

#[test]
fn each_planted_habit_comes_first() {
    for (argument, rules, habit) in [
        ("repeats", "classic", "repeat"),
        ("forgets", "classic", "left_wounded"),
        ("none", "russian", "ruled_out"),
        ("one-shot", "salvo", "unused_shots"),
    ] {
        let result = coached(&python("habits.py", argument), rules, 6);
        assert_eq!(result["habits"][0]["habit"], habit, "{argument}: {result}");
    }
}

#[test]
fn lesser_habits_are_found_too() {
    for (rules, fleets, habit) in [
        ("classic", 6, "no_room"),
        ("classic", 6, "long_odds"),
        ("sighting", 1, "wrong_fleet"),
    ] {
        let result = coached(&python("habits.py", "none"), rules, fleets);
        let mut habits = result["habits"].as_array().unwrap().iter();
        assert!(habits.any(|it| it["habit"] == habit), "{result}");
    }
}

#[test]
fn the_admiral_gets_no_advice_and_hunter_wastes_next_to_nothing_in_classic() {
    for rules in ["classic", "salvo"] {
        let result = coached("builtin:admiral", rules, 10);
        assert_eq!(result["habits"], json!([]), "{result}");
        assert_eq!(result["placement"]["habit"], Value::Null, "{result}");
    }
    let hunter = coached("builtin:hunter", "classic", 10);
    assert!(hunter["wasted"].as_u64().unwrap() * 100 < hunter["shots"].as_u64().unwrap());
}

#[test]
fn a_bot_that_has_learned_a_fleet_is_not_blamed_and_the_one_that_laid_it_is() {
    let folder = Folder::new();
    let fixed = python("habits.py", "same-fleet");
    let played = folder.json(&format!(
        "match {fixed} builtin:admiral --rules classic --games 12 --seed 1 --turn-time off"
    ));
    assert_eq!(folder.json("coach --bot admiral")["habits"], json!([]));
    let loser = played["standings"][1]["name"].as_str().unwrap();
    let output = folder.run(&format!("coach --bot '{loser}'")).exits(0);
    output.prints("the same fleet in all 12 games");
}

#[test]
fn a_game_goes_turn_by_turn_and_adds_up_to_the_run() {
    let (folder, coach) = scored(&python("habits.py", "repeats"), "classic", 1);
    let (run, game) = (
        folder.json(&coach),
        folder.json(&format!("{coach} --game 1")),
    );
    let turns = game["turns"].as_array().unwrap();
    assert_eq!(run["shots"], turns.len());
    assert_eq!(
        (&run["wasted"], &run["habits"]),
        (&game["wasted"], &game["habits"])
    );
    assert_eq!(run["habits"][0]["count"], turns.len() / 2);
    for (turn, number) in turns.iter().zip(1..).step_by(2) {
        let (chance, best) = (turn["chances"][0].as_f64(), turn["best_chance"].as_f64());
        assert_eq!(turn["turn"], number);
        assert!(
            Some(0.0) <= chance && chance <= best && best <= Some(1.0),
            "{turn}"
        );
    }
    assert_eq!(turns.iter().filter(|turn| turn["worst"] == true).count(), 3);
    let text = folder.run(&format!("{coach} --game 1")).exits(0).stdout;
    assert_eq!(text.matches("   a   b   c").count(), 3);
}

#[test]
fn the_suggested_commands_lead_from_a_score_to_an_example() {
    let folder = Folder::new();
    let scored = folder.run(&format!("score {} --fleets 3 --seed 1", bot("plain.py")));
    let (_, coach) = scored.stderr.split_once("to improve: broadside ").unwrap();
    let text = folder.run(&coach.replace('\\', "/")).exits(0).stdout;
    let mut commands = text
        .lines()
        .filter_map(|it| it.trim().strip_prefix("broadside "));
    let shown = folder
        .run(&commands.next().unwrap().replace('\\', "/"))
        .exits(0);
    shown.prints("Firing at a cell that was ruled out: it fired at");
}

#[test]
fn a_large_run_is_sampled_the_same_way_each_time() {
    let (folder, coach) = scored("builtin:hunter", "classic", 120);
    let coach = format!("{coach} --sample 4");
    let result = folder.json(&coach);
    let size = ["games", "games_in_run", "sampled"].map(|key| result[key].clone());
    assert_eq!(size, [json!(4), json!(120), json!(true)]);
    assert_eq!(result, folder.json(&coach));
    folder
        .run(&coach)
        .prints("a sample of 4 games of classic out of 120");
}

#[test]
fn every_seat_of_a_ring_is_coached_and_so_is_a_bot_that_never_fires() {
    let folder = Folder::new();
    folder.write("dead.py", "");
    folder.json("match builtin:random builtin:hunter dead.py --rules ring --games 2 --seed 1");
    assert!(folder.json("coach --bot hunter")["shots"].as_u64() > Some(40));
    folder
        .run("coach --bot dead")
        .exits(0)
        .prints("fired no shot");
}

#[test]
fn what_cannot_be_coached_is_refused() {
    let (folder, coach) = scored("builtin:hunter", "classic", 2);
    for (line, words) in [
        ("coach --bot huntr".into(), "did you mean `hunter`?"),
        ("coach --bot ada --game 1".into(), "did not play game 1.1"),
        (format!("{coach} --game 9"), "no game 1.9"),
        (format!("{coach} --game 1 --turn 150"), "none at turn 150"),
    ] {
        folder.run(&line).exits(2).says(words);
    }
    folder.json("match builtin:hunter builtin:random --rules moving --games 1 --out sea");
    let refused = folder.run("coach sea --bot hunter");
    refused.exits(2).says("in `moving` the ships move");
}
