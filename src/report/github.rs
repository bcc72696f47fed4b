//! GitHub Actions annotations. Every line is one command, so no text of a user's can start one.

use std::path::Path;

use super::{human, words};
use crate::outcome::{Outcome, Verdict};
use crate::text;

pub(super) fn render(outcome: &Outcome) -> String {
    let mut out = String::new();
    for judged in &outcome.candidates {
        let level = if judged.verdict == Verdict::Accepted { "notice" } else { "error" };
        out += &annotation(
            level,
            judged.path.as_deref(),
            &format!("{}: {}", judged.verdict, judged.name),
            &human::describe(judged),
        );
    }
    for change in outcome.snapshots.iter().flatten() {
        out += &annotation(
            "error",
            Some(&change.path),
            &format!("The snapshot {}", change.state),
            &text::clip(&change.diff, 4000),
        );
    }
    for note in words::notes(outcome) {
        out += &annotation("notice", None, "life-judge", &note);
    }
    out
}

fn annotation(level: &str, file: Option<&Path>, title: &str, message: &str) -> String {
    let data = |text: &str| text::printable(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    // GitHub matches the path from the repository's root, and not with a leading `./`.
    let file = file.map(|path| {
        format!("file={},", property(&path.strip_prefix(".").unwrap_or(path).to_string_lossy()))
    });
    format!(
        "::{level} {}title={}::{}\n",
        file.unwrap_or_default(),
        property(title),
        data(message.trim_end())
    )
}
