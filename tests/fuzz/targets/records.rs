//! Records, read as `standings`, `replay` and `verify` read them.
#![no_main]

use broadside_analysis::verify;
use broadside_analysis::{Standings};
use broadside_matches::{Tally, Rerun, RunFolder, SavedRun};

/// Mends each line's checksum, or no change would get past it.
fn resealed(text: &str) -> String {
    let reseal = |line: &str| match line.rsplit_once(r#","crc""#) {
        Some((body, _)) => format!(
            "{body},\"crc\":\"{:08x}\"}}\n",
            crc32fast::hash(body.as_bytes())
        ),
        None => line.to_owned(),
    };
    text.split_inclusive('\n').map(reseal).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("record.jsonl"), resealed(text)).unwrap();
    let Ok(saved) = SavedRun::open(&RunFolder::at(folder.path())) else {
        return;
    };
    if let Ok(ledger) = Tally::of(&saved) {
        serde_json::to_string(&Standings::new(saved.plan(), &ledger)).unwrap();
    }
    let _ = verify(&saved);
    let _ = saved.for_each_game(|game| {
        Rerun::new(game.plan, game.fixture, &game.record()?)
            .input_for(0)
            .map(drop)
    });
});
