//! The library's front door: judging a Rust closure.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::board::{Answer, Board};
use crate::candidate::Function;
use crate::error::Error;
use crate::outcome::{Outcome, Verdict};
use crate::process::Pool;
use crate::suite::{Selection, Suite};
use crate::{judge, report, runner};

/// A set of cases on which to judge a function.
#[derive(Debug)]
pub struct Judge(Suite);

impl Judge {
    /// The standard suite, which is built in.
    pub fn standard() -> Self {
        Self(Suite::load(&[], &Selection::default()).expect("the built-in cases are valid"))
    }

    /// The cases of a YAML file, a board file, or a folder of them.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is no valid case file, or if there is no case.
    pub fn load(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Suite::load(&[path.into()], &Selection::default()).map(Self)
    }

    /// Judges a function that returns the next board.
    ///
    /// It runs in this process, one board at a time and with no limits. A panic is a
    /// [`Verdict::RuntimeError`]. To explain a failure, it is also given boards of the judge's own.
    pub fn check(&self, step: impl FnMut(&Board) -> Board + Send) -> Judgement {
        let step = Mutex::new(step);
        let candidate = Function(|board: &Board| {
            Answer::Board(step.lock().unwrap_or_else(PoisonError::into_inner)(board))
        });
        let pool = Pool::new(1);
        let mut slot = pool.take().expect("a new pool has a free slot");
        let judge =
            judge::Referee { suite: &self.0, pool: &pool, fail_fast: false, progress: &|_| {} };
        let judged = runner::judge_candidate(
            &judge,
            "the function".into(),
            &candidate,
            runner::Extras { explanation: true, complexity: false },
            &mut slot,
        );
        Judgement(Outcome { cases: self.0.len(), candidates: vec![judged], ..Outcome::default() })
    }
}

/// What the judge found. It displays as the command's report does, without colour.
#[must_use = "a failure shows only if the verdict is checked"]
pub struct Judgement(Outcome);

impl Judgement {
    /// [`Verdict::Accepted`], or the verdict of the first failing case.
    pub fn verdict(&self) -> Verdict {
        self.0.candidates[0].verdict
    }

    /// The smallest failing board that was found.
    pub fn counterexample(&self) -> Option<&Board> {
        Some(&self.0.candidates[0].explanation.counterexample.as_ref()?.failure.board)
    }

    /// The id of the mistake, such as `wraps-around`, where one explains every answer.
    pub fn diagnosis(&self) -> Option<&str> {
        Some(self.0.candidates[0].explanation.diagnosis.as_ref()?.id)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::plain(&report::Format::Human.render(&self.0, report::Detail::Normal)))
    }
}

impl fmt::Debug for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
