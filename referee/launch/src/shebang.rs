//! The `#!` line of a script.

use std::path::Path;

use crate::Language;
use crate::paths::head;

pub(crate) struct Shebang {
    /// The interpreter: a path, or a name to look up if the line went through `env`.
    pub program: String,
    pub args: Vec<String>,
    /// Variables that the line sets through `env -S`.
    pub env: Vec<(String, String)>,
    pub ends_in_crlf: bool,
}

impl Shebang {
    pub fn of(path: &Path) -> Option<Self> {
        // The line is read as the kernel reads it, carriage return and all.
        let start = head(path, 512).ok()?;
        let text = String::from_utf8_lossy(&start);
        let line = text.trim_start_matches('\u{feff}').strip_prefix("#!")?;
        let line = line.split('\n').next()?;
        // Rust's inner attributes start the same way.
        if line.starts_with('[') {
            return None;
        }
        let mut words = shlex::split(line.trim())?.into_iter().peekable();
        let mut env = Vec::new();
        if words.next_if(|word| word.ends_with("/env")).is_some() {
            while let Some(word) = words.next_if(|word| word.starts_with('-') || word.contains('='))
            {
                let variable = word.split_once('=').filter(|_| !word.starts_with('-'));
                env.extend(variable.map(|(name, value)| (name.to_owned(), value.to_owned())));
            }
        }
        Some(Self {
            program: words.next()?,
            args: words.collect(),
            env,
            ends_in_crlf: line.ends_with('\r'),
        })
    }

    pub fn language(&self) -> Option<Language> {
        Language::of_program(Path::new(&self.program))
    }
}
