//! What earns points.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use broadside_launch::{Language, Source};
use broadside_matches::{MAX_BOTS, Result, Targets};
use broadside_rules::Rules;
use broadside_runs::values;
use broadside_text::settings::{Section, Whole, keys};
use broadside_text::{excerpt, listed, shown_path};
use serde::Deserialize;

use crate::deadline::Deadline;
use crate::files::is_within;

const USUAL_TIME_BUDGET: Duration = Duration::from_secs(600);
const USUAL_GAMES: u32 = 100;
const MOST_ITEMS: usize = 50;
const MOST_POINTS: f64 = 1e6;
const KINDS: [&str; 5] = ["check", "opponent", "fleets", "league", "manual"];

type Games = Whole<u32, 1, 1_000_000>;

#[derive(Debug)]
pub struct Rubric {
    /// The languages that students may use; empty if any will do.
    pub languages: Vec<Language>,
    /// The time that each submission may be charged over all its games.
    pub time_budget: Duration,
    pub deadline: Option<Deadline>,
    /// The folder of the files that are laid over each submission.
    pub provide: Option<PathBuf>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct Item {
    pub name: String,
    pub points: f64,
    pub test: Test,
    pub rules: Rules,
    /// The file of house rules that this item names, in place of the rubric's.
    pub rules_file: Option<PathBuf>,
    /// The result that earns no points.
    pub zero: f64,
    /// The result that earns all the points.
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
    /// The teacher marks it by hand.
    Manual,
}

/// The keys at the top of a rubric, but for its items.
#[derive(Deserialize)]
struct RubricFile {
    #[serde(default)]
    languages: Vec<String>,
    time_budget: Option<String>,
    provide: Option<PathBuf>,
}

/// The keys of every kind of item.
#[derive(Deserialize)]
struct ItemEntry {
    check: Option<bool>,
    opponent: Option<String>,
    fleets: Option<Games>,
    league: Option<bool>,
    manual: Option<bool>,
    name: String,
    points: f64,
    rules: Option<String>,
    games: Option<Games>,
    opponents: Option<Whole<usize, 1, { MAX_BOTS as i64 }>>,
    zero: Option<f64>,
    full: Option<f64>,
}

impl Rubric {
    /// A rubric's own keys. The caller reads the shared settings, and refuses any other key.
    pub const KEYS: &[&str] = &[
        "languages",
        "time_budget",
        "provide",
        "deadline",
        "time_zone",
        "grace",
        "late_penalty",
        "late_penalty_cap",
        "item",
    ];

    /// Paths are relative to `base`. `games` is for items that give no number.
    pub fn read(file: &Section, base: &Path, rules: &Rules, games: Option<u32>) -> Result<Rubric> {
        let why = "students get the rubric, and could work out the fleets from a seed in it; \
            give it with --seed";
        file.refuse(&["seed"], why)?;
        let (given, sections): (RubricFile, _) = (file.read_part()?, file.sections("item")?);
        if !file.has("item") {
            return Err(file.missing("item").into());
        } else if !(1..=MOST_ITEMS).contains(&sections.len()) {
            return refuse(file, "item", format!("expected 1 to {MOST_ITEMS}"));
        }
        let mut items: Vec<Item> = Vec::new();
        for section in sections {
            let item = Item::read(section, base, rules, games.unwrap_or(USUAL_GAMES))?;
            if items.iter().any(|earlier| earlier.name == item.name) {
                return Err(section.error("an earlier item has the same name").into());
            }
            items.push(item);
        }
        let language = |name: &String| name.parse().or_else(|why| refuse(file, "languages", why));
        let time_budget = match given.time_budget.as_deref().map(humantime::parse_duration) {
            None => USUAL_TIME_BUDGET,
            Some(Ok(time)) if !time.is_zero() => time,
            Some(_) => {
                let why = "expected a time with its unit, such as \"90s\" or \"10m\"";
                return refuse(file, "time_budget", why);
            }
        };
        let provide = given.provide.map(|folder| base.join(folder));
        if let Some(folder) = provide.as_ref().filter(|it| !it.is_dir()) {
            return refuse(
                file,
                "provide",
                format!("there is no folder {}", shown_path(folder)),
            );
        } else if provide.as_ref().is_some_and(|it| is_within(base, it)) {
            return refuse(
                file,
                "provide",
                "it must not hold the rubric; give the files a folder of their own",
            );
        }
        let languages = given.languages.iter().map(language);
        Ok(Rubric {
            languages: languages.collect::<Result<_>>()?,
            time_budget,
            provide,
            deadline: Deadline::read(file)?,
            items,
        })
    }

    pub fn points(&self) -> f64 {
        self.items.iter().map(|item| item.points).sum()
    }

    pub fn has_league(&self) -> bool {
        self.items
            .iter()
            .any(|it| matches!(it.test, Test::League { .. }))
    }

