use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::*;
use crate::support::files_under;

fn with_run() -> Folder {
    let folder = Folder::new();
    folder.json("match builtin:random builtin:random --games 1 --out run");
    folder
}

#[test]
fn a_page_that_cannot_be_written_leaves_the_old_one() {
    let folder = with_run();
    let page = folder.write("site/page.html", "the old page");
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        r#"ulimit -f 16; exec "$0" report run --html site/page.html"#,
    ]);
    limited.arg(env!("CARGO_BIN_EXE_broadside"));
    limited.current_dir(folder.path(""));
    Running::start(limited).finish().exits(3);
    assert_eq!(folder.read("site/page.html"), "the old page");
    assert_eq!(files_under(&folder.path("site")), [page]);
}

#[test]
fn a_page_keeps_its_permissions_and_its_links_and_can_go_to_stdout() {
    let folder = with_run();
    let page = folder.write("site/page.html", "");
    fs::set_permissions(&page, Permissions::from_mode(0o640)).unwrap();
    symlink("site/page.html", folder.path("old")).unwrap();
    symlink("site/new.html", folder.path("new")).unwrap();
    let printed = folder.run("report run --html /dev/stdout").exits(0);
    let html = printed.prints("</html>").stdout;
    for (link, file) in [("old", "site/page.html"), ("new", "site/new.html")] {
        folder.run(&format!("report run --html {link}")).exits(0);
        assert!(folder.path(link).is_symlink() && folder.read(file) == html);
    }
    let mode = |file: &str| folder.path(file).metadata().unwrap().permissions().mode();
    folder.write("usual", "");
    assert_eq!(mode("site/page.html") & 0o777, 0o640);
    assert_eq!(mode("site/new.html"), mode("usual"));
}
