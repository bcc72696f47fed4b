//! A slip is one entry of the catalogue. A change is one edit that it proposes.

use super::view::Code;
pub(super) use super::view::Position;
use crate::solution::code::{Patched, Span, Splice, encloses};

/// The rarity of a common slip.
pub(super) const COMMON: u32 = 20;

pub(super) struct Slip {
    pub(super) id: &'static str,
    /// What is wrong, as a clause with no capital and no full stop. A class's summary shows it
    /// with no code beside it.
    pub(super) reason: &'static str,
    pub(super) shown_by: ShownBy,
    /// How seldom people make it: 10 is evident, 20 common, and 50 far-fetched.
    pub(super) rarity: u32,
    pub(super) propose: fn(&Code<'_>, &mut Offers<'_>),
}

/// What gives a slip away.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShownBy {
    /// Prose, which the compiler or a crash points to. To make it a comment counts as no edit.
    Prose,
    /// The message of the compiler, or of a crash.
    Message,
    /// Reading the code is enough to see that it is wrong.
    Reading,
    /// Only running it can tell.
    Running,
}

/// What a person would call one edit. It may touch several places of one file.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) slip: &'static Slip,
    /// Which of the candidate's files it is in.
    pub(super) file: usize,
    /// In order, and as small as they can be.
    pub(super) splices: Vec<Splice>,
    pub(super) route: Route,
    /// The slip's reason, or one that names the code.
    pub(super) why: String,
    pub(super) rarity: u32,
    /// Whether it does for one axis what another change of the fix does for the other.
    pub(super) is_mirror: bool,
    /// The test or the statement that it takes out, if that is all that it does.
    pub(super) dropped: Option<Span>,
}

/// How a change can be tried.
#[derive(Clone)]
pub(super) enum Route {
    /// By a switch on the smallest expression or statement that holds each of these.
    Within(Vec<Span>),
    /// By switches that put code before, after or over these statements.
    Statements(Vec<(Position, Span, String)>),
    /// Only by a build of its own.
    Build,
}

impl Change {
    pub(super) fn why(&mut self, why: impl Into<String>) -> &mut Self {
        self.why = why.into();
        self
    }

    pub(super) fn rarity(&mut self, rarity: u32) -> &mut Self {
        self.rarity = rarity;
        self
    }

    pub(super) fn within(&mut self, span: &Span) -> &mut Self {
        self.route = Route::Within(vec![span.clone()]);
        self
    }

    pub(super) fn unswitched(&mut self) -> &mut Self {
        self.route = Route::Build;
        self
    }

    pub(super) fn dropping(&mut self, span: &Span) -> &mut Self {
        self.dropped = Some(span.clone());
        self
    }

    pub(super) fn is_common(&self) -> bool {
        self.rarity <= COMMON
    }

    /// Whether it edits `span`, or the text right beside it.
    pub(super) fn touches(&self, span: &Span) -> bool {
        self.splices.iter().any(|own| own.span.start <= span.end && span.start <= own.span.end)
    }

    /// Where an offset of its file is once the change is made.
    pub(super) fn shifted(&self, at: usize) -> usize {
        let earlier = self.splices.iter().filter(|splice| splice.span.end <= at);
        earlier.fold(at, |at, splice| at + splice.text.len() - splice.span.len())
    }

    /// From its first splice to its last.
    pub(super) fn extent(&self) -> Span {
        self.splices[0].span.start..self.splices[self.splices.len() - 1].span.end
    }
}

/// The text of `span` with those of the splices that lie in it.
pub(super) fn applied(text: &str, span: &Span, splices: &[Splice]) -> String {
    let inside = splices.iter().filter(|splice| encloses(span, &splice.span));
    let shifted = inside.map(|Splice { span: own, text }| {
        Splice::replace(&(own.start - span.start..own.end - span.start), text)
    });
    Patched::new(&text[span.clone()], shifted).text
}

