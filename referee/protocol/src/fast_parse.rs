//! Reads replies that are written just as the manual shows them, as nearly all are, without the
//! cost of a general parser. For any other line it gives `None`, and judges nothing.

use crate::{Class, Expected, Reply, ShipReply, Target};

pub(crate) fn read(expected: Expected, line: &[u8]) -> Option<Reply> {
    let mut rest = Rest(line);
    rest.skip("{")?;
    let reply = match expected {
        Expected::Salvo => rest.salvo(None)?,
        Expected::Fleet => Reply::Place {
            ships: rest.skip(r#""ships":"#)?.list(Rest::ship)?,
        },
        Expected::Identification => Reply::Identify {
            cells: rest.skip(r#""cells":"#)?.list(Rest::cell)?,
        },
        Expected::FireOrMove => {
            let ship = rest.skip(r#""ship":"#)?.class()?;
            match rest.skip(",")?.skip(r#""move":"#) {
                Some(rest) => Reply::Move {
                    ship,
                    steps: rest.text()?.parse().ok()?,
                },
                None => rest.salvo(Some(ship))?,
            }
        }
    };
    (rest.0 == b"}").then_some(reply)
}

struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    /// Passes `token`, and the space that Python puts after a colon or a comma.
    #[inline]
    fn skip(&mut self, token: &str) -> Option<&mut Self> {
        let rest = self.0.strip_prefix(token.as_bytes())?;
        self.0 = rest.strip_prefix(b" ").unwrap_or(rest);
        Some(self)
    }

    /// A string with no escape in it.
    fn string(&mut self) -> Option<&'a [u8]> {
        let rest = self.0.strip_prefix(b"\"")?;
        let length = rest
            .iter()
            .position(|&byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
        self.0 = rest[length..].strip_prefix(b"\"")?;
        Some(&rest[..length])
    }

    fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.string()?).ok()
    }

    fn class(&mut self) -> Option<Class> {
        self.text().map(Class::from)
    }

    fn cell(&mut self) -> Option<Target> {
        Target::from_bytes(self.string()?)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::with_capacity(4);
        items.push(item(self.skip("[")?)?);
        while self.skip(",").is_some() {
            items.push(item(self)?);
        }
        self.skip("]").map(|_| items)
    }

    fn salvo(&mut self, ship: Option<Class>) -> Option<Reply> {
        let fire = self.skip(r#""fire":"#)?.list(Rest::cell)?;
        Some(Reply::Fire { ship, fire })
    }

    fn ship(&mut self) -> Option<ShipReply> {
        let class = self.skip(r#"{"class":"#)?.class()?;
        let cells = self.skip(",")?.skip(r#""cells":"#)?.list(Rest::cell)?;
        self.skip("}").map(|_| ShipReply { class, cells })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_general_parser_on_every_change_of_one_byte() {
        for (expected, line) in [
            (Expected::Salvo, r#"{"fire": ["a1", "J10"]}"#),
            (
                Expected::Fleet,
                r#"{"ships":[{"class":"é","cells":["a1","a2"]},{"class":"b","cells":["c1"]}]}"#,
            ),
            (Expected::FireOrMove, r#"{"ship":"boat","move":"SSE"}"#),
            (Expected::FireOrMove, r#"{"ship": "boat", "fire": ["a1"]}"#),
            (Expected::Identification, r#"{"cells":["a1"]}"#),
        ] {
            assert!(read(expected, line.as_bytes()).is_some(), "{line}");
            for (at, byte) in (0..line.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut changed = line.as_bytes().to_vec();
                changed[at] = byte;
                if let Some(reply) = read(expected, &changed) {
                    // A trailing space sends it the general way.
                    changed.push(b' ');
                    assert_eq!(expected.parse(&changed), Ok(reply));
                }
            }
        }
    }
}
