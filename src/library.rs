//! The library's front door: judging a Rust closure.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::assess::{Extras, judge_candidate};
use crate::board::{Answer, Board};
use crate::candidate::{Candidate, Counting, Function};
use crate::error::Error;
use crate::outcome::{Outcome, Verdict};
use crate::process::Pool;
use crate::rules::{Edges, MAX_STEPS, Rule};
use crate::suite::{Asked, Selection, Suite};
use crate::{judge, report};

/// A set of cases on which to judge a function.
#[derive(Debug)]
pub struct Judge(Suite);

impl Judge {
    /// The standard suite, which is built in.
    pub fn standard() -> Self {
        Self::builder().build().expect("the built-in cases are valid")
    }

    /// The cases of a YAML file, a board file, or a folder of them.
    ///
    /// # Errors
    ///
    /// If a file cannot be read or is no valid case file, or if there is no case.
    pub fn load(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::builder().cases(path).build()
    }

    /// Starts a judge with another rule, a torus or more cases.
    ///
    /// ```
    /// use life_judge::{Judge, Verdict};
    ///
    /// let judge = Judge::builder().rule("B/S012345678").wrap_edges().fuzz(100, 7).build()?;
    /// // Under this rule, no cell ever changes.
    /// assert_eq!(judge.check(|board| board.clone()).verdict(), Verdict::Accepted);
    /// # Ok::<(), life_judge::Error>(())
    /// ```
    pub fn builder() -> JudgeBuilder {
        JudgeBuilder::default()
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
        self.judge(&candidate)
    }

    /// Judges a function that returns the board after a number of generations.
    ///
    /// One right step says little of such a function, so it is also given two, unless
    /// [`JudgeBuilder::steps`] has set their number.
    ///
    /// ```
    /// use life_judge::{Board, Judge};
    ///
    /// // Under this rule no cell ever changes, and this function forgets them at the third step.
    /// let judge = Judge::builder().rule("B/S012345678").long().build()?;
    /// let judgement = judge.check_steps(|board, steps| {
    ///     Board::from_fn(board.rows(), board.cols(), |row, col| steps < 3 && board.get(row, col))
    /// });
    /// assert_eq!(judgement.steps(), Some(3));
    /// # Ok::<(), life_judge::Error>(())
    /// ```
    pub fn check_steps(&self, run: impl FnMut(&Board, u64) -> Board + Send) -> Judgement {
        let run = Mutex::new(run);
        let function = |board: &Board, steps| {
            Answer::Board(run.lock().unwrap_or_else(PoisonError::into_inner)(board, steps))
        };
        self.judge(&Counting { function, needs_second_step: true })
    }

    fn judge(&self, candidate: &dyn Candidate) -> Judgement {
        let pool = Pool::new(1);
        let mut slot = pool.take().expect("a new pool has a free slot");
        let referee =
            judge::Referee { suite: &self.0, pool: &pool, fail_fast: false, progress: &|_| {} };
        let extras = Extras { explanation: true, complexity: false };
        let judged = judge_candidate(&referee, "the function".into(), candidate, extras, &mut slot);
        Judgement(Outcome::new(&self.0, vec![judged]))
    }
}

/// The choices for a [`Judge`]. With none made, it is [`Judge::standard`].
#[derive(Clone, Debug, Default)]
#[must_use = "it does nothing until `build` is called"]
pub struct JudgeBuilder {
    paths: Vec<PathBuf>,
    rule: Option<String>,
    edges: Option<Edges>,
    selection: Selection,
}

impl JudgeBuilder {
    /// Takes the cases of a YAML file, a board file or a folder, instead of the standard suite.
    /// Call it again to add more.
    pub fn cases(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }

    /// Sets the neighbour counts for birth and survival, such as `B36/S23`.
    pub fn rule(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// Joins each edge to the opposite one: a torus. Boards with a side under 3 are left out.
    pub fn wrap_edges(self) -> Self {
        Self { edges: Some(Edges::Wrap), ..self }
    }

    /// Adds boards beyond 25 x 25, where word-packed and threaded code breaks.
    pub fn large(mut self) -> Self {
        self.selection.large = true;
        self
    }

    /// Adds runs of up to 1,000 steps.
    pub fn long(mut self) -> Self {
        self.selection.long = true;
        self
    }

    /// Has every case answered after this many generations, from 1 to a million.
    pub fn steps(mut self, steps: u64) -> Self {
        self.selection.steps = Some(steps);
        self
    }

    /// Adds `count` random boards. The same `seed` gives the same ones.
    pub fn fuzz(mut self, count: u64, seed: u64) -> Self {
        self.selection.fuzz = Some((count, seed));
        self
    }

    /// Reads the cases.
    ///
    /// # Errors
    ///
    /// As for [`Judge::load`]. Also if the rule or the steps are not valid, or if a case file asks for another
    /// rule, for other edges, or for edges that are neither `dead` nor `wrap`.
    pub fn build(self) -> Result<Judge, Error> {
        let rule = self.rule.map(|rule| rule.parse::<Rule>()).transpose().map_err(Error::new)?;
        if self.selection.steps.is_some_and(|steps| !(1..=MAX_STEPS).contains(&steps)) {
            return Err(Error::new(format!("the steps have to be from 1 to {MAX_STEPS}")));
        }
        let suite =
            Suite::load_under(&self.paths, &self.selection, Asked { rule, edges: self.edges })?;
        match suite.variant().edges {
            Edges::None => Err(Error::new(
                "the library judges a function of boards, so it cannot take the edges `none`",
            )),
            edges @ (Edges::Ring | Edges::Any) => Err(Error::new(format!(
                "the library takes the edges `dead` and `wrap`, and not `{edges}`"
            ))),
            Edges::Dead | Edges::Wrap => Ok(Judge(suite)),
        }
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
        Some(self.0.candidates[0].explanation.counterexample.as_ref()?.failure.start())
    }

    /// After how many generations the [counterexample](Judgement::counterexample) is wrong.
    pub fn steps(&self) -> Option<u64> {
        Some(self.0.candidates[0].explanation.counterexample.as_ref()?.failure.steps())
    }

    /// The id of the mistake, such as `wraps-around`, where one explains every answer.
    pub fn diagnosis(&self) -> Option<&str> {
        Some(self.0.candidates[0].explanation.diagnosis.as_ref()?.id)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::plain(&report::render_human(&self.0, report::Detail::Whole)))
    }
}

impl fmt::Debug for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
