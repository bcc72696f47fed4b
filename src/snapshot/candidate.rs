//! The snapshot of a candidate. It holds no time, absolute path or wording of a message.
//!
//! An old snapshot is compared by writing today's result in that snapshot's own [`SnapshotVersion`]. So what a
//! released version holds must never change: anything new needs a new format number.

use std::fmt::Write;

use crate::outcome::{Judged, Verdict};
use crate::rules::Variant;
use crate::suite::{Edition, FIRST_EDITION, Suite};
use crate::text;

/// Format 2 added the digest of the answers, the edition, and whether the candidate is a file.
const FORMAT: u32 = 2;

/// What a snapshot records, and of which cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SnapshotVersion {
    pub(super) format: u32,
    pub(super) edition: Edition,
}

impl SnapshotVersion {
    /// The version in which a run on `suite` is pinned today.
    pub(super) fn newest(suite: &Suite) -> Self {
        Self { format: FORMAT, edition: suite.edition() }
    }

    /// The version of a stored snapshot.
    pub(super) fn of(body: &str) -> Self {
        let number = |key| field(body, key).and_then(|number| number.parse().ok());
        Self {
            format: number("format").unwrap_or(1),
            edition: number("standard suite").unwrap_or(FIRST_EDITION),
        }
    }

    /// The same, but no newer than a run on `suite` can be written.
    pub(super) fn within(self, suite: &Suite) -> Self {
        Self { format: self.format.min(FORMAT), edition: self.edition.min(suite.edition()) }
    }
}

/// The value on the line `key: value`.
pub(super) fn field<'a>(body: &'a str, key: &str) -> Option<&'a str> {
    body.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
}

/// Whether a stored snapshot says that its candidate is a file. Format 1 never does.
pub(super) fn is_of_file(body: &str) -> bool {
    field(body, "kind") == Some("file")
}

/// The first lines of every snapshot. Plain Life has none.
pub(super) fn variant_lines(variant: Variant) -> String {
    let mut lines = String::new();
    if !variant.is_plain() {
        lines += &format!("rule: {}\nedges: {}\n", variant.rule, variant.edges);
    }
    if variant.min_side > 1 {
        lines += &format!("min side: {}\n", variant.min_side);
    }
    if lines.is_empty() { lines } else { lines + "\n" }
}

pub(super) fn body(judged: &Judged, name: &str, suite: &Suite, version: SnapshotVersion) -> String {
    let tally = &judged.tally;
    let standing = tally.standing_after(judged.cases(suite).len_in(version.edition));
    let fails_only_newer_cases = standing.failed == 0 && tally.failed > 0;
    let verdict = if fails_only_newer_cases { Verdict::Accepted } else { judged.verdict };

    let mut body = variant_lines(suite.variant());
    let mut line = |key: &str, value: &dyn std::fmt::Display| _ = writeln!(body, "{key}: {value}");
    if version.format > 1 {
        line("format", &version.format);
    }
    line("candidate", &text::one_line(name));
    if version.format > 1 && judged.path.is_some() {
        line("kind", &"file");
    }
    if version.edition > FIRST_EDITION {
        line("standard suite", &version.edition);
    }
    if let Some(edges) = judged.chosen_edges {
        line("its edges", &edges);
    }
    line("verdict", &verdict);
    line("passed", &standing.passed);
    line("failed", &standing.failed);
    line("skipped", &standing.skipped);
    if standing.failed > 0 {
        line("all failures", &standing.verdicts);
        if version.format > 1 {
            line("wrong answers", &standing.answers);
        }
        body += "first failures:\n";
        for failure in tally.failures.iter().take(standing.failed as usize) {
            let when = failure.among.as_ref().map(|it| format!(" at generation {}", it.generation));
            let case = text::one_line(&failure.case);
            let _ = writeln!(body, "  {case}: {}{}", failure.verdict, when.unwrap_or_default());
        }
    }
    body
}
