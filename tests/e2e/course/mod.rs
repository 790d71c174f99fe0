//! `grade` and `league --submissions`.

mod adjustments;
mod afresh;
mod archives;
mod budget;
mod class_league;
#[cfg(target_os = "linux")]
mod confinement;
mod exports;
mod feedback;
mod handing_back;
mod kit;
mod marks;
mod repositories;
mod rubrics;
mod sites;
mod supplied;

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::Folder;

const PLAIN: &str = include_str!("../../bots/plain.py");
const BOT: &[u8] = PLAIN.as_bytes();
const IMPORTER: &[u8] = b"import plain\nplain.play()\n";
/// Confinement has tests of its own, and the others run on any system.
const GRADE: &str = "grade --rubric rubric.toml --sandbox off";

/// Any bot that sinks its one fleet earns something.
const ONE_FLEET: &str =
    "[[item]]\nname = 'Fleets'\nfleets = 1\nzero = 20\nfull = 16\npoints = 10\n";

fn with_rubric(rest: &str) -> Folder {
    let folder = Folder::new();
    let fleet = "fleet = [{ class = 'boat', size = 2 }]";
    let rules = format!("base = 'classic'\ncolumns = 4\nrows = 4\nmax_turns = 20\n{fleet}");
    folder.write("pond.toml", rules);
    folder.write("rubric.toml", format!("rules = 'pond.toml'\n{rest}"));
    folder
}

/// A line for [`player`], after which each reply carries `words` as its debug text and as a figure.
fn debugs(words: &str) -> String {
    let debug = format!("{{'text': {words:?}, 'figures': {{{words:?}: 1}}}}");
    format!("json.dumps = lambda reply, dumps=json.dumps: dumps({{**reply, 'debug': {debug}}})")
}

/// A bot whose play differs with `salt`, and that runs `first` as it starts.
fn player(salt: &str, first: &str) -> String {
    let salted = PLAIN.replace(
        "message[\"secret\"]",
        &format!("message[\"secret\"] + {salt:?}"),
    );
    salted.replace("    play()", &format!("    {first}\n    play()"))
}

/// A name that ends in `@` is a link to its contents.
fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut zip, options) = (
        zip::ZipWriter::new(Cursor::new(Vec::new())),
        SimpleFileOptions::default(),
    );
    for (name, contents) in members {
        if let Some(link) = name.strip_suffix('@') {
            zip.add_symlink(link, str::from_utf8(contents).unwrap(), options)
                .unwrap();
        } else {
            zip.start_file(
                name,
                options.compression_method(zip::CompressionMethod::Stored),
            )
            .unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn students(result: &Value) -> &[Value] {
    result["students"].as_array().unwrap()
}

#[track_caller]
fn student<'a>(result: &'a Value, name: &str) -> &'a Value {
    let found = students(result).iter().find(|it| it["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {result}"))
}

fn feedback(student: &Value) -> String {
    std::fs::read_to_string(student["feedback"].as_str().unwrap()).unwrap()
}

fn input_file(student: &Value) -> std::path::PathBuf {
    std::path::Path::new(student["feedback"].as_str().unwrap()).with_extension("input.jsonl")
}

#[track_caller]
fn assert_zero(result: &Value, name: &str, reason: &str) {
    let student = student(result, name);
    assert_eq!(student["points"], 0.0);
    assert!(feedback(student).contains(reason), "{}", feedback(student));
}

#[track_caller]
fn assert_works(result: &Value, name: &str) {
    let student = student(result, name);
    let works = student["points"] == student["max_points"] && student["problem"].is_null();
    assert!(works, "{}", feedback(student));
}
