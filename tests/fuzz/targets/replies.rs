//! Lines from a bot, parsed and then judged in a game of each rule set.
#![no_main]

use std::sync::LazyLock;

use broadside_rules::{Action, Fleet, Game, Key, PRESETS, Rules};

static GAMES: LazyLock<Vec<(Rules, Fleet)>> = LazyLock::new(|| {
    let with_fleet = |rules: Rules| {
        let fleet = rules.random_fleet(&mut Key::from_seed("fuzz").dice());
        (rules, fleet)
    };
    PRESETS
        .iter()
        .map(|preset| with_fleet(preset.rules()))
        .collect()
});

libfuzzer_sys::fuzz_target!(|lines: &[u8]| {
    for (rules, fleet) in GAMES.iter() {
        let mut game = Game::new(rules, 0);
        for line in lines.split(|&byte| byte == b'\n') {
            let Some(request) = game.request() else { break };
            let expected = request.expects(rules);
            if let Ok(reply) = expected.parse(line) {
                // The quick path for salvos must agree with the general one.
                assert_eq!(expected.parse(&[line, b" "].concat()).as_ref(), Ok(&reply));
                let _ = Action::from_reply(rules, &reply).and_then(|action| game.play(action));
            }
            // Gets past placement whatever the line was.
            let _ = game.play(Action::Place(fleet.clone()));
        }
    }
});
