//! Shows what your bot thinks in the replay. It is sent with the next reply.

// These functions wait for a better strategy than the one that you start with.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Mutex;

use crate::game::{Cell, Rules};
use crate::json::quote;

// With these limits a reply always fits on the 64 KiB that a line may take.
const MAX_FIGURES: usize = 32;
const MAX_NAME: usize = 40;
const MAX_TEXT: usize = 2000;

#[derive(Default)]
struct Shown {
    heat: BTreeMap<Cell, f64>,
    figures: BTreeMap<String, f64>,
    lines: Vec<String>,
}

static SHOWN: Mutex<Option<Shown>> = Mutex::new(None);

/// Colours a cell of the enemy's board by a number, such as its chance.
pub fn heat(cell: Cell, value: f64) {
    show(|shown| shown.heat.extend([(cell, value)]));
}

/// A number that the report charts turn by turn, such as a count of samples.
pub fn figure(name: &str, value: f64) {
    show(|shown| shown.figures.extend([(cut(name, MAX_NAME), value)]));
}

/// A line of text.
pub fn text(line: impl Display) {
    show(|shown| shown.lines.push(line.to_string()));
}

/// All that was shown since the last reply, as the last field of the next. `main.rs` calls this.
pub fn take(rules: &Rules) -> String {
    let shown = match SHOWN.lock().unwrap().take() {
        Some(shown) => shown,
        None => return String::new(),
    };
    // JSON cannot hold NaN or infinity.
    let is_number = |value: &f64| value.abs() < 1e300;
    let heat: Vec<String> = (shown.heat.iter())
        .filter(|(cell, value)| rules.contains(**cell) && is_number(value))
        .map(|(cell, value)| format!(r#""{cell}":{value:.3e}"#))
        .collect();
    let figures: Vec<String> = (shown.figures.iter())
        .filter(|(_, value)| is_number(value))
        .take(MAX_FIGURES)
        .map(|(name, value)| format!("{}:{value:?}", quote(name)))
        .collect();
    let (heat, figures) = (heat.join(","), figures.join(","));
    let text = quote(&cut(&shown.lines.join("\n"), MAX_TEXT));
    format!(r#","debug":{{"heat":{{{heat}}},"figures":{{{figures}}},"text":{text}}}"#)
}

fn show(add: impl FnOnce(&mut Shown)) {
    add(SHOWN.lock().unwrap().get_or_insert_with(Shown::default));
}

fn cut(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}
