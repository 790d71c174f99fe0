//! Who is marked afresh, and records that have gone missing. Neither may move another's mark.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use broadside_matches::{Error, Result, RunFolder};
use broadside_text::counted;

use super::marker::Marker;
use super::student::{ReadyBot, Student};
use crate::Submission;
use crate::saved::Version;

impl Marker<'_> {
    /// The records that the last marks were read from and that are gone. It refuses to go on
    /// without a league match that is part of the marks of two students.
    pub(super) fn lost_records(&self) -> Result<Vec<PathBuf>> {
        let state = &self.folder.state;
        let mut lost = self.missing(&state.shared_records);
        if state.records.is_empty() {
            // Format 1 listed no records, and kept a league match with the first of its students.
            let was_marked = |it: &&Version| state.students.contains(&it.key);
            let field = state.field.iter().filter(was_marked);
            let folders = field.map(|version| self.folder.records(version));
            lost.extend(folders.filter(|folder| !folder.exists()));
        }
        match lost.first() {
            Some(first) if self.rubric.has_league() => Err(Error::input(format!(
                "{} of the league went missing, such as {}. Playing them again could move the \
                 marks of classmates. Put them back, and use --afresh NAME to mark one student \
                 again; or play the league anew for all with --redraw",
                counted(lost.len(), "record"),
                first.display()
            ))),
            _ => Ok(self.missing(&state.records)),
        }
    }

    /// Those of `records` that hold neither a check nor a run.
    fn missing(&self, records: &BTreeSet<String>) -> Vec<PathBuf> {
        let paths = records.iter().map(|it| self.folder.all_records().join(it));
        let is_saved = |path: &PathBuf| path.is_file() || RunFolder::at(path).holds_run();
        paths.filter(|path| !is_saved(path)).collect()
    }

    /// Gives a new attempt to those `asked` for, to those whose records were deleted, and to those
    /// whose bot has stopped crashing. Their earlier league matches stand for their classmates.
    pub(super) fn start_afresh(
        &mut self,
        class: &mut [Student],
        asked: &[&Submission],
        lost: &[PathBuf],
        random: &ReadyBot,
    ) -> Result<()> {
        let works_now = self.stage("earlier crashes", class, |it| self.works_now(it, random))?;
        let have_lost = BTreeSet::from_iter(lost.iter().filter_map(|path| path.parent()));
        for (student, works_now) in class.iter_mut().zip(works_now) {
            let Ok(bot) = &mut student.bot else { continue };
            let is_lost = have_lost.contains(&*bot.ready.records);
            let warning = match () {
                () if asked.iter().any(|it| it.key == student.submission.key) => None,
                () if works_now => {
                    Some("marked afresh, as the bot no longer crashes on this machine")
                }
                () if is_lost => Some("marked afresh, as records were deleted"),
                () => continue,
            };
            student.warnings.extend(warning.map(String::from));
            bot.version.attempt += 1;
            bot.ready.records = self.folder.records(&bot.version);
            let attempts = &mut self.folder.state.attempts;
            attempts.insert(student.key.clone(), bot.version.attempt);
        }
        self.folder.save()
    }

    /// Whether a bot that may have lacked a library or a program has it now.
    fn works_now(&self, student: &Student, random: &ReadyBot) -> Result<bool> {
        let Ok(bot) = student.bot.as_ref().map(|bot| &bot.ready) else {
            return Ok(false);
        };
        let earlier = self.saved_trial_games(bot, random)?;
        if !earlier.is_some_and(|it| it.may_lack_software()) {
            return Ok(false);
        }
        let scratch = tempfile::tempdir().map_err(Error::referee("make a temporary folder"))?;
        let mut bot = bot.clone();
        bot.records = scratch.path().to_owned();
        let again = self.play_trial_games(&bot, random)?;
        Ok(!again.may_lack_software())
    }

    /// Fails if a record that this marking has used is no longer there.
    pub(super) fn require_records_used(&self) -> Result<()> {
        let Some(lost) = self.missing(&self.records_used().all).pop() else {
            return Ok(());
        };
        let cause = io::Error::new(ErrorKind::NotFound, "it was deleted during the grading");
        Err(Error::referee(format!("keep {}", lost.display()))(cause))
    }

    /// Saves which records the marks were read from, so that a later run misses any that has gone.
    pub(super) fn remember_records(&mut self) -> Result<()> {
        let used = std::mem::take(&mut *self.records_used());
        let state = &mut self.folder.state;
        (state.records, state.shared_records) = (used.all, used.shared);
        self.folder.save()
    }
}
