//! Corrections, marks by hand and lateness.

use super::*;

const ESSAY: &str = "[[item]]\nname = 'Essay'\nmanual = true\npoints = 5\n";
const HEADER: &str = "student,item,set,add,reason\n";

fn class(rubric: &str) -> Folder {
    let folder = with_rubric(rubric);
    for name in ["ada", "bo"] {
        folder.write(&format!("all/{name}.py"), player(name, "pass"));
    }
    folder
}

fn points(result: &Value) -> Vec<Option<f64>> {
    students(result)
        .iter()
        .map(|it| it["points"].as_f64())
        .collect()
}

#[test]
fn an_adjustment_is_remembered_shown_everywhere_and_doubted_after_a_new_hand_in() {
    let folder = class(ONE_FLEET);
    let grade = format!("{GRADE} all --out marks");
    folder.write("adjust.csv", "\u{feff}Student;Item;Set;Add;Reason\r\n\r\nADA;fleets;7,5;;=appeal <b>\r\nbo;;;-2;copied\r\n");
    let table = folder.run(&format!("{grade} --adjust adjust.csv")).exits(0);
    table.prints("computed 10").prints("copied");
    std::fs::remove_file(folder.path("adjust.csv")).unwrap();
    for line in [&grade, "resume marks"] {
        let result = folder.json(line);
        assert_eq!(points(&result), [Some(7.5), Some(8.0)]);
        let ada = student(&result, "ada");
        assert_eq!(
            (
                &ada["computed"],
                &ada["items"][0]["adjustments"][0]["reason"]
            ),
            (&10.0.into(), &"=appeal <b>".into())
        );
        assert!(feedback(ada).contains("set to 7.5 in place of 10: =appeal <b>"));
    }
    assert!(
        folder
            .read("marks/overview.html")
            .contains("=appeal &lt;b&gt;")
    );
    folder.write("all/bo.py", player("again", "pass"));
    folder
        .run(&grade)
        .exits(0)
        .says("bo: has handed in anew since the adjustment on line 4");
}

#[test]
fn a_wrong_row_is_refused_with_its_line() {
    let folder = class(ONE_FLEET);
    for (rows, cause) in [
        (
            "adda,,5,,",
            "line 2: no student here is called `adda`; did you mean `ada`",
        ),
        ("ada,Fleet,5,,", "line 2: the rubric has no item `Fleet`"),
        (
            "ada,,5,,\nbo,,,1,\nada,,6,,",
            "line 4: it clashes with line 2",
        ),
        ("ada,,5,1,", "both `set` and `add`"),
        ("ada,,11,,", "must be from 0 to 10"),
        ("ada,,five,,", "`five` is not a number"),
    ] {
        folder.write("adjust.csv", format!("{HEADER}{rows}"));
        folder
            .run(&format!("{GRADE} all --adjust adjust.csv"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_missing_mark_by_hand_is_never_uploaded_as_zero() {
    let folder = class(&format!("{ONE_FLEET}{ESSAY}"));
    let book = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,ada,,15,\nParticipant 2,bo,,15,\n";
    folder.write("book.csv", book);
    let grade = format!("{GRADE} all --out marks --gradebook book.csv --gradebook-out up.csv");
    folder
        .run(&grade)
        .exits(0)
        .prints("missing")
        .says("by-hand.csv");
    assert_eq!(folder.read("up.csv"), book);
    folder.write(
        "marks/by-hand.csv",
        folder
            .read("marks/by-hand.csv")
            .replace("ada,Essay,,", "ada,Essay,4,"),
    );
    assert_eq!(
        points(&folder.json(&format!("{grade} --adjust marks/by-hand.csv"))),
        [Some(14.0), None]
    );
    let upload = folder.read("up.csv");
    assert!(
        upload.contains("ada,14,15,") && upload.contains("Automatic marking: 14 of 15 points."),
        "{upload}"
    );
    assert!(upload.ends_with("bo,,15,\n"));
}

#[test]
fn lateness_costs_after_the_grace_unless_there_is_an_extension() {
    let deadline = "deadline = '2026-11-02 23:59'\ntime_zone = 'Europe/Paris'\ngrace = '15m'\nlate_penalty = '10% per day'\n";
    let folder = with_rubric(&format!("{deadline}{ONE_FLEET}"));
    for (name, time) in [("ada", "03-00-10"), ("bo", "04-09-00"), ("cy", "04-09-00")] {
        folder.write(
            &format!("all/Ships_{name}_attempt_2026-11-{time}-00_bot.py"),
            PLAIN,
        );
    }
    folder.write("adjust.csv", format!("{HEADER}cy,deadline,,2 days,ill"));
    let result = folder.json(&format!("{GRADE} all --adjust adjust.csv"));
    assert_eq!(points(&result), [Some(10.0), Some(8.0), Some(10.0)]);
    assert!(feedback(student(&result, "bo")).contains("late by 1 day 9 hours"));
    folder.write("moodle/Ada_1_assignsubmission_file/bot.py", PLAIN);
    let unknown = folder
        .run(&format!("{GRADE} moodle --format json"))
        .exits(0)
        .says("the time is unknown");
    assert!(students(&unknown.json())[0]["late"].is_null());
}

#[test]
fn each_item_may_have_its_own_rules_and_each_league_its_own_field() {
    let league = |name, rules| {
        format!(
            "[[item]]\nname = '{name}'\nleague = true\nrules = '{rules}'\ngames = 2\nzero = 0\nfull = 1\npoints = 1\n"
        )
    };
    let folder = class(&format!(
        "{ONE_FLEET}{}{}",
        league("Pond", "pond.toml"),
        league("Classic", "classic")
    ));
    let picky = PLAIN.replace("    play()", "    loads = json.loads\n    json.loads = lambda line: sys.exit(1) if 'pond' in line else loads(line)\n    play()");
    folder.write("all/cy.py", picky);
    let result = folder.json(&format!("{GRADE} all"));
    let summary = |name, item: usize| student(&result, name)["items"][item]["summary"].to_string();
    assert!(
        summary("cy", 1).contains("not in the league")
            && summary("cy", 2).contains("against 2 classmates")
    );
    assert!(
        summary("ada", 1).contains("against 1 classmate")
            && summary("ada", 0).contains("sank 1 of 1")
    );
    assert!(feedback(student(&result, "ada")).contains("under the rules `classic` and `pond`"));
    folder.write("rubric.toml", format!("{ONE_FLEET}rules = 'duel'"));
    folder.run(&format!("{GRADE} all")).exits(2).says("fleets");
}
