//! Indentation that Python refuses.

use crate::solution::code::{Span, Splice};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;
use crate::text::regex;

/// How many indentations are tried for one line.
const MOST_WAYS: usize = 3;

/// The lines of a file that hold code, each without the space around it.
struct Lines<'c> {
    code: &'c Code<'c>,
    all: Vec<Span>,
}

/// Moves the faulty line or the one before it, alone or with its block, to where another starts.
pub(super) fn indentation(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(complaint) = code.complaint.as_ref().filter(|_| code.spelling.is_indented) else {
        return;
    };
    let Some((mut all, place)) = code.lines_and_place() else { return };
    if !regex!("Indentation|TabError|outside|invalid syntax").is_match(&complaint.message) {
        return;
    }
    let start = all[place].start;
    all.retain(|line| !code.is_quoted(line.start) || line.start == start);
    let faulty = all.partition_point(|line| line.start < start);
    let lines = Lines { code, all };
    lines.replace_tabs(offers);
    lines.drop_empty_head(offers, faulty);
    // Only a misplaced `else` or `elif` is called a plain syntax error.
    if complaint.message.contains("invalid syntax")
        && !code.at(&lines.all[faulty]).starts_with("el")
    {
        return;
    }
    if faulty > 0 {
        lines.shift(offers, faulty - 1, 3);
    }
    lines.shift(offers, faulty, 0);
}

/// The columns that an indentation takes, as Python counts them.
fn width(indent: &str) -> usize {
    indent.chars().fold(0, |width, sign| if sign == '\t' { width / 8 * 8 + 8 } else { width + 1 })
}

impl Lines<'_> {
    fn indent(&self, line: usize) -> &str {
        self.code.bare.indent(self.all[line].start)
    }

    fn margin(&self, line: usize) -> Span {
        self.all[line].start - self.indent(line).len()..self.all[line].start
    }

    fn opens_block(&self, line: usize) -> bool {
        self.code.at(&self.all[line]).ends_with(':')
    }

    fn replace_tabs(&self, offers: &mut Offers<'_>) {
        let lines = 0..self.all.len();
        if !lines.clone().any(|line| self.indent(line).starts_with(' ')) {
            return;
        }
        for spaces in ["    ", "        "] {
            let tabbed = lines.clone().filter(|&line| self.indent(line).contains('\t'));
            let replace =
                |line| Splice::replace(&self.margin(line), self.indent(line).replace('\t', spaces));
            offers.add(tabbed.map(replace)).why("tabs and spaces are mixed").rarity(12);
        }
    }

    fn drop_empty_head(&self, offers: &mut Offers<'_>, faulty: usize) {
        let Some(head) = faulty.checked_sub(1).filter(|&head| self.opens_block(head)) else {
            return;
        };
        if width(self.indent(faulty)) <= width(self.indent(head)) {
            let line = self.code.bare.with_gap(&self.all[head]);
            offers.replace(&line, "").why("this has nothing in it").rarity(20);
        }
    }

    /// Offers each fitting indentation for a line: alone, with its block, and with all that follows it.
    fn shift(&self, offers: &mut Offers<'_>, line: usize, rarer: u32) {
        let own = self.indent(line);
        let mut fitting = distinct(self.fitting(line));
        fitting.retain(|new| new != own);
        fitting.sort_by_key(|new| width(new).abs_diff(width(own)));
        let run = |least: usize| {
            let below = line + 1..self.all.len();
            1 + below.take_while(|&next| self.indent(next).len() >= least).count()
        };
        let lengths = distinct([1, run(own.len() + 1), run(own.len())]);
        for (rank, new) in (0..).zip(fitting.iter().take(MOST_WAYS)) {
            for (longer, length) in (0..).zip(&lengths) {
                let starts = (line..line + length).map(|moved| self.margin(moved).start);
                let splices = starts.map(|start| Splice::replace(&(start..start + own.len()), new));
                let whole = splices.filter(|it| self.code.bare.text.is_char_boundary(it.span.end));
                offers.add(whole).rarity += 2 * rank + longer + rarer;
            }
        }
    }

    /// The indentations that Python would take for a line, given those above it.
    fn fitting(&self, line: usize) -> Vec<String> {
        let Some(above) = line.checked_sub(1) else { return vec![String::new()] };
        if self.opens_block(above) {
            let is_inside = |&next: &usize| {
                next < self.all.len() && width(self.indent(next)) > width(self.indent(above))
            };
            let sibling = Some(line + 1).filter(is_inside).filter(|_| !self.opens_block(line));
            let deeper = format!("{}{}", self.indent(above), self.usual_step());
            return sibling
                .map(|next| self.indent(next).into())
                .into_iter()
                .chain([deeper])
                .collect();
        }
        // Those of the blocks that are still open, from the innermost out.
        let mut open: Vec<String> = Vec::new();
        for earlier in (0..line).rev().map(|earlier| self.indent(earlier)) {
            if open.last().is_none_or(|inner| width(earlier) < width(inner)) {
                open.push(earlier.into());
            }
        }
        open
    }

    /// What the author most often adds for one level.
    fn usual_step(&self) -> &str {
        let steps = (1..self.all.len())
            .filter_map(|line| self.indent(line).strip_prefix(self.indent(line - 1)));
        let steps: Vec<_> = steps.filter(|step| !step.is_empty()).collect();
        let count = |step: &&&str| steps.iter().filter(|other| other == step).count();
        steps.iter().max_by_key(count).unwrap_or(&"    ")
    }
}
