use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{ladder, player};
use crate::support::{Folder, files_under};

/// The address of the page of `student`, inside the site.
pub fn link(folder: &Folder, student: &str) -> String {
    let list = folder.read("term/links.csv");
    let row = list
        .lines()
        .find(|row| row.split(',').nth(1) == Some(student))
        .unwrap();
    row[row.find("private/").unwrap()..].into()
}

/// A page of the site, followed by all that is packed in it.
pub fn text_of(folder: &Folder, page: &str) -> String {
    let page = folder.read(&format!("www/{page}"));
    let (_, parts) = page
        .split_once("id=\"parts\" type=\"application/json\">")
        .unwrap();
    let parts: BTreeMap<String, String> =
        serde_json::from_str(parts.split_once("</script>").unwrap().0).unwrap();
    let unpacked = |part| {
        miniz_oxide::inflate::decompress_to_vec(&BASE64_STANDARD.decode(part).unwrap()).unwrap()
    };
    page + &String::from_utf8(parts.into_values().flat_map(unpacked).collect()).unwrap()
}

fn times(folder: &Folder) -> BTreeMap<PathBuf, SystemTime> {
    let files = files_under(&folder.path("www")).into_iter();
    files
        .map(|it| (it.clone(), it.metadata().unwrap().modified().unwrap()))
        .collect()
}

#[test]
fn each_page_holds_only_what_its_reader_may_see() {
    let folder = ladder("ada.py bob.py builtin:hunter");
    folder.write("ada.py", player("raise Exception('slip of ada')"));
    folder.run("ladder add term ada.py").exits(1);
    folder.run("ladder run term --matches 6").exits(0);
    folder
        .run("report term --site www")
        .exits(0)
        .says("public repository");
    let [ada, bob] = ["ada", "bob"].map(|name| link(&folder, name));
    let input = folder.run("replay term --game 1.1 --input-for ada").stdout
        + &folder.run("replay term --game 1.1 --input-for bob").stdout;
    let secret = &input.split_once("\"secret\":\"").unwrap().1[..32];
    let words = [
        "log of ada",
        "slip of ada",
        "log of bob",
        "the-seed",
        secret,
        &ada[8..],
        &bob[8..],
    ];
    for (page, own) in [
        ("index.html", &words[..0]),
        (&ada, &words[..2]),
        (&bob, &words[2..3]),
    ] {
        let text = text_of(&folder, page);
        assert_eq!(
            Vec::from_iter(words.into_iter().filter(|it| text.contains(it))),
            own,
            "{page}"
        );
    }
    assert!(text_of(&folder, &ada).contains("\"advice\""));
    assert_eq!(files_under(&folder.path("www")).len(), 4);
}

#[test]
fn only_what_changed_is_written_and_an_address_lasts_until_it_is_renewed() {
    let folder = ladder("ada.py bob.py");
    folder.run("ladder run term --matches 2").exits(0);
    folder
        .run("report term --site www --url https://example.edu/ships/")
        .exits(0);
    let (before, links, old) = (
        times(&folder),
        folder.read("term/links.csv"),
        link(&folder, "ada"),
    );
    assert!(links.contains(&format!("ada,ada,,https://example.edu/ships/{old}")));
    folder
        .run("report term --site www")
        .exits(0)
        .says("wrote 0 files");
    assert_eq!(times(&folder), before);
    folder.write("ada.py", "exit()");
    folder.run("ladder add term ada.py").exits(1);
    folder
        .run("report term --site www")
        .exits(0)
        .says("wrote 1 file ");
    assert_eq!(folder.read("term/links.csv"), links);
    folder.run("report term --site www --renew ada").exits(0);
    assert!(link(&folder, "ada") != old && !folder.path("www").join(old).exists());
    assert!(links.contains(&link(&folder, "bob")));
    folder
        .run("report term --site www --renew adda")
        .exits(2)
        .says("did you mean `ada`");
    folder
        .run("report term --site .")
        .exits(2)
        .says("the run's own folder");
}

#[test]
fn in_a_season_each_page_follows_its_bot_through_a_change_of_the_field() {
    let folder = ladder("ada.py");
    std::fs::remove_dir_all(folder.path("term")).unwrap();
    folder
        .run("league ada.py bob.py --rules pond.toml --games 2 --out term")
        .exits(0);
    folder
        .run("league builtin:random bob.py ada.py --out term")
        .exits(0);
    folder.run("report term --site www").exits(0);
    let page = text_of(&folder, &link(&folder, "bob"));
    assert!(page.contains("log of bob") && !page.contains("log of ada"));
}
