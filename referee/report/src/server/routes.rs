//! What the server answers. No request ever names a file.

use broadside_matches::{Error, GameId};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;

use super::served::Served;
use crate::snapshot::Snapshot;
use crate::summary::{Activity, Summary};
use crate::{html, json};

const TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

pub(super) fn respond<B>(served: &Served, request: &Request<B>) -> Response<String> {
    let refusal = |status, why: &str| response(status, TEXT, format!("{why}\n"));
    if !is_addressed_here(request) {
        let why = "This server answers only as 127.0.0.1 or localhost.";
        return refusal(StatusCode::FORBIDDEN, why);
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut refusal = refusal(StatusCode::METHOD_NOT_ALLOWED, "This server is read-only.");
        let allowed = HeaderValue::from_static("GET, HEAD");
        refusal.headers_mut().insert(header::ALLOW, allowed);
        return refusal;
    }
    let (run, uri) = (served.run.as_ref(), request.uri());
    let found = match uri.path().split('/').collect::<Vec<_>>()[..] {
        ["", ""] => return response(StatusCode::OK, HTML, html::document(&summary(served), &())),
        ["", "version"] => Some(json(&served.version)),
        ["", "summary"] => Some(json(&summary(served))),
        // The page gives the name as the query, since a browser reads `..` in a path as a way up.
        ["", "bot", name] => run.and_then(|run| profile(run, uri.query().unwrap_or(name))),
        ["", kind @ ("game" | "odds"), id] => match part_of_game(run, kind, id) {
            Ok(part) => Some(part),
            // The reason would name the record's path.
            Err(_) => {
                let why = "This game cannot be read; try `broadside verify`.";
                return refusal(StatusCode::INTERNAL_SERVER_ERROR, why);
            }
        },
        _ => None,
    };
    match found {
        Some(body) => response(StatusCode::OK, JSON, body),
        None => refusal(StatusCode::NOT_FOUND, "There is no such page."),
    }
}

/// Another site can point a name of its own at 127.0.0.1, but its requests then carry that name.
/// Any port will do, since a tunnel may change it.
fn is_addressed_here<B>(request: &Request<B>) -> bool {
    let is_local = |authority: &str| {
        let (name, port) = authority.split_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && port.parse::<u16>().is_ok()
    };
    let hosts: Vec<_> = request.headers().get_all(header::HOST).iter().collect();
    let named = request.uri().authority();
    matches!(hosts[..], [host] if host.to_str().is_ok_and(is_local))
        && named.is_none_or(|named| is_local(named.as_str()))
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_FRAME_OPTIONS, "DENY")
        .header("cross-origin-resource-policy", "same-origin")
        .body(body)
        .expect("the headers are fixed")
}

fn summary(served: &Served) -> Summary<'_> {
    let (mut summary, activity) = match &served.run {
        None => (Summary::of_no_run(&served.options), Activity::Waiting),
        Some(run) if served.is_playing => (run.summary(), Activity::Live),
        Some(run) if run.standings.complete => (run.summary(), Activity::Finished),
        Some(run) => (run.summary(), Activity::Stopped),
    };
    (summary.version, summary.activity) = (Some(served.version), Some(activity));
    summary.listings = served.run.iter().flat_map(|run| &run.scan.picks).collect();
    summary.listings.sort_by_key(|listing| listing.id);
    summary
}

fn profile(run: &Snapshot, encoded_name: &str) -> Option<String> {
    let name = percent_decode_str(encoded_name).decode_utf8().ok()?;
    let row = run.standings.rows.iter().find(|row| row.name == name)?;
    Some(json(&run.profile(row, |_| true)))
}

/// A game that has not been played is `null`, and no error: a running league may yet play it.
fn part_of_game(run: Option<&Snapshot>, kind: &str, id: &str) -> broadside_matches::Result<String> {
    let parse =
        |(number, game): (&str, &str)| Some(GameId(number.parse().ok()?, game.parse().ok()?));
    let id = id.split_once('.').and_then(parse);
    let part = match run.zip(id) {
        None => serde_json::to_string(&()),
        Some((run, id)) if kind == "odds" => serde_json::to_string(&run.odds(id)?),
        Some((run, id)) => serde_json::to_string(&run.replay(id)?),
    };
    part.map_err(|cause| Error::Damaged(cause.to_string()))
}
