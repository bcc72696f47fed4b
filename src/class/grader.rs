//! Grades one student.

use std::path::{Path, PathBuf};

use super::choose::Choice;
use super::download::Download;
use super::roster::ByLanguage;
use super::score::{FOR_AN_IDEA, Scorer};
use super::stand_in::StandIn;
use super::unpack::Unpacked;
use super::unread::Unread;
use super::work::StudentWork;
use crate::assess::Extras;
use crate::judge::Referee;
use crate::outcome::{Judged, Repair, Review, Student, Suggest, Tally, Verdict};
use crate::process::{Launcher, interrupt};
use crate::rules::Dimensions;
use crate::runner::{self, Settings, Spec};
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
    /// The language of the file that was judged.
    pub(super) language: Option<&'static Language>,
    /// The size that the code's constants fix, if it is not that of the cases.
    pub(super) constant_size: Option<Dimensions>,
    /// A replacement for the course's file that kept the judge from calling the code.
    pub(super) stand_in: Option<StandIn>,
}

impl Grader<'_> {
    /// `None` if the student's build is slow and was postponed, which `may_postpone` allows.
    pub(super) fn grade(
        &self,
        work: &StudentWork,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Row> {
        let unpacked = match self.unpack(work) {
            Ok(unpacked) => unpacked,
            Err(trouble) => return Some(self.row_without_files(work, trouble)),
        };
        let mut settings = self.settings.clone();
        settings.options.root = Some(unpacked.root().into());
        let choice = Choice::new(&unpacked, &settings.options, self.steps);
        let code = choice.code.as_ref();
        let language = code.map(|code| code.language);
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
        student.origins = origins(&judged, &unpacked).collect();
        judged.student = Some(student);
        // This is most of a result's memory, and no report of a class shows it.
        judged.tally.sizes.clear();

        let stand_in = code.and_then(|code| StandIn::for_error(&judged, code, unpacked.root()));
        Some(Row { constant_size: self.constant_size(&judged), language, stand_in, judged })
    }

    fn unpack(&self, work: &StudentWork) -> Result<Unpacked, Trouble> {
        if interrupt::requested() {
            return Err(Trouble::interrupted());
        }
        Ok(Unpacked::new(self.download, work)?)
    }

    fn row_without_files(&self, work: &StudentWork, why: Trouble) -> Row {
        let mut judged = self.unjudged(work, why);
        judged.student = Some(self.scored(work, &judged));
        Row { judged, language: None, constant_size: None, stand_in: None }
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
        match &choice.unread {
            Some(unread) if is_work_elsewhere(&judged, choice, unread) => {
                Some(self.unjudged(work, Trouble::judge(&unread.why)))
            }
            _ => Some(judged),
        }
    }

    /// Whether another file, as likely to be the solution, fails. The one that passed may then be
    /// the teacher's own, left beside the student's.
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
        // Only a form can fix a size. The variant says whether that size was used: under
        // `--size any` it is not.
        judged.form.as_ref()?;
        let own = judged.variant?.dimensions;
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

/// Whether a failing file is only the starter or some other exercise, so that the student's real
/// work is probably in a file that the judge cannot read.
fn is_work_elsewhere(judged: &Judged, choice: &Choice<'_>, unread: &Unread) -> bool {
    if judged.verdict == Verdict::Accepted {
        return false;
    }
    let is_starter = choice.is_stub() && unread.is_likely_work;
    let is_attempt =
        choice.is_about_life() || judged.repair.cost().is_some() || judged.tally.passed > 0;
    let is_other_exercise = !is_attempt && judged.verdict != Verdict::JudgeError;
    is_starter || is_other_exercise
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

/// Each file that a report can point to, with its path in the download.
fn origins(judged: &Judged, unpacked: &Unpacked) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let named = files_named(judged);
    let files = unpacked.files.iter().filter(move |file| named.contains(&file.path));
    files.map(|file| (file.path.clone(), file.origin.clone()))
}

/// The judged file, and those that its error or its fix is in.
fn files_named(judged: &Judged) -> Vec<PathBuf> {
    let lines = if let Repair::Found(fix) = &judged.repair { &fix.lines[..] } else { &[] };
    let places = lines.iter().map(|line| &line.location).chain(judged.place());
    places.map(|place| &place.file).chain(&judged.path).cloned().collect()
}
