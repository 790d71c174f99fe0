use broadside_matches::Result;
use clap::Args;

use crate::exit::Exit;
use crate::output;

/// Print the JSON Schema of the protocol
#[derive(Args)]
#[command(after_help = "\
#/$defs/Message is a line to a bot, and #/$defs/Reply a line from it.

Example:
  broadside schema > protocol.schema.json")]
pub struct Schema {}

impl Schema {
    pub fn run(self) -> Result<Exit> {
        let schema = serde_json::to_string_pretty(&broadside_protocol::schema());
        output::print(schema.expect("a schema is JSON")).map(|()| Exit::Done)
    }
}
