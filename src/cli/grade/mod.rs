//! `grade`: from a class's download to a score and feedback for each student.

mod feedback;
mod summary;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{Files, Options};
use super::{applies, output, terminal};
use crate::class::{self, Class, Gradebook, Layout};
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status, Suggest, Verdict};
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
        if let Some((part, parts)) = self.part {
            class.keep_part(part, parts);
        }
        if suite.variant().edges == Edges::None {
            terminal::warning(
                &"no fix is looked for with the edges `none`, so a wrong solution scores 40 at most",
            );
        } else if settings.suggest == Suggest::None {
            terminal::warning(
                &"no fix is looked for, so a wrong solution scores 40 at most; to keep fixes from students, use --suggest line",
            );
        }
        terminal::catch_interrupts()?;
        let bar =
            terminal::progress_bar(class.labels().len() as u64, "students", !options.output.quiet);
        let outcome = class::grade(&class, &suite, &settings, &|| bar.inc(1));
        bar.finish_and_clear();
        let fill = |sheet: &Gradebook| sheet.fill(|label| score_of(&outcome, label), self.regrade);
        let filled = gradebook.as_ref().map(fill);
        let sheet = filled.as_ref().map(|filled| filled.file.clone()).unwrap_or_default();
        let outcome = Outcome { fuzz_seed, gradebook: sheet, ..outcome };
        let mut results = match feedback {
            Some(feedback) if !outcome.interrupted => {
                feedback.write(&outcome, class.layout, gradebook.as_ref())
            }
            _ => Vec::new(),
        };
        results.push(options.output.deliver(&outcome));
        if let Some(filled) = &filled {
            summary::of_sheet(filled, false).iter().for_each(|it| terminal::warning(it));
        }
        tell_judge_errors(&outcome);
        tell_shared_variant(&outcome);
        output::all_of(results)?;
        Ok(outcome.status())
    }

    /// The files, other than cases, that no report may replace.
    fn inputs(&self, settings: &Settings) -> Vec<PathBuf> {
        let adapter = settings.options.adapter.iter().filter_map(|it| it.file.as_ref());
        let named = [&self.path].into_iter().chain(&self.gradebook).chain(&self.feedback);
        named.cloned().chain(adapter.map(PathBuf::from)).collect()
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

/// A mistake that most of a class makes is more likely the assignment's rule, edge or size.
fn tell_shared_variant(outcome: &Outcome) {
    let judged = outcome.candidates.iter().filter(|it| it.tally.passed + it.tally.failed > 0);
    let flags = judged.clone().filter_map(|it| it.explanation.diagnosis.as_ref()?.flags.as_ref());
    for wanted in flags.clone().collect::<BTreeSet<_>>() {
        let count = flags.clone().filter(|it| *it == wanted).count();
        if count > 1 && 2 * count > judged.clone().count() {
            terminal::warning(&format!(
                "{count} of {} students would pass with {wanted}. If the assignment says so, grade again with it",
                outcome.candidates.len()
            ));
        }
    }
}

/// Only the teacher can mend these, and some formats are read only by students or by a site.
fn tell_judge_errors(outcome: &Outcome) {
    let failed = outcome.candidates.iter().filter(|it| it.verdict == Verdict::JudgeError);
    let messages: BTreeSet<_> = failed.clone().filter_map(|it| it.message.as_ref()).collect();
    for message in messages.into_iter().filter(|_| !outcome.interrupted) {
        let hit = failed.clone().filter(|judged| judged.message.as_ref() == Some(message));
        let names: Vec<_> = hit.map(|judged| text::one_line(judged.label())).collect();
        terminal::error(&format!("no score for {}: {message}", text::some_of(names.iter(), "and")));
    }
}
