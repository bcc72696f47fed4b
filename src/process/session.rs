//! What a worker lends to whatever runs a program for it.

use std::collections::BTreeSet;

use super::{Launcher, Usage};

/// A worker's launcher, and what it learns besides the answers.
pub(crate) struct Session<'a> {
    pub(crate) launcher: &'a mut Launcher,
    pub(crate) cancelled: &'a dyn Fn() -> bool,
    /// Asks for the best stack traces, which are too slow to make for every case.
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
