//! The examples in `protocol.md` are what the real referee says and accepts.

use std::fs;

use serde_json::json;

use crate::support::{Folder, python, repository};

/// The fenced blocks of one kind, in order.
fn blocks(kind: &str) -> Vec<String> {
    let page = fs::read_to_string(repository().join("protocol.md"))
        .unwrap()
        .replace('\r', "");
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(kind)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

fn marked(transcript: &str, mark: &str) -> String {
    transcript
        .lines()
        .filter_map(|line| line.strip_prefix(mark))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// For each transcript: its rules, and the replies of the opponent, whom the page does not show.
const OPPONENTS: [(&str, &str); 4] = [
    (
        "classic",
        r#"{"ships":[{"class":"carrier","cells":["a1","b1","c1","d1","e1"]},{"class":"battleship","cells":["a2","b2","c2","d2"]},{"class":"cruiser","cells":["a3","b3","c3"]},{"class":"submarine","cells":["a4","b4","c4"]},{"class":"destroyer","cells":["f7","g7"]}]}
{"fire":["j9"]}
{"fire":["j8"]}
"#,
    ),
    (
        "salvo",
        r#"{"ships":[{"class":"battleship","cells":["b2","c2","d2","e2"]},{"class":"cruiser","cells":["i7","i8","i9"]},{"class":"cruiser","cells":["g2","h2","i2"]},{"class":"destroyer","cells":["b4","c4"]},{"class":"destroyer","cells":["e4","f4"]},{"class":"destroyer","cells":["b8","c8"]},{"class":"submarine","cells":["d6"]},{"class":"submarine","cells":["h4"]},{"class":"submarine","cells":["f6"]},{"class":"submarine","cells":["f8"]}]}
{"fire":["a1","c2","h6"]}
"#,
    ),
    (
        "moving",
        r#"{"ships":[{"class":"battleship","cells":["j10"]},{"class":"destroyer","cells":["d5"]},{"class":"submarine","cells":["f2"]}]}
{"ship":"submarine","move":"ESS"}
{"ship":"destroyer","fire":["c4","e6"]}
"#,
    ),
    (
        "duel",
        r#"{"ships":[{"class":"boat","cells":["e5"]}]}
{"ship":"boat","move":"N"}
{"ship":"boat","fire":["d3","f5"]}
"#,
    ),
];

#[test]
fn each_transcript_is_the_start_of_a_real_game() {
    let transcripts = blocks("transcript");
    assert_eq!(transcripts.len(), OPPONENTS.len());
    for (transcript, (rules, opponent)) in transcripts.iter().zip(OPPONENTS) {
        let folder = Folder::new();
        folder.write("mine", marked(transcript, "< "));
        folder.write("theirs", opponent);
        let [me, them] = ["mine heard", "theirs other"].map(|files| python("scripted.py", files));
        folder
            .run(&format!(
                "match {me} {them} --rules {rules} --games 1 --seed manual"
            ))
            .exits(0);
        let (heard, shown) = (folder.read("heard"), marked(transcript, "> "));
        assert!(shown.lines().count() >= 6);
        assert!(heard.starts_with(&shown), "the referee said:\n{heard}");
    }
}

#[test]
fn the_whole_bot_on_the_page_plays_without_a_fault() {
    let folder = Folder::new();
    folder.write("first.py", &blocks("python")[0]);
    let command = blocks("sh")[0]
        .trim()
        .strip_prefix("broadside ")
        .unwrap()
        .to_owned();
    let result = folder.json(&command);
    assert_eq!(
        (&result["games"], &result["faults"]),
        (&json!(10), &json!([]))
    );
}

#[test]
fn the_command_prints_the_page() {
    let page = fs::read_to_string(repository().join("protocol.md")).unwrap();
    assert_eq!(Folder::new().run("protocol").exits(0).stdout, page);
}
