//! The error for bad usage and bad input, as opposed to a candidate's failure.

use std::fmt;
use std::path::Path;

/// Bad input, such as a board or a case file that cannot be read. The message names the place.
#[derive(Debug, Clone)]
pub struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// `action` completes "cannot ... PATH".
    pub(crate) fn io(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("cannot {action} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
