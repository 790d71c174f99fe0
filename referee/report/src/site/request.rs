//! What is asked of a site, and whom it has pages for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use broadside_matches::{RunFolder, SavedRun};

pub struct SiteRequest {
    pub folder: RunFolder,
    pub out: PathBuf,
    pub title: Option<String>,
    /// Where the site will be published, which is remembered.
    pub url: Option<String>,
    /// The entrants who are to get a new address.
    pub renew: Vec<String>,
}

/// The author of some entrants: every version of a name in a ladder, or else one bot.
pub(super) struct Author {
    pub name: String,
    pub entrants: Vec<usize>,
}

pub(super) fn authors(saved: &SavedRun) -> Vec<Author> {
    let (plan, mut by_name) = (saved.plan(), BTreeMap::<&str, Vec<usize>>::new());
    for (at, entrant) in plan
        .entrants
        .iter()
        .enumerate()
        .filter(|it| !it.1.is_builtin())
    {
        let name = plan.versions.get(at).map_or(&entrant.name, |it| &it.name);
        by_name.entry(name).or_default().push(at);
    }
    let authors = by_name.into_iter().map(|(name, entrants)| Author {
        name: name.into(),
        entrants,
    });
    authors.collect()
}
