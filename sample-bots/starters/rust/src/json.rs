//! Just enough JSON for the referee's lines, which are always well formed. You need not read this.

use std::iter::Peekable;
use std::ops::Index;
use std::str::Chars;

pub enum Json {
    Null,
    /// A string, a number, or a word such as `true`.
    Text(String),
    List(Vec<Json>),
    /// Each key, and then its value.
    Object(Vec<Json>),
}

impl Json {
    pub fn parse(line: &str) -> Self {
        value(&mut line.chars().peekable()).unwrap_or(Self::Null)
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self) -> usize {
        self.text().and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    pub fn items(&self) -> impl Iterator<Item = &Json> {
        match self {
            Self::List(items) => items.iter(),
            _ => [].iter(),
        }
    }
}

/// A field of an object. One that is missing reads as `None`, 0 or an empty list.
impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let fields = match self {
            Self::Object(fields) => fields,
            _ => return &Json::Null,
        };
        let field = fields
            .chunks_exact(2)
            .find(|field| field[0].text() == Some(key));
        field.map_or(&Json::Null, |field| &field[1])
    }
}

pub fn quote(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The next value, or `None` at the end of a list or an object.
fn value(input: &mut Peekable<Chars>) -> Option<Json> {
    let mut text = String::new();
    match input.find(|c| !" \t,:".contains(*c))? {
        ']' | '}' => return None,
        '[' => return Some(Json::List(std::iter::from_fn(|| value(input)).collect())),
        '{' => return Some(Json::Object(std::iter::from_fn(|| value(input)).collect())),
        // The referee's strings hold no control characters, so an escape stands for itself.
        '"' => loop {
            match input.next()? {
                '"' => break,
                '\\' => text.push(input.next()?),
                other => text.push(other),
            }
        },
        first => {
            text.push(first);
            text.extend(std::iter::from_fn(|| {
                input.next_if(|c| !" ,]}".contains(*c))
            }));
            if text == "null" {
                return Some(Json::Null);
            }
        }
    }
    Some(Json::Text(text))
}
