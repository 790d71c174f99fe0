//! All that the person has been told.

use broadside_protocol::{Message, Outcome, Reason, Turn};
use broadside_rules::{Key, Rules, Sheet};

pub(crate) struct Paper<'a> {
    pub rules: &'a Rules,
    pub opponent: String,
    pub sheet: Sheet,
    /// This game's news, each with the turn of whoever acted.
    pub news: Vec<(u16, Message)>,
    pub request: Option<Turn>,
    pub game: u32,
    pub games: u32,
    pub outcomes: Vec<Outcome>,
    pub end: Option<(Outcome, Reason)>,
    pub luck: Key,
}

impl<'a> Paper<'a> {
    pub fn new(rules: &'a Rules, opponent: String) -> Self {
        Paper {
            rules,
            opponent,
            sheet: Sheet::new(rules),
            news: Vec::new(),
            request: None,
            game: 1,
            games: 1,
            outcomes: Vec::new(),
            end: None,
            luck: Key::from_seed(""),
        }
    }

    pub fn hear(&mut self, message: &Message) {
        self.sheet.hear(self.rules, message);
        match message {
            Message::Start(start) => {
                *self = Paper {
                    game: start.game,
                    games: start.games,
                    luck: Key::from_seed(&start.secret),
                    outcomes: std::mem::take(&mut self.outcomes),
                    ..Paper::new(self.rules, std::mem::take(&mut self.opponent))
                };
            }
            Message::Turn(request) => self.request = Some(request.clone()),
            Message::Result(_) | Message::Verdict { .. } => {
                self.news.push((self.sheet.turn, message.clone()));
            }
            Message::EnemyFire(_) | Message::EnemyMove { .. } => {
                self.news.push((self.sheet.enemy_turn, message.clone()));
            }
            &Message::End {
                outcome, reason, ..
            } => {
                self.outcomes.push(outcome);
                self.end = Some((outcome, reason));
            }
            Message::Place { .. } | Message::Identify { .. } | Message::Unknown => {}
        }
    }

    /// The ships that may act this turn, by their position in the fleet. None if they are moored.
    pub fn active_ships(&self) -> Vec<usize> {
        let ships = self.request.iter().flat_map(|turn| turn.ships.iter());
        let ships = ships.flatten();
        ships
            .filter_map(|ship| self.rules.ship_of(&ship.class))
            .collect()
    }
}
