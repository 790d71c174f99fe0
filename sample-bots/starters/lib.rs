//! Internal to Broadside: the bots that `broadside new` writes.
//!
//! A file whose name ends in `.in` loses that ending when written. Cargo would leave a folder that
//! holds a real `Cargo.toml` out of this package.

use std::path::Path;

pub struct Starter {
    /// The language as it is typed, which is also the starter's folder here.
    pub id: &'static str,
    /// The file that its author edits.
    pub strategy: &'static str,
    fleet: &'static str,
    language: &'static str,
    needs: &'static str,
    /// The commands that run it on `input.jsonl` under a debugger.
    pub debugger: &'static str,
    sources: &'static [(&'static str, &'static str)],
}

macro_rules! starter {
    ($id:literal, $language:literal, $needs:literal, $debugger:literal,
     [$strategy:literal, $fleet:literal, $($file:literal),*]) => {
        Starter {
            id: $id,
            strategy: $strategy,
            fleet: $fleet,
            language: $language,
            needs: $needs,
            debugger: $debugger,
            sources: &[
                ($strategy, include_str!(concat!($id, "/", $strategy))),
                ($fleet, include_str!(concat!($id, "/", $fleet))),
                $(($file, include_str!(concat!($id, "/", $file)))),*
            ],
        }
    };
}

#[rustfmt::skip]
pub const STARTERS: [Starter; 9] = [
    starter!("python", "Python", "Python 3.9 or later",
        "python -m pdb main.py --input input.jsonl",
        ["strategy.py", "fleet.py", "main.py", "game.py", "debug.py", "options.py", "referee.py",
         "replies.py"]),
    starter!("javascript", "JavaScript", "Node.js 18 or later",
        "node inspect main.js --input input.jsonl",
        ["strategy.js", "fleet.js", "main.js", "game.js", "random.js", "debug.js", "options.js",
         "referee.js", "replies.js", "package.json"]),
    starter!("typescript", "TypeScript", "Node.js 22.13 or later (or an older one, and `tsc`)",
        "node inspect main.ts --input input.jsonl    # with Node.js 22.18 or later",
        ["strategy.ts", "fleet.ts", "main.ts", "game.ts", "random.ts", "debug.ts", "options.ts",
         "referee.ts", "replies.ts", "node.d.ts", "package.json", "tsconfig.json"]),
    starter!("java", "Java", "a JDK of version 17 or later",
        "javac -g -d classes *.java\njdb -classpath classes Main --input input.jsonl",
        ["Strategy.java", "Fleet.java", "Main.java", "Json.java", "Rules.java", "Cell.java",
         "Ship.java", "OwnShip.java", "Order.java", "Salvo.java", "Report.java", "Turn.java",
         "EndListener.java", "Debug.java", "Options.java", "Referee.java"]),
    starter!("csharp", "C#", "the .NET SDK 8 or later",
        "dotnet run -- --input input.jsonl    # the same without a debugger",
        ["Strategy.cs", "Fleet.cs", "Program.cs", "Game.cs", "Debug.cs", "Options.cs",
         "Bot.csproj"]),
    starter!("c", "C", "GCC or Clang",
        "cc -g -o bot *.c -lm\ngdb --args ./bot --input input.jsonl",
        ["strategy.c", "fleet.c", "strategy.h", "fleet.h", "main.c", "game.c", "game.h", "json.c",
         "json.h", "debug.c", "debug.h", "options.c", "options.h", "referee.c", "referee.h",
         "turn.h"]),
    starter!("cpp", "C++", "GCC or Clang",
        "c++ -std=c++17 -g -o bot main.cpp\ngdb --args ./bot --input input.jsonl",
        ["strategy.hpp", "fleet.hpp", "main.cpp", "game.hpp", "json.hpp", "debug.hpp",
         "options.hpp", "referee.hpp"]),
    starter!("rust", "Rust", "Rust 1.63 or later, with Cargo",
        "cargo build\nrust-gdb --args target/debug/bot --input input.jsonl",
        ["src/strategy.rs", "src/fleet.rs", "src/main.rs", "src/game.rs", "src/json.rs",
         "src/random.rs", "src/debug.rs", "src/options.rs", "src/referee.rs", "Cargo.toml.in"]),
    starter!("go", "Go", "Go 1.18 or later",
        "dlv debug -- --input input.jsonl",
        ["strategy.go", "fleet.go", "main.go", "game.go", "debug.go", "options.go", "referee.go",
         "go.mod"]),
];

impl Starter {
    /// The starter that the bot in `folder` seems to be made from, by this release or an earlier.
    pub fn of_folder(folder: &Path) -> Option<&'static Starter> {
        let has = |file| folder.join(file).is_file();
        STARTERS.iter().find(|it| has(it.strategy) && has(it.fleet))
    }

    /// Each file's path within the bot's folder, and its text.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let readme = include_str!("README.md.in")
            .replace("{language}", self.language)
            .replace("{strategy}", self.strategy)
            .replace("{debugger}", self.debugger)
            .replace("{needs}", self.needs);
        let sources = self.sources.iter();
        sources
            .map(|(path, text)| (path.trim_end_matches(".in"), (*text).to_owned()))
            .chain([("README.md", readme)])
            .collect()
    }
}
