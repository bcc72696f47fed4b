//! Reads the definitions of a file.
//!
//! It reads these captures of `outline.scm`, besides those of the outline:
//!
//! | Capture | Meaning |
//! | --- | --- |
//! | `@variable` | The declaration of a global, a field or a local |
//! | `@property` | `name: value` in an object literal |
//! | `@macro` | `#define NAME VALUE` |
//! | `@assignment` | `target = value` |
//! | `@returned` | The value of a `return`, in an untyped language |
//! | `@type` | A type's other name, an enum, or a C struct |

use std::collections::BTreeSet;

use super::declaration::{Declaration, declarations, kind};
use super::{Meaning, NamedType, Routine, StateVariable, Survey, without_comments};
use crate::solution::code::{Function, Patched, Scope, Source, Span, Splice, encloses};
use crate::solution::form::templates::Typing;
use crate::solution::form::words::{WordList, has, has_any, is_name, split, words};

impl<'a> Survey<'a> {
    pub(super) fn read(&mut self, file: usize, source: &'a Source) {
        let code = without_comments(source);
        let at = |span: &Span| words(&code[span.clone()]);
        if file == 0 {
            self.words = words(&code);
            let functions = source.outline.functions.iter().chain(&source.outline.constructors);
            let gone = functions.map(|function| Splice::replace(&function.span, " "));
            self.script = words(&Patched::new(&code, gone).text);
        }
        self.read_types(file, source, &at);
        for function in source.outline.functions.iter().chain(&source.outline.constructors) {
            let routine = self.routine(file, function, &at);
            self.routines.push(routine);
        }
        let typing = self.templates.typing;
        for capture in ["variable", "property", "macro"] {
            for span in source.facts.spans(capture) {
                let mut code = at(span);
                match capture {
                    "property" if code.len() > 1 => code[1] = "=".into(),
                    "macro" if code.len() > 2 => {
                        code.splice(..2, ["const".into(), code[1].clone(), "=".into()]);
                        code.truncate(code.iter().position(|it| it == "//").unwrap_or(code.len()));
                    }
                    _ => {}
                }
                for declared in declarations(&code, typing) {
                    self.declare(file, span, declared);
                }
            }
        }
    }

    fn read_types(&mut self, file: usize, source: &Source, at: &dyn Fn(&Span) -> WordList) {
        for span in source.facts.spans("type") {
            let code = at(span);
            let is_inside_other =
                |other: &NamedType| other.file == file && encloses(&other.span, span);
            if !self.types.iter().any(is_inside_other) {
                self.read_type(file, span, &code);
            }
        }
        for Scope { name, span, is_namespace } in &source.outline.scopes {
            let code = at(span);
            let head = code.split(|word| word == "{" || word == "def").next().unwrap_or_default();
            let meaning = match has_any(head, "class struct record") && !is_namespace {
                true => Meaning::Class,
                false => Meaning::Group,
            };
            if self.types.iter().all(|known| known.name != *name) {
                self.types.push(NamedType {
                    name: name.clone(),
                    file,
                    span: span.clone(),
                    meaning,
                });
            }
        }
    }

    fn read_type(&mut self, file: usize, span: &Span, code: &[String]) {
        let open = code.iter().position(|word| word == "{");
        let (name, meaning) = match open.zip(code.iter().rposition(|word| word == "}")) {
            Some((open, close)) if open < close => {
                let head = code[..open].split(|word| word == ":").next().unwrap_or_default();
                let name = code[close..].iter().find(|word| is_name(word)).or(head.last());
                let members = split(split(&code[open + 1..close], ";")[0], ",");
                let members = members.into_iter().filter(|member| !member.is_empty());
                let meaning = match has_any(head, "enum") {
                    true => Meaning::Choices(members.clone().map(|it| it[0].clone()).collect()),
                    false => Meaning::Class,
                };
                // C's enums serve as plain constants too.
                for member in members.filter(|member| has_any(head, "enum") && has(member, "=")) {
                    let declared = declarations(member, Typing::NameFirst).into_iter();
                    self.variables.extend(declared.map(|declared| StateVariable {
                        declared: Declaration { is_constant: true, ..declared },
                        class: None,
                        file,
                        span: span.clone(),
                        assigned: Vec::new(),
                    }));
                }
                (name.cloned(), meaning)
            }
            _ if has_any(code, "typedef using type") => {
                let Some(alias) = declarations(code, self.templates.typing).pop() else { return };
                (Some(alias.name), Meaning::Alias(alias.value.map_or(alias.kind, |it| kind(&it))))
            }
            _ => return,
        };
        self.types.extend(name.map(|name| NamedType { name, file, span: span.clone(), meaning }));
    }

