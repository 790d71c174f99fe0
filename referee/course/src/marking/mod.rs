//! Marks a class: unpack and build everyone, play what the records lack, then read the marks.

mod feedback;
mod league;
mod lesson;
mod marks;
mod notices;
mod series;
mod trials;

use std::path::Path;

use broadside_launch::{Language, Options, Source};
use broadside_matches::{Plan, Result, SavedGame, Watch, in_parallel};

pub use lesson::without_game;
use marks::Outcome;
pub use marks::{ItemMark, Mark, Marks};
use series::Performance;
use trials::Player;

use crate::export::lasting_keys;
use crate::folder::{Version, write_whole};
use crate::readiness::{Built, Readiness};
use crate::{Builder, GradingFolder, Rubric, Submission, Test};

/// Every bot first plays a few games against `builtin:random`, for no points. They show which
/// bots play alike, and which can finish a game.
const AUDITION_GAMES: u32 = 6;
const AUDITIONS_IN_A_BUDGET: u32 = 20;

pub struct Marker<'a> {
    pub rubric: &'a Rubric,
    /// The seed, rules and limits. Its style and entrants are not used.
    pub terms: &'a Plan,
    pub folder: &'a mut GradingFolder,
    pub builder: Builder<'a>,
    pub jobs: usize,
    pub pin: bool,
    pub watch: Option<Watch>,
    pub samples: Vec<Sample>,
    /// Students can then hand in again with what they learnt. So the feedback quotes nothing that
    /// a bot wrote in a marked game, where it could have noted the fleets.
    pub tells_at_once: bool,
    /// The flags that give these terms to a student's own commands.
    pub flags_at_home: String,
    /// Tells a game to the player in a seat, with no one else's name or log.
    pub narrate: fn(&SavedGame, usize) -> Result<String>,
    pub progress: &'a dyn Progress,
}

pub trait Progress: Sync {
    fn begin(&self, things: &str, count: usize);
    fn advance(&self);
}

