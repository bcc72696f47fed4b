//! `--dead` and `--live`.

use clap::Args;

use crate::board::Board;
use crate::board::format::{self, Symbols};
use crate::error::{Error, Result};
use crate::rules::Variant;

#[derive(Args)]
pub(super) struct SymbolFlags {
    /// How a dead cell is written in art, in and out [default: .]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = symbol)]
    dead: Option<String>,
    /// How a live cell is written in art, in and out [default: #]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = symbol)]
    live: Option<String>,
}

fn symbol(text: &str) -> Result<String, String> {
    if text.is_empty() || text.contains(|c: char| c.is_control() && c != '\t') {
        return Err(
            "expected one or more characters on one line; for a blank cell, write ' '".into()
        );
    }
    Ok(text.into())
}

impl SymbolFlags {
    pub(super) fn symbols(&self) -> Result<Option<Symbols>> {
        if self.dead.is_none() && self.live.is_none() {
            return Ok(None);
        }
        let dead = self.dead.as_deref().unwrap_or(".");
        let live = self.live.as_deref().unwrap_or("#");
        if dead.trim() == live.trim() {
            return Err(Error::new(format!(
                "a dead cell is `{dead}` and a live one `{live}`, which cannot be told apart; \
                 give both --dead and --live"
            )));
        }
        Ok(Some(Symbols::new(dead, live)))
    }

    /// Reads a board in these symbols, or in any format.
    pub(super) fn read(&self, variant: Variant, bytes: &[u8], name: &str) -> Result<Board> {
        match self.symbols()? {
            Some(symbols) => format::read_bytes(variant, &symbols.to_digits(bytes, None), name),
            None => format::read_bytes(variant, bytes, name),
        }
    }
}
