//! Lines on stdout that were meant as a reply and are not, or the other way round.

use broadside_protocol::Target;
use broadside_text::excerpt;
use serde_json::{Map, Value};

pub(super) const ECHO: &str = "this is one of the referee's own messages, printed back. A line on \
                               stdout that starts with { is taken for a reply, so print debug \
                               text to stderr";

pub(super) const DEBUG_PRINT: &str = "this looks like debug text, such as a set or a map. A line on \
                                      stdout that starts with { is taken for a reply, so print \
                                      debug text to stderr";

pub(super) const DEBUGGER: &str = "it stopped at a breakpoint(), and pdb took the referee's lines for \
                                   commands: take that out, or have the bot read a file that \
                                   `broadside replay --input-for` wrote";

const PROMPT: &str = "other text stands before the reply on its line, such as a label or the \
                      prompt of input(\"…\"): read with no prompt, and print the JSON alone";

/// What languages print for a value that was never turned into JSON.
const UNCONVERTED: [&str; 4] = ["[object Object]", "map[", "HASH(0x", " object at 0x"];
const NOTHING: [&str; 5] = ["None", "null", "undefined", "nil", "<nil>"];

/// Whether a reply is a message of the referee's, in JSON or as Python or Node print one.
pub(super) fn is_echo(reply: &[u8]) -> bool {
    let text = String::from_utf8_lossy(reply).replace([' ', '"', '\''], "");
    let answers = ["fire:", "move:", "cells:"];
    let has_answer = answers.iter().any(|key| text.contains(key));
    let is_of = |kind: &&str| text.starts_with(&format!("{{type:{kind},"));
    let news = [
        "start",
        "result",
        "enemy_fire",
        "enemy_move",
        "verdict",
        "end",
    ];
    news.iter().any(is_of)
        || (["place", "turn", "identify"].iter().any(is_of) && !has_answer && text.contains("ms:"))
}

/// Whether a line is a whole set or map that is no JSON, and has nothing of a reply about it.
pub(super) fn is_debug_print(reply: &[u8]) -> bool {
    let text = String::from_utf8_lossy(reply).to_lowercase();
    let keys = ["ship", "fire", "move", "cells", "shot", "target"];
    text.contains('}')
        && !keys.iter().any(|key| text.contains(key))
        && serde_json::from_slice::<Value>(reply).is_err()
}

/// Whether pdb's prompt is among the output.
pub(super) fn shows_debugger(output: &[u8]) -> bool {
    String::from_utf8_lossy(output).contains("(Pdb) ")
}

/// Whether a reply only acknowledges a line, such as `{}` or `{"ok":true}`.
pub(super) fn is_acknowledgement(reply: &[u8]) -> bool {
    let keys = ["ok", "ack", "status", "ready"];
    serde_json::from_slice::<Map<String, Value>>(reply)
        .is_ok_and(|reply| reply.keys().all(|key| keys.contains(&key.as_str())))
}

pub(super) fn no_reply(line: &str) -> String {
    let line = excerpt(line, 120);
    format!("it printed `{line}`, which is no reply: a reply starts with {{")
}

/// Advises on a line that does not start with `{`, unless it may well be a debug print.
pub(super) fn advice_on_line(line: &str) -> Option<&'static str> {
    let json = line.find('{').map(|at| &line[at..]);
    let is_reply = |json: &str| {
        let keys = ["\"ships\"", "\"fire\"", "\"move\"", "\"cells\""];
        keys.iter().any(|key| json.contains(key)) && !is_echo(json.as_bytes())
    };
    let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
    Some(if line.starts_with("\"{") {
        "the reply was turned into JSON twice, which made it a string in quotes: convert it once"
    } else if line.starts_with("b'{") {
        "it printed bytes rather than text: leave out encode()"
    } else if UNCONVERTED.iter().any(|sign| line.contains(sign)) {
        "it printed an object without turning it into JSON: use the language's JSON library \
         (JSON.stringify in JavaScript)"
    } else if line.starts_with('[')
        && serde_json::from_str::<Value>(&line.replace('\'', "\"")).is_ok()
    {
        "it printed a bare list: wrap it in an object, as {\"ships\":[…]} or {\"fire\":[…]}"
    } else if json.is_some_and(is_reply) {
        PROMPT
    } else if words.all(|word| word.parse::<Target>().is_ok()) {
        "it printed bare cells: a reply is a JSON object, such as {\"fire\":[\"b6\"]}"
    } else if NOTHING.contains(&line) {
        "it printed the result of a function that returned nothing: is a `return` missing?"
    } else {
        return None;
    })
}

/// Advises on output that still lacks its newline.
pub(super) fn advice_on_unended(output: &[u8]) -> &'static str {
    match output.trim_ascii() {
        [.., b'\\' | b'/', b'n'] => {
            "the reply ends in two ordinary characters, not a newline: write \\n, with one backslash"
        }
        [b'{', ..] => "the reply was begun but not ended: finish it with a newline, then flush",
        _ => {
            "it printed text with no newline, such as the prompt of input(\"…\"): read with no \
             prompt, and put nothing but replies on stdout"
        }
    }
}
