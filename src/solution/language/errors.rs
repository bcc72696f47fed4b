//! Turns what a compiler printed into a message on the author's own lines.

use super::copies::{Origin, locate, number};
use super::{CandidateFile, Job, Language, pattern};
use crate::solution::code::{Document, Function, Imbalance, imbalance};
use crate::text;
use crate::trouble::{Location, Trouble};

/// How many errors are shown. Later ones mostly follow from the first.
const MOST_SHOWN: usize = 5;
/// How many are read. The search for a fix uses them all.
const MOST_READ: usize = 500;

/// How a toolchain reports errors.
pub(super) struct ErrorFormat {
    /// Patterns for one error, with the groups `message`, `file`, `line`, and `column` or the
    /// `margin` before a mark. Only the first is needed.
    pub(super) patterns: &'static [&'static str],
    /// The number of the leftmost column.
    pub(super) first_column: usize,
}

impl ErrorFormat {
    /// `file:line:column: error: message`, continued on lines that start with a tab.
    pub(super) const USUAL: Self = Self { patterns: &[USUAL_PATTERN], first_column: 1 };

    pub(super) fn count(&self, output: &str) -> usize {
        self.patterns
            .iter()
            .map(|error| pattern(error).find_iter(output).take(MOST_READ).count())
            .sum()
    }
}

pub(super) const USUAL_PATTERN: &str = r"(?m)^(?<file>[^:\n]+):(?<line>\d+):(?:(?<column>\d+):)? (?:fatal )?error(?:\[\w+\])?: (?<message>.*(?:\n\t.*)*)";

struct Diagnostic<'a> {
    message: String,
    /// `None` where it is about no copy, as a linker's error can be.
    origin: Option<Origin<'a>>,
    has_column: bool,
}

/// Why the build of `job` was refused. With no location, the toolchain may be the cause.
pub(super) fn explain(output: &str, job: &Job<'_, '_>) -> Trouble {
    let (language, diagnostics) = (job.file.language, read(output, job));
    // An error can run on into the judge's own code, whose names start with `lj_`.
    let mut placed: Vec<_> = (diagnostics.iter().enumerate())
        .filter(|(number, error)| {
            *number == 0 || !error.message.contains("lj_") || job.is_searching()
        })
        .map(|(_, error)| error)
        .filter_map(|Diagnostic { message, origin, has_column }| match origin {
            Some(Origin::Author(document, at)) => Some(quote(document, *at, *has_column, message)),
            _ => None,
        })
        .collect();
    placed.dedup();
    let missing_package = diagnostics.iter().find_map(|error| {
        let Some(Origin::Author(document, at)) = error.origin else { return None };
        let line = &document.text[document.lines_of(&(at..at))];
        language.needs.packages.as_ref()?.missing(line, &error.message)
    });
    if let Some(trouble) = missing_package {
        return trouble;
    }
    // After a `{` that is never closed, the compiler reads on into the judge's own code.
    let (document, end) = (&job.source.document, job.source.text().trim_end().len());
    let ran_off_the_end = diagnostics.iter().any(|error| match error.origin {
        Some(Origin::Author(_, at)) => at >= document.lines_of(&(end..end)).start,
        Some(Origin::Judge) => true,
        None => false,
    });
    if let (true, Some(Imbalance::Unclosed { at, .. })) = (ran_off_the_end, imbalance(job.source)) {
        placed.insert(0, quote(document, at, true, "a `}` is missing, most likely for this line"));
    }
    let messages = || {
        diagnostics
            .iter()
            .take(MOST_SHOWN)
            .map(|error| &*error.message)
            .collect::<Vec<_>>()
            .join("\n")
    };
    if placed.is_empty() && job.entry.is_some() && ran_off_the_end {
        return job.file.unfit(job.entry, &messages());
    }
    let lines: Vec<_> = match (placed.is_empty(), diagnostics.is_empty()) {
        (false, _) => placed.iter().take(MOST_SHOWN).map(|(_, quoted)| quoted.clone()).collect(),
        (true, false) => vec![messages()],
        (true, true) => job
            .copies
            .relabel(output)
            .trim()
            .lines()
            .take(30)
            .map(|line| text::clip(line, 300).into())
            .collect(),
    };
    let mut message = lines.join("\n");
    if job.builder.confines() && output.contains("ermission denied") {
        message += "\nThe sandbox may be the cause: a build reads only its toolchain and its own sources. --no-sandbox lifts that.";
    }
    Trouble {
        locations: placed.into_iter().map(|(place, _)| place).collect(),
        ..Trouble::build(message)
    }
}

