//! What a file and its local files define, and which definitions use which.

mod declaration;
mod link;
mod reach;
mod read;

use std::collections::BTreeSet;

pub(super) use declaration::Declaration;
pub(super) use reach::Reachable;

use super::templates::Templates;
use super::words::{WordList, evaluate, words};
use crate::solution::code::{Function, Source, Span, encloses};
use crate::text::regex;

/// A longer file is not read. It is no course work, even with a search's edits in it.
const MOST_TOKENS: usize = 150_000;
/// How many names a constant or a type may be defined through.
const MOST_STEPS: usize = 6;

pub(crate) struct Survey<'a> {
    pub(super) templates: &'static Templates,
    /// The author's own file comes first.
    pub(super) files: Vec<&'a Source>,
    pub(super) routines: Vec<Routine<'a>>,
    pub(super) variables: Vec<StateVariable>,
    pub(super) types: Vec<NamedType>,
    /// All the code of the author's own file.
    pub(super) words: WordList,
    /// The part of that which is in no function.
    pub(super) script: WordList,
}

/// A function, a method or a constructor.
pub(super) struct Routine<'a> {
    pub(super) function: &'a Function,
    pub(super) file: usize,
    pub(super) class: Option<String>,
    pub(super) is_constructor: bool,
    /// Whether a call needs no object.
    pub(super) is_static: bool,
    pub(super) parameters: Vec<Declaration>,
    /// The type that it returns, in a typed language.
    pub(super) result: String,
    /// What it returns, in an untyped language.
    pub(super) returns: Vec<WordList>,
    /// All that follows its name.
    pub(super) words: WordList,
    /// The names in it that are neither parameters nor locals.
    pub(super) uses: BTreeSet<String>,
}

/// A global or a field.
pub(super) struct StateVariable {
    pub(super) declared: Declaration,
    pub(super) class: Option<String>,
    pub(super) file: usize,
    pub(super) span: Span,
    /// Each value that it is given later, with the routine that gives it.
    pub(super) assigned: Vec<(Option<usize>, WordList)>,
}

/// A class, a namespace, a struct, an enum, or another name for a type.
pub(super) struct NamedType {
    pub(super) name: String,
    pub(super) file: usize,
    pub(super) span: Span,
    pub(super) meaning: Meaning,
}

#[derive(PartialEq)]
pub(super) enum Meaning {
    Class,
    /// A namespace, or an object literal. Its members need no object.
    Group,
    /// The members of an enum.
    Choices(Vec<String>),
    Alias(String),
}

impl<'a> Survey<'a> {
    pub(crate) fn new(files: Vec<&'a Source>, templates: &'static Templates) -> Self {
        let (routines, variables, types, words, script) = Default::default();
        let mut survey =
            Self { templates, files: files.clone(), routines, variables, types, words, script };
        for (file, source) in files.into_iter().enumerate() {
            if source.facts.tokens.len() <= MOST_TOKENS {
                survey.read(file, source);
            }
        }
        survey.link();
        survey
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.templates.is_typed()
    }

    fn routine_around(&self, file: usize, span: &Span) -> Option<usize> {
        let is_around = |routine: &Routine<'_>| {
            routine.file == file
                && routine.function.body.as_ref().is_some_and(|it| encloses(it, span))
        };
        self.routines.iter().position(is_around)
    }

    fn class_around(&self, file: usize, span: &Span) -> Option<String> {
        let around = self.types.iter().filter(|it| it.file == file && encloses(&it.span, span));
        let around = around.filter(|it| it.span.start != span.start && !encloses(span, &it.span));
        around.max_by_key(|it| it.span.start).map(|it| it.name.clone())
    }

    pub(super) fn named_type(&self, name: &str) -> Option<&NamedType> {
        let name = name.rsplit([' ', '.', ':']).next().unwrap_or(name);
        self.types.iter().find(|named| named.name == name)
    }

    /// A type's name as code outside all classes and namespaces has to write it.
    pub(super) fn qualified(&self, name: &str) -> String {
        let outer = self.types.iter().find(|named| named.name == name);
        match outer.and_then(|named| self.class_around(named.file, &named.span)) {
            Some(outer) if outer != name => {
                format!("{}{}{name}", self.qualified(&outer), self.templates.scope)
            }
            _ => name.into(),
        }
    }

    /// Whether `class` has the members of `owner`, being that class or one derived from it.
    pub(super) fn inherits(&self, class: &str, owner: &str) -> bool {
        let mut bases = self.files.iter().flat_map(|source| &source.outline.bases);
        class == owner || bases.any(|(derived, base)| derived == class && base == owner)
    }

    /// The variable that a name means in a method of `class`.
    pub(super) fn variable(&self, name: &str, class: Option<&str>) -> Option<&StateVariable> {
        let rank = |variable: &&StateVariable| match (&variable.class, class) {
            (Some(owner), Some(class)) if self.inherits(class, owner) => 0,
            (None, _) => 1,
            _ => 2,
        };
        self.variables.iter().filter(|variable| variable.declared.name == name).min_by_key(rank)
    }

    /// The number that a variable always holds.
    pub(super) fn constant(&self, variable: &StateVariable) -> Option<i64> {
        self.constant_within(variable, MOST_STEPS)
    }

    fn constant_within(&self, variable: &StateVariable, steps: usize) -> Option<i64> {
        let first = variable.declared.value.iter().map(|value| (None, value));
        let later = variable.assigned.iter().map(|(routine, value)| (Some(*routine), value));
        let mut values = first.chain(later).take(MOST_STEPS).map(|(place, value)| {
            let routine = place.flatten().map(|index| &self.routines[index]);
            // Of the code that runs later, only a constructor is sure to run.
            if place.is_some() && !routine.is_some_and(|routine| routine.is_constructor) {
                return None;
            }
            evaluate(value, &|name| {
                let is_local =
                    routine.is_some_and(|it| it.parameters.iter().any(|it| it.name == name));
                let other = self.variable(name, variable.class.as_deref()).filter(|_| !is_local)?;
                self.constant_within(other, steps.checked_sub(1)?)
            })
        });
        let first = values.next()??;
        values.all(|other| other == Some(first)).then_some(first)
    }

    /// The value of a size that is written in a type.
    pub(super) fn number(&self, code: &str, class: Option<&str>) -> Option<usize> {
        let named = |name: &str| self.constant(self.variable(name, class)?);
        evaluate(&words(code), &named)?.try_into().ok()
    }
}

impl StateVariable {
    /// All the values that it is given.
    pub(super) fn values(&self) -> impl Iterator<Item = &WordList> {
        self.declared.value.iter().chain(self.assigned.iter().map(|(_, value)| value))
    }
}

/// The text, with spaces in place of its comments.
fn without_comments(source: &Source) -> String {
    let mut code = source.text().to_owned();
    for span in &source.facts.prose {
        if regex!(r#"^(//|/\*|#|"""|''')"#).is_match(source.at(span)) {
            code.replace_range(span.clone(), &" ".repeat(span.len()));
        }
    }
    code
}
