//! Python projects that are more than a script with its modules beside it.

use crate::Bots;

const AIM: &str = "WORD = 'right'";

fn program(import: &str) -> String {
    format!(
        "{import}\nimport sys\nif __name__ == '__main__':\n sys.stdin.read(); print(WORD, *sys.argv[1:])"
    )
}

#[test]
fn a_package_runs_wherever_it_lies_and_however_it_imports() {
    for folder in ["é s/navy", "é s/src/navy", "é s/v1.2/navy"] {
        for import in [
            "from .aim import WORD",
            "from navy.aim import WORD",
            "from navy import aim; WORD = aim.WORD",
        ] {
            for init in ["__init__.py", "notes.txt"] {
                let bots = Bots::with(&[
                    "é s/pyproject.toml: [project]\nname = 'navy'",
                    &format!("{folder}/{init}:"),
                    &format!("{folder}/aim.py: {AIM}"),
                    &format!("{folder}/__main__.py: {}", program(import)),
                ]);
                bots.assert_prints("é s -x", "right -x");
                bots.assert_prints(folder, "right");
                assert_eq!(
                    bots.output(&format!("{folder}/__main__.py"), false),
                    "right"
                );
            }
        }
    }
}

#[test]
fn other_layouts_find_their_modules() {
    let at = |file, import| format!("{file}: {}", program(import));
    let aim = |file| format!("{file}: {AIM}");
    let projects: [&[&str]; 9] = [
        &[
            &at("s/main.py", "from navy.aim import WORD"),
            &aim("s/src/navy/aim.py"),
        ],
        &[
            &at("s/src/main.py", "from src.aim import WORD"),
            &aim("s/src/aim.py"),
        ],
        &[
            &at("s/app/main.py", "from common.aim import WORD"),
            &aim("s/common/aim.py"),
        ],
        &[
            &at("s/navy/ui/cli.py", "from ..aim import WORD"),
            &aim("s/navy/aim.py"),
            "s/navy/__init__.py:",
        ],
        &[
            &at("s/navy/navy.py", "from navy.aim import WORD"),
            &aim("s/navy/aim.py"),
            "s/navy/__init__.py:",
        ],
        &[
            &at("s/navy/cli.py", "from navy.aim import WORD"),
            "s/navy/aim.py: from navy import *\nWORD = 'right'",
            "s/navy/__init__.py:",
        ],
        // The package was renamed.
        &[
            &at("s/__main__.py", "from navy.aim import WORD"),
            &aim("s/aim.py"),
            "s/__init__.py:",
        ],
        // The package and one of its modules have the names of standard ones.
        &[
            &at(
                "s/random/__main__.py",
                "from .types import WORD\nfrom random import choice",
            ),
            &aim("s/random/types.py"),
            "s/random/__init__.py:",
        ],
        &[
            "s/pyproject.toml: [project.scripts]\r\nnavy = 'navy:main'\r\n",
            "s/src/navy/__init__.py: from .aim import WORD\ndef main():\n print(WORD)",
            &aim("s/src/navy/aim.py"),
        ],
    ];
    for files in projects {
        let bots = Bots::with(files);
        assert_eq!(bots.output("s", false), "right", "{files:?}");
        bots.assert_prints("s", "right");
    }
}

#[test]
fn a_script_that_works_alone_is_started_as_one() {
    let bots = Bots::with(&[
        &format!(
            "random/main.py: {}",
            program("import random, json.decoder\nfrom aim import WORD")
        ),
        &format!("random/aim.py: {AIM}"),
    ]);
    assert_eq!(bots.launch("random", false).args.len(), 1);
}

#[test]
fn python_runs_a_module_by_its_name() {
    for folder in ["navy", "src/navy"] {
        let bots = Bots::with(&[
            &format!("{folder}/__init__.py:"),
            &format!("{folder}/aim.py: {AIM}"),
            &format!("{folder}/__main__.py: {}", program("from .aim import WORD")),
            "bot.toml: run = 'python -m navy'",
        ]);
        bots.assert_prints("python3 -m navy 3", "right 3");
        bots.assert_prints("./ 3", "right 3");
        assert_eq!(bots.source("python3 -m navy").files(), [bots.path(folder)]);
    }
}
