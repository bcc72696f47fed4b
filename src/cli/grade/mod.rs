//! `grade`: from a class's download to a score and feedback for each student.

mod feedback;
mod summary;
mod unscored;

use std::path::{Path, PathBuf};

use clap::Args;

use super::help::TrimHelp;
use super::options::{Files, Options};
use super::{applies, output, terminal};
use crate::class::{self, Class, Gradebook, Graded, Layout};
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status, Suggest};
use crate::report::Format;
use crate::rules::Edges;
use crate::runner::Settings;
use crate::solution::language::Language;
use crate::suite::Suite;
use crate::text;
use feedback::Feedback;

/// Give each student of a class a score and feedback
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge grade submissions.zip --feedback out/ --report csv=grades.csv
  life-judge grade moodle.zip --gradebook Grades.csv --report gradebook=filled.csv
  life-judge grade submissions/ --suggest line --report html=class.html
  life-judge grade --one file/ --format gradescope

Exit codes: 0 every student has a score, however low, 2 bad usage, 3 some student has none")]
#[command(
    more_formats(&[Format::Gradescope], &[Format::Patch, Format::Gradebook]),
    short_help_has(&["one", "feedback", "gradebook", "edges", "size", "suggest", "report"])
)]
pub(super) struct Grade {
    /// A folder or a zip, as downloaded from a course site
    path: PathBuf,
    /// PATH is one student's submission
    #[arg(long)]
    one: bool,
    /// How the download names its students [default: the only layout that fits]
    #[arg(long, conflicts_with = "one")]
    layout: Option<Layout>,
    /// Write a text file for each student to this folder, or to a zip that Moodle takes back
    #[arg(long, value_name = "DIR|FILE.zip")]
    feedback: Option<PathBuf>,
    /// The course site's sheet, for --report gradebook=FILE to fill in
    #[arg(long, value_name = "FILE", conflicts_with = "one")]
    gradebook: Option<PathBuf>,
    /// The assignment to fill in, where the sheet has several
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    column: Option<String>,
    /// Replace the grades that are already in the sheet
    #[arg(long, requires = "gradebook")]
    regrade: bool,
    /// Grade only part K of N, to share a class among machines
    #[arg(long, value_name = "K/N", value_parser = part, conflicts_with = "one")]
    part: Option<(usize, usize)>,
    /// Other cases instead of the standard suite (repeatable)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn part(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|(k, n)| (1..=*n).contains(k))
        .ok_or("expected K/N with K from 1 to N, such as 2/8")
}

impl Grade {
    pub(super) fn run(self) -> Result<Status> {
        self.check_usage()?;
        let files = if self.one { Files::OfOneStudent } else { Files::Any };
        let mut settings = self.options.settings(files)?;
        let (suite, fuzz_seed) = self.options.choice.load(&self.cases)?;
        applies::check_flags(&settings, suite.variant())?;
        settings.options.variant = suite.variant();
        self.check_reports(&suite, &settings)?;

        let mut class = self.open_class()?;
        let gradebook = self.open_gradebook(&class)?;
        let feedback = self.open_feedback(&class)?;
        // Before the class is cut into parts, so that all parts agree.
        let steps = class::steps(&class, &settings.options);
        for (language, step) in &steps {
            terminal::note(&format!("most {language} students define {step}, so it is the step"));
        }
        if let Some((part, parts)) = self.part {
            class.keep_part(part, parts);
        }
        warn_if_no_fix_is_sought(&suite, &settings);

        terminal::catch_interrupts()?;
        let students = class.labels().len() as u64;
        let bar = terminal::progress_bar(students, "students", !self.options.output.quiet);
        let mut graded = class::grade(&class, &steps, &suite, &settings, &|| bar.inc(1));
        bar.finish_and_clear();
        graded.outcome.fuzz_seed = fuzz_seed;

        self.deliver(&mut graded, class.layout, gradebook.as_ref(), feedback)?;
        Ok(status(&graded.outcome))
    }

    fn check_usage(&self) -> Result<()> {
        if !self.options.choice.is_repeatable() {
            return Err(Error::new("scores have to be repeatable: give --fuzz a --seed"));
        }
        if self.gradebook.is_some() && !self.options.output.has(Format::Gradebook) {
            return Err(Error::new(
                "say where the filled sheet goes, with --report gradebook=FILE",
            ));
        }
        Ok(())
    }

    fn check_reports(&self, suite: &Suite, settings: &Settings) -> Result<()> {
        let mut formats_for_grades = Vec::new();
        if self.one {
            formats_for_grades.push(Format::Gradescope);
        }
        if self.gradebook.is_some() {
            formats_for_grades.push(Format::Gradebook);
        }
        let inputs = [suite.sources(), self.inputs(settings)].concat();
        self.options.output.check(&inputs, &formats_for_grades)
    }

