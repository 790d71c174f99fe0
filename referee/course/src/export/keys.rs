//! The key of a submission, `Name_ID`, and how a student is known again when half of it changes.

use std::collections::{HashMap, HashSet};

use super::submission::{Person, Submission};

/// Gives each submission a key, and sorts by it. Keys differ even if letter case is ignored.
pub(super) fn give_keys(submissions: &mut [Submission]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    submissions.sort_by_cached_key(|submission| submission.people[0].to_string());
    for submission in &mut *submissions {
        let Person { name, id, .. } = &submission.people[0];
        let mut key = file_name(name);
        key.extend(id.text().map(|id| format!("_{}", file_name(id))));
        let count = uses.entry(key.to_lowercase()).or_default();
        *count += 1;
        if *count > 1 {
            key += &format!("+{count}");
        }
        submission.key = key;
    }
    submissions.sort_by_cached_key(|submission| submission.key.to_lowercase());
}

/// The letters and digits of `text`, with a dash for whatever stood between them.
pub(crate) fn file_name(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let mut name = Vec::from_iter(words.filter(|it| !it.is_empty())).join("-");
    while name.len() > 80 {
        name.pop();
    }
    match name.is_empty() {
        true => "unnamed".into(),
        false => name,
    }
}

/// For each submission, the one of `known` that stands for the same student, or else its own key.
///
/// A name changes when blind marking ends, and Moodle's number from one assignment to the next.
pub(crate) fn lasting_keys<'k>(
    submissions: &'k [Submission],
    known: &HashSet<&'k str>,
) -> Vec<&'k str> {
    let mut keys = Vec::from_iter(submissions.iter().map(|it| it.key.as_str()));
    let halves: [fn(&str) -> Option<&str>; 2] = [
        |key| Some(key.split_once('_')?.1),
        |key| key.split('_').next(),
    ];
    for half in halves {
        let present = HashSet::from_iter(keys.iter().copied());
        let absent = by_half(known.difference(&present).copied(), half);
        let newcomers = by_half(present.difference(known).copied(), half);
        for key in keys.iter_mut().filter(|key| !known.contains(**key)) {
            if let Some(half) = half(key)
                && let Some(&[earlier]) = absent.get(half).map(Vec::as_slice)
                && newcomers[half].len() == 1
            {
                *key = earlier;
            }
        }
    }
    keys
}

/// Groups `keys` by one of their halves.
fn by_half<'k>(
    keys: impl Iterator<Item = &'k str>,
    half: fn(&str) -> Option<&str>,
) -> HashMap<&'k str, Vec<&'k str>> {
    let mut groups: HashMap<&str, Vec<&str>> = HashMap::new();
    for (half, key) in keys.filter_map(|key| Some((half(key)?, key))) {
        groups.entry(half).or_default().push(key);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Id;

    #[test]
    fn a_student_is_known_by_number_or_name_unless_two_could_be_meant() {
        let known = HashSet::from_iter("Participant_1 Ada_2 Bo_3 Cy_4 Cy_5 Di_6 Ed_7".split(' '));
        let cases = [
            ("Al", "1", "Participant_1"),
            ("Ada", "12", "Ada_2"),
            ("Bo", "3", "Bo_3"),
            ("Bo", "13", "Bo_13"),
            ("Cy", "14", "Cy_14"),
            ("Di", "15", "Di_15"),
            ("Di", "16", "Di_16"),
        ];
        let person = |(name, id, _): (_, &str, _)| Person::new(name, Id::Site("Moodle", id.into()));
        let mut class = cases.map(person).map(Submission::new);
        give_keys(&mut class);
        let keys: HashSet<&str> = lasting_keys(&class, &known).into_iter().collect();
        assert_eq!(keys, cases.map(|case| case.2).into());
    }
}
