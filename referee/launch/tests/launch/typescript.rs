//! TypeScript as `tsc --init`, `tsx` and Node itself expect it.

use broadside_launch::Language;

use crate::{Bots, assert_mentions, can_confine, has};

#[test]
fn the_sources_are_built_and_not_what_was_compiled_earlier() {
    let bots = Bots::with(&[
        r#"é s/package.json: {"main": "dist/index.js", "scripts": {"start": "tsc && node dist/index.js"}}"#,
        "é s/tsconfig.json: \u{feff}{\"compilerOptions\": {\r\n// \"target\": \"esnext\",\r\n\
         \"target\": \"es5\", \"moduleResolution\": \"node10\", \"outDir\": \"dist\"}}",
        "é s/src/index.ts: import * as fs from 'fs';\nimport pad from 'pad';\nimport { Board, Cell } from './board';\n\
         const cell: Cell = new Board(4).last;\nconsole.log(pad(cell), fs.readFileSync('book.txt', 'utf8'));",
        "é s/src/board/index.ts: export type Cell = number;\n\
         export class Board { last = this.size - 1; constructor(private size: number) {} }",
        "é s/src/board.test.ts: import 'vitest'; broken(",
        "é s/book.txt: e4",
        "é s/dist/index.js: process.stdin; console.log('stale')",
        "é s/node_modules/pad/index.js: module.exports = (it) => `[${it}]`",
    ]);
    assert_eq!(bots.source("é s").language(), Some(Language::TypeScript));
    if has("tsc") {
        bots.assert_prints("é s", "[3] e4");
        assert_eq!(bots.prepare("é s", false).unwrap().doubt(), None);
    }
    bots.write("é s/bot.toml", "main = 'dist/index.js'");
    assert_eq!(bots.output("é s", false), "stale");
}

#[test]
fn a_module_imports_its_files_by_any_ending() {
    let bots = Bots::with(&[
        "s/main.ts: import { a } from './a.ts';\nimport { b } from './b.js';\nimport { C } from './c';\n\
         for await (const _ of process.stdin);\nconsole.log(a + b + C.Three, process.argv[2]);",
        "s/a.ts: export const a: number = 1;",
        "s/a.js: export const a = 100;",
        "s/b.ts: export const b = 2;",
        "s/c.ts: export enum C { Three = 3 }",
    ]);
    if has("tsc") {
        bots.assert_prints("s x", "6 x");
        assert_eq!(bots.output("s/main.ts x", false), "6 x");
    }
}

#[test]
fn mistakes_are_shown_at_their_lines_in_the_typescript() {
    let bots = Bots::with(&[
        "bad.ts: let a = 1;\nlet b = (;",
        "crash.ts: interface A {\n}\n\nthrow new Error('x');",
    ]);
    if has("tsc") {
        bots.assert_refused("bad.ts", &["does not build", "bad.ts(2,"]);
        assert_mentions(&bots.output("crash.ts", can_confine()), &["crash.ts:4"]);
    }
}
