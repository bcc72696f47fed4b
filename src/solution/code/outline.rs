//! The functions and classes of a file, from the captures of its language's `outline.scm`.
//!
//! | Capture | Meaning |
//! | --- | --- |
//! | `@function` | A definition, with `@name`, `@parameters` and `@body`. A `@signature` inside it may give the first two. `@receiver` names a class that it stands outside of. `@alias` marks an entry of last resort |
//! | `@constructor` | The same, where the language does not count it as a function |
//! | `@parameter`, `@optional`, `@self` | A parameter; one that a call may leave out; one for the instance |
//! | `@usual` | A parameter of LeetCode's type for the board, which tells overloads apart |
//! | `@class`, `@namespace` | With `@name` |
//! | `@derived` | A class's name, with a `@base` that it inherits from |
//! | `@local` | Definitions in here cannot be called from outside |
//! | `@secondary` | Functions in here are judged only if there is no other |
//! | `@kept` | Classes in here may share their name with another |
//! | `@main`, `@output` | A file with both can run as a program |
//! | `@wanted`, `@defined`, `@bound` | A name that it uses; that it offers other files; that is local |
//! | `@sharing` | A file with one shares names only by imports, and so neither wants nor offers any |
//!
//! A language may add captures for its own build.

use std::cmp::Reverse;

use super::{Facts, Match, Span, encloses};

/// More than any solution has. It bounds the work on a generated file.
pub(super) const MOST_DEFINITIONS: usize = 2000;

#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// Those that can be called from outside, in the order of the file.
    pub(crate) functions: Vec<Function>,
    pub(crate) constructors: Vec<Function>,
    /// Classes and namespaces, in the order of the file.
    pub(crate) scopes: Vec<Scope>,
    /// Where definitions start that the compiler skips. They are in neither list.
    pub(crate) inactive: Vec<usize>,
    /// Pairs of a class's name and that of a class that it inherits from.
    pub(crate) bases: Vec<(String, String)>,
}

#[derive(Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// The offset of its name.
    pub(crate) at: usize,
    pub(crate) span: Span,
    pub(crate) body: Option<Span>,
    /// The classes and namespaces around it, outermost first.
    pub(crate) owners: Vec<Scope>,
    /// Its parameters as written, without the one for the instance.
    pub(crate) parameters: Vec<String>,
    /// How many of them a call has to give.
    pub(crate) required: usize,
    pub(crate) takes_self: bool,
    /// The rest of its header, where the type of its result stands.
    pub(crate) result: String,
    pub(crate) is_alias: bool,
    pub(crate) is_secondary: bool,
    pub(super) has_usual_type: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) is_namespace: bool,
}

impl Outline {
    pub(super) fn new(text: &str, facts: &Facts) -> Self {
        let all = |capture| facts.each(capture).take(MOST_DEFINITIONS).collect::<Vec<_>>();
        let hiding: Vec<_> = (all("function").into_iter())
            .filter_map(|(_, found)| found.get("body"))
            .chain(all("local").into_iter().map(|(span, _)| span))
            .collect();
        let is_visible = |span: &Span| !hiding.iter().any(|local| encloses(local, span));
        let mut scopes = Vec::new();
        for (capture, is_namespace) in [("class", false), ("namespace", true)] {
            for (span, found) in all(capture).into_iter().filter(|(span, _)| is_visible(span)) {
                let name = found.get("name").map_or("", |name| &text[name.clone()]).into();
                // A namespace that is declared with no braces lasts to the end of the file.
                let end = if found.setting("to-end").is_some() { text.len() } else { span.end };
                scopes.push(Scope { name, span: span.start..end, is_namespace });
            }
        }
        scopes.sort_by_key(|scope| (scope.span.start, Reverse(scope.span.end)));
        let reader = Reader {
            text,
            scopes: &scopes,
            spans: ["parameter", "optional", "self", "secondary", "usual"]
                .map(|capture| facts.spans(capture).collect()),
            signatures: all("signature"),
            aliases: facts.spans("alias").collect(),
        };
        let [functions, constructors] = ["function", "constructor"].map(|capture| {
            let mut functions: Vec<_> = (all(capture).into_iter())
                .filter(|(span, _)| is_visible(span))
                .filter_map(|(span, found)| reader.function(span, found))
                .collect();
            functions.sort_by_key(|function| function.at);
            functions.dedup_by_key(|function| function.at);
            functions
        });
        let base = |(derived, found): (&Span, &Match)| {
            Some((text[derived.clone()].into(), path(&text[found.get("base")?.clone()]).pop()?))
        };
        Self {
            functions,
            constructors,
            scopes,
            inactive: Vec::new(),
            bases: all("derived").into_iter().filter_map(base).collect(),
        }
    }

