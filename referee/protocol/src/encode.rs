//! Writes messages. Those of every turn are spelled out by hand, which takes a fraction of serde's
//! time; a test holds the two to the same bytes.

use serde::Serialize;

use crate::{Cell, Message, Salvo, Turn};

impl Message {
    /// Appends the message as it goes on the wire, newline included.
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match self {
            Message::Turn(turn) => Line(out).turn(turn),
            Message::Result(salvo) => Line(out).salvo(r#"{"type":"result","#, salvo),
            Message::EnemyFire(salvo) => Line(out).salvo(r#"{"type":"enemy_fire","#, salvo),
            other => {
                Line(out).value(other);
            }
        }
        out.push(b'\n');
    }
}

struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    fn turn(&mut self, turn: &Turn) {
        self.raw(r#"{"type":"turn","turn":"#).value(&turn.turn);
        if let Some(shots) = &turn.shots {
            self.raw(r#","shots":"#).value(shots);
        }
        if let Some(ships) = &turn.ships {
            self.raw(r#","ships":"#).list(ships, |line, ship| {
                line.raw(r#"{"class":"#).value(&ship.class);
                line.raw(r#","cell":"#).cell(ship.cell);
                line.raw(r#","hits":"#).value(&ship.hits).raw("}");
            });
        }
        self.raw(r#","mines":"#).value(&turn.mines);
        if let Some(must_fire) = &turn.must_fire {
            self.raw(r#","must_fire":"#).value(must_fire);
        }
        self.raw(r#","ms":"#).value(&turn.ms).raw("}");
    }

    fn salvo(&mut self, opening: &str, salvo: &Salvo) {
        self.raw(opening);
        if let Some(ship) = &salvo.ship {
            self.raw(r#""ship":"#).value(ship).raw(",");
        }
        self.raw(r#""cells":"#)
            .list(&salvo.cells, |line, &cell| line.cell(cell));
        self.raw(r#","reports":"#)
            .list(&salvo.reports, |line, report| {
                line.raw(r#"{"result":""#).raw(report.result.word());
                match &report.class {
                    Some(class) => line.raw(r#"","class":"#).value(class).raw("}"),
                    None => line.raw(r#""}"#),
                };
            });
        self.raw("}");
    }

    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn value(&mut self, value: &impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut *self.0, value).expect("messages hold only what JSON can");
        self
    }

    fn cell(&mut self, cell: Cell) {
        let (letter, number) = (b'a' + cell.column, cell.row + 1);
        match number {
            ..10 => self.0.extend([b'"', letter, b'0' + number, b'"']),
            _ => self
                .0
                .extend([b'"', letter, b'0' + number / 10, b'0' + number % 10, b'"']),
        }
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.0.push(b'[');
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                self.0.push(b',');
            }
            write(self, item);
        }
        self.0.push(b']');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_is_written_as_serde_writes_it() {
        for line in [
            r#"{"type":"turn","turn":1,"shots":3,"mines":false,"ms":3000}"#,
            r#"{"type":"turn","turn":10000,"ships":[{"class":"a\"é\\","cell":"z26","hits":0},{"class":"b","cell":"a9","hits":255}],"mines":true,"must_fire":true,"ms":2147483647}"#,
            r#"{"type":"result","cells":["a1","j10"],"reports":[{"result":"sunk","class":"a\"é"},{"result":"repeat"}]}"#,
            r#"{"type":"enemy_fire","ship":"b\\","cells":["t20"],"reports":[{"result":"sighted"}]}"#,
            r#"{"type":"result","cells":[],"reports":[]}"#,
        ] {
            let message: Message = serde_json::from_str(line).unwrap();
            let mut written = Vec::new();
            message.write_line(&mut written);
            assert_eq!(String::from_utf8(written).unwrap(), format!("{line}\n"));
            assert_eq!(serde_json::to_string(&message).unwrap(), line);
        }
    }
}
