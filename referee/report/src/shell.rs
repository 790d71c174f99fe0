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
const STYLE: &str = page_files!("base.css", "tables.css", "charts.css", "viewer.css");
/// Each comes after those that it imports, and all share one scope.
const MODULES: &str = page_files!(
    "dom.js",
    "words.js",
    "data.js",
    "charts.js",
    "standings.js",
    "crosstable.js",
    "rounds.js",
    "overview.js",
    "bot.js",
    "games.js",
    "board.js",
    "scene.js",
    "story.js",
    "transport.js",
    "viewer.js",
    "main.js"
);

pub(crate) fn html(summary: &Summary, parts: &impl Serialize) -> String {
    // A browser hashes text with the line endings that it has normalised.
    let (style, script) = (STYLE.replace('\r', ""), script());
    let policy = format!(
        "default-src 'none'; style-src '{}'; script-src '{}'; img-src data:; connect-src {}; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        hash(&style),
        hash(&script),
        if summary.version.is_some() {
            "'self'"
        } else {
            "'none'"
        },
    );
    let fillings = [
        policy,
        style,
        script_safe(summary),
        script_safe(parts),
        script,
    ];
    // In one pass, so that no filling is searched for the next gap.
    let pieces = MARKUP.split("{{}}");
    let fillings = fillings.iter().map(String::as_str).chain([""]);
    pieces.zip(fillings).flat_map(<[&str; 2]>::from).collect()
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
