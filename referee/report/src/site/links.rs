//! The address of each private page. It is drawn by lot, and kept beside the run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use broadside_matches::{Error, Plan, Readers, Result};
use broadside_text::{csv_text, excerpt, nearest, shown_path};
use serde::{Deserialize, Serialize};

use super::files::{PRIVATE, write_for};
use super::request::{Author, SiteRequest};

const FORMAT: u32 = 1;
const TOKEN_DIGITS: usize = 32;

/// `links.json`. `links.csv` is only written, so a spreadsheet that saves it does no harm.
#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    url: Option<String>,
    tokens: BTreeMap<String, String>,
}

pub(super) struct Links {
    saved: Saved,
    pub list: PathBuf,
    pub are_new: bool,
}

impl Links {
    /// Gives an address to each author who has none or is to have another, and saves them all.
    pub fn update(request: &SiteRequest, plan: &Plan, authors: &[Author]) -> Result<Links> {
        let file = request.folder.path().join("links.json");
        let mut saved = Saved::read(&file)?;
        let names = || authors.iter().map(|it| it.name.as_str());
        for name in &request.renew {
            if !names().any(|it| it == name) {
                let hint = nearest(name, names()).map(|meant| format!("; did you mean `{meant}`?"));
                let (name, hint) = (excerpt(name, 80), hint.unwrap_or_default());
                return Err(Error::input(format!(
                    "no private page is for `{name}`{hint}"
                )));
            }
            saved.tokens.remove(name);
        }
        let kept = saved.tokens.len();
        for name in names() {
            if !saved.tokens.contains_key(name) {
                saved.tokens.insert(name.to_owned(), new_token()?);
            }
        }
        saved.url = request.url.clone().or(saved.url);
        write_for(Readers::Owner, &file, &crate::json(&saved))?;
        let links = Links {
            are_new: saved.tokens.len() > kept,
            saved,
            list: file.with_extension("csv"),
        };
        write_for(
            Readers::Owner,
            &links.list,
            &links.for_mail_merge(plan, authors),
        )?;
        Ok(links)
    }

    pub fn page_of(&self, name: &str) -> String {
        format!("{}.html", self.saved.tokens[name])
    }

    fn for_mail_merge(&self, plan: &Plan, authors: &[Author]) -> String {
        let site = self
            .saved
            .url
            .as_ref()
            .map(|it| format!("{}/", it.trim_end_matches('/')));
        let mut rows = vec![
            ["name", "student", "email", "link"]
                .map(String::from)
                .to_vec(),
        ];
        for Author { name, entrants } in authors {
            let submitter = entrants
                .iter()
                .rev()
                .find_map(|&at| plan.versions.get(at)?.submitter.as_ref());
            rows.push(vec![
                name.clone(),
                submitter.map_or(name, |it| &it.name).clone(),
                submitter
                    .and_then(|it| it.email.clone())
                    .unwrap_or_default(),
                format!(
                    "{}{PRIVATE}/{}",
                    site.as_deref().unwrap_or_default(),
                    self.page_of(name)
                ),
            ]);
        }
        csv_text(&rows, &[0, 1, 2, 3]) + "\n"
    }

    /// Removes the pages in `folder` whose addresses have been renewed.
    pub fn remove_old_pages(&self, folder: &Path) -> Result<()> {
        let failed = || Error::at_path(format!("remove an old page from {}", shown_path(folder)));
        for entry in fs::read_dir(folder).map_err(failed())?.flatten() {
            let name = entry.file_name();
            let token = name.to_str().and_then(|it| it.strip_suffix(".html"));
            if token.is_some_and(|token| {
                is_token(token) && !self.saved.tokens.values().any(|it| it == token)
            }) {
                fs::remove_file(entry.path()).map_err(failed())?;
            }
        }
        Ok(())
    }
}

impl Saved {
    fn read(file: &Path) -> Result<Saved> {
        let shown = shown_path(file);
        let bytes = match fs::read(file) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                return Ok(Saved {
                    format: FORMAT,
                    url: None,
                    tokens: BTreeMap::new(),
                });
            }
            read => read.map_err(Error::at_path(format!("read {shown}")))?,
        };
        let is_sound =
            |it: &Saved| it.format == FORMAT && it.tokens.values().all(|it| is_token(it));
        serde_json::from_slice(&bytes).ok().filter(is_sound).ok_or_else(|| {
            Error::Damaged(format!(
                "{shown} is damaged, or from a newer release. Put it back, or delete it to give \
                 everyone a new address"
            ))
        })
    }
}

fn is_token(text: &str) -> bool {
    text.len() == TOKEN_DIGITS && text.bytes().all(|it| it.is_ascii_hexdigit())
}

fn new_token() -> Result<String> {
    let mut bytes = [0; TOKEN_DIGITS / 2];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::referee("draw an address")(io::Error::other(cause.to_string())))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
