//! Nothing saved is lost or spoilt, whatever is done to the files around it.

mod moves;
mod records;
mod whole_files;

use crate::support::{Folder, Running, eventually};

const PLAIN: &str = include_str!("../../bots/plain.py");
const POND: &str = "base = 'classic'\ncolumns = 4\nrows = 4\nfleet = [{ class = 'a', size = 2 }]";
const RUBRIC: &str =
    "rules = 'pond.toml'\n[[item]]\nname = 'Fleets'\nfleets = 2\nzero = 20\nfull = 1\npoints = 10";

/// Starts `line`, in which `class/ada.py` stalls until the file `go` exists.
fn stalled(folder: &Folder, line: &str) -> Running {
    let (waiting, go) = (folder.path("waiting"), folder.path("go"));
    let wait = format!(
        "import os, time\nopen({waiting:?}, 'w')\nfor _ in range(6000):\n    \
         if not os.path.exists({go:?}): time.sleep(0.01)\n"
    );
    folder.write("class/ada.py", wait + PLAIN);
    folder.write("pond.toml", POND);
    folder.write("rubric.toml", RUBRIC);
    let running = folder.start(&format!("{line} --turn-time off --sandbox off --out run"));
    eventually(|| waiting.exists());
    running
}
