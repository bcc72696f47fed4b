//! The variables of a file: where each can be used, and what kind of thing it holds.

use std::collections::BTreeSet;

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
            (!self.is("declared", span) || self.is_written(span))
                && self.around("name", span).len() == 1
                && !matches!(self.word_before(span), "." | "->" | "::")
                && self.word_after(span) != "("
                && !self.is("label", span)
        };
        self.all("name").into_iter().filter(is_use).collect()
    }

    pub(in crate::solution::repair) fn is_read(&self, variable: &Variable<'_>) -> bool {
        self.all("name").into_iter().any(|span| {
            self.at(span) == variable.name
                && variable.seen_in.contains(&span.start)
                && !self.is("declared", span)
                && !self.is_written(span)
        })
    }

    /// Whether `span` is a number, or the name of one that never changes.
    pub(in crate::solution::repair) fn is_constant(&self, span: &Span) -> bool {
        let is_literal = |span: &Span| self.is("number", span) || self.facts.prose.contains(span);
        if is_literal(span) {
            return true;
        }
        // `State::DEAD` and `self.DEAD` both mean `DEAD`.
        let name = self.at(span).rsplit(['.', ':']).next().unwrap_or_default();
        let is_namesake = |variable: &&Variable<'_>| variable.name.rsplit('.').next() == Some(name);
        let Some(variable) = self.variables.iter().find(is_namesake) else { return false };
        let starts_constant = match &variable.initial {
            Some(value) => is_literal(value),
            None => !self.is_edited(&variable.span),
        };
        let changes_it = |left: &Span| *left != variable.span && self.at(left) == self.at(span);
        starts_constant
            && self.depth(span) == 0
            && !self.in_loop_head(&variable.span)
            && !self.writes().any(changes_it)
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
            || self.innermost("locals", &variable.span) == self.innermost("locals", place)
    }

    /// Whether every variable that `code` takes from outside it can be used at an offset.
    pub(in crate::solution::repair) fn can_move(&self, code: &Span, to: usize) -> bool {
        let is_usable = |own: &Variable<'_>| own.seen_in.contains(&to) || encloses(code, &own.span);
        self.tokens(code).iter().all(|token| {
            let mut namesakes =
                self.variables.iter().filter(|own| own.name == self.at(token)).peekable();
            namesakes.peek().is_none() || namesakes.any(is_usable)
        })
    }

    /// `name`, with a number after it if the file has that name already.
    pub(in crate::solution::repair) fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name}{number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|new| !self.source.mentions(new)).unwrap_or_default()
    }

    pub(super) fn find_variables(&self) -> Vec<Variable<'a>> {
        let declarations = self.facts.each("declared");
        let mut variables: Vec<_> =
            declarations.map(|(span, found)| self.declare(span, found)).collect();
        // What is called is neither a number nor a list.
        let called = self.called_names();
        variables.retain(|own| {
            let is_function = called.contains(own.name) || self.is("title", &own.span);
            !matches!(own.name, "_" | "self") && (own.kind.is_some() || !is_function)
        });
        // Several patterns can match one declaration. The one that tells the most is kept.
        variables.sort_by_key(|variable| (variable.span.start, variable.initial.is_none()));
        variables.dedup_by_key(|variable| variable.span.start);
        variables
    }

    /// The names that are called as plain functions.
    fn called_names(&self) -> BTreeSet<&'a str> {
        let before_brackets = self.facts.tokens.windows(2).filter(|pair| self.at(&pair[1]) == "(");
        let is_call = |name: &&Span| {
            !self.is("declared", name) && !self.is("title", name) && self.word_before(name) != "."
        };
        before_brackets.map(|pair| &pair[0]).filter(is_call).map(|name| self.at(name)).collect()
    }

    /// The variable of a match of `@declared`.
    fn declare(&self, span: &Span, found: &Match) -> Variable<'a> {
        let initial = found.get("initial").cloned().or_else(|| self.paired_value(span));
        let kind = found.get("type").map(|kind| self.at(kind).replace(' ', ""));
        let head = self.bare.lines_of(span).start..span.start;
        let mut fixing_words = ["const", "constexpr", "final", "readonly"].into_iter();
        Variable {
            name: self.at(span),
            span: span.clone(),
            seen_in: self.reach(span, initial.as_ref()),
            kind: kind.filter(|kind| !matches!(&**kind, "auto" | "var")),
            initial,
            is_fixed: self.is("fixed", span) || fixing_words.any(|word| self.mentions(&head, word)),
        }
    }

    /// The two sides of `a, b = x, y`, for a name on its left.
    fn pattern_and_source(&self, name: &Span) -> Option<(&Span, &Span)> {
        let pattern = self.around("pattern", name).pop()?;
        Some((pattern, self.part("pattern", pattern, "source")?))
    }

    /// The `y` for the `b` of `a, b = x, y`.
    fn paired_value(&self, name: &Span) -> Option<Span> {
        let (pattern, source) = self.pattern_and_source(name)?;
        let names = self.items(pattern);
        let values = self.items(source);
        let place = names.iter().position(|item| encloses(item, name))?;
        (names.len() > 1 && names.len() == values.len()).then(|| values[place].clone())
    }

    /// Where the variable that is declared at `name` can be used.
    fn reach(&self, name: &Span, initial: Option<&Span>) -> Span {
        let is_field = self.at(name).contains('.');
        let scopes = [self.around("scope", name), self.around("open", name)].concat();
        let scope = match scopes.into_iter().min_by_key(|scope| scope.len()) {
            Some(scope) if !is_field => scope,
            _ => return 0..self.bare.text.len(),
        };
        if self.is("open", scope) {
            return scope.clone();
        }
        // It cannot be used in the code that gives it its value.
        let source = self.pattern_and_source(name).map(|(_, source)| source);
        let value = source.or(initial).or_else(|| self.list_of_item(name));
        value.unwrap_or(name).end..scope.end
    }

    /// What the loop goes through, if `name` is a loop's item.
    fn list_of_item(&self, name: &Span) -> Option<&Span> {
        let has_it = |found: &Match| found.get("item").is_some_and(|item| encloses(item, name));
        let (list, _) = self.facts.each("list").find(|(_, found)| has_it(found))?;
        Some(list)
    }
}
