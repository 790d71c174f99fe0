//! Files of house rules. One that is accepted must print, read back and have a legal fleet.
#![no_main]

use broadside_rules::{Fleet, Key, Rules};
use broadside_text::settings_file::Section;

fn read(text: &str) -> Option<Rules> {
    Rules::from_file(&Section::parse("fuzz.toml", text).ok()?, "fuzz").ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(rules) = read(text) {
        assert_eq!(read(&rules.to_toml()).as_ref(), Some(&rules));
        let fleet = rules.random_fleet(&mut Key::from_seed("fuzz").dice());
        Fleet::new(&rules, fleet.berths().to_vec()).unwrap();
    }
});
