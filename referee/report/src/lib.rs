//! Internal to Broadside: a saved run as a web page.
//!
//! A page is a summary, and a part for each bot, game and game's odds. A file holds as many parts
//! as fit, and the server makes each on demand. The script in `page/` draws them, and knows no
//! rule.

mod causes;
mod file;
mod habits;
mod html;
mod lesson;
mod odds;
mod parts;
mod picking;
mod profile;
mod replay;
mod scan;
mod server;
mod site;
mod snapshot;
mod summary;

pub use file::{Page, page};
pub use server::Server;
pub use site::{Site, SiteRequest, write_site};

use broadside_matches::GameId;

#[derive(Clone, Debug)]
pub struct Options {
    pub title: Option<String>,
    /// Whether to leave out logs, paths, seeds, secrets, and all that may quote them.
    pub public: bool,
    /// The games to hold before any others.
    pub games: Vec<GameId>,
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a page holds only what JSON can")
}
