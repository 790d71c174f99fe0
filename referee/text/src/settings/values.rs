//! Kinds of value that `serde` lacks.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};

use super::section::plain_key;
use crate::words::listed;

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole<T, const LEAST: i64, const MOST: i64>(pub T);

impl<T, const LEAST: i64, const MOST: i64> Whole<T, LEAST, MOST> {
    pub fn get(self) -> T {
        self.0
    }
}

impl<'de, T: TryFrom<i64>, const LEAST: i64, const MOST: i64> Deserialize<'de>
    for Whole<T, LEAST, MOST>
{
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(value).ok();
        let number = number.filter(|number| (LEAST..=MOST).contains(number));
        let whole = number.and_then(|number| T::try_from(number).ok());
        let refusal = || expected(&format!("a whole number from {LEAST} to {MOST}"));
        whole.map(Whole).ok_or_else(refusal)
    }
}

/// Reads one of `words`, for `deserialize_with` where no enum lists them.
pub fn choice<'de, 'w, D: Deserializer<'de>>(
    value: D,
    words: &[&'w str],
) -> Result<&'w str, D::Error> {
    let given = String::deserialize(value).map(|text| plain_key(&text)).ok();
    let word = words.iter().find(|word| Some(plain_key(word)) == given);
    let quoted = words.iter().map(|word| format!("\"{word}\""));
    word.copied().ok_or_else(|| expected(&listed(quoted, "or")))
}

/// An error that will go on to say what was given instead.
fn expected<E: Error>(wanted: &str) -> E {
    E::invalid_value(Unexpected::Other("this"), &wanted)
}

/// Reads a value with the parser of a flag, for `deserialize_with`, into a `T` or an `Option<T>`.
/// A whole number needs no quotes, and `true` and `false` stand for `on` and `off`.
pub fn parsed<'de, D: Deserializer<'de>, T, Field: From<T>>(
    value: D,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Field, D::Error> {
    let text = value.deserialize_any(FlagText)?;
    parse(&text).map(Field::from).map_err(Error::custom)
}

/// Gives a value as it would be typed after a flag.
struct FlagText;

impl Visitor<'_> for FlagText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_bool<E>(self, truth: bool) -> Result<String, E> {
        Ok(if truth { "on" } else { "off" }.into())
    }
}
