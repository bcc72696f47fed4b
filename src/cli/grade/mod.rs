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
use crate::text;
use feedback::Feedback;

/// Give each student of a class a score and feedback
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge grade submissions.zip --feedback out/ --report csv=grades.csv
  life-judge grade moodle.zip --gradebook Grades.csv --report gradebook=filled.csv --feedback feedback.zip
  life-judge grade submissions/ --suggest line --report html=class.html
  life-judge grade --one file/ --format gradescope

Exit codes: 0 every student was graded, whatever they scored, 2 bad usage, 3 some student has no score")]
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
    /// The course site's sheet of grades, for --report gradebook=FILE to fill in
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
        let Self { path, options, .. } = &self;
        if !options.choice.is_repeatable() {
            return Err(Error::new("scores have to be repeatable: give --fuzz a --seed"));
        }
        if self.gradebook.is_some() && !options.output.has(Format::Gradebook) {
            return Err(Error::new(
                "say where the filled sheet goes, with --report gradebook=FILE",
            ));
        }
        let mut settings =
            options.settings(if self.one { Files::OfOneStudent } else { Files::Any })?;
        let (suite, fuzz_seed) = options.choice.load(&self.cases)?;
        applies::check_flags(&settings, suite.variant())?;
        settings.options.variant = suite.variant();
        let inputs = self.inputs(&settings);
        let extra = [
            self.one.then_some(Format::Gradescope),
            self.gradebook.as_ref().map(|_| Format::Gradebook),
        ];
        let extra: Vec<_> = extra.into_iter().flatten().collect();
        options.output.check(&[suite.sources(), inputs].concat(), &extra)?;
        let mut class = match self.one {
            true => Class::of_one(path, &self.outputs()?)?,
            false => Class::open(path, self.layout, &self.outputs()?)?,
        };
        if let Some(layout) = class.layout {
            let students = text::count(class.labels().len() as u64, "student");
            terminal::note(&format!("the layout is {}, with {students}", layout.name()));
        }
        let open = |sheet: &PathBuf| Gradebook::open(sheet, self.column.as_deref(), &class);
        let gradebook = self.gradebook.as_ref().map(open).transpose()?;
        if let Some(gradebook) = &gradebook {
            terminal::note(&format!("the scores go in {}", gradebook.column()));
        }
        let feedback =
            self.feedback.as_ref().map(|to| Feedback::new(to, class.labels())).transpose()?;
        // Before the class is cut into parts, so that all parts agree.
        let steps = class::steps(&class, &settings.options);
        for (language, step) in &steps {
            terminal::note(&format!("most {language} students define {step}, so it is the step"));
        }
        if let Some((part, parts)) = self.part {
            class.keep_part(part, parts);
        }
        if suite.variant().edges == Edges::None {
            terminal::warning(
                &"no fix is looked for with the edges `none`, so none raises a score",
            );
        } else if settings.suggest == Suggest::None {
            terminal::warning(
                &"no fix is looked for, so a small slip costs more; to keep fixes from students, use --suggest line",
            );
        }
        terminal::catch_interrupts()?;
        let bar =
            terminal::progress_bar(class.labels().len() as u64, "students", !options.output.quiet);
        let mut graded = class::grade(&class, &steps, &suite, &settings, &|| bar.inc(1));
        bar.finish_and_clear();
        summary::of_sizes(&graded).iter().for_each(|it| terminal::note(it));
        graded.outcome.fuzz_seed = fuzz_seed;
        let score = |label: &str| score_of(&graded.outcome, label);
        let filled = gradebook.as_ref().map(|sheet| sheet.fill(score, self.regrade));
        graded.outcome.gradebook = filled.iter().flat_map(|it| it.file.clone()).collect();
        let outcome = &graded.outcome;
        let mut results = match feedback {
            Some(feedback) if !outcome.interrupted => {
                feedback.write(outcome, class.layout, gradebook.as_ref())
            }
            _ => Vec::new(),
        };
        results.push(options.output.deliver(outcome));
        if let Some(filled) = &filled {
            summary::of_sheet(filled, options.output.verbose)
                .iter()
                .for_each(|it| terminal::warning(it));
        }
        if !outcome.interrupted {
            self.tell_teacher(&graded);
        }
        output::all_of(results)?;
        Ok(status(outcome))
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
        let is_work = |file: &Path| class::is_zip(file) || Language::of_extension(file).is_some();
        let mut outputs = Vec::new();
        for path in self.options.output.files().chain(&self.feedback) {
            let Ok(full) = path.canonicalize() else { continue };
            let mut inside = walkdir::WalkDir::new(&full).into_iter().flatten();
            // `Feedback` tells its own zip from a student's.
            let is_checked = Some(path) == self.feedback.as_ref() && class::is_zip(path);
            if full == download
                || (full.starts_with(&download)
                    && !is_checked
                    && inside.any(|it| is_work(it.path())))
            {
                return Err(Error::io("write to", path, "it holds work that is being graded"));
            }
            outputs.push(full);
        }
        Ok(outputs)
    }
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
