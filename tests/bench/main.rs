//! `cargo bench [-- PART…]`, on Linux with a C compiler. `docs/performance.md` explains the figures.

mod class;
mod crowd;
mod endurance;
mod imports;
mod ladder;
mod release;
mod rig;
mod scale;
mod speed;
mod tune;

use rig::Rig;

type Part = (&'static str, fn(&Rig));

const PARTS: &[Part] = &[
    ("replies", speed::replies),
    ("sandbox", speed::sandbox),
    ("start", speed::start),
    ("python", speed::python),
    ("imports", imports::imports),
    ("memory", endurance::memory),
    ("soak", endurance::soak),
    ("clock", endurance::clock),
    ("class", class::class),
    ("failed-import", class::failed_import),
    ("release", release::release),
    ("crowd", crowd::crowd),
    ("report", scale::report),
    ("shard", scale::shard),
    ("ladder", ladder::ladder),
    ("coach", scale::coach),
    ("tune", tune::tune),
];

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let names: Vec<&str> = PARTS.iter().map(|(name, _)| *name).collect();
    assert!(
        wanted.iter().all(|name| names.contains(&name.as_str())),
        "the parts are {names:?}"
    );
    // `cargo test --all-targets` runs this too, unoptimised and without `--bench`.
    if std::env::args().any(|word| word == "--bench") {
        let other = std::env::var_os("BROADSIDE_BENCH_BINARY");
        let rig = Rig::new(
            other
                .unwrap_or(env!("CARGO_BIN_EXE_broadside").into())
                .into(),
        );
        for (name, part) in PARTS {
            if wanted.is_empty() || wanted.iter().any(|word| word == name) {
                println!("\n{name}");
                part(&rig);
            }
        }
    }
}
