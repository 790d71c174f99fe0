//! Downloads with several hand-ins for each student, renamed files, and layouts that are not known.

use super::*;

const BROKEN: &[u8] = b"def broken(";
const DEADLINE: &str = "deadline = '2026-11-05 12:00'\ntime_zone = 'Asia/Tokyo'\n";

fn with_download(rubric: &str, members: &[(&str, &[u8])]) -> Folder {
    let folder = with_rubric(&format!("{rubric}{ONE_FLEET}"));
    folder.write("all.zip", zipped(members));
    folder
}

#[test]
fn blackboard_marks_the_last_attempt_under_its_original_names() {
    let receipt = "Name: Ada (A.) Li (a_li)\nFiles:\n\tOriginal filename: plain.py\n\
        \tFilename: Lab_1_a_li_attempt_2026-11-06-09-00-00_plain%281%29.py\n";
    let folder = with_download(
        DEADLINE,
        &[
            ("Lab_1_a_li_attempt_2026-11-02-14-05-09_bot.py", BROKEN),
            (
                "Lab_1_a_li_attempt_2026-11-06-09-00-00.txt",
                receipt.as_bytes(),
            ),
            (
                "Lab_1_a_li_attempt_2026-11-06-09-00-00_my_main.py",
                IMPORTER,
            ),
            (
                "Lab_1_a_li_attempt_2026-11-06-09-00-00_plain%281%29.py",
                BOT,
            ),
            ("Lab_1_b_li_attempt_2026-11-05-12-00-59_bot.py", BOT),
            ("Lab_1_b_li_attempt_2026-11-07-10-00-00_report.pdf", b"%PDF"),
            (
                "Lab_1_cy_attempt_2026-11-02-10-00-00.txt",
                b"Name: Cy (cy)\n",
            ),
        ],
    );
    let result = folder.json(&format!("{GRADE} all.zip"));
    assert_eq!(students(&result).len(), 3);
    assert_works(&result, "Ada (A.) Li");
    assert_eq!(student(&result, "Ada (A.) Li")["id"], "a_li");
    assert_eq!(student(&result, "Ada (A.) Li")["late"], true);
    assert_works(&result, "b_li");
    assert_eq!(student(&result, "b_li")["late"], false);
    assert_zero(&result, "Cy", "only files are marked");
    let earlier = folder.json(&format!("{GRADE} all.zip --at '2026-11-05 12:00'"));
    assert_zero(&earlier, "Ada (A.) Li", "SyntaxError");
    assert_works(&earlier, "b_li");
}

#[test]
fn brightspace_adds_up_hand_ins_in_the_order_of_their_times() {
    let folder = with_download(
        DEADLINE,
        &[
            ("index.html", b"<html>"),
            ("1-77 - Ada - Nov 2, 2026 905 PM/main.py", IMPORTER),
            ("1-77 - Ada - Nov 2, 2026 905 PM/plain.py", BROKEN),
            ("1-77 - Ada - Nov 10, 2026 1005 AM/plain.py", BOT),
            (
                "2-77 - Team 1 - Bo - Nov 2, 2026 1205 AM - bot.py",
                b"'place' + 1",
            ),
            (
                "2-77 - Team 1 - Bo - Nov 2, 2026 105 AM - my - final.py",
                BOT,
            ),
            (
                "3-77 - Cy - Nov 2, 2026 905 PM/v1.zip",
                &zipped(&[("main.py", BROKEN)]),
            ),
            (
                "3-77 - Cy - Nov 3, 2026 905 PM/v2.zip",
                &zipped(&[("bot.py", BOT)]),
            ),
        ],
    );
    let result = folder.json(&format!("{GRADE} all.zip"));
    assert_eq!(students(&result).len(), 3);
    for (name, is_late) in [("Ada", true), ("Team 1 - Bo", false), ("Cy", false)] {
        assert_works(&result, name);
        assert_eq!(student(&result, name)["late"], is_late);
    }
    folder.write("odd/1-77 - Ada - 02-11-2026 2105/bot.py", BOT);
    folder.write("odd/1-77 - Ada - 03-11-2026 2105/bot.py", BOT);
    folder
        .run(&format!("{GRADE} odd"))
        .exits(2)
        .says("cannot read the time `02-11-2026 2105`");
}

#[test]
fn canvas_renamings_are_undone_and_a_students_own_numbers_stay() {
    let reads = player(
        "",
        "[open(__file__[:-7] + f'stage-{n}.py') for n in (1, 2)]",
    );
    let folder = with_download(
        "",
        &[
            ("team_1_11_901_main-3.py", IMPORTER),
            (
                "team_1_11_902_plain-0f8fad5b-d9cb-469f-a165-70867728950e.py",
                BOT,
            ),
            ("team_2_LATE_12_903_main.py", reads.as_bytes()),
            ("team_2_LATE_12_904_stage-1.py", b""),
            ("team_2_LATE_12_905_stage-2.py", b""),
            ("li_13_906_main.py", "import küste\nküste.play()".as_bytes()),
            ("li_13_907_ku\u{308}ste.py", BOT),
        ],
    );
    let result = folder.json(&format!("{GRADE} all.zip"));
    for (name, id) in [("team_1", "11"), ("team_2", "12"), ("li", "13")] {
        assert_works(&result, name);
        assert_eq!(student(&result, name)["id"], id);
    }
}

