//! Grades a class: a download in, one result with a score for each student out.
//!
//! A student's files are copied to a temporary folder of their own just before they are judged, and
//! removed right after. So no build can reach a classmate's files, and a large class needs no more
//! room than a small one.

mod assignment;
mod choose;
mod download;
mod gradebook;
mod grader;
mod layout;
mod left_out;
mod roster;
mod score;
pub(crate) mod signature;
mod stand_in;
mod unpack;
mod unread;
mod work;

pub(crate) use assignment::steps;
pub(crate) use download::is_zip;
pub(crate) use gradebook::{Filled, Gradebook};
pub(crate) use layout::{Layout, moodle_feedback_path};
pub(crate) use roster::{ByLanguage, Class};
pub(crate) use stand_in::StandIn;

use crate::judge::Referee;
use crate::outcome::{Outcome, Verdict};
use crate::process::{Pool, interrupt};
use crate::rules::Dimensions;
use crate::runner::Settings;
use crate::solution::build::Builder;
use crate::suite::Suite;
use grader::{Grader, Row};
use score::Scorer;
use work::StudentWork;

/// A class's results, and what was found out about its assignment.
pub(crate) struct Graded {
    pub(crate) outcome: Outcome,
    /// The constant sizes that the class has shown to be the assignment's.
    pub(crate) sizes: ByLanguage<Dimensions>,
    /// The students who have no score because of another constant size, with that size.
    pub(crate) other_sizes: Vec<(String, Dimensions)>,
    /// For a file of the course's that keeps the judge from calling several students' code.
    pub(crate) stand_in: Option<StandIn>,
}

/// Grades every student under one budget of jobs. `progress` is called as each one is done.
pub(crate) fn grade(
    class: &Class,
    steps: &ByLanguage<String>,
    suite: &Suite,
    settings: &Settings,
    progress: &(dyn Fn() + Sync),
) -> Graded {
    let pool = Pool::new(settings.jobs);
    let run = Run { class, steps, settings, pool, builder: Builder::new(settings.options.sandbox) };
    let mut rows = run.grade(&Vec::from_iter(&class.students), suite, progress);
    // Under `--part`, each machine sees other students, and could settle on another size.
    let settles_size = !class.is_part && suite.variant().dimensions == Dimensions::Any;
    let sizes = if settles_size { assignment::sizes(&rows) } else { ByLanguage::new() };
    for (language, &size) in &sizes {
        run.grade_failures_at(size, language, suite, &mut rows);
    }
    let other_sizes = withhold_scores_at_other_sizes(&mut rows, &sizes);
    let stand_in = assignment::stand_in(&rows);
    let outcome = Outcome {
        is_class: true,
        layout: class.layout.map(Layout::name),
        passed_over: class.passed_over.clone(),
        interrupted: interrupt::requested(),
        ..Outcome::new(suite, rows.into_iter().map(|row| row.judged).collect())
    };
    Graded { outcome, sizes, other_sizes, stand_in }
}

/// Takes the score from each student whose constant size is not the assignment's, and lists them.
fn withhold_scores_at_other_sizes(
    rows: &mut [Row],
    sizes: &ByLanguage<Dimensions>,
) -> Vec<(String, Dimensions)> {
    let mut students = Vec::new();
    for row in rows {
        let Some(size) = row.constant_size else { continue };
        let of_assignment = row.language.and_then(|language| sizes.get(language.label));
        if of_assignment != Some(&size) && assignment::withhold_score(&mut row.judged, size) {
            students.push((row.judged.label().into(), size));
        }
    }
    students
}

struct Run<'a> {
    class: &'a Class,
    steps: &'a ByLanguage<String>,
    settings: &'a Settings,
    pool: Pool,
    builder: Builder,
}

impl Run<'_> {
    fn grade(
        &self,
        students: &[&StudentWork],
        suite: &Suite,
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Row> {
        let grader = Grader {
            download: &self.class.download,
            steps: self.steps,
            settings: self.settings,
            referee: Referee { suite, pool: &self.pool, fail_fast: false, progress: &|_| {} },
            builder: &self.builder,
            scorer: Scorer::new(suite),
        };
        self.pool.map(students, |work, launcher, may_postpone| {
            grader.grade(work, launcher, may_postpone).inspect(|_| progress())
        })
    }

    /// Grades again those of a language who failed on sizes that the assignment never asked for.
    fn grade_failures_at(&self, size: Dimensions, language: &str, suite: &Suite, rows: &mut [Row]) {
        let Ok(suite) = suite.at_size(size) else { return };
        let may_gain = |row: &Row| {
            row.language.is_some_and(|it| it.label == language)
                && row.constant_size.is_none()
                && row.judged.verdict != Verdict::Accepted
        };
        let (students, rows): (Vec<_>, Vec<_>) =
            self.class.students.iter().zip(rows).filter(|(_, row)| may_gain(row)).unzip();
        for (row, again) in rows.into_iter().zip(self.grade(&students, &suite, &|| {})) {
            if again.judged.verdict != Verdict::JudgeError {
                *row = again;
            }
        }
    }
}
