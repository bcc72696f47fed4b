//! Follows calls, to find all the code that runs with some function.

use std::collections::BTreeSet;

use super::{Routine, StateVariable, Survey};
use crate::solution::form::words::{WordList, has, is_name, places, split};

/// Some code, and all that it uses, directly or not.
#[derive(Clone, Default)]
pub(in crate::solution::form) struct Reachable {
    pub(in crate::solution::form) routines: BTreeSet<usize>,
    pub(in crate::solution::form) names: BTreeSet<String>,
    pub(in crate::solution::form) words: WordList,
}

impl Reachable {
    pub(in crate::solution::form) fn add(&mut self, code: &[String]) {
        self.names.extend(code.iter().filter(|word| is_name(word)).cloned());
        self.words.extend_from_slice(code);
    }

    /// Whether it gives a variable a value.
    pub(in crate::solution::form) fn assigns(&self, variable: &StateVariable) -> bool {
        variable.assigned.iter().any(|(by, _)| by.is_some_and(|it| self.routines.contains(&it)))
    }
}

impl Survey<'_> {
    pub(in crate::solution::form) fn reach(&self, routine: usize) -> Reachable {
        self.follow(Reachable::default(), vec![routine])
    }

    /// Adds these routines, and all that they and the names in `reach` use, but no constructors.
    pub(in crate::solution::form) fn follow(
        &self,
        mut reach: Reachable,
        mut pending: Vec<usize>,
    ) -> Reachable {
        let mut followed = BTreeSet::new();
        loop {
            for index in pending.drain(..) {
                if reach.routines.insert(index) {
                    reach.names.extend(self.routines[index].uses.iter().cloned());
                    reach.words.extend_from_slice(&self.routines[index].words);
                }
            }
            let fresh: BTreeSet<_> = reach.names.difference(&followed).cloned().collect();
            if fresh.is_empty() {
                return reach;
            }
            let is_called =
                |it: &Routine<'_>| !it.is_constructor && fresh.contains(&it.function.name);
            pending.extend((0..self.routines.len()).filter(|&it| is_called(&self.routines[it])));
            // A table of offsets can name the board's width.
            let used = self.variables.iter().filter(|it| fresh.contains(&it.declared.name));
            for value in used.filter_map(|it| it.declared.value.as_ref()) {
                if has(value, "- 1 , | - 1 ] | - 1 }") {
                    reach.add(value);
                }
            }
            followed.extend(fresh);
        }
    }

    /// As [`Self::follow`], and with the constructors that the code runs.
    pub(in crate::solution::form) fn follow_constructors(&self, mut reach: Reachable) -> Reachable {
        loop {
            reach = self.follow(reach, Vec::new());
            let is_new = |it: &usize| !reach.routines.contains(it) && self.is_run(*it, &reach);
            let more: Vec<_> = (0..self.routines.len()).filter(is_new).collect();
            if more.is_empty() {
                return reach;
            }
            reach = self.follow(reach, more);
        }
    }

    /// Whether a routine is a constructor, and some call in `reach` has arguments for it.
    fn is_run(&self, index: usize, reach: &Reachable) -> bool {
        let routine = &self.routines[index];
        let Some(class) = routine.class.as_ref().filter(|_| routine.is_constructor) else {
            return false;
        };
        let count = |open: usize| {
            let rest = &reach.words[open + 1..];
            let inside = split(&rest[..rest.len().min(200)], ")")[0];
            if inside.is_empty() { 0 } else { split(inside, ",").len() }
        };
        let calls = [&**class, "this", "super"].map(|callee| format!("{callee} ("));
        let counts =
            calls.iter().flat_map(|call| places(&reach.words, call)).map(|at| count(at + 1));
        // C++ also runs one for `Board next;` and `Board next(rows, cols);`.
        let declarations = [format!("{class} ? ;"), format!("{class} ? (")];
        let mut counts = counts
            .chain(places(&reach.words, &declarations[0]).map(|_| 0))
            .chain(places(&reach.words, &declarations[1]).map(|at| count(at + 2)));
        reach.names.contains(class)
            && counts.any(|it| (routine.function.required..=routine.parameters.len()).contains(&it))
    }

    /// The globals and fields that some code uses, as a method of `class` sees them.
    pub(in crate::solution::form) fn used(
        &self,
        reach: &Reachable,
        class: Option<&str>,
    ) -> Vec<&StateVariable> {
        let is_meant = |variable: &&StateVariable| {
            let name = &variable.declared.name;
            reach.names.contains(name)
                && self.routines.iter().all(|routine| routine.function.name != *name)
                && self.variable(name, class).is_some_and(|meant| std::ptr::eq(meant, *variable))
        };
        self.variables.iter().filter(is_meant).collect()
    }
}
