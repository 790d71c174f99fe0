//! TOML files that people write. Every mistake is refused with its line, its key and the reason.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::file::read_text;
use crate::words::{excerpt, listed, nearest, printable};

const LIMIT_KIB: u64 = 1024;

pub use crate::settings::SettingsError;

type Result<T> = std::result::Result<T, SettingsError>;

/// A file, or one table in it. Keys match in any letter case, and with `-` for `_`.
#[derive(Debug)]
pub struct Section {
    place: Place,
    settings: Vec<Setting>,
}

#[derive(Debug)]
pub struct Setting {
    place: Place,
    key: String,
    value: Value,
}

#[derive(Debug)]
enum Value {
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
    pub fn read(path: &Path) -> Result<Section> {
        let file = printable(&path.to_string_lossy());
        let text = read_text(path, LIMIT_KIB)
            .map_err(|cause| SettingsError(format!("cannot read {file}: {cause}")))?;
        Section::parse(&file, &text)
    }

    pub fn parse(file: &str, text: &str) -> Result<Section> {
        let reader = Reader {
            file: file.into(),
            newlines: text.match_indices('\n').map(|(at, _)| at).collect(),
        };
        let table = DeTable::parse(text).map_err(|error| reader.syntax_error(text, &error))?;
        reader.section(table.into_inner(), reader.place(None))
    }

    /// Refuses any other key, with a suggestion.
    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        let mut unknown = self.settings.iter().filter(|s| !keys.contains(&&*s.key));
        let Some(setting) = unknown.next() else {
            return Ok(());
        };
        Err(match nearest(&setting.key, keys.iter().copied()) {
            Some(key) => setting.error(format!("unknown key; did you mean `{key}`?")),
            None => setting.error(format!("unknown key; the keys are {}", listed(keys, "and"))),
        })
    }

    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&Setting> {
        self.get(key)
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// The value of `key` as `read` understands it, if the key is there.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Setting) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn error(&self, reason: impl Display) -> SettingsError {
        self.place.error(reason)
    }
}

impl Setting {
    pub fn error(&self, reason: impl Display) -> SettingsError {
        self.place
            .error(format!("`{}`: {reason}", excerpt(&self.key, 40)))
    }

    fn expected(&self, wanted: impl Display) -> SettingsError {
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

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        match self.value {
            Value::Boolean(truth) => Ok(truth),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = match self.value {
            Value::Integer(number) => T::try_from(number).ok(),
            _ => None,
        };
        number.filter(|n| range.contains(n)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.expected(format!("a whole number from {least} to {most}"))
        })
    }

    pub fn number(&self) -> Result<f64> {
        match self.value {
            Value::Integer(number) => Ok(number as f64),
            Value::Float(number) if number.is_finite() => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    /// One of several words, in any letter case.
    pub fn choice<T: Copy + Display>(&self, choices: &[T]) -> Result<T> {
        let typed = self.text().map(plain_key).unwrap_or_default();
        let mut matching = choices
            .iter()
            .filter(|c| plain_key(&c.to_string()) == typed);
        matching
            .next()
            .copied()
            .ok_or_else(|| self.expected(listed(choices.iter().map(|c| format!("\"{c}\"")), "or")))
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

fn plain_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

struct Reader {
    file: Rc<str>,
    newlines: Vec<usize>,
}

impl Reader {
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

    fn section(&self, table: DeTable, place: Place) -> Result<Section> {
        let mut settings = Vec::new();
        for (key, value) in table {
            let place = self.place(Some(key.span().start));
            settings.push(self.setting(&plain_key(key.get_ref()), value, place)?);
        }
        settings.sort_by_key(|setting| setting.place.line);
        let mut seen = std::collections::HashSet::new();
        if let Some(twin) = settings.iter().find(|setting| !seen.insert(&setting.key)) {
            return Err(twin.error("this key is given twice"));
        }
        Ok(Section { place, settings })
    }

    fn setting(&self, key: &str, value: Spanned<DeValue>, place: Place) -> Result<Setting> {
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Unusable, Value::Integer),
            DeValue::Float(number) => number
                .as_str()
                .parse()
                .map_or(Value::Unusable, Value::Float),
            DeValue::Boolean(truth) => Value::Boolean(truth),
            DeValue::Datetime(_) => Value::Unusable,
            DeValue::Array(items) => {
                let items = items.into_iter().map(|item| {
                    let place = self.place(Some(item.span().start));
                    self.setting(key, item, place)
                });
                Value::List(items.collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Section(self.section(table, place.clone())?),
        };
        let key = key.to_owned();
        Ok(Setting { place, key, value })
    }
}
