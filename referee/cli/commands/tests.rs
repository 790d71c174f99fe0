//! The examples in `--help`.

use clap::{CommandFactory, Parser};

use super::Cli;

#[test]
fn every_command_has_an_example_that_parses() {
    let root = Cli::command();
    for command in root.get_subcommands().chain([&root]) {
        let (name, help) = (command.get_name(), command.get_after_help());
        let help = help.map(ToString::to_string).unwrap_or_default();
        let examples = help.lines().filter(|line| line.starts_with("  broadside "));
        let examples: Vec<Vec<String>> = examples.filter_map(shlex::split).collect();
        let is_its_own = |words: &Vec<String>| words[..2].contains(&name.to_owned());
        assert!(examples.iter().any(is_its_own), "`{name}` has no example");
        for words in examples {
            let is_for_shell = |word: &str| ["|", ">", "&&"].contains(&word);
            let own = words.iter().take_while(|word| !is_for_shell(word));
            if let Err(error) = Cli::try_parse_from(own) {
                panic!("{words:?}: {error}");
            }
        }
    }
}
