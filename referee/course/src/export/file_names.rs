//! What a file's name says about it.

use std::path::Path;

use broadside_launch::Language;

const ARCHIVE_ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

/// The name without its ending, if it is that of an archive that can be opened.
pub(super) fn archive_stem(name: &str) -> Option<&str> {
    ARCHIVE_ENDINGS.iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        (!stem.is_empty() && rest.eq_ignore_ascii_case(ending)).then_some(stem)
    })
}

/// The extension in lower case; empty if there is none.
pub(crate) fn extension(name: &(impl AsRef<Path> + ?Sized)) -> String {
    let extension = name.as_ref().extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub(crate) fn stem(name: &str) -> &str {
    let usual = || Path::new(name).file_stem()?.to_str();
    archive_stem(name).or_else(usual).unwrap_or(name)
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn language_of(name: &str) -> Option<Language> {
    Language::of_file(Path::new(name))
}

/// Whether `name` is one of the words of `list`, in any letter case.
pub(super) fn among(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(name))
}
