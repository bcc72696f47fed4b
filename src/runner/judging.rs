//! One candidate, from what the user named to its result.

use super::entrant::{Entrant, Ready};
use super::spec::Spec;
use super::{Settings, any_edges, offer};
use crate::assess::judge_and_tell;
use crate::candidate::Candidate;
use crate::judge::Referee;
use crate::outcome::{Judged, Listing, Offer, Repair, Space, Suggest, Tally, Verdict};
use crate::process::{Launcher, Postponing, Session, interrupt};
use crate::rules::{Edges, Variant};
use crate::solution::build::Builder;
use crate::solution::language::Language;
use crate::solution::repair::{Task, repair};
use crate::solution::{self, Submission};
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
    let entrant = Entrant { spec, options: &settings.options, builder };
    let judging = Judging { referee, entrant, settings };
    let asked = referee.suite.variant();
    let chosen = (asked.edges == Edges::Any).then(|| any_edges::choose(entrant, referee, launcher));
    let suite = chosen.as_ref().unwrap_or(referee.suite);
    // While a compiler runs, another core can get the search for a fix ready.
    if judging.language().is_some_and(|language| language.interpreter.is_none()) {
        judging.get_search_ready();
    }
    let postponing = if may_postpone { Postponing::Allowed } else { Postponing::Forbidden };
    let ready = entrant.ready(suite, launcher, postponing);
    if ready.is_postponed {
        return None;
    }
    let mut judged = judging.judge_ready(ready, launcher);
    let edges = suite.variant().edges;
    judged.chosen_edges = (chosen.is_some() && judged.message.is_none()).then_some(edges);
    judged.path = spec.path().map(Into::into);
    let flags = Variant { edges, ..asked }.flags();
    judged.rerun = [spec.arguments(), flags, settings.rerun_flags.clone()].concat();
    judged.suggest = settings.suggest;
    Some(judged)
}

struct Judging<'a> {
    referee: &'a Referee<'a>,
    entrant: Entrant<'a>,
    settings: &'a Settings,
}

impl Judging<'_> {
    fn judge_ready(&self, ready: Ready<'_>, launcher: &mut Launcher) -> Judged {
        let Ready { candidate, suite, submission, warnings, .. } = ready;
        let referee = &Referee { suite: &suite, ..*self.referee };
        let mut judged = self.judge(referee, candidate, launcher);
        if let Some(submission) = &submission {
            self.excuse_old_toolchain(&mut judged, submission, &suite, launcher);
            judged.form = submission.form.clone();
        }
        let builder = self.entrant.builder;
        let task = submission.as_ref().map(|submission| Task { submission, referee, builder });
        (judged.repair, judged.offer) = self.referee.pool.beside(
            launcher,
            |launcher| self.seek_fix(&judged, task.as_ref(), launcher),
            |launcher| self.seek_offer(&judged, launcher),
        );
        if let Some(submission) = &submission {
            self.explain_build_error(&mut judged, submission);
            judged.listing = self.listing(submission);
        }
        judged.warnings.extend(warnings);
        judged.variant.get_or_insert(suite.variant());
        judged
    }

    /// There is a `task` only for a source file.
    fn seek_fix(
        &self,
        judged: &Judged,
        task: Option<&Task<'_>>,
        launcher: &mut Launcher,
    ) -> Repair {
        let Some(task) = task else { return Repair::NotSought };
        let has_failed = !matches!(judged.verdict, Verdict::Accepted | Verdict::JudgeError);
        if !self.seeks_fix() || !has_failed || interrupt::requested() {
            return Repair::NotSought;
        }
        match &self.settings.on_explained {
            Some(show) => show(judged),
            None if judged.verdict == Verdict::BuildError => {
                self.settings.tell_verdict(&judged.name, judged.verdict)
            }
            None => {}
        }
        repair(task, judged, launcher)
    }

    /// The flags, such as `--edges wrap`, with which a failing candidate would be accepted.
    fn seek_offer(&self, judged: &Judged, launcher: &mut Launcher) -> Option<Offer> {
        let is_wanted = self.settings.extras.explanation;
        is_wanted.then(|| offer::find(self.entrant, self.referee, judged, launcher)).flatten()
    }

    fn listing(&self, submission: &Submission) -> Option<Listing> {
        let file = self.entrant.spec.path().filter(|_| self.settings.keeps_listings)?;
        Some(Listing { file: file.into(), text: submission.file.source.text().to_owned() })
    }

    /// Runs the cases of `referee`, which may be fewer than the run's, and explains a failure.
    fn judge(
        &self,
        referee: &Referee<'_>,
        candidate: Result<Box<dyn Candidate + '_>, Trouble>,
        launcher: &mut Launcher,
    ) -> Judged {
        let name = self.entrant.spec.name();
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
        (referee.progress)(self.referee.suite.len().saturating_sub(counted));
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
        let lack =
            solution::lacking_feature(submission, &error, self.entrant.builder, &mut session);
        if lack.is_some() {
            *judged = Judged::new(self.entrant.spec.name(), Tally::new(suite.len()), lack);
        }
        judged.warnings.extend(session.warnings);
    }

    /// Names a cause outside the code, unless a fix shows that there is none.
    fn explain_build_error(&self, judged: &mut Judged, submission: &Submission) {
        let Some(error) = judged.error().filter(|_| judged.repair.change().is_none()) else {
            return;
        };
        let file = &submission.file;
        let misnamed = file.other_language().map(|other| {
            let (label, name) = (other.label, other.name);
            format!("this looks more like {label}; if it is, rename it or pass --lang {name}")
        });
        judged
            .warnings
            .extend(misnamed.or_else(|| solution::age_warning(file, &error, self.entrant.builder)));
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
        Language::of_extension(self.entrant.spec.path()?)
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
