//! How the time to get a bot ready grows with the number of its files.

use std::fs;

use crate::rig::{Rig, compare};

pub fn imports(rig: &Rig) {
    let microseconds_a_file = |files: usize| {
        let folder = rig.path(&format!("chain-{files}"));
        fs::create_dir_all(&folder).unwrap();
        for number in 0..files {
            // The bot forfeits at once, so that Python follows none of the imports.
            let text = format!("raise SystemExit\nimport m{}\n", number + 1);
            fs::write(folder.join(format!("m{number}.py")), text).unwrap();
        }
        let line = format!("match chain-{files}/m0.py builtin:random --games 1");
        move || rig.run(&line).seconds * 1e6 / files as f64
    };
    compare(
        "time for each file, a chain of 2,000 imports ÷ one of 500",
        "µs",
        microseconds_a_file(2_000),
        microseconds_a_file(500),
    );
}
