//! What the runtimes of the usual languages say as a bot dies, and what to do about it.

use std::collections::BTreeSet;

/// Only the end of a log is about the crash.
const LINES_READ: usize = 40;

const MISSING_LIBRARY: &[&str] = &[
    "ModuleNotFoundError",
    "Cannot find module",
    "ERR_MODULE_NOT_FOUND",
    "Can't locate ",
];

pub(super) const MISSING_KEY: &[&str] = &["KeyError", "JSONException", "KeyNotFoundException"];

pub(super) const MISSING_VALUE: &[&str] = &[
    "'NoneType' object",
    "properties of undefined",
    "properties of null",
    "NullPointerException",
    "NullReferenceException",
    "nil pointer",
    "on a `None` value",
];

pub(super) const BAD_INDEX: &[&str] = &[
    "index out of",
    "IndexOutOfBounds",
    "OutOfRangeException",
    "std::out_of_range",
];

pub(super) const BAD_MEMORY: &[&str] =
    &["SIGSEGV", "SIGBUS", "stack smashing", "an access violation"];

const STACK_OVERFLOW: &[&str] = &[
    "RecursionError",
    "StackOverflow",
    "Maximum call stack",
    "stack overflow",
    "Stack overflow",
    "stack-overflow",
    "overflowed its stack",
    "stack level too deep",
];

const ON_STACK_OVERFLOW: &str = "a stack overflow ended it: a function calls itself without end, or \
                                 too deeply, so check where it stops, or use a loop. In a compiled \
                                 language, a very large local array does the same";

/// Signs in a log, and the advice on them. The first entry with a sign in the log wins, so the
/// particular come before the general.
pub(super) type Signs = &'static [(&'static [&'static str], &'static str)];

/// Mistakes in reading and writing lines, which a starter does for its author.
const SIGNS_IN_THE_LOOP: Signs = &[
    (
        &["EAGAIN: resource temporarily unavailable, read"],
        "Node's readSync fails with EAGAIN when no line is waiting yet, once anything has used \
         process.stdin: read with `for await (const line of readline.createInterface({ input: \
         process.stdin }))`, or write 0 in place of process.stdin.fd",
    ),
    (&["BdbQuit"], super::stray_output::DEBUGGER),
    (
        &[
            "EOFError",
            "(Parameter 'json')",
            "No line found",
            "Expecting value: line 1 column 1",
        ],
        "it read past the end of its input: stop when stdin ends, as `for line in sys.stdin` does \
         in Python, `while (in.hasNextLine())` in Java and a test of ReadLine() for null in C#",
    ),
    (
        &[
            "after JSON at position",
            "Unexpected token { in JSON",
            "Extra data: line",
        ],
        "several messages may arrive in one piece: split the input into lines (with readline in \
         Node), and parse each on its own",
    ),
    (
        &[
            "name 'false' is not defined",
            "name 'true' is not defined",
            "malformed node or string",
        ],
        "read each message with json.loads, not eval: JSON spells true and false its own way",
    ),
    (
        &[
            "string indices must be integers",
            "'str' object has no attribute 'get'",
        ],
        "a string was used as an object: turn each line into a dict with json.loads first",
    ),
    (
        &["is not JSON serializable"],
        "json.dumps takes only dicts, lists, strings and plain numbers: turn a set or an array \
         into a list first",
    ),
    (
        &["KeyError: 'class'"],
        "a report has \"class\" only when the rules name the ship, and never for a miss: use \
         report.get(\"class\")",
    ),
    (
        MISSING_KEY,
        "it asked for a key that is not there. Messages of different types have different fields, \
         so look at \"type\" first, and ignore the types that the bot does not know",
    ),
    (
        &["InputMismatchException", "NoSuchElementException"],
        "each message is one line of JSON: read it whole, with nextLine() or readLine(), and check \
         that a collection is not empty before taking from it",
    ),
    (
        MISSING_VALUE,
        "it used a value that is missing: a field that this type of message lacks, or the result \
         of a function that returned nothing",
    ),
    (
        BAD_INDEX,
        "an index was out of range: rows are named from 1 but lists count from 0, a cell on the \
         edge has fewer neighbours, and the board's size is in `rules`",
    ),
    (
        BAD_MEMORY,
        "it used memory that is not its own: check indices at the edge of the board, and that the \
         buffer for a line is large enough (`start` can take several kilobytes). A stack overflow \
         ends in the same way: make a very large local array static, and check that recursion ends",
    ),
];

