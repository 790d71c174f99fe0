//! Hands settings to `serde`. The `toml` crate's own deserializer fixes the wording of errors, and
//! takes neither a lone value for a list nor a word in another letter case.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::section::{Section, Setting, SettingsError, Value};
use super::values::choice;

type Names = &'static [&'static str];
type Read<T> = Result<T, Problem>;

impl Section {
    /// Reads the table as a `T`, and refuses any key that `T` lacks.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, SettingsError> {
        self.allow_only(&[keys::<T>()])?;
        self.read_part()
    }

    /// Reads the keys of `T`, and leaves the others to other structs and [`Section::allow_only`].
    pub fn read_part<T: DeserializeOwned>(&self) -> Result<T, SettingsError> {
        let entries = MapAccessDeserializer::new(Entries(&self.settings));
        T::deserialize(entries).map_err(|problem| match problem {
            Problem::Placed(error) => error,
            unplaced => self.error(unplaced),
        })
    }
}

/// The keys of a struct, in the order of its fields.
pub fn keys<T: DeserializeOwned>() -> Names {
    /// Notes the fields that it is asked for, and gives none.
    struct Listener<'a>(&'a mut Names);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = Problem;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
            Err(Problem::Reason(String::new()))
        }

        fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: Names, v: V) -> Read<V::Value> {
            *self.0 = keys;
            self.deserialize_any(v)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut keys: Names = &[];
    let _ = T::deserialize(Listener(&mut keys));
    keys
}

/// A mistake, which gets its line and key from the setting that it is found in.
#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("expected {0}")]
    Expected(String),
    #[error("{0}")]
    Reason(String),
    #[error(transparent)]
    Placed(#[from] SettingsError),
}

impl Problem {
    fn at(self, setting: &Setting) -> Problem {
        Problem::Placed(match self {
            Problem::Expected(wanted) => setting.expected(wanted),
            Problem::Reason(reason) => setting.error(reason),
            Problem::Placed(error) => error,
        })
    }
}

impl de::Error for Problem {
    fn custom<T: Display>(reason: T) -> Problem {
        Problem::Reason(reason.to_string())
    }

    fn invalid_type(_: de::Unexpected, wanted: &dyn de::Expected) -> Problem {
        Problem::Expected(wanted.to_string())
    }

    fn invalid_value(found: de::Unexpected, wanted: &dyn de::Expected) -> Problem {
        Problem::invalid_type(found, wanted)
    }

    fn missing_field(key: &'static str) -> Problem {
        Problem::Reason(format!("`{key}` is missing"))
    }
}

/// The settings of a table that are still to be read.
struct Entries<'de>(&'de [Setting]);

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        let key = self.0.first().map(|it| it.key.as_str().into_deserializer());
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Read<V::Value> {
        let setting = self.0.split_off_first().expect("a key was read");
        seed.deserialize(setting).map_err(|it| it.at(setting))
    }
}

impl<'de> IntoDeserializer<'de, Problem> for &'de Setting {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Setting {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let read = match &self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(truth) => visitor.visit_bool(*truth),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Section(section) => visitor.visit_map(Entries(&section.settings)),
            Value::Unusable => visitor.visit_unit(),
        };
        read.map_err(|problem| problem.at(self))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::Boolean(_) => self.deserialize_any(visitor),
            _ => Err(self.expected("true or false").into()),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::Text(_) => self.deserialize_any(visitor),
            _ => Err(self.expected("text in quotes").into()),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::Float(number) if number.is_finite() => self.deserialize_any(visitor),
            Value::Integer(_) => self.deserialize_any(visitor),
            _ => Err(self.expected("a number").into()),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(SeqDeserializer::new(self.items().iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: Names, v: V) -> Read<V::Value> {
        self.section()?.allow_only(&[keys])?;
        self.deserialize_any(v)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, words: Names, v: V) -> Read<V::Value> {
        v.visit_enum(choice::<Self>(self, words)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct tuple
        tuple_struct map identifier ignored_any
    }
}
