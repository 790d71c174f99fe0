//! Puts the page's markup, style, script and data together.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::json;
use crate::summary::Summary;

macro_rules! page_files {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../page/", $name))),+) };
}

const MARKUP: &str = page_files!("page.html");
const STYLE: &str = page_files!(
    "base.css",
    "tables.css",
    "bracket.css",
    "charts.css",
    "viewer.css",
    "layers.css"
);
/// Each module comes after those that it imports, and all share one scope.
const MODULES: &str = page_files!(
    "dom.js",
    "words.js",
    "data.js",
    "memory.js",
    "links.js",
    "faults.js",
    "charts.js",
    "standings.js",
    "crosstable.js",
    "rounds.js",
    "reveal.js",
    "history.js",
    "overview.js",
    "figures.js",
    "bot.js",
    "own.js",
    "games.js",
    "board.js",
    "boards-at-step.js",
    "layers.js",
    "layer-choice.js",
    "narration.js",
    "controls.js",
    "viewer.js",
    "main.js"
);

pub(crate) fn document(summary: &Summary, parts: &impl Serialize) -> String {
    // A browser hashes text with the line endings that it has normalised.
    let (style, script) = (STYLE.replace('\r', ""), script());
    let server = summary.version.map_or("'none'", |_| "'self'");
    let policy = format!(
        "default-src 'none'; style-src '{}'; script-src '{}'; img-src data:; \
         connect-src {server}; base-uri 'none'; form-action 'none'; \
         require-trusted-types-for 'script'",
        hash(&style),
        hash(&script),
    );
    let (summary, parts) = (script_safe(summary), script_safe(parts));
    let fillings = [&*policy, &style, &summary, &parts, &script, ""];
    // The gaps are filled in one pass, so that a `{{}}` in the data is not taken for one.
    let pieces = MARKUP.split("{{}}").zip(fillings);
    pieces.flat_map(<[&str; 2]>::from).collect()
}

/// JSON that cannot close its `<script>` element, or open a comment in it.
pub(crate) fn script_safe(value: &impl Serialize) -> String {
    json(value).replace('<', "\\u003c")
}

/// Joins the modules into one. An import takes one line.
fn script() -> String {
    let lines = MODULES.lines().filter(|line| !line.starts_with("import "));
    let lines = lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]);
    lines.collect()
}

fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}
