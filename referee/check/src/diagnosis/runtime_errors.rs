//! What the runtimes of the usual languages say as a bot dies, and what to do about it.

/// Only the end of a log is about the crash.
const LINES_READ: usize = 40;

const MISSING_LIBRARY: &[&str] = &[
    "ModuleNotFoundError",
    "Cannot find module",
    "ERR_MODULE_NOT_FOUND",
    "Can't locate ",
];

/// The first entry with a sign in the log wins, so the particular come before the general.
const SIGNS: &[(&[&str], &str)] = &[
    (
        &[
            "EOFError",
            "No line found",
            "Expecting value: line 1 column 1",
        ],
        "it read past the end of its input: stop when stdin ends, as `for line in sys.stdin` does \
         in Python and `while (in.hasNextLine())` in Java",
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
        &[
            "pop from empty list",
            "pop from an empty",
            "from an empty sequence",
            "larger than population",
            "StopIteration",
        ],
        "it ran out of things to choose from, probably cells: fire a shorter salvo when few are \
         left, and any cell again when none is",
    ),
    (
        &["KeyError", "JSONException"],
        "it asked for a key that is not there. Messages of different types have different fields, \
         so look at \"type\" first, and ignore the types that the bot does not know",
    ),
    (
        &["index out of", "IndexOutOfBounds", "std::out_of_range"],
        "an index was out of range: rows are named from 1 but lists count from 0, a cell on the \
         edge has fewer neighbours, and the board's size is in `rules`",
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
        &["InputMismatchException", "NoSuchElementException"],
        "each message is one line of JSON: read it whole, with nextLine() or readLine(), and check \
         that a collection is not empty before taking from it",
    ),
    (
        &[
            "'NoneType' object",
            "properties of undefined",
            "properties of null",
            "NullPointerException",
            "nil pointer",
        ],
        "it used a value that is missing: a field that this type of message lacks, or the result \
         of a function that returned nothing",
    ),
    (
        &[
            "SyntaxError",
            "IndentationError",
            "TabError",
            "syntax error",
        ],
        "a syntax error stopped it: its log gives the line",
    ),
    (
        &[
            "RecursionError",
            "StackOverflowError",
            "Maximum call stack",
            "overflowed its stack",
        ],
        "a function called itself too often: try again in a loop instead",
    ),
    (
        &[
            "FileNotFoundError",
            "FileNotFoundException",
            "NoSuchFileException",
            "ENOENT",
        ],
        "it opened a file that is not there: a bot named as a file or folder runs in its own folder",
    ),
    (
        &["PermissionError", "Permission denied", "EACCES"],
        "it was refused a file: check the path, and who may read and write there",
    ),
    (
        &["SIGSEGV", "SIGBUS", "stack smashing"],
        "it used memory that is not its own: check indices at the edge of the board, and that the \
         buffer for a line is large enough (`start` can take several kilobytes)",
    ),
];

/// Whether a runtime says in `log` that the bot imports something that is not installed.
pub fn shows_missing_library(log: &str) -> bool {
    MISSING_LIBRARY.iter().any(|sign| log.contains(sign))
}

pub(crate) fn advice_on_log(log: &str) -> Option<&'static str> {
    first_shown(SIGNS, log)
}

pub(super) fn first_shown(table: &[(&[&str], &'static str)], log: &str) -> Option<&'static str> {
    let shows = |sign: &&str| last_lines(log).any(|line| line.contains(sign));
    let found = table.iter().find(|(signs, _)| signs.iter().any(shows));
    found.map(|&(_, advice)| advice)
}

pub(super) fn last_lines(log: &str) -> impl Iterator<Item = &str> {
    log.lines().rev().take(LINES_READ)
}
