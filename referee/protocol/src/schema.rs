//! The protocol as a JSON Schema, drawn from the types.

use schemars::generate::SchemaSettings;
use schemars::{Schema, json_schema};

use crate::{DebugInfo, Message, PROTOCOL, Reply};

/// Accepts any one line, in either direction. `#/$defs/Message` and `#/$defs/Reply` tell which.
pub fn schema() -> Schema {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let mut generator = settings.into_generator();
    let lines = [
        generator.subschema_for::<Message>(),
        generator.subschema_for::<Reply>(),
    ];
    // A reply is valid with a `debug` of any shape, so the shape that is used stands apart.
    generator.subschema_for::<DebugInfo>();
    json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": format!("Broadside protocol {PROTOCOL}"),
        "description": "One line between the referee and a bot. It gives shapes, not the rules of \
                        a game. Later releases may add fields, and types of news.",
        "anyOf": lines,
        "$defs": generator.take_definitions(true),
    })
}
