//! Internal to Broadside: the built-in bots. They know only what the protocol tells them.

mod bots;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, ErrorKind, Write};

use broadside_protocol::Message;

use bots::Bot;
pub use bots::admiral::{Inference, Outlook, Waste, inference};
pub use bots::{Error, NAMES, revision};

/// Checks a bot's name and arguments, without playing.
pub fn check(name: &str, arguments: &[String]) -> Result<(), Error> {
    Bot::new(name, arguments).map(drop)
}

/// Plays over standard input and output, until the referee closes either.
pub fn serve(name: &str, arguments: &[String]) -> Result<(), Error> {
    let bot = Bot::new(name, arguments)?;
    converse(bot, io::stdin().lock(), io::stdout().lock())
}

fn converse(mut bot: Bot, input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
    for line in input.lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let message: Message = serde_json::from_str(&line)?;
        let Some(reply) = bot.answer(&message)? else {
            continue;
        };
        let mut reply = serde_json::to_vec(&reply)?;
        reply.push(b'\n');
        match output.write_all(&reply).and_then(|()| output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(())
}
