use super::*;
use crate::support::row;

const LEAGUE: &str = "league --submissions all --rules pond.toml --games 2 --sandbox off";

fn class() -> Folder {
    let folder = with_rubric("");
    let signs = format!(
        "print('by Lovelace', file=sys.stderr); {}",
        debugs("by Lovelace")
    );
    let signs = player("a", &signs);
    folder.write("all/Lovelace_1_assignsubmission_file/Lovelace.py", signs);
    folder.write(
        "all/Babbage_2_assignsubmission_file/Babbage.py",
        "Babbage(input())",
    );
    folder.write("all/Hopper_3_assignsubmission_file/Hopper.pdf", "");
    folder
}

fn names(result: &Value) -> Vec<String> {
    let rows = result["standings"].as_array().unwrap().iter();
    rows.map(|row| row["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_submission_that_is_no_bot_stays_in_the_table() {
    let folder = class();
    let result = folder.json(LEAGUE);
    assert_eq!(row(&result, "Lovelace")["wins"], 4);
    assert_eq!(row(&result, "Hopper")["fault_counts"]["no_start"], 4);
    folder.run("verify").exits(0);
    assert_eq!(folder.json("resume")["standings"], result["standings"]);
}

#[test]
fn pseudonyms_last_and_no_real_name_is_recorded() {
    let folder = class();
    let first = folder.json(&format!("{LEAGUE} --out one --pseudonyms"));
    let published = first.to_string() + &folder.read("one/record.jsonl");
    for name in ["Lovelace", "Babbage", "Hopper"] {
        assert!(!published.contains(name), "{name} in {published}");
    }
    let winner = &names(&first)[0];
    assert!(
        folder
            .read("pseudonyms.csv")
            .contains(&format!("Lovelace_1,{winner}\n"))
    );
    folder.write("all/Turing_4_assignsubmission_file/bot.py", PLAIN);
    let second = folder.json(&format!("{LEAGUE} --out two --pseudonyms"));
    assert_eq!(names(&second).len(), 4);
    assert!(
        names(&first)
            .iter()
            .all(|name| names(&second).contains(name))
    );
    folder
        .run(&format!("{LEAGUE} --out one"))
        .exits(2)
        .says("began with --pseudonyms");
}

#[test]
fn an_edited_list_of_pseudonyms_is_followed_and_only_added_to() {
    let folder = class();
    folder.write("all/Zoé_44_assignsubmission_file/bot.py", PLAIN);
    let list = "\u{feff}Pseudonym;Email;Student\r\nOwl;\"a;b\";Zoe\u{301}_4\r\nFox;;Byron_1";
    folder.write("pseudonyms.csv", list);
    let names = names(&folder.json(&format!("{LEAGUE} --pseudonyms")));
    assert!(
        names.contains(&"Owl".into()) && names.contains(&"Fox".into()),
        "{names:?}"
    );
    let now = folder.read("pseudonyms.csv");
    assert!(
        now.starts_with(list) && now.ends_with(";;Hopper_3\r\n"),
        "{now}"
    );
    assert_eq!(now.lines().count(), 5);
}