    /// The top-level classes that have to go because another has their name, as in a file that
    /// collects solutions. The one around `keep` stays, or else the last.
    pub(crate) fn namesakes(&self, facts: &Facts, keep: usize) -> Vec<Span> {
        let is_free = |class: &&Scope| {
            let others =
                self.scopes.iter().map(|scope| &scope.span).filter(|&span| *span != class.span);
            !class.is_namespace
                && !others.chain(facts.spans("kept")).any(|span| encloses(span, &class.span))
        };
        let classes: Vec<_> = self.scopes.iter().filter(is_free).collect();
        let rank = |class: &Scope| (class.span.contains(&keep), class.span.start);
        let loses = |class: &&&Scope| {
            classes.iter().any(|other| other.name == class.name && rank(other) > rank(class))
        };
        classes.iter().filter(loses).map(|class| class.span.clone()).collect()
    }
}

impl Function {
    /// Its owners' names, joined.
    pub(crate) fn scope(&self, separator: &str) -> String {
        self.owners.iter().map(|owner| &*owner.name).collect::<Vec<_>>().join(separator)
    }

    /// Whether it is called what LeetCode calls it, or stands in for such a function.
    pub(crate) fn has_usual_name(&self) -> bool {
        self.is_alias || self.name.replace('_', "").eq_ignore_ascii_case("gameoflife")
    }

    /// The class that it is a method of.
    pub(crate) fn class(&self) -> Option<&Scope> {
        self.owners.last().filter(|owner| !owner.is_namespace)
    }

    pub(crate) fn full_name(&self) -> String {
        match self.owners.is_empty() {
            true => self.name.clone(),
            false => format!("{}.{}", self.scope("."), self.name),
        }
    }
}

/// Puts a function together from the captures in and around it.
struct Reader<'a> {
    text: &'a str,
    scopes: &'a [Scope],
    spans: [Vec<&'a Span>; 5],
    signatures: Vec<(&'a Span, &'a Match)>,
    aliases: Vec<&'a Span>,
}

impl Reader<'_> {
    fn function(&self, span: &Span, found: &Match) -> Option<Function> {
        let [parameters, optional, selves, secondary, usual] = &self.spans;
        let at = |span: &Span| &self.text[span.clone()];
        let header = span.start..found.get("body").map_or(span.end, |body| body.start);
        let signature = match found.get("name") {
            Some(_) => found,
            None => {
                let inside = self.signatures.iter().filter(|found| encloses(&header, found.0));
                inside.min_by_key(|found| found.0.start)?.1
            }
        };
        let name = signature.get("name")?;
        let list = signature.get("parameters").cloned().unwrap_or(name.end..name.end);
        let mut own: Vec<_> =
            parameters.iter().copied().filter(|span| encloses(&list, span)).collect();
        own.sort_by_key(|span| span.start);
        own.dedup_by(|inner, outer| encloses(outer, inner));
        let takes_self = own.first().is_some_and(|first| selves.contains(first));
        let own = &own[usize::from(takes_self)..];

        let mut names = found.get("receiver").map_or_else(Vec::new, |receiver| path(at(receiver)));
        names
            .extend(found.setting("name").map_or_else(|| path(at(name)), |name| vec![name.into()]));
        let around =
            self.scopes.iter().filter(|scope| encloses(&scope.span, span) && scope.span != *span);
        let named = |name: &String| Scope {
            name: name.clone(),
            span: span.clone(),
            is_namespace: self.scopes.iter().any(|scope| scope.name == *name && scope.is_namespace),
        };
        Some(Function {
            name: names.pop()?,
            at: name.start,
            span: span.clone(),
            body: found.get("body").cloned(),
            owners: around
                .cloned()
                .chain(names.iter().map(named))
                .filter(|owner| !owner.name.is_empty())
                .collect(),
            parameters: own.iter().map(|span| at(span).into()).collect(),
            required: own.iter().filter(|span| !optional.contains(span)).count(),
            takes_self,
            result: [span.start..name.start, list.end..header.end]
                .map(|part| self.text.get(part).unwrap_or_default())
                .concat(),
            has_usual_type: own.first().is_some_and(|first| usual.contains(first)),
            is_alias: self.aliases.contains(&name),
            is_secondary: secondary.iter().any(|part| encloses(part, span)),
        })
    }
}

/// The names in `a::b` or `a.b`, without type arguments or a word such as `extends`.
fn path(text: &str) -> Vec<String> {
    let names = text.split([':', '.']).filter_map(|name| name.split(['<', '[']).next());
    let names = names.map(|name| name.trim().rsplit([' ', '*']).next().unwrap_or(name));
    names.filter(|name| !name.is_empty()).map(Into::into).collect()
}
