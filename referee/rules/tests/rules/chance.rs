use std::collections::HashMap;

use broadside_rules::{Berth, Fleet, Key, Rules};

use crate::support::{dice, rules};

/// Saved runs and published seeds depend on these. A change here breaks them.
#[test]
fn keys_and_what_is_drawn_from_them_never_change() {
    let key = Key::from_seed("0");
    let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
    key.dice().shuffle(&mut order);
    let salvo = Rules::preset("salvo").unwrap();
    let fleet = salvo.uniform_fleet(&mut key.dice()).unwrap();
    let cells: Vec<String> = fleet.cells().map(|cell| cell.to_string()).collect();
    let lines = [
        format!("key: {key}"),
        format!("derived: {}", key.derive("match")),
        format!("numbered: {}", key.numbered("game", 3)),
        format!("seed and secret: {:?}", key.seed_and_secret()),
        format!("bits: {}", key.dice().bits()),
        format!("fraction: {}", key.dice().fraction()),
        format!("shuffle: {order:?}"),
        format!("fleet: {}", cells.join(" ")),
    ];
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("keys", lines.join("\n"));
    });
    assert_eq!(Key::try_from(key.to_string()).unwrap(), key);
}

#[test]
fn seeds_fit_31_bits_and_secrets_32_digits() {
    for number in 0..100 {
        let (seed, secret) = Key::from_seed("").numbered("", number).seed_and_secret();
        assert!(seed < 1 << 31 && secret.len() == 32);
        assert!(u128::from_str_radix(&secret, 16).is_ok());
    }
}

/// By putting every conceivable placement before the judge, which shares no code with the draw.
fn all_fleets(rules: &Rules) -> Vec<Fleet> {
    let mut layouts = vec![Vec::new()];
    for size in rules.ships().iter().map(|ship| ship.size) {
        let mut berths = Vec::new();
        for bow in rules.board().cells() {
            berths.extend([false, size > 1].map(|down| Berth { bow, down, size }));
        }
        berths.dedup();
        let with = |laid: &[Berth], berth: &Berth| [laid, &[*berth]].concat();
        let longer = |laid: &Vec<Berth>| Vec::from_iter(berths.iter().map(|it| with(laid, it)));
        layouts = layouts.iter().flat_map(longer).collect();
    }
    let judged = layouts.into_iter().map(|berths| Fleet::new(rules, berths));
    judged.flatten().collect()
}

#[test]
fn every_legal_fleet_of_a_small_board_is_as_likely() {
    const EACH: usize = 30;
    let fleet =
        "fleet = [{ class = 'a', size = 1 }, { class = 'b', size = 3 }, { class = 'c', size = 2 }]";
    for (base, columns) in [("salvo", 6), ("russian", 4), ("classic", 3)] {
        let rules = rules(base, &format!("columns = {columns}; rows = 4; {fleet}"));
        let fleets = all_fleets(&rules).into_iter();
        let mut times: HashMap<Fleet, usize> = fleets.map(|fleet| (fleet, 0)).collect();
        let mut dice = dice(base);
        for _ in 0..EACH * times.len() {
            let fleet = rules.uniform_fleet(&mut dice).unwrap();
            *times.get_mut(&fleet).unwrap() += 1;
        }
        let squares: usize = times.values().map(|n| n.abs_diff(EACH).pow(2)).sum();
        let (chi_squared, freedom) = (squares as f64 / EACH as f64, times.len() as f64 - 1.0);
        assert!(freedom > 100.0 && times.values().all(|&n| n > 0));
        let limit = freedom + 3.5 * (2.0 * freedom).sqrt();
        assert!(chi_squared < limit, "{base}: {chi_squared}");
    }
}
