//! A rubric's deadline, and what it costs to miss it.

use broadside_matches::Result;
use broadside_text::settings::Section;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::time::{Time, in_words, length};
use crate::{figure, rounded};

#[derive(Debug)]
pub struct Deadline {
    pub time: Time,
    /// The zone of every time that gives none.
    pub zone: TimeZone,
    /// Whether the rubric gives no zone, so that this machine's is used.
    is_zone_assumed: bool,
    grace: SignedDuration,
    penalty: Option<Penalty>,
}

#[derive(Debug)]
struct Penalty {
    amount: Amount,
    /// The amount is charged for each of these that has begun, or else once.
    period: Option<SignedDuration>,
    cap: Option<Amount>,
}

#[derive(Clone, Copy, Debug)]
enum Amount {
    Points(f64),
    PercentOfMaximum(f64),
}

/// How one hand-in stands to the deadline.
#[derive(Clone, Debug, Serialize)]
pub struct Lateness {
    /// This student's deadline, with any extension.
    pub deadline: String,
    pub is_extended: bool,
    /// When it was handed in, in the deadline's zone. Unknown times are `None`, and cost nothing.
    pub handed_in: Option<String>,
    /// The whole minutes past the deadline; 0 if it was on time.
    pub minutes: Option<i64>,
    /// The points that were taken off.
    pub penalty: f64,
}

#[derive(Deserialize)]
struct DeadlineKeys {
    deadline: Option<String>,
    time_zone: Option<String>,
    grace: Option<String>,
    late_penalty: Option<NumberOrText>,
    late_penalty_cap: Option<NumberOrText>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected points, or text such as \"10%\"")]
enum NumberOrText {
    Number(f64),
    Text(String),
}

impl NumberOrText {
    fn text(self) -> String {
        match self {
            NumberOrText::Number(number) => number.to_string(),
            NumberOrText::Text(text) => text.to_lowercase(),
        }
    }
}

impl Deadline {
    /// Reads the keys at the top of a rubric; `None` if it has no deadline.
    pub(crate) fn read(file: &Section) -> Result<Option<Deadline>> {
        let given: DeadlineKeys = file.read_part()?;
        let at = |key| move |why: String| file.error_at(key, why);
        let Some(time) = given.deadline else {
            let keys = ["time_zone", "grace", "late_penalty", "late_penalty_cap"];
            file.refuse(&keys, "it needs a `deadline`")?;
            return Ok(None);
        };
        let time: Time = time.parse().map_err(at("deadline"))?;
        let named = given.time_zone.map(|name| TimeZone::get(name.trim()));
        let unknown = |_| file.error_at("time_zone", "expected a zone such as \"Europe/Paris\"");
        let zone = named.transpose().map_err(unknown)?;
        let zone = zone.or(time.offset.map(TimeZone::fixed));
        let grace = given.grace.as_deref().map(length).transpose();
        let cap = given.late_penalty_cap.map(|it| Amount::parse(&it.text()));
        let cap = cap.transpose().map_err(at("late_penalty_cap"))?;
        let penalty = given.late_penalty.map(|it| Penalty::parse(&it.text(), cap));
        if penalty.is_none() {
            file.refuse(&["late_penalty_cap"], "it needs a `late_penalty`")?;
        }
        Ok(Some(Deadline {
            time,
            is_zone_assumed: zone.is_none(),
            zone: zone.unwrap_or_else(TimeZone::system),
            grace: grace.map_err(at("grace"))?.unwrap_or_default(),
            penalty: penalty.transpose().map_err(at("late_penalty"))?,
        }))
    }

    /// Judges a hand-in against the time that it was `due`, for a mark out of `maximum`.
    pub(crate) fn judge(&self, due: Timestamp, handed_in: Option<Time>, maximum: f64) -> Lateness {
        let handed_in = handed_in.map(|it| it.moment(&self.zone));
        let minute = |moment: Timestamp| moment.as_second().div_euclid(60);
        let minutes = handed_in.map(|it| (minute(it) - minute(due)).max(0));
        let charged = minutes.unwrap_or(0) - self.grace.as_mins();
        let penalty = self.penalty.as_ref().filter(|_| charged > 0);
        Lateness {
            deadline: self.shown(due),
            is_extended: due > self.moment(),
            handed_in: handed_in.map(|it| self.shown(it)),
            minutes,
            penalty: penalty.map_or(0.0, |it| it.points(charged, maximum)),
        }
    }

    pub(crate) fn moment(&self) -> Timestamp {
        self.time.moment(&self.zone)
    }

    /// The time that is `more` after the deadline on the clock, even if summer time ends between.
    pub(crate) fn extended_by(&self, more: SignedDuration) -> Timestamp {
        let clock = self.zone.to_datetime(self.moment());
        Time::local(clock.saturating_add(more)).moment(&self.zone)
    }

    pub(crate) fn shown(&self, moment: Timestamp) -> String {
        let zoned = moment.to_zoned(self.zone.clone());
        zoned.strftime("%Y-%m-%d %H:%M%:z").to_string()
    }

