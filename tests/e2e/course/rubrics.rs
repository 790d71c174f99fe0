use super::*;

#[test]
fn a_mistake_in_a_rubric_is_named_before_anything_is_written() {
    let item = |keys: &str| format!("[[item]]\nname = 'A'\npoints = 1\n{keys}");
    for (rubric, reason) in [
        (
            format!("seed = 1\n{ONE_FLEET}"),
            "line 2: `seed`: students get the rubric",
        ),
        (
            format!("languages = ['cobol']\n{ONE_FLEET}"),
            "none of these languages",
        ),
        (
            format!("time_budget = '5'\n{ONE_FLEET}"),
            "a time with its unit",
        ),
        (ONE_FLEET.repeat(2), "the same name"),
        (String::new(), "`item` is missing"),
        (item("chek = true"), "did you mean `check`?"),
        (item("check = true\nfleets = 3"), "an item has one of"),
        (
            item("fleets = 3\nzero = 5\nfull = 9"),
            "fewer turns are better",
        ),
        (
            item("league = true\nzero = 0\nfull = 80"),
            "a score from 0 to 1",
        ),
        (item("opponent = 'builtin:best'"), "no built-in bot"),
    ] {
        let folder = with_rubric(&rubric);
        folder.write("bot.py", PLAIN);
        folder.run(&format!("{GRADE} bot.py")).exits(2).says(reason);
        assert!(!folder.path("broadside-runs").exists());
    }
}

#[test]
fn a_grading_is_not_put_among_other_work() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("submissions/ada.py", PLAIN);
    folder
        .run(&format!("{GRADE} submissions --out ."))
        .exits(2)
        .says("other work");
    folder
        .run(&format!("{GRADE} submissions --out submissions"))
        .exits(2)
        .says("other than");
}

#[test]
fn in_a_ring_the_opponent_fills_both_other_seats() {
    let folder = Folder::new();
    let item = "name = 'A'\npoints = 1\nopponent = 'builtin:random'\ngames = 2\nzero = 0\nfull = 1";
    folder.write("rubric.toml", format!("rules = 'ring'\n[[item]]\n{item}"));
    folder.write("bot.py", PLAIN);
    let result = folder.json(&format!("{GRADE} bot.py"));
    let record = crate::support::quoted(
        result["students"][0]["items"][0]["record"]
            .as_str()
            .unwrap(),
    );
    let standings = folder.json(&format!("standings {record}"));
    let score = &crate::support::row(&standings, "student")["score"];
    assert_eq!(student(&result, "bot")["points"], *score);
}
