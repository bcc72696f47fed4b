//! A solution's code as the proposers of changes see it, from its language's `slips.scm`.
//!
//! | Capture | Meaning |
//! | --- | --- |
//! | `@value`, `@test`, `@statement` | What a switch can stand in for: an expression that is only read, a condition, or a statement that declares nothing |
//! | `@operation` | With `@operator`, and `@left` and `@right` where it has them. Assignments count |
//! | `@group` | Brackets round an expression |
//! | `@number`, `@name` | An integer with its sign; a variable, or a field such as `self.rows` |
//! | `@subscript`, `@size` | With `@object`, and the first with `@index` |
//! | `@declared` | A variable where it is declared, with `@type` and `@initial` if it has them. It is `@fixed` if it cannot be changed |
//! | `@pattern` | Declares variables that its `@source` cannot use yet |
//! | `@cast` | A number turned into another type, with the `@plain` one |
//! | `@scope`, `@open` | What is declared in here is seen only in here; in the second, even before that |
//! | `@locals` | A function in which an assignment makes a name its own, even if it never runs |
//! | `@object` | Alone, a thing that is no number: it has members, or is looped over |
//! | `@list` | What a loop goes through, with its `@item` |
//! | `@loop-test` | The condition of a loop. Its pattern sets `tick` to code that can go before it, and uses up fuel |
//! | `@later` | Where indentation makes the blocks, a statement of a `@loop` other than its first |
//! | `@arguments` | Those of a call |
//! | `@table` | A list or tuple that is written out |
//! | `@widths` | A parameter that lists the rows' lengths |
//! | `@edit` | A change of the language's own: see `propose/rewrites.rs` |

use std::collections::{BTreeMap, BTreeSet};

use crate::language::{Slips, Submission};
use crate::source::{Facts, Function, Source, Span, encloses};
use crate::text::regex;

pub(super) const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

pub(super) struct Code<'a> {
    pub(super) source: &'a Source,
    pub(super) slips: &'static Slips,
    pub(super) facts: Facts,
    pub(super) entry: Option<&'a Function>,
    /// The entry and the functions that it calls, directly or not. Only they are edited.
    pub(super) functions: Vec<Span>,
    pub(super) operations: Vec<Operation>,
    pub(super) variables: Vec<Variable<'a>>,
    /// For each name, how many times it can be subscripted: 2 for a board and 0 for a number.
    depths: BTreeMap<&'a str, usize>,
}

pub(super) struct Operation {
    pub(super) span: Span,
    pub(super) operator: Span,
    pub(super) left: Option<Span>,
    pub(super) right: Option<Span>,
}

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    pub(super) at: usize,
    /// Where it can be used.
    pub(super) seen_in: Span,
    /// Its type as written, unless that is left to the compiler.
    pub(super) kind: Option<String>,
    pub(super) initial: Option<Span>,
    pub(super) is_fixed: bool,
}

impl<'a> Code<'a> {
    pub(super) fn new(submission: &'a Submission, entry: Option<&'a Function>) -> Self {
        let (source, slips) = (&submission.source, &submission.language.slips);
        let facts = slips.query.run(source.text());
        let operations = facts.each("operation").filter_map(|(span, found)| {
            let (left, right) = (found.get("left").cloned(), found.get("right").cloned());
            Some(Operation {
                span: span.clone(),
                operator: found.get("operator")?.clone(),
                left,
                right,
            })
        });
        let (operations, functions) = (operations.collect(), reachable(source, entry));
        let variables = variables(source, &facts);
        let mut code = Self {
            source,
            slips,
            facts,
            entry,
            functions,
            operations,
            variables,
            depths: BTreeMap::new(),
        };
        code.depths = code.measure_depths();
        code
    }

