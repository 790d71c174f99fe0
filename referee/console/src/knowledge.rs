//! All that the person has done and been told.

use broadside_analysis::Narration;
use broadside_matches::Results;
use broadside_protocol::{Cell, Message, Outcome, Reason, Turn};
use broadside_rules::{Action, Key, PlayerView, Rules};

pub(crate) struct Knowledge<'a> {
    pub rules: &'a Rules,
    pub opponent: String,
    pub sheet: PlayerView,
    pub news: Vec<News>,
    pub request: Option<Turn>,
    pub game: u32,
    pub games: u32,
    pub results: Results,
    pub end: Option<(Outcome, Reason)>,
    /// Random fleets are drawn from the seat's secret, so that a seed repeats them.
    pub secret: Key,
    pub last_ship: Option<usize>,
    pub last_identification: Option<Vec<Cell>>,
}

/// A step of this game that the person has heard about.
pub(crate) struct News {
    /// The turn of the player that acted.
    pub turn: u16,
    pub is_own: bool,
    pub narration: Narration,
}

impl<'a> Knowledge<'a> {
    pub fn new(rules: &'a Rules, opponent: String) -> Self {
        Knowledge {
            rules,
            opponent,
            sheet: PlayerView::new(rules),
            news: Vec::new(),
            request: None,
            game: 1,
            games: 1,
            results: Results::default(),
            end: None,
            secret: Key::from_seed(""),
            last_ship: None,
            last_identification: None,
        }
    }

    pub fn hear(&mut self, message: &Message) {
        self.sheet.hear(self.rules, message);
        match message {
            Message::Start(start) => {
                *self = Knowledge {
                    game: start.game,
                    games: start.games,
                    secret: Key::from_seed(&start.secret),
                    results: self.results,
                    last_ship: self.last_ship,
                    ..Knowledge::new(self.rules, std::mem::take(&mut self.opponent))
                };
            }
            Message::Turn(request) => self.request = Some(request.clone()),
            Message::Result(salvo) => {
                self.add_news(true, Narration::of_salvo(salvo, self.lays_mines()))
            }
            &Message::Verdict { exact } => {
                let cells = self.last_identification.clone().unwrap_or_default();
                self.add_news(true, Narration::Identify { cells, exact });
            }
            &Message::End {
                outcome, reason, ..
            } => {
                self.results.count(outcome.into());
                self.end = Some((outcome, reason));
            }
            _ => {
                if let Some(narration) = Narration::of_enemy(message) {
                    self.add_news(false, narration);
                }
            }
        }
    }

    fn add_news(&mut self, is_own: bool, narration: Narration) {
        let turn = match is_own {
            true => self.sheet.turn,
            false => self.sheet.enemy_turn,
        };
        self.news.push(News {
            turn,
            is_own,
            narration,
        });
    }

    pub fn did(&mut self, action: &Action) {
        match *action {
            Action::Identify(ref cells) => self.last_identification = Some(cells.clone()),
            Action::Fire { ship, .. } => self.last_ship = ship,
            Action::Move { ship, .. } => self.last_ship = Some(ship),
            _ => {}
        }
        self.sheet.did(self.rules, action);
    }

    pub fn lays_mines(&self) -> bool {
        self.request.as_ref().is_some_and(|turn| turn.mines)
    }

    /// The ships that may act this turn, by their position in the fleet. Moored ships never do.
    pub fn active_ships(&self) -> Vec<usize> {
        let ships = self.request.iter().flat_map(|turn| turn.ships.iter());
        let classes = ships.flatten().map(|ship| &ship.class);
        classes.filter_map(|it| self.rules.ship_of(it)).collect()
    }
}
