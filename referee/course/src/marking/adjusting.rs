//! From a computed mark to the final one: the items' adjustments, the late penalty, and last the
//! adjustments of the total.

use broadside_text::{counted, some_of};

use super::marker::Marker;
use super::marks::{Adjustment, ItemMark, Mark};
use super::student::Student;
use crate::adjustments::{Change, Entry, Subject};
use crate::{Deadline, ExportKind, Lateness, Person, Test, Time, rounded};

impl Marker<'_> {
    /// The mark of `person`, one of those who handed in, given the items as they were computed.
    pub(super) fn final_mark(
        &self,
        student: &Student,
        person: &Person,
        mut items: Vec<ItemMark>,
    ) -> Mark {
        for (index, item) in items.iter_mut().enumerate() {
            for entry in self.entries(student, Subject::Item(index)) {
                item.adjustments.push(apply(entry, &mut item.points));
                if matches!(entry.change, Change::Set(_)) {
                    item.margin = None;
                }
            }
        }
        let mut mark = Mark::new(person, items);
        let submission = student.submission;
        // Without a site or a deadline there is nothing to be late for.
        let is_undated = !matches!(self.export_kind, ExportKind::Site(_));
        mark.late = submission.late.or(is_undated.then_some(false));
        if let Some(deadline) = self.deadline() {
            let lateness = self.lateness(deadline, student, &mut mark);
            mark.late = lateness.minutes.map(|it| it > 0).or(submission.late);
            mark.points_so_far = rounded((mark.points_so_far - lateness.penalty).max(0.0));
            mark.points = mark.points.and(Some(mark.points_so_far));
            mark.lateness = Some(lateness);
        }
        for entry in self.entries(student, Subject::Total) {
            let mut points = Some(mark.points_so_far);
            mark.adjustments.push(apply(entry, &mut points));
            mark.points_so_far = points.unwrap_or_default();
            mark.points = mark.points.and(points);
            if matches!(entry.change, Change::Set(_)) {
                (mark.points, mark.margin) = (points, 0.0);
            }
        }
        mark
    }

    fn entries<'s>(
        &'s self,
        student: &'s Student,
        subject: Subject,
    ) -> impl Iterator<Item = &'s Entry> {
        let entries = self.adjustments.of(&student.key);
        entries.filter(move |entry| entry.subject == subject)
    }

    /// A student who marks their own bot at home has handed nothing in.
    fn deadline(&self) -> Option<&Deadline> {
        let is_at_home = self.is_of_one_bot && !self.tells_at_once && self.adjustments.is_empty();
        self.rubric.deadline.as_ref().filter(|_| !is_at_home)
    }

    /// Judges the hand-in, and notes in `mark` the adjustments that bear on that.
    fn lateness(&self, deadline: &Deadline, student: &Student, mark: &mut Mark) -> Lateness {
        let time_set = |subject| {
            self.entries(student, subject)
                .find_map(|entry| match entry.change {
                    Change::SetTime(time) => Some((time, entry)),
                    _ => None,
                })
        };
        let (due, handed_in) = (time_set(Subject::Deadline), time_set(Subject::HandedIn));
        let on_site = student
            .submission
            .extension
            .map(|it| it.moment(&deadline.zone));
        let usual = deadline.moment().max(on_site.unwrap_or(deadline.moment()));
        let mut lateness = deadline.judge(
            due.map_or(usual, |(time, _)| time),
            (handed_in.map(|(time, _)| Time::exact(time))).or(student.submission.handed_in),
            mark.max_points,
        );
        for (time, entry) in due.into_iter().chain(handed_in) {
            mark.adjustments.push(Adjustment {
                time: Some(deadline.shown(time)),
                ..unapplied(entry)
            });
        }
        for entry in self.entries(student, Subject::LatePenalty) {
            let mut penalty = Some(lateness.penalty);
            mark.adjustments.push(apply(entry, &mut penalty));
            lateness.penalty = penalty.unwrap_or_default();
        }
        lateness
    }

    /// What the teacher should know of missing marks, bonuses and the times of hand-ins.
    pub(super) fn on_final_marks(&self, class: &[Student], marks: &[Vec<Mark>]) -> Vec<String> {
        let those = |text: &str, fits: &dyn Fn(&Student, &Mark) -> bool| {
            let marked = class.iter().zip(marks.iter().map(|team| &team[0]));
            let fitting = marked.filter(|(student, mark)| fits(student, mark));
            let names = Vec::from_iter(fitting.map(|(_, mark)| mark.person.to_string()));
            let text = text.replace("{}", &counted(names.len(), "submission"));
            some_of(names).map(|names| format!("{text}: {names}"))
        };
        let has_hand_marks = (self.rubric.items.iter()).any(|it| matches!(it.test, Test::Manual));
        let mut warnings = vec![
            those(
                "a mark by hand is missing for {}, so no total is given",
                &|_, mark| has_hand_marks && mark.points.is_none() && !self.is_of_one_bot,
            ),
            those("adjusted to more than the maximum", &|_, mark| {
                let is_over = |item: &ItemMark| item.points > Some(rounded(item.max_points));
                mark.points_so_far > mark.max_points || mark.items.iter().any(is_over)
            }),
        ];
        if let Some(deadline) = self.deadline() {
            let is_unknown = |mark: &Mark| mark.lateness.iter().all(|it| it.minutes.is_none());
            let is_settled = |student: &Student| {
                let subjects = [Subject::Deadline, Subject::HandedIn, Subject::LatePenalty];
                (subjects.into_iter()).any(|it| self.entries(student, it).next().is_some())
            };
            let is_waived = |it: &Student| self.entries(it, Subject::LatePenalty).next().is_some();
            warnings.extend([
                those(
                    "the site calls {} late and gives no time, so nothing is taken off until \
                     --adjust sets `handed in` or `late penalty`",
                    &|it, mark| is_unknown(mark) && mark.late == Some(true) && !is_waived(it),
                ),
                those(
                    "the time is unknown for {}, so nothing is taken off (Moodle's times are in \
                     the worksheet of --gradebook)",
                    &|it, mark| is_unknown(mark) && mark.late.is_none() && !is_waived(it),
                ),
                those(
                    "the site and the rubric disagree on who is late, and the rubric was followed; \
                     check its `deadline` and `time_zone`",
                    &|it, mark| {
                        let on_site = it.submission.late;
                        on_site.is_some() && on_site != mark.late && !is_settled(it)
                    },
                ),
            ]);
            let mut times = class.iter().filter_map(|it| it.submission.handed_in);
            let is_doubtful = times.any(|time| deadline.relies_on_assumed_zone(time));
            warnings.push(is_doubtful.then(|| {
                "the rubric has no `time_zone`, so its deadline was taken to be in this machine's"
                    .into()
            }));
        }
        warnings.into_iter().flatten().collect()
    }
}

/// Changes `points`, never to less than 0, and tells what was done.
fn apply(entry: &Entry, points: &mut Option<f64>) -> Adjustment {
    let mut adjustment = Adjustment {
        before: *points,
        ..unapplied(entry)
    };
    match entry.change {
        Change::Set(new) => (adjustment.set, *points) = (Some(new), Some(new)),
        Change::Add(more) => {
            adjustment.add = Some(more);
            *points = points.map(|it| rounded((it + more).max(0.0)));
        }
        Change::SetTime(_) => {}
    }
    adjustment
}

fn unapplied(entry: &Entry) -> Adjustment {
    Adjustment {
        of: entry.subject.word(),
        reason: entry.reason.clone(),
        ..Adjustment::default()
    }
}
