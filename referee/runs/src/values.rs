//! Reads the values that the command line and settings files share, such as `250ms` and `2G`.

use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_rules::{PRESETS, Rules};
use broadside_text::settings::Section;
use broadside_text::{excerpt, listed, nearest};

const LONGEST_TIME_MS: u128 = 24 * 60 * 60 * 1000;
const LEAST_MEMORY: u64 = 1 << 20;
const LONGEST_SEED: usize = 256;

pub type Parsed<T> = std::result::Result<T, String>;

pub fn switch(text: &str) -> Parsed<bool> {
    match text.to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("expected on or off".into()),
    }
}

/// Splits a line into words, as a shell would.
pub fn words(text: &str) -> Parsed<Vec<String>> {
    shlex::split(text).ok_or_else(|| "a quotation mark is not closed".into())
}

/// Reads one of `choices`, in any letter case.
pub fn word<T: Copy + std::fmt::Display>(text: &str, choices: &[T]) -> Parsed<T> {
    let mut words = choices.iter().copied();
    words
        .find(|word| word.to_string().eq_ignore_ascii_case(text))
        .ok_or_else(|| format!("expected {}", listed(choices, "or")))
}

/// Reads a time, and gives it in milliseconds.
pub fn time(text: &str) -> Parsed<u32> {
    let time = humantime::parse_duration(text)
        .map_err(|_| "expected a time with its unit, such as 250ms, 1.5s or 2m")?;
    match time.as_millis() {
        0 if !time.is_zero() => Err("the clock counts whole milliseconds".into()),
        ms @ ..=LONGEST_TIME_MS => Ok(ms as u32),
        _ => Err("the limit is 24 hours".into()),
    }
}

/// The time for a reply in milliseconds, or `None` for no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TurnTime(pub Option<u32>);

pub fn turn_time(text: &str) -> Parsed<TurnTime> {
    if text.eq_ignore_ascii_case("off") {
        return Ok(TurnTime(None));
    }
    match time(text)? {
        0 => Err("a turn needs at least 1ms; for no clock, use off".into()),
        ms => Ok(TurnTime(Some(ms))),
    }
}

/// Reads a size, and gives it in bytes. `2G` is 2 GiB, as it is for Java and Docker.
pub fn memory(text: &str) -> Parsed<u64> {
    let binary = parse_size::Config::new().with_binary();
    let bytes = binary.parse_size(text).ok();
    bytes.filter(|&bytes| bytes >= LEAST_MEMORY).ok_or_else(|| {
        "expected a size of at least 1MiB with its unit, such as 512MiB or 2G".into()
    })
}

pub fn seed(text: &str) -> Parsed<String> {
    match text.chars().count() {
        1..=LONGEST_SEED => Ok(text.to_owned()),
        _ => Err(format!("a seed has 1 to {LONGEST_SEED} characters")),
    }
}

/// Reads a preset's name, or else a file of house rules relative to `base`.
pub fn rules(text: &str, base: &Path) -> Result<Rules> {
    if let Some(rules) = Rules::preset(text) {
        return Ok(rules);
    }
    let path = base.join(text);
    if !path.exists() && path.extension().is_none() {
        let names = PRESETS.map(|preset| preset.name);
        let advice = match nearest(text, names) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("choose {}, or a .toml file", listed(names, "or")),
        };
        let text = excerpt(text, 64);
        return Err(Error::Input(format!(
            "there is no rule set `{text}`; {advice}"
        )));
    }
    let stem = excerpt(&path.file_stem().unwrap_or_default().to_string_lossy(), 32);
    let name: String = stem.chars().take(64).collect();
    Ok(Rules::from_file(&Section::open(&path)?, &name)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit_and_stay_in_bounds() {
        let times = ["250ms", "1.5s", "2m", "0"].map(time);
        assert_eq!(times, [250, 1_500, 120_000, 0].map(Ok));
        for text in ["500", "-1s", "25h", "10us", ""] {
            assert!(time(text).is_err());
        }
        assert_eq!(turn_time("OFF"), Ok(TurnTime(None)));
        assert!(turn_time("0s").is_err());
    }

    #[test]
    fn sizes_are_binary() {
        let sizes = ["512MiB", "2G", "1.5gib"].map(memory);
        assert_eq!(sizes, [512 << 20, 2 << 30, 3 << 29].map(Ok));
        assert!(memory("512").is_err());
    }
}
