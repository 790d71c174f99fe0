//! What a bot said beside a reply, as the page shows it.

use std::collections::BTreeMap;

use broadside_analysis::Remarks;
use broadside_protocol::Cell;
use broadside_text::printable;
use serde::Serialize;
use serde_json::Number;

#[derive(Default, Serialize)]
pub(super) struct ShownRemarks {
    log: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    text: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<(String, Number)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    heat: BTreeMap<Cell, Number>,
    /// A sentence on what a cap dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<String>,
}

impl From<Remarks> for ShownRemarks {
    fn from(remarks: Remarks) -> Self {
        let debug = remarks.debug.unwrap_or_default();
        let figures = debug.figures.into_iter();
        ShownRemarks {
            log: remarks.log.lines().map(printable).collect(),
            text: debug.text.lines().map(printable).collect(),
            figures: figures
                .map(|(name, value)| (printable(&name), value))
                .collect(),
            heat: debug.heat,
            left_out: remarks.notice,
        }
    }
}
