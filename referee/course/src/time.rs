//! Dates and times, as teachers and course sites write them.

use std::str::FromStr;

use broadside_text::{counted, excerpt};
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use crate::sheet::letters;

/// The months in English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
/// `mar` is left out: it is also a short Tuesday.
const MONTHS: [&str; 12] = [
    "jan janv ene january januar janner janvier enero gennaio janeiro januari",
    "feb fev fevr february februar fevrier febrero febbraio fevereiro februari",
    "mrz mrt march marz mars marzo marco maart",
    "apr avr abr april avril abril aprile",
    "may mai mayo maggio maio mei",
    "jun june juni juin junio giugno junho",
    "jul juil july juli juillet julio luglio julho",
    "aug ago august aout agosto augustus",
    "sep sept september septembre septiembre settembre setembro",
    "oct okt october oktober octobre octubre ottobre outubro",
    "nov november novembre noviembre novembro",
    "dec dez dic december dezember decembre diciembre dicembre dezembro",
];

/// A date and a time of day, with its offset from UTC if the source gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub clock: DateTime,
    pub offset: Option<Offset>,
}

impl Time {
    pub fn exact(moment: Timestamp) -> Time {
        Time {
            clock: Offset::UTC.to_datetime(moment),
            offset: Some(Offset::UTC),
        }
    }

    /// A time whose zone the source does not say.
    pub fn local(clock: DateTime) -> Time {
        let offset = None;
        Time { clock, offset }
    }

    /// The moment that is meant, taking a time without an offset to be in `zone`.
    pub fn moment(self, zone: &TimeZone) -> Timestamp {
        let zone = self.offset.map_or(zone.clone(), TimeZone::fixed);
        zone.to_timestamp(self.clock).unwrap_or(Timestamp::MAX)
    }
}

/// Reads `2026-11-02 21:05`, with or without seconds and an offset, and `Monday, 2 November 2026,
/// 9:05 PM`. A date alone stands for its last minute.
impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Time, String> {
        let shown = excerpt(text, 60);
        let unreadable = || format!("`{shown}` is not a date and time such as 2026-11-02 23:59");
        let lower = text.trim().to_lowercase();
        let (date, clock, rest) = split_at_clock(&lower);
        let (hour, minute, second, offset) = time_of_day(clock, rest).ok_or_else(unreadable)?;
        let dates = dates_in(date);
        let mut times = (dates.into_iter()).filter_map(|(year, month, day)| {
            DateTime::new(year, month, day, hour, minute, second, 0).ok()
        });
        match (times.next(), times.next()) {
            (Some(one), Some(other)) if one != other => Err(format!(
                "`{shown}` could be {} or {}; write the month's name",
                one.strftime("%-d %B"),
                other.strftime("%-d %B")
            )),
            (Some(clock), _) => Ok(Time { clock, offset }),
            (None, _) => Err(unreadable()),
        }
    }
}

/// Splits `text` into what stands before the time of day, that time, and what follows it.
fn split_at_clock(text: &str) -> (&str, &str, &str) {
    let Some(colon) = text
        .match_indices(':')
        .map(|(at, _)| at)
        .find(|&at| text[..at].ends_with(|c: char| c.is_ascii_digit()))
    else {
        return (text, "23:59", "");
    };
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let after = &text[date.len()..];
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    (date, &after[..after.len() - rest.len()], rest)
}

/// The hour, minute, second and offset. `rest` may hold `pm` and an offset, and nothing else.
fn time_of_day(clock: &str, rest: &str) -> Option<(i8, i8, i8, Option<Offset>)> {
    let mut parts = clock.split('.').next()?.split(':').map(str::parse::<i8>);
    let (hour, minute) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let second = parts.next().unwrap_or(Ok(0)).ok()?;
    let rest = rest.replace(|c: char| c.is_whitespace() || c == '.' || c == ':', "");
    let (hour, rest) = match rest.split_at_checked(2) {
        Some(("am", rest)) if hour <= 12 => (hour % 12, rest),
        Some(("pm", rest)) if hour <= 12 => (hour % 12 + 12, rest),
        _ => (hour, &*rest),
    };
    let offset = match rest.trim_start_matches("utc").trim_start_matches("gmt") {
        _ if rest.is_empty() => None,
        "" | "z" => Some(Offset::UTC),
        signed if signed.starts_with(['+', '-']) => {
            let number = i32::from(signed.parse::<i16>().ok()?);
            let hours_and_minutes = if signed.len() > 3 {
                number
            } else {
                number * 100
            };
            let minutes = hours_and_minutes / 100 * 60 + hours_and_minutes % 100;
            Some(Offset::from_seconds(minutes * 60).ok()?)
        }
        _ => return None,
    };
    Some((hour, minute, second, offset))
}