    fn routine(
        &self,
        file: usize,
        function: &'a Function,
        at: &dyn Fn(&Span) -> WordList,
    ) -> Routine<'a> {
        let typing = self.templates.typing;
        let name = &*function.name;
        let body_start = function.body.as_ref().map_or(function.span.end, |body| body.start);
        let header = at(&(function.span.start..body_start));
        let own = at(&(function.at..function.span.end));
        let declare = |text: &String| declarations(&words(text), typing).into_iter().next();
        let mut parameters: Vec<_> =
            function.parameters.iter().map(|text| declare(text).unwrap_or_default()).collect();
        // In Go the type stands apart from the name, and `rows, cols int` gives both theirs.
        if let Some(open) =
            own.iter().position(|it| it == "(").filter(|_| typing == Typing::NameFirst)
        {
            let list = split(split(&own[open + 1..], ")")[0], ",");
            let each = list.into_iter().skip(function.takes_self.into());
            parameters = each.flat_map(|code| declarations(code, typing)).collect();
        }
        for index in (1..parameters.len()).rev().filter(|_| typing == Typing::NameFirst) {
            if parameters[index - 1].kind.is_empty() {
                parameters[index - 1].kind = parameters[index].kind.clone();
            }
        }
        // Old JavaScript makes a class of a function and its prototype.
        let has_prototype = |class: &str| has(&self.words, &format!("{class} . prototype"));
        let class = function.class().map(|class| class.name.clone());
        let class = class.or_else(|| has_prototype(name).then(|| name.into()));
        let is_group = |class: &String| match self.named_type(class) {
            Some(found) => found.meaning != Meaning::Class,
            None => !self.templates.is_typed() && !has_prototype(class),
        };
        let lacks_self = typing == Typing::Undeclared && !function.takes_self;
        let mut constructors = self.files[file].outline.constructors.iter();
        let is_constructor = constructors.any(|it| it.at == function.at)
            || has_prototype(name)
            || ["__init__", "constructor"].contains(&name);
        let result = words(&function.result.replace("->", " "));
        let result = result.into_iter().filter(|word| word != "fn" && word != "func");
        Routine {
            function,
            file,
            is_constructor,
            is_static: class.as_ref().is_none_or(is_group)
                || has_any(&header, "static")
                || lacks_self,
            class,
            parameters,
            result: kind(&result.collect::<Vec<_>>()),
            returns: returns(self.files[file], function, &header).iter().map(at).collect(),
            uses: BTreeSet::new(),
            words: own.get(1..).unwrap_or_default().to_vec(),
        }
    }

    fn declare(&mut self, file: usize, span: &Span, declared: Declaration) {
        match self.routine_around(file, span) {
            // Until `link`, this holds the routine's locals.
            Some(routine) => drop(self.routines[routine].uses.insert(declared.name)),
            None => {
                let class = self.class_around(file, span);
                let class = class.filter(|class| *class != declared.name);
                let (span, assigned) = (span.clone(), Vec::new());
                self.variables.push(StateVariable { declared, class, file, span, assigned });
            }
        }
    }
}

/// The values that a function returns itself, and not from a function inside it.
fn returns(source: &Source, function: &Function, header: &[String]) -> Vec<Span> {
    let Some(body) = &function.body else { return Vec::new() };
    if has_any(header, "=> lambda") && !source.at(body).starts_with('{') {
        return vec![body.clone()];
    }
    let inner = source.facts.spans("function").chain(source.facts.spans("local"));
    let inner: Vec<_> = inner.filter(|span| encloses(body, span) && *span != body).collect();
    let is_own = |span: &&Span| encloses(body, span) && !inner.iter().any(|it| encloses(it, span));
    source.facts.spans("returned").filter(is_own).cloned().collect()
}
