//! The variables of a file: where each can be used, and what kind of thing it holds.

use std::collections::{BTreeSet, HashMap};

use super::Code;
use crate::solution::code::{Match, Span, encloses};
use crate::text::regex;

pub(in crate::solution::repair) struct Variable<'a> {
    pub(in crate::solution::repair) name: &'a str,
    pub(in crate::solution::repair) span: Span,
    /// Where it can be used.
    pub(in crate::solution::repair) seen_in: Span,
    /// Its type as written, unless that is left to the compiler.
    pub(in crate::solution::repair) kind: Option<String>,
    pub(in crate::solution::repair) initial: Option<Span>,
    pub(in crate::solution::repair) is_fixed: bool,
}

impl Variable<'_> {
    /// Whether it is a list of places, which is as deep as a board and is none.
    pub(in crate::solution::repair) fn holds_pairs(&self) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind.contains("pair"))
    }
}

impl<'a> Code<'a> {
    /// The name of the entry's parameter for the board.
    pub(in crate::solution::repair) fn board(&self) -> &str {
        let parameter = self.entry.as_ref().and_then(|entry| entry.parameters.first());
        // The name stands last, or before a single `:`.
        let name = parameter.and_then(|text| regex!(r"(\w+)[\s\[\]]*(?:$|=|:[^:])").captures(text));
        name.and_then(|found| found.get(1)).map_or("", |name| name.as_str())
    }

    /// How many times an expression can be subscripted.
    pub(in crate::solution::repair) fn depth(&self, span: &Span) -> usize {
        match self.subscript(span) {
            Some((object, _)) => self.depth(object).saturating_sub(1),
            None => self.depths.get(self.at(span)).copied().unwrap_or(0),
        }
    }