    /// Says what the deadline was taken to be, and in which zone.
    pub(crate) fn describe(&self) -> String {
        let zone = self.zone.iana_name().unwrap_or("the same zone");
        let whose = match self.is_zone_assumed {
            true => ", which is this machine's; `time_zone` in the rubric sets another",
            false => "",
        };
        let time = self.shown(self.moment());
        format!("the deadline is {time}; times that give no zone are taken to be in {zone}{whose}")
    }

    /// Whether a time was compared with the deadline by way of a zone that nobody chose.
    pub(crate) fn relies_on_assumed_zone(&self, time: Time) -> bool {
        self.is_zone_assumed && time.offset.is_some()
    }
}

impl Penalty {
    /// Reads `5`, `10%`, `10% per day` or `2 points per 12h`.
    fn parse(text: &str, cap: Option<Amount>) -> std::result::Result<Penalty, String> {
        let (amount, period) = match text.split_once(" per ").or(text.split_once('/')) {
            Some((amount, period)) => (amount, Some(period.trim())),
            None => (text, None),
        };
        let period = period.map(|it| {
            let period = length(it).or_else(|_| length(&format!("1 {it}"))).ok();
            (period.filter(|it| it.as_mins() > 0))
                .ok_or("expected a period after `per`, such as `day`, `hour` or `12h`")
        });
        let advice = |why| format!("{why}, which may be followed by \"per day\"");
        Ok(Penalty {
            amount: Amount::parse(amount).map_err(advice)?,
            period: period.transpose()?,
            cap,
        })
    }

    fn points(&self, minutes: i64, maximum: f64) -> f64 {
        let periods = (self.period).map_or(1, |it| (minutes - 1) / it.as_mins() + 1);
        let cap = self.cap.map_or(maximum, |cap| cap.points(maximum));
        rounded((periods as f64 * self.amount.points(maximum)).min(cap))
    }
}

impl Amount {
    fn parse(text: &str) -> std::result::Result<Amount, String> {
        let number = |text: &str, most: f64| {
            let number = text.trim().parse().ok();
            number.filter(|it| (0.0..=most).contains(it))
        };
        let amount = match text.trim().strip_suffix('%') {
            Some(percent) => number(percent, 100.0).map(Amount::PercentOfMaximum),
            None => {
                let points = text.trim().trim_end_matches("points");
                number(points.trim_end_matches("point"), f64::MAX).map(Amount::Points)
            }
        };
        amount.ok_or_else(|| "expected points such as \"5\", or a share such as \"10%\"".into())
    }

    fn points(self, maximum: f64) -> f64 {
        match self {
            Amount::Points(points) => points,
            Amount::PercentOfMaximum(percent) => maximum * percent / 100.0,
        }
    }
}

impl Lateness {
    /// `late by 2 days 3 hours, which costs 20 points`; `None` if it is not known to be late.
    pub fn remark(&self) -> Option<String> {
        let late_by = in_words(self.minutes.filter(|&minutes| minutes > 0)?);
        let cost = match self.penalty > 0.0 {
            true => broadside_text::counted(figure(self.penalty), "point"),
            false => "nothing".into(),
        };
        Some(format!("late by {late_by}, which costs {cost}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deadline(keys: &str) -> Deadline {
        let text = format!("deadline = '2026-10-24 23:59'\ntime_zone = 'europe/paris'\n{keys}");
        let file = Section::parse("rubric", &text).unwrap();
        Deadline::read(&file).unwrap().unwrap()
    }

    #[test]
    fn each_period_that_has_begun_after_the_grace_is_charged_up_to_the_cap() {
        let daily = "late_penalty = '10% per day'\ngrace = '15m'\nlate_penalty_cap = 12";
        for (keys, time, penalty) in [
            ("late_penalty = 2.5", "2026-10-24 23:59:59", 0.0),
            ("late_penalty = 2.5", "2026-10-24T22:00Z", 2.5),
            ("late_penalty = 2.5", "2026-12-01", 2.5),
            ("late_penalty = '1 point per hour'", "2026-10-25 01:00", 2.0),
            (daily, "2026-10-25 00:14", 0.0),
            (daily, "2026-10-25 00:15", 5.0),
            (daily, "2026-10-26 12:00", 10.0),
            (daily, "2026-11-26 12:00", 12.0),
            ("", "2026-11-26 12:00", 0.0),
        ] {
            let deadline = deadline(keys);
            let judged = deadline.judge(deadline.moment(), time.parse().ok(), 50.0);
            assert_eq!(judged.penalty, penalty, "{keys} at {time}");
        }
    }

    #[test]
    fn an_extension_keeps_the_time_of_day_when_summer_time_ends() {
        let deadline = deadline("");
        let due = deadline.extended_by(length("2 days").unwrap());
        assert_eq!(deadline.shown(due), "2026-10-26 23:59+01:00");
    }
}
