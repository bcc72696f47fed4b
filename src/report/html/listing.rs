//! A source file, with the lines of its fix or its error marked.

use crate::outcome::Judged;
use crate::report::fix;
use crate::text;

/// Past this many lines, only the marked ones are shown.
const MOST_LINES: usize = 1000;

pub(super) struct Source {
    pub(super) name: String,
    pub(super) lines: Vec<Line>,
    pub(super) has_marks: bool,
    pub(super) is_cut: bool,
}

pub(super) struct Line {
    /// Its number, or `+` for a line that the fix adds.
    pub(super) label: String,
    /// A class of the style sheet. Empty for an ordinary line.
    pub(super) class: &'static str,
    pub(super) code: String,
}

pub(super) fn source(judged: &Judged) -> Option<Source> {
    let listing = judged.listing.as_ref()?;
    let mut changes = fix::fix_or_first_step(judged).map(|fix| fix.lines).unwrap_or_default();
    changes.retain(|change| change.location.file == listing.file);
    let error = judged.place().filter(|place| place.file == listing.file && place.cell.is_none());
    let line = |label, class, code| Line { label, class, code: text::clip(code, 500).into() };
    let (mut lines, mut is_cut) = (Vec::new(), false);
    for (number, code) in (1..).zip(listing.text.lines()) {
        let last =
            |change: &fix::ShownLine<'_>| change.number + change.before.matches('\n').count();
        let change = changes.iter().find(|change| (change.number..=last(change)).contains(&number));
        let class = match change {
            Some(change) if change.after.is_some() => "old",
            Some(_) => "faulty",
            None if error.is_some_and(|place| place.line == number) => "faulty",
            None if number > MOST_LINES => {
                is_cut = true;
                continue;
            }
            None => "",
        };
        lines.push(line(number.to_string(), class, code));
        let after = change.filter(|change| last(change) == number).and_then(|change| change.after);
        lines.extend(after.unwrap_or_default().lines().map(|code| line("+".into(), "new", code)));
    }
    let has_marks = lines.iter().any(|line| !line.class.is_empty());
    Some(Source { name: listing.file.display().to_string(), lines, has_marks, is_cut })
}
