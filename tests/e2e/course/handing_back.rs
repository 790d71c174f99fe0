//! `feedback.zip`, `overview.html` and `sources/`.

use super::*;
use crate::support::files_under;

fn names_in(folder: &Folder, archive: &str) -> Vec<String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path(archive)).unwrap()).unwrap();
    (0..zip.len())
        .map(|at| zip.by_index(at).unwrap().name().unwrap().into())
        .collect()
}

#[test]
fn feedback_is_packed_under_the_names_that_the_site_gave() {
    let folder = with_rubric(ONE_FLEET);
    let brightspace = "7-9 - Ada L - Nov 2, 2026 905 PM";
    let project = zipped(&[("bot.py", BOT)]);
    let sites: [(&str, &[u8], &str); 6] = [
        (
            "Ada L_7_assignsubmission_file/bot.py",
            BOT,
            "Ada L_7_assignsubmission_file/feedback.txt",
        ),
        (
            "Ada L_7_assignsubmission_file_bot.py",
            BOT,
            "Ada L_7_assignsubmission_file_feedback.txt",
        ),
        ("ada_7_99_bot.py", BOT, "ada_7_99_feedback.txt"),
        ("ada_7_99_bot.zip", &project, "ada_7_99_bot.zip"),
        (
            &format!("{brightspace}/bot.py"),
            BOT,
            &format!("{brightspace}/feedback.txt"),
        ),
        ("ada.py", BOT, "ada/feedback.txt"),
    ];
    for (at, (file, contents, handed_back)) in sites.into_iter().enumerate() {
        folder.write("all.zip", zipped(&[(file, contents)]));
        folder
            .run(&format!("{GRADE} all.zip --as class --out marks-{at}"))
            .exits(0);
        assert_eq!(
            names_in(&folder, &format!("marks-{at}/feedback.zip"))[0],
            handed_back
        );
    }
}

#[test]
fn feedback_says_what_to_do_next_and_shows_a_game_as_boards() {
    let folder = with_rubric(&format!("{ONE_FLEET}rules = 'classic'"));
    folder.write("all/ada.py", PLAIN);
    folder.write("all/bo.py", player("", "import no_such_library"));
    let result = folder.json(&format!("{GRADE} all"));
    let told = feedback(student(&result, "ada"));
    assert!(
        told.contains("What to do next\n  1. Leaving a wounded ship"),
        "{told}"
    );
    assert!(
        told.contains("Halfway") && told.lines().count() < 80,
        "{told}"
    );
    assert!(feedback(student(&result, "bo")).contains("1. Mend what forfeits its games"));
}

#[test]
fn the_overview_groups_causes_and_places_the_sample_bots() {
    let folder = with_rubric(ONE_FLEET);
    for name in ["ada", "bo"] {
        folder.write(&format!("all/{name}.py"), player(name, "import numpyy"));
        folder.write(
            &format!("all/{name}-b.py"),
            player(name, &format!("{{}}['<b>{name}']")),
        );
        folder.write(&format!("all/{name}-c/{name}.txt"), "");
    }
    folder.write("all/o'hara & co.py", PLAIN);
    let result = folder.json(&format!("{GRADE} all --out marks"));
    let page = folder.read("marks/overview.html");
    for words in [
        "2 imported numpyy, which is not installed",
        "2 forfeited by crash: KeyError",
        "2 had no bot to run",
        "o&#39;hara &amp; co",
        "builtin:hunter",
        "the Python starter",
    ] {
        assert!(page.contains(words), "no {words} in {page}");
    }
    assert!(!page.contains("<b>ada"));
    assert!(
        result["baselines"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["results"][0].as_f64() > Some(1.0))
    );
}

#[test]
fn sources_hold_only_what_each_student_wrote_and_nothing_of_the_teachers_is_overwritten() {
    let folder = with_rubric(ONE_FLEET);
    folder.run("new python all/ada").exits(0);
    folder.write(
        "all/ada/strategy.py",
        folder.read("all/ada/strategy.py") + "# Mine.\n",
    );
    folder.write(
        "all/ada/game.py",
        folder.read("all/ada/game.py").replace('\n', "\r\n"),
    );
    folder.write("all/ada/node_modules/library/index.js", "");
    folder.write("all/bo.py", PLAIN);
    folder.run(&format!("{GRADE} all --out marks")).exits(0);
    let own = ["ada/strategy.py", "bo/bo.py"].map(|it| folder.path("marks/sources").join(it));
    assert_eq!(files_under(&folder.path("marks/sources")), own);
    assert!(folder.path("marks/base-code/python/strategy.py").exists());
    folder.write("other/sources/notes.txt", "mine");
    folder
        .run(&format!("{GRADE} all --out other"))
        .exits(0)
        .says("it is left as it is");
    assert_eq!(files_under(&folder.path("other/sources")).len(), 1);
}
