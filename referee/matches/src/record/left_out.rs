//! What a bot said during a game that its record does not hold.

use broadside_protocol::word_enum;
use serde::{Deserialize, Serialize};

word_enum! {
    /// The kinds of output that are capped, each by itself, so that one cannot crowd out another.
    Output {
        Log = "log",
        /// The `heat` and `text` of `debug`.
        HeatAndText = "heat_and_text",
        Figures = "figures",
    }
}

word_enum! {
    Cap {
        Game = "game",
        Match = "match",
    }
}

/// A cap dropped some or all of one output, from the request `from` to the request `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    pub output: Output,
    pub cap: Cap,
    pub from: u32,
    pub to: u32,
}

impl LeftOut {
    /// What stands in place of a log that the cap for a match dropped.
    pub(crate) const WHOLE_LOG: &str = "[left out: this bot's logs passed 256 KiB in this match]\n";

    /// Release 0.1.0 showed a cut only by words in the log.
    pub(super) fn in_old_log(log: &[(u32, String)]) -> Option<LeftOut> {
        let (cap, from, to) = match log {
            [(0, text)] if text == LeftOut::WHOLE_LOG => (Cap::Match, 0, u32::MAX),
            _ => {
                let is_cut = |(_, text): &(u32, String)| text.contains(" bytes left out …]\n");
                let at = log.iter().position(is_cut)?;
                (Cap::Game, log[at.saturating_sub(1)].0, log[at].0)
            }
        };
        let output = Output::Log;
        Some(LeftOut {
            output,
            cap,
            from,
            to,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cuts_of_an_old_log_are_known_by_their_words() {
        let cut_in = |log: &[(u32, &str)]| {
            let log = Vec::from_iter(log.iter().map(|&(mark, text)| (mark, text.to_owned())));
            LeftOut::in_old_log(&log).map(|cut| (cut.cap, cut.from, cut.to))
        };
        let (start, end) = ((2, "start"), (9, "\n[… 8 bytes left out …]\nend"));
        assert_eq!(cut_in(&[start, end]), Some((Cap::Game, 2, 9)));
        assert_eq!(
            cut_in(&[(0, LeftOut::WHOLE_LOG)]),
            Some((Cap::Match, 0, u32::MAX))
        );
        assert_eq!(cut_in(&[start]), None);
    }
}
