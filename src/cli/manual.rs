//! `completions` and `man`, both made from the clap definitions.

use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::{Cli, terminal};
use crate::error::{Error, Result};
use crate::files;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "\
Example:
  life-judge completions bash > ~/.local/share/bash-completion/completions/life-judge")]
pub(super) struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "life-judge", &mut script);
        terminal::print_all([script])
    }
}

/// Print the man page, or write one for each command to a folder
#[derive(Args)]
#[command(after_help = "\
Example:
  life-judge man ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The folder for all pages
    dir: Option<PathBuf>,
}

impl Man {
    pub(super) fn run(self) -> Result<()> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let mut commands = vec![root];
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands().cloned());
            let man = clap_mangen::Man::new(command);
            let mut page = Vec::new();
            man.render(&mut page).expect("writing to memory does not fail");
            let Some(dir) = &self.dir else { return terminal::print_all([page]) };
            std::fs::create_dir_all(dir).map_err(|cause| Error::io("create", dir, cause))?;
            files::write(&dir.join(man.get_filename()), &page)?;
        }
        Ok(())
    }
}
