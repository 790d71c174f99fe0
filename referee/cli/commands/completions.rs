use broadside_matches::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::exit::Exit;
use crate::output;

/// Print a script with which a shell completes commands and flags
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside completions bash > ~/.local/share/bash-completion/completions/broadside
  broadside completions fish > ~/.config/fish/completions/broadside.fish")]
pub struct Completions {
    /// The shell that will read it
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "broadside", &mut script);
        output::print_raw(&script).map(|()| Exit::Done)
    }
}
