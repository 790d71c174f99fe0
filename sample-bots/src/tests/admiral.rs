use broadside_protocol::{Reason, Reports};
use broadside_rules::{Action, Berth, Fleet, Game, Key, PRESETS, Rules, Stage};

use super::house::rule_sets;
use super::local_match::{LocalMatch, points};
use super::sparring::{FOR_TUNING, KEPT_BACK};
use crate::check;

fn seated<'r>(rules: &'r Rules, bot: &str, rival: &str) -> LocalMatch<'r> {
    LocalMatch::new(rules, &[bot, rival], "admiral")
}

fn fleet(rules: &Rules, number: u64) -> Fleet {
    rules.random_fleet(&mut Key::from_seed("target").numbered("fleet", number).dice())
}

fn lasting(rules: &Rules, max_turns: u16) -> Rules {
    let mut settings = rules.settings().clone();
    settings.max_turns = max_turns;
    Rules::try_from(settings).unwrap()
}

#[test]
fn it_plays_any_house_rules_legally() {
    for rules in rule_sets(false).take(60).chain(rule_sets(true).take(100)) {
        let rules = lasting(&rules, rules.settings().max_turns.min(20));
        let mut local = seated(&rules, "admiral", "random");
        assert!((0..2).all(|_| local.play().ending().is_some()));
    }
}

#[test]
fn it_finishes_off_any_moored_fleet() {
    let can_tell = |rules: &Rules| {
        !rules.settings().identify || rules.settings().reports == Reports::Proximity
    };
    let rule_sets = rule_sets(false).filter(|rules| rules.board().area() < 120);
    for rules in rule_sets.filter(can_tell).take(60) {
        let rules = lasting(&rules, 250);
        let game = seated(&rules, "admiral", "random").practise(&fleet(&rules, 0));
        assert!(game.turns(0) < 250, "{}", rules.to_toml());
    }
}

#[test]
fn it_beats_hunter_in_every_rule_set() {
    for preset in PRESETS {
        let rules = preset.rules();
        let games = if rules.settings().shots > Some(1) {
            6
        } else {
            40
        };
        let mut local = seated(&rules, "admiral", "hunter");
        let score = (0..games).map(|_| points(&local.play())).sum::<f64>() / f64::from(games);
        assert!(score > 0.55, "{}: {score}", preset.name);
    }
}

#[test]
fn neither_patience_nor_any_other_style_beats_it() {
    for name in ["moving", "duel", "skirmish"] {
        let rules = Rules::preset(name).unwrap();
        let scores = FOR_TUNING.iter().chain(&KEPT_BACK).map(|style| {
            let mut local = seated(&rules, "admiral", style.name);
            (0..6).map(|_| points(&local.play())).sum::<f64>() / 6.0
        });
        let scores = Vec::from_iter(scores);
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        assert!(
            mean > 0.8 && scores.iter().all(|&it| it >= 0.5),
            "{name}: {scores:?}"
        );
    }
}

#[test]
fn it_wins_the_tie_break_on_cells_against_one_who_waits_for_it() {
    let rules = Rules::preset("moving").unwrap();
    let mut local = seated(&rules, "admiral", "patient");
    let games = Vec::from_iter((0..30).map(|_| local.play()));
    let is_level = |game: &&Game| {
        let hits = |seat| game.ships(seat).iter().map(|ship| ship.hits).sum::<u8>();
        hits(0) == hits(1) && game.ending().unwrap().reason == Reason::TurnLimit
    };
    let scores = Vec::from_iter(games.iter().filter(is_level).map(points));
    assert!(
        !scores.is_empty() && scores.iter().all(|&it| it == 1.0),
        "{scores:?}"
    );
}

#[test]
fn most_games_of_skirmish_end_by_sinking() {
    let rules = Rules::preset("skirmish").unwrap();
    for rival in ["admiral", "hunter", "patient", "timid"] {
        let mut local = seated(&rules, "admiral", rival);
        let sunk = (0..12).filter(|_| local.play().ending().unwrap().reason == Reason::Sunk);
        assert!(sunk.count() >= 8, "{rival}");
    }
}

