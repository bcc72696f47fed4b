//! Grades one student.

use std::path::{Path, PathBuf};

use super::choose::Choice;
use super::download::Download;
use super::roster::ByLanguage;
use super::score::{FOR_AN_IDEA, Scorer};
use super::stand_in::StandIn;
use super::unpack::Unpacked;
use super::work::StudentWork;
use crate::judge::Referee;
use crate::outcome::{Judged, Repair, Review, Student, Suggest, Tally, Verdict};
use crate::process::{Launcher, interrupt};
use crate::rules::Dimensions;
use crate::runner::{self, Extras, Settings, Spec};
use crate::solution::build::Builder;
use crate::solution::language::Language;
use crate::trouble::{Fault, Trouble};

/// With more other solutions than this, a 100 is marked for review without trying them.
const MOST_RIVALS: usize = 5;

pub(super) struct Grader<'a> {
    pub(super) download: &'a Download,
    /// The name of the assignment's step, where the class has shown it.
    pub(super) steps: &'a ByLanguage<String>,
    pub(super) settings: &'a Settings,
    pub(super) referee: Referee<'a>,
    pub(super) builder: &'a Builder,
    pub(super) scorer: Scorer<'a>,
}

/// One student's result.
pub(super) struct Row {
    pub(super) judged: Judged,
    /// That of the file that was judged.
    pub(super) language: Option<&'static Language>,
    /// The size that the code's constants fix, if it is not that of the cases.
    pub(super) constant_size: Option<Dimensions>,
    /// What could let the judge call it, if it could not.
    pub(super) stand_in: Option<StandIn>,
}

