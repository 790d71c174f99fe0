//! A bot's command with ranges in it, such as `ada --spread {0.0..1.0} --depth {1..8=3}`.

use std::fmt;

use broadside_matches::{Error, Result};
use broadside_text::excerpt;
use serde::Serialize;

const MOST_NUMBERS: usize = 20;
/// Whole numbers up to this size are exact as `f64`.
const LARGEST: f64 = 1e15;
const EXAMPLE: &str = "write {1..8} for a whole number, {0.0..1.0} for a real one, and {1..8=3} to \
                       start from 3";

pub(super) struct Template {
    /// The text before each range, and then the text after the last.
    texts: Vec<String>,
    pub ranges: Vec<Range>,
}

pub(super) struct Range {
    low: f64,
    high: f64,
    is_whole: bool,
    pub start: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Whole(i64),
    Real(f64),
}

/// A real number keeps its point, since some languages read `1` and `1.0` differently.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Value::Whole(number) => write!(f, "{number}"),
            Value::Real(number) if number.fract() == 0.0 => write!(f, "{:.1}", number + 0.0),
            Value::Real(number) => write!(f, "{number}"),
        }
    }
}

impl Template {
    pub fn parse(command: &str) -> Result<Template> {
        let (mut texts, mut ranges) = (Vec::new(), Vec::new());
        let mut rest = command;
        while let Some(open) = next_range(rest) {
            let (inside, after) = match rest[open + 1..].split_once('}') {
                Some(parts) => parts,
                None => return Err(bad_range(&rest[open..], "its brace is never closed")),
            };
            let range = Range::parse(inside);
            ranges.push(range.map_err(|why| bad_range(&format!("{{{inside}}}"), why))?);
            texts.push(rest[..open].to_owned());
            rest = after;
        }
        texts.push(rest.to_owned());
        match ranges.len() {
            0 => Err(Error::input(format!(
                "`{}` marks no number to tune. Put the bot and its arguments in one pair of \
                 quotes; {EXAMPLE}",
                excerpt(command, 80)
            ))),
            1..=MOST_NUMBERS => Ok(Template { texts, ranges }),
            _ => Err(Error::input(format!(
                "at most {MOST_NUMBERS} numbers can be tuned at once"
            ))),
        }
    }

    pub fn start(&self) -> Vec<Value> {
        self.ranges.iter().map(|range| range.start).collect()
    }

    /// The values at a point of the search, where each range runs from 0 to 1.
    pub fn values_at(&self, point: &[f64]) -> Vec<Value> {
        let ranges = self.ranges.iter().zip(point);
        ranges
            .map(|(range, &share)| range.value_at(share))
            .collect()
    }

    pub fn command(&self, values: &[Value]) -> String {
        let values = values.iter().map(Value::to_string).chain([String::new()]);
        let pieces = self.texts.iter().zip(values);
        pieces
            .map(|(text, value)| format!("{text}{value}"))
            .collect()
    }

    /// What to call a number: the flag before it, if there is one.
    pub fn label(&self, index: usize) -> String {
        let before = self.texts[index].trim_end_matches([' ', '=', '"', '\'']);
        let word = before.rsplit(' ').next().unwrap_or_default();
        match word.starts_with('-') || (self.texts[index].ends_with('=') && !word.is_empty()) {
            true => word.to_owned(),
            false => format!("number {}", index + 1),
        }
    }
}

/// Finds a brace that was meant as a range. Others, as in a JSON argument, stay as they are.
fn next_range(text: &str) -> Option<usize> {
    let mut braces = text.match_indices('{').map(|(at, _)| at);
    braces.find(|&at| {
        let inside = text[at + 1..].split(['{', '}']).next().unwrap_or_default();
        let begins_a_number = |c: char| c.is_ascii_digit() || "+-.".contains(c);
        inside.trim_start().starts_with(begins_a_number)
            || (inside.contains("..") && !inside.contains(['"', '\'']))
    })
}

fn bad_range(range: &str, why: &str) -> Error {
    Error::input(format!(
        "`{}` is no range: {why}; {EXAMPLE}",
        excerpt(range, 60)
    ))
}

