//! What a bot may add to any reply, to show its thinking. It never changes a game.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use crate::{Cell, Target};

/// The `debug` that any reply may carry. One of another shape is ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DebugInfo {
    /// A number for any cells of the target's board, such as the chance of a ship.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub heat: BTreeMap<Cell, Number>,
    /// Named numbers, which the report charts by turn.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, Number>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl DebugInfo {
    /// Gives `None` for another shape. A `null` counts as absent, since JavaScript writes `NaN` so.
    pub(crate) fn read(debug: &Value) -> Option<DebugInfo> {
        let debug = debug.as_object()?;
        let mut heat = BTreeMap::new();
        for (name, value) in numbers(debug, "heat")? {
            heat.extend(name.parse::<Target>().ok()?.cell().zip(Some(value)));
        }
        let figures = numbers(debug, "figures")?.into_iter();
        let text = match debug.get("text") {
            None | Some(Value::Null) => "",
            Some(text) => text.as_str()?,
        };
        Some(DebugInfo {
            heat,
            figures: figures.map(|(name, value)| (name.into(), value)).collect(),
            text: text.into(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.heat.is_empty() && self.figures.is_empty() && self.text.is_empty()
    }
}

/// The members of the object under `key`, unless one of them is no number.
fn numbers<'a>(debug: &'a Map<String, Value>, key: &str) -> Option<Vec<(&'a str, Number)>> {
    let Some(members) = debug.get(key).filter(|value| !value.is_null()) else {
        return Some(Vec::new());
    };
    let members = members.as_object()?.iter();
    let members = members.filter(|(_, value)| !value.is_null());
    members
        .map(|(name, value)| Some((name.as_str(), value.as_number()?.clone())))
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn it_is_read_as_forgivingly_as_a_reply() {
        let sent = json!({
            "heat": { "B02": 0.5, "a1": null, "a99": 1 },
            "figures": { "samples": 1200, "ratio": null },
            "text": null,
            "mood": "calm",
        });
        let read = json!({ "heat": { "b2": 0.5 }, "figures": { "samples": 1200 } });
        assert_eq!(json!(DebugInfo::read(&sent)), read);
    }

    #[test]
    fn another_shape_is_ignored_whole() {
        for sent in [
            json!("thinking"),
            json!([1]),
            json!({ "text": 5 }),
            json!({ "text": "hi", "heat": [[0.5]] }),
            json!({ "text": "hi", "heat": { "0,0": 0.5 } }),
            json!({ "text": "hi", "figures": { "mode": "hunt" } }),
        ] {
            assert_eq!(DebugInfo::read(&sent), None, "{sent}");
        }
    }
}
