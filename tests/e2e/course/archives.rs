use tar::EntryType;

use super::*;

/// What a link holds is its target. Paths go in as they are, which the library would refuse.
fn tarred(members: &[(&str, EntryType, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for &(path, kind, mut contents) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        if kind.is_symlink() || kind.is_hard_link() {
            header
                .set_link_name_literal(std::mem::take(&mut contents))
                .unwrap();
        }
        header.set_entry_type(kind);
        header.set_size(contents.len() as u64);
        header.set_cksum();
        tar.append(&header, contents).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_bad_archive_costs_only_its_student() {
    let folder = with_rubric(ONE_FLEET);
    let nested = (0..6).fold(BOT.to_vec(), |inner, _| zipped(&[("more.zip", &inner)]));
    let many = Vec::from_iter((0..10_001).map(|number| format!("{number}/")));
    let many = Vec::from_iter(many.iter().map(|name| (name.as_str(), &b""[..])));
    let outside = folder.write("outside.py", BOT);
    let mut export = zipped(&[
        ("good/main.py", IMPORTER),
        ("good/lib/plain.txt", BOT),
        ("good/plain.py@", b"lib/plain.txt"),
        ("climber/../../escaped", b"x"),
        ("inner.zip", &zipped(&[("../../escaped", b"x")])),
        (
            "rooted.zip",
            &zipped(&[(&folder.path("escaped").to_string_lossy(), b"x")]),
        ),
        ("linker/bot.py@", outside.to_str().unwrap().as_bytes()),
        ("borrower/bot.py@", b"../good/lib/plain.txt"),
        ("nested.zip", &nested),
        ("many.zip", &zipped(&many)),
        (&format!("deep/{}bot.py", "a/".repeat(99)), BOT),
        ("flipped/bot.py", b"# damaged in transit"),
    ]);
    let at = export.windows(7).position(|it| it == b"damaged").unwrap();
    export[at] = b'D';
    folder.write("all.zip", export);
    let result = folder.json(&format!("{GRADE} all.zip"));
    assert_works(&result, "good");
    for (name, reason) in [
        ("climber", "leads out of its folder"),
        ("inner", "leads out of its folder"),
        ("rooted", "leads out of its folder"),
        ("linker", "the link `bot.py` was left out"),
        ("borrower", "the link `bot.py` was left out"),
        ("nested", "4 archives inside one another"),
        ("many", "limit of 10000 files"),
        ("deep", "30 folders deep"),
        ("flipped", "cannot be unpacked"),
    ] {
        assert_zero(&result, name, reason);
    }
    assert!(!folder.path("escaped").exists());
}

#[test]
fn size_is_counted_as_it_is_unpacked() {
    let folder = with_rubric(ONE_FLEET);
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("0", SimpleFileOptions::default()).unwrap();
    bomb.write_all(&[0; 1 << 20]).unwrap();
    for copy in 1..130 {
        bomb.shallow_copy_file("0", &copy.to_string()).unwrap();
    }
    folder.write("all/bomb.zip", bomb.finish().unwrap().into_inner());
    let result = folder.json(&format!("{GRADE} all --out out"));
    assert_zero(&result, "bomb", "limit of 128 MiB");
    assert_eq!(
        folder
            .path("out/submissions/bomb")
            .read_dir()
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn tar_archives_open_as_zips_do_and_within_the_same_limits() {
    use EntryType::{Directory, Fifo, Link, Regular, Symlink};
    let folder = with_rubric(ONE_FLEET);
    let outside = folder.write("outside.py", BOT);
    let plain = tarred(&[("./", Directory, b""), ("./bot.py", Regular, BOT)]);
    let linked = |kind, target: &[u8]| {
        tarred(&[
            ("hw/main.py", Regular, IMPORTER),
            ("hw/plain.txt", Regular, BOT),
            ("hw/plain.py", kind, target),
        ])
    };
    let hand_ins = [
        ("packed.tar.gz", gzipped(&plain)),
        ("expanded.TGZ", plain.clone()),
        ("nested.zip", zipped(&[("hw.tar", &plain)])),
        ("soft.tar", linked(Symlink, b"plain.txt")),
        ("hard.tar", linked(Link, b"hw/plain.txt")),
        (
            "linker.tar",
            linked(Symlink, outside.to_str().unwrap().as_bytes()),
        ),
        ("climber.tar", tarred(&[("../escaped", Regular, b"x")])),
        ("pipe.tar", tarred(&[("bot.py", Fifo, b"")])),
        ("torn.tar", plain[..1500].to_vec()),
        ("bomb.tgz", gzipped(&[0; 1 << 20]).repeat(130)),
    ];
    let class = hand_ins
        .each_ref()
        .map(|(name, bytes)| (*name, Regular, &bytes[..]));
    folder.write("all.tar.gz", gzipped(&tarred(&class)));
    let result = folder.json(&format!("{GRADE} all.tar.gz"));
    for name in ["packed", "expanded", "nested", "soft", "hard"] {
        assert_works(&result, name);
    }
    assert_zero(&result, "linker", "plain.py` was left out");
    assert_zero(&result, "climber", "leads out of its folder");
    assert_zero(&result, "pipe", "is not a plain file");
    assert_zero(&result, "torn", "`torn.tar` cannot be unpacked");
    assert_zero(&result, "bomb", "limit of 128 MiB");
}

#[test]
fn an_archive_stays_shut_only_beside_a_bot() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/plots/mine.zip", zipped(&[("player.py", BOT)]));
    folder.write("all/plots/plot.py", "print('a chart')");
    folder.write("all/data/player.py", player("", "open('book.zip')"));
    folder.write("all/data/book.zip", zipped(&[("openings.txt", b"")]));
    let result = folder.json(&format!("{GRADE} all"));
    assert_works(&result, "plots");
    assert_works(&result, "data");
    assert!(feedback(student(&result, "data")).contains("`book.zip` was not opened"));
}

#[test]
fn libraries_that_pass_the_limits_are_left_out() {
    let folder = with_rubric(ONE_FLEET);
    let folders = Vec::from_iter((0..10_001).map(|number| format!("env/{number}/")));
    let mut members = Vec::from_iter(folders.iter().map(|name| (name.as_str(), &b""[..])));
    members.extend([("env/pyvenv.cfg", &b""[..]), ("player.py", BOT)]);
    folder.write("all/ada.zip", zipped(&members));
    let result = folder.json(&format!("{GRADE} all"));
    assert_works(&result, "ada");
    assert!(
        feedback(student(&result, "ada"))
            .replace('\\', "/")
            .contains("`ada/env` was left out")
    );
}
