//! Skimming source files.

use std::path::Path;

use broadside_text::decode;

use crate::paths::head;

/// This many bytes of a file are enough to tell what it is and what it imports.
pub(crate) const MOST_READ: u64 = 512 << 10;

/// The start of a source file; empty if it cannot be read, which its compiler will then report.
pub(crate) fn read(path: &Path) -> String {
    decode(&head(path, MOST_READ).unwrap_or_default())
}

/// The text of a file, unless it holds binary data.
pub(crate) fn as_text(bytes: &[u8]) -> Option<String> {
    Some(decode(bytes)).filter(|text| !text.contains('\0'))
}

/// Whether a file is text that was saved with NUL bytes, as UTF-16 is, which no interpreter reads.
pub(crate) fn needs_recoding(path: &Path) -> bool {
    head(path, 512).is_ok_and(|start| start.contains(&0) && as_text(&start).is_some())
}

/// The identifiers in `text`.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'))
        .filter(|word| !word.is_empty())
}

/// The file names on the lines of `text` that a C preprocessor reads.
pub(crate) fn included_files(text: &str) -> impl Iterator<Item = String> {
    let directives = text.lines().filter(|it| it.trim_start().starts_with('#'));
    let names = directives.flat_map(|line| line.split(['"', '<', '>', '/', '\\']));
    names.map(str::to_owned)
}

/// Code in a language of C's family, with its comments and the insides of its quotes blanked.
pub(crate) fn bare_code(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = |end: &str| rest[2..].split_once(end).map_or("", |(_, after)| after);
        let (kept, next) = match first {
            '/' if rest.starts_with("//") => ('\n', after("\n")),
            '/' if rest.starts_with("/*") => (' ', after("*/")),
            '\'' if rest.starts_with("'\"'") => (' ', &rest[3..]),
            '"' => (' ', after_string(&rest[1..])),
            _ => (first, &rest[first.len_utf8()..]),
        };
        code.push(kept);
        rest = next;
    }
    code
}

fn after_string(text: &str) -> &str {
    let mut escaped = false;
    let end = text.find(|c| {
        let closes = c == '\n' || (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map_or("", |end| &text[end + 1..])
}
