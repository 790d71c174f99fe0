//! What one row of the adjustments means under a rubric.

use broadside_text::{excerpt, listed, nearest};
use jiff::Timestamp;
use unicode_normalization::UnicodeNormalization;

use super::file::Row;
use crate::time::{Time, length};
use crate::{Rubric, Test, figure};

/// What the column `item` may hold beside an item's name.
const TOTAL: &str = "total";
const DEADLINE: &str = "deadline";
pub(super) const HANDED_IN: &str = "handed in";
const LATE_PENALTY: &str = "late penalty";
const MOST_ADDED: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Total,
    /// The item at this place in the rubric.
    Item(usize),
    Deadline,
    HandedIn,
    LatePenalty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Set(f64),
    Add(f64),
    SetTime(Timestamp),
}

impl Subject {
    pub(super) fn of(row: &Row, rubric: &Rubric) -> Result<Subject, String> {
        let names = || rubric.items.iter().map(|item| item.name.as_str());
        let typed = comparable(&row.item);
        let item = names().position(|name| name == row.item);
        let item = item.or_else(|| names().position(|name| comparable(name) == typed));
        Ok(match (item, &*typed.replace(['_', '-'], " ")) {
            (Some(index), _) => Subject::Item(index),
            _ if typed.is_empty() || typed == TOTAL => Subject::Total,
            (_, DEADLINE) => Subject::Deadline,
            (_, HANDED_IN) => Subject::HandedIn,
            (_, LATE_PENALTY) => Subject::LatePenalty,
            _ => {
                let others = [TOTAL, DEADLINE, HANDED_IN, LATE_PENALTY];
                let advice = match nearest(&typed, names().chain(others)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => {
                        let names = names().chain(others).map(|name| format!("`{name}`"));
                        format!("write {}", listed(names, "or"))
                    }
                };
                let typed = excerpt(&row.item, 60);
                return Err(format!("the rubric has no item `{typed}`; {advice}"));
            }
        })
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Subject::Total => TOTAL,
            Subject::Item(_) => "item",
            Subject::Deadline => DEADLINE,
            Subject::HandedIn => HANDED_IN,
            Subject::LatePenalty => LATE_PENALTY,
        }
    }

    pub(crate) fn is_by_hand(self, rubric: &Rubric) -> bool {
        matches!(self, Subject::Item(index) if matches!(rubric.items[index].test, Test::Manual))
    }
}

fn comparable(name: &str) -> String {
    let name = String::from_iter(name.nfkc()).to_lowercase();
    Vec::from_iter(name.split_whitespace()).join(" ")
}

impl Change {
    /// Reads a row that is not blank.
    pub(super) fn of(row: &Row, subject: Subject, rubric: &Rubric) -> Result<Change, String> {
        let is_set = !row.set.is_empty();
        if is_set && !row.add.is_empty() {
            return Err("it has both `set` and `add`; give one of them".into());
        }
        let deadline = || {
            let lack = || format!("`{}` needs a `deadline` in the rubric", row.item);
            rubric.deadline.as_ref().ok_or_else(lack)
        };
        let most = match subject {
            Subject::Deadline | Subject::HandedIn if is_set => {
                let zone = &deadline()?.zone;
                return Ok(Change::SetTime(row.set.parse::<Time>()?.moment(zone)));
            }
            Subject::Deadline => {
                return Ok(Change::SetTime(deadline()?.extended_by(length(&row.add)?)));
            }
            Subject::LatePenalty if is_set => deadline().map(|_| rubric.points())?,
            Subject::Item(index) if is_set || !subject.is_by_hand(rubric) => {
                rubric.items[index].points
            }
            Subject::Total => rubric.points(),
            _ => {
                let item = excerpt(&row.item, 100);
                return Err(format!("`{item}` goes with `set`, not with `add`"));
            }
        };
        if !is_set {
            return number(&row.add).map(Change::Add);
        }
        match number(&row.set)? {
            points if (0.0..=crate::rounded(most)).contains(&points) => Ok(Change::Set(points)),
            points => Err(format!(
                "`set` is {}, and must be from 0 to {}; give a bonus or a deduction with `add`",
                figure(points),
                figure(most)
            )),
        }
    }
}

/// Reads points with a decimal point or comma, and with any sort of minus sign.
pub(super) fn number(cell: &str) -> Result<f64, String> {
    let plain = String::from_iter(cell.nfkc()).replace(['−', '–'], "-");
    let number = plain.replace(',', ".").parse::<f64>().ok();
    let number = number
        .filter(|it| it.abs() <= MOST_ADDED)
        .map(crate::rounded);
    number.ok_or_else(|| format!("`{}` is not a number of points", excerpt(cell, 40)))
}
