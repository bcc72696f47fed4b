//! GitHub Actions annotations. Every line is one command, so no text of a user's can start one.

use std::path::Path;

use super::{fix, human, words};
use crate::outcome::{Judged, Outcome, Verdict};
use crate::text;
use crate::trouble::Location;

/// GitHub shows this many annotations of each level for a step. The rest are only in its log.
const MOST_SHOWN: usize = 10;
const LEVELS: [&str; 3] = ["error", "warning", "notice"];

struct Annotation<'a> {
    level: &'static str,
    file: Option<&'a Path>,
    location: Option<&'a Location>,
    title: String,
    message: String,
}

pub(super) fn render(outcome: &Outcome) -> String {
    let mut all: Vec<_> = outcome.candidates.iter().flat_map(of_candidate).collect();
    all.extend(outcome.snapshots.iter().flatten().map(|change| Annotation {
        level: "error",
        file: Some(&change.path),
        location: None,
        title: format!("The snapshot {}", change.state),
        message: text::clip(&change.diff, 4000).into(),
    }));
    all.extend(words::notes(outcome).into_iter().map(notice));
    // It comes first, so that it is among those shown.
    let overflow = overflow(&all).map(notice);
    overflow.iter().chain(&all).map(Annotation::command).collect()
}

fn notice<'a>(message: String) -> Annotation<'a> {
    Annotation { level: "notice", file: None, location: None, title: "life-judge".into(), message }
}

/// One for the verdict, and a warning on each line that the fix changes.
fn of_candidate(judged: &Judged) -> Vec<Annotation<'_>> {
    let origin = |file| judged.student.as_ref().map_or(file, |student| student.origin(file));
    let fix = fix::fix_or_first_step(judged);
    let location = judged.place().or_else(|| Some(fix.as_ref()?.lines.first()?.location));
    let mut all = vec![Annotation {
        level: if judged.verdict == Verdict::Accepted { "notice" } else { "error" },
        file: location.map(|place| &*place.file).or(judged.path.as_deref()).map(origin),
        location,
        title: format!("{}: {}", judged.verdict, judged.label()),
        message: human::describe(judged),
    }];
    let Some(fix) = fix else { return all };
    let kind = if fix.is_first_step() { "first step" } else { "fix" };
    all.extend(fix.lines.iter().map(|line| {
        let code: String =
            line.signed().iter().map(|(sign, code)| format!("{sign} {code}\n")).collect();
        Annotation {
            level: "warning",
            file: Some(origin(&line.location.file)),
            location: Some(line.location),
            title: format!("A {kind} for {}", judged.label()),
            message: format!("{}\n{code}{}", line.heading(), fix.promise),
        }
    }));
    all
}

/// Says how many annotations GitHub will not show, if any.
fn overflow(all: &[Annotation<'_>]) -> Option<String> {
    let count = |level: &str| all.iter().filter(|annotation| annotation.level == level).count();
    LEVELS.into_iter().find(|level| count(level) > MOST_SHOWN)?;
    let hidden = LEVELS.into_iter().filter_map(|level| {
        // This message is one more notice.
        let more = (count(level) + usize::from(level == "notice")).saturating_sub(MOST_SHOWN);
        (more > 0).then(|| text::count(more as u64, &format!("more {level}")))
    });
    Some(format!(
        "GitHub shows {MOST_SHOWN} annotations of each level. This step's log has {}.",
        text::list(hidden, "and")
    ))
}

impl Annotation<'_> {
    fn command(&self) -> String {
        let data = |text: &str| text::printable(text).replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        // GitHub matches the path from the repository's root, and not with a leading `./`.
        let file = self.file.map(|path| path.strip_prefix(".").unwrap_or(path).to_string_lossy());
        // A line of a notebook's cell is not that line of its file.
        let location = self.location.filter(|location| location.cell.is_none());
        let properties = [
            file.map(|file| format!("file={}", property(&file))),
            location.map(|location| format!("line={}", location.line)),
            location.and_then(|location| Some(format!("col={}", location.column?))),
            Some(format!("title={}", property(&self.title))),
        ];
        let properties = properties.into_iter().flatten().collect::<Vec<_>>().join(",");
        let command = format!("{} {properties}::{}", self.level, data(self.message.trim_end()));
        format!("::{}\n", super::ci_log::TEXT.apply(&command))
    }
}
