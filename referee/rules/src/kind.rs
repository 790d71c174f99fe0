//! The two kinds of fleet, and their ships, once their settings have been checked.

use broadside_protocol::{Class, Frame};

use crate::{Berth, Board};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Moored(Moored),
    Moving(Moving),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moored {
    pub touching: bool,
    pub frame: Frame,
    pub shots: u8,
    pub again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moving {
    pub range: u8,
    pub max_quiet: Option<u16>,
}

/// A ship of either kind. A moored one takes no steps, fires no shots, and sinks at `size` hits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    pub class: Class,
    /// The position in the fleet of the first ship of this class, by which reports are sorted.
    pub class_order: usize,
    pub size: u8,
    pub steps: u8,
    pub shots: u8,
    pub hull: u8,
    pub(crate) letter: char,
}

impl Ship {
    /// The letter that stands for this ship on a drawn board.
    pub fn letter(&self) -> char {
        self.letter
    }
}

impl Kind {
    pub(crate) fn spacing(self) -> u8 {
        match self {
            Kind::Moored(moored) if !moored.touching => 2,
            _ => 1,
        }
    }

    pub(crate) fn frame_allows(self, board: Board, berth: Berth) -> bool {
        let sides = berth.cells().map(|cell| board.frame_sides(cell));
        let end_on = matches!(self, Kind::Moored(moored) if moored.frame == Frame::EndOn);
        !end_on || sides.sum::<usize>() <= 1
    }
}
