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
        assert!(
            examples
                .iter()
                .any(|words| words[..2].contains(&name.to_owned())),
            "`{name}` has no example"
        );
        for words in examples {
            let own = words
                .iter()
                .take_while(|word| !["|", ">", "&&"].contains(&word.as_str()));
            if let Err(error) = Cli::try_parse_from(own) {
                panic!("{words:?}: {error}");
            }
        }
    }
}
