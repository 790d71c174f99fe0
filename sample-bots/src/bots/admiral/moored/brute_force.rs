//! For tests: small games, in which the referee's own game answers for every legal fleet.

use std::rc::Rc;

use broadside_protocol::{Cell, Frame, Message, Names, Salvo};
use broadside_rules::{Action, Fleet, Game, Rules};

/// Ships are given as a class and a size.
pub fn small(base: &str, side: u8, fleet: &[(&str, u8)], shots: u8, names: Names) -> Rc<Rules> {
    let mut settings = Rules::preset(base).unwrap().settings().clone();
    let pattern = settings.fleet[0].clone();
    let ships = fleet.iter().map(|&(class, size)| {
        let mut ship = pattern.clone();
        (ship.class, ship.size) = (class.into(), size);
        ship
    });
    settings.fleet = ships.collect();
    (settings.columns, settings.rows) = (side, side);
    (settings.shots, settings.names) = (Some(shots), names);
    (settings.identify, settings.frame) = (false, Some(Frame::Free));
    Rc::new(Rules::try_from(settings).unwrap())
}

pub fn every_fleet(rules: &Rules) -> Vec<Fleet> {
    let mut layouts = vec![Vec::new()];
    for ship in 0..rules.ships().len() {
        let longer = layouts.iter().flat_map(|laid: &Vec<_>| {
            let berths = rules.berths(ship).iter();
            berths.map(|&berth| [&laid[..], &[berth]].concat())
        });
        layouts = longer.collect();
    }
    let legal = layouts.into_iter().map(|berths| Fleet::new(rules, berths));
    legal.flatten().collect()
}

/// The result of the last of `salvos`, unless the game is over by then.
pub fn result(rules: &Rules, fleet: &Fleet, salvos: &[Vec<Cell>]) -> Option<Salvo> {
    let mut game = Game::practice(rules);
    (0..2).for_each(|_| drop(game.play(Action::Place(fleet.clone()))));
    let mut fire = |cells: &Vec<Cell>| {
        let cells = cells.clone();
        game.play(Action::Fire { ship: None, cells }).unwrap()
    };
    match salvos
        .iter()
        .map(&mut fire)
        .reduce(|_, last| last)?
        .news_for(rules, 0)?
    {
        Message::Result(salvo) => game.request().map(|_| salvo),
        _ => None,
    }
}
