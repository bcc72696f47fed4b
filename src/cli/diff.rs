//! `diff`: judges output that was already captured.

use std::path::{Path, PathBuf};

use clap::Args;

use super::help::TrimHelp;
use super::options::check_size;
use super::output::Output;
use super::symbol_flags::SymbolFlags;
use super::{applies, terminal, units};
use crate::board::{Board, format};
use crate::candidate::CommandOptions;
use crate::error::{Error, Result};
use crate::outcome::Status;
use crate::rules::{Edges, Variant};
use crate::runner;
use crate::suite::Asked;

/// Judge a program's captured stdout
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge diff board.txt output.txt
  ./life < board.txt | life-judge diff board.txt -")]
#[command(
    more_formats(&[], &[]),
    values_of("edges", &[Edges::Dead, Edges::Wrap, Edges::Ring, Edges::None])
)]
pub(super) struct Diff {
    /// The board that the program was given, or - for stdin
    board: PathBuf,
    /// What it printed, or - for stdin
    #[arg(value_name = "OUTPUT")]
    captured: PathBuf,
    /// Take the last board printed, whatever text is around it
    #[arg(long)]
    lenient: bool,
    /// The output is the board after N generations
    #[arg(long, value_name = "N", value_parser = units::steps)]
    steps: Option<u64>,
    #[command(flatten)]
    symbols: SymbolFlags,
    #[command(flatten)]
    variant: Asked,
    #[command(flatten)]
    output: Output,
}

impl Diff {
    pub(super) fn run(self) -> Result<Status> {
        if self.board == Path::new("-") && self.captured == Path::new("-") {
            return Err(Error::new("only one of BOARD and OUTPUT can be - for stdin"));
        }
        self.output.check(&[self.board.clone(), self.captured.clone()], &[])?;
        let variant = Variant { steps: self.steps, ..self.variant.for_one_board()? };
        let (bytes, name) = terminal::read_input(&self.board)?;
        let board = match variant.edges {
            Edges::None if self.lenient => return Err(applies::not_on_plane(applies::LENIENT)),
            Edges::None => format::read_pairs(&bytes, &name)?,
            _ => self.symbols.read(variant, &bytes, &name)?,
        };
        let board = if variant.edges == Edges::Ring { inside_ring(&board, &name)? } else { board };
        check_size(variant, &board)?;
        let (captured, captured_name) = terminal::read_input(&self.captured)?;
        let options = CommandOptions {
            lenient: self.lenient,
            symbols: self.symbols.symbols()?,
            ..CommandOptions::default()
        };
        let outcome =
            runner::judge_output(variant, &board, name, &captured, captured_name, options);
        self.output.deliver(&outcome)?;
        Ok(outcome.status())
    }
}

fn inside_ring(given: &Board, name: &str) -> Result<Board> {
    let inside = given.without_ring().filter(|_| given.has_dead_ring());
    inside.ok_or_else(|| {
        Error::new(format!(
            "{name}: --edges ring needs a board with a ring of dead cells around it"
        ))
    })
}
