//! Headings, tables and notes, put together for a terminal or as Markdown.

use std::collections::BTreeMap;

use broadside_matches::{FaultKind, FaultReport, Result};
use broadside_text::{listed, printable};

use super::table::markdown_text;
use super::{BOLD, Format, Table, folded, print};

pub struct Document {
    pub format: Format,
    parts: Vec<String>,
}

impl Document {
    pub fn new(format: Format) -> Document {
        let parts = Vec::new();
        Document { format, parts }
    }

    pub fn heading(&mut self, text: &str) {
        let text = printable(text);
        self.parts.push(match self.format {
            Format::Markdown => markdown_text(&text),
            _ => format!("{BOLD}{}{BOLD:#}", folded(&text)),
        });
    }

    pub fn lines(&mut self, lines: &[impl AsRef<str>]) {
        self.list(None, "", lines);
    }

    pub fn table(&mut self, table: Table) {
        self.parts.push(table.render(self.format));
    }

    pub fn tables(&mut self, tables: impl IntoIterator<Item = Table>) {
        tables.into_iter().for_each(|table| self.table(table));
    }

    /// Adds a line for each bot that had faults, from each bot's name and counts.
    pub fn faults<'a>(
        &mut self,
        bots: impl Iterator<Item = (&'a str, &'a BTreeMap<FaultKind, u64>)>,
        faults: &[FaultReport],
    ) {
        let bots = bots.filter(|(_, counts)| !counts.is_empty());
        let lines = bots.map(|(name, counts)| {
            let kinds = counts.iter().map(|(&kind, count)| {
                let first = faults.iter().find(|it| it.bot == name && it.kind == kind);
                let first = first.map(|fault| format!(" (first in game {})", fault.game));
                format!("{count} {kind}{}", first.unwrap_or_default())
            });
            format!("{}: {}", printable(name), listed(kinds, "and"))
        });
        self.list(Some("Faults:"), "  ", &Vec::from_iter(lines));
    }

    /// Adds `items` under `title`, or nothing if there are none. `indent` is for a terminal.
    fn list(&mut self, title: Option<&str>, indent: &str, items: &[impl AsRef<str>]) {
        let items = items.iter().map(|item| match self.format {
            Format::Markdown => format!("- {}", markdown_text(item.as_ref())),
            _ => folded(&format!("{indent}{}", item.as_ref())),
        });
        let mut lines: Vec<String> = items.collect();
        if !lines.is_empty() {
            lines.splice(..0, title.map(String::from));
            self.parts.push(lines.join("\n"));
        }
    }

    pub fn print(self) -> Result<()> {
        print(self.parts.join("\n\n"))
    }
}
