//! What the server answers. No request ever names a file.

use broadside_matches::GameId;
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};

use super::Edition;
use crate::summary::Summary;
use crate::{json, shell};

const TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

pub(super) fn respond<B>(edition: &Edition, request: &Request<B>) -> Response<String> {
    let refusal = |status, why: &str| response(status, TEXT, format!("{why}\n"));
    if !is_addressed_here(request) {
        return refusal(
            StatusCode::FORBIDDEN,
            "This server answers only as 127.0.0.1 or localhost.",
        );
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let mut refusal = refusal(StatusCode::METHOD_NOT_ALLOWED, "This server is read-only.");
        refusal
            .headers_mut()
            .insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
        return refusal;
    }
    let found = match request.uri().path().split('/').collect::<Vec<_>>()[..] {
        ["", ""] => return response(StatusCode::OK, HTML, shell::html(&edition.summary(), &())),
        ["", "version"] => Some(json(&edition.version)),
        ["", "summary"] => Some(json(&edition.summary())),
        ["", "bot", name] => edition.profile(name),
        ["", "game", id] => match edition.replay(id) {
            Ok(replay) => Some(replay),
            // The reason would name the record's path.
            Err(_) => {
                return refusal(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "This game cannot be read; try `broadside verify`.",
                );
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
    matches!(hosts[..], [host] if host.to_str().is_ok_and(is_local))
        && request
            .uri()
            .authority()
            .is_none_or(|named| is_local(named.as_str()))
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

impl Edition {
    fn summary(&self) -> Summary<'_> {
        let mut summary = self.snapshot.summary();
        summary.listings = self.snapshot.census.picks.iter().collect();
        summary.listings.sort_by_key(|listing| listing.id);
        summary.version = Some(self.version);
        summary
    }

    /// `name` is percent-encoded.
    fn profile(&self, name: &str) -> Option<String> {
        let name = percent_encoding::percent_decode_str(name)
            .decode_utf8()
            .ok()?;
        let mut rows = self.snapshot.standings.rows.iter();
        let row = rows.find(|row| row.name == name)?;
        Some(json(&self.snapshot.profile(row, |_| true)))
    }

    /// `null` for a game that has not been played, which a running league may yet do.
    fn replay(&self, id: &str) -> broadside_matches::Result<String> {
        let id = id
            .split_once('.')
            .and_then(|(number, game)| Some(GameId(number.parse().ok()?, game.parse().ok()?)));
        let Some(id) = id else {
            return Ok(json(&()));
        };
        let mut replay = self.snapshot.replay(id)?;
        if let Some(replay) = &mut replay {
            replay.match_length = self.snapshot.census.match_lengths.get(&id.0).copied();
        }
        Ok(json(&replay))
    }
}
