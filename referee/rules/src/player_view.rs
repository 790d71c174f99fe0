//! What one player knows: all that follows at once from what it did and was told.

use broadside_protocol::{Cell, Effect, Message, Report, Reports, Salvo, word_enum};

use crate::{Action, Rules, ShipState};

word_enum! {
    /// What is known of one shot.
    Clue {
        Miss = "miss",
        /// Sighted or a miss.
        MaybeSighted = "maybe_sighted",
        Sighted = "sighted",
        /// Some shots of its salvo hit, and some did not.
        MaybeHit = "maybe_hit",
        Hit = "hit",
    }
}

impl Clue {
    /// Reports do not line up with shots, so all the shots of a salvo share one clue.
    fn from_reports(reports: &[Report]) -> Clue {
        let any = |effect| reports.iter().any(|report| report.result == effect);
        let hit = any(Effect::Hit) || any(Effect::Sunk);
        match (hit, any(Effect::Sighted), any(Effect::Miss)) {
            (true, false, false) => Clue::Hit,
            (true, ..) => Clue::MaybeHit,
            (false, true, false) => Clue::Sighted,
            (false, true, true) => Clue::MaybeSighted,
            (false, false, _) => Clue::Miss,
        }
    }

    /// The clue for one who sees `ships` as they were before the salvo.
    pub fn in_plain_sight(rules: &Rules, ships: &[ShipState], cell: Cell) -> Clue {
        let settings = rules.settings();
        let proximity = settings.reports == Reports::Proximity;
        let answers = |ship: &&ShipState| !ship.sunk || !settings.moving || proximity;
        let cells = ships.iter().filter(answers).flat_map(|it| it.berth.cells());
        match cells.map(|occupied| occupied.distance(cell)).min() {
            Some(0) => Clue::Hit,
            Some(1) if proximity => Clue::Sighted,
            _ => Clue::Miss,
        }
    }

    fn is_certain(self) -> bool {
        !matches!(self, Clue::MaybeHit | Clue::MaybeSighted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownShot {
    pub turn: u16,
    pub clue: Clue,
}

/// The shots on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotGrid(Vec<Option<KnownShot>>);

impl ShotGrid {
    pub fn new(rules: &Rules) -> ShotGrid {
        ShotGrid(vec![None; rules.board().area()])
    }

    pub fn at(&self, rules: &Rules, cell: Cell) -> Option<KnownShot> {
        self.0[rules.board().index(cell)]
    }

    /// Notes a shot. Where ships move, the latest shows; else the first, until a probe settles it.
    pub fn note(&mut self, rules: &Rules, cell: Cell, shot: KnownShot) {
        let (settings, old) = (rules.settings(), &mut self.0[rules.board().index(cell)]);
        let probes = settings.reports == Reports::Proximity;
        let settles = |old: KnownShot| probes && shot.clue.is_certain() && !old.clue.is_certain();
        if settings.moving || old.is_none_or(settles) {
            *old = Some(shot);
        }
    }
}

/// One player's view. It never sees a game, so it holds nothing that the player could not know.
#[derive(Clone, Debug)]
pub struct PlayerView {
    pub ships: Vec<ShipState>,
    pub fired: ShotGrid,
    pub taken: ShotGrid,
    pub turn: u16,
    pub enemy_turn: u16,
}

impl PlayerView {
    pub fn new(rules: &Rules) -> PlayerView {
        PlayerView {
            ships: Vec::new(),
            fired: ShotGrid::new(rules),
            taken: ShotGrid::new(rules),
            turn: 0,
            enemy_turn: 0,
        }
    }

    /// Notes an action of the player's own, which the referee accepted.
    pub fn did(&mut self, rules: &Rules, action: &Action) {
        match *action {
            Action::Place(ref fleet) => self.ships = ShipState::all_unharmed(fleet),
            Action::Move { ship, by } => {
                let bow = &mut self.ships[ship].berth.bow;
                *bow = rules.board().moved(*bow, by).unwrap_or(*bow);
            }
            _ => {}
        }
    }

    pub fn hear(&mut self, rules: &Rules, message: &Message) {
        match message {
            Message::Turn(request) => self.turn = request.turn,
            Message::Result(salvo) => {
                let (turn, clue) = (self.turn, Clue::from_reports(&salvo.reports));
                for &cell in &salvo.cells {
                    self.fired.note(rules, cell, KnownShot { turn, clue });
                }
            }
            Message::EnemyFire(salvo) => {
                self.enemy_turn += 1;
                self.take(rules, salvo);
            }
            Message::EnemyMove { .. } => self.enemy_turn += 1,
            _ => {}
        }
    }

    fn take(&mut self, rules: &Rules, salvo: &Salvo) {
        let (before, turn) = (self.ships.clone(), self.enemy_turn);
        for &cell in &salvo.cells {
            let counts = rules.settings().moving || self.taken.at(rules, cell).is_none();
            let clue = Clue::in_plain_sight(rules, &before, cell);
            self.taken.note(rules, cell, KnownShot { turn, clue });
            let mut fleet = self.ships.iter_mut().zip(rules.ships());
            let struck =
                fleet.find(|(ship, _)| !ship.sunk && ship.berth.cells().any(|own| own == cell));
            if let Some((ship, class)) = struck.filter(|_| counts) {
                ship.take_hit(class.hull);
            }
        }
    }
}
