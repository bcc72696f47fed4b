//! The report for a terminal.

mod candidate;
mod page;
mod picture;
mod snapshots;

use anstyle::Style;

use super::{Detail, words};
use crate::outcome::{Judged, Outcome, Verdict};
use crate::text::{self, thousands};
use page::{BAD, BOLD, DIM, GOOD, Page, paint};

/// With more failing candidates than this, only `-v` shows their failures.
const MOST_IN_FULL: usize = 3;
const MOST_LISTED: usize = 10;

pub(super) fn render(outcome: &Outcome, detail: Detail) -> String {
    let mut page = Page::default();
    match &outcome.candidates[..] {
        [only] => candidate::write(&mut page, only, detail),
        all => {
            table(&mut page, all);
            if detail > Detail::Quiet {
                details(&mut page, outcome, detail);
            }
        }
    }
    if detail > Detail::Quiet && !outcome.passed_over.is_empty() {
        page.gap();
        let most = if detail == Detail::Verbose { usize::MAX } else { MOST_LISTED };
        let rest = outcome
            .passed_over
            .len()
            .checked_sub(most)
            .filter(|&rest| rest > 0)
            .map(|rest| format!("{rest} more (-v lists them)"));
        let names = outcome
            .passed_over
            .iter()
            .take(most)
            .map(|path| text::one_line(&path.to_string_lossy()).into_owned());
        page.prose(0, &format!("Passed over: {}", text::list(names.chain(rest), "and")));
    }
    if let Some(changes) = &outcome.snapshots {
        snapshots::write(&mut page, changes, detail);
    }
    for note in words::notes(outcome) {
        page.gap();
        page.prose(0, &note);
    }
    page.finish()
}

/// One candidate's report without colour, for formats that carry it as text.
pub(super) fn describe(judged: &Judged) -> String {
    let mut page = Page::default();
    candidate::write(&mut page, judged, Detail::Normal);
    super::plain(&page.finish())
}

fn style(verdict: Verdict) -> Style {
    if verdict == Verdict::Accepted { GOOD } else { BAD }
}

fn table(page: &mut Page, candidates: &[Judged]) {
    let row = |judged: &Judged| {
        let complexity =
            judged.complexity.as_ref().map(|found| format!("{}, {}", found.space, found.time));
        [
            judged.verdict.to_string(),
            text::one_line(&judged.name).into_owned(),
            format!("{}/{}", thousands(judged.tally.passed), thousands(judged.tally.cases())),
            words::cause(judged).into(),
            words::seconds(judged),
            words::peak_memory(judged).map(text::bytes).unwrap_or_default(),
            complexity.unwrap_or_default(),
        ]
    };
    let header = ["verdict", "candidate", "passed", "cause", "time", "memory", "space, time"]
        .map(String::from);
    let rows: Vec<_> = candidates.iter().map(row).collect();
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        (widest > 0).then(|| widest.max(header[column].len()))
    };
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    let styles = candidates.iter().map(|judged| [style(judged.verdict), Style::new()]);
    for (row, styles) in [(&header, [DIM; 2])].into_iter().chain(rows.iter().zip(styles)) {
        let cells = row.iter().zip(&widths).enumerate().filter_map(|(column, (cell, &width))| {
            let (padding, cell) =
                (" ".repeat(width? - cell.chars().count()), paint(styles[column.min(1)], cell));
            Some(if matches!(column, 2 | 4 | 5) { padding + &cell } else { cell + &padding })
        });
        page.styled(0, &cells.collect::<Vec<_>>().join("  "));
    }
}

fn details(page: &mut Page, outcome: &Outcome, detail: Detail) {
    let failing =
        outcome.candidates.iter().filter(|judged| judged.verdict != Verdict::Accepted).count();
    let in_full = failing <= MOST_IN_FULL || detail == Detail::Verbose;
    for judged in &outcome.candidates {
        let is_failing = judged.verdict != Verdict::Accepted;
        if (is_failing && in_full) || (detail == Detail::Verbose && judged.description.is_some()) {
            page.gap();
            candidate::write(page, judged, detail);
        }
    }
    page.gap();
    page.styled(0, &paint(BOLD, &words::totals(outcome)));
    if failing > 1 {
        for (cause, count) in words::causes(outcome) {
            page.styled(0, &format!("{count:>5}  {cause}"));
        }
    }
    if !in_full {
        // What the judge itself could not do needs the reader's action, so it is always shown.
        let troubles = outcome
            .candidates
            .iter()
            .filter(|judged| judged.verdict == Verdict::JudgeError && !outcome.interrupted);
        for reason in troubles.filter_map(words::reason).collect::<std::collections::BTreeSet<_>>()
        {
            page.gap();
            page.prose(0, &format!("Judge error: {reason}"));
        }
        page.gap();
        page.prose(
            0,
            "To see the failures, check one file, or add -v or --report html=report.html",
        );
    }
}
