//! Every fix as one unified diff, which `patch -p0` applies from the working folder.

use super::fix;
use crate::outcome::{Judged, Outcome};

pub(super) fn render(outcome: &Outcome) -> String {
    outcome.candidates.iter().filter_map(patch).collect()
}

fn patch(judged: &Judged) -> Option<String> {
    let fix = fix::shown(judged)?;
    let patch = fix.patch?;
    let Some(student) = &judged.student else { return Some(patch.into()) };
    // Many students have a `life.py`, so the two header lines get its path in the download.
    let name = quoted(&student.origin(&fix.lines.first()?.location.file).to_string_lossy());
    let hunks = patch.splitn(3, '\n').nth(2)?;
    Some(format!("--- {name}\n+++ {name}\n{hunks}"))
}

/// `patch` reads a name with spaces or control characters only as a C string.
fn quoted(name: &str) -> String {
    if !name.contains(|c: char| c.is_ascii_control() || " \"\\".contains(c)) {
        return name.into();
    }
    let escape = |c: char| match c.is_ascii_control() || "\"\\".contains(c) {
        true => format!("\\{:03o}", u32::from(c)),
        false => c.to_string(),
    };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}
