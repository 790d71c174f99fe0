//! The limits on settings, and which of them go together.

use std::fmt::Display;
use std::ops::RangeInclusive;

use broadside_protocol::{Cell, Reports, Settings, ShipSettings};
use broadside_text::printable;

use crate::{Kind, Moored, Moving, Ship};

pub(crate) const MAX_SHIPS: u8 = 50;
pub(crate) const MAX_SHOTS: u8 = 50;
pub(crate) const MAX_STEPS: u8 = 50;
pub(crate) const MAX_TURNS: u16 = 10_000;
pub(crate) const MAX_NAME_LENGTH: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("`{key}`: {reason}")]
pub struct RulesError {
    pub key: &'static str,
    pub reason: String,
}

pub(crate) fn refusal(key: &'static str, reason: &str) -> RulesError {
    let reason = reason.to_owned();
    RulesError { key, reason }
}

fn ensure(holds: bool, key: &'static str, reason: &str) -> Result<(), RulesError> {
    holds.then_some(()).ok_or_else(|| refusal(key, reason))
}

fn needed<T>(value: Option<T>, key: &'static str) -> Result<T, RulesError> {
    value.ok_or_else(|| refusal(key, "this kind of fleet needs it"))
}

fn within<T>(range: RangeInclusive<T>, value: Option<T>, key: &'static str) -> Result<T, RulesError>
where
    T: PartialOrd + Display,
{
    let value = needed(value, key)?;
    let reason = format!("must be from {} to {}", range.start(), range.end());
    ensure(range.contains(&value), key, &reason).map(|()| value)
}

pub(crate) fn check_name(name: &str, key: &'static str) -> Result<(), RulesError> {
    let fits = (1..=MAX_NAME_LENGTH).contains(&name.chars().count());
    let reason = format!("a name has 1 to {MAX_NAME_LENGTH} characters");
    ensure(fits, key, &reason)?;
    let is_printable = printable(name) == name;
    ensure(is_printable, key, "a name cannot hold control characters")
}

pub(crate) fn same_class(a: &str, b: &str) -> bool {
    match a.is_ascii() && b.is_ascii() {
        true => a.eq_ignore_ascii_case(b),
        false => a.to_lowercase() == b.to_lowercase(),
    }
}

/// Checks all but whether the fleet fits on the board.
pub(crate) fn check(settings: &Settings) -> Result<(Kind, Vec<Ship>), RulesError> {
    check_name(&settings.name, "name")?;
    within(2..=Cell::MAX_SIDE, Some(settings.columns), "columns")?;
    within(2..=Cell::MAX_SIDE, Some(settings.rows), "rows")?;
    let fleet_fits = (1..=MAX_SHIPS.into()).contains(&settings.fleet.len());
    let reason = format!("a fleet has 1 to {MAX_SHIPS} ships");
    ensure(fleet_fits, "fleet", &reason)?;
    within(1..=MAX_TURNS, Some(settings.max_turns), "max_turns")?;
    let players = settings.players;
    ensure((2..=3).contains(&players), "players", "must be 2 or 3")?;
    let ring_fits = players == 2 || !(settings.moving || settings.identify);
    let reason = "three players need moored fleets without `identify`";
    ensure(ring_fits, "players", reason)?;

    let ships = settings.fleet.iter().map(|ship| check_ship(ship, settings));
    let mut ships = ships.collect::<Result<Vec<_>, _>>()?;
    give_letters(&mut ships);
    let kind = match settings.moving {
        true => Kind::Moving(check_moving(settings, &ships)?),
        false => Kind::Moored(Moored {
            touching: needed(settings.touching, "touching")?,
            frame: needed(settings.frame, "frame")?,
            shots: within(1..=MAX_SHOTS, settings.shots, "shots")?,
            again: needed(settings.again, "again")?,
        }),
    };
    Ok((kind, ships))
}

fn check_ship(ship: &ShipSettings, settings: &Settings) -> Result<Ship, RulesError> {
    check_name(&ship.class, "class")?;
    let mut classes = settings.fleet.iter();
    let class_order = classes.position(|other| same_class(&other.class, &ship.class));
    let class_order = class_order.unwrap_or_default();
    let size = within(1..=Cell::MAX_SIDE, Some(ship.size), "size")?;
    let (steps, shots, hull) = if settings.moving {
        ensure(size == 1, "size", "a moving ship takes one cell")?;
        (
            within(1..=MAX_STEPS, ship.steps, "steps")?,
            within(1..=MAX_SHOTS, ship.shots, "shots")?,
            within(1..=u8::MAX, ship.hull, "hull")?,
        )
    } else {
        (0, 0, size)
    };
    let class = settings.fleet[class_order].class.clone();
    Ok(Ship {
        class,
        class_order,
        size,
        steps,
        shots,
        hull,
        letter: '#',
    })
}

/// The first in its name that no earlier class has, so that a cruiser is told from a carrier.
fn give_letters(ships: &mut [Ship]) {
    for at in 0..ships.len() {
        let (earlier, ship) = (&ships[..at], &ships[at]);
        let clashes = |other: &Ship, letter| other.letter == letter && other.class != ship.class;
        let is_free = |&letter: &char| !earlier.iter().any(|other| clashes(other, letter));
        let name = ship.class.to_ascii_uppercase();
        let mut letters = name.chars().filter(char::is_ascii_alphabetic);
        let letter = letters.clone().find(is_free).or(letters.next());
        ships[at].letter = letter.unwrap_or('#');
    }
}

fn check_moving(settings: &Settings, ships: &[Ship]) -> Result<Moving, RulesError> {
    let unique = (0..ships.len()).all(|at| ships[at].class_order == at);
    ensure(unique, "fleet", "each moving ship needs a class of its own")?;
    let hulls_fit = settings.reports == Reports::Damage || ships.iter().all(|s| s.hull == 1);
    let reason = "`proximity` reports on moving fleets need every `hull` to be 1";
    ensure(hulls_fit, "reports", reason)?;
    Ok(Moving {
        range: needed(settings.range, "range")?,
        max_quiet: settings.max_quiet,
    })
}
