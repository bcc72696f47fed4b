//! Grades a class: a download in, one result with a score for each student out.
//!
//! A student's files are copied to a temporary folder of their own just before they are judged, and
//! removed right after. So no build can reach a classmate's files, and a large class needs no more
//! room than a small one.

mod choose;
mod download;
mod gradebook;
mod layout;
mod left_out;
mod roster;
mod score;
pub(crate) mod signature;
mod unpack;
mod work;

use std::path::{Path, PathBuf};

pub(crate) use download::is_zip;
pub(crate) use gradebook::{Filled, Gradebook};
pub(crate) use layout::{Layout, moodle_feedback_path};
pub(crate) use roster::Class;

use crate::judge::Referee;
use crate::outcome::{Judged, Outcome, Repair, Student, Suggest, Tally, Verdict};
use crate::process::{Launcher, Pool, interrupt};
use crate::rules::Dimensions;
use crate::runner::Spec;
use crate::runner::{self, Extras, Settings};
use crate::solution::build::Builder;
use crate::suite::Suite;
use crate::trouble::Trouble;
use choose::Choice;
use score::{FOR_AN_IDEA, Scorer};
use unpack::Unpacked;
use work::StudentWork;

/// With more other solutions than this, a 100 is marked for review without trying them.
const MOST_RIVALS: usize = 5;

/// Grades every student under one budget of jobs. `progress` is called as each one is done.
pub(crate) fn grade(
    class: &Class,
    suite: &Suite,
    settings: &Settings,
    progress: &(dyn Fn() + Sync),
) -> Outcome {
    let pool = Pool::new(settings.jobs);
    let grader = Grader {
        class,
        settings,
        referee: Referee { suite, pool: &pool, fail_fast: false, progress: &|_| {} },
        builder: Builder::new(settings.options.sandbox),
        scorer: Scorer::new(suite),
    };
    let rows = pool.map(&class.students, |work, launcher, may_postpone| {
        grader.grade(work, launcher, may_postpone).inspect(|_| progress())
    });
    Outcome {
        is_class: true,
        layout: class.layout.map(Layout::name),
        passed_over: class.passed_over.clone(),
        interrupted: interrupt::requested(),
        ..Outcome::new(suite, rows)
    }
}

struct Grader<'a> {
    class: &'a Class,
    settings: &'a Settings,
    referee: Referee<'a>,
    builder: Builder,
    scorer: Scorer<'a>,
}

