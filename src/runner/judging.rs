//! One candidate, from what the user named to its result.

use std::sync::Arc;

use super::Settings;
use super::candidate::judge_and_tell;
use super::spec::{Opened, Spec};
use crate::candidate::Candidate;
use crate::judge::Referee;
use crate::outcome::{Judged, Listing, Space, Suggest, Tally, Verdict};
use crate::process::{Launcher, Postponing, Session, interrupt};
use crate::rules::Edges;
use crate::solution::build::Builder;
use crate::solution::language::Language;
use crate::solution::repair::{Task, repair};
use crate::solution::{self, CandidateOptions, Submission};
use crate::suite::Suite;
use crate::trouble::Trouble;

/// Builds, judges and explains one candidate. Whatever goes wrong becomes its verdict.
/// With `may_postpone`, one whose build is slow gives `None` instead.
pub(crate) fn judge_spec(
    referee: &Referee<'_>,
    spec: &Spec,
    settings: &Settings,
    builder: &Builder,
    launcher: &mut Launcher,
    may_postpone: bool,
) -> Option<Judged> {
    let judging = Judging { referee, spec, settings, builder };
    let (opened, warnings) = judging.open(launcher);
    let mut judged = match opened {
        Ok(Opened::Source(asked)) => judging.judge_source(*asked, launcher, may_postpone)?,
        Ok(Opened::Ready(candidate)) => judging.judge(referee, Ok(candidate), launcher),
        Err(trouble) => judging.judge(referee, Err(trouble), launcher),
    };
    judged.warnings.extend(warnings);
    judged.path = spec.path().map(Into::into);
    let variant = referee.suite.variant();
    judged.rerun = [spec.arguments(), variant.flags(), settings.rerun_flags.clone()].concat();
    judged.suggest = settings.suggest;
    Some(judged)
}

struct Judging<'a> {
    referee: &'a Referee<'a>,
    spec: &'a Spec,
    settings: &'a Settings,
    builder: &'a Builder,
}

