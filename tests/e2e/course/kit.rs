use super::*;
use crate::support::{quoted, repository};

fn kit(file: &str) -> String {
    quoted(
        &repository()
            .join("examples/course")
            .join(file)
            .to_string_lossy(),
    )
}

#[test]
fn every_rubric_of_the_kit_is_out_of_100() {
    let folder = Folder::new();
    folder.write("essay.pdf", "");
    for stage in 1..=3 {
        let rubric = kit(&format!("stage-{stage}.toml"));
        let result = folder.json(&format!("grade essay.pdf --rubric {rubric} --sandbox off"));
        // The league's 10 need classmates.
        assert_eq!(student(&result, "essay")["max_points"], 90.0);
    }
}

#[test]
fn the_made_up_class_fills_in_its_worksheet() {
    let folder = Folder::new();
    let check = "rules = 'classic'\n[[item]]\nname = 'Check'\ncheck = true\npoints = 100";
    folder.write("rubric.toml", check);
    let (class, sheet) = (kit("made-up-class"), kit("made-up-worksheet.csv"));
    let result = folder.json(&format!(
        "{GRADE} {class} --gradebook {sheet} --gradebook-out up.csv"
    ));
    assert_works(&result, "Ada Example");
    assert_zero(&result, "Dev Sample", "KeyError");
    assert_eq!(result["identical"][0][1], "Cléo Fictive (103)");
    assert_eq!(folder.read("up.csv").matches(",100,100.00,").count(), 3);
}
