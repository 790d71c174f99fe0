use broadside_text::settings::{Section, Whole, parsed};
use serde::{Deserialize, Deserializer};

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
struct Example {
    max_turns: Option<Whole<u8, 1, 9>>,
    files: Vec<String>,
    side: Option<Side>,
    share: f64,
    #[serde(deserialize_with = "short")]
    pin: Option<String>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Side {
    EndOn,
    Free,
}

fn short<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    parsed(value, |text| match text.len() {
        ..4 => Ok(text.to_owned()),
        _ => Err("too long".into()),
    })
}

fn read(text: &str) -> Result<Example, String> {
    let example = Section::parse("f", text).and_then(|file| file.read());
    example.map_err(|error| error.to_string())
}

#[test]
fn loose_spellings_mean_the_same() {
    let loose = read("Max-Turns = 9\nfiles = 'a'\nside = 'END_on'\nshare = 1\npin = true");
    let strict = read("max_turns = 9\nfiles = ['a']\nside = 'end-on'\nshare = 1.0\npin = 'on'");
    assert_eq!(loose.unwrap(), strict.unwrap());
    assert_eq!(read("pin = 12").unwrap().pin.unwrap(), "12");
}

#[test]
fn each_mistake_has_its_line_key_and_reason() {
    for (text, refusal) in [
        (
            "\nmax_turns = 10",
            "`max_turns`: expected a whole number from 1 to 9, not 10",
        ),
        (
            "\nmax_turns = [1]",
            "`max_turns`: expected a whole number from 1 to 9, not a list",
        ),
        (
            "files = ['a',\n2]",
            "`files`: expected text in quotes, not 2",
        ),
        (
            "\nside = 1",
            "`side`: expected \"end-on\" or \"free\", not 1",
        ),
        ("\nshare = nan", "`share`: expected a number, not NaN"),
        ("\npin = 1.5", "`pin`: expected text in quotes, not 1.5"),
        ("\npin = 1234", "`pin`: too long"),
        ("pin = 1\nPIN = 2", "`pin`: this key is given twice"),
        ("\nfile = 1", "`file`: unknown key; did you mean `files`?"),
    ] {
        assert_eq!(read(text).unwrap_err(), format!("f, line 2: {refusal}"));
    }
    assert!(read("pin = “a”").unwrap_err().contains("straight quotes"));
}
