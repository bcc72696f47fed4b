//! Judges solutions to the Game of Life step.

mod board;
mod cli;
mod error;
mod files;
mod strategy;
mod suite;
mod text;

pub use board::Board;
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
#[cfg(fuzzing)]
pub use suite::invariants;
