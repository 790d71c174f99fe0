//! Reads a bot's line as a reply, or says what is wrong with its shape.

use broadside_text::{excerpt, nearest};
use serde_json::{Map, Value};

use crate::{
    Class, DebugInfo, Expected, Malformed, Reply, ShipReply, Target, fast_parse, syntax_advice,
};

type Object = Map<String, Value>;

impl Expected {
    pub fn parse(self, line: &[u8]) -> Result<Reply, Malformed> {
        self.parse_with_debug(line, &mut drop)
    }

    /// Gives `keep` any `debug` that the line carries, even if the rest is no good reply.
    pub fn parse_with_debug(
        self,
        line: &[u8],
        keep: &mut dyn FnMut(DebugInfo),
    ) -> Result<Reply, Malformed> {
        if let Some(reply) = fast_parse::read(self, line) {
            return Ok(reply);
        }
        // A whole `Value`, so that the limit on nesting holds for ignored fields too.
        let reply: Object =
            serde_json::from_slice(line).map_err(|error| syntax_advice::explain(line, &error))?;
        if let Some(debug) = reply.get("debug").and_then(DebugInfo::read) {
            keep(debug);
        }
        match self {
            Expected::Fleet => self.fleet(&reply),
            Expected::Identification => {
                let cells = cells("cells", self.require(&reply, "cells")?)?;
                Ok(Reply::Identify { cells })
            }
            Expected::Salvo | Expected::FireOrMove => self.turn(&reply),
        }
    }

    fn shape(self) -> &'static str {
        match self {
            Expected::Fleet => {
                r#"answer `place` like {"ships":[{"class":"cruiser","cells":["b2","c2","d2"]},…]}"#
            }
            Expected::Salvo => r#"answer `turn` like {"fire":["b6"]}"#,
            Expected::FireOrMove => {
                r#"answer `turn` like {"ship":"boat","fire":["b6"]} or {"ship":"boat","move":"S"}"#
            }
            Expected::Identification => r#"answer `identify` like {"cells":["b2","c2"]}"#,
        }
    }

    fn wrong(self, problem: impl Into<String>) -> Malformed {
        Malformed::new(problem, self.shape())
    }

    fn require<'a>(self, object: &'a Object, key: &str) -> Result<&'a Value, Malformed> {
        field(object, key).ok_or_else(|| {
            let looks_alike = |typed: &&String| *typed != key && nearest(typed, [key]).is_some();
            let typed = object.keys().find(looks_alike);
            self.wrong(match typed.map(|typed| excerpt(typed, 30)) {
                Some(typed) => format!("found \"{typed}\" where \"{key}\" is needed"),
                None => format!("\"{key}\" is missing"),
            })
        })
    }

    fn text<'a>(self, object: &'a Object, key: &str) -> Result<&'a str, Malformed> {
        let value = self.require(object, key)?;
        let wrong = || self.wrong(format!("\"{key}\" must be a string, not {}", shown(value)));
        value.as_str().ok_or_else(wrong)
    }

    fn fleet(self, reply: &Object) -> Result<Reply, Malformed> {
        let ships = self.require(reply, "ships")?;
        let no_list = || self.wrong(format!("\"ships\" must be a list, not {}", shown(ships)));
        let ships = ships.as_array().ok_or_else(no_list)?.iter().map(|ship| {
            let wrong = || self.wrong(format!("each ship must be an object, not {}", shown(ship)));
            let ship = ship.as_object().ok_or_else(wrong)?;
            Ok(ShipReply {
                class: self.text(ship, "class")?.into(),
                cells: cells("cells", self.require(ship, "cells")?)?,
            })
        });
        let ships = ships.collect::<Result<_, _>>()?;
        Ok(Reply::Place { ships })
    }

    fn turn(self, reply: &Object) -> Result<Reply, Malformed> {
        let moving = self == Expected::FireOrMove;
        match (field(reply, "fire"), field(reply, "move")) {
            (Some(_), Some(_)) => Err(self.wrong("the reply has both \"fire\" and \"move\"")),
            (None, None) if moving => {
                Err(self.wrong("the reply has neither \"fire\" nor \"move\""))
            }
            (None, Some(_)) if moving => {
                let letters = self.text(reply, "move")?;
                let steps = letters.parse().map_err(|()| {
                    Malformed::new(
                        format!("\"{}\" is not a move", excerpt(letters, 30)),
                        "a move is one letter N, S, E or W for each step, like \"SSE\"",
                    )
                })?;
                let ship = self.text(reply, "ship")?.into();
                Ok(Reply::Move { ship, steps })
            }
            _ => {
                let fire = cells("fire", self.require(reply, "fire")?)?;
                let ship = moving.then(|| self.text(reply, "ship").map(Class::from));
                let ship = ship.transpose()?;
                Ok(Reply::Fire { ship, fire })
            }
        }
    }
}

fn field<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !value.is_null())
}

fn shown(value: &Value) -> String {
    excerpt(&value.to_string(), 40)
}

fn cells(key: &str, list: &Value) -> Result<Vec<Target>, Malformed> {
    let list = list.as_array().ok_or_else(|| {
        Malformed::new(
            format!("\"{key}\" must be a list of cells, not {}", shown(list)),
            format!("use square brackets, even for one cell: \"{key}\":[\"a1\"]"),
        )
    })?;
    list.iter().map(cell).collect()
}

fn cell(value: &Value) -> Result<Target, Malformed> {
    if let Some(Ok(target)) = value.as_str().map(str::parse) {
        return Ok(target);
    }
    let advice = match value {
        Value::String(text) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            "the column letter comes first, then the row number: \"b6\""
        }
        Value::String(text) if text.contains([' ', ',', ';']) => {
            "give each cell its own string, with no space or comma in it: [\"b6\",\"d6\"]"
        }
        Value::String(_) => "a cell is one letter from a to z and then a row number: \"b6\"",
        Value::Array(items) if items.iter().all(|item| cell(item).is_ok()) => {
            "this is a list inside the list; send one flat list: [\"b6\",\"d6\"]"
        }
        Value::Null => "a cell is missing here, perhaps from a function that returned nothing",
        _ => "send names, not coordinates: column 0 and row 0 is \"a1\", column 1 and row 5 \"b6\"",
    };
    let problem = format!("{} is not a cell", shown(value));
    Err(Malformed::new(problem, advice))
}
