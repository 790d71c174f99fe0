use broadside_protocol::{Names, Reports};
use broadside_rules::{Action, Fleet, Game, Stage};

use super::*;
use crate::bots::admiral::moored::brute_force::{every_fleet, result, small};

fn next_turn(rules: &Rules, fleet: &Fleet) -> Message {
    let mut game = Game::practice(rules);
    (0..2).for_each(|_| drop(game.play(Action::Place(fleet.clone()))));
    game.message(game.request().unwrap(), 0)
}

fn holds(fleet: &Fleet, cell: Cell) -> bool {
    fleet.cells().any(|own| own == cell)
}

/// Whether a shot would do no damage to any of `fleets`, and get the same report from each.
fn is_wasted(rules: &Rules, fleets: &[Fleet], salvos: &[Vec<Cell>], cell: Cell) -> bool {
    let is_new = !salvos.concat().contains(&cell);
    if is_new && fleets.iter().any(|fleet| holds(fleet, cell)) {
        return false;
    }
    let with_shot = [salvos, &[vec![cell]]].concat();
    let first = result(rules, &fleets[0], &with_shot);
    (fleets.iter()).all(|fleet| result(rules, fleet, &with_shot) == first)
}

#[test]
fn odds_and_proofs_agree_with_enumeration() {
    let (twins, mixed) = ([("a", 2), ("a", 2)], [("a", 3), ("b", 1)]);
    let rule_sets = [
        small("classic", 4, &twins, 1, Names::Sinks),
        small("classic", 4, &[("a", 3), ("b", 2)], 2, Names::Never),
        small("salvo", 5, &[("a", 3), ("b", 1), ("b", 1)], 3, Names::Hits),
        small("sighting", 5, &twins, 3, Names::Never),
        small("sighting", 5, &mixed, 2, Names::Hits),
    ];
    for (rules, seed) in rule_sets.iter().flat_map(|it| [(it, 0), (it, 1)]) {
        let mut dice = Key::from_seed("proofs").numbered("game", seed).dice();
        let mut fitting = every_fleet(rules);
        let truth = dice.pick(&fitting).unwrap().clone();
        let cells = Vec::from_iter(rules.board().cells());
        let (mut onlooker, mut salvos) = (Onlooker::<2>::new(rules.clone()), Vec::new());
        let mut proofs = 0;
        for _ in 0..12 {
            let shots = 0..onlooker.evidence.geometry.shots;
            salvos.push(shots.map(|_| *dice.pick(&cells).unwrap()).collect());
            let Some(heard) = result(rules, &truth, &salvos) else {
                break;
            };
            fitting.retain(|fleet| result(rules, fleet, &salvos).as_ref() == Some(&heard));
            onlooker.hear(&Message::Result(heard));
            onlooker.hear(&next_turn(rules, &truth));
            let outlook = onlooker.outlook().unwrap();
            // With a sample of one fleet, nothing but the search can tell the cells apart.
            let mut blind = Onlooker::<2>::new(rules.clone());
            blind.belief.fleets = blind.evidence.geometry.spots(&truth);
            blind.belief.coverage = Coverage::Sampled;
            for shown in 1..=salvos.len() {
                blind
                    .evidence
                    .record(&result(rules, &truth, &salvos[..shown]).unwrap());
            }
            blind.evidence.still_afloat = true;
            for (&cell, chance) in cells.iter().zip(outlook.ship) {
                let holding = fitting.iter().filter(|fleet| holds(fleet, cell)).count();
                let error = (chance - holding as f64 / fitting.len() as f64).abs();
                assert!(error < if outlook.exact { 1e-5 } else { 0.05 });
                let wasted = is_wasted(rules, &fitting, &salvos, cell);
                for judge in [&onlooker, &blind] {
                    let proof = judge.waste(&[cell])[0];
                    assert_eq!(proof.is_some(), wasted, "{cell} after {salvos:?}");
                }
                proofs += usize::from(wasted);
            }
        }
        assert!(proofs > 0);
    }
}

#[test]
fn a_second_shot_at_a_cell_in_one_salvo_is_wasted_unless_it_sorts_the_reports() {
    let twice = [Cell::new(4, 4), Cell::new(4, 4), Cell::new(0, 0)];
    for name in ["salvo", "sighting"] {
        let rules = Rc::new(Rules::preset(name).unwrap());
        let expected = match rules.settings().reports {
            Reports::Damage => [None, Some(Waste::Repeat), Some(Waste::RuledOut)],
            Reports::Proximity => [None; 3],
        };
        assert_eq!(Onlooker::<4>::new(rules).waste(&twice), expected);
    }
}

#[test]
fn odds_on_full_boards_come_true_as_often_as_they_say() {
    for (name, games) in [("classic", 24), ("salvo", 80)] {
        let rules = Rc::new(Rules::preset(name).unwrap());
        // For each fifth of the scale: the cells, their chances added up, and the ships found.
        let mut bands = [(0.0, 0.0, 0.0); 5];
        for number in 0..games {
            let mut dice = Key::from_seed(name).numbered("game", number).dice();
            let fleet = rules.uniform_fleet(&mut dice).unwrap();
            let mut left = Vec::from_iter(rules.board().cells());
            dice.shuffle(&mut left);
            let (mut game, mut onlooker) =
                (Game::practice(&rules), Onlooker::<2>::new(rules.clone()));
            while let Some(request) = game.request() {
                if request.stage == Stage::Place {
                    game.play(Action::Place(fleet.clone())).unwrap();
                    continue;
                }
                onlooker.hear(&game.message(request, 0));
                let chances = onlooker.outlook().unwrap().ship;
                for &cell in &left {
                    let chance = chances[rules.board().index(cell)];
                    let band = &mut bands[((chance * 5.0) as usize).min(4)];
                    let found = f64::from(holds(&fleet, cell));
                    *band = (band.0 + 1.0, band.1 + chance, band.2 + found);
                }
                let cells =
                    left.split_off(left.len().saturating_sub(onlooker.evidence.geometry.shots));
                let waste = cells.iter().zip(onlooker.waste(&cells));
                assert!(
                    waste
                        .into_iter()
                        .all(|(&cell, it)| it.is_none() || !holds(&fleet, cell))
                );
                let event = game.play(Action::Fire { ship: None, cells }).unwrap();
                onlooker.hear(&event.news_for(&rules, 0).unwrap());
            }
        }
        for (cells, said, found) in bands {
            let error = (said - found) / cells;
            assert!(cells > 100.0 && f64::abs(error) < 0.08, "{name}: {bands:?}");
        }
    }
}
