//! Judges solutions to the Game of Life step.

mod board;
mod cli;
mod error;
mod files;
mod process;
mod strategy;
mod suite;
mod text;
#[cfg(test)]
#[path = "../tests/common/toolbox.rs"]
mod toolbox;

pub use board::Board;
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
