//! A person against a bot, through a pseudo-terminal.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::pty::Pty;
use crate::support::{Folder, python, row};

const DOWN: &str = "\x1b[B";
const CTRL_C: &str = "\x03";

fn against_duck(folder: &Folder, flags: &str) -> Pty {
    let line = format!(
        "play {} --out run --turn-time 30s {flags}",
        python("duck.py", "")
    );
    let mut game = Pty::start(folder, &line, 80, 24);
    game.shows("Lay the");
    game
}

/// Lays a random fleet, and fires at exactly the cells of the duck's.
fn sink(folder: &Folder, game: &mut Pty, shots: usize) {
    game.shows("Lay the").press("\t\r").shows("Turn 1.");
    let fleet = folder.read("fleet.txt");
    let cells: Vec<&str> = fleet.split(' ').collect();
    for (salvo, turn) in cells.chunks(shots).zip(1..) {
        game.shows(&format!("Turn {turn}."))
            .press(&format!("{}\r", salvo.join(" ")));
        if salvo.len() < shots {
            game.shows("press Enter again").press("\r");
        }
    }
}

fn leave_as_winner(folder: &Folder, game: &mut Pty, wins: u64) {
    game.shows("Enter: leave")
        .shows("You win")
        .press("\r")
        .exits(0);
    game.shows("broadside replay run");
    assert_eq!(row(&folder.json("standings run"), "person")["wins"], wins);
    folder.run("verify run").exits(0);
    folder.run("report run --html page.html").exits(0);
    folder
        .run("replay run --game 1")
        .exits(0)
        .prints("person wins");
    folder.assert_nothing_left();
}

#[test]
fn a_whole_game_of_each_moored_rule_set_is_played_and_recorded() {
    for (rules, shots) in [
        ("salvo", 3),
        ("classic", 1),
        ("russian", 1),
        ("sighting", 3),
    ] {
        let folder = Folder::new();
        let mut game = against_duck(&folder, &format!("--rules {rules}"));
        sink(&folder, &mut game, shots);
        if rules == "sighting" {
            game.shows("21 of its 21 cells")
                .shows("15 ")
                .shows("Your fleet");
            assert!(!game.screen().contains("(part)"));
            game.press("\r");
        }
        leave_as_winner(&folder, &mut game, 1);
    }
}

#[test]
fn a_moving_fleet_is_laid_by_hand_moved_and_fired_from() {
    let folder = Folder::new();
    let mut game = against_duck(&folder, "--rules moving");
    game.press("b3\rb3\r")
        .shows("! the ")
        .press("e5\rf6\r\r")
        .shows("Turn 1.");
    game.press("nn\r").shows("moves exactly 1 step, not 2");
    game.press("a1a1a1a1\r")
        .shows("a1 is out of range of the battleship on b3");
    game.press("b2>")
        .shows("Turn 2.")
        .press("\tse\r")
        .shows("it would end on f6");
    game.press("\t\ta1 a1 a1 a1\r")
        .shows("battleship sunk")
        .press("b1 b1 c1 c2\r");
    leave_as_winner(&folder, &mut game, 1);
}

#[test]
fn a_duel_is_won_by_identifying_the_wreck() {
    let folder = Folder::new();
    let mut game = against_duck(&folder, "--rules duel");
    game.press("\r\ra1 b1 c3\r")
        .shows("sunk, sighted, miss")
        .shows("Identify");
    game.press("b1\r")
        .shows("You identified b1: wrong")
        .press("s\r")
        .shows("1 of its 1 cell");
    game.press("b1 a1\r");
    leave_as_winner(&folder, &mut game, 1);
}

#[test]
fn the_shots_of_a_sunk_person_are_called_mines() {
    let folder = Folder::new();
    let mut game = against_duck(&folder, "--rules duel");
    // The duck fires at a1, so whoever starts, the boat is sunk before its second turn.
    game.press("a1\r\r").shows("Turn 1");
    game.press("b1 b2 a2\r").shows("Turn 2").shows("3 mines");
    game.press("b1 b2 a2\r").shows("You laid mines on b1 b2 a2");
}

