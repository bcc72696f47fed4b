//! `step`: prints the next board.

use std::path::PathBuf;

use clap::Args;

use super::{terminal, units};
use crate::board::format::{self, Format};
use crate::error::Result;
use crate::strategy::{Packed, Strategy};

/// Print the next board
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[[0,1,0],[0,1,0],[0,1,0]]' | life-judge step
  life-judge step glider.rle -n 100 --to art")]
pub(super) struct Step {
    /// A board file in any format, or - for stdin
    #[arg(default_value = "-")]
    board: PathBuf,
    /// Generations to step; 0 only converts the format
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    generations: u64,
    /// The built-in strategy to use
    #[arg(long, value_name = "NAME", default_value = "packed")]
    strategy: Strategy,
    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    to: Format,
    /// Threads for a large board [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = units::jobs)]
    jobs: Option<usize>,
}

impl Step {
    pub(super) fn run(self) -> Result<()> {
        let mut board = terminal::read_input(&self.board)
            .and_then(|(bytes, name)| format::read_bytes(&bytes, &name))?;
        // Counting the cores reads several files, which a small board need not pay for.
        let threads =
            self.jobs.unwrap_or_else(|| if board.is_legal() { 1 } else { units::cores() });
        if self.generations > 0 {
            self.strategy.advance(&mut board, self.generations, &Packed::new(threads));
        }
        terminal::print(&format::write(&board, self.to))
    }
}
