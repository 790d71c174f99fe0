//! The `results.json` that Gradescope reads after its autograder has run.

use serde_json::{Value, json};

use crate::{ItemMark, Mark, Rubric, Test};

pub fn gradescope_results(rubric: &Rubric, mark: &Mark) -> Value {
    let marked = rubric.items.iter().zip(&mark.items);
    let test = |item: &ItemMark| {
        json!({
            "name": item.name,
            "score": item.points,
            "max_score": item.max_points,
            "status": if item.points >= item.max_points { "passed" } else { "failed" },
            "output": item.told,
            "visibility": "visible",
        })
    };
    let results = marked.filter_map(|(item, mark)| {
        let order = match item.test {
            Test::Opponent { .. } => "desc",
            Test::Fleets(_) => "asc",
            _ => return None,
        };
        Some(json!({ "name": item.name, "value": mark.result?, "order": order }))
    });
    let points = json!({ "name": "Points", "value": mark.points, "order": "desc" });
    json!({
        "score": mark.points,
        "output": mark.feedback_text,
        // Gradescope would otherwise show a bot's log as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": Vec::from_iter(mark.items.iter().map(test)),
        "leaderboard": Vec::from_iter([points].into_iter().chain(results)),
    })
}
