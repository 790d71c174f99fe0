//! Gradescope: `submission_ID` folders, and a file that says whose each is.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use broadside_matches::{Error, Result};
use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::site::Site;
use crate::export::{Id, Node, Person, Selection, Submission, is_number};

pub(super) const SITE: Site = Site {
    name: "Gradescope",
    fits: |entries| entries.iter().any(|entry| entry.name == METADATA),
    take_submissions,
    has_times: false,
    gradebook: None,
};

const METADATA: &str = "submission_metadata.yml";
const MOST_METADATA_MIB: u64 = 256;

fn take_submissions(entries: &mut Vec<Node>, selection: &Selection) -> Result<Vec<Submission>> {
    let metadata = entries.extract_if(.., |it| it.name == METADATA).last();
    let metadata = read(&metadata.expect("the export fits"))
        .map_err(|reason| Error::input(format!("cannot read {METADATA}: {reason}")))?;
    let mut submissions = Vec::new();
    for (folder, details) in metadata.as_hash().into_iter().flatten() {
        let folder = text(folder).unwrap_or_default();
        let mut submission = Submission::new(Person::new(&folder, Id::None));
        // Rails writes a time either as text, or as a table that holds it in UTC.
        let created = &details[":created_at"];
        let created = text(created).or_else(|| text(&created["utc"]));
        submission.handed_in = created.and_then(|time| time.parse().ok());
        let submitters = details[":submitters"].as_vec();
        if let Some(submitters) = submitters.filter(|list| !list.is_empty()) {
            submission.people = submitters.iter().map(|it| person(it, &folder)).collect();
        }
        for entry in entries.extract_if(.., |entry| entry.name == folder) {
            submission.add(entry, selection.left_out);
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
    let (text, mut loader) = (broadside_text::decode(&bytes), TextLoader::default());
    let loaded = Parser::new_from_str(&text).load(&mut loader, false);
    loaded.map_err(|cause| cause.to_string())?;
    let first = loader.0.documents().first().filter(|it| it.is_hash());
    first
        .cloned()
        .ok_or_else(|| "it lists no submission".into())
}

/// Loads YAML with numbers as text, which keeps a `sid` of `007` whole, and decodes `!binary`, which
/// is how Ruby may write a name with accents.
#[derive(Default)]
struct TextLoader(YamlLoader);

impl MarkedEventReceiver for TextLoader {
    fn on_event(&mut self, mut event: Event, at: Marker) {
        if let Event::Scalar(text, style, _, tag) = &mut event {
            let is_binary = tag.as_ref().is_some_and(|it| it.suffix == "binary");
            if is_binary
                && let Ok(bytes) = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""))
            {
                *text = broadside_text::decode(&bytes);
            }
            if is_binary || is_number(text) {
                *style = TScalarStyle::SingleQuoted;
            }
        }
        self.0.on_event(event, at);
    }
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
