use serde_json::json;

use super::{field, list};
use crate::support::{Folder, row};

#[test]
fn ratings_average_zero_and_mark_what_the_games_cannot_separate() {
    let result = Folder::new().json(&format!("league {} --games 12 --seed s", field(3)));
    let rows = list(&result["standings"]);
    let figure = |at: usize, key: &str| rows[at][key].as_f64().unwrap();
    assert!((0..3).map(|at| figure(at, "rating")).sum::<f64>().abs() < 1e-6);
    for at in 0..3 {
        assert!(figure(at, "rating_low") < figure(at, "rating"));
        assert!(figure(at, "rating") < figure(at, "rating_high"));
    }
    assert_eq!(row(&result, "random")["wins"], 0);
    let marks: Vec<_> = rows.iter().map(|row| &row["too_close"]).collect();
    assert_eq!(json!(marks), json!([false, true, false]));
}

#[test]
fn groups_that_never_met_are_told_apart() {
    let folder = Folder::new();
    let result = folder.json(&format!("league {} --opponents 1 --games 1", field(5)));
    let rows = list(&result["standings"]);
    let in_group = |group: u64| rows.iter().filter(|row| row["group"] == group).count();
    assert_eq!([in_group(1), in_group(2)], [2, 2]);
    assert!(rows[4]["rating"].is_null() && rows[4]["games"] == 0);
    folder.run("standings").prints("groups never met");
}

#[test]
fn tables_of_a_wide_field_fit_a_terminal_and_a_spreadsheet() {
    let folder = Folder::new();
    let bot = |n| {
        format!(
            "[[bot]]\nname = '=The admirable fleet of the class of {n}'\npath = 'builtin:random'\n"
        )
    };
    folder.write("league.toml", (10..23).map(bot).collect::<String>());
    for style in [
        "--opponents 2",
        "--style swiss --rounds 2",
        "--style knockout",
    ] {
        folder
            .run(&format!("league league.toml --games 1 {style}"))
            .exits(0);
        let shown = folder.run("standings --crosstable").exits(0).stdout;
        assert!(
            shown.lines().all(|line| line.chars().count() <= 80),
            "{shown}"
        );
        for flags in ["", "--crosstable"] {
            let sheet = folder
                .run(&format!("standings --format csv {flags}"))
                .stdout;
            let widths: Vec<usize> = sheet.lines().map(|line| line.split(',').count()).collect();
            assert_eq!(widths, [widths[0]; 14]);
            assert_eq!(sheet.matches('=').count(), sheet.matches("'=").count());
        }
    }
}

#[test]
fn the_crosstable_is_from_the_side_of_each_row() {
    let folder = Folder::new();
    folder
        .run(&format!("league {} --games 4 --seed s", field(2)))
        .exits(0);
    let sheet = folder.run("standings --crosstable --format csv").stdout;
    assert_eq!(
        sheet,
        "name,hunter,random\nhunter,,1.0000\nrandom,0.0000,\n"
    );
    assert_eq!(
        folder.json("standings --bot random")["head_to_head"],
        json!([{"a": "random", "b": "hunter", "wins": 0, "draws": 0, "losses": 4}])
    );
    folder
        .run("standings --bot huntre")
        .exits(2)
        .says("`hunter`");
}
