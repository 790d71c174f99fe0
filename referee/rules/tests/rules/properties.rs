//! What must hold in any game, over the presets and seeded random house rules.

use std::collections::BTreeSet;

use broadside_protocol::{Cell, Move, Reports};
use broadside_rules::{
    Action, Berth, Clue, Dice, Event, Fleet, Game, Kind, PRESETS, PlayerView, Rules, Stage,
};

use crate::support::{Driver, dice, try_rules};

/// Sets each key to one of its values, which have spaces between them.
fn choose(dice: &mut Dice, keys: &[(&str, &str)], separator: &str) -> String {
    let settings = keys.iter().map(|(key, values)| {
        let values: Vec<&str> = values.split(' ').collect();
        format!("{key} = {}", dice.pick(&values).unwrap())
    });
    settings.collect::<Vec<_>>().join(separator)
}

fn random_toml(dice: &mut Dice) -> String {
    let moving = dice.below(3) == 0;
    let ship_keys: &[_] = match moving {
        true => &[("steps", "1 2 3"), ("shots", "1 2 4"), ("hull", "1 1 1 3")],
        false => &[("size", "1 2 3"), ("count", "1 1 2")],
    };
    let ship = |class| format!("{{ class = '{class}', {} }}", choose(dice, ship_keys, ", "));
    let ships = ["a", "b", "c"].map(ship);
    let fleet = ships[..=dice.below(3)].join(", ");
    let common = [
        ("players", "2 2 3"),
        ("columns", "2 4 5 7 26"),
        ("rows", "2 3 6 8"),
        ("reports", "'damage' 'proximity'"),
        ("names", "'hits' 'sinks' 'never'"),
        ("identify", "true false"),
        ("max_turns", "1 5 40 80"),
    ];
    let own: &[_] = match moving {
        true => &[("range", "0 1 3"), ("max_quiet", "0 2 1000")],
        false => &[
            ("touching", "true false"),
            ("frame", "'free' 'end-on'"),
            ("shots", "1 3 9"),
            ("again", "true false"),
        ],
    };
    let lines = choose(dice, &[&common, own].concat(), "\n");
    format!("moving = {moving}\nfleet = [{fleet}]\n{lines}\n")
}

pub fn house_rules(count: usize) -> impl Iterator<Item = Rules> {
    let mut dice = dice("house rules");
    let attempts = std::iter::repeat_with(move || try_rules(&random_toml(&mut dice)));
    attempts.flatten().take(count)
}

/// Perhaps an illegal one.
fn random_action(rules: &Rules, game: &Game, dice: &mut Dice) -> Action {
    let (request, board) = (game.request().unwrap(), rules.board());
    let ship = dice.below(rules.ships().len());
    let salvo = |dice: &mut Dice, reach: Vec<Cell>, most: u8| {
        let shots = 0..=dice.below(most.into());
        shots.map(|_| *dice.pick(&reach).unwrap()).collect()
    };
    match (request.stage, rules.kind()) {
        _ if dice.below(400) == 0 => Action::Forfeit {
            stand_in: game.needs_stand_in().then(|| rules.random_fleet(dice)),
        },
        (Stage::Place, _) => Action::Place(rules.random_fleet(dice)),
        (Stage::Identify, _) => {
            let ships = game.ships(rules.target_of(request.seat)).iter();
            let cells = ships.flat_map(|s| s.berth.cells()).skip(dice.below(3));
            Action::Identify(BTreeSet::from_iter(cells).into_iter().collect())
        }
        (_, Kind::Moored(moored)) => Action::Fire {
            ship: None,
            cells: salvo(dice, board.cells().collect(), moored.shots),
        },
        (_, Kind::Moving(moving)) if dice.below(2) == 0 => {
            let reach = board.within(game.ships(request.seat)[ship].berth.bow, moving.range);
            let cells = salvo(dice, reach.collect(), rules.ships()[ship].shots);
            let ship = Some(ship);
            Action::Fire { ship, cells }
        }
        (_, Kind::Moving(_)) => {
            let moves: Vec<Move> = Move::all(rules.ships()[ship].steps).collect();
            let by = *dice.pick(&moves).unwrap();
            Action::Move { ship, by }
        }
    }
}

fn random_game(rules: &Rules, dice: &mut Dice) -> Vec<Event> {
    let most = rules.players() * (1 + 2 * usize::from(rules.settings().max_turns));
    let (mut game, mut events) = (Game::new(rules, 0), Vec::new());
    while game.request().is_some() {
        let event = (0..1000).find_map(|_| game.play(random_action(rules, &game, dice)).ok());
        events.push(event.expect("there is always a legal action"));
        assert!(events.len() <= most, "no end to:\n{}", rules.to_toml());
    }
    events
}

fn for_many_games(mut check: impl FnMut(&Rules, Vec<Event>, &mut Dice)) {
    let mut dice = dice("games");
    let presets = PRESETS.iter().flat_map(|preset| vec![preset.rules(); 5]);
    for rules in presets.chain(house_rules(300)) {
        let events = random_game(&rules, &mut dice);
        check(&rules, events, &mut dice);
    }
}

