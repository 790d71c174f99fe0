//! What earns points.

use std::path::Path;
use std::time::Duration;

use broadside_launch::{Language, Source};
use broadside_matches::{MAX_BOTS, Result, Targets};
use broadside_rules::Rules;
use broadside_text::settings_file::{Section, Setting};
use broadside_text::{excerpt, listed};

const USUAL_TIME_BUDGET: Duration = Duration::from_secs(600);
const USUAL_GAMES: u32 = 100;
const MOST_GAMES: u32 = 1_000_000;
const MOST_ITEMS: usize = 50;
const MOST_POINTS: f64 = 1e6;
const KINDS: [&str; 4] = ["check", "opponent", "fleets", "league"];

#[derive(Debug)]
pub struct Rubric {
    /// Empty if any will do.
    pub languages: Vec<Language>,
    /// Charged time, for each submission.
    pub time_budget: Duration,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub points: f64,
    pub test: Test,
    /// The results that earn nothing, and everything.
    pub zero: f64,
    pub full: f64,
}

#[derive(Debug)]
pub enum Test {
    Check,
    Opponent {
        bot: Source,
        games: u32,
    },
    Fleets(u32),
    League {
        opponents: Option<usize>,
        games: u32,
    },
}

impl Rubric {
    /// Besides the shared settings, which the caller reads.
    pub const KEYS: [&str; 3] = ["languages", "time_budget", "item"];

    /// Paths are relative to `base`. `games` is for items that give no number.
    pub fn read(file: &Section, base: &Path, rules: &Rules, games: Option<u32>) -> Result<Rubric> {
        if let Some(seed) = file.get("seed") {
            let why = "students get the rubric, and could work out the fleets from a seed in it; \
                give it with --seed";
            return Err(seed.error(why).into());
        }
        let language = |it: &Setting| Ok(it.text()?.parse().map_err(|why| it.error(why))?);
        let languages = file.get("languages").map_or(&[][..], Setting::items);
        let listed = file.require("item")?;
        if !(1..=MOST_ITEMS).contains(&listed.items().len()) {
            return Err(listed.error(format!("expected 1 to {MOST_ITEMS}")).into());
        }
        let mut items: Vec<Item> = Vec::new();
        for section in listed.items().iter().map(Setting::section) {
            let (section, games) = (section?, games.unwrap_or(USUAL_GAMES));
            let item = Item::read(section, Test::read(section, base, rules, games)?, rules)?;
            if items.iter().any(|earlier| earlier.name == item.name) {
                return Err(section.error("an earlier item has the same name").into());
            }
            items.push(item);
        }
        Ok(Rubric {
            languages: languages.iter().map(language).collect::<Result<_>>()?,
            time_budget: file
                .get("time_budget")
                .map_or(Ok(USUAL_TIME_BUDGET), time)?,
            items,
        })
    }

    pub fn points(&self) -> f64 {
        self.items.iter().map(|item| item.points).sum()
    }

    pub fn opponents(&self) -> impl Iterator<Item = &Source> {
        self.items.iter().filter_map(|item| match &item.test {
            Test::Opponent { bot, .. } => Some(bot),
            _ => None,
        })
    }

    /// Items share the budget equally, so that slow play in one leaves the others their time.
    pub(crate) fn time_for_an_item(&self) -> Duration {
        let timed = self
            .items
            .iter()
            .filter(|it| !matches!(it.test, Test::Check));
        self.time_budget / timed.count().max(1) as u32
    }
}

fn time(setting: &Setting) -> Result<Duration> {
    let time = humantime::parse_duration(setting.text()?).ok();
    let expected = || setting.error("expected a time with its unit, such as \"90s\" or \"10m\"");
    Ok(time.filter(|time| !time.is_zero()).ok_or_else(expected)?)
}

impl Test {
    fn read(item: &Section, base: &Path, rules: &Rules, usual_games: u32) -> Result<Test> {
        let given: Vec<&str> = KINDS
            .into_iter()
            .filter(|it| item.get(it).is_some())
            .collect();
        let keys: &[&str] = match given[..] {
            ["check"] => &["check"],
            ["opponent"] => &["opponent", "games", "zero", "full"],
            ["fleets"] => &["fleets", "zero", "full"],
            ["league"] => &["league", "opponents", "games", "zero", "full"],
            _ => {
                let others = ["name", "points", "games", "opponents", "zero", "full"];
                item.allow_only(&[&KINDS[..], &others].concat())?;
                let kinds = listed(KINDS.map(|kind| format!("`{kind}`")), "or");
                return Err(item.error(format!("an item has one of {kinds}")).into());
            }
        };
        item.allow_only(&[&["name", "points"], keys].concat())?;
        let setting = item.require(given[0])?;
        let games = item.optional("games", |games| games.integer(1..=MOST_GAMES))?;
        let games = games.unwrap_or(usual_games);
        Ok(match given[0] {
            "opponent" => {
                let bot = Source::parse(setting.text()?, base).map_err(|why| setting.error(why))?;
                Test::Opponent { bot, games }
            }
            "fleets" => {
                let fleets = setting.integer(1..=MOST_GAMES)?;
                Targets::uniform(rules, fleets).map_err(|why| setting.error(why))?;
                Test::Fleets(fleets)
            }
            _ if !setting.boolean()? => {
                return Err(setting.error("write true, or remove the item").into());
            }
            "check" => Test::Check,
            _ if rules.players() != 2 => {
                let why = format!(
                    "it needs rules for two, and `{}` is for three",
                    rules.name()
                );
                return Err(setting.error(why).into());
            }
            _ => Test::League {
                opponents: item.optional("opponents", |each| each.integer(1..=MAX_BOTS))?,
                games,
            },
        })
    }
}

impl Item {
    fn read(item: &Section, test: Test, rules: &Rules) -> Result<Item> {
        let within = |key, most: f64, what: &str| -> Result<f64> {
            let setting = item.require(key)?;
            let number = Some(setting.number()?).filter(|it| (0.0..=most).contains(it));
            Ok(number.ok_or_else(|| setting.error(format!("expected {what} from 0 to {most}")))?)
        };
        let both = |most, what| Ok((within("zero", most, what)?, within("full", most, what)?));
        let thresholds: Result<(f64, f64)> = match test {
            Test::Check => Ok((0.0, 1.0)),
            Test::Fleets(_) => both(rules.settings().max_turns.into(), "a number of turns"),
            _ => both(1.0, "a score"),
        };
        let (zero, full) = thresholds?;
        let disorder = match test {
            Test::Fleets(_) => (full >= zero).then_some("below `zero`, as fewer turns are better"),
            _ => (full <= zero).then_some("above `zero`"),
        };
        if let Some(order) = disorder {
            let full = item.require("full")?;
            return Err(full.error(format!("it must be {order}")).into());
        }
        let name = item.require("name")?;
        if name.text()?.trim().is_empty() {
            return Err(name.error("it is empty").into());
        }
        Ok(Item {
            name: excerpt(name.text()?.trim(), 100),
            points: within("points", MOST_POINTS, "points")?,
            test,
            zero,
            full,
        })
    }

    /// To two decimal places.
    pub fn points_for(&self, result: f64) -> f64 {
        let share = (result - self.zero) / (self.full - self.zero);
        crate::rounded(self.points * share.clamp(0.0, 1.0))
    }
}
