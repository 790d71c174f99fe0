//! Gradescope: `submission_ID` folders, and a file that says whose each is.

use std::io::Read;
use std::path::PathBuf;

use broadside_matches::{Error, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::site::Site;
use crate::export::{Id, Node, Person, Submission};

pub(super) const SITE: Site = Site {
    name: "Gradescope",
    fits: |entries| entries.iter().any(|entry| entry.name == METADATA),
    take_submissions,
    gradebook: None,
};

const METADATA: &str = "submission_metadata.yml";
const MOST_METADATA_MIB: u64 = 256;

fn take_submissions(entries: &mut Vec<Node>, left_out: &[PathBuf]) -> Result<Vec<Submission>> {
    let metadata = entries.extract_if(.., |it| it.name == METADATA).last();
    let metadata = read(&metadata.expect("the export fits"))
        .map_err(|reason| Error::input(format!("cannot read {METADATA}: {reason}")))?;
    let mut submissions = Vec::new();
    for (folder, details) in metadata.as_hash().into_iter().flatten() {
        let folder = text(folder).unwrap_or_default();
        let mut submission = Submission::new(Person::new(&folder, Id::None));
        let submitters = details[":submitters"].as_vec();
        if let Some(submitters) = submitters.filter(|list| !list.is_empty()) {
            submission.people = submitters.iter().map(|it| person(it, &folder)).collect();
        }
        for entry in entries.extract_if(.., |entry| entry.name == folder) {
            submission.add(entry, left_out);
        }
        submissions.push(submission);
    }
    Ok(submissions)
}

fn read(file: &Node) -> std::result::Result<Yaml, String> {
    let (limit, mut bytes) = (MOST_METADATA_MIB << 20, Vec::new());
    let read = file.read(|contents| contents.take(limit + 1).read_to_end(&mut bytes));
    if read.flatten().map_err(|cause| cause.to_string())? as u64 > limit {
        return Err(format!("it is over {MOST_METADATA_MIB} MiB"));
    }
    let documents = YamlLoader::load_from_str(&broadside_text::decode(&bytes));
    let documents = documents.map_err(|cause| cause.to_string())?;
    let first = documents.into_iter().next().filter(Yaml::is_hash);
    first.ok_or_else(|| "it lists no submission".into())
}

fn person(submitter: &Yaml, folder: &str) -> Person {
    let (name, email) = (text(&submitter[":name"]), text(&submitter[":email"]));
    let name = name.as_deref().or(email.as_deref()).unwrap_or(folder);
    let person = Person::new(name, text(&submitter[":sid"]).map_or(Id::None, Id::School));
    Person { email, ..person }
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
