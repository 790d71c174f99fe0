use broadside_text::settings::{Section, Whole, keys, parsed};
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
    let refusal = |text: &str, reason: &str| {
        assert_eq!(read(text).unwrap_err(), format!("f, line 2: {reason}"));
    };
    let whole = "`max_turns`: expected a whole number from 1 to 9";
    refusal("\nmax_turns = 10", &format!("{whole}, not 10"));
    refusal("\nmax_turns = [1]", &format!("{whole}, not a list"));
    let (text, side) = ("expected text in quotes", "expected \"end-on\" or \"free\"");
    refusal("files = ['a',\n2]", &format!("`files`: {text}, not 2"));
    refusal("\nside = 1", &format!("`side`: {side}, not 1"));
    refusal("\nshare = nan", "`share`: expected a number, not NaN");
    refusal("\npin = 1.5", &format!("`pin`: {text}, not 1.5"));
    refusal("\npin = 1234", "`pin`: too long");
    refusal("pin = 1\nPIN = 2", "`pin`: this key is given twice");
    refusal("\nfile = 1", "`file`: unknown key; did you mean `files`?");
    assert!(read("pin = “a”").unwrap_err().contains("straight quotes"));
}

#[test]
fn a_struct_may_be_part_of_a_table() {
    let file = Section::parse("f", "Pin = 7\n[[bot]]\npath = 'a'\nmax_turns = 5").unwrap();
    file.allow_only(&[keys::<Example>(), &["bot"]]).unwrap();
    assert_eq!(file.read_part::<Example>().unwrap().pin.unwrap(), "7");
    let bot = file.sections("bot").unwrap()[0];
    let turns = bot.read_part::<Example>().unwrap().max_turns;
    assert_eq!(turns.map(Whole::get), Some(5));
    let error = bot.error_at("path", "it is gone");
    assert_eq!(error.to_string(), "f, line 3: `path`: it is gone");
}
