//! The name that each submitter has in a ladder. It is theirs for good, and no one else's.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use broadside_launch::{BUILTINS, clean_name};
use broadside_matches::{Error, Result, Submitter, Version};
use broadside_runs::{Admission, Events};

use crate::Submission;
use crate::class_league::{pseudonyms_in, real_names};
use crate::export::lasting_keys;

pub(super) fn of_class(
    admission: &Admission,
    class: &[Submission],
    pseudonyms: Option<&Path>,
    events: &dyn Events,
) -> Result<Vec<(String, Submitter)>> {
    let (versions, folder) = (&admission.plan.versions, admission.folder.path());
    let known = versions
        .iter()
        .filter_map(|it| Some((it.submitter.as_ref()?.key.as_str(), it.name.as_str())));
    let known: HashMap<&str, &str> = known.collect();
    let keys = lasting_keys(class, &known.keys().copied().collect());
    let list = list_of_pseudonyms(admission, pseudonyms)?;
    let wishes = match &list {
        _ if keys.iter().all(|key| known.contains_key(key)) => vec![String::new(); class.len()],
        Some(list) => pseudonyms_in(&folder.join(list), class, events)?,
        None => real_names(class),
    };
    let names = versions.iter().map(|it| it.name.as_str()).chain(BUILTINS);
    let mut taken: HashSet<String> = names.map(str::to_lowercase).collect();
    let mut free_name = |wish: &str| {
        let wish = Version::free_of_number(&clean_name(wish));
        let mut names = [wish.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{wish}-{number}")));
        names
            .find(|name| taken.insert(name.to_lowercase()))
            .expect("the numbers outlast the class")
    };
    let named = class
        .iter()
        .zip(keys)
        .zip(wishes)
        .map(|((submission, key), wish)| {
            let person = &submission.people[0];
            let submitter = Submitter {
                key: key.to_owned(),
                name: person.name.clone(),
                email: person.email.clone(),
                pseudonyms: list.clone(),
            };
            (
                known
                    .get(key)
                    .map_or_else(|| free_name(&wish), |&name| name.to_owned()),
                submitter,
            )
        });
    Ok(named.collect())
}

/// The list that was `asked` for, or else the one that the ladder has used, as the record saves it.
fn list_of_pseudonyms(admission: &Admission, asked: Option<&Path>) -> Result<Option<PathBuf>> {
    let earlier = admission
        .plan
        .versions
        .iter()
        .rev()
        .find_map(|it| it.submitter.as_ref());
    match (asked, earlier.map(|it| &it.pseudonyms)) {
        (Some(_), Some(None)) => Err(Error::input(
            "this ladder calls its students by their real names; leave out --pseudonyms, or begin another",
        )),
        (Some(list), _) => {
            let list =
                std::path::absolute(list).map_err(Error::at_path("find the list of pseudonyms"))?;
            Ok(Some(
                list.strip_prefix(admission.folder.path())
                    .unwrap_or(&list)
                    .to_owned(),
            ))
        }
        (None, earlier) => Ok(earlier.cloned().flatten()),
    }
}