/// Collects the changes that one slip proposes for one file.
pub(super) struct Offers<'a> {
    pub(super) code: &'a Code<'a>,
    pub(super) slip: &'static Slip,
    pub(super) file: usize,
    pub(super) changes: Vec<Change>,
}

impl Offers<'_> {
    pub(super) fn add(&mut self, splices: impl IntoIterator<Item = Splice>) -> &mut Change {
        let (slip, file, mut splices) = (self.slip, self.file, Vec::from_iter(splices));
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        let route = Route::Within(splices.iter().map(|splice| splice.span.clone()).collect());
        let (why, rarity) = (slip.reason.into(), slip.rarity);
        self.changes.push(Change {
            slip,
            file,
            splices,
            route,
            why,
            rarity,
            is_mirror: false,
            dropped: None,
        });
        self.changes.last_mut().expect("one was just added")
    }

    pub(super) fn replace(&mut self, span: &Span, text: impl Into<String>) -> &mut Change {
        self.add([Splice::replace(span, text)])
    }

    /// As [`Self::replace`], with a reason that names the old and the new.
    pub(super) fn instead(&mut self, span: &Span, text: &str) -> &mut Change {
        let why = format!("`{}` should be `{text}` here", self.code.at(span));
        self.replace(span, text).why(why)
    }

    pub(super) fn wrap(&mut self, span: &Span, before: &str, after: &str) -> &mut Change {
        let both = [Splice::insert(span.start, before), Splice::insert(span.end, after)];
        self.add(both.into_iter().filter(|splice| !splice.text.is_empty())).within(span)
    }

    /// Puts `span` in the place of `{from}` in a template.
    pub(super) fn fill(&mut self, span: &Span, template: &str) -> &mut Change {
        let (before, after) = template.split_once("{from}").unwrap_or((template, ""));
        self.wrap(span, before, after)
    }

    /// Puts statements, written with no indentation, before, after or over a statement.
    pub(super) fn put(&mut self, side: Position, step: &Span, code: &str) -> &mut Change {
        let change = self.add([placed(self.code, side, step, code)]);
        change.route = Route::Statements(vec![(side, step.clone(), code.into())]);
        change
    }

    /// Moves statements that follow each other to one side of another.
    pub(super) fn relocate(&mut self, steps: &[&Span], side: Position, to: &Span) -> &mut Change {
        let (code, whole) = (self.code, steps[0].start..steps[steps.len() - 1].end);
        let margin = format!("\n{}", code.bare.indent(whole.start));
        let [written, bare] =
            [code.source.at(&whole), code.at(&whole)].map(|s| s.replace(&margin, "\n"));
        let (gone, new) = (code.bare.with_gap(&whole), placed(code, side, to, &written));
        let change = match gone.contains(&new.span.start) {
            // Only their indentation changes.
            true => {
                let lines = code.bare.lines_of(&whole).start..whole.end;
                self.replace(&lines, new.text.trim_start_matches('\n'))
            }
            false => self.add([Splice::replace(&gone, ""), new]),
        };
        let off = steps.iter().map(|&step| (Position::Over, step.clone(), String::new()));
        change.route = Route::Statements(off.chain([(side, to.clone(), bare)]).collect());
        change
    }
}

fn placed(code: &Code<'_>, side: Position, step: &Span, new: &str) -> Splice {
    let (line, margin) = (code.bare.lines_of(step), format!("\n{}", code.bare.indent(step.start)));
    let is_alone =
        code.at(&line).trim().trim_end_matches(';') == code.at(step).trim_end_matches(';');
    let (gap, new) = (if is_alone { &margin } else { " " }, new.replace('\n', &margin));
    match side {
        Position::Before => Splice::insert(step.start, new + gap),
        Position::After => {
            Splice::insert(if is_alone { line.end } else { step.end }, format!("{gap}{new}"))
        }
        Position::Over if new.is_empty() => Splice::replace(&code.bare.with_gap(step), ""),
        Position::Over => Splice::replace(step, new),
    }
}
