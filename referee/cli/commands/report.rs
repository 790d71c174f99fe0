use std::path::PathBuf;
use std::time::Duration;

use broadside_matches::{Result, SavedRun};
use broadside_report::{Options, Server, SiteRequest, write_site};
use broadside_text::{counted, shown_path};
use clap::{ArgGroup, Args};

use crate::exit::Exit;
use crate::flags::WhichRun;
use crate::output::{self, OutputFile};

/// Show a saved run as a web page, with a replay of its games
#[derive(Args)]
#[command(
    group(ArgGroup::new("way").required(true).args(["html", "serve", "site"])),
    after_help = "\
Example:
  broadside report --html league.html
  broadside report autumn --html autumn.html --public --title \"Autumn league\"
  broadside report autumn --serve
  broadside report autumn --site www --url https://example.edu/battleship"
)]
pub struct Report {
    #[command(flatten)]
    run: WhichRun,

    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Serve the page on 127.0.0.1, with every game, and follow the run while it is played
    #[arg(long)]
    serve: bool,

    /// Write files for a web host: a public page, and a private one for each entrant
    #[arg(long, value_name = "OUT", conflicts_with_all = ["port", "game", "public"])]
    site: Option<PathBuf>,

    /// Where the site will be published, for the links in the run's links.csv
    #[arg(long, conflicts_with_all = ["html", "serve"])]
    url: Option<String>,

    /// Give this entrant's private page a new address; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with_all = ["html", "serve"])]
    renew: Vec<String>,

    /// The port to serve on; 0 is any that is free
    #[arg(long, value_name = "N", default_value_t = 8640)]
    #[arg(conflicts_with = "html")]
    port: u16,

    /// Leave out logs, paths and seeds, for a page that others will see
    #[arg(long)]
    public: bool,

    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Be sure to hold this game, such as 12.3; may be repeated
    #[arg(long, value_name = "ID", conflicts_with = "serve")]
    game: Vec<String>,
}

impl Report {
    pub fn run(self) -> Result<Exit> {
        let mut options = Options {
            title: self.title.map(|title| broadside_text::excerpt(&title, 200)),
            public: self.public,
            games: Vec::new(),
        };
        if let Some(out) = self.site {
            let (folder, title) = (self.run.folder()?, options.title);
            return site(&SiteRequest {
                folder,
                out,
                title,
                url: self.url,
                renew: self.renew,
            });
        }
        let Some(path) = self.html else {
            return serve(self.run.run, options, self.port);
        };
        let folder = self.run.folder()?;
        let file = OutputFile::new(&path, "--html", "report.html")?;
        let saved = SavedRun::open(&folder)?;
        for id in &self.game {
            options.games.push(saved.game_id(id)?);
        }
        let page = broadside_report::page(&folder, saved, options)?;
        file.write(page.html.as_bytes())?;
        let shown = shown_path(&path);
        let (held, games) = (page.games_held, counted(page.games, "game"));
        output::note(format!("wrote {shown}, which can replay {held} of {games}"));
        if let Some(id) = page.too_long {
            output::warning(format!(
                "game {id} is too long for a page, which stays under 10 MB; see such games with \
                 --serve or `broadside replay`"
            ));
        }
        Ok(Exit::Done)
    }
}

fn site(request: &SiteRequest) -> Result<Exit> {
    let site = write_site(request)?;
    output::note(output::folded(&format!(
        "wrote {} in {}, which holds index.html and {}; {} has their addresses",
        counted(site.files_written, "file"),
        shown_path(&request.out),
        counted(site.private_pages, "private page"),
        shown_path(&site.links)
    )));
    if site.has_new_links {
        output::warning(output::folded(
            "a page is private only while its address is secret. A public repository, or a host \
             that lists directories, gives them all away",
        ));
    }
    Ok(Exit::Done)
}

/// An interrupt is the only way to stop, and so no failure.
fn serve(run: Option<PathBuf>, options: Options, port: u16) -> Result<Exit> {
    let mut server = Server::start(run, options, port)?;
    let cancel = broadside_process::catch_interrupts();
    output::print(format!("http://{}/", server.address()))?;
    output::note("serving the report at that address; Ctrl-C stops");
    if !server.has_run() {
        output::note("there is no such run yet; the page will show it when it begins");
    }
    while !cancel.is_cancelled() {
        if let Err(error) = server.catch_up() {
            output::warning(broadside_text::printable(&error.to_string()));
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(Exit::Done)
}