    /// The variables that can be used at an offset, in the order of the file and each name once.
    pub(in crate::solution::repair) fn visible(&self, at: usize) -> Vec<&Variable<'a>> {
        let mut names = BTreeSet::new();
        let seen = self.variables.iter().rev().filter(|variable| variable.seen_in.contains(&at));
        let mut seen: Vec<_> = seen.filter(|variable| names.insert(variable.name)).collect();
        seen.reverse();
        seen
    }

    /// The variable that the name at `span` means.
    pub(in crate::solution::repair) fn meaning(&self, span: &Span) -> Option<&Variable<'a>> {
        let fits =
            |own: &&Variable<'_>| own.name == self.at(span) && own.seen_in.contains(&span.start);
        self.variables.iter().rfind(fits)
    }

    /// The names in the code that is edited, other than members and those that only declare.
    pub(in crate::solution::repair) fn uses(&self) -> Vec<&Span> {
        let is_use = |span: &&Span| {
            (!self.is("declared", span) || self.writes().any(|left| left == *span))
                && self.around("name", span).len() == 1
                && !matches!(self.word_before(span), "." | "->" | "::")
                && self.word_after(span) != "("
                && !self.is("label", span)
        };
        self.all("name").into_iter().filter(is_use).collect()
    }

    pub(in crate::solution::repair) fn is_read(&self, variable: &Variable<'_>) -> bool {
        let is_stored = |span: &Span| self.writes().any(|left| left == span);
        self.all("name").into_iter().any(|span| {
            self.at(span) == variable.name
                && variable.seen_in.contains(&span.start)
                && !self.is("declared", span)
                && !is_stored(span)
        })
    }

    /// Whether `span` is a number, or the name of one that never changes.
    pub(in crate::solution::repair) fn is_constant(&self, span: &Span) -> bool {
        let name = self.at(span).rsplit(['.', ':']).next().unwrap_or_default();
        let mut own = self.variables.iter().filter(|own| own.name.rsplit('.').next() == Some(name));
        let is_literal = |span: &Span| self.is("number", span) || self.facts.prose.contains(span);
        is_literal(span)
            || own.next().is_some_and(|own| {
                own.initial.as_ref().map_or(!self.is_edited(&own.span), is_literal)
                    && self.depth(span) == 0
                    && !self.in_loop_head(&own.span)
                    && self.writes().all(|left| *left == own.span || self.at(left) != self.at(span))
            })
    }

    /// Whether the compiler works out its type from its uses, so that one more use could change it.
    pub(in crate::solution::repair) fn has_open_type(&self, variable: &Variable<'_>) -> bool {
        let is_number = variable.initial.as_ref().is_some_and(|initial| self.is("number", initial));
        self.spelling.is_typed
            && is_number
            && variable.kind.is_none()
            && !self.in_loop_head(&variable.span)
    }

    /// Whether an assignment at `place` would change this variable, and not hide it.
    pub(in crate::solution::repair) fn can_assign(
        &self,
        variable: &Variable<'_>,
        place: &Span,
    ) -> bool {
        variable.name.contains('.')
            || self.around("locals", &variable.span).first() == self.around("locals", place).first()
    }

    /// Whether every variable that `code` takes from outside it can be used at an offset.
    pub(in crate::solution::repair) fn can_move(&self, code: &Span, to: usize) -> bool {
        self.tokens(code).iter().all(|token| {
            let mut own = self.variables.iter().filter(|own| own.name == self.at(token)).peekable();
            own.peek().is_none() || own.any(|v| v.seen_in.contains(&to) || encloses(code, &v.span))
        })
    }

    /// `name`, with a number after it if the file has that name already.
    pub(in crate::solution::repair) fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name}{number}"));
        [name.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|new| !self.source.mentions(new))
            .unwrap_or_default()
    }

    pub(super) fn measure_depths(&self) -> HashMap<&'a str, usize> {
        let board = self.variables.iter().filter(|variable| variable.name == self.board());
        let mut depths: HashMap<_, usize> = board.map(|variable| (variable.name, 2)).collect();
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
            let depth = if item.contains(',') { 2 } else { depths.get(item).unwrap_or(&0) + 1 };
            let known = depths.entry(self.at(list)).or_default();
            *known = depth.min(2).max(*known);
        }
        for (_, found) in self.facts.each("list").filter(|(list, _)| self.at(list) == self.board())
        {
            // Unless it is an index, as after JavaScript's `in`, a loop over the board gives its rows.
            let row = found.get("item").filter(|item| {
                self.facts.spans("index").all(|index| self.at(index) != self.at(item))
            });
            depths.extend(row.map(|item| (self.at(item), 1)));
        }
        // A copy that is only handed to a helper is subscripted under another name.
        for own in &self.variables {
            let initial = &own.initial.clone().unwrap_or(own.span.end..own.span.end);
            let is_copy = self.tokens(initial).iter().any(|word| {
                depths.get(self.at(word)) == Some(&2)
                    && self.around("size", word).is_empty()
                    && (self.word_after(word) != "[" || self.at(initial).ends_with("[:]"))
            });
            let is_listed = self.at(initial).starts_with("[[")
                || own
                    .kind
                    .as_ref()
                    .is_some_and(|kind| kind.ends_with("[][]") || kind.ends_with(">>"));
            if is_listed || (is_copy && !self.at(initial).contains(',')) {
                let known = depths.entry(own.name).or_insert(2);
                *known = if is_listed { 2 } else { *known };
            }
        }
        depths
    }

    pub(super) fn find_variables(&self) -> Vec<Variable<'a>> {
        let mut variables: Vec<_> = self.facts.each("declared").map(|d| self.declare(d)).collect();
        // What is called is neither a number nor a list.
        let calls = self.facts.tokens.windows(2).filter(|pair| {
            self.at(&pair[1]) == "("
                && !self.is("declared", &pair[0])
                && self.word_before(&pair[0]) != "."
        });
        let called: BTreeSet<_> = calls
            .map(|pair| &pair[0])
            .filter(|name| !self.is("title", name))
            .map(|name| self.at(name))
            .collect();
        variables.retain(|own| {
            let is_function = called.contains(own.name) || self.is("title", &own.span);
            !matches!(own.name, "_" | "self") && (own.kind.is_some() || !is_function)
        });
        // Several patterns can match one declaration. The one that tells the most is kept.
        variables.sort_by_key(|variable| (variable.span.start, variable.initial.is_none()));
        variables.dedup_by_key(|variable| variable.span.start);
        variables
    }

    fn declare(&self, (span, found): (&Span, &Match)) -> Variable<'a> {
        let (name, everywhere) = (self.at(span), 0..self.bare.text.len());
        let scopes = [self.around("scope", span), self.around("open", span)].concat();
        let scope =
            scopes.into_iter().min_by_key(|scope| scope.len()).filter(|_| !name.contains('.'));
        let pattern = self.around("pattern", span).pop();
        let source = pattern.and_then(|pattern| self.part("pattern", pattern, "source"));
        let paired = pattern.zip(source).and_then(|(pattern, source)| {
            let (names, values) = (self.items(pattern), self.items(source));
            let place = names.iter().position(|name| encloses(name, span))?;
            (names.len() > 1 && names.len() == values.len()).then(|| values[place].clone())
        });
        let initial = found.get("initial").cloned().or(paired);
        let mut lists = self.facts.each("list");
        let list =
            lists.find(|(_, found)| found.get("item").is_some_and(|item| encloses(item, span)));
        let ready = source
            .or(initial.as_ref())
            .or(list.map(|found| found.0))
            .map_or(span.end, |source| source.end);
        let head = self.bare.lines_of(span).start..span.start;
        let kind = found.get("type").map(|kind| self.at(kind).replace(' ', ""));
        Variable {
            name,
            span: span.clone(),
            seen_in: match scope {
                Some(scope) if self.is("open", scope) => scope.clone(),
                Some(scope) => ready..scope.end,
                None => everywhere,
            },
            kind: kind.filter(|kind| !matches!(&**kind, "auto" | "var")),
            initial,
            is_fixed: self.is("fixed", span)
                || ["const", "constexpr", "final", "readonly"]
                    .iter()
                    .any(|w| self.mentions(&head, w)),
        }
    }
}
