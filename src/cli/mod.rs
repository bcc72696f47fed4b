//! The command line.

use std::process::ExitCode;

/// Runs the `life-judge` command. It serves the binary, and is no part of the library's API.
pub fn main() -> ExitCode {
    ExitCode::from(2)
}
