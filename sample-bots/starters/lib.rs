//! Internal to Broadside: the bots that `broadside new` writes.
//!
//! A file whose name ends in `.in` loses that ending when written. Cargo would leave a folder that
//! holds a real `Cargo.toml` out of this package.

pub struct Starter {
    /// The language as it is typed, which is also the starter's folder here.
    pub id: &'static str,
    /// The file that its author edits.
    pub strategy: &'static str,
    language: &'static str,
    needs: &'static str,
    sources: &'static [(&'static str, &'static str)],
}

macro_rules! starter {
    ($id:literal, $language:literal, $needs:literal, [$strategy:literal $(, $file:literal)*]) => {
        Starter {
            id: $id,
            strategy: $strategy,
            language: $language,
            needs: $needs,
            sources: &[
                ($strategy, include_str!(concat!($id, "/", $strategy))),
                $(($file, include_str!(concat!($id, "/", $file)))),*
            ],
        }
    };
}

#[rustfmt::skip]
pub const STARTERS: [Starter; 7] = [
    starter!("python", "Python", "Python 3.9 or later",
        ["strategy.py", "main.py", "game.py", "fleet.py", "debug.py", "options.py", "referee.py",
         "replies.py"]),
    starter!("javascript", "JavaScript", "Node.js 18 or later",
        ["strategy.js", "main.js", "game.js", "fleet.js", "random.js", "package.json"]),
    starter!("java", "Java", "a JDK of version 17 or later",
        ["Strategy.java", "Main.java", "Json.java", "Fleet.java", "Rules.java", "Cell.java",
         "Ship.java", "OwnShip.java", "Order.java", "Salvo.java", "Report.java"]),
    starter!("c", "C", "GCC or Clang",
        ["strategy.c", "strategy.h", "main.c", "game.c", "game.h", "fleet.c", "fleet.h",
         "json.c", "json.h"]),
    starter!("cpp", "C++", "GCC or Clang",
        ["strategy.hpp", "main.cpp", "game.hpp", "fleet.hpp", "json.hpp"]),
    starter!("rust", "Rust", "Rust with Cargo",
        ["src/strategy.rs", "src/main.rs", "src/game.rs", "src/fleet.rs", "src/json.rs",
         "src/random.rs", "Cargo.toml.in"]),
    starter!("go", "Go", "Go 1.18 or later",
        ["strategy.go", "main.go", "game.go", "fleet.go", "go.mod"]),
];

impl Starter {
    /// Each file's path within the bot's folder, and its text.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let readme = include_str!("README.md.in")
            .replace("{language}", self.language)
            .replace("{strategy}", self.strategy)
            .replace("{needs}", self.needs);
        let sources = self.sources.iter();
        sources
            .map(|(path, text)| (path.trim_end_matches(".in"), (*text).to_owned()))
            .chain([("README.md", readme)])
            .collect()
    }
}
