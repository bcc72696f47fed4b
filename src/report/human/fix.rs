//! The lines to change, each under a place that an editor can jump to.

use super::page::{Page, WIDTH};
use super::room::Room;
use crate::outcome::Judged;
use crate::report::fix::{self, ShownLine};
use crate::text;

/// A fix with more lines than this, such as many notes made into comments, is shortened.
const MOST_LINES: usize = 4;
/// What is left of a line for code, after the margin and the sign.
const CODE_WIDTH: usize = WIDTH - 4;

pub(super) fn write(page: &mut Page, judged: &Judged, room: Room) {
    let Some(fix) = fix::fix_or_first_step(judged) else { return };
    let is_long = room < Room::Short || (room < Room::Whole && fix.lines.len() > MOST_LINES);
    let (mut drawn, mut repeats): (Vec<&ShownLine<'_>>, Vec<_>) = Default::default();
    for line in &fix.lines {
        // A line that declares a copy and one that uses it have one reason, and are not alike.
        let is_like =
            |other: &&ShownLine<'_>| other.reason == line.reason && other.growth() == line.growth();
        let is_repeat = drawn.iter().any(is_like);
        if is_repeat && is_long { repeats.push(line) } else { drawn.push(line) }
    }
    page.gap();
    if fix.is_first_step() {
        page.prose(2, fix::FIRST_STEP);
    }
    for (index, line) in drawn.iter().enumerate() {
        let goes_on = index > 0 && line.reason.is_some() && drawn[index - 1].reason == line.reason;
        let heading = if goes_on { "and here" } else { line.heading() };
        page.placed(&format!("{}: {}", line.location, text::one_line(heading)));
        let most = if room < Room::Whole { room.quoted_lines() } else { usize::MAX };
        let mut signed: Vec<_> =
            line.signed().iter().map(|(sign, code)| (*sign, code.replace('\t', "    "))).collect();
        if let ([('-', old), ('+', new)], true) = (&mut signed[..], page.folds) {
            [*old, *new] = near_the_change(old, new);
        }
        for side in signed.chunk_by(|a, b| a.0 == b.0) {
            side.iter().take(most).for_each(|(sign, code)| page.code(*sign, code));
            if let Some(more @ 1..) = side.len().checked_sub(most) {
                page.dim(4, &format!("... and {}", text::count(more as u64, "more line")));
            }
        }
    }
    if !repeats.is_empty() {
        page.prose(2, &format!("Likewise {} (-v shows all).", fix::places(repeats.into_iter())));
    }
    page.prose(2, &fix.promise);
}

/// Two versions of a line, with as much of their common ends cut as makes them fit the screen.
fn near_the_change(old: &str, new: &str) -> [String; 2] {
    /// This much stays on each side of the change.
    const CONTEXT: usize = 10;
    let lines = [old, new].map(|line| line.chars().collect::<Vec<_>>());
    let [old, new] = &lines;
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let mut excess = old.len().max(new.len()).saturating_sub(CODE_WIDTH);
    let [back, front] = [end, start].map(|same| {
        let cut = if excess > 0 { same.saturating_sub(CONTEXT).min(excess + 3) } else { 0 };
        excess -= cut.saturating_sub(3);
        if cut > 3 { cut } else { 0 }
    });
    let dots = |cut| if cut > 0 { "..." } else { "" };
    lines.each_ref().map(|line| {
        format!(
            "{}{}{}",
            dots(front),
            String::from_iter(&line[front..line.len() - back]),
            dots(back)
        )
    })
}
