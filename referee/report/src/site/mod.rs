//! A run as static files for a web host: a public page, and a private one for each entrant.

mod files;
mod links;
mod own_page;
mod request;

use std::fs;
use std::path::{Path, PathBuf};

use broadside_matches::{Error, Lock, Result, RunFolder, SavedRun, in_parallel};
use broadside_text::shown_path;

use self::files::{PRIVATE, write_if_changed};
use self::links::Links;
use self::own_page::OwnGames;
pub use self::request::SiteRequest;
use self::request::authors;
use crate::Options;
use crate::file::page_of;
use crate::scan::Scan;
use crate::snapshot::Snapshot;

/// Most hosts list a folder only if it has no index.
const NO_LISTING: &str =
    "<!doctype html>\n<title>Private</title>\n<p>Use the link that you were sent.\n";

pub struct Site {
    pub private_pages: usize,
    pub files_written: usize,
    pub links: PathBuf,
    /// Whether any entrant's address is new, and so has yet to be sent.
    pub has_new_links: bool,
}

pub fn write_site(request: &SiteRequest) -> Result<Site> {
    let (folder, out) = (&request.folder, &request.out);
    let saved = SavedRun::open(folder)?;
    refuse_to_publish(folder, out)?;
    let lock = folder.path().join("site.lock");
    let _only_one = Lock::take(&lock, Path::new("")).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::WouldBlock => {
            Error::input("another command is writing this run's site")
        }
        _ => Error::at_path(format!("lock {}", shown_path(&lock)))(cause),
    })?;
    let authors = authors(&saved);
    let links = Links::update(request, saved.plan(), &authors)?;
    let private = out.join(PRIVATE);
    fs::create_dir_all(&private)
        .map_err(Error::at_path(format!("make {}", shown_path(&private))))?;
    links.remove_old_pages(&private)?;

    let options = Options {
        title: request.title.clone(),
        public: true,
        games: Vec::new(),
    };
    let mut snapshot = Snapshot::new(folder, saved, options, false)?;
    let mut written = vec![
        write_if_changed(&out.join("index.html"), &page_of(&snapshot)?.html)?,
        write_if_changed(&private.join("index.html"), NO_LISTING)?,
    ];
    // The second scan keeps logs and figures, of which each page takes only its author's.
    snapshot.options.public = false;
    let Snapshot {
        saved,
        tally,
        standings,
        options,
        ..
    } = &snapshot;
    snapshot.scan = Scan::of(saved, tally, standings, options, false)?;
    let games = OwnGames::pick(&snapshot)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    written.extend(in_parallel(&authors, cores, |author| {
        write_if_changed(
            &private.join(links.page_of(&author.name)),
            &games.page(&snapshot, author)?,
        )
    })?);
    Ok(Site {
        private_pages: authors.len(),
        files_written: written.into_iter().filter(|&it| it).count(),
        has_new_links: links.are_new,
        links: links.list,
    })
}

/// Refuses a site that would hold the run itself, with its seed, its logs and every address.
fn refuse_to_publish(folder: &RunFolder, out: &Path) -> Result<()> {
    match (dunce::canonicalize(folder.path()), dunce::canonicalize(out)) {
        (Ok(run), Ok(site)) if run.starts_with(&site) => Err(Error::input(format!(
            "publishing {} would publish the run's own folder; give --site a folder of its own",
            shown_path(out)
        ))),
        _ => Ok(()),
    }
}