/// A bot that comes with Broadside, and that a student might hand in as it is.
pub enum Sample {
    Builtin(&'static str),
    Starter(Language, Vec<(&'static str, String)>),
}

struct Candidate<'a> {
    submission: &'a Submission,
    /// That of the student's first marking in this folder.
    key: String,
    bot: std::result::Result<Enrolled, String>,
    notes: Vec<String>,
    audition: Performance,
    /// One for each item, unless there is no bot.
    outcomes: Vec<Outcome>,
}

struct Enrolled {
    version: Version,
    player: Player,
}

impl Marker<'_> {
    /// Writes the feedback too.
    pub fn mark(mut self, submissions: &[Submission]) -> Result<Marks> {
        let random = self.teachers_bot(&Source::Builtin("random".into()))?;
        let opponents = self.rubric.items.iter().map(|item| match &item.test {
            Test::Opponent { bot, .. } => self.teachers_bot(bot).map(Some),
            _ => Ok(None),
        });
        let opponents = opponents.collect::<Result<Vec<_>>>()?;
        let known = self.folder.memory.students.iter().map(String::as_str);
        let keys = lasting_keys(submissions, &known.collect());
        let keyed = Vec::from_iter(submissions.iter().zip(keys));
        let mut class = self.for_each("builds", &keyed, |&(it, key)| self.admit(it, key))?;
        self.require_same_class(&class)?;
        let tried = self.for_each("submissions", &class, |it| {
            self.try_out(it, &random, &opponents)
        })?;
        for (student, (audition, outcomes)) in class.iter_mut().zip(tried) {
            (student.audition, student.outcomes) = (audition, outcomes);
        }
        self.play_leagues(&mut class)?;
        let samples = self.audition_samples(&class, &random)?;
        let marks = self.for_each("feedback files", &class, |it| self.mark_and_tell(it))?;
        let marks = self.with_notices(&class, marks, &samples);
        let keys = class.into_iter().map(|it| it.key);
        self.folder.memory.students.extend(keys);
        self.folder.save().map(|()| marks)
    }

    fn for_each<T: Sync, U: Send + Sync>(
        &self,
        things: &str,
        items: &[T],
        job: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        self.progress.begin(things, items.len());
        in_parallel(items, self.jobs, |item| {
            match self.builder.options.cancel.is_cancelled() {
                true => Err(broadside_matches::Error::Interrupted),
                false => job(item).inspect(|_| self.progress.advance()),
            }
        })
    }

    /// It never shares the user of a submission, which could then stop it.
    fn teachers_bot(&self, source: &Source) -> Result<Player> {
        let name = broadside_launch::names(std::slice::from_ref(source)).remove(0);
        let options = Options {
            user: None,
            ..self.builder.options.clone()
        };
        Ok(Player {
            prepared: broadside_launch::prepare(source, &options)?,
            records: self.folder.path().join("records/_samples").join(&name),
            entrant: self.entrant(&name, source.clone(), source.fingerprint()?),
        })
    }

    fn admit<'s>(&self, submission: &'s Submission, key: &str) -> Result<Candidate<'s>> {
        let copies = self.folder.copies(key);
        let Readiness { bot, notes } = self.builder.ready(submission, &copies)?;
        Ok(Candidate {
            submission,
            key: key.to_owned(),
            bot: bot.map(|built| self.enrol(key, built)),
            notes,
            audition: Performance::default(),
            outcomes: Vec::new(),
        })
    }

    fn enrol(&self, key: &str, built: Built) -> Enrolled {
        let fingerprint = built.folder.file_name().unwrap_or_default();
        let version = Version {
            key: key.to_owned(),
            fingerprint: fingerprint.to_string_lossy().into(),
        };
        let player = Player {
            entrant: self.entrant(key, Source::Path(built.folder), built.fingerprint),
            prepared: built.prepared,
            records: self.folder.records(&version),
        };
        Enrolled { version, player }
    }

    fn audition(&self, bot: &Player, random: &Player) -> Result<Performance> {
        let time = self.rubric.time_budget / AUDITIONS_IN_A_BUDGET;
        self.face("audition", [bot, random], AUDITION_GAMES, time)
    }

    /// All that does not depend on classmates.
    fn try_out(
        &self,
        student: &Candidate,
        random: &Player,
        opponents: &[Option<Player>],
    ) -> Result<(Performance, Vec<Outcome>)> {
        let Ok(Enrolled { player, .. }) = &student.bot else {
            return Ok(Default::default());
        };
        let time = self.rubric.time_for_an_item();
        let items = self.rubric.items.iter().zip(opponents);
        let outcomes = items.map(|(item, opponent)| match (&item.test, opponent) {
            (Test::Check, _) => self
                .check(player)
                .map(|(it, path)| Outcome::Checked(it, path)),
            (&Test::Fleets(count), _) => self.practise(player, count, time).map(Outcome::Practised),
            (&Test::Opponent { games, .. }, Some(opponent)) => {
                let side = self.face("opponent", [player, opponent], games, time);
                side.map(Outcome::Faced)
            }
            _ => Ok(Outcome::NoClassmates),
        });
        Ok((
            self.audition(player, random)?,
            outcomes.collect::<Result<_>>()?,
        ))
    }

    /// The name and the games of each sample, but for starters in languages that nobody used.
    fn audition_samples(
        &self,
        class: &[Candidate],
        random: &Player,
    ) -> Result<Vec<(String, Performance)>> {
        let bots = class.iter().flat_map(|student| &student.bot);
        let used = Vec::from_iter(bots.filter_map(|bot| bot.player.prepared.language));
        let audition = |sample: &Sample| {
            let (name, player) = match sample {
                Sample::Builtin(name) => {
                    let source = Source::Builtin((*name).into());
                    (source.to_string(), Some(self.teachers_bot(&source)?))
                }
                Sample::Starter(language, files) if used.contains(language) => (
                    format!("the {language} starter"),
                    self.starter(*language, files)?,
                ),
                Sample::Starter(..) => return Ok(None),
            };
            let side = player.map(|player| self.audition(&player, random));
            Ok(side.transpose()?.map(|side| (name, side)))
        };
        let played = self.for_each("sample bots", &self.samples, audition)?;
        Ok(played.into_iter().flatten().collect())
    }

    /// `None` if it does not build here, as for want of Cargo.
    fn starter(&self, language: Language, files: &[(&str, String)]) -> Result<Option<Player>> {
        let folder = self.folder.path().join("samples").join(language.id());
        for (path, text) in files {
            write_whole(&folder.join(Path::new(path)), text.as_bytes())?;
        }
        match self.teachers_bot(&Source::Path(folder)) {
            Err(broadside_matches::Error::Input(_)) => Ok(None),
            player => player.map(Some),
        }
    }
}
