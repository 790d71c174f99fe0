//! Names the mistake in a line that is not JSON.

use crate::Malformed;

pub(crate) fn explain(line: &[u8], error: &serde_json::Error) -> Malformed {
    let Ok(text) = str::from_utf8(line) else {
        return Malformed::new(
            "the reply holds bytes that are not UTF-8",
            "write stdout as UTF-8; in C, check that every string ends with a zero byte",
        );
    };
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let column = error.column();
    let problem = format!("the reply is not JSON: {cause} at column {column}");
    Malformed::new(problem, advice(text, cause, error))
}

fn advice(text: &str, cause: &str, error: &serde_json::Error) -> &'static str {
    // The parser's column is that of the first byte that does not fit, counted from 1.
    let at = error.column().saturating_sub(1);
    let rest = text.get(at..).unwrap_or_default();
    let found = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    if cause.starts_with("recursion limit") {
        "brackets are nested more than 127 deep, which is the limit"
    } else if error.is_eof() {
        "the line ends too early: send the whole reply on one line, with no indenting or \
         pretty-printing, and close every bracket"
    } else if rest.starts_with('\'') {
        "JSON needs double quotes, not single ones: do not print a dict, convert it first \
         (json.dumps in Python)"
    } else if text.contains(['“', '”']) {
        "use straight quotes (\"), not a word processor's"
    } else if cause.starts_with("trailing characters") && rest.starts_with('{') {
        "two replies share this line: end each with a newline"
    } else if cause.starts_with("trailing characters") {
        "nothing may follow the closing brace: end the reply with a real newline, and send debug \
         text to stderr"
    } else if cause.starts_with("trailing comma") {
        "remove the comma after the last item"
    } else if cause.starts_with("key must be a string") {
        "keys need double quotes: do not print an object or a map, convert it to JSON first \
         (JSON.stringify in JavaScript)"
    } else if found(&["True", "False", "None"]) {
        "JSON spells these true, false and null"
    } else if is_no_number(text, at) {
        "JSON has no NaN or Infinity, even in `debug` or a field that the referee ignores: leave \
         such numbers out, and keep the whole line within 64 KiB"
    } else if rest.starts_with('(') {
        "JSON has no tuples: a list goes in square brackets, and a cell is a string like \"b6\""
    } else if cause.starts_with("expected value") && rest.starts_with([',', '}', ']']) {
        "a value is missing there; a salvo looks like {\"fire\":[\"b6\"]}"
    } else if cause.starts_with("expected value") || cause.starts_with("expected ident") {
        "cells and classes are strings, and need double quotes: \"b6\""
    } else if cause.starts_with("expected `,`") {
        "a comma or a closing bracket is missing there"
    } else {
        "let a JSON library write the reply; a line that starts with { is always read as one"
    }
}

/// Whether the word at byte `at` is some language's NaN or infinity, such as `-nan` or `+Inf`.
fn is_no_number(text: &str, at: usize) -> bool {
    let before = text.get(..at).unwrap_or_default();
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let word = text[start.len()..]
        .trim_start_matches(['+', '-'])
        .to_lowercase();
    ["nan", "inf", "∞"].iter().any(|it| word.starts_with(it))
}