    pub(super) fn at(&self, span: &Span) -> &'a str {
        self.source.at(span)
    }

    pub(super) fn is_edited(&self, span: &Span) -> bool {
        self.functions.iter().any(|function| encloses(function, span))
            && !self.facts.prose.iter().any(|prose| encloses(prose, span))
    }

    /// The captures of this name in the code that is edited, in order and each once.
    pub(super) fn all(&self, capture: &'static str) -> Vec<&Span> {
        let mut spans: Vec<_> =
            self.facts.spans(capture).filter(|span| self.is_edited(span)).collect();
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup();
        spans
    }

    pub(super) fn is(&self, capture: &'static str, span: &Span) -> bool {
        self.facts.spans(capture).any(|known| known == span)
    }

    /// The operations in the code that is edited, each with its operator.
    pub(super) fn operations(&self) -> impl Iterator<Item = (&Operation, &'a str)> {
        self.operations
            .iter()
            .filter(|found| self.is_edited(&found.span))
            .map(|found| (found, self.at(&found.operator)))
    }

    /// What the code that is edited assigns to, or counts up or down.
    pub(super) fn writes(&self) -> impl Iterator<Item = &Span> {
        let is_write = |operator: &str| {
            matches!(operator, "++" | "--")
                || (operator.ends_with('=')
                    && !COMPARISONS.contains(&operator)
                    && operator != "..=")
        };
        let writes = self.operations().filter(move |(_, operator)| is_write(operator));
        writes.filter_map(|(found, _)| found.left.as_ref())
    }

    pub(super) fn operation(&self, span: &Span) -> Option<&Operation> {
        self.operations.iter().find(|operation| operation.span == *span)
    }

    /// The object and the index, if `span` is a subscript.
    pub(super) fn subscript(&self, span: &Span) -> Option<(&Span, &Span)> {
        let found = self.facts.each("subscript").find(|found| found.0 == span)?.1;
        found.get("object").zip(found.get("index"))
    }

    /// The two indices, if `span` is like `board[i][j]`.
    pub(super) fn cell(&self, span: &Span) -> Option<[&Span; 2]> {
        let (row, second) = self.subscript(span)?;
        Some([self.subscript(row)?.1, second])
    }

    /// The name of the entry's parameter for the board.
    pub(super) fn board(&self) -> &'a str {
        let parameter =
            self.entry.and_then(|entry| entry.parameters.first()).map_or("", String::as_str);
        // The name stands last, or before a single `:`.
        let name = regex!(r"(\w+)[\s\[\]]*(?:$|=|:[^:])")
            .captures(parameter)
            .and_then(|found| found.get(1));
        name.map_or("", |name| name.as_str())
    }

    /// How many times an expression can be subscripted.
    pub(super) fn depth(&self, span: &Span) -> usize {
        match self.subscript(span) {
            Some((object, _)) => self.depth(object).saturating_sub(1),
            None => self.depth_of(self.at(span)),
        }
    }

    pub(super) fn depth_of(&self, name: &str) -> usize {
        self.depths.get(name).copied().unwrap_or(0)
    }

    /// The variables that can be used at an offset, in the order of the file and each name once.
    pub(super) fn visible(&self, at: usize) -> Vec<&Variable<'a>> {
        let mut names = BTreeSet::new();
        let seen = self.variables.iter().rev().filter(|variable| variable.seen_in.contains(&at));
        let mut seen: Vec<_> = seen.filter(|variable| names.insert(variable.name)).collect();
        seen.reverse();
        seen
    }

    /// Whether it is declared in the code that is edited, and so is made anew for each board.
    pub(super) fn is_local(&self, variable: &Variable<'_>) -> bool {
        self.is_edited(&(variable.at..variable.at))
    }

    /// Whether an assignment at an offset would change this variable, and not hide it.
    pub(super) fn can_assign(&self, variable: &Variable<'_>, at: usize) -> bool {
        let owner = |at: usize| {
            self.facts
                .spans("locals")
                .filter(|span| span.contains(&at))
                .min_by_key(|span| span.len())
        };
        variable.name.contains('.') || owner(variable.at) == owner(at)
    }

    /// Whether every variable in an expression can be used at an offset.
    pub(super) fn can_move(&self, expression: &Span, to: usize) -> bool {
        self.facts.tokens_in(expression).iter().all(|token| {
            let mut declared =
                self.variables.iter().filter(|variable| variable.name == self.at(token)).peekable();
            declared.peek().is_none() || declared.any(|variable| variable.seen_in.contains(&to))
        })
    }

    /// The values that the code writes into cells or compares them with, other than 0 and 1.
    pub(super) fn markers(&self) -> BTreeSet<&'a str> {
        let is_cell = |span: &Span| self.subscript(span).is_some() || self.is("name", span);
        let is_constant = |span: &&Span| {
            let is_named = |variable: &Variable<'_>| {
                variable.name == self.at(span) && variable.is_fixed && !self.is_local(variable)
            };
            self.is("number", span)
                || is_constant_name(self.at(span))
                || self.variables.iter().any(is_named)
        };
        let written = self.operations().filter(|(found, operator)| match *operator {
            "=" => found.left.as_ref().is_some_and(|left| self.subscript(left).is_some()),
            "==" | "===" | "!=" | "!==" => found
                .left
                .as_ref()
                .is_some_and(|left| is_cell(left) && self.subscript(left).is_some()),
            _ => false,
        });
        let values = written.filter_map(|(found, _)| found.right.as_ref()).filter(is_constant);
        values
            .map(|span| self.at(span))
            .filter(|value| !matches!(*value, "0" | "1"))
            .take(8)
            .collect()
    }

    /// What may stand for the board's height or width at an offset.
    pub(super) fn sides(&self, at: usize) -> Vec<String> {
        let limits: BTreeSet<_> =
            (self.operations().filter(|(_, operator)| matches!(*operator, "<" | ">=")))
                .filter_map(|(found, _)| found.right.as_ref().map(|right| self.at(right)))
                .collect();
        let is_side = |variable: &&&Variable<'_>| {
            let is_size =
                |initial: &Span| self.facts.spans("size").any(|size| encloses(initial, size));
            self.depth_of(variable.name) == 0
                && (limits.contains(variable.name)
                    || variable.initial.as_ref().is_some_and(is_size))
        };
        let mut sides: Vec<String> =
            self.visible(at).iter().filter(is_side).map(|variable| variable.name.into()).collect();
        if sides.len() < 2 {
            let sizes = self.facts.each("size").filter(|(size, found)| {
                self.is_edited(size)
                    && self.can_move(size, at)
                    && found.get("object").is_some_and(|object| self.depth(object) > 0)
            });
            sides.extend(sizes.map(|(size, _)| self.at(size).to_owned()).collect::<BTreeSet<_>>());
        }
        sides.truncate(4);
        sides
    }

    fn measure_depths(&self) -> BTreeMap<&'a str, usize> {
        let mut depths = BTreeMap::from([(self.board(), 2)]);
        for span in self.facts.spans("subscript").chain(self.facts.spans("object")) {
            let (mut object, mut depth) = (span, usize::from(self.is("object", span)));
            while let Some((inner, _)) = self.subscript(object) {
                (object, depth) = (inner, depth + 1);
            }
            let known = depths.entry(self.at(object)).or_default();
            *known = depth.min(2).max(*known);
        }
        // Inner loops come later in the file, and tell about the lists of the outer ones.
        for (list, found) in self.facts.each("list").collect::<Vec<_>>().into_iter().rev() {
            let item = found.get("item").map_or("", |item| self.at(item));
            let depth =
                if item.contains(',') { 2 } else { (depths.get(item).unwrap_or(&0) + 1).min(2) };
            let known = depths.entry(self.at(list)).or_default();
            *known = depth.max(*known);
        }
        // What is called is neither a number nor a list.
        let calls = self
            .facts
            .tokens
            .windows(2)
            .filter(|pair| self.at(&pair[1]) == "(" && !self.is("declared", &pair[0]));
        let calls = calls
            .filter(|pair| !self.source.text()[..pair[0].start].ends_with('.'))
            .map(|pair| self.at(&pair[0]));
        let is_function = |name: &&str| {
            self.variables.iter().all(|variable| variable.name != *name || variable.kind.is_none())
        };
        for name in calls.filter(is_function) {
            depths.insert(name, usize::MAX);
        }
        depths
    }
}