    fn open_class(&self) -> Result<Class> {
        let class = match self.one {
            true => Class::of_one(&self.path, &self.outputs()?)?,
            false => Class::open(&self.path, self.layout, &self.outputs()?)?,
        };
        if let Some(layout) = class.layout {
            let students = text::count(class.labels().len() as u64, "student");
            terminal::note(&format!("the layout is {}, with {students}", layout.name()));
        }
        Ok(class)
    }

    fn open_gradebook(&self, class: &Class) -> Result<Option<Gradebook>> {
        let Some(path) = &self.gradebook else { return Ok(None) };
        let gradebook = Gradebook::open(path, self.column.as_deref(), class)?;
        terminal::note(&format!("the scores go in {}", gradebook.column()));
        Ok(Some(gradebook))
    }

    fn open_feedback(&self, class: &Class) -> Result<Option<Feedback>> {
        self.feedback.as_ref().map(|path| Feedback::new(path, class.labels())).transpose()
    }

    /// Writes the sheet, the feedback and the reports. A failure of one does not lose the others.
    fn deliver(
        &self,
        graded: &mut Graded,
        layout: Option<Layout>,
        gradebook: Option<&Gradebook>,
        feedback: Option<Feedback>,
    ) -> Result<()> {
        summary::of_sizes(graded).iter().for_each(|it| terminal::note(it));
        let mut sheet_warnings = Vec::new();
        if let Some(gradebook) = gradebook {
            let filled = gradebook.fill(|label| score_of(&graded.outcome, label), self.regrade);
            sheet_warnings = summary::of_sheet(&filled, self.options.output.verbose);
            graded.outcome.gradebook = filled.file;
        }
        let outcome = &graded.outcome;
        let mut results = match feedback {
            Some(feedback) if !outcome.interrupted => feedback.write(outcome, layout, gradebook),
            _ => Vec::new(),
        };
        results.push(self.options.output.deliver(outcome));
        sheet_warnings.iter().for_each(|it| terminal::warning(it));
        if !outcome.interrupted {
            self.tell_teacher(graded);
        }
        output::all_of(results)
    }

    fn tell_teacher(&self, graded: &Graded) {
        if !self.options.output.quiet {
            summary::of_warnings(&graded.outcome).iter().for_each(|it| terminal::warning(it));
        }
        // The sheet has no place for a review mark.
        let reviews = summary::of_reviews(&graded.outcome).filter(|_| self.gradebook.is_some());
        let warnings = reviews.into_iter().chain(summary::of_flags(&graded.outcome));
        warnings.for_each(|it| terminal::warning(&it));
        unscored::explain(graded).iter().for_each(|it| terminal::error(it));
    }

    /// The files, other than cases, that no report may replace.
    fn inputs(&self, settings: &Settings) -> Vec<PathBuf> {
        let adapter = settings.options.adapter.iter().filter_map(|it| it.file.as_ref());
        let named = [&self.path].into_iter().chain(&self.gradebook).chain(&self.feedback);
        named.chain(&settings.options.with).cloned().chain(adapter.map(PathBuf::from)).collect()
    }

    /// The full paths of what this run writes, as far as that exists from an earlier run. Fails if
    /// one could be a student's work.
    fn outputs(&self) -> Result<Vec<PathBuf>> {
        let download =
            self.path.canonicalize().map_err(|why| Error::io("open", &self.path, why))?;
        let mut outputs = Vec::new();
        for path in self.options.output.files().chain(&self.feedback) {
            let Ok(full) = path.canonicalize() else { continue };
            // `Feedback` tells its own zip from a student's.
            let is_checked = Some(path) == self.feedback.as_ref() && class::is_zip(path);
            if full == download || (full.starts_with(&download) && !is_checked && holds_work(&full))
            {
                return Err(Error::io("write to", path, "it holds work that is being graded"));
            }
            outputs.push(full);
        }
        Ok(outputs)
    }
}

fn warn_if_no_fix_is_sought(suite: &Suite, settings: &Settings) {
    if suite.variant().edges == Edges::None {
        terminal::warning(&"no fix is looked for with the edges `none`, so none raises a score");
    } else if settings.suggest == Suggest::None {
        terminal::warning(
            &"no fix is looked for, so a small slip costs more; to keep fixes from students, use --suggest line",
        );
    }
}

/// Whether it is a source file or a zip, or a folder with one in it.
fn holds_work(path: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(path).into_iter().flatten();
    entries.any(|it| class::is_zip(it.path()) || Language::of_extension(it.path()).is_some())
}

fn score_of(outcome: &Outcome, label: &str) -> Option<u8> {
    outcome.candidates.iter().find(|judged| judged.label() == label)?.student.as_ref()?.score
}

fn status(outcome: &Outcome) -> Status {
    let mut students = outcome.candidates.iter().flat_map(|judged| &judged.student);
    match outcome.status() {
        Status::Success if students.any(|it| it.score.is_none()) => Status::JudgeFailed,
        status => status,
    }
}
