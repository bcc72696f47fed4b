//! Makes messages about the built copy point to the user's own file.

use std::path::Path;

use super::{Conditions, Language, STAGED, pattern, prefix, regex};
use crate::candidate::build;
use crate::process::Program;

/// What a built program needs around it: its builds kept on disk, and its messages translated.
pub(crate) struct Labels {
    language: &'static Language,
    builds: Vec<build::Entry>,
    /// Pairs of what the tools say and what the user should read, applied in order.
    renames: Vec<(String, String)>,
    prefix: String,
    crash: regex_lite::Regex,
}

impl Labels {
    /// `staged` is the copy's path in its build, and `prefix` what was put before its first line.
    pub(super) fn new(
        language: &'static Language,
        path: &Path,
        staged: &Path,
        builds: Vec<build::Entry>,
        prefix: &str,
    ) -> Self {
        let mut renames = Vec::new();
        for build in &builds {
            let folder = format!("{}/", build.path().display());
            renames
                .extend([format!("file://{folder}"), folder].map(|folder| (folder, String::new())));
        }
        renames.push((format!("./{STAGED}"), STAGED.into()));
        renames.push((staged.display().to_string(), path.display().to_string()));
        Self { language, builds, renames, prefix: prefix.into(), crash: pattern(language.crash) }
    }

    pub(crate) fn relabel(&self, text: &str) -> String {
        self.renames
            .iter()
            .fold(prefix::hide(&self.prefix, text), |text, (from, to)| text.replace(from, to))
    }

    /// Splits a dying program's output into its own prints and the runtime's report.
    pub(crate) fn split_crash<'a>(&self, log: &'a str) -> (&'a str, &'a str) {
        log.split_at(self.crash.find(log).map_or(log.len(), |found| found.start()))
    }

    /// A log in which any report of a crash has only the user's frames, under the user's path.
    pub(crate) fn trace(&self, log: &str) -> String {
        // The JVM announces the options that the judge gave it.
        let log = regex!(r"^NOTE: Picked up JDK_JAVA_OPTIONS.*\n").replace(log, "");
        let (printed, report) = self.split_crash(&log);
        let report = self.builds.iter().fold(report.to_owned(), |report, build| {
            report.replace(&format!("{}/", build.path().display()), "")
        });
        self.relabel(&(printed.to_owned() + &(self.language.tidy)(&report)))
    }

    /// The program with the variables that its runtime needs under these conditions.
    pub(crate) fn prepare(&self, program: &Program, conditions: Conditions) -> Program {
        let mut program = program.clone();
        let variables = (self.language.environment)(conditions);
        program.env.extend(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
        program
    }
}

/// Drops the lines that `is_frame` picks out, unless they are in the user's file.
pub(super) fn own_frames(report: &str, is_frame: impl Fn(&str) -> bool) -> String {
    let mut frames = 0;
    let keep = |line: &&str| {
        frames += usize::from(is_frame(line) && line.contains(STAGED));
        // Endless recursion repeats its frames.
        !is_frame(line) || (line.contains(STAGED) && frames <= 10)
    };
    report.lines().filter(keep).collect::<Vec<_>>().join("\n")
}
