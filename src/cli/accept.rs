//! `accept`: turns pending snapshots into accepted ones.

use std::path::PathBuf;

use clap::Args;

use super::terminal;
use crate::error::Result;
use crate::{snapshot, text};

/// Accept pending snapshots
#[derive(Args)]
#[command(after_help = "\
Example:
  life-judge run cases/ --snapshots snapshots/
  life-judge accept snapshots/")]
pub(super) struct Accept {
    /// The folder with the .snap.new files
    #[arg(default_value = "snapshots")]
    dir: PathBuf,
}

impl Accept {
    pub(super) fn run(self) -> Result<()> {
        let accepted = snapshot::accept(&self.dir)?;
        if accepted.is_empty() {
            return terminal::print("No snapshot is pending.\n");
        }
        terminal::print_all(accepted.iter().map(|(path, verdict)| {
            let pins = verdict
                .as_ref()
                .map(|verdict| format!(", which pins a failing verdict: {verdict}"))
                .unwrap_or_default();
            format!("{}\n", text::one_line(&format!("Accepted {}{pins}", path.display())))
        }))
    }
}
