//! Enters the leaders of an earlier run into a league, such as a knockout final.

use std::path::Path;

use broadside_analysis::Standings;
use broadside_matches::{Error, Plan, Result, RunFolder, SavedRun, Style, Tally};
use broadside_text::{counted, shown_path};

use super::{Entry, LeagueRequest};
use crate::{Event, Events, Terms};

impl LeagueRequest {
    /// Adds the `top` rows of the table of `run` in their order, and fills the gaps in the terms
    /// from that run. The seed is new, since games of the old one may have been published.
    pub fn enter_finalists(
        &mut self,
        run: &Path,
        top: Option<usize>,
        events: &dyn Events,
    ) -> Result<()> {
        let (folder, shown) = (RunFolder::at(run), shown_path(run));
        let saved = SavedRun::open_to_play(&folder)?;
        let plan = saved.plan();
        if !matches!(plan.style, Style::League(_) | Style::Ladder { .. }) {
            return Err(Error::input(format!(
                "--from needs a ladder or a league, and {shown} holds a {}",
                plan.style
            )));
        }
        let mut standings = Standings::new(plan, &Tally::of(&saved)?);
        if !standings.complete {
            events.report(Event::Warning(format!(
                "{shown} is unfinished, so its table may yet change"
            )));
        }
        let rows = &mut standings.rows;
        for row in rows.extract_if(.., |row| row.games == 0) {
            events.report(Event::Warning(format!(
                "{} has played no game in {shown}, and is left out",
                row.name
            )));
        }
        if top.is_some_and(|top| top > rows.len()) {
            events.report(Event::Note(format!(
                "{shown} has only {}",
                counted(rows.len(), "bot")
            )));
        }
        let top = top.unwrap_or(usize::MAX).min(rows.len());
        if top == 0 {
            return Err(Error::input(format!(
                "no bot has played a game in {shown} yet"
            )));
        }
        if let Some(next) = rows.get(top).filter(|it| it.too_close) {
            let (last, next) = (&rows[top - 1].name, &next.name);
            events.report(Event::Note(format!(
                "{last} takes the last place, though the games do not show it to be stronger than {next}"
            )));
        }
        let finalists = Vec::from_iter(rows[..top].iter().map(|row| row.entrant));
        self.take_terms(plan, &finalists)?;
        self.secrets.extend(
            plan.ladder_secrets(&folder)
                .into_iter()
                .chain(plan.secrets.clone()),
        );
        finalists
            .into_iter()
            .try_for_each(|at| self.enter_finalist(plan, at))
    }

    fn take_terms(&mut self, plan: &Plan, finalists: &[usize]) -> Result<()> {
        let submitters = || {
            finalists
                .iter()
                .filter_map(|&at| plan.versions.get(at)?.submitter.as_ref())
        };
        if submitters().count() > 0 && self.options.terms.sandbox == Some(false) {
            return Err(Error::input(
                "a ladder's submissions are always confined; leave out --sandbox off",
            ));
        }
        self.anonymous = Some(plan.anonymous || submitters().any(|it| it.pseudonyms.is_some()));
        self.options.terms = self.options.terms.or(&Terms {
            seed: None,
            games: plan.style.league().map(|_| plan.games),
            sandbox: Some(finalists.iter().any(|&at| plan.is_confined(at))),
            // Each finalist brings its own clock and memory, which only a flag overrules.
            turn_time: None,
            time_bank_ms: None,
            start_time_ms: None,
            memory_bytes: None,
            ..Terms::of(plan)
        });
        Ok(())
    }

    fn enter_finalist(&mut self, plan: &Plan, at: usize) -> Result<()> {
        let bot = &plan.entrants[at];
        if let Some(note) = bot.note_on_revision() {
            return Err(Error::input(format!("{note}; name the finalists yourself")));
        }
        if bot.has_changed()? {
            return Err(Error::input(format!(
                "{} ({}) has changed since it earned its place; put the old files back, or name \
                 the finalists yourself",
                bot.name, bot.source
            )));
        }
        self.entries.push(Entry {
            name: Some(bot.name.clone()),
            source: bot.source.clone(),
            limits: self.options.terms.or(&Terms::limits(bot.clock, bot.memory)),
        });
        Ok(())
    }
}
