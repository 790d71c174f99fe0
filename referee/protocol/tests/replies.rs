use broadside_protocol::Expected::{self, *};
use broadside_protocol::{Cell, Move, Reply, Target};

fn normal_form(expected: Expected, line: &str) -> String {
    serde_json::to_string(&expected.parse(line.as_bytes()).expect(line)).unwrap()
}

#[test]
fn case_zeros_nulls_and_unknown_fields_are_forgiven() {
    for line in [
        r#"{"fire":["a1","j10"]}"#,
        r#"{"fire": ["A01", "J10"]}"#,
        r#"{ "move": null, "ship": 7, "fire": [ "a1" , "j010" ], "why": {"a": [1]} }"#,
    ] {
        assert_eq!(normal_form(Salvo, line), r#"{"fire":["a1","j10"]}"#);
    }
    let moved = normal_form(FireOrMove, r#"{"ship":"boat","move":"eSs","fire":null}"#);
    assert_eq!(moved, r#"{"ship":"boat","move":"SSE"}"#);
    let identified = normal_form(Identification, r#"{"cells":[],"fire":3}"#);
    assert_eq!(identified, r#"{"cells":[]}"#);
}

#[test]
fn a_cell_off_any_board_is_still_well_formed() {
    for name in ["a0", "z27", "a4294967297", "a99999999999999999999999999"] {
        assert_eq!(name.parse::<Target>().unwrap().cell(), None);
    }
    assert_eq!("Z26".parse(), Ok(Cell::new(25, 25)));
    for name in [
        "", "a", "1", "aa1", "a-1", "a+1", " a1", "a1 ", "é1", "a1.0", "a١",
    ] {
        assert!(name.parse::<Target>().is_err(), "{name}");
    }
}

#[test]
fn each_mistake_gets_its_own_advice() {
    let deep = format!(r#"{{"fire":["a1"],"x":{}}}"#, "[".repeat(10_000));
    let cases: &[(&[u8], &str)] = &[
        (br#"{"fire":,}"#, "value is missing"),
        (b"{'fire': ['a1']}", "double quotes, not single"),
        (b"{ fire: [ 'a1' ] }", "keys need double quotes"),
        (br#"{"fire":[a1]}"#, "need double quotes"),
        (br#"{"fire":["a1",]}"#, "remove the comma"),
        (br#"{"fire":["a1" "a2"]}"#, "comma"),
        (br#"{"fire":[(0, 1)]}"#, "tuples"),
        (br#"{"fire":["a1"],"move":None}"#, "null"),
        (br#"{"fire":["a1"]}{"fire":["a1"]}"#, "newline"),
        (br#"{"fire":"a1"}"#, "square brackets"),
        (br#"{"fire":[[0,1]]}"#, "not coordinates"),
        (br#"{"fire":[["a1"]]}"#, "flat list"),
        (br#"{"fire":["1a"]}"#, "letter comes first"),
        (br#"{"fire":["a1,a2"]}"#, "its own string"),
        (br#"{"Fire":["a1"]}"#, "found \"Fire\""),
        (br#"{"fire":["a1"],"move":"N"}"#, "both"),
        (br#"{"fire":["a1"],"odds":NaN}"#, "no NaN"),
        (br#"{"fire":["a1"],"odds":-Infinity}"#, "no NaN"),
        (b"{}", "\"fire\" is missing"),
        (b"{", "one line"),
        (b"{\"fire\":[\"a1\"],\"x\":\"\xff\"}", "UTF-8"),
        (deep.as_bytes(), "nested"),
    ];
    for (line, words) in cases {
        let mistake = Salvo.parse(line).unwrap_err();
        let said = format!("{} {}", mistake.problem, mistake.advice);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_moving_turn_needs_a_ship_and_one_action() {
    for line in [
        r#"{"fire":["a1"]}"#,
        r#"{"move":"N"}"#,
        r#"{"ship":"boat"}"#,
        r#"{"ship":"boat","move":"north"}"#,
        r#"{"ship":"boat","move":["N"]}"#,
    ] {
        assert!(FireOrMove.parse(line.as_bytes()).is_err(), "{line}");
    }
    let opposed = FireOrMove.parse(br#"{"ship":"boat","move":"NS"}"#);
    assert!(matches!(opposed, Ok(Reply::Move { steps, .. }) if steps.as_move().is_none()));
}

#[test]
fn moves_are_listed_once_and_written_north_or_south_first() {
    let moves: Vec<String> = Move::all(2).map(|by| by.to_string()).collect();
    assert_eq!(moves, ["NN", "NE", "NW", "EE", "WW", "SE", "SW", "SS"]);
}