fn replay<'r>(rules: &'r Rules, events: &[Event]) -> Option<Driver<'r>> {
    let mut driver = Driver::new(rules, Game::new(rules, 0));
    for event in events {
        driver.play(event.action.clone()).ok()?;
    }
    Some(driver)
}

/// The replay leaves out the illegal attempts, so it also shows that they changed nothing.
#[test]
fn every_game_ends_with_sound_places_and_replays_alike_through_json() {
    for_many_games(|rules, events, _| {
        let mut driver = Driver::new(rules, Game::new(rules, 0));
        for event in events {
            let again = match event.action.reply(rules) {
                Some(reply) => driver.send(&serde_json::to_value(reply).unwrap()),
                None => driver.play(event.action.clone()),
            };
            assert_eq!(again, Ok(event));
        }
        let ending = driver.game.ending().unwrap();
        let seats = || ending.places.iter().zip(&ending.forfeited);
        for (&place, &forfeited) in seats() {
            let above = seats().filter(|(other, _)| **other < place).count();
            assert_eq!(usize::from(place), 1 + above);
            assert!(!forfeited || seats().all(|(&other, &too)| too || other < place));
        }
    });
}

#[test]
fn reordering_a_salvo_never_changes_an_answer() {
    for_many_games(|rules, events, dice| {
        let mut game = Game::new(rules, 0);
        for mut event in events {
            if let Action::Fire { cells, .. } = &mut event.action {
                dice.shuffle(cells);
            }
            assert_eq!(game.play(event.action).unwrap().answer, event.answer);
        }
    });
}

/// Lays one of `owner`'s ships elsewhere, if no shot could tell either berth from open water.
fn hide_ship(rules: &Rules, events: &mut [Event], owner: usize, dice: &mut Dice) -> Option<()> {
    let Action::Place(fleet) = &events[owner].action else {
        return None;
    };
    let (mut berths, ship) = (fleet.berths().to_vec(), dice.below(rules.ships().len()));
    let mut shots = Vec::new();
    for Event { seat, action, .. } in events.iter() {
        match action {
            Action::Fire { cells, .. } if rules.target_of(*seat) == owner => shots.extend(cells),
            &Action::Move { ship: moved, .. } if (*seat, moved) == (owner, ship) => return None,
            _ => {}
        }
    }
    let sight = u8::from(rules.settings().reports == Reports::Proximity);
    let is_far = |cell: Cell| shots.iter().all(|&shot| cell.distance(shot) > sight);
    let unseen = |berth: Berth| berth.cells().all(is_far);
    let (here, there) = (berths[ship], *dice.pick(rules.berths(ship))?);
    (here != there && unseen(here) && unseen(there)).then_some(())?;
    berths[ship] = there;
    events[owner].action = Action::Place(Fleet::new(rules, berths).ok()?);
    Some(())
}

#[test]
fn what_the_others_are_told_does_not_depend_on_where_an_untouched_ship_lies() {
    let (mut moored, mut moving) = (0, 0);
    for_many_games(|rules, events, dice| {
        for _ in 0..20 {
            let length = events.len().min(rules.players() + 2 + dice.below(20));
            let (owner, mut other_world) = (dice.below(rules.players()), events[..length].to_vec());
            let hidden = hide_ship(rules, &mut other_world, owner, dice);
            // A moving ship laid elsewhere may make its own side's later actions illegal.
            let Some(mut there) = hidden.and_then(|()| replay(rules, &other_world)) else {
                continue;
            };
            let mut here = replay(rules, &events[..length]).unwrap();
            here.told.remove(owner);
            there.told.remove(owner);
            assert_eq!(here.told, there.told);
            moving += u32::from(rules.settings().moving);
            moored += u32::from(!rules.settings().moving);
        }
    });
    assert!(moored > 300 && moving > 50, "only {moored} and {moving}");
}

#[test]
fn a_sheet_knows_its_own_fleet_and_is_never_wrong_about_a_hit() {
    for_many_games(|rules, events, _| {
        let (mut game, mut view) = (Game::new(rules, 0), PlayerView::new(rules));
        for event in events {
            let targets = game.ships(1).to_vec();
            let request = game.request().unwrap();
            if event.seat == 0 {
                view.hear(rules, &game.message(request, 0));
                view.did(rules, &event.action);
            }
            game.play(event.action.clone()).unwrap();
            if game.has_forfeited(0) {
                return;
            }
            if let Some(news) = event.news_for(rules, 0) {
                view.hear(rules, &news);
            }
            assert_eq!(view.ships, game.ships(0));
            let (0, Action::Fire { cells, .. }) = (event.seat, &event.action) else {
                continue;
            };
            for &cell in cells {
                let truth = Clue::in_plain_sight(rules, &targets, cell);
                match view.fired.at(rules, cell).unwrap().clue {
                    Clue::MaybeHit => {}
                    Clue::MaybeSighted => assert_ne!(truth, Clue::Hit),
                    certain => assert_eq!(certain, truth, "{}", rules.to_toml()),
                }
            }
        }
    });
}