/// Each year, month and day that `text` could mean.
fn dates_in(text: &str) -> Vec<(i16, i8, i8)> {
    let digits = text.split(|c: char| !c.is_ascii_digit());
    let mut numbers = Vec::from_iter(digits.filter(|it| !it.is_empty()));
    let Some(place) = numbers.iter().position(|it| it.len() == 4) else {
        return Vec::new();
    };
    let year = numbers.remove(place).parse().unwrap_or_default();
    let numbers = Vec::from_iter(numbers.iter().map(|it| it.parse().unwrap_or(0)));
    let words = Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).map(letters));
    let has = |name: &str| words.iter().any(|word| word == name);
    let month = (1..).zip(MONTHS).find(|(_, it)| it.split(' ').any(has));
    let month = month.map(|(number, _)| number).or(has("mar").then_some(3));
    let is_in_figures = !text
        .trim_end_matches('t')
        .contains(|c: char| c.is_ascii_alphabetic());
    match (month, &numbers[..]) {
        (Some(month), &[day]) => vec![(year, month, day)],
        (None, &[month, day]) if place == 0 && is_in_figures => vec![(year, month, day)],
        (None, &[day, month]) if text.contains('.') && is_in_figures => vec![(year, month, day)],
        (None, &[a, b]) if is_in_figures => vec![(year, b, a), (year, a, b)],
        _ => Vec::new(),
    }
}

/// Reads a length of time such as `15m` or `2 days`, up to ten years.
pub(crate) fn length(text: &str) -> Result<SignedDuration, String> {
    let length = humantime::parse_duration(&text.trim_start_matches('+').to_lowercase()).ok();
    let length = length.and_then(|it| SignedDuration::try_from(it).ok());
    let length = length.filter(|it| it.as_hours() <= 10 * 366 * 24);
    length.ok_or_else(|| "expected a time with its unit, such as \"15m\" or \"2 days\"".into())
}

/// `2 days 3 hours 1 minute`, without the parts that are 0.
pub(crate) fn in_words(minutes: i64) -> String {
    let parts = [
        (minutes / 1440, "day"),
        (minutes / 60 % 24, "hour"),
        (minutes % 60, "minute"),
    ];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(parts.map(|(count, unit)| counted(count, unit))).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_is_read_in_all_its_spellings() {
        let berlin = TimeZone::get("Europe/Berlin").unwrap();
        for text in [
            "2026-11-23 21:05",
            "2026-11-23T20:05:00Z",
            "2026-11-23 20:05:00.134657000 Z",
            "2026-11-23T12:05:00.365935-08:00",
            "2026-11-24 01:35:00 +0530",
            "2026-11-23 21:05 UTC+1",
            "Monday, 23 November 2026, 9:05\u{202f}PM",
            "Extension granted until: Monday, November 23, 2026, 9:05 p.m.",
            "Montag, 23. November 2026, 21:05",
            "lunes, 23 de noviembre de 2026, 21:05",
            "2026年 11月 23日(月曜日) 21:05",
            "11/23/2026 21:05",
            "23/11/2026 21:05",
            "23.11.2026 21:05",
        ] {
            let moment = text.parse::<Time>().unwrap().moment(&berlin);
            assert_eq!(moment.to_string(), "2026-11-23T20:05:00Z", "{text}");
        }
        let clock = |text: &str| text.parse::<Time>().unwrap().clock.to_string();
        assert_eq!(clock("3 Mar 2026"), "2026-03-03T23:59:00");
        assert_eq!(
            clock("mar. 3 février 2026, 12:10 AM"),
            "2026-02-03T00:10:00"
        );
    }

    #[test]
    fn a_doubtful_time_is_refused() {
        let refusal = |text: &str| text.parse::<Time>().unwrap_err();
        assert!(refusal("5/11/2026").contains("could be 5 November or 11 May"));
        for text in [
            "",
            "-",
            "46000",
            "2026-02-30",
            "2026-11-02 25:00",
            "2026-11-02 17:00 EST",
            "2026-11-02 5pm",
            "2 listopada 2026, 21:05",
        ] {
            assert!(refusal(text).contains("is not a date"), "{text}");
        }
    }
}
