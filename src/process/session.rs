//! What a worker lends to whatever runs a program for it.

use std::collections::BTreeSet;

use super::{Launcher, Usage};

/// A worker's launcher, and the usage and warnings that its programs add up.
pub(crate) struct Session<'a> {
    pub(crate) launcher: &'a mut Launcher,
    pub(crate) cancelled: &'a dyn Fn() -> bool,
    /// Asks for full stack traces, and for all that a board printed and returned. That is too slow
    /// for every case.
    pub(crate) detailed: bool,
    pub(crate) usage: Usage,
    pub(crate) warnings: BTreeSet<String>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(launcher: &'a mut Launcher, cancelled: &'a dyn Fn() -> bool) -> Self {
        Self {
            launcher,
            cancelled,
            detailed: false,
            usage: Usage::default(),
            warnings: BTreeSet::new(),
        }
    }
}