#[test]
fn gradescope_keeps_zeros_and_accents() {
    let metadata =
        b"submission_5:\n  :submitters:\n  - :name: !binary |-\n      Wm/DqQ==\n    :sid: 0089\n";
    let folder = with_download("", &[("submission_metadata.yml", metadata)]);
    assert_eq!(
        student(&folder.json(&format!("{GRADE} all.zip")), "Zoé")["id"],
        "0089"
    );
}

#[test]
fn a_heap_of_files_in_no_known_layout_is_refused_or_doubted() {
    let run = |members: &[(&str, &[u8])], flags| {
        with_download("", members).run(&format!("{GRADE} all.zip {flags}"))
    };
    let doubt = "look like one student's files";
    for [a, b, c, d] in [
        [
            "hw-ada-main.py",
            "hw-ada-plain.py",
            "hw-bo-main.py",
            "hw-bo-plain.py",
        ],
        [
            "main (Ada Li).py",
            "plain (Ada Li).py",
            "main (Bo Li).py",
            "plain (Bo Li).py",
        ],
        ["ada.pdf", "ada.py", "bo_report.pdf", "bo.py"],
    ] {
        let heap = [(a, IMPORTER), (b, BOT), (c, IMPORTER), (d, BOT)];
        run(&heap, "").exits(2).says(doubt).says("--as class");
        run(&heap, "--as class --at 2026-11-02")
            .exits(2)
            .says("--at needs");
    }
    let empty = |names: [&'static str; 4]| names.map(|name| (name, &b""[..]));
    run(&empty(["ada_1.py", "ada_2.py", "bo_1.py", "bo_2.py"]), "")
        .exits(0)
        .says(doubt);
    let class = run(&empty(["al_li.py", "al_ng.py", "bo_li.py", "bo_ng.py"]), "").exits(0);
    assert!(!class.stderr.contains(doubt), "{class:?}");
}

#[test]
fn a_moodle_scale_gets_its_labels() {
    let folder = with_download(
        "",
        &[
            ("Al_1_assignsubmission_file/bot.py", BOT),
            ("Bo_2_assignsubmission_file/essay.pdf", b""),
        ],
    );
    let row = |who| format!("Participant {who},Remis,,\"Échec\nPassable\nTrès bien\",Oui,-,-\n");
    let header = "Identifiant,Nom,Statut,Note,Barème,Modifiable,Remis le,Noté le\n";
    folder.write(
        "book.csv",
        format!("{header}{}{}", row("1,Al"), row("2,Bo")),
    );
    let run = |flags| {
        folder.run(&format!(
            "{GRADE} all.zip --out out --gradebook book.csv --gradebook-out up.csv {flags}"
        ))
    };
    let has = |marks: [&str; 2]| marks.iter().all(|it| folder.read("up.csv").contains(it));
    run("")
        .exits(0)
        .says("`Échec`, `Passable` from 3.33, `Très bien` from 6.67");
    assert!(has(["Al,Remis,Très bien,", "Bo,Remis,Échec,"]));
    run("--bands 0,10").exits(0);
    assert!(has(["Al,Remis,Très bien,", "Bo,Remis,Passable,"]));
    run("--bands 5").exits(2).says("--bands needs 2 numbers");
}

#[test]
fn gradescope_gets_a_result_when_the_marking_fails() {
    let folder = with_rubric("points = 'many'");
    folder.write("submission/bot.py", BOT);
    folder
        .run(&format!(
            "{GRADE} submission --gradescope --results results.json"
        ))
        .exits(2);
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert!(
        results["output"]
            .as_str()
            .unwrap()
            .contains("not your mark")
    );
}

#[test]
fn namesakes_on_blackboard_each_get_their_own_row() {
    let folder = with_rubric(ONE_FLEET);
    for (user, code) in [("al1", BOT), ("al2", BROKEN)] {
        let stem = format!("all/Lab_{user}_attempt_2026-11-02-14-05-09");
        folder.write(&format!("{stem}.txt"), format!("Name: Ada Li ({user})\n"));
        folder.write(&format!("{stem}_bot.py"), code);
    }
    let header = "Last Name,First Name,Username,Lab [Total Pts: 10 Score] |6";
    folder.write("book.csv", format!("{header}\nLi,Ada,al1,\nLi,Ada,al2,\n"));
    let result = folder.json(&format!(
        "{GRADE} all --gradebook book.csv --gradebook-out up.csv"
    ));
    assert_works(&result, "Ada Li (al1)");
    let upload = folder.read("up.csv");
    assert!(
        upload.contains("al1,10") && upload.contains("al2,0"),
        "{upload}"
    );
}

#[test]
fn brightspaces_headers_may_be_in_any_letter_case() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("Ada Li.py", BOT);
    let header = "USERNAME,LAST NAME,FIRST NAME,LAB POINTS GRADE <NUMERIC MAXPOINTS:20>,END-OF-LINE INDICATOR";
    folder.write("book.csv", format!("{header}\n#al,Li,Ada,,#\n"));
    let line = format!("{GRADE} 'Ada Li.py' --gradebook book.csv --gradebook-out up.csv --scale");
    folder.run(&line).exits(0);
    assert!(folder.read("up.csv").contains("Ada,20,#"));
}
