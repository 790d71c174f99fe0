//! The bots that come with Broadside, which a student might hand in as they are.

use broadside_launch::{Language, Source};
use broadside_matches::{Error, Result};
use broadside_starters::{STARTERS, Starter};

use super::marker::Marker;
use super::marks::Baseline;
use super::performance::Performance;
use super::student::{ReadyBot, Student};
use crate::files::write_whole;

/// A sample bot plays no more games of an item than this, which is enough to set thresholds by.
const MOST_GAMES: u32 = 200;

enum Sample {
    Builtin(&'static str),
    Starter(Language, &'static Starter),
}

impl Marker<'_> {
    /// The results and trial games of each built-in bot, and of the starters in the class's languages.
    pub(super) fn try_samples(
        &self,
        class: &[Student],
        random: &ReadyBot,
        opponents: &[Option<ReadyBot>],
    ) -> Result<Vec<(Baseline, Performance)>> {
        if self.is_of_one_bot && !self.has_overview {
            return Ok(Vec::new());
        }
        let bots = class.iter().flat_map(|student| &student.bot);
        let used = Vec::from_iter(bots.filter_map(|bot| bot.ready.prepared.language));
        let starters = STARTERS.iter().filter_map(|starter| {
            let language = *used.iter().find(|it| it.id() == starter.id)?;
            Some(Sample::Starter(language, starter))
        });
        let builtins = broadside_sample_bots::NAMES
            .iter()
            .map(|name| Sample::Builtin(name));
        let play = |sample: &Sample| {
            let (name, bot) = match *sample {
                Sample::Builtin(name) => {
                    let source = Source::Builtin(name.into());
                    (source.to_string(), Some(self.teachers_bot(&source)?))
                }
                Sample::Starter(language, starter) => {
                    (format!("the {language} starter"), self.starter(starter)?)
                }
            };
            let Some(bot) = bot else { return Ok(None) };
            let items = self
                .rubric
                .items
                .iter()
                .zip(opponents)
                .map(|(item, opponent)| match self.has_overview {
                    true => Ok(self
                        .play_item(item, &bot, opponent.as_ref(), MOST_GAMES)?
                        .result()),
                    false => Ok(None),
                });
            let results = items.collect::<Result<_>>()?;
            Ok(Some((
                Baseline { name, results },
                self.play_trial_games(&bot, random)?,
            )))
        };
        let played = self.stage(
            "sample bots",
            &Vec::from_iter(builtins.chain(starters)),
            play,
        )?;
        Ok(played.into_iter().flatten().collect())
    }

    /// Builds a starter; `None` if it does not build here, as with an old compiler.
    fn starter(&self, starter: &Starter) -> Result<Option<ReadyBot>> {
        let folder = self.folder.path().join("samples").join(starter.id);
        for (path, text) in starter.files() {
            write_whole(&folder.join(path), text.as_bytes())?;
        }
        match self.teachers_bot(&Source::Path(folder)) {
            Err(Error::Input(_) | Error::Bot(_)) => Ok(None),
            bot => bot.map(Some),
        }
    }
}