    /// The rules of the trial games: those of the league, whose field they decide, or else of the
    /// first item that has games.
    pub(crate) fn trial_rules(&self) -> &Rules {
        let order = |it: &&Item| {
            (
                !matches!(it.test, Test::League { .. }),
                matches!(it.test, Test::Manual),
            )
        };
        &self
            .items
            .iter()
            .min_by_key(order)
            .expect("a rubric has an item")
            .rules
    }

    pub fn opponents(&self) -> impl Iterator<Item = &Source> {
        self.items.iter().filter_map(|item| match &item.test {
            Test::Opponent { bot, .. } => Some(bot),
            _ => None,
        })
    }

    /// Items share the budget equally, so that slow play in one leaves the others their time.
    pub(crate) fn time_for_an_item(&self) -> Duration {
        let is_timed = |item: &&Item| !matches!(item.test, Test::Check | Test::Manual);
        self.time_budget / self.items.iter().filter(is_timed).count().max(1) as u32
    }
}

fn refuse<T>(section: &Section, key: &str, reason: impl Display) -> Result<T> {
    Err(section.error_at(key, reason).into())
}

/// The one of [`KINDS`] that an item has. Refuses the keys of the other kinds.
fn kind_of(item: &Section) -> Result<&'static str> {
    let given = Vec::from_iter(KINDS.into_iter().filter(|kind| item.has(kind)));
    let own_keys: &[&str] = match given[..] {
        ["manual"] => &[],
        ["check"] => &["rules"],
        ["opponent"] => &["rules", "games", "zero", "full"],
        ["fleets"] => &["rules", "zero", "full"],
        ["league"] => &["rules", "opponents", "games", "zero", "full"],
        _ => {
            item.allow_only(&[keys::<ItemEntry>()])?;
            let kinds = listed(KINDS.map(|kind| format!("`{kind}`")), "or");
            return Err(item.error(format!("an item has one of {kinds}")).into());
        }
    };
    item.allow_only(&[&["name", "points"], &given, own_keys])?;
    Ok(given[0])
}

impl Item {
    fn read(item: &Section, base: &Path, rules: &Rules, usual_games: u32) -> Result<Item> {
        let (kind, given): (_, ItemEntry) = (kind_of(item)?, item.read_part()?);
        let games = given.games.map_or(usual_games, Whole::get);
        let own_rules = given.rules.as_ref().map(|name| values::rules(name, base));
        let own_rules = own_rules
            .transpose()
            .or_else(|why| refuse(item, "rules", why))?;
        let rules = own_rules.as_ref().unwrap_or(rules);
        let rules_file = given
            .rules
            .as_ref()
            .filter(|name| Rules::preset(name).is_none());
        let test = if let Some(bot) = &given.opponent {
            let bot = Source::parse(bot, base).or_else(|why| refuse(item, kind, why))?;
            Test::Opponent { bot, games }
        } else if let Some(Whole(fleets)) = given.fleets {
            Targets::uniform(rules, fleets).or_else(|why| refuse(item, kind, why))?;
            Test::Fleets(fleets)
        } else if given.check == Some(true) {
            Test::Check
        } else if given.manual == Some(true) {
            Test::Manual
        } else if given.league != Some(true) {
            return refuse(item, kind, "write true, or remove the item");
        } else if rules.players() != 2 {
            let name = rules.name();
            let why = format!("it needs rules for two, and `{name}` is for three");
            return refuse(item, kind, why);
        } else {
            let opponents = given.opponents.map(Whole::get);
            Test::League { opponents, games }
        };
        let within = |key, number: Option<f64>, most: f64, what: &str| match number {
            Some(number) if (0.0..=most).contains(&number) => Ok(number),
            Some(_) => refuse(item, key, format!("expected {what} from 0 to {most}")),
            None => Err(item.missing(key).into()),
        };
        let thresholds = |most, what| -> Result<(f64, f64)> {
            let zero = within("zero", given.zero, most, what)?;
            Ok((zero, within("full", given.full, most, what)?))
        };
        let (zero, full) = match test {
            Test::Check | Test::Manual => (0.0, 1.0),
            Test::Fleets(_) => thresholds(rules.settings().max_turns.into(), "a number of turns")?,
            _ => thresholds(1.0, "a score")?,
        };
        let disorder = match test {
            Test::Fleets(_) => (full >= zero).then_some("below `zero`, as fewer turns are better"),
            _ => (full <= zero).then_some("above `zero`"),
        };
        if let Some(order) = disorder {
            return refuse(item, "full", format!("it must be {order}"));
        } else if given.name.trim().is_empty() {
            return refuse(item, "name", "it is empty");
        }
        Ok(Item {
            name: excerpt(given.name.trim(), 100),
            points: within("points", Some(given.points), MOST_POINTS, "points")?,
            test,
            rules: rules.clone(),
            rules_file: rules_file.map(|name| base.join(name)),
            zero,
            full,
        })
    }

    /// The points that `result` earns, to two decimal places.
    pub fn points_for(&self, result: f64) -> f64 {
        let share = (result - self.zero) / (self.full - self.zero);
        crate::rounded(self.points * share.clamp(0.0, 1.0))
    }
}