impl Grader<'_> {
    /// `None` if it was put off, as [`Pool::map`] allows.
    fn grade(
        &self,
        work: &StudentWork,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Judged> {
        let unpacked = match interrupt::requested() {
            true => Err(Trouble::interrupted()),
            false => Unpacked::new(&self.class.download, work).map_err(Trouble::from),
        };
        let unpacked = match unpacked {
            Ok(unpacked) => unpacked,
            Err(trouble) => return Some(self.score(work, self.unjudged(work, trouble))),
        };
        let mut settings = self.settings.clone();
        settings.options.root = Some(unpacked.root().into());
        let choice = Choice::new(&unpacked, &self.settings.options);
        let judged = match choice.file {
            Some(file) => {
                Some(self.judge(&self.referee, &settings, &file.path, launcher, may_postpone)?)
            }
            None => None,
        };
        // A program that never mentions Life and answers no board is some other exercise.
        let is_attempt = |judged: &Judged| {
            choice.is_about_life()
                || judged.repair.cost().is_some()
                || judged.tally.passed > 0
                || judged.verdict == Verdict::JudgeError
        };
        let judged = judged.filter(is_attempt).unwrap_or_else(|| Judged {
            verdict: Verdict::NoSubmission,
            ..self.unjudged(work, Trouble::build(choice.why_none()))
        });
        let mut judged = self.score(work, judged);
        let is_low = judged.student.iter().flat_map(|it| it.score).any(|score| score < FOR_AN_IDEA);
        let is_in_doubt = match judged.verdict {
            Verdict::Accepted => self.has_failing_rival(&choice, settings, launcher),
            Verdict::NoSubmission => !unpacked.is_empty(),
            _ => choice.is_in_doubt() || (is_low && !choice.is_stub()),
        };
        let (notes, named) = (choice.notes(judged.path.is_some()), files_named(&judged));
        let student = judged.student.as_mut().expect("it was just scored");
        student.needs_review |= is_in_doubt;
        student.notes = notes;
        let files = unpacked.files.iter().filter(|file| named.contains(&file.path));
        student.origins = files.map(|file| (file.path.clone(), file.origin.clone())).collect();
        Some(judged)
    }

    fn judge(
        &self,
        referee: &Referee<'_>,
        settings: &Settings,
        file: &Path,
        launcher: &mut Launcher,
        may_postpone: bool,
    ) -> Option<Judged> {
        let spec = Spec::File(file.into());
        let mut judged =
            runner::judge_spec(referee, &spec, settings, &self.builder, launcher, may_postpone)?;
        let mut failed = judged.tally.sizes.iter().filter(|(_, (_, failed))| *failed > 0);
        if let Some(diagnosis) = &mut judged.explanation.diagnosis
            && judged.tally.skipped == 0
            && failed.all(|((rows, cols), _)| rows != cols)
            && referee.suite.variant().dimensions == Dimensions::Any
            && judged.tally.sizes.keys().any(|(rows, cols)| rows == cols)
        {
            diagnosis.flags = Some("--size square".into());
        }
        // No report of a class shows this, and it is the bulk of a result.
        judged.tally.sizes.clear();
        Some(judged)
    }

    /// The file that passed may then be the teacher's own solution, left beside the student's.
    fn has_failing_rival(
        &self,
        choice: &Choice<'_>,
        settings: Settings,
        launcher: &mut Launcher,
    ) -> bool {
        let extras = Extras { explanation: false, complexity: false };
        let settings =
            Settings { extras, suggest: Suggest::None, require_constant_space: false, ..settings };
        let referee = Referee { fail_fast: true, ..self.referee };
        let mut fails = |file: &Path| {
            let judged = self.judge(&referee, &settings, file, launcher, false);
            judged.is_none_or(|judged| judged.verdict != Verdict::Accepted)
        };
        choice.defines_function()
            && (choice.rivals.len() > MOST_RIVALS
                || choice.rivals.iter().any(|file| fails(&file.path)))
    }

    fn unjudged(&self, work: &StudentWork, why: Trouble) -> Judged {
        Judged::new(work.label.clone(), Tally::new(self.referee.suite.len()), Some(why))
    }

    fn score(&self, work: &StudentWork, judged: Judged) -> Judged {
        // Code that holds a board of its own size was judged on the cases at that size.
        let suite = self.referee.suite;
        let own = judged
            .form
            .as_ref()
            .map(|form| form.dimensions)
            .filter(|it| *it != suite.variant().dimensions);
        let resized = own.and_then(|dimensions| suite.at_size(dimensions).ok());
        let (score, score_reason) = match judged.verdict {
            // The search for a fix may have been cut short.
            verdict if interrupt::requested() && verdict != Verdict::Accepted => {
                (None, "The run was interrupted.".into())
            }
            _ => match &resized {
                Some(suite) => Scorer::new(suite).score(&judged),
                None => self.scorer.score(&judged),
            },
        };
        let student = Student {
            name: work.label.clone(),
            id: work.person.id.clone(),
            late: work.late,
            score,
            score_reason,
            // Another machine could have found a fix, or judged more cases.
            needs_review: matches!(judged.repair, Repair::OutOfTime | Repair::JudgeFault(_))
                || (judged.tally.is_out_of_time && judged.repair.cost().is_none())
                || own.is_some_and(|it| it != Dimensions::Square),
            ..Student::default()
        };
        Judged { student: Some(student), ..judged }
    }
}

/// The files that a report can point to.
fn files_named(judged: &Judged) -> Vec<PathBuf> {
    let lines = if let Repair::Found(fix) = &judged.repair { &fix.lines[..] } else { &[] };
    let places = lines.iter().map(|line| &line.location).chain(judged.place());
    places.map(|place| &place.file).chain(&judged.path).cloned().collect()
}