impl Range {
    fn parse(text: &str) -> std::result::Result<Range, &'static str> {
        let (ends, start) = text
            .split_once('=')
            .map_or((text, None), |(a, b)| (a, Some(b)));
        let ends = ends
            .split_once("..")
            .filter(|(_, high)| !high.starts_with('.'));
        let (low, high) = ends.ok_or("it needs exactly two dots between its ends")?;
        let is_whole = [low, high]
            .iter()
            .all(|end| end.trim().parse::<i64>().is_ok());
        let number = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST => Ok(number),
            Ok(number) if number.is_finite() => Err("a number in it is larger than 10^15"),
            _ => Err("it holds something other than a number"),
        };
        let (low, high) = (number(low)?, number(high)?);
        if low >= high {
            return Err("its first end must be below its second");
        }
        let mut range = Range {
            low,
            high,
            is_whole,
            start: Value::Whole(0),
        };
        range.start = match start.map(number).transpose()? {
            None => range.value_at(0.5),
            Some(start) if !(low..=high).contains(&start) => {
                return Err("it starts outside its ends");
            }
            Some(start) if !is_whole => Value::Real(start),
            Some(start) if start.fract() == 0.0 => Value::Whole(start as i64),
            Some(_) => return Err("its ends are whole numbers, and its start is not"),
        };
        Ok(range)
    }

    /// The share of the range that one whole number takes, or 0 for real ones.
    pub fn step(&self) -> f64 {
        match self.is_whole {
            true => 1.0 / (self.high - self.low + 1.0),
            false => 0.0,
        }
    }

    /// Where the start lies, from 0 to 1.
    pub fn start_share(&self) -> f64 {
        match self.start {
            Value::Whole(start) => (start as f64 - self.low + 0.5) * self.step(),
            Value::Real(start) => (start - self.low) / (self.high - self.low),
        }
    }

    fn value_at(&self, share: f64) -> Value {
        let (low, high) = (self.low, self.high);
        if self.is_whole {
            return Value::Whole((low + (share / self.step()).floor()).clamp(low, high) as i64);
        }
        // A thousandth of the range is finer than any search can tell, and short enough to type.
        let digits = (3.0 - (high - low).log10()).ceil().max(0.0) as usize;
        let rounded = format!("{:.digits$}", low + share * (high - low)).parse();
        Value::Real(rounded.unwrap_or(low).clamp(low, high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(command: &str, point: &[f64]) -> String {
        let template = Template::parse(command).unwrap();
        template.command(&template.values_at(point))
    }

    #[test]
    fn ranges_are_filled_in_and_other_braces_stay() {
        let command = r#"ada --a {0.0..1.0} --b={ 1 .. 8 } '{"c":{-2..2.0}}'"#;
        assert_eq!(
            at(command, &[0.31234, 0.0, 0.25]),
            r#"ada --a 0.312 --b=1 '{"c":-1.0}'"#
        );
        assert_eq!(
            at(command, &[1.4, 1.0, -3.0]),
            r#"ada --a 1.0 --b=8 '{"c":-2.0}'"#
        );
        assert_eq!(at("ada {1e-6..2e-6}", &[0.5]), "ada 0.0000015");
    }

    #[test]
    fn the_start_is_the_middle_unless_it_is_given() {
        let template =
            Template::parse("ada {0.0..3} -d {1..9} k={1..9=2} {0..0.5=0.12345}").unwrap();
        assert_eq!(
            template.command(&template.start()),
            "ada 1.5 -d 5 k=2 0.12345"
        );
        let shares = Vec::from_iter(template.ranges.iter().map(Range::start_share));
        assert_eq!(template.values_at(&shares)[..3], template.start()[..3]);
        assert_eq!(
            [0, 1, 2].map(|it| template.label(it)),
            ["number 1", "-d", "k"]
        );
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        for (command, cause) in [
            ("ada --depth 3", "marks no number"),
            ("ada {8..1}", "below"),
            ("ada {3..3}", "below"),
            ("ada {1..8", "never closed"),
            ("ada {1-8} {1..2}", "two dots"),
            ("ada {0...1}", "two dots"),
            ("ada {a..z}", "other than a number"),
            ("ada {0,0..1,0}", "other than a number"),
            ("ada {0..nan}", "other than a number"),
            ("ada {1..}", "other than a number"),
            ("ada {0..1e99}", "larger"),
            ("ada {1..8=9}", "outside"),
            ("ada {1..8=2.5}", "whole"),
            (&"{1..2} ".repeat(21), "at most 20"),
        ] {
            let error = Template::parse(command).err().unwrap().to_string();
            assert!(error.contains(cause), "{command}: {error}");
        }
    }
}
