//! Finds the sites that a change needs: the expressions and statements that get a switch.

use std::cmp::Reverse;

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Change, Position, Route, applied};
use crate::solution::repair::view::Code;

/// The copy of a whole loop is slow to build, so only changes up to this rarity are worth one.
const WORTH_A_LOOP: u32 = 36;

/// What a switch stands in for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Statement,
    Test,
    Value,
}

/// In this order, outer sites come first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub(super) file: usize,
    start: usize,
    end: Reverse<usize>,
    pub(super) side: Position,
    pub(super) role: Role,
}

impl Site {
    fn new(file: usize, span: &Span, side: Position, role: Role) -> Self {
        Self { file, start: span.start, end: Reverse(span.end), side, role }
    }

    pub(super) fn span(&self) -> Span {
        let Reverse(end) = self.end;
        self.start..end
    }

    /// Whether `other` never runs while this one is switched.
    pub(super) fn hides(&self, other: &Self) -> bool {
        let holds = self.file == other.file && encloses(&self.span(), &other.span());
        self == other || (holds && self.side == Position::Over && self < other)
    }
}

/// A piece of code that a switch can stand in for.
#[derive(Clone, Copy, PartialEq)]
struct Place<'c> {
    span: &'c Span,
    role: Role,
}

/// All such places in one file, the smallest first.
pub(super) struct Places<'c> {
    code: &'c Code<'c>,
    all: Vec<Place<'c>>,
}

impl<'c> Places<'c> {
    pub(super) fn new(code: &'c Code<'c>) -> Self {
        let mut all = Vec::new();
        let roles = [("test", Role::Test), ("value", Role::Value), ("statement", Role::Statement)];
        for (capture, role) in roles {
            all.extend(code.all(capture).into_iter().map(|span| Place { span, role }));
        }
        // In Python a switch is a block, which cannot stand in a line such as `a = 1; b = 2`.
        if code.spelling.is_indented {
            all.retain(|place| place.role != Role::Statement || !shares_line(code, place.span));
        }
        all.sort_by_key(|place| place.span.len());
        Self { code, all }
    }

    /// The sites that a change needs, each with its new text. `None` if it cannot be switched.
    pub(super) fn sites_for(&self, change: &Change) -> Option<Vec<(Site, String)>> {
        match &change.route {
            Route::Build => None,
            Route::Statements(statements) => statements
                .iter()
                .map(|(side, step, text)| self.statement_site(change.file, *side, step, text))
                .collect(),
            Route::Within(spans) => {
                let holders = self.holders(spans)?;
                holders.into_iter().map(|place| self.edited_site(change, place)).collect()
            }
        }
    }

    /// The site that puts `text` before, after or over a statement.
    fn statement_site(
        &self,
        file: usize,
        side: Position,
        step: &Span,
        text: &str,
    ) -> Option<(Site, String)> {
        let code = self.code;
        let fits = match side {
            Position::Over => {
                self.all.iter().any(|place| place.span == step && place.role == Role::Statement)
            }
            Position::Before | Position::After => {
                code.is("step", step)
                    && (code.bare.starts_line(step.start) || !code.spelling.is_indented)
            }
        };
        let site = Site::new(file, step, side, Role::Statement);
        fits.then(|| (site, text.replace('\n', &code.margin(step.start))))
    }

    /// The smallest place round each span, without those that lie in another.
    fn holders(&self, spans: &[Span]) -> Option<Vec<Place<'c>>> {
        let holder = |span| self.all.iter().find(|place| encloses(place.span, span)).copied();
        let holders = distinct(spans.iter().map(holder).collect::<Option<Vec<_>>>()?);
        let is_inner = |place: &Place<'_>| {
            holders.iter().any(|other| other.span != place.span && encloses(other.span, place.span))
        };
        Some(holders.iter().copied().filter(|place| !is_inner(place)).collect())
    }

    /// The site that replaces a place with a copy that has the change in it.
    fn edited_site(
        &self,
        change: &Change,
        Place { span, role }: Place<'_>,
    ) -> Option<(Site, String)> {
        let code = self.code;
        let mut loop_tests = code.all("loop-test");
        loop_tests.retain(|test| role == Role::Statement && encloses(span, test));
        if !loop_tests.is_empty() && change.rarity > WORTH_A_LOOP {
            return None;
        }
        // Switches use up the fuel that stops an endless loop. A copy has none, so it gets a tick.
        let ticks = loop_tests.iter().map(|test| Splice::insert(test.start, code.spelling.tick));
        let splices: Vec<_> = ticks.chain(change.splices.clone()).collect();
        let site = Site::new(change.file, span, Position::Over, role);
        Some((site, applied(&code.bare.text, span, &splices)))
    }
}

fn shares_line(code: &Code<'_>, statement: &Span) -> bool {
    code.at(&code.bare.lines_of(statement)).trim_end().trim_end_matches(';').contains("; ")
}
