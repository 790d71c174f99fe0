//! Why a plan cannot be played.

use broadside_text::counted;

use crate::{Error, MAX_BOTS, MAX_GAMES, MAX_ROUNDS, Plan, Result, Style, Targets};

/// The limit for a league that is paired by results, since it keeps the result of every match.
const MAX_PAIRED_ROUNDS: u32 = 1_000;
/// A comparison keeps the result of every game until its twin has been played.
const MAX_TWIN_GAMES: u32 = 10_000;

impl Plan {
    /// Refuses a plan that cannot be played.
    pub fn check(&self) -> Result<()> {
        let of_style = (self.games > 0).then(|| self.style_refusal()).flatten();
        let refusal = of_style.or_else(|| self.size_refusal());
        refusal.map_or(Ok(()), |refusal| Err(Error::Input(refusal)))
    }

    fn style_refusal(&self) -> Option<String> {
        let (style, seats, rules) = (&self.style, self.rules.players(), self.rules.name());
        let for_two = |what: &str| {
            format!(
                "{what} needs games between two bots, and `{rules}` is for {seats}; play a full \
                 round-robin or a gauntlet, or choose other rules"
            )
        };
        let needs_pairs = style.is_paired_by_results() || matches!(style, Style::Compare(_));
        Some(match style {
            _ if seats != 2 && needs_pairs => for_two(&format!("a {}", style.title())),
            _ if seats != 2 && style.opponents().is_some() => for_two("--opponents"),
            _ if self.shard.is_some() && !style.can_be_sharded() => {
                format!("only a round-robin or a gauntlet can be shared out, and this is a {style}")
            }
            Style::League(league) if needs_pairs && league.rounds > MAX_PAIRED_ROUNDS => {
                format!("--rounds is at most {MAX_PAIRED_ROUNDS} for Swiss and knockout")
            }
            Style::Compare(_) if self.games > MAX_TWIN_GAMES => format!(
                "a match of a comparison has at most {MAX_TWIN_GAMES} games; the cap on the whole \
                 is --max-games"
            ),
            Style::Compare(_) if self.size().matches > MAX_ROUNDS.into() => format!(
                "a comparison has at most {MAX_ROUNDS} matches; lower --max-games or raise --games"
            ),
            Style::Compare(comparison) => comparison.test().err()?.to_string(),
            _ => return None,
        })
    }

    fn size_refusal(&self) -> Option<String> {
        let (bots, seats, rules) = (self.entrants.len(), self.rules.players(), self.rules.name());
        let given = counted(bots, "bot");
        Some(match self.style {
            _ if bots > MAX_BOTS => format!("{given} are more than the limit of {MAX_BOTS}"),
            _ if self.not_drawn.last() >= Some(&bots) => {
                "a bot that is left out of the draw is not in the league".into()
            }
            _ if !(1..=MAX_GAMES).contains(&self.games) => {
                format!("a match has from 1 to {MAX_GAMES} games")
            }
            Style::Score(Targets { fleets, .. })
                if !(1..=Targets::MAX_FLEETS).contains(&fleets)
                    || fleets.div_ceil(self.games) > MAX_ROUNDS =>
            {
                let (given, most) = (counted(fleets, "fleet"), Targets::MAX_FLEETS);
                format!("cannot score {given}: choose from 1 to {most}")
            }
            Style::Match { .. } | Style::Compare(_) if bots != seats => {
                format!("a match of `{rules}` is for {seats} bots, not {bots}")
            }
            Style::League(_) if bots < seats => {
                format!("a league of `{rules}` needs at least {seats} bots, not {bots}")
            }
            _ => return None,
        })
    }
}