#[test]
fn ships_are_laid_with_the_keys_and_shots_are_numbered_by_turn() {
    let folder = Folder::new();
    let mut game = against_duck(&folder, "");
    game.press("b1\r")
        .shows("! the battleship")
        .press("i2\r")
        .shows("runs off the board");
    game.press("b2\r")
        .shows("Lay the cruiser")
        .press(&format!("{DOWN}\r"))
        .shows("touches");
    game.press(&format!("{DOWN} \r")).shows(" 6  ·  C  ·");
    game.press("\t\r")
        .shows("Turn 1.")
        .press("k1\r")
        .shows("k1 is off the board");
    game.press("a1 a2 a3 a4\r").shows("fires at most 3 shots");
    game.press("a1 j1 a10\r")
        .shows(" 1 miss miss miss")
        .shows(" 1  1  ·");
    game.press("j10\r\r")
        .shows("·  2 ")
        .press(CTRL_C)
        .exits(130);
}

#[test]
fn the_bot_is_not_charged_for_the_persons_time_and_games_follow_one_another() {
    let folder = Folder::new();
    let line = format!(
        "play {} --out run --games 2 --time-bank 0s",
        python("duck.py", "")
    );
    let mut game = Pty::start(&folder, &line, 80, 24);
    sink(&folder, &mut game, 3);
    game.shows("Enter: the next game");
    std::thread::sleep(Duration::from_millis(1500));
    game.press("\r").shows("game 2 of 2 · 1-0");
    sink(&folder, &mut game, 3);
    leave_as_winner(&folder, &mut game, 2);
    assert_eq!(folder.json("resume run")["faults"], serde_json::json!([]));
}

#[test]
fn the_largest_board_scrolls_with_the_cursor() {
    let folder = Folder::new();
    folder.write("wide.toml", "base = 'classic'\ncolumns = 26\nrows = 26");
    let mut game = against_duck(&folder, "--rules wide.toml");
    game.press("\t\r").shows("Your shots (part)").press("z26\r");
    game.shows("You fired at z26")
        .shows("y  z")
        .shows("26  ·")
        .press(CTRL_C)
        .exits(130);
}

#[test]
fn however_it_ends_the_terminal_is_restored_and_the_bot_is_gone() {
    fn signal(game: &mut Pty, signal: Signal) {
        kill_process(Pid::from_child(&game.child), signal).unwrap();
    }
    let endings: [fn(&mut Pty); 4] = [
        |game| _ = game.press(CTRL_C),
        |game| signal(game, Signal::TERM),
        |game| {
            [Signal::TERM, Signal::INT]
                .into_iter()
                .for_each(|each| signal(game, each))
        },
        Pty::hang_up,
    ];
    for end in endings {
        let folder = Folder::new();
        let mut game = against_duck(&folder, "");
        end(game.press("\t\r").shows("Turn 1."));
        game.exits(130);
        folder.assert_nothing_left();
        folder.run("resume run").exits(2).says("broadside play");
    }
}

#[test]
fn a_bot_that_hangs_can_be_left_and_one_that_crashes_is_explained() {
    let folder = Folder::new();
    let line = format!(
        "play {} --turn-time off",
        python("slips.py", "hang-at-once")
    );
    let mut game = Pty::start(&folder, &line, 80, 24);
    game.shows("Lay the")
        .press("\t\r")
        .shows("is thinking")
        .press(CTRL_C)
        .exits(130);
    folder.assert_nothing_left();
    let mut game = Pty::start(
        &folder,
        &format!("play {}", python("slips.py", "no-fleet")),
        80,
        40,
    );
    game.shows("Lay the")
        .press("\t\r")
        .shows("You win: slips forfeited");
    game.press("\r").exits(0).shows("illegal fleet");
}

#[test]
fn what_cannot_be_played_is_refused_before_anything_is_saved() {
    let folder = Folder::new();
    folder
        .run("play builtin:random")
        .exits(2)
        .says("needs a terminal");
    folder
        .run("play builtin:random --rules ring")
        .exits(2)
        .says("is for two");
    Pty::start(&folder, "play builtin:random", 59, 24)
        .exits(2)
        .shows("59×24");
    assert!(!folder.path("broadside-runs").exists());
}
