//! Small helpers for messages.

use std::fmt::Display;
use std::path::Path;

/// Spells out whatever could steer a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\t' => safe.push_str("    "),
            _ if character.is_control() || reorders => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// The first `most` characters, made [`printable`].
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

pub fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `1 shot`, `3 shots`, `2 matches`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match () {
        () if count == "1" => "",
        () if noun.ends_with("ch") || noun.ends_with('s') => "es",
        () => "s",
    };
    format!("{count} {noun}{ending}")
}

/// `a, b and c`, with `last_joint` as the `and`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {last_joint} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Lists the first few of `names`, and counts the rest; `None` if there are none.
pub fn some_of(mut names: Vec<String>) -> Option<String> {
    const MOST: usize = 8;
    if names.len() > MOST {
        let more = names.split_off(MOST - 1).len();
        names.push(format!("{more} more"));
    }
    (!names.is_empty()).then(|| listed(names, "and"))
}

/// The candidate that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed, 64).to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.78)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelled_out_and_accents_kept() {
        assert_eq!(printable("é\x1b[2J\r\u{202e}"), "é\\u{1b}[2J\\r\\u{202e}");
        assert_eq!(excerpt("élève", 3), "élè…");
        assert_eq!(excerpt("élève", 5), "élève");
    }

    #[test]
    fn phrases_read_well() {
        assert_eq!(counted(1, "match"), "1 match");
        assert_eq!(counted(2, "match"), "2 matches");
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(nearest("Colums", ["rows", "columns"]), Some("columns"));
        assert_eq!(nearest("banana", ["rows", "columns"]), None);
    }
}
