//! One machine's share of a league.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub const MAX_SHARDS: u32 = 1_000;

/// The matches are dealt to the shards in turn, like cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    count: u32,
    number: u32,
}

impl Shard {
    /// The one of `count` shards that holds the match at `position` in the schedule, from 0.
    pub(crate) fn holding(position: u64, count: u32) -> Shard {
        let number = (position % u64::from(count)) as u32 + 1;
        Shard { number, count }
    }

    /// Shards are numbered from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub(crate) fn share_of(self, matches: u64) -> u64 {
        let from_its_first = matches.saturating_sub((self.number - 1).into());
        from_its_first.div_ceil(self.count.into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let figure = |text: &str| text.trim().parse::<u32>().ok();
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (figure(number), figure(count)) {
            (Some(number @ 1..), Some(count @ ..=MAX_SHARDS)) if number <= count => {
                Ok(Shard { number, count })
            }
            _ => Err(format!(
                "expected K/N, such as 2/8, with K from 1 to N and N up to {MAX_SHARDS}"
            )),
        }
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}