impl Grader<'_> {
    /// `None` if it was put off, as a pool's `map` allows.
    pub(super) fn grade(
        &self,
        work: &StudentWork,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Row> {
        let unpacked = match interrupt::requested() {
            true => Err(Trouble::interrupted()),
            false => Unpacked::new(self.download, work).map_err(Trouble::from),
        };
        let unpacked = match unpacked {
            Ok(unpacked) => unpacked,
            Err(trouble) => {
                let mut judged = self.unjudged(work, trouble);
                judged.student = Some(self.scored(work, &judged));
                return Some(Row { judged, language: None, constant_size: None, stand_in: None });
            }
        };
        let mut settings = self.settings.clone();
        settings.options.root = Some(unpacked.root().into());
        let choice = Choice::new(&unpacked, &settings.options, self.steps);
        let language = choice.code.as_ref().map(|code| code.language);
        settings.options.class_step = language.and_then(|it| self.steps.get(it.label)).cloned();
        let mut judged = self.judge_choice(work, &choice, &settings, launcher, may_postpone)?;
        let mut student = self.scored(work, &judged);
        student.review = match judged.verdict {
            Verdict::Accepted if self.has_failing_rival(&choice, &settings, launcher) => {
                vec![Review::FailingRival]
            }
            Verdict::NoSubmission if !unpacked.is_empty() => vec![Review::NoCode],
            Verdict::Accepted | Verdict::NoSubmission => Vec::new(),
            _ => doubts(&judged, &choice, student.score),
        };
        student.notes = choice.notes(judged.path.is_some());
        let named = files_named(&judged);
        let files = unpacked.files.iter().filter(|file| named.contains(&file.path));
        student.origins = files.map(|file| (file.path.clone(), file.origin.clone())).collect();
        judged.student = Some(student);
        // No report of a class shows this, and it is the bulk of a result.
        judged.tally.sizes.clear();
        let stand_in = choice
            .code
            .as_ref()
            .and_then(|code| StandIn::for_error(&judged, code, unpacked.root()));
        Some(Row { constant_size: self.constant_size(&judged), language, stand_in, judged })
    }

    fn judge_choice(
        &self,
        work: &StudentWork,
        choice: &Choice<'_>,
        settings: &Settings,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Judged> {
        let Some(file) = choice.file else { return Some(self.unjudged(work, choice.why_none())) };
        let spec = Spec::File(file.path.clone());
        let Self { referee, builder, .. } = self;
        let judged = runner::judge_spec(referee, &spec, settings, builder, launcher, may_postpone)?;
        let Some(unread) = choice.unread.as_ref().filter(|_| judged.verdict != Verdict::Accepted)
        else {
            return Some(judged);
        };
        // The work is then elsewhere: this file is the starter, or some other exercise.
        let is_starter = choice.is_stub() && unread.is_likely_work;
        let is_attempt =
            choice.is_about_life() || judged.repair.cost().is_some() || judged.tally.passed > 0;
        if is_starter || !is_attempt && judged.verdict != Verdict::JudgeError {
            return Some(self.unjudged(work, Trouble::judge(&unread.why)));
        }
        Some(judged)
    }

    /// The file that passed may then be the teacher's own solution, left beside the student's.
    fn has_failing_rival(
        &self,
        choice: &Choice<'_>,
        settings: &Settings,
        launcher: &mut Launcher,
    ) -> bool {
        let mut passes = |file: &Path| self.passes(file, settings, launcher);
        choice.defines_function()
            && (choice.rivals.len() > MOST_RIVALS
                || !choice.rivals.iter().all(|file| passes(&file.path)))
    }

    /// Judges a file no further than its first failure.
    fn passes(&self, file: &Path, settings: &Settings, launcher: &mut Launcher) -> bool {
        let settings = Settings {
            extras: Extras { explanation: false, complexity: false },
            suggest: Suggest::None,
            require_constant_space: false,
            ..settings.clone()
        };
        let referee = Referee { fail_fast: true, ..self.referee };
        let spec = Spec::File(file.into());
        let judged = runner::judge_spec(&referee, &spec, &settings, self.builder, launcher, false);
        judged.is_some_and(|judged| judged.verdict == Verdict::Accepted)
    }

    /// The row of a student who has no file to judge.
    fn unjudged(&self, work: &StudentWork, why: Trouble) -> Judged {
        let verdict = match why.fault {
            Fault::Judge => Verdict::JudgeError,
            _ => Verdict::NoSubmission,
        };
        let tally = Tally::new(self.referee.suite.len());
        Judged { verdict, ..Judged::new(work.label.clone(), tally, Some(why)) }
    }

    fn constant_size(&self, judged: &Judged) -> Option<Dimensions> {
        // Under `--size any` it was judged at every size, whatever its form says.
        let own = judged.form.as_ref().and(judged.variant)?.dimensions;
        let asked = self.referee.suite.variant().dimensions;
        (own != asked && own != Dimensions::Square).then_some(own)
    }

    fn scored(&self, work: &StudentWork, judged: &Judged) -> Student {
        let suite = self.referee.suite;
        // The search for a fix may have been cut short.
        let (score, score_reason) = if interrupt::requested() && judged.verdict != Verdict::Accepted
        {
            (None, "The run was interrupted.".into())
        } else if judged.variant.is_some_and(|own| own != suite.variant()) {
            // It was judged at a size, or with edges, of its own.
            Scorer::new(&judged.cases(suite)).score(judged)
        } else {
            self.scorer.score(judged)
        };
        Student {
            name: work.label.clone(),
            id: work.person.id.clone(),
            late: work.late,
            score,
            score_reason,
            ..Student::default()
        }
    }
}

/// Why the score of a file that fails may be unfair.
fn doubts(judged: &Judged, choice: &Choice<'_>, score: Option<u8>) -> Vec<Review> {
    let Some(score) = score else { return Vec::new() };
    // Another machine could have found a fix, or judged more cases.
    let is_unfinished = matches!(judged.repair, Repair::OutOfTime | Repair::JudgeFault(_));
    let has_skipped = judged.tally.is_out_of_time && judged.repair.cost().is_none();
    let doubts = [
        choice.doubt(),
        (score < FOR_AN_IDEA && !choice.is_stub()).then_some(Review::Low),
        is_unfinished.then_some(Review::UnfinishedSearch),
        has_skipped.then_some(Review::SkippedCases),
    ];
    doubts.into_iter().flatten().collect()
}

/// The files that a report can point to.
fn files_named(judged: &Judged) -> Vec<PathBuf> {
    let lines = if let Repair::Found(fix) = &judged.repair { &fix.lines[..] } else { &[] };
    let places = lines.iter().map(|line| &line.location).chain(judged.place());
    places.map(|place| &place.file).chain(&judged.path).cloned().collect()
}
