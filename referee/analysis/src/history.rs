//! Every version that a ladder was handed, with its rating.

use broadside_matches::{Plan, Status, Tally};
use broadside_stats::Ratings;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatedVersion {
    /// Its position among the plan's entrants and versions.
    #[serde(skip)]
    pub entrant: usize,
    pub name: String,
    pub version: u32,
    /// When it was handed in, as RFC 3339 in UTC.
    pub entered: String,
    pub status: Status,
    /// Why it was refused. `None` for the public, since it may quote the bot's files and log.
    pub reason: Option<String>,
    pub games: u64,
    pub rating: Option<f64>,
    pub rating_low: Option<f64>,
    pub rating_high: Option<f64>,
}

/// The versions in the order of their entry; none outside a ladder.
pub(crate) fn history(plan: &Plan, tally: &Tally, ratings: &Ratings) -> Vec<RatedVersion> {
    let versions = plan.versions.iter().enumerate().map(|(entrant, version)| {
        let rating = ratings.rating(entrant);
        RatedVersion {
            entrant,
            name: version.name.clone(),
            version: version.number,
            entered: version.entered_text(),
            status: version.status,
            reason: version.refusal.as_ref().map(|it| it.reason.clone()),
            games: tally.bots[entrant].games(),
            rating: rating.map(|it| it.value),
            rating_low: rating.map(|it| it.low),
            rating_high: rating.map(|it| it.high),
        }
    });
    versions.collect()
}
