//! Marks a class: unpack and build everyone, play what the records lack, then read the marks.

mod adjusting;
mod afresh;
mod cause;
mod draw;
mod feedback;
mod item_runs;
mod league;
mod marker;
mod marks;
mod next_steps;
mod performance;
mod samples;
mod student;
mod warnings;
mod worst_game;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Instant;

use broadside_launch::Source;
use broadside_matches::Result;
use broadside_text::counted;

pub(crate) use marker::Marker;
use marks::ItemResult;
pub use marks::{Adjustment, Baseline, Cause, ItemMark, Mark, Marks};
use performance::Performance;
use student::{ReadyBot, Student};
pub(crate) use worst_game::INPUT_ON_GRADESCOPE;

use crate::export::lasting_keys;
use crate::readiness::Readiness;
use crate::{Submission, Test};

impl Marker<'_> {
    /// Marks `submissions`, those in `afresh` with new games, and writes their feedback.
    pub fn mark(mut self, submissions: &[Submission], afresh: &[&Submission]) -> Result<Marks> {
        let lost = self.lost_records()?;
        let marks = self.mark_class(submissions, afresh, &lost);
        // A record that vanished explains any error that came of it.
        let mut marks = self.require_records_used().and(marks)?;
        if let Some(first) = lost.first().map(|path| path.display()) {
            let count = counted(lost.len(), "record");
            let warning = format!("{count} went missing since the last marking, such as {first}");
            marks.warnings.push(warning);
        }
        self.remember_records().map(|()| marks)
    }

    fn mark_class(
        &mut self,
        submissions: &[Submission],
        afresh: &[&Submission],
        lost: &[PathBuf],
    ) -> Result<Marks> {
        let random = self.teachers_bot(&Source::Builtin("random".into()))?;
        let opponents = self.rubric.items.iter().map(|item| match &item.test {
            Test::Opponent { bot, .. } => self.teachers_bot(bot).map(Some),
            _ => Ok(None),
        });
        let opponents = opponents.collect::<Result<Vec<_>>>()?;
        let known = self.folder.state.students.iter().map(String::as_str);
        let keys = lasting_keys(submissions, &known.collect());
        let keyed = Vec::from_iter(submissions.iter().zip(keys));
        let mut class = self.stage("builds", &keyed, |&(it, key)| self.build(it, key))?;
        self.require_same_class(&class)?;
        for student in &mut class {
            let version = student.own_files.as_deref().and_then(|it| it.file_name());
            let version = version.unwrap_or_default().to_string_lossy();
            let warning = self.adjustments.note_version(&student.key, &version);
            student.warnings.extend(warning);
        }
        self.folder.state.adjustments = self.adjustments.saved.clone();
        self.start_afresh(&mut class, afresh, lost, &random)?;
        let samples = self.try_samples(&class, &random, &opponents)?;
        self.play_alone(&mut class, &random, &opponents)?;
        self.play_leagues(&mut class, &random)?;
        let marks = self.stage("feedback files", &class, |it| self.mark_and_tell(it))?;
        let mut marks = self.with_warnings(&class, marks, &samples);
        marks.warnings.extend(self.note_revisions(&class));
        let keys = class.into_iter().map(|it| it.key);
        self.folder.state.students.extend(keys);
        Ok(marks)
    }

    fn build<'s>(&self, submission: &'s Submission, key: &str) -> Result<Student<'s>> {
        let Readiness {
            bot,
            own_files,
            notes,
            mut doubts,
        } = self.builder.ready(submission, &self.folder.copies(key))?;
        doubts.extend(bot.iter().filter_map(|built| built.prepared.doubt()));
        Ok(Student {
            submission,
            key: key.to_owned(),
            bot: bot.map(|built| self.students_bot(key, built)),
            own_files,
            notes,
            warnings: doubts,
            trial_games: Performance::default(),
            results: Vec::new(),
        })
    }

    /// Plays the trial games, and then every item that does not depend on classmates. Those who took
    /// longest over their trial go first, so that no core waits for them at the end.
    fn play_alone(
        &self,
        class: &mut [Student],
        random: &ReadyBot,
        opponents: &[Option<ReadyBot>],
    ) -> Result<()> {
        let bots = class.iter().enumerate();
        let bots =
            Vec::from_iter(bots.filter_map(|(at, it)| Some((at, &it.bot.as_ref().ok()?.ready))));
        let mut tried = self.stage("trial games", &bots, |&(at, bot)| {
            let begun = Instant::now();
            let games = self.play_trial_games(bot, random)?;
            Ok((begun.elapsed(), at, bot, games))
        })?;
        tried.sort_by_key(|it| Reverse(it.0));
        let results = self.stage("submissions", &tried, |(_, _, bot, _)| {
            let items = self.rubric.items.iter().zip(opponents);
            let play = |(item, opponent): (_, &Option<_>)| {
                self.play_item(item, bot, opponent.as_ref(), u32::MAX)
            };
            items.map(play).collect::<Result<Vec<ItemResult>>>()
        })?;
        let tried = Vec::from_iter(tried.into_iter().map(|(_, at, _, games)| (at, games)));
        for ((at, games), results) in tried.into_iter().zip(results) {
            (class[at].trial_games, class[at].results) = (games, results);
        }
        Ok(())
    }
}
