//! A fault as a table of results lists it.

use broadside_text::printable;
use serde::Serialize;

use crate::{FaultKind, GameId, SeatRecord};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FaultReport {
    pub bot: String,
    pub kind: FaultKind,
    #[serde(serialize_with = "GameId::as_text")]
    pub game: GameId,
    /// The fault in words: several lines, safe to print.
    pub message: String,
}

impl FaultReport {
    pub fn of(bot: &str, game: GameId, seat: &SeatRecord) -> Option<FaultReport> {
        let fault = seat.fault.as_deref()?;
        let when = fault.when();
        let (name, headline) = (printable(bot), fault.headline());
        let message = fault.describe(
            format!("{name} forfeits game {game} {when}: {headline}"),
            &seat.log,
        );
        Some(FaultReport {
            bot: bot.to_owned(),
            kind: fault.kind,
            game,
            message,
        })
    }
}
