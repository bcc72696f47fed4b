//! Builds and judges drafts by the ordinary road. No fix is shown unless it has passed here.

use super::change::{Change, Draft, Kind};
use super::probes::Probes;
use super::{Stop, Task};
use crate::board::Board;
use crate::candidate::{Candidate, Prepared};
use crate::judge::Referee;
use crate::language::Submission;
use crate::process::Session;
use crate::source::Entry;
use crate::suite::{Asked, Selection, Suite};
use crate::trouble::{Fault, Location};

/// How many random boards a fix has to pass that the search never saw.
const UNSEEN: u64 = 60;
const SEED: u64 = 20_289;
/// How many drafts may be judged on the whole suite.
const MOST_CONFIRMED: u64 = 6;

pub(super) struct Bench<'a, 's> {
    pub(super) task: &'a Task<'a>,
    pub(super) session: Session<'s>,
    pub(super) probes: Probes,
    confirmations: u64,
}

impl<'a, 's> Bench<'a, 's> {
    pub(super) fn new(task: &'a Task<'a>, session: Session<'s>) -> Self {
        let probes = Probes::new(task.referee.suite.variant());
        Self { task, session, probes, confirmations: 0 }
    }

    pub(super) fn draft(&self, changes: Vec<Change>) -> Draft {
        Draft::new(self.task.submission, changes)
    }

    pub(super) fn entry(&self, file: &Submission) -> Option<Entry> {
        Prepared::entry(&file.source, self.task.setup)
    }

    /// The draft, built, or the places of its errors.
    pub(super) fn prepare(
        &mut self,
        draft: &Draft,
    ) -> Result<Result<Prepared<'a>, Vec<Location>>, Stop> {
        match Prepared::new(
            draft.submission.clone(),
            self.task.setup,
            self.task.workshop,
            &mut self.session,
        ) {
            Ok(prepared) => Ok(Ok(prepared)),
            Err(trouble) if trouble.fault == Fault::Judge => Err(Stop),
            Err(trouble) => Ok(Err(trouble.locations)),
        }
    }

    /// `None` if the draft builds.
    pub(super) fn errors(&mut self, draft: &Draft) -> Result<Option<Vec<Location>>, Stop> {
        Ok(self.prepare(draft)?.err())
    }

    /// Whether a draft builds, and is right on the probes.
    pub(super) fn looks_right(&mut self, draft: &Draft) -> Result<bool, Stop> {
        let Ok(prepared) = self.prepare(draft)? else { return Ok(false) };
        let boards =
            self.probes.in_order().into_iter().map(|probe| self.probes.board(probe).clone());
        let suite = Suite::of_boards_under(self.task.referee.suite.variant(), boards.collect())
            .map_err(|_| Stop)?;
        Ok(self.judge(&*prepared.into_candidate(), &suite)?.is_ok())
    }

    /// The changes that are needed, if the file with them is accepted on the run's cases, on the
    /// standard suite and on random boards. A board that fails becomes a probe.
    pub(super) fn confirm(&mut self, changes: Vec<Change>) -> Result<Option<Vec<Change>>, Stop> {
        for (index, _) in changes.iter().enumerate().filter(|(_, change)| change.kind != Kind::Note)
        {
            let fewer = [&changes[..index], &changes[index + 1..]].concat();
            if !fewer.is_empty()
                && self.looks_right(&self.draft(fewer.clone()))?
                && let Some(needed) = self.confirm(fewer)?
            {
                return Ok(Some(needed));
            }
        }
        self.confirmations += 1;
        if self.confirmations > MOST_CONFIRMED {
            return Err(Stop);
        }
        let Ok(prepared) = self.prepare(&self.draft(changes.clone()))? else { return Ok(None) };
        let (candidate, own) = (prepared.into_candidate(), self.task.referee.suite);
        let standard = built_in(own, &Selection::default())?;
        // A board that failed an earlier draft has been seen, so each gets new ones.
        let fuzz = Some((UNSEEN, SEED + self.confirmations));
        let unseen =
            built_in(own, &Selection { fuzz, tags: vec!["fuzz".into()], ..Selection::default() })?;
        let is_standard = own.len() == standard.len()
            && own.cases().zip(standard.cases()).all(|(own, other)| own.board == other.board);
        for suite in [&standard, &unseen].into_iter().chain((!is_standard).then_some(own)) {
            if let Err(board) = self.judge(&*candidate, suite)? {
                board.into_iter().for_each(|board| self.probes.add(board));
                return Ok(None);
            }
        }
        Ok(Some(changes))
    }

    /// The error has the first board that fails, if one does.
    fn judge(
        &mut self,
        candidate: &dyn Candidate,
        suite: &Suite,
    ) -> Result<Result<(), Option<Board>>, Stop> {
        if (self.session.cancelled)() {
            return Err(Stop);
        }
        let referee = Referee { suite, fail_fast: true, progress: &|_| {}, ..*self.task.referee };
        let pass = referee.judge(candidate, self.session.launcher);
        if pass.trouble.is_none() && pass.tally.passed == suite.len() {
            return Ok(Ok(()));
        }
        match candidate.alternative() {
            Some(other) => self.judge(&*other, suite),
            None => Ok(Err(pass.tally.failures.into_iter().next().map(|failure| failure.board))),
        }
    }
}

/// Cases that are built in, under the variant of the run.
fn built_in(own: &Suite, selection: &Selection) -> Result<Suite, Stop> {
    let asked = Asked { rule: Some(own.variant().rule), edges: Some(own.variant().edges) };
    Suite::load_under(&[], selection, asked).map_err(|_| Stop)
}
