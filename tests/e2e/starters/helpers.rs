//! What a starter gives its strategy, and what it forgives.

use std::fs::File;
use std::process::{Output, Stdio};

use broadside_launch::Language;
use broadside_starters::STARTERS;
use serde_json::{Value, json};

use super::launch;
use crate::support::{Folder, lacks};

/// Code that uses every helper. Each piece goes after the first line that holds its anchor.
fn insertions(language: &str) -> &'static [(&'static str, &'static str)] {
    match language {
        "python" => &[
            (
                "import random",
                "import debug\nfrom game import current_turn as t\nfrom options import option",
            ),
            (
                "A turn with moored",
                r#"        print({"noise"})
        debug.heat({"a1": 0.25, Cell(1, 0): float("nan"), Cell(-1, 0): 1})
        debug.figure("sum", t.number + t.ms + t.free_ms + self.rules.max_turns + option("--x", 0.0))
        debug.figure("infinite", float("inf"))
        debug.text("\"\\\t")
        debug.text("a" + "😀" * 30000)"#,
            ),
            (
                "The game ended",
                r#"        print("ended", outcome, reason)"#,
            ),
        ],
        "javascript" | "typescript" => &[
            (
                "import { Random }",
                r#"import * as debug from "./debug.EXT"; import { option } from "./options.EXT";
                import { currentTurn as t } from "./game.EXT";"#,
            ),
            (
                "  fire(shots",
                r#"console.log({ noise: 1 });
                debug.heat({ column: 0, row: 0 }, 0.25); debug.heat({ column: 1, row: 0 }, NaN); debug.heat({ column: -1, row: 0 }, 1);
                debug.figure("sum", t.number + t.ms + t.freeMs + this.rules.max_turns + option("--x", 0));
                debug.figure("infinite", Infinity);
                debug.text("\"\\\t"); debug.text("a" + "😀".repeat(30000));"#,
            ),
            ("  onEnd(", r#"console.log("ended", _outcome, _reason);"#),
        ],
        "java" => &[
            (
                "List<Cell> fire(",
                r#"System.out.println("{noise}"); Turn t = Turn.current();
                Debug.heat(Fleet.allBerths(rules).get(0).get(0), 0.25); Debug.heat(new Cell(1, 0), Double.NaN); Debug.heat(new Cell(-1, 0), 1);
                Debug.figure("sum", t.number() + t.ms() + t.freeMs() + rules.maxTurns() + Options.number("--x", 0));
                Debug.figure("infinite", 1 / 0.0);
                Debug.text("\"\\\t"); Debug.text("a" + "😀".repeat(30000));"#,
            ),
            (
                "void onEnd(",
                r#"System.out.println("ended " + outcome + " " + reason);"#,
            ),
        ],
        "c" => &[
            ("#include \"turn.h\"", "#include <math.h>"),
            (
                "void fire(",
                r#"puts("{noise}"); Turn t = current_turn();
                debug_heat((Cell){0, 0}, 0.25); debug_heat((Cell){1, 0}, NAN); debug_heat((Cell){-1, 0}, 1);
                debug_figure("sum", t.number + t.ms + t.free_ms + rules->max_turns + option_number("--x", 0));
                debug_figure("infinite", INFINITY);
                debug_text("\"\\\t"); for (int i = 0; i < 30000; i++) debug_text("a%s", "😀😀😀");"#,
            ),
            (
                "void on_end(",
                r#"printf("ended %s %s\n", outcome, reason);"#,
            ),
        ],
        "cpp" => &[
            (
                "Cells fire(",
                r#"std::cout << "{noise}\n"; using T = CurrentTurn;
                Debug::heat({0, 0}, 0.25); Debug::heat({1, 0}, NAN); Debug::heat({-1, 0}, 1);
                Debug::figure("sum", T::number + T::ms + T::free_ms + rules_.max_turns + options::number("--x", 0));
                Debug::figure("infinite", INFINITY);
                Debug::text("\"\\\t"); for (int i = 0; i < 30000; i++) Debug::text("a😀😀😀");"#,
            ),
            (
                "void on_end(",
                r#"std::printf("ended %s %s\n", outcome.c_str(), reason.c_str());"#,
            ),
        ],
        "rust" => &[
            (
                "fn fire(",
                r#"println!("{{noise}}"); use crate::{debug, options::option}; let t = crate::game::Turn::current();
                for (column, value) in [(0, 0.25), (1, f64::NAN), (99, 1.0)] { debug::heat(Cell { column, row: 0 }, value); }
                debug::figure("sum", (t.number + t.ms + t.free_ms + self.rules.max_turns) as f64 + option("--x", 0.0));
                debug::figure("infinite", f64::INFINITY);
                debug::text("\"\\\t"); debug::text(format!("a{}", "😀".repeat(30000)));"#,
            ),
            ("fn on_end(", r#"println!("ended {_outcome} {_reason}");"#),
        ],
        "go" => &[
            (
                "import \"math/rand\"",
                r#"import ("fmt"; "math"; "strings")"#,
            ),
            (
                ") Fire(",
                r#"fmt.Println("{noise}"); t := CurrentTurn
                DebugHeat(Cell{0, 0}, 0.25); DebugHeat(Cell{1, 0}, math.NaN()); DebugHeat(Cell{-1, 0}, 1)
                DebugFigure("sum", float64(t.Number+t.Ms+t.FreeMs+s.rules.MaxTurns)+Option("--x", 0))
                DebugFigure("infinite", math.Inf(1))
                DebugText("\"\\\t"); DebugText("a" + strings.Repeat("😀", 30000))"#,
            ),
            (") OnEnd(", r#"fmt.Println("ended", outcome, reason)"#),
        ],
        "csharp" => &[
            (
                "int wanted =",
                r#"Console.WriteLine("{noise}"); var t = Turn.Current;
                Debug.Heat(new(0, 0), 0.25); Debug.Heat(new(1, 0), double.NaN); Debug.Heat(new(-1, 0), 1);
                Debug.Figure("sum", t.Number + t.Ms + t.FreeMs + rules.MaxTurns + Options.Number("--x", 0));
                Debug.Figure("infinite", double.PositiveInfinity);
                Debug.Text("\"\\\t"); Debug.Text("a" + string.Concat(Enumerable.Repeat("😀", 30000)));"#,
            ),
            (
                "void OnEnd(",
                r#"Console.WriteLine($"ended {outcome} {reason}");"#,
            ),
        ],
        _ => panic!("no code uses the helpers of {language}"),
    }
}

/// Writes a starter as `ada`, with code inserted into its strategy. False if it could not run.
pub fn write_changed(folder: &Folder, language: &str, insertions: &[(&str, &str)]) -> bool {
    folder.run(&format!("new {language} ada")).exits(0);
    let starter = STARTERS.iter().find(|it| it.id == language).unwrap();
    let path = format!("ada/{}", starter.strategy);
    let extension = path.rsplit('.').next().unwrap();
    let mut lines = Vec::from_iter(folder.read(&path).lines().map(String::from));
    for (anchor, code) in insertions {
        let line = lines.iter_mut().find(|line| line.contains(anchor));
        let (line, code) = (line.expect(anchor), code.replace("EXT", extension));
        *line = match line.replace("/*", "").replace("*/", "").strip_suffix('}') {
            Some(open) => format!("{open}\n{code}\n}}"),
            None => format!("{line}\n{code}"),
        };
    }
    folder.write(&path, lines.join("\n"));
    !lacks(language.parse::<Language>().unwrap().require_toolchain())
}

pub fn helpers_work(language: &str) {
    let folder = Folder::new();
    if !write_changed(&folder, language, insertions(language)) {
        return;
    }
    let mut rules = folder.json("rules classic")["rules"].take();
    rules["fleet"][0]["class"] = "frégate € 😀".into();
    rules["max_turns"] = 40.into();
    let messages = [
        json!({"type": "start", "turn_ms": 500, "seed": 1, "secret": "ab".repeat(16), "rules": rules}),
        json!({"type": "place", "ms": 1}),
        json!({"type": "turn", "turn": 3, "shots": 1, "ms": 6000}),
        json!({"type": "identify", "ms": 1}),
        json!({"type": "end", "outcome": "draw", "place": 1, "reason": "turn_limit"}),
    ];
    let input = String::from_iter(messages.map(|message| format!("{message}\n")));
    let run = |arguments: &[&str], stdin: Stdio| -> Output {
        let (mut bot, _kept) = launch(&folder, "ada");
        bot.args(arguments).stdin(stdin).output().unwrap()
    };
    let stdin = File::open(folder.write("input", &input)).unwrap();
    let output = run(&["--x", "0.5"], stdin.into());
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    assert!(
        log.contains("noise") && log.contains("ended draw turn_limit"),
        "{log}"
    );
    assert_shows_its_thinking(str::from_utf8(&output.stdout).unwrap());

    let saved = format!("\u{feff}{}\r\n", input.replace('\n', "\r\n"));
    let wide = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(saved.encode_utf16().flat_map(bytes));
    let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
    for bytes in [input.as_bytes(), saved.as_bytes(), &little, &big] {
        let file = folder.write("saved input", bytes);
        let again = run(
            &["--input", file.to_str().unwrap(), "--x", "0.5"],
            Stdio::null(),
        );
        assert!(
            again.status.success() && again.stdout == output.stdout,
            "{again:?}"
        );
    }
    let missing = run(&["--input", "absent"], Stdio::null());
    let said = String::from_utf8_lossy(&missing.stderr);
    assert!(said.starts_with("cannot read absent"), "{said}");
}

fn assert_shows_its_thinking(stdout: &str) {
    assert!(stdout.len() < 1 << 16);
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let [fleet, salvo, identification] = &Vec::from_iter(stdout.lines().map(parse))[..] else {
        panic!("{stdout}")
    };
    assert_eq!(fleet["ships"][0]["class"], "frégate € 😀");
    assert_eq!(
        (fleet.get("debug"), identification.get("debug")),
        (None, None)
    );
    let debug = &salvo["debug"];
    assert_eq!(debug["heat"], json!({"a1": 0.25}));
    assert_eq!(debug["figures"], json!({"sum": 6543.5}));
    assert!(debug["text"].as_str().unwrap().starts_with("\"\\\t\na😀"));
}