#[test]
fn it_plays_the_same_game_from_the_same_secret() {
    for name in ["salvo", "classic", "moving"] {
        let rules = Rules::preset(name).unwrap();
        let [first, second] = [(); 2].map(|()| {
            let mut local = seated(&rules, "admiral", "hunter");
            (0..2).for_each(|_| drop(local.play()));
            local.events
        });
        assert_eq!(first, second);
    }
}

#[test]
fn it_wastes_no_turn_on_a_fleet_that_never_changes() {
    for (name, fewest) in [
        ("classic", 17),
        ("russian", 20),
        ("salvo", 7),
        ("sighting", 7),
    ] {
        let rules = Rules::preset(name).unwrap();
        let (mut local, target) = (seated(&rules, "admiral", "random"), fleet(&rules, 1));
        let turns: Vec<u16> = (0..8).map(|_| local.practise(&target).turns(0)).collect();
        assert!(
            turns[4..].iter().all(|&turns| turns <= fewest + 1),
            "{name}: {turns:?}"
        );
    }
}

#[test]
fn learning_leaves_its_fire_at_random_fleets_unchanged() {
    let rules = Rules::preset("classic").unwrap();
    let [with, without] = ["admiral", "admiral --without learning"].map(|bot| {
        let mut local = seated(&rules, bot, "random");
        let games = (0..30).map(|game| local.practise(&fleet(&rules, game)).turns(0));
        games.collect::<Vec<_>>()
    });
    assert_eq!(with, without);
}

#[test]
fn it_learns_which_waters_an_opponent_likes() {
    let rules = Rules::preset("classic").unwrap();
    let northern = (0..).map(|number| fleet(&rules, number));
    let northern = northern.filter(|fleet| fleet.cells().all(|cell| cell.row < 5));
    let northern: Vec<Fleet> = northern.take(30).collect();
    let [with, without] = ["admiral", "admiral --without learning"].map(|bot| {
        let mut local = seated(&rules, bot, "random");
        let games = northern.iter().map(|fleet| local.practise(fleet).turns(0));
        games.collect::<Vec<_>>()[10..].iter().sum::<u16>()
    });
    assert!(with + 20 * 4 < without, "{with} against {without}");
}

#[test]
fn it_hides_from_an_opponent_who_starts_in_the_north() {
    let rules = Rules::preset("classic").unwrap();
    let mut local = seated(&rules, "admiral", "random");
    let scan = |game: &Game| {
        let request = game
            .request()
            .filter(|r| r.seat == 1 && r.stage == Stage::Turn)?;
        let cells = vec![rules.board().cell(usize::from(request.turn) - 1)];
        Some(Action::Fire { ship: None, cells })
    };
    let games = (0..15).map(|_| local.run(Game::new(&rules, 0), 0, scan).ships(0)[4].berth);
    let destroyers: Vec<Berth> = games.collect();
    assert!(
        destroyers[5..].iter().all(|berth| berth.bow.row >= 3),
        "{destroyers:?}"
    );
}

#[test]
fn it_finds_a_silent_boat_and_learns_where_it_starts() {
    let rules = Rules::preset("duel").unwrap();
    // With lookahead it would not risk the search, since it leads on the tie-break.
    let mut local = seated(&rules, "admiral --without lookahead", "random");
    let target = fleet(&rules, 2);
    let turns: Vec<u16> = (0..12).map(|_| local.practise(&target).turns(0)).collect();
    assert!(turns.iter().all(|&turns| turns < 200), "{turns:?}");
    let [early, late] = [&turns[..3], &turns[9..]].map(|turns| turns.iter().sum::<u16>());
    assert!(2 * late < early, "{turns:?}");
}

#[test]
fn its_arguments_are_checked() {
    let problem = |line: &str| {
        let arguments: Vec<String> = line.split(' ').map(String::from).collect();
        check("admiral", &arguments)
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(problem("--effort 16 --without=endgames"), None);
    for line in ["--effort", "--effort 0", "--effort=17", "--effort lots"] {
        assert!(
            problem(line)
                .unwrap()
                .contains("a whole number from 1 to 16")
        );
    }
    for line in ["--efort 2", "--without luck", "--without"] {
        assert!(problem(line).unwrap().contains("takes `--effort N`"));
    }
}
