//! Who is marked afresh, and records that have gone missing. Neither may move another's mark.

use std::io::ErrorKind;
use std::path::Path;

use broadside_matches::{Error, Result, RunFolder};
use broadside_text::counted;

use super::marker::Marker;
use super::student::{ReadyBot, Student};
use crate::Submission;

impl Marker<'_> {
    /// Refuses to play a league match again that is part of the marks of two students.
    pub(super) fn require_shared_records(&self) -> Result<()> {
        let (state, records) = (&self.folder.state, self.folder.all_records());
        let mut lost = Vec::from_iter(state.shared_records.iter().map(|it| records.join(it)));
        if state.records.is_empty() {
            // Format 1 listed no records, and kept each league match with the first of its two students.
            let firsts = state
                .field
                .iter()
                .filter(|it| state.students.contains(&it.key));
            lost.extend(
                firsts
                    .map(|it| self.folder.records(it))
                    .filter(|it| !it.exists()),
            );
        }
        lost.retain(|it| !is_saved(it));
        match lost.first() {
            Some(first) if self.rubric.has_league() => Err(Error::input(format!(
                "{} of the league went missing, such as {}. Playing them again could move the \
                 marks of classmates. Put them back, and use --afresh NAME to mark one student \
                 again; or play the league anew for all with --redraw",
                counted(lost.len(), "record"),
                first.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Gives a new attempt to those `asked` for, to those whose records were deleted, and to those
    /// whose bot has stopped crashing. Their earlier league matches stand for their classmates.
    pub(super) fn start_afresh(
        &mut self,
        class: &mut [Student],
        asked: &[&Submission],
        random: &ReadyBot,
    ) -> Result<()> {
        let works_now = self.stage("earlier crashes", class, |it| self.works_now(it, random))?;
        for (student, works_now) in class.iter_mut().zip(works_now) {
            let Ok(bot) = &mut student.bot else { continue };
            let records = self.folder.all_records();
            let saved = self.folder.state.records.iter().map(|it| records.join(it));
            let is_lost = saved
                .filter(|it| it.starts_with(&bot.ready.records))
                .any(|it| !is_saved(&it));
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
            self.folder
                .state
                .attempts
                .insert(student.key.clone(), bot.version.attempt);
        }
        self.folder.save()
    }

    /// Whether a bot that may have lacked a library or a program has it now.
    fn works_now(&self, student: &Student, random: &ReadyBot) -> Result<bool> {
        let Ok(bot) = student.bot.as_ref().map(|bot| &bot.ready) else {
            return Ok(false);
        };
        if !self
            .saved_trial_games(bot, random)?
            .is_some_and(|it| it.may_lack_software())
        {
            return Ok(false);
        }
        let scratch = tempfile::tempdir().map_err(Error::referee("make a temporary folder"))?;
        let records = scratch.path().to_owned();
        let again = self.play_trial_games(
            &ReadyBot {
                records,
                ..bot.clone()
            },
            random,
        )?;
        Ok(again.finished_a_game() && !again.lacked_library)
    }

    /// Fails if a record that this marking has used is no longer there.
    pub(super) fn require_records_used(&self) -> Result<()> {
        let (records, used) = (self.folder.all_records(), self.records_used());
        match used
            .all
            .iter()
            .map(|it| records.join(it))
            .find(|it| !is_saved(it))
        {
            Some(lost) => Err(Error::referee(format!("keep {}", lost.display()))(
                std::io::Error::new(ErrorKind::NotFound, "it was deleted during the grading"),
            )),
            None => Ok(()),
        }
    }

    /// Saves which records the marks were read from, so that a later run misses any that has gone.
    pub(super) fn remember_records(&mut self) -> Result<()> {
        let used = std::mem::take(&mut *self.records_used());
        let state = &mut self.folder.state;
        (state.records, state.shared_records) = (used.all, used.shared);
        self.folder.save()
    }
}

/// Whether a check's file or a run's record is at `path`.
fn is_saved(path: &Path) -> bool {
    path.is_file() || RunFolder::at(path).holds_run()
}
