//! A parsed settings file, in which every key and value knows its line.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use toml::de::{DeTable, DeValue};

use crate::file::read_text;
use crate::words::{excerpt, listed, nearest, printable, shown_path};

const LIMIT_KIB: u64 = 1024;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

type Result<T> = std::result::Result<T, SettingsError>;

/// A settings file, or one table in it.
#[derive(Debug)]
pub struct Section {
    place: Place,
    pub(super) settings: Vec<Setting>,
}

/// A key with its value, or with one item of its list.
#[derive(Debug)]
pub(super) struct Setting {
    place: Place,
    pub key: String,
    pub value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    List(Vec<Setting>),
    Section(Section),
    Unusable,
}

#[derive(Clone, Debug)]
struct Place {
    file: Rc<str>,
    line: Option<usize>,
}

impl Place {
    fn error(&self, reason: impl Display) -> SettingsError {
        SettingsError(match self.line {
            Some(line) => format!("{}, line {line}: {reason}", self.file),
            None => format!("{}: {reason}", self.file),
        })
    }
}

impl Section {
    pub fn open(path: &Path) -> Result<Section> {
        let file = shown_path(path);
        let text = read_text(path, LIMIT_KIB)
            .map_err(|cause| SettingsError(format!("cannot read {file}: {cause}")))?;
        Section::parse(&file, &text)
    }

    /// Parses `text`, which messages will call `file`.
    pub fn parse(file: &str, text: &str) -> Result<Section> {
        let lines = Lines {
            file: file.into(),
            newlines: text.match_indices('\n').map(|(at, _)| at).collect(),
        };
        let table = DeTable::parse(text).map_err(|error| lines.syntax_error(text, &error))?;
        lines.section(table.get_ref(), lines.place(None))
    }

    /// Refuses a key that is in none of these lists, and suggests one that is.
    pub fn allow_only(&self, lists: &[&[&str]]) -> Result<()> {
        let keys = lists.concat();
        let mut unknown = self.settings.iter().filter(|s| !keys.contains(&&*s.key));
        let Some(setting) = unknown.next() else {
            return Ok(());
        };
        Err(match nearest(&setting.key, keys.iter().copied()) {
            Some(key) => setting.error(format!("unknown key; did you mean `{key}`?")),
            None => setting.error(format!("unknown key; the keys are {}", listed(keys, "and"))),
        })
    }

    /// Refuses the first of `keys` that is given.
    pub fn refuse(&self, keys: &[&str], reason: impl Display) -> Result<()> {
        let given = keys.iter().find_map(|key| self.get(key));
        given.map_or(Ok(()), |setting| Err(setting.error(reason)))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Whether `key` holds a list, and not a lone value.
    pub fn is_list(&self, key: &str) -> bool {
        (self.get(key)).is_some_and(|setting| matches!(setting.value, Value::List(_)))
    }

    /// The tables under `key`, such as each `[[bot]]`. There are none if the key is left out.
    pub fn sections(&self, key: &str) -> Result<Vec<&Section>> {
        let items = self.get(key).map_or(&[][..], Setting::items);
        items.iter().map(Setting::section).collect()
    }

    /// An error at the line where this table begins.
    pub fn error(&self, reason: impl Display) -> SettingsError {
        self.place.error(reason)
    }

    /// An error at the line of `key` or, if the key is left out, of this table.
    pub fn error_at(&self, key: &str, reason: impl Display) -> SettingsError {
        match self.get(key) {
            Some(setting) => setting.error(reason),
            None => self.error(format!("`{key}`: {reason}")),
        }
    }

    /// The error for a key that must be given and is not.
    pub fn missing(&self, key: &str) -> SettingsError {
        self.error(format!("`{key}` is missing"))
    }

    fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }
}

impl Setting {
    pub fn error(&self, reason: impl Display) -> SettingsError {
        let key = excerpt(&self.key, 40);
        self.place.error(format!("`{key}`: {reason}"))
    }

    pub fn expected(&self, wanted: impl Display) -> SettingsError {
        let found = match &self.value {
            Value::Text(text) => format!("the text \"{}\"", excerpt(text, 40)),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Boolean(truth) => truth.to_string(),
            Value::List(_) => "a list".into(),
            Value::Section(_) => "a table".into(),
            Value::Unusable => "a date or a number this large".into(),
        };
        self.error(format!("expected {wanted}, not {found}"))
    }

    /// The items of a list. A lone value counts as a list of one.
    pub fn items(&self) -> &[Setting] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn section(&self) -> Result<&Section> {
        match &self.value {
            Value::Section(section) => Ok(section),
            _ => Err(self.expected("a table, such as { key = value }")),
        }
    }
}

/// The spelling in which keys and words are compared.
pub(super) fn plain_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

/// Turns the parser's byte offsets into lines.
struct Lines {
    file: Rc<str>,
    newlines: Vec<usize>,
}

impl Lines {
    fn place(&self, offset: Option<usize>) -> Place {
        Place {
            file: self.file.clone(),
            line: offset.map(|offset| self.newlines.partition_point(|&at| at < offset) + 1),
        }
    }

    fn syntax_error(&self, text: &str, error: &toml::de::Error) -> SettingsError {
        let place = self.place(error.span().map(|span| span.start));
        let line = place.line.and_then(|line| text.lines().nth(line - 1));
        let line = line.unwrap_or_default().trim();
        let advice = if line.contains(['“', '”', '‘', '’', '«', '»']) {
            "\n  use straight quotes (\"), not a word processor's"
        } else if line.contains('\u{a0}') {
            "\n  the line holds a no-break space; type a plain one"
        } else if line.contains('\\') {
            "\n  write a Windows path with / or in 'single quotes'"
        } else {
            ""
        };
        let (reason, line) = (printable(error.message().trim()), excerpt(line, 72));
        place.error(format!("{reason}\n    {line}{advice}"))
    }

    fn section(&self, table: &DeTable, place: Place) -> Result<Section> {
        let mut settings = Vec::new();
        for (key, value) in table {
            let (start, key) = (key.span().start, plain_key(key.get_ref()));
            settings.push(self.setting(&key, value.get_ref(), start)?);
        }
        settings.sort_by_key(|setting| setting.place.line);
        let mut seen = HashSet::new();
        if let Some(twin) = settings.iter().find(|setting| !seen.insert(&setting.key)) {
            return Err(twin.error("this key is given twice"));
        }
        Ok(Section { place, settings })
    }

    fn setting(&self, key: &str, value: &DeValue, offset: usize) -> Result<Setting> {
        let place = self.place(Some(offset));
        let value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Unusable, Value::Integer),
            DeValue::Float(it) => it.as_str().parse().map_or(Value::Unusable, Value::Float),
            DeValue::Boolean(truth) => Value::Boolean(*truth),
            DeValue::Datetime(_) => Value::Unusable,
            DeValue::Array(items) => {
                let items =
                    (items.iter()).map(|it| self.setting(key, it.get_ref(), it.span().start));
                Value::List(items.collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Section(self.section(table, place.clone())?),
        };
        let key = key.to_owned();
        Ok(Setting { place, key, value })
    }
}
