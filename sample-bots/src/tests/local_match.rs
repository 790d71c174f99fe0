//! Plays bots against each other within one process. Any illegal reply is a panic.

use broadside_protocol::{Message, NO_CLOCK_MS, PROTOCOL, Start};
use broadside_rules::{Action, Event, Fleet, Game, Key, Rules};

use super::sparring::Style;
use crate::bots::Bot;

pub struct LocalMatch<'r> {
    rules: &'r Rules,
    bots: Vec<Bot>,
    key: Key,
    played: u32,
    /// The events of the latest game.
    pub events: Vec<Event>,
}

impl<'r> LocalMatch<'r> {
    /// Each seat is a bot's name and its arguments, such as `admiral --without learning`, or a
    /// sparring bot. The last one also fills any seat that is left.
    pub fn new(rules: &'r Rules, seats: &[&str], seed: &str) -> LocalMatch<'r> {
        let bots = (0..rules.players()).map(|seat| {
            let seat = seats[seat.min(seats.len() - 1)];
            let words: Vec<String> = seat.split(' ').map(String::from).collect();
            match Style::named(seat) {
                Some(style) => Bot::playing(move |rules, key| style.strategy(rules, key)),
                None => Bot::new(&words[0], &words[1..]).unwrap(),
            }
        });
        LocalMatch {
            rules,
            bots: bots.collect(),
            key: Key::from_seed(seed),
            played: 0,
            events: Vec::new(),
        }
    }

    /// Plays one game; the seats take turns to start.
    pub fn play(&mut self) -> Game<'r> {
        let first = self.played as usize % self.bots.len();
        self.run(Game::new(self.rules, first), first, |_| None)
    }

    /// Seat 0 fires at `target`, and nobody fires back.
    pub fn practise(&mut self, target: &Fleet) -> Game<'r> {
        self.run(Game::practice(self.rules), 0, |game| {
            (game.request()?.seat > 0).then(|| Action::Place(target.clone()))
        })
    }

    /// Plays `game`. `script` may act in place of the bot in any seat.
    pub fn run(
        &mut self,
        mut game: Game<'r>,
        first: usize,
        mut script: impl FnMut(&Game) -> Option<Action>,
    ) -> Game<'r> {
        self.start(first);
        while let Some(request) = game.request() {
            let action = script(&game).unwrap_or_else(|| {
                let message = game.message(request, NO_CLOCK_MS);
                let reply = self.bots[request.seat].answer(&message).unwrap().unwrap();
                Action::from_reply(self.rules, &reply).unwrap()
            });
            let event = game.play(action);
            let event = event.unwrap_or_else(|fault| panic!("{fault:?}\n{}", self.rules.to_toml()));
            let rules = self.rules;
            self.tell(|seat| event.news_for(rules, seat));
            self.events.push(event);
        }
        self.tell(|seat| game.ending()?.news_for(seat));
        game
    }

    fn start(&mut self, first: usize) {
        self.played += 1;
        self.events.clear();
        let (game, rules) = (self.played, self.rules);
        let key = self.key.numbered("game", game.into());
        self.tell(|seat| {
            let (seed, secret) = key.numbered("seat", seat as u64).seed_and_secret();
            Some(Message::Start(Box::new(Start {
                protocol: PROTOCOL,
                game,
                games: u32::MAX,
                turn_ms: NO_CLOCK_MS,
                bank_ms: 0,
                seat: seat as u8,
                first: first as u8,
                seed,
                secret,
                rules: rules.settings().clone(),
            })))
        });
    }

    fn tell(&mut self, news: impl Fn(usize) -> Option<Message>) {
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            if let Some(news) = news(seat) {
                assert_eq!(bot.answer(&news).unwrap(), None);
            }
        }
    }
}

/// The share of pairwise results that seat 0 takes from a game, a draw counting half.
pub fn points(game: &Game) -> f64 {
    let places = &game.ending().unwrap().places;
    let against = |other: &u8| (f64::from(other.cmp(&places[0]) as i8) + 1.0) / 2.0;
    places[1..].iter().map(against).sum::<f64>() / (places.len() - 1) as f64
}
