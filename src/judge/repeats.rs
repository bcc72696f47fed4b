//! Spots a program that gives one and the same result whatever the board, as a tutorial's `main`
//! does. Starting it for every case would take a minute or more, and tell nothing new.

use super::chunk::Graded;
use crate::outcome::{Failure, Verdict};

/// After this many failures that are all alike, the rest of the cases are skipped.
const MOST_ALIKE: usize = 24;

/// Watches the cases from the first on, in suite order.
#[derive(Default)]
pub(super) struct Repeats {
    first: Option<Failure>,
    failures: usize,
    /// The size of the boards that were passed. A fixed answer is right by chance on some boards,
    /// but only on boards of its own size.
    passed_size: Option<(usize, usize)>,
    has_varied: bool,
}

impl Repeats {
    /// Counts a case. If the run ends with it, gives the end of "the rest were skipped ...".
    pub(super) fn runs_out(&mut self, graded: &Graded) -> Option<String> {
        let Some(failure) = &graded.failure else {
            self.has_varied |= *self.passed_size.get_or_insert(graded.size) != graded.size;
            return None;
        };
        let first = self.first.get_or_insert_with(|| (**failure).clone());
        self.has_varied |= !are_alike(first, failure);
        self.failures += 1;
        let what = if first.verdict == Verdict::RuntimeError { "crash" } else { "output" };
        (self.failures == MOST_ALIKE && !self.has_varied)
            .then(|| format!("after {MOST_ALIKE} cases failed with one and the same {what}"))
    }
}

/// Messages and logs are not compared, since they may quote the input or hold an address.
fn are_alike(a: &Failure, b: &Failure) -> bool {
    let crash =
        |failure: &Failure| (failure.verdict == Verdict::RuntimeError, failure.location.clone());
    // What was printed is kept only where it is not a board of the right size.
    let is_same_output = match (a.printed.is_empty(), b.printed.is_empty()) {
        (false, false) => a.printed == b.printed,
        _ => a.actual() == b.actual() && (a.actual().is_some() || a.printed == b.printed),
    };
    is_same_output && crash(a) == crash(b)
}
