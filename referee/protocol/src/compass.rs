//! Moves, written as compass steps: `SSE`.

use std::fmt;
use std::str::FromStr;

/// The letters that a bot sent, counted. They may be too many, or oppose each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    north: u32,
    south: u32,
    east: u32,
    west: u32,
}

impl Steps {
    pub fn count(self) -> u32 {
        self.north + self.south + self.east + self.west
    }

    /// The move that the steps make, unless two oppose each other or no ship may take so many.
    pub fn as_move(self) -> Option<Move> {
        let along = |forward: u32, back: u32| match (forward, back) {
            (steps, 0) => i8::try_from(steps).ok(),
            (0, steps) => i8::try_from(steps).ok().map(|steps| -steps),
            _ => None,
        };
        Some(Move {
            south: along(self.south, self.north)?,
            east: along(self.east, self.west)?,
        })
    }
}

impl FromStr for Steps {
    type Err = ();

    fn from_str(text: &str) -> Result<Steps, ()> {
        let mut steps = Steps::default();
        for letter in text.bytes() {
            match letter.to_ascii_uppercase() {
                b'N' => steps.north += 1,
                b'S' => steps.south += 1,
                b'E' => steps.east += 1,
                b'W' => steps.west += 1,
                _ => return Err(()),
            }
        }
        Ok(steps)
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = [self.north, self.south, self.east, self.west];
        for (letter, count) in ["N", "S", "E", "W"].into_iter().zip(counts) {
            (0..count).try_for_each(|_| f.write_str(letter))?;
        }
        Ok(())
    }
}

serde_as_text!(
    Steps,
    "steps such as SSE",
    "^[NSEWnsew]*$",
    "A letter for each compass step, in any order and either case."
);

/// Where a move ends, from where it began. Negative numbers are north and west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub south: i8,
    pub east: i8,
}

impl Move {
    /// Every move of exactly `steps` steps.
    pub fn all(steps: u8) -> impl Iterator<Item = Move> {
        let steps = i8::try_from(steps).unwrap_or(i8::MAX);
        (-steps..=steps).flat_map(move |south| {
            let across = steps - south.abs();
            let ways = if across == 0 { 1 } else { 2 };
            let moves = [across, -across].map(|east| Move { south, east });
            moves.into_iter().take(ways)
        })
    }
}

impl From<Move> for Steps {
    fn from(by: Move) -> Steps {
        Steps {
            north: by.south.min(0).unsigned_abs().into(),
            south: by.south.max(0).unsigned_abs().into(),
            east: by.east.max(0).unsigned_abs().into(),
            west: by.east.min(0).unsigned_abs().into(),
        }
    }
}

impl FromStr for Move {
    type Err = ();

    fn from_str(text: &str) -> Result<Move, ()> {
        text.parse::<Steps>()?.as_move().ok_or(())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Steps::from(*self).fmt(f)
    }
}

serde_as_text!(
    Move,
    "a move such as SSE",
    "^(N*|S*)(E*|W*)$",
    "A letter for each compass step, north or south first."
);
