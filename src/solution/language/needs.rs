//! What a file may need and this machine may lack: a newer toolchain, or a package.

use super::{CandidateFile, pattern};
use crate::solution::build::ToolSpec;
use crate::solution::code::Source;
use crate::trouble::Trouble;

pub(crate) struct Needs {
    /// The tool whose version counts.
    pub(crate) toolchain: &'static ToolSpec,
    /// The oldest first. The newest that is lacking says what to install.
    pub(super) features: &'static [Feature],
    /// Whether a missing name shows only when the code runs, as in Python.
    pub(crate) binds_late: bool,
    /// `None` where the driver reports a missing package, and not the compiler.
    pub(super) packages: Option<Packages>,
}

/// A part of a language or its library that a toolchain still in use may lack.
pub(crate) struct Feature {
    /// The first release that has it.
    pub(crate) since: &'static str,
    /// A pattern for its use. A library name goes in the group `name`: the author's own method may
    /// be called the same, so it counts only if the error is about that name.
    pub(super) sign: &'static str,
    /// A whole file that uses it rightly.
    pub(super) sample: &'static str,
}

/// How a compiler's error shows that a package is missing.
pub(super) struct Packages {
    /// A pattern for the faulty line and, on the next line, the error. `name` is the package.
    pub(super) sign: &'static str,
    /// The standard names that people misspell. A package that is spelt nearly so is a slip.
    pub(super) standard: &'static [&'static str],
    pub(super) remedy: &'static str,
}

pub(super) const ONLY_STANDARD: &str = "The judge builds with the standard library alone. Put the \
    package's source beside the file, or build the program yourself and judge it with --exec.";

impl Packages {
    /// The judge's error, if `message` about the author's `line` says that a package is missing.
    pub(super) fn missing(&self, line: &str, message: &str) -> Option<Trouble> {
        let error = format!("{}\n{message}", line.trim());
        let name = pattern(self.sign).captures(&error)?.name("name")?.as_str();
        let top = if self.standard.iter().any(|known| known.contains('.')) {
            name
        } else {
            name.split('.').next()?
        };
        let is_near = |known: &&str| strsim::osa_distance(known, top) <= 1 + known.len() / 8;
        (!self.standard.iter().any(is_near)).then(|| {
            Trouble::judge(format!(
                "the file needs {name}, which is neither installed nor among its files\n\n{}",
                self.remedy
            ))
        })
    }
}

impl Feature {
    /// The offset of its first use outside comments and strings. `error` is why the file failed.
    fn first_use(&self, source: &Source, error: &str) -> Option<usize> {
        let words = || error.split(|c: char| !c.is_alphanumeric() && c != '_');
        pattern(self.sign).captures_iter(source.text()).find_map(|found| {
            let at = found.get(0)?.start();
            let is_prose = source.facts.prose.iter().any(|it| it.start < at && at < it.end);
            let is_blamed =
                found.name("name").is_none_or(|name| words().any(|word| word == name.as_str()));
            (!is_prose && is_blamed).then_some(at)
        })
    }
}

/// A feature that a file uses.
pub(crate) struct FeatureUse {
    pub(crate) since: &'static str,
    pub(crate) sample: CandidateFile,
    /// The place and the line of its first use.
    pub(crate) quote: String,
}

impl CandidateFile {
    /// The recent features that it or its other files use, and that could have caused `error`.
    pub(crate) fn features(&self, error: &str) -> Vec<FeatureUse> {
        // An indented line is a quote of the author's, and no word of the toolchain.
        let error: Vec<_> = error.lines().filter(|line| !line.starts_with("    ")).collect();
        let (error, others) = (error.join("\n"), self.siblings());
        let sources = || [&self.source].into_iter().chain(others.iter().map(|it| &*it.source));
        let used = self.language.needs.features.iter().rev().filter_map(|feature| {
            let (document, at) = sources()
                .find_map(|source| Some((&source.document, feature.first_use(source, &error)?)))?;
            Some(FeatureUse {
                since: feature.since,
                sample: Self::of_text(self.language, feature.sample),
                quote: super::errors::quote(document, at, true, "it is used here").1,
            })
        });
        used.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solution::language::Language;

    #[test]
    fn each_sample_shows_its_own_feature_and_no_starter_shows_any() {
        for language in Language::all() {
            let starter = CandidateFile::of_text(language, language.starter);
            assert!(starter.features(language.starter).is_empty(), "{}", language.name);
            for feature in language.needs.features {
                let sample = CandidateFile::of_text(language, feature.sample).source;
                assert!(sample.has_entry(), "{}", feature.sample);
                assert!(feature.first_use(&sample, feature.sample).is_some(), "{}", feature.sample);
            }
        }
    }

    #[test]
    fn a_name_counts_only_if_the_error_is_about_it_and_a_comment_never() {
        let java = Language::named("java").unwrap();
        let count = |code, error| CandidateFile::of_text(java, code).features(error).len();
        let code = "class A { void f() { queue.getFirst(); } }";
        assert_eq!(count(code, "a:1: cannot find symbol\n  symbol: method getFirst()"), 1);
        assert_eq!(count(code, "a:1: ';' expected\n    queue.getFirst()"), 0);
        assert_eq!(count("// record Cell(int row) {}", ""), 0);
    }
}
