//! Why the games of two plans do not belong in one table, in words that follow "has".

use std::fmt::Display;
use std::time::Duration;

use broadside_text::{counted, excerpt};

use crate::{Clock, Entrant, Plan};

/// Each of these tells what `self` has, and then what `other` has instead.
impl Plan {
    /// Compares what no season may change.
    pub fn terms_differ(&self, other: &Plan) -> Option<String> {
        let rules = |plan: &Plan| format!("`{}`", excerpt(plan.rules.name(), 64));
        let edited = self.rules.settings() != other.rules.settings();
        let switch = |plan: &Plan| if plan.sandbox { "on" } else { "off" };
        // The seeds are not named, since this may be printed under `--public`.
        (self.seed != other.seed)
            .then(|| "another seed".to_owned())
            .or_else(|| differ("the rules", [self, other], rules))
            .or_else(|| edited.then(|| format!("another version of the rules {}", rules(self))))
            .or_else(|| differ("--games", [self, other], |plan| plan.games))
            .or_else(|| differ("--first", [self, other], |plan| plan.first))
            .or_else(|| differ("--sandbox", [self, other], switch))
            .or_else(|| limits_differ([(self.clock, self.memory), (other.clock, other.memory)]))
    }

    /// Compares all that decides a game, which the place of a bot's files does not.
    pub fn games_differ(&self, other: &Plan) -> Option<String> {
        let field = |plan: &Plan| counted(plan.entrants.len(), "bot");
        let mut bots = self.entrants.iter().zip(&other.entrants);
        self.terms_differ(other)
            .or_else(|| differ("a", [self, other], |plan| plan.style.clone()))
            .or_else(|| differ("a field of", [self, other], field))
            .or_else(|| bots.find_map(|(own, theirs)| own.differs(theirs)))
            .or_else(|| {
                let &bot = self
                    .not_drawn
                    .symmetric_difference(&other.not_drawn)
                    .next()?;
                let place = if self.not_drawn.contains(&bot) {
                    "out of"
                } else {
                    "in"
                };
                Some(format!("{} {place} the draw", self.entrants[bot].name))
            })
    }
}

impl Entrant {
    pub fn limits_differ(&self, other: &Entrant) -> Option<String> {
        let limits = limits_differ([self, other].map(|bot| (bot.clock, bot.memory)))?;
        Some(format!("{} on {limits}", self.name))
    }

    fn differs(&self, other: &Entrant) -> Option<String> {
        if self.name != other.name {
            let (own, theirs) = (&self.name, &other.name);
            return Some(format!("{own} in its list of bots in place of {theirs}"));
        }
        let [own, theirs] =
            [self, other].map(|bot| bot.first_fingerprint.as_ref().unwrap_or(&bot.fingerprint));
        let changed = self.revision != other.revision
            || (self.fingerprint != other.fingerprint && own != theirs);
        let version = changed.then(|| format!("another version of {}", self.name));
        version.or_else(|| self.limits_differ(other))
    }
}

fn limits_differ(both: [(Clock, Option<u64>); 2]) -> Option<String> {
    let time = |ms: u32| humantime::format_duration(Duration::from_millis(ms.into())).to_string();
    let size = |bytes: u64| format!("{}MiB", bytes as f64 / f64::from(1 << 20));
    let turn = |clock: Clock| clock.turn_ms.map_or("off".into(), time);
    let limit = |memory: Option<u64>| memory.map_or("unlimited".into(), size);
    differ("--turn-time", both, |(clock, _)| turn(clock))
        .or_else(|| differ("--time-bank", both, |(clock, _)| time(clock.bank_ms)))
        .or_else(|| differ("--start-time", both, |(clock, _)| time(clock.start_ms)))
        .or_else(|| differ("--memory", both, |(_, memory)| limit(memory)))
}

fn differ<T, V: PartialEq + Display>(
    what: &str,
    both: [T; 2],
    value: impl Fn(T) -> V,
) -> Option<String> {
    let [own, theirs] = both.map(value);
    (own != theirs).then(|| format!("{what} {own}, not {theirs}"))
}
