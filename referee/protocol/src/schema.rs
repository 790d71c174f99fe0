//! The protocol as a JSON Schema, drawn from the types.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::{Cell, Message, Move, PROTOCOL, Reply, Steps, Target};

/// Accepts any one line, in either direction. `#/$defs/Message` and `#/$defs/Reply` tell which.
pub fn schema() -> Schema {
    let mut generator = SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator();
    let lines = [
        generator.subschema_for::<Message>(),
        generator.subschema_for::<Reply>(),
    ];
    json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": format!("Broadside protocol {PROTOCOL}"),
        "description": "One line between the referee and a bot. It gives shapes, not the rules of \
                        a game. Later releases may add fields, and types of news.",
        "anyOf": lines,
        "$defs": generator.take_definitions(true),
    })
}

macro_rules! text_schema {
    ($type:ident, $pattern:literal, $description:literal) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "pattern": $pattern, "description": $description })
            }
        }
    };
}

text_schema!(
    Cell,
    "^[a-z]([1-9]|1[0-9]|2[0-6])$",
    "A column letter and a row number from 1, such as b6."
);
text_schema!(
    Target,
    "^[A-Za-z][0-9]+$",
    "A cell as a bot may write it, in either case."
);
text_schema!(
    Move,
    "^(N*|S*)(E*|W*)$",
    "A letter for each compass step, north or south first."
);
text_schema!(
    Steps,
    "^[NSEWnsew]*$",
    "A letter for each compass step, in any order and either case."
);
