//! Serves the page on 127.0.0.1, and reads the run again whenever it changes.

mod routes;
mod served;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use broadside_matches::{Error, Result, RunFolder, RunStamp};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};

use crate::Options;
use served::Served;

const LEAST_REST: Duration = Duration::from_millis(500);
/// The server rests this many times as long as a reading took, to leave the machine to the league.
const REST_FACTOR: u32 = 4;
/// How many requests are worked on at once.
const MOST_THREADS: usize = 4;

type Latest = Arc<RwLock<Arc<Served>>>;

pub struct Server {
    address: SocketAddr,
    named: Option<PathBuf>,
    folder: Option<RunFolder>,
    stamp: RunStamp,
    latest: Latest,
    next_look: Instant,
}

impl Server {
    /// Serves the run `named`, or else the newest, as soon as there is one. Port 0 is any that is
    /// free. Requests are answered on another thread, until the program ends.
    pub fn start(named: Option<PathBuf>, options: Options, port: u16) -> Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            Error::input(format!(
                "cannot listen on port {port}: {cause}; choose another --port, or 0 for any"
            ))
        })?;
        let folder = find_run(&named);
        let stamp = folder.as_ref().map(RunFolder::stamp).unwrap_or_default();
        let latest = Arc::new(RwLock::new(Served::read(&folder, &stamp, options)?));
        let address =
            listen(listener, latest.clone()).map_err(Error::referee("start the server"))?;
        Ok(Server {
            address,
            named,
            folder,
            stamp,
            latest,
            next_look: Instant::now(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn has_run(&self) -> bool {
        self.folder.is_some()
    }

    /// Reads the run again if it has changed. Call it often. After an error the page stays as it was.
    pub fn catch_up(&mut self) -> Result<()> {
        let begun = Instant::now();
        if begun < self.next_look {
            return Ok(());
        }
        let kept = self.folder.take().filter(RunFolder::holds_run);
        self.folder = kept.or_else(|| find_run(&self.named));
        let stamp = self.folder.as_ref().map(RunFolder::stamp);
        let earlier = std::mem::replace(&mut self.stamp, stamp.unwrap_or_default());
        let options = latest(&self.latest).options.clone();
        let read = || Served::read(&self.folder, &self.stamp, options);
        let served = (earlier != self.stamp).then(read);
        self.next_look = Instant::now() + LEAST_REST.max(begun.elapsed() * REST_FACTOR);
        if let Some(served) = served.transpose()? {
            *self.latest.write().expect("a panic ends the program") = served;
        }
        Ok(())
    }
}

fn find_run(named: &Option<PathBuf>) -> Option<RunFolder> {
    let folder = RunFolder::named_or_newest(named.as_deref());
    folder.ok().filter(RunFolder::holds_run)
}

fn latest(latest: &Latest) -> Arc<Served> {
    latest.read().expect("a panic ends the program").clone()
}

fn listen(listener: TcpListener, latest: Latest) -> io::Result<SocketAddr> {
    let address = listener.local_addr()?;
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MOST_THREADS)
        .build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, latest)))?;
    Ok(address)
}

async fn accept(listener: tokio::net::TcpListener, shared: Latest) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The server is most likely out of descriptors, until idle connections time out.
            tokio::time::sleep(LEAST_REST).await;
            continue;
        };
        let shared = shared.clone();
        let service = service_fn(move |request| {
            let served = latest(&shared);
            // Odds take a while, during which other requests must still be answered.
            tokio::task::spawn_blocking(move || routes::respond(&served, &request))
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}