impl Judging<'_> {
    /// Reads the candidate. The strings are warnings.
    fn open(&self, launcher: &mut Launcher) -> (Result<Opened, Trouble>, Vec<String>) {
        if interrupt::requested() {
            return (Err(Trouble::interrupted()), Vec::new());
        }
        // While a compiler runs, another core can get the search for a fix ready.
        if self.language().is_some_and(|language| language.interpreter.is_none()) {
            self.get_search_ready();
        }
        let variant = self.referee.suite.variant();
        let options = Arc::new(CandidateOptions { variant, ..self.settings.options.clone() });
        let mut session = Session::new(launcher, &interrupt::requested);
        let opened = self.spec.open(&options, self.builder, &mut session);
        (opened, Vec::from_iter(session.warnings))
    }

    /// Settles a source file's form, builds it, judges it and looks for a fix.
    fn judge_source(
        &self,
        asked: Submission,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Judged> {
        let mut session = Session::new(launcher, &interrupt::requested);
        if may_postpone {
            session.postponing = Postponing::Allowed;
        }
        let settled = self.settle(&asked, &mut session);
        let (submission, suite) = match &settled {
            Ok((submission, suite)) => (submission, suite),
            Err(_) => (&asked, self.referee.suite),
        };
        let prepared = match &settled {
            Ok(_) => solution::prepare(submission, self.builder, &mut session),
            Err(trouble) => Err(trouble.clone()),
        };
        if session.postponing == Postponing::Done {
            return None;
        }
        let warnings = session.warnings;
        let referee = &Referee { suite, ..*self.referee };
        let mut judged = self.judge(referee, prepared, launcher);
        self.excuse_old_toolchain(&mut judged, submission, suite, launcher);
        judged.warnings.extend(warnings);
        judged.form = submission.form.clone();
        if self.seeks_fix() && judged.verdict != Verdict::Accepted {
            if judged.verdict == Verdict::BuildError {
                self.settings.tell_verdict(&judged.name, judged.verdict);
            }
            let task = Task { submission, referee, builder: self.builder };
            judged.repair = repair(&task, &judged, launcher);
        }
        if self.settings.keeps_listings {
            let text = submission.file.source.text().to_owned();
            judged.listing = self.spec.path().map(|file| Listing { file: file.into(), text });
        }
        Some(judged)
    }

    /// The submission in its form, and the run's cases at the size that its code is written for.
    fn settle(
        &self,
        asked: &Submission,
        session: &mut Session<'_>,
    ) -> Result<(Submission, Suite), Trouble> {
        let submission = solution::settle(asked, self.builder, session)?;
        let suite = self.referee.suite.at_size(submission.variant.dimensions);
        Ok((submission, suite.map_err(|error| Trouble::judge(error.to_string()))?))
    }

    /// Runs the cases of `referee`, which may be fewer than the run's, and explains a failure.
    fn judge(
        &self,
        referee: &Referee<'_>,
        candidate: Result<Box<dyn Candidate + '_>, Trouble>,
        launcher: &mut Launcher,
    ) -> Judged {
        let name = self.spec.name();
        let tell = |tally: &Tally| {
            self.get_search_ready();
            if let Some(first) = tally.failures.first() {
                self.settings.tell_verdict(&name, first.verdict);
            }
        };
        let Settings { extras, keeps_transcripts: keeps, .. } = *self.settings;
        let mut judged = match candidate {
            Ok(it) => judge_and_tell(referee, name.clone(), &*it, extras, keeps, launcher, &tell),
            Err(trouble) => Judged::new(name, Tally::new(referee.suite.len()), Some(trouble)),
        };
        // The progress bar counts every case of the run, judged or not.
        let counted = judged.tally.cases() - judged.tally.skipped;
        (referee.progress)(self.referee.suite.len() - counted);
        if self.settings.require_constant_space && judged.verdict == Verdict::Accepted {
            require_constant_space(&mut judged);
        }
        judged
    }

    /// Makes an error the judge's own if the file uses a feature that the toolchain lacks.
    fn excuse_old_toolchain(
        &self,
        judged: &mut Judged,
        submission: &Submission,
        suite: &Suite,
        launcher: &mut Launcher,
    ) {
        let Some(error) = judged.error() else { return };
        let mut session = Session::new(launcher, &interrupt::requested);
        let lack = solution::lacking_feature(submission, &error, self.builder, &mut session);
        if lack.is_some() {
            *judged = Judged::new(self.spec.name(), Tally::new(suite.len()), lack);
        }
        judged.warnings.extend(session.warnings);
    }

    /// The search tries its edits on boards, so there is none on the unbounded plane.
    fn seeks_fix(&self) -> bool {
        self.settings.suggest != Suggest::None && self.referee.suite.variant().edges != Edges::None
    }

    fn get_search_ready(&self) {
        if let Some(language) = self.language().filter(|_| self.seeks_fix()) {
            language.spelling.view.get_ready();
        }
    }

    fn language(&self) -> Option<&'static Language> {
        Language::of_extension(self.spec.path()?)
    }
}

fn require_constant_space(judged: &mut Judged) {
    let complexity = judged.complexity.as_ref();
    let (verdict, message) = match complexity.map_or(Space::Unknown, |complexity| complexity.space)
    {
        Space::Constant => return,
        Space::Row => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with a side of the board".into(),
        ),
        Space::Board => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with the whole board".into(),
        ),
        Space::Unknown => {
            let why = complexity
                .and_then(|complexity| complexity.space_note.as_deref())
                .unwrap_or("it was not measured");
            (
                Verdict::JudgeError,
                format!("constant space is required, and its space is unknown: {why}"),
            )
        }
    };
    (judged.verdict, judged.message) = (verdict, Some(message));
}
