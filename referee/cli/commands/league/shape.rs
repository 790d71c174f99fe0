//! Who meets whom, and how often.

use broadside_matches::{League, LeagueStyle, MAX_BOTS, MAX_ROUNDS, Result, Style};
use broadside_text::settings_file::Section;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::flags::from_file::like_flag;

fn style_parser() -> impl TypedValueParser<Value = LeagueStyle> {
    let words = LeagueStyle::ALL.iter().map(|style| style.word());
    PossibleValuesParser::new(words).try_map(|word| word.parse::<LeagueStyle>())
}

#[derive(Args, Clone, Copy, Default)]
pub struct Shape {
    /// A gauntlet is the first bot against the others; a knockout seeds the bots in the order given
    /// [default: round-robin]
    #[arg(long, value_parser = style_parser(), ignore_case = true)]
    style: Option<LeagueStyle>,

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
        *self = self.or(Shape {
            style: section.optional("style", like_flag(str::parse))?,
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
        let league = style.league()?;
        Some(Shape {
            style: Some(league.name),
            rounds: Some(league.rounds),
            opponents: league.opponents.map(|each| each as u16),
        })
    }

    pub fn style(self, bots: usize, saved: Option<&Style>) -> Result<Style> {
        let shape = self.or(saved.and_then(Shape::of).unwrap_or_default());
        let name = shape.style.unwrap_or(LeagueStyle::RoundRobin);
        // A saved number of opponents lapses with a change to a style that has none.
        let opponents = self
            .opponents
            .or(shape.opponents.filter(|_| name.can_be_thinned()));
        League::new(name, shape.rounds, opponents.map(usize::from), bots).map(Style::League)
    }
}