/// A name in capitals, such as `DYING` or `self.DYING`.
pub(super) fn is_constant_name(name: &str) -> bool {
    regex!(r"^(\w+(\.|::))?[A-Z][A-Z_0-9]+$").is_match(name)
}

fn reachable(source: &Source, entry: Option<&Function>) -> Vec<Span> {
    let Some(entry) = entry else { return Vec::from_iter(Some(0..source.text().len())) };
    let class = |function: &Function| function.class().map(|class| class.span.clone());
    let is_overload = |function: &Function| {
        class(function) == class(entry) && function.parameters != entry.parameters
    };
    let (mut spans, mut done) = (vec![entry.span.clone()], 0);
    while let Some(span) = spans.get(done) {
        let used: BTreeSet<_> =
            source.facts.tokens_in(span).iter().map(|token| source.at(token)).collect();
        for function in &source.outline.functions {
            if used.contains(&*function.name)
                && (function.name != entry.name || is_overload(function))
                && !spans.contains(&function.span)
            {
                spans.push(function.span.clone());
            }
        }
        done += 1;
    }
    spans
}

fn variables<'a>(source: &'a Source, facts: &Facts) -> Vec<Variable<'a>> {
    let everywhere = 0..source.text().len();
    let scopes: Vec<_> = (facts.spans("scope").map(|span| (span, false)))
        .chain(facts.spans("open").map(|span| (span, true)))
        .collect();
    let declare = |(span, found): (&Span, &crate::source::Match)| {
        let around = scopes
            .iter()
            .filter(|(scope, _)| encloses(scope, span))
            .min_by_key(|(scope, _)| scope.len());
        let (scope, is_open) = around.copied().unwrap_or((&everywhere, true));
        let initial = found.get("initial").cloned();
        let name = source.at(span);
        let patterns = facts.each("pattern").filter(|(pattern, _)| encloses(pattern, span));
        let sources = patterns.filter_map(|(_, found)| found.get("source")).chain(&initial);
        let ready = sources.map(|source| source.end).fold(span.end, usize::max);
        let seen_in = match (name.contains('.'), is_open) {
            (true, _) => everywhere.clone(),
            (_, true) => scope.clone(),
            _ => ready..scope.end,
        };
        let head = facts.tokens_in(&(source.document.lines_of(span).start..span.start));
        let is_fixed = facts.spans("fixed").any(|fixed| fixed == span)
            || head.iter().any(|word| {
                matches!(source.at(word), "const" | "constexpr" | "final" | "readonly")
            });
        let kind = found.get("type").map(|kind| source.at(kind).replace(' ', ""));
        Variable {
            name,
            at: span.start,
            seen_in,
            kind: kind.filter(|kind| !matches!(&**kind, "auto" | "var")),
            initial,
            is_fixed,
        }
    };
    let mut variables: Vec<_> = facts
        .each("declared")
        .map(declare)
        .filter(|found| !matches!(found.name, "_" | "self"))
        .collect();
    // Several patterns can match one declaration. The one that tells the most is kept.
    variables.sort_by_key(|variable| (variable.at, variable.initial.is_none()));
    variables.dedup_by_key(|variable| variable.at);
    variables
}
