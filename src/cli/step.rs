//! `step`: prints the next board.

use std::path::PathBuf;

use clap::Args;

use super::help::TrimHelp;
use super::options::check_size;
use super::symbol_flags::SymbolFlags;
use super::{terminal, units};
use crate::board::format::{self, Format};
use crate::error::{Error, Result};
use crate::rules::Edges;
use crate::strategy::{Packed, Strategy};
use crate::suite::Asked;

/// Print the next board
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[[0,1,0],[0,1,0],[0,1,0]]' | life-judge step
  life-judge step glider.rle -n 100 --to art
  life-judge step glider.txt --edges wrap --rule B36/S23")]
#[command(values_of("edges", &[Edges::Dead, Edges::Wrap, Edges::Ring]))]
pub(super) struct Step {
    /// A board file in any format, or - for stdin
    #[arg(default_value = "-")]
    board: PathBuf,
    /// Generations to step; 0 only converts the format
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    generations: u64,
    /// The built-in strategy to use [default: packed, or in-place with another rule or edges]
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    #[command(flatten)]
    variant: Asked,
    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    to: Format,
    #[command(flatten)]
    symbols: SymbolFlags,
    /// Threads for a large board [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = units::jobs)]
    jobs: Option<usize>,
}

impl Step {
    pub(super) fn run(self) -> Result<()> {
        let variant = self.variant.for_one_board()?;
        if variant.edges == Edges::None {
            return Err(Error::new(
                "`step` prints a board of a fixed size, so it cannot take --edges none; \
                 give the pattern a margin of dead cells instead",
            ));
        }
        let fastest = if variant.steps_as_life() { Strategy::Packed } else { Strategy::InPlace };
        let strategy = self.strategy.unwrap_or(fastest);
        strategy.check(variant)?;
        let mut board = terminal::read_input(&self.board)
            .and_then(|(bytes, name)| self.symbols.read(variant, &bytes, &name))?;
        check_size(variant, &board)?;
        // Counting the cores reads several files, which a small board need not pay for.
        let threads =
            self.jobs.unwrap_or_else(|| if board.is_legal() { 1 } else { units::cores() });
        if self.generations > 0 {
            strategy.advance(variant, &mut board, self.generations, &Packed::new(threads));
        }
        terminal::print(&match (self.to, self.symbols.symbols()?) {
            (Format::Art, Some(symbols)) => symbols.draw(&board),
            (to, _) => format::write(variant, &board, to),
        })
    }
}
