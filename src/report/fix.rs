//! A fix as the reports may show it. Under `--suggest line` the answer is dropped here, so no
//! format can give it away.

use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use super::patch;
use crate::outcome::{FirstStep, Gain, Judged, Repair, StillWrong, Suggest, Verdict};
use crate::text::{self, count};
use crate::trouble::Location;

const OUT_OF_TIME: &str = "No small fix found before the search hit its time limit. \
    A faster or less busy machine might find one.";

/// Stands above a first step.
pub(super) const FIRST_STEP: &str = "No small fix found. A first step:";

/// Serialises as the JSON report's `fix` or `first_step`.
#[derive(Serialize)]
pub(super) struct Shown<'a> {
    edits: Vec<ShownEdit<'a>>,
    patch: Option<String>,
    /// Only a first step has these two.
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<Gain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    still_wrong: Option<&'a StillWrong>,
    /// The kinds of slip that it mends, in words.
    #[serde(skip)]
    pub(super) slips: &'a [&'static str],
    #[serde(skip)]
    pub(super) lines: Vec<ShownLine<'a>>,
    /// A sentence on what was checked.
    #[serde(skip)]
    pub(super) promise: String,
}

#[derive(Serialize)]
struct ShownEdit<'a> {
    #[serde(flatten)]
    location: &'a Location,
    old: &'a str,
    new: Option<&'a str>,
    why: Option<&'a str>,
    slip: Option<&'a str>,
}

pub(super) struct ShownLine<'a> {
    pub(super) location: &'a Location,
    /// Its first line in the listing, from 1.
    pub(super) number: usize,
    pub(super) before: &'a str,
    pub(super) after: Option<&'a str>,
    pub(super) reason: Option<String>,
}

/// The fix, if there is one.
pub(super) fn shown(judged: &Judged) -> Option<Shown<'_>> {
    fix_or_first_step(judged).filter(|shown| !shown.is_first_step())
}

pub(super) fn first_step(judged: &Judged) -> Option<Shown<'_>> {
    fix_or_first_step(judged).filter(Shown::is_first_step)
}

pub(super) fn fix_or_first_step(judged: &Judged) -> Option<Shown<'_>> {
    let fix = judged.repair.change()?;
    let step = if let Repair::FirstStep(step) = &judged.repair { Some(step) } else { None };
    let tells = judged.suggest == Suggest::Fix;
    let edits = fix.edits.iter().map(|edit| ShownEdit {
        location: &edit.location,
        old: &edit.old,
        new: tells.then_some(&edit.new),
        why: tells.then_some(&edit.why),
        slip: tells.then_some(edit.slip),
    });
    let lines = fix.lines.iter().map(|line| ShownLine {
        location: &line.location,
        number: line.number,
        before: &line.before,
        after: tells.then_some(&line.after),
        reason: tells.then(|| line.reasons.join("; ")),
    });
    let change = match (tells, fix.lines.len()) {
        (true, 1) => "this change",
        (true, _) => "these changes",
        (false, 1) => "a small change to this line",
        (false, _) => "small changes to these lines",
    };
    let result = match (step, judged.tally.cases()) {
        (Some(step), _) => result_of(step),
        (None, 1) => "the case passes, and so does the standard suite".into(),
        (None, cases) => format!("all {} pass", count(cases, "case")),
    };
    Some(Shown {
        edits: edits.collect(),
        patch: tells.then(|| String::from_utf8_lossy(&patch::of_fix(fix, None)).into()),
        gain: step.map(|step| step.gain),
        still_wrong: step.map(|step| &step.still_wrong),
        slips: if tells { &fix.slips } else { &[] },
        lines: lines.collect(),
        promise: format!("With {change}, {result}."),
    })
}

/// Completes the sentence "With this change, ...".
fn result_of(step: &FirstStep) -> String {
    let gain = match step.gain {
        Gain::PassesError => "that error is gone",
        Gain::Builds => "the file builds",
        Gain::StopsCrashing => "it no longer crashes",
        Gain::Closer => "fewer cells are wrong",
    };
    let StillWrong { verdict, line, failed } = step.still_wrong;
    let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let rest = match verdict {
        Verdict::BuildError => format!("There is another error{place}"),
        Verdict::RuntimeError => format!("It still crashes{place}"),
        _ if verdict.is_limit() => format!("It still fails, with the verdict {verdict}"),
        _ => format!("It does not pass yet: it fails {}", count(failed, "case")),
    };
    format!("{gain}. {rest}")
}

/// Whether a fix's reason is shown. It then takes the place of general advice.
pub(super) fn gives_reason(judged: &Judged) -> bool {
    matches!(judged.repair, Repair::Found(_)) && judged.suggest == Suggest::Fix
}

/// A sentence on a search that found nothing.
pub(super) fn why_none(judged: &Judged) -> Option<String> {
    let is_complete = matches!(judged.repair, Repair::NotFound);
    why_unfinished(judged).or(is_complete.then(|| "No small fix found.".into()))
}

/// The same, only if the search was cut short, so that there may be a fix after all.
pub(super) fn why_unfinished(judged: &Judged) -> Option<String> {
    match &judged.repair {
        Repair::NotSought | Repair::NotFound | Repair::Found(_) | Repair::FirstStep(_) => None,
        Repair::OutOfTime => Some(OUT_OF_TIME.into()),
        Repair::JudgeFault(why) => Some(format!(
            "The judge could not finish its search for a fix: {}",
            why.lines().next().unwrap_or_default()
        )),
    }
}

impl Shown<'_> {
    pub(super) fn is_first_step(&self) -> bool {
        self.gain.is_some()
    }

    /// "line 14", or "lines 3 and 14".
    pub(super) fn places(&self) -> String {
        places(self.lines.iter())
    }
}

pub(super) fn places<'a>(lines: impl ExactSizeIterator<Item = &'a ShownLine<'a>>) -> String {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let numbers = lines.map(|line| match line.location.cell {
        Some(cell) => format!("{} of cell {cell}", line.location.line),
        None => line.location.line.to_string(),
    });
    format!("{noun} {}", text::list(numbers, "and"))
}

impl ShownLine<'_> {
    pub(super) fn heading(&self) -> &str {
        self.reason.as_deref().unwrap_or("look at this line")
    }

    /// How many lines the change adds.
    pub(super) fn growth(&self) -> usize {
        self.after.unwrap_or_default().lines().count().saturating_sub(self.before.lines().count())
    }

    /// The code to show, each line after its sign: `-` for old, `+` for new, a space for one that
    /// stays, and `|` for one whose change is kept back. Their shared indentation is left out.
    pub(super) fn signed(&self) -> Vec<(char, &str)> {
        let before: Vec<_> = self.before.lines().collect();
        let after: Vec<_> = self.after.unwrap_or_default().lines().collect();
        let removed = if self.after.is_some() { '-' } else { '|' };
        let sign = |change: similar::Change<_>| match change.tag() {
            ChangeTag::Delete => (removed, change.value()),
            ChangeTag::Insert => ('+', change.value()),
            ChangeTag::Equal => (' ', change.value()),
        };
        let parts = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
        let lines: Vec<(char, &str)> =
            parts.iter().flat_map(|part| part.iter_changes(&before, &after)).map(sign).collect();
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let code = lines.iter().filter(|(_, line)| !line.trim().is_empty());
        let shared = code.map(|(_, line)| indent(line)).min().unwrap_or(0);
        lines.into_iter().map(|(sign, line)| (sign, &line[shared.min(indent(line))..])).collect()
    }
}
