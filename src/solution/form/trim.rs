//! Leaves out the parts of a program that need a window, drawing or course library.
//!
//! In `outline.scm`, `@library` is an import that is not the language's own, `@heritage` is the
//! clause that names a class's parents, and `@override` is a mark that needs such a parent.

use super::survey::{Meaning, Reachable, Survey};
use super::words::words;
use crate::solution::code::{Source, Span, Splice};
use crate::text::regex;

impl Survey<'_> {
    /// Whether any file imports something that is neither standard nor the author's own.
    pub(crate) fn imports_library(&self) -> bool {
        self.files.iter().any(|source| self.foreign(source, "library").next().is_some())
    }

    /// Whether a compiler's error at this offset of the author's file is about a class or module
    /// that no file defines. Some course libraries are used with no import.
    pub(crate) fn lacks_name_at(&self, at: usize) -> bool {
        let source = self.files[0];
        let line = &source.text()[at..source.document.lines_of(&(at..at)).end];
        let name =
            regex!(r"^\s*(?:new )?(?:([A-Z]\w+)(?:[.<]|[\[\],]* [\w{]|$)|(\w+)::)").captures(line);
        let Some(name) = name.and_then(|found| found.get(1).or(found.get(2))) else { return false };
        let name = name.as_str();
        let mut known =
            self.words.iter().map(|word| &**word).chain(["System", "Math", "String", "Console"]);
        let is_misspelt =
            known.any(|word| word != name && strsim::damerau_levenshtein(word, name) <= 1);
        !(self.is_defined(name)
            || is_misspelt
            || ["std", "System", "Math", "String", "Console"].contains(&name))
    }

    fn is_file(&self, name: &str) -> bool {
        self.files[1..]
            .iter()
            .any(|source| source.document.path.file_stem().is_some_and(|stem| stem == name))
    }

    fn is_defined(&self, name: &str) -> bool {
        self.types.iter().any(|named| named.name.split('.').any(|part| part == name))
            || self.variables.iter().any(|variable| variable.declared.name == name)
            || self.is_file(name)
    }

    /// The captures of this name that mention nothing of the author's.
    fn foreign<'s>(
        &'s self,
        source: &'s Source,
        capture: &'static str,
    ) -> impl Iterator<Item = &'s Span> {
        source.facts.spans(capture).filter(|span| {
            let code = source.at(span);
            let names_file = code.contains(['"', '\'']) || code.starts_with('#');
            let mut names = regex!(r"[\w-]{2,}").find_iter(code).map(|it| it.as_str());
            !names.any(|name| if names_file { self.is_file(name) } else { self.is_defined(name) })
        })
    }

    /// For each file, splices that take out all that `code` has no need of.
    pub(super) fn trimmed(&self, code: Reachable) -> Vec<Vec<Splice>> {
        let needed = self.needed(code);
        let is_needed = |name: &String| needed.names.contains(name);
        let mut gone: Vec<(usize, &Span)> = Vec::new();
        for (file, source) in self.files.iter().enumerate() {
            let foreign = self.foreign(source, "library").chain(self.foreign(source, "heritage"));
            gone.extend(foreign.chain(source.facts.spans("override")).map(|span| (file, span)));
        }
        let mut splices = vec![Vec::new(); self.files.len()];
        for (index, routine) in self.routines.iter().enumerate() {
            let (function, source) = (routine.function, self.files[routine.file]);
            let is_implied = routine.class.is_some()
                && regex!("^(operator|~|equals|hashCode|compareTo)").is_match(&function.name);
            match &function.body {
                _ if needed.routines.contains(&index) || is_implied => {}
                _ if self.is_typed() => gone.push((routine.file, &function.span)),
                // An interpreter minds only syntax that it does not know, such as React's.
                Some(body) if source.at(body).starts_with('{') => gone.push((routine.file, body)),
                _ => {}
            }
        }
        if self.is_typed() {
            let is_kept = |file: usize, span: &Span| {
                self.files[file].at(span).starts_with('#')
                    || self.variables.iter().any(|it| {
                        (it.file, &it.span) == (file, span) && is_needed(&it.declared.name)
                    })
                    || self.types.iter().any(|it| (it.file, it.span.start) == (file, span.start))
            };
            gone.extend(
                self.variables
                    .iter()
                    .map(|it| (it.file, &it.span))
                    .filter(|(file, span)| !is_kept(*file, span)),
            );
            let classes =
                self.types.iter().filter(|it| it.meaning == Meaning::Class && !is_needed(&it.name));
            gone.extend(classes.map(|it| (it.file, &it.span)));
        }
        for (file, span) in gone {
            let source = self.files[file];
            let is_body = source.at(span).starts_with('{');
            let inside = if is_body { span.start + 1..span.end - 1 } else { span.clone() };
            splices[file].extend(source.blank_if_sound(&inside));
        }
        splices
    }

    /// All that some code uses, through calls, constructors, types and first values.
    fn needed(&self, mut reach: Reachable) -> Reachable {
        let mut added = vec![false; self.variables.len()];
        loop {
            let count = (reach.names.len(), reach.routines.len());
            for (variable, is_added) in self.variables.iter().zip(&mut added) {
                if reach.names.contains(&variable.declared.name)
                    && !std::mem::replace(is_added, true)
                {
                    reach.add(&words(self.files[variable.file].at(&variable.span)));
                    reach.names.extend(variable.class.clone());
                }
            }
            let routines: Vec<_> =
                reach.routines.iter().map(|&index| self.routines[index].function).collect();
            for function in routines {
                reach.names.extend(words(&function.result));
                reach.names.extend(function.owners.iter().map(|owner| owner.name.clone()));
            }
            let bases = self.files.iter().flat_map(|source| &source.outline.bases);
            let bases: Vec<_> =
                bases.filter(|(derived, _)| reach.names.contains(derived)).collect();
            reach.names.extend(bases.into_iter().map(|(_, base)| base.clone()));
            reach = self.follow_constructors(reach);
            if count == (reach.names.len(), reach.routines.len()) {
                return reach;
            }
        }
    }
}
