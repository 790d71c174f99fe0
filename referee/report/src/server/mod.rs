//! Serves the page on 127.0.0.1, and reads the run again as it grows.

mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant, SystemTime};

use broadside_matches::{Error, GameCounter, Result, SavedRun};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};

use crate::Options;
use crate::snapshot::Snapshot;

const LEAST_REST: Duration = Duration::from_millis(500);
/// The server rests this many times as long as a reading took, to leave the machine to the league.
const REST_FACTOR: u32 = 4;

type Latest = Arc<RwLock<Arc<Snapshot>>>;

pub struct Server {
    address: SocketAddr,
    options: Options,
    latest: Latest,
    counter: GameCounter,
    next_look: Instant,
}

impl Server {
    /// Port 0 is any that is free. Requests are answered on another thread, until the program ends.
    pub fn start(options: Options, port: u16) -> Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            Error::input(format!(
                "cannot listen on port {port}: {cause}; choose another --port, or 0 for any"
            ))
        })?;
        let counter = GameCounter::new(&options.folder);
        let latest = Arc::new(RwLock::new(read_run(&options)?));
        let address =
            listen(listener, latest.clone()).map_err(Error::referee("start the server"))?;
        Ok(Server {
            address,
            options,
            latest,
            counter,
            next_look: Instant::now(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Reads the run again if it has grown. Call it often. After an error the page stays as it was.
    pub fn catch_up(&mut self) -> Result<()> {
        let begun = Instant::now();
        if begun < self.next_look {
            return Ok(());
        }
        let snapshot = (self.counter.new_games() > 0).then(|| read_run(&self.options));
        self.next_look = Instant::now() + LEAST_REST.max(begun.elapsed() * REST_FACTOR);
        if let Some(snapshot) = snapshot.transpose()? {
            *self.latest.write().expect("a panic ends the program") = snapshot;
        }
        Ok(())
    }
}

fn read_run(options: &Options) -> Result<Arc<Snapshot>> {
    let saved = SavedRun::open(&options.folder)?;
    // The version is the time, so that an open page also notices a server that was started again.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Snapshot::new(saved, options.clone(), Some(now.as_millis() as u64)).map(Arc::new)
}

fn listen(listener: TcpListener, latest: Latest) -> io::Result<SocketAddr> {
    let address = listener.local_addr()?;
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, latest)))?;
    Ok(address)
}

async fn accept(listener: tokio::net::TcpListener, latest: Latest) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The server is most likely out of descriptors, until idle connections time out.
            tokio::time::sleep(LEAST_REST).await;
            continue;
        };
        let latest = latest.clone();
        let service = service_fn(move |request| {
            let snapshot = latest.read().expect("a panic ends the program").clone();
            std::future::ready(Ok::<_, Infallible>(routes::respond(&snapshot, &request)))
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}