fn read<'a>(output: &'a str, job: &'a Job<'_, '_>) -> Vec<Diagnostic<'a>> {
    let (format, copies, mut found) = (&job.file.language.errors, &job.copies, Vec::new());
    for error in format.patterns.iter().map(|error| pattern(error)) {
        for groups in error.captures_iter(output).take(MOST_READ) {
            let start = groups.get(0).map_or(0, |whole| whole.start());
            let column = number(&groups, "column").map(|column| column + 1 - format.first_column);
            let column = column.or(groups.name("margin").map(|margin| margin.len() + 1));
            let place = groups.name("file").zip(number(&groups, "line"));
            let own = place
                .and_then(|(file, line)| copies.origin(file.as_str(), line, column.unwrap_or(1)));
            // An error inside a standard template belongs to the line that is named nearest to it.
            let nearest = || {
                let window = output.floor_char_boundary(start.saturating_sub(4000))
                    ..output.floor_char_boundary(start + 4000);
                let mentions = copies.mentions(&output[window.clone()]);
                mentions.min_by_key(|(at, ..)| {
                    (window.start + at > start, (window.start + at).abs_diff(start))
                })
            };
            let (origin, has_column) = match own {
                Some(origin) => (Some(origin), column.is_some()),
                None => place
                    .and_then(|_| nearest())
                    .map_or((None, false), |(_, origin, has_column)| (Some(origin), has_column)),
            };
            let message =
                copies.relabel(&text::clip(&groups["message"], 400)).replace("\n\t", "\n  ");
            found.push(Diagnostic { message, origin, has_column });
        }
    }
    found
}

/// A place and its message, then the author's line with a mark under the column.
pub(super) fn quote(
    document: &Document,
    at: usize,
    has_column: bool,
    message: &str,
) -> (Location, String) {
    let (place, line) = (locate(document, at, has_column), document.lines_of(&(at..at)));
    let start =
        (line.start + document.indent(at).len()).min(if has_column { at } else { line.end });
    let mut quoted = format!(
        "{place}: {message}\n    {}",
        text::clip(&document.text[start..line.end].replace('\t', " "), 200)
    );
    let width = document.text.get(start..at).map(|before| before.chars().count());
    if let Some(width) = width.filter(|&width| has_column && width < 200) {
        quoted += &format!("\n    {}^", " ".repeat(width));
    }
    (place, quoted)
}

impl CandidateFile {
    /// The error for a function that the judge cannot call, placed at its name.
    pub(crate) fn unfit(&self, function: Option<&Function>, why: &str) -> Trouble {
        // With an adapter there is no place to give: the fault is in none of the author's lines.
        if self.adapter.is_some() {
            return Trouble::build(format!("the adapter does not build: {}", why.trim_end()));
        }
        let usual = self.language.usual;
        let message = format!("the judge cannot call the function; its usual form is `{usual}`");
        let (place, quoted) = quote(
            &self.source.document,
            function.map_or(0, |function| function.at),
            true,
            &message,
        );
        Trouble {
            locations: vec![place],
            ..Trouble::build(format!("{quoted}\n{}", why.trim_end()))
        }
    }
}

impl Language {
    /// The error for a toolchain that fails on the judge's own code. `output` is what it said.
    pub(crate) fn broken_toolchain(&self, is_confined: bool, output: &str) -> Trouble {
        let advice = if is_confined {
            "; the sandbox may be the cause, which --no-sandbox shows"
        } else {
            ""
        };
        Trouble::judge(format!(
            "this machine's {} toolchain fails on a file that is known to be right{advice}\n{}",
            self.label,
            text::clip(output, 2000)
        ))
    }
}
