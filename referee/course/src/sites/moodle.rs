//! Moodle: `Full Name_1234_assignsubmission_file`, as a folder or before each file's name.

use std::collections::BTreeMap;

use broadside_matches::Result;

use super::site::Site;
use crate::export::{HandBack, Id, Node, Person, Selection, Submission, is_number};

pub(super) const SITE: Site = Site {
    name: "Moodle",
    fits: |entries| entries.iter().any(|entry| label(entry).is_some()),
    take_submissions,
    has_times: false,
    gradebook: Some(super::moodle_worksheet::FORMAT),
};

/// What an entry's name says: whose it is, the plugin that took it, and the file's own name, which
/// is empty for a folder. The number may be a participant's or a team's; the default team has none.
fn label(entry: &Node) -> Option<(Person, &str, &str)> {
    let (owner, rest) = entry.name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let person = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => Person::new(name, Id::Site(SITE.name, id.into())),
        _ => Person::new(owner.trim_end_matches('_'), Id::None),
    };
    Some((person, plugin, file))
}

fn take_submissions(entries: &mut Vec<Node>, selection: &Selection) -> Result<Vec<Submission>> {
    let mut found = BTreeMap::new();
    entries.retain(|entry| {
        let Some((person, plugin, file)) = label(entry) else {
            return true;
        };
        let submission = found.entry(person.to_string());
        let submission = submission.or_insert_with(|| Submission::new(person));
        if plugin == "file" || submission.hand_back.is_none() {
            submission.hand_back = Some(HandBack::beside(entry, file));
        }
        match (plugin, file) {
            ("file", "") => submission.add(entry.clone(), selection.left_out),
            ("file", file) => submission.parts.push(entry.renamed(file)),
            (plugin, _) => submission.notes.push(format!(
                "only files are marked, not what was handed in as `{plugin}`"
            )),
        }
        false
    });
    Ok(found.into_values().collect())
}
