use std::io::{self, Write};

use broadside_rules::Rules;

use crate::bots::Bot;
use crate::{Error, NAMES, check, converse};

fn opening() -> String {
    let rules = serde_json::to_string(&Rules::preset("classic").unwrap()).unwrap();
    let start = r#""type":"start","protocol":1,"game":1,"games":1,"turn_ms":9,"bank_ms":9"#;
    let seat = r#""seat":0,"first":0,"seed":1,"secret":"00ff""#;
    let requests = r#"{"type":"weather"}

{"type":"place","ms":9}
{"type":"turn","turn":1,"shots":1,"mines":false,"ms":9}"#;
    format!("{{{start},{seat},\"rules\":{rules}}}\r\n{requests}")
}

/// Takes `room` writes, and then is a closed pipe.
struct Pipe {
    writes: Vec<String>,
    room: usize,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.writes.len() == self.room {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.writes.push(String::from_utf8_lossy(bytes).into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn writes(name: &str, input: &str, room: usize) -> Result<Vec<String>, Error> {
    let writes = Vec::new();
    let mut pipe = Pipe { writes, room };
    converse(Bot::new(name, &[])?, input.as_bytes(), &mut pipe)?;
    Ok(pipe.writes)
}

#[test]
fn each_reply_is_one_write_of_one_line() {
    for name in NAMES {
        let writes = writes(name, &opening(), 9).unwrap();
        assert_eq!(writes.len(), 2);
        assert!(writes[0].starts_with(r#"{"ships":["#) && writes[0].ends_with("}\n"));
        assert!(writes[1].starts_with(r#"{"fire":["#) && writes[1].ends_with("}\n"));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    assert_eq!(writes("random", &opening(), 1).unwrap().len(), 1);
}

#[test]
fn input_that_no_referee_sends_is_an_error() {
    let early = writes("hunter", r#"{"type":"place","ms":9}"#, 9);
    assert!(matches!(early, Err(Error::NoGame)));
    assert!(matches!(
        writes("hunter", "hello", 9),
        Err(Error::Message(_))
    ));
}

#[test]
fn a_wrong_name_or_argument_is_explained() {
    assert_eq!(
        check("huntr", &[]).unwrap_err().to_string(),
        "there is no built-in bot `huntr`; did you mean `builtin:hunter`?"
    );
    assert_eq!(
        check("random", &["-v".into()]).unwrap_err().to_string(),
        "`builtin:random` takes no arguments, but was given `-v`"
    );
}
