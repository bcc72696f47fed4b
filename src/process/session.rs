//! What a worker lends to whatever runs a program for it.

use std::collections::BTreeSet;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Launcher, Limits, Usage};
use crate::board::{Answer, Board};
use crate::text;

/// A worker's launcher, and the usage and warnings that its programs add up.
pub(crate) struct Session<'a> {
    pub(crate) launcher: &'a mut Launcher,
    pub(crate) cancelled: &'a dyn Fn() -> bool,
    /// Hears each answer of a slow process that takes many boards, with the session's time so far,
    /// and says whether to stop there.
    pub(crate) has_enough: &'a dyn Fn(&Board, &Answer, Duration) -> bool,
    /// Asks for full stack traces, and for all that a board printed and returned. That is too slow
    /// for every case.
    pub(crate) detailed: bool,
    pub(crate) postponing: Postponing,
    pub(crate) usage: Usage,
    pub(crate) warnings: BTreeSet<String>,
}

/// Whether a slow build may give up, to be tried again once the other candidates are done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Postponing {
    Forbidden,
    Allowed,
    /// A build did give up, so whatever came of it does not count.
    Done,
}

impl<'a> Session<'a> {
    pub(crate) fn new(launcher: &'a mut Launcher, cancelled: &'a dyn Fn() -> bool) -> Self {
        Self {
            launcher,
            cancelled,
            has_enough: &|_, _, _| false,
            detailed: false,
            postponing: Postponing::Forbidden,
            usage: Usage::default(),
            warnings: BTreeSet::new(),
        }
    }

    /// Lends this session to `run`, with another [`Session::has_enough`].
    pub(crate) fn watched_by<T>(
        &mut self,
        has_enough: &dyn Fn(&Board, &Answer, Duration) -> bool,
        run: impl FnOnce(&mut Session<'_>) -> T,
    ) -> T {
        let warnings = std::mem::take(&mut self.warnings);
        let mut lent = Session { launcher: self.launcher, has_enough, warnings, ..*self };
        let result = run(&mut lent);
        (self.postponing, self.usage, self.warnings) = (lent.postponing, lent.usage, lent.warnings);
        result
    }

    /// Call this after a crash. It warns if the caller's shell kept the stack smaller than we ask.
    pub(crate) fn warn_of_small_stack(&mut self, limits: Limits) {
        let (own, wanted) = (getrlimit(Resource::Stack), limits.stack());
        // If we may raise the hard limit, then so could the launcher, and the stack was whole.
        if let Some(hard) = own.maximum.filter(|&hard| hard < wanted)
            && setrlimit(Resource::Stack, Rlimit { maximum: Some(wanted), ..own }).is_err()
        {
            self.warnings.insert(format!(
                "your shell's hard limit (ulimit -Hs) gave it a stack of {} instead of {}, which \
                 may be why it crashed",
                text::bytes(hard),
                text::bytes(wanted)
            ));
        }
    }
}
