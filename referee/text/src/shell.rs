//! Commands that the user can paste: into PowerShell on Windows, and into `sh` elsewhere.

use std::env;
use std::ffi::OsStr;
use std::path::Path;

use crate::words::printable;

/// A whole command, quoted so that it works as printed. A first word of `broadside` is this program.
pub fn suggested_command(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let text = |word: &OsStr| printable(&word.to_string_lossy());
    let mut words = Vec::from_iter(words.into_iter().map(|word| text(word.as_ref())));
    if let Some(program) = words.first_mut().filter(|it| *it == "broadside")
        && let Some(path) = Shell::HERE.path_of_this_program()
    {
        *program = path;
    }
    Shell::HERE.command(&words)
}

/// One path, quoted as an argument of a command.
pub fn quoted_path(path: &Path) -> String {
    Shell::HERE.word(&printable(&path_argument(path)))
}

/// A path as a word for [`suggested_command`], which no program takes for a flag.
pub fn path_argument(path: &Path) -> String {
    let is_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = Path::new(if is_like_flag { "." } else { "" }).join(path);
    // Windows PowerShell would let a last backslash swallow the closing quote.
    path.components().as_path().to_string_lossy().into_owned()
}

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Posix,
    Power,
}

impl Shell {
    const HERE: Shell = match cfg!(windows) {
        true => Shell::Power,
        false => Shell::Posix,
    };

    fn command(self, words: &[String]) -> String {
        let line = Vec::from_iter(words.iter().map(|word| self.word(word))).join(" ");
        // PowerShell takes a quoted first word for text, unless `&` says to run it.
        match self == Shell::Power && line.starts_with(['"', '\'']) {
            true => format!("& {line}"),
            false => line,
        }
    }

    fn word(self, word: &str) -> String {
        match self {
            Shell::Posix => shlex::try_quote(word).map_or(word.into(), Into::into),
            Shell::Power => powershell_word(word),
        }
    }

    /// Windows users often keep the program beside their work, where PowerShell does not look.
    fn path_of_this_program(self) -> Option<String> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let holds_it =
            |folder: &Path| folder.is_absolute() && folder.join("broadside.exe").exists();
        if self == Shell::Posix || env::split_paths(&folders).any(|it| holds_it(&it)) {
            return None;
        }
        let program = env::current_exe().ok()?;
        let inside = program.strip_prefix(env::current_dir().ok()?);
        let path = inside.map_or(program.clone(), |it| Path::new(".").join(it));
        Some(printable(&path.to_string_lossy()))
    }
}

fn powershell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"_-./\:=+".contains(c);
    // PowerShell splits a word such as `-a.b` in two.
    let would_split = word.starts_with('-') && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !would_split {
        return word.into();
    }
    // Double quotes are preferred, since they work in `cmd` too.
    if !word.contains(['$', '`', '"', '“', '”', '„']) {
        return format!("\"{word}\"");
    }
    let times = |c| if "'‘’‚‛".contains(c) { 2 } else { 1 };
    let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, times(c)));
    format!("'{}'", String::from_iter(doubled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_its_own_quotes() {
        for (words, line) in [
            (
                &[r".\broadside.exe", r"C:\é\ada"][..],
                r".\broadside.exe C:\é\ada",
            ),
            (
                &[r"C:\My Bots\b.exe", "--game", "1.10"],
                r#"& "C:\My Bots\b.exe" --game 1.10"#,
            ),
            (
                &["b", "{a..b}", "a,b", "@a", "-a.b"],
                r#"b "{a..b}" "a,b" "@a" "-a.b""#,
            ),
            (
                &["b", "Ada's", "$HOME", "l’été's `$"],
                r#"b "Ada's" '$HOME' 'l’’été''s `$'"#,
            ),
        ] {
            let words = Vec::from_iter(words.iter().map(|it| it.to_string()));
            assert_eq!(Shell::Power.command(&words), line);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_posix_shell_leaves_every_word_as_it_was() {
        let words = [
            "{a..b}", "$HOME", "`id`", "a b", "it's", "*", "~", "#", "é!",
        ];
        let line = suggested_command(["printf", "%s\\n"].iter().chain(&words));
        let shell = std::process::Command::new("bash")
            .args(["-c", &line])
            .output();
        let printed = String::from_utf8(shell.unwrap().stdout).unwrap();
        assert_eq!(Vec::from_iter(printed.lines()), words);
    }

    #[test]
    fn a_path_is_no_flag_and_ends_in_no_separator() {
        let separator = std::path::MAIN_SEPARATOR;
        assert_eq!(quoted_path("-ada".as_ref()), format!(".{separator}-ada"));
        assert_eq!(
            path_argument(format!("my bot{separator}").as_ref()),
            "my bot"
        );
    }
}
