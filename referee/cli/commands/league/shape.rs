//! Who meets whom, and how often.

use broadside_matches::{Error, MAX_BOTS, MAX_ROUNDS, Result, Style};
use broadside_text::settings_file::Section;
use clap::{Args, ValueEnum};

use crate::flags::from_file::like_flag;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum StyleName {
    RoundRobin,
    Gauntlet,
    Swiss,
    Knockout,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Shape {
    /// A gauntlet is the first bot against the others; a knockout seeds the bots in the order given
    /// [default: round-robin]
    #[arg(long, value_enum, ignore_case = true)]
    style: Option<StyleName>,

    /// Matches for each pairing, or the rounds of a Swiss [default: 1; in Swiss, enough for the field]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
    rounds: Option<u32>,

    /// Thin a round-robin to this many opponents for each bot, drawn by lot
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_BOTS as i64))]
    opponents: Option<u16>,
}

impl Shape {
    pub const KEYS: &[&str] = &["style", "rounds", "opponents"];

    pub fn fill_from(&mut self, section: &Section) -> Result<()> {
        let style = |text: &str| {
            StyleName::from_str(&text.replace(['_', ' '], "-"), true)
                .map_err(|_| "expected round-robin, gauntlet, swiss or knockout".into())
        };
        *self = self.or(Shape {
            style: section.optional("style", like_flag(style))?,
            rounds: section.optional("rounds", |rounds| rounds.integer(1..=MAX_ROUNDS))?,
            opponents: section.optional("opponents", |each| each.integer(1..=MAX_BOTS as u16))?,
        });
        Ok(())
    }

    fn or(self, other: Shape) -> Shape {
        Shape {
            style: self.style.or(other.style),
            rounds: self.rounds.or(other.rounds),
            opponents: self.opponents.or(other.opponents),
        }
    }

    /// `None` if it is no league.
    pub fn of(style: &Style) -> Option<Shape> {
        let (name, rounds) = match *style {
            Style::RoundRobin { rounds, .. } => (StyleName::RoundRobin, rounds),
            Style::Gauntlet { rounds } => (StyleName::Gauntlet, rounds),
            Style::Swiss { rounds } => (StyleName::Swiss, rounds),
            Style::Knockout { rounds } => (StyleName::Knockout, rounds),
            _ => return None,
        };
        Some(Shape {
            style: Some(name),
            rounds: Some(rounds),
            opponents: style.opponents().map(|each| each as u16),
        })
    }

    pub fn style(self, bots: usize, saved: Option<&Style>) -> Result<Style> {
        let shape = self.or(saved.and_then(Shape::of).unwrap_or_default());
        let rounds = shape.rounds.unwrap_or(1);
        Ok(match shape.style.unwrap_or(StyleName::RoundRobin) {
            StyleName::RoundRobin => Style::RoundRobin {
                rounds,
                opponents: shape.opponents.map(usize::from),
            },
            _ if self.opponents.is_some() => {
                return Err(Error::input(
                    "--opponents thins a round-robin, and goes with no other style",
                ));
            }
            StyleName::Gauntlet => Style::Gauntlet { rounds },
            StyleName::Swiss => Style::Swiss {
                rounds: shape.rounds.unwrap_or(Style::usual_swiss_rounds(bots)),
            },
            StyleName::Knockout => Style::Knockout { rounds },
        })
    }
}
