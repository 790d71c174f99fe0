//! The report's file and server, without a browser. `tests/browser` looks at the page itself.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::{Folder, eventually, repository};

struct Page {
    html: String,
    summary: Value,
    parts: BTreeMap<String, String>,
}

fn page(folder: &Folder, flags: &str) -> Page {
    folder
        .run(&format!("report run --html page.html {flags}"))
        .exits(0);
    let html = folder.read("page.html");
    let data = |id: &str| {
        let (_, rest) = html
            .split_once(&format!(r#"id="{id}" type="application/json">"#))
            .unwrap();
        serde_json::from_str::<Value>(rest.split_once("</script>").unwrap().0).unwrap()
    };
    let unpacked = |(key, packed): (&String, &Value)| {
        let deflated = BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap();
        let text = miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap();
        (key.clone(), String::from_utf8(text).unwrap())
    };
    Page {
        summary: data("summary"),
        parts: data("parts")
            .as_object()
            .unwrap()
            .iter()
            .map(unpacked)
            .collect(),
        html,
    }
}

struct Served(Child, String);

impl Served {
    fn start(folder: &Folder, flags: &str) -> Served {
        let mut command = folder.command(&format!("report run --serve --port 0 {flags}"));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let address = address
            .unwrap()
            .unwrap()
            .replace("http://", "")
            .replace('/', "");
        Served(child, address)
    }

    fn ask(&self, request: &str, host: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.1).unwrap(), String::new());
        let request = format!("{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.ask(&format!("GET {path}"), &self.1).1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Two copies of a bot that logs its path and its secret; the clumsy one also replies with them.
fn play_scribes(folder: &Folder) {
    for (from, to) in [("plain", "plain"), ("scribe", "ada"), ("scribe", "clumsy")] {
        let source = std::fs::read(repository().join(format!("tests/bots/{from}.py")));
        folder.write(&format!("private/{to}.py"), source.unwrap());
    }
    folder.json("match private/ada.py private/clumsy.py --games 1 --out run --seed hush-hush --turn-time 30s");
}

#[test]
fn a_public_page_holds_no_seed_key_secret_path_or_log() {
    let folder = Folder::new();
    play_scribes(&folder);
    // JSON doubles a backslash.
    let path = if cfg!(windows) {
        r"private\\"
    } else {
        "private/"
    };
    let mut secrets = vec!["hush-hush".to_owned(), path.into(), "onerror".into()];
    for name in ["ada", "clumsy"] {
        let lines = folder.read(&format!("private/{name}.py.lines"));
        let first: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
        secrets.push(first["read"]["seed"].to_string());
        secrets.push(first["read"]["secret"].as_str().unwrap().into());
    }
    let everything = |page: Page| {
        page.parts
            .into_values()
            .fold(page.html, |all, part| all + &part)
    };
    let (full, public) = (
        everything(page(&folder, "")),
        everything(page(&folder, "--public")),
    );
    let server = Served::start(&folder, "--public");
    let served = ["/summary", "/game/1.1", "/bot/clumsy"]
        .map(|path| server.json(path).to_string())
        .concat();
    for shown in [&public, &served] {
        assert!(shown.contains("clumsy forfeits game 1.1 on turn 1: malformed reply"));
        for secret in &secrets {
            assert!(full.contains(secret) && !shown.contains(secret), "{secret}");
        }
    }
    let record = folder.read("run/record.jsonl");
    let key = &record.split_once(r#""chance":""#).unwrap().1[..32];
    assert!(!full.contains(key) && !public.contains(key));
}

#[test]
fn a_public_page_holds_no_heat_figure_or_text() {
    let folder = Folder::new();
    let thinker = crate::support::bot("thinker.py");
    folder.json(&format!(
        "match {thinker} builtin:random --games 1 --out run"
    ));
    let [full, public] =
        ["", "--public"].map(|flags| String::from_iter(page(&folder, flags).parts.into_values()));
    for private in ["thought of turn", "onerror", r#""heat":"#, "by_turn"] {
        assert!(
            full.contains(private) && !public.contains(private),
            "{private}"
        );
    }
}

#[test]
fn a_long_run_holds_some_games_and_those_asked_for_and_the_server_has_them_all() {
    let folder = Folder::new();
    folder.write(
        "tiny.toml",
        "base = 'classic'\ncolumns = 2\nrows = 2\nfleet = [{ class = 'raft', size = 1 }]",
    );
    folder.json(
        "match builtin:random builtin:random --rules tiny.toml --games 1100 --rounds 2 --out run",
    );
    let page = page(&folder, "--game 2.1099");
    let listed = page.summary["listings"].as_array().unwrap().iter();
    let listed: Vec<String> = listed
        .map(|game| format!("game/{}", game["id"].as_str().unwrap()))
        .collect();
    assert_eq!((listed.len(), page.parts.len()), (501, 514));
    assert!(listed.iter().all(|key| page.parts.contains_key(key)));
    let odds = page.parts.keys().filter(|key| key.starts_with("odds/"));
    assert!(odds.count() == 11 && page.parts.contains_key("odds/2.1099"));
    let profile: Value = serde_json::from_str(&page.parts["bot/random"]).unwrap();
    assert_eq!(profile["sampled"], 2000);

    let server = Served::start(&folder, "");
    let held: Value = serde_json::from_str(&page.parts["game/2.1099"]).unwrap();
    assert_eq!(server.json("/game/2.1099")["steps"], held["steps"]);
    for absent in ["2.1101", "3.1", "1.0", "x"] {
        assert_eq!(server.json(&format!("/game/{absent}")), Value::Null);
    }
    folder
        .run("report run --html page.html --game 3.1")
        .exits(2)
        .says("3.1 is not in this run");
}

#[test]
fn games_too_large_for_a_page_are_left_out() {
    let folder = Folder::new();
    folder.write(
        "plain.py",
        std::fs::read(repository().join("tests/bots/plain.py")).unwrap(),
    );
    let noisy = "import base64, os, sys, plain\n\
        def act(bot, message, reply):\n    \
            if reply: print(base64.b85encode(os.urandom(3000)), file=sys.stderr, flush=True)\n    \
            plain.send(reply)\n\
        plain.play(act)";
    folder.write("noisy.py", noisy);
    folder.write("brief.toml", "base = 'classic'\nmax_turns = 3");
    folder.json("match noisy.py noisy.py --rules brief.toml --games 20 --rounds 25 --out run --turn-time 30s");
    let page = page(&folder, "");
    assert!(
        (9_000_000..10_000_000).contains(&page.html.len()),
        "{}",
        page.html.len()
    );
    assert!(page.parts.len() < 500 && page.parts.contains_key("bot/noisy"));
}

#[test]
fn the_server_only_reads_serves_no_file_and_refuses_a_foreign_host() {
    let folder = Folder::new();
    folder.json("match builtin:random builtin:random --games 1 --out run");
    let server = Served::start(&folder, "");
    assert!(server.1.starts_with("127.0.0.1:"));
    let status = |request| server.ask(request, &server.1).0;
    assert_eq!(
        ["GET /", "HEAD /", "POST /", "DELETE /game/1.1"].map(status),
        [200, 200, 405, 405]
    );
    assert_eq!(
        [
            "GET /record.jsonl",
            "GET /../run/record.jsonl",
            "GET /bot/..%2Frun"
        ]
        .map(status),
        [404; 3]
    );
    assert_eq!(server.ask("GET /", "LOCALHOST:8000").0, 200);
    for host in [
        "example.invalid",
        "localhost.example.invalid",
        "127.0.0.1:80@example.invalid",
        "",
    ] {
        assert_eq!(server.ask("GET /summary", host).0, 403, "{host}");
    }
    let port = server.1.replace("127.0.0.1:", "");
    folder
        .run(&format!("report run --serve --port {port}"))
        .exits(2)
        .says("choose another --port");
}

#[test]
fn the_server_follows_a_record_as_it_grows() {
    let folder = Folder::new();
    folder.json("match builtin:random builtin:random --games 4 --out run");
    let record = folder.read("run/record.jsonl");
    let (early, late) = record.split_at(record.find(r#"{"game":{"id":[1,3]"#).unwrap() + 9);
    let path = folder.write("run/record.jsonl", early);
    let server = Served::start(&folder, "");
    assert_eq!(server.json("/summary")["games"], 2);
    let mut file = std::fs::OpenOptions::new().append(true).open(path).unwrap();
    file.write_all(late.as_bytes()).unwrap();
    eventually(|| server.json("/summary")["complete"] == true);
    assert_eq!(server.json("/game/1.4")["match_length"], 4);
}

#[test]
fn bad_requests_for_a_report_lose_nothing() {
    let folder = Folder::new();
    folder
        .run("report --html page.html")
        .exits(2)
        .says("no saved run");
    folder.json("match builtin:random builtin:random --games 1 --out run");
    folder.run("report run").exits(2).says("--html");
    folder
        .run("report run --html missing/page.html")
        .exits(2)
        .says("cannot write missing/page.html");
    folder
        .run("report run --html run/record.jsonl")
        .exits(2)
        .says("is the record of a run");
    folder.run("verify run").exits(0);
}

#[test]
fn the_page_and_the_terminal_tell_each_step_in_the_same_words() {
    let folder = Folder::new();
    folder.json("match builtin:hunter builtin:random --rules duel --games 10 --seed 1 --out run");
    let (page, mut all) = (page(&folder, ""), String::new());
    for game in 1..=10 {
        let printed = folder.run(&format!("replay run --game {game}")).exits(0);
        let mut lines = printed.stdout.lines();
        let replay: Value = serde_json::from_str(&page.parts[&format!("game/1.{game}")]).unwrap();
        for step in &replay["steps"].as_array().unwrap()[1..] {
            let name = &replay["names"][step["seat"].as_u64().unwrap() as usize];
            let action = step["views"][0]["description"]["action"].as_str().unwrap();
            let sentence = format!("  {} {action}", name.as_str().unwrap());
            assert!(lines.any(|line| line.starts_with(&sentence)), "{sentence}");
            let request = step["lines"][0]["text"].as_str().unwrap();
            let is_sunk = request.contains(r#""mines":true"#);
            assert_eq!(action.starts_with("lays mines on"), is_sunk, "{sentence}");
            all += action;
        }
    }
    for verb in ["places", "fires at", "lays mines on", "moves", "identifies"] {
        assert!(all.contains(verb), "no step {verb}");
    }
}
