//! Ties each name in the code to the definition that it means.

use super::{Declaration, MOST_STEPS, Meaning, StateVariable, Survey, without_comments};
use crate::solution::code::Span;
use crate::solution::form::templates::Typing;
use crate::solution::form::words::{is_name, joined, split, words};

impl Survey<'_> {
    /// Ties assignments to variables, and finds what each routine uses.
    pub(super) fn link(&mut self) {
        for (file, source) in self.files.clone().into_iter().enumerate() {
            let code = without_comments(source);
            for span in source.facts.spans("assignment") {
                let code = words(&code[span.clone()]);
                let [targets, .., values] = split(&code, "=")[..] else { continue };
                let (targets, each) = (split(targets, ","), split(values, ","));
                for (index, target) in targets.iter().enumerate() {
                    let value = if each.len() == targets.len() { each[index] } else { values };
                    self.assign(file, span, split(target, ":")[0], value);
                }
            }
        }
        for routine in &mut self.routines {
            let mut locals = std::mem::take(&mut routine.uses);
            locals.extend(routine.parameters.iter().map(|parameter| parameter.name.clone()));
            locals.extend(loop_variables(&routine.words).cloned());
            let is_free = |pair: &&[String]| {
                is_name(&pair[1])
                    && (!locals.contains(&pair[1]) || pair[0] == "." || pair[0] == "->")
            };
            routine.uses =
                routine.words.windows(2).filter(is_free).map(|it| it[1].clone()).collect();
        }
        self.resolve_aliases();
    }

    /// Writes out the types that have another name.
    fn resolve_aliases(&mut self) {
        let aliases: Vec<_> = (self.types.iter())
            .filter_map(|named| match &named.meaning {
                Meaning::Alias(kind) => Some((named.name.clone(), words(kind))),
                _ => None,
            })
            .collect();
        let routines = self.routines.iter_mut().flat_map(|routine| {
            routine.parameters.iter_mut().map(|it| &mut it.kind).chain([&mut routine.result])
        });
        for kind in routines.chain(self.variables.iter_mut().map(|it| &mut it.declared.kind)) {
            for _ in 0..MOST_STEPS {
                let meant = |word: String| match aliases.iter().find(|(name, _)| *name == word) {
                    Some((_, meant)) if !meant.contains(&word) && kind.len() < 200 => meant.clone(),
                    _ => vec![word],
                };
                *kind = joined(&words(kind).into_iter().flat_map(meant).collect::<Vec<_>>());
            }
        }
    }

    fn assign(&mut self, file: usize, span: &Span, target: &[String], value: &[String]) {
        let routine = self.routine_around(file, span);
        let class = routine
            .map_or_else(|| self.class_around(file, span), |it| self.routines[it].class.clone());
        // Where the language has no declarations, the first assignment is one.
        let declares = self.templates.typing == Typing::Undeclared;
        let (name, class, is_new) = match (target, routine.map(|index| &mut self.routines[index])) {
            ([name], Some(routine)) => {
                let globals = routine.words.split(|word| word == "global").skip(1);
                let mut globals = globals.flat_map(|rest| {
                    rest.iter().step_by(2).take(
                        1 + rest.iter().skip(1).step_by(2).take_while(|it| *it == ",").count(),
                    )
                });
                if declares && !globals.any(|global| global == name) {
                    routine.uses.insert(name.clone());
                }
                if routine.uses.contains(name)
                    || routine.parameters.iter().any(|it| it.name == *name)
                {
                    return;
                }
                (name, class.filter(|_| self.templates.is_typed()), declares)
            }
            ([name], None) => (name, class, declares),
            ([owner, _, name], _) if owner == "self" || owner == "this" => {
                (name, class, !self.templates.is_typed())
            }
            ([.., dot, name], _) if dot == "." || dot == "->" => (name, class, false),
            _ => return,
        };
        let is_same =
            |it: &StateVariable| it.declared.name == *name && (it.class == class || !is_new);
        let known =
            self.variables.iter_mut().filter(|it| is_same(it)).max_by_key(|it| it.class == class);
        match known {
            Some(variable) => variable.assigned.push((routine, value.to_vec())),
            None if is_new && is_name(name) => {
                // A global that is set in a block, such as the demo's, may never get that value.
                let is_certain = routine.is_none()
                    && (class.is_some() || self.files[file].document.indent(span.start).is_empty());
                let (name, value) = (name.clone(), value.to_vec());
                self.variables.push(StateVariable {
                    declared: Declaration {
                        name,
                        value: is_certain.then(|| value.clone()),
                        ..Default::default()
                    },
                    class,
                    file,
                    span: span.clone(),
                    assigned: Vec::from_iter((!is_certain).then_some((routine, value))),
                });
            }
            None => {}
        }
    }
}

/// The `r` and `c` of `for r, c in`, and the `row` of `for (const row of`.
fn loop_variables(code: &[String]) -> impl Iterator<Item = &String> {
    code.split(|word| word == "for").skip(1).flat_map(|rest| {
        let is_target = |word: &&String| is_name(word) || "(),[]".contains(&***word);
        let end = rest.iter().take_while(is_target).position(|word| word == "in" || word == "of");
        &rest[..end.unwrap_or(0)]
    })
}
