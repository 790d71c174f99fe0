use std::fs::{self, File};

use super::*;

const MATCH: &str = "match class/ada.py builtin:random --rules pond.toml --games 3";
const GRADE: &str = "grade class/ada.py --rubric rubric.toml";

#[test]
fn deleting_a_lock_file_lets_no_second_referee_in() {
    for (line, lock) in [(MATCH, "run/record.lock"), (GRADE, "run/grading.lock")] {
        let folder = Folder::new();
        let first = stalled(&folder, line);
        fs::remove_file(folder.path(lock)).unwrap();
        folder.run("resume run").exits(2).says("another referee");
        folder.write("go", "");
        first.finish().exits(0);
        folder.run("verify run").exits(0);
    }
}

#[test]
fn the_lock_file_of_an_earlier_release_is_honoured() {
    let folder = Folder::new();
    folder.json("match builtin:random builtin:random --games 1 --out run");
    let lock = File::open(folder.path("run/record.lock")).unwrap();
    lock.lock().unwrap();
    folder.run("resume run").exits(2).says("another referee");
}

#[test]
fn a_record_that_is_lost_while_it_is_written_stops_the_run() {
    const RECORD: &str = "run/record.jsonl";
    type Accident = fn(&Folder);
    let delete: Accident = |it| fs::remove_dir_all(it.path("run")).unwrap();
    let rename: Accident = |it| fs::rename(it.path("run"), it.path("other")).unwrap();
    let replace: Accident =
        |it| fs::rename(it.write("copy", it.read(RECORD)), it.path(RECORD)).unwrap();
    let empty: Accident = |it| drop(it.write(RECORD, ""));
    let add: Accident = |it| drop(it.write(RECORD, it.read(RECORD) + "\n"));
    for (line, accident, cause) in [
        (MATCH, delete, "deleted or moved"),
        (MATCH, rename, "deleted or moved"),
        (MATCH, replace, "replaced"),
        (MATCH, empty, "cut it short"),
        (MATCH, add, "added to it"),
        (GRADE, rename, "deleted or moved"),
    ] {
        let folder = Folder::new();
        let running = stalled(&folder, line);
        accident(&folder);
        folder.write("go", "");
        let output = running.finish().exits(3).says(cause);
        assert!(!output.stderr.contains("saved in"), "{output:?}");
    }
}