/// Mistakes that any bot can make.
const SIGNS: Signs = &[
    (STACK_OVERFLOW, ON_STACK_OVERFLOW),
    (
        &[
            "pop from empty list",
            "pop from an empty",
            "from an empty sequence",
            "larger than population",
            "StopIteration",
            "Sequence contains no",
            "Stack empty",
            "Queue empty",
        ],
        "it ran out of things to choose from, probably cells: fire a shorter salvo when few are \
         left, and any cell again when none is",
    ),
    (
        &[
            "changed size during iteration",
            "ConcurrentModification",
            "Collection was modified",
        ],
        "it changed a collection while looping over it: loop over a copy",
    ),
    (
        &["ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"],
        "Node runs only TypeScript whose types can simply be left out: use a plain object in place \
         of an enum or a namespace, and declare a class's fields outside its constructor",
    ),
    (
        &["does not provide an export named"],
        "it imports a name that the other file does not export: put `export` before it there, or, \
         if it is a TypeScript type, use `import type`",
    ),
    (
        &["is not defined in ES module scope", "outside a module"],
        "it mixes Node's two kinds of module: use `import` if package.json says \"type\": \
         \"module\", and `require` if not",
    ),
    (
        &["can only concatenate str", "for +: 'int' and 'str'"],
        "a row number must become text before it is joined to its letter: f\"{letter}{row}\"",
    ),
    (
        MISSING_LIBRARY,
        "it imports something that is not installed here: install it, or keep the bot's own files \
         together in a folder and name that folder as the bot",
    ),
    (
        &[
            "prompt is not defined",
            "document is not defined",
            "window is not defined",
        ],
        "a bot runs in Node, not in a browser: read stdin with the readline module",
    ),
    (
        &[
            "FileNotFoundError",
            "FileNotFoundException",
            "NoSuchFileException",
            "DirectoryNotFoundException",
            "ENOENT",
        ],
        "it opened a file that is not there: a bot named as a file or folder runs in its own folder",
    ),
    (
        &[
            "PermissionError",
            "Permission denied",
            "EACCES",
            "UnauthorizedAccessException",
        ],
        "it was refused a file: check the path, and who may read and write there",
    ),
];

/// These come last, since Node also calls a line that is not JSON a syntax error.
const VAGUE_SIGNS: Signs = &[(
    &[
        "SyntaxError",
        "IndentationError",
        "TabError",
        "syntax error",
    ],
    "a syntax error stopped it: its log gives the line",
)];

/// Whether a runtime says in `log` that the bot imports something that is not installed.
pub fn shows_missing_library(log: &str) -> bool {
    MISSING_LIBRARY.iter().any(|sign| log.contains(sign))
}

/// The name of the library whose lack crashed a bot, if its log gives it.
pub fn missing_library(log: &str) -> Option<&str> {
    let line = log
        .lines()
        .rfind(|line| shows_missing_library(line) && line.contains(['\'', '"']))?;
    let name = match line.strip_prefix("Can't locate ") {
        Some(rest) => rest.split(' ').next(),
        None => line.split(['\'', '"']).nth(1),
    };
    // A path is one of the bot's own files.
    name.filter(|it| !it.starts_with(['.', '/']) && !it.contains(':'))
}

/// Advises a bot that has a loop of its own for reading and writing lines.
pub(crate) fn advice_on_log(log: &str) -> Option<&'static str> {
    advice_on_crash(SIGNS_IN_THE_LOOP, log)
}

/// Advises on a mistake that any bot can make, or else on one of `more`.
pub(super) fn advice_on_crash(more: Signs, log: &str) -> Option<&'static str> {
    let mut tables = [SIGNS, more, VAGUE_SIGNS].into_iter();
    let named = tables.find_map(|signs| first_shown(signs, log));
    named.or(shows_long_overflow(log).then_some(ON_STACK_OVERFLOW))
}

/// Java and Go name a stack overflow before hundreds of calls, and Java's may even push the name
/// out of the log.
fn shows_long_overflow(log: &str) -> bool {
    let calls = Vec::from_iter(last_lines(log).filter(|line| line.starts_with("\tat ")));
    let distinct = BTreeSet::from_iter(&calls).len();
    STACK_OVERFLOW.iter().any(|sign| log.contains(sign))
        || (calls.len() > LINES_READ / 2 && distinct < calls.len() / 2)
}

pub(super) fn first_shown(table: Signs, log: &str) -> Option<&'static str> {
    let shows = |sign: &&str| last_lines(log).any(|line| line.contains(sign));
    let found = table.iter().find(|(signs, _)| signs.iter().any(shows));
    found.map(|&(_, advice)| advice)
}

pub(super) fn last_lines(log: &str) -> impl Iterator<Item = &str> {
    log.lines().rev().take(LINES_READ)
}
