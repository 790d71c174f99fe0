use super::site::{link, text_of};
use super::{history, ladder, player};
use crate::support::{eventually, lacks, row};

#[test]
fn submissions_are_confined_and_go_by_their_submitters_name() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = ladder("builtin:hunter --sandbox off");
    folder.write("inbox/ada/main.py", player("pass"));
    folder.write("inbox/hunter/main.py", player("pass"));
    folder.write("inbox/eve/main.py", player("pass"));
    folder.write("inbox/eve/bot.toml", "name = 'ada'");
    let record = folder.path("term/record.jsonl");
    folder.write("inbox/spy/main.py", player(&format!("open({record:?})")));
    folder.write("inbox/void/notes.txt", "");
    for _ in 0..2 {
        folder.run("ladder add term --submissions inbox").exits(0);
        let all = [
            "hunter@1 current",
            "ada@1 current",
            "eve@1 current",
            "hunter-2@1 current",
            "spy@1 refused",
            "void@1 refused",
        ];
        assert_eq!(history(&folder), all);
    }
    folder
        .run("ladder add term inbox/eve")
        .exits(2)
        .says("would take the place of `ada`");
    folder
        .run("ladder add term inbox/spy --name ada")
        .exits(1)
        .prints("PermissionError");
    folder.run("ladder retire term eve").exits(0);
    folder
        .run("ladder add term --submissions inbox")
        .exits(0)
        .prints("unchanged: 5 submissions");
    folder.run("ladder run term --matches 3").exits(0);
    folder
        .run("league --from term --sandbox off")
        .exits(2)
        .says("always confined");
    folder
        .run("league --from term --games 1 --out cup")
        .exits(0);
    assert!(folder.read("cup/record.jsonl").contains("\"sandbox\":true"));
}

#[test]
fn under_pseudonyms_a_student_keeps_their_logs_and_the_public_learns_no_name() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = ladder("builtin:hunter");
    folder.write(
        "inbox/lovelace/main.py",
        player("print('lovelace was here', file=sys.stderr)"),
    );
    folder
        .run("ladder add term --submissions inbox --pseudonyms who.csv")
        .exits(0);
    folder.write("inbox/babbage/main.py", player("pass"));
    folder.run("ladder add term --submissions inbox").exits(0);
    folder.run("ladder run term --matches 4").exits(0);
    folder.run("report term --site www").exits(0);
    let public = text_of(&folder, "index.html");
    assert!(!public.contains("lovelace") && !public.contains("babbage"));
    assert!(text_of(&folder, &link(&folder, "lovelace")).contains("lovelace was here"));
    assert!(!text_of(&folder, &link(&folder, "babbage")).contains("lovelace"));
}

#[test]
fn following_takes_in_what_is_handed_in_and_ends_with_the_table() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = ladder("builtin:hunter");
    std::fs::create_dir(folder.path("inbox")).unwrap();
    let running = folder.start("ladder run term --follow inbox --margin 200 --format json");
    for version in [1, 2] {
        folder.write("inbox/cy/main.py", player(&format!("pass # {version}")));
        eventually(|| {
            // A hand-in that keeps changing is not taken, and holds up no other.
            folder.write(
                "inbox/busy/main.py",
                format!("{:?}", std::time::Instant::now()),
            );
            let table = folder.json("standings term");
            let mut rows = table["standings"].as_array().unwrap().iter();
            rows.any(|it| it["name"] == "cy" && it["version"] == version && it["games"] != 0)
        });
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&running.child),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    let ended = running.finish().exits(0).says("cy: version 2 entered");
    assert_eq!(row(&ended.json(), "cy")["version"], 2);
    folder.assert_nothing_left();
}
