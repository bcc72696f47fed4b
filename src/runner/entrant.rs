//! Makes what the user named ready to run, under any variant.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::spec::{Opened, Spec};
use crate::candidate::{Candidate, with_edges};
use crate::process::{Launcher, Postponing, Session, interrupt};
use crate::rules::Edges;
use crate::solution::build::Builder;
use crate::solution::{self, CandidateOptions, Submission};
use crate::suite::{Random, Suite, place};
use crate::trouble::Trouble;

/// One candidate of a run, before the variant is known that it will be judged by.
#[derive(Clone, Copy)]
pub(super) struct Entrant<'a> {
    pub(super) spec: &'a Spec,
    pub(super) options: &'a CandidateOptions,
    pub(super) builder: &'a Builder,
}

/// An entrant under one variant.
pub(super) struct Ready<'a> {
    pub(super) candidate: Result<Box<dyn Candidate + 'a>, Trouble>,
    /// The cases, at the size that its code is written for.
    pub(super) suite: Suite,
    /// Only for a source file. It has the form that was settled, unless settling failed.
    pub(super) submission: Option<Submission>,
    pub(super) warnings: BTreeSet<String>,
    /// Whether its build gave up, to be tried again later. Nothing else here counts then.
    pub(super) is_postponed: bool,
}

impl Ready<'_> {
    /// Whether it is judged under `--edges ring`, and makes cells of the ring live. Such code steps
    /// the whole board, and a ring would hide a slip at its edge. So the judge never chooses one.
    pub(super) fn steps_its_ring(&self, launcher: &mut Launcher) -> bool {
        let variant = self.suite.variant();
        if variant.edges != Edges::Ring {
            return false;
        }
        let Ok(candidate) = &self.candidate else { return false };
        let mut session = Session::new(launcher, &interrupt::requested);
        // Life gives births all along a full board. A wrong rule may need a sparser one.
        let boards =
            [1.0, 0.4].map(|density| place(variant, Random::new(1).board(12, 12, density)));
        let mut shows_life = |candidate: &dyn Candidate| {
            boards.chunks(1).any(|board| {
                let replies = candidate.step(board, &mut session).unwrap_or_default();
                replies.iter().any(|reply| reply.had_life_in_ring)
            })
        };
        shows_life(&**candidate) || candidate.alternative().is_some_and(|other| shows_life(&*other))
    }
}

impl<'a> Entrant<'a> {
    /// Reads it, settles its form and builds it, for the variant of `suite`.
    pub(super) fn ready(
        self,
        suite: &Suite,
        launcher: &mut Launcher,
        postponing: Postponing,
    ) -> Ready<'a> {
        let mut session = Session::new(launcher, &interrupt::requested);
        session.postponing = postponing;
        let mut suite = suite.clone();
        let mut submission = None;
        let candidate = match self.open(&suite, &mut session) {
            Ok(Opened::Ready(candidate)) => Ok(candidate),
            Ok(Opened::Source(asked)) => {
                self.build(submission.insert(*asked), &mut suite, &mut session)
            }
            Err(trouble) => Err(trouble),
        };
        // A strategy has a dead border of its own, and would step a ring.
        let is_strategy = matches!(self.spec, Spec::Strategy(_));
        let ringed = |it| if is_strategy { it } else { with_edges(it, suite.variant()) };
        Ready {
            candidate: candidate.map(ringed),
            suite,
            submission,
            is_postponed: session.postponing == Postponing::Done,
            warnings: session.warnings,
        }
    }

    fn open(self, suite: &Suite, session: &mut Session<'_>) -> Result<Opened, Trouble> {
        if interrupt::requested() {
            return Err(Trouble::interrupted());
        }
        let options = CandidateOptions { variant: suite.variant(), ..self.options.clone() };
        self.spec.open(&Arc::new(options), self.builder, session)
    }

    /// Once the form is settled, `submission` is in that form and `suite` has its size.
    fn build(
        self,
        submission: &mut Submission,
        suite: &mut Suite,
        session: &mut Session<'_>,
    ) -> Result<Box<dyn Candidate + 'a>, Trouble> {
        let settled = solution::settle(submission, self.builder, session)?;
        if !suite.variant().needs_every_size {
            let resized = suite.at_size(settled.variant.dimensions);
            *suite = resized.map_err(|error| Trouble::judge(error.to_string()))?;
        }
        *submission = settled;
        solution::prepare(submission, self.builder, session)
    }
}
