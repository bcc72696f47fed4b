//! Chooses the function to judge among those that a file defines.

use std::fmt;
use std::ops::Range;

use super::regex;
use crate::text;

/// A function, as far as patterns can see it.
#[derive(Clone, Default)]
pub(super) struct Definition {
    pub(super) name: String,
    /// The offset of its name.
    pub(super) at: usize,
    /// Outermost first.
    pub(super) owners: Vec<Owner>,
    /// The header's text before the name, and after the parameters.
    pub(super) before: String,
    pub(super) params: Vec<String>,
    pub(super) after: String,
}

/// A class or namespace around a function.
#[derive(Clone, Default)]
pub(super) struct Owner {
    pub(super) name: String,
    pub(super) is_namespace: bool,
    pub(super) span: Range<usize>,
}

impl Definition {
    pub(super) fn is_main(&self) -> bool {
        self.name == "main" && self.owners.is_empty()
    }

    pub(super) fn line(&self, code: &str) -> usize {
        code[..self.at].matches('\n').count() + 1
    }

    /// Its owners' names, joined.
    pub(super) fn scope(&self, separator: &str) -> String {
        self.owners.iter().map(|owner| &*owner.name).collect::<Vec<_>>().join(separator)
    }

    /// In C++ or Java: whether it has its class's name and no type, as a destructor does too.
    pub(super) fn is_constructor(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.name == self.name)
            && regex!(r"(^|[:~]|\b(public|protected|private|explicit|inline|constexpr))\s*$")
                .is_match(&self.before)
    }

    pub(super) fn is_method(&self) -> bool {
        self.owners.last().is_some_and(|owner| !owner.is_namespace)
    }

    pub(super) fn full_name(&self) -> String {
        if self.owners.is_empty() {
            self.name.clone()
        } else {
            format!("{}.{}", self.scope("."), self.name)
        }
    }

    fn plain_name(&self) -> String {
        self.name.replace('_', "").to_lowercase()
    }

    /// How well its name fits, from 0 for not at all.
    fn fit(&self) -> u8 {
        match &*self.plain_name() {
            "gameoflife" => 2,
            "solution"
                if self.params.len() == 3 && self.params[0].matches(['*', '[']).count() == 2 =>
            {
                1
            }
            _ => u8::from(self.name == DEFAULT_EXPORT),
        }
    }

    fn takes_one_board(&self) -> bool {
        self.params.iter().filter(|param| !param.ends_with("self")).count() == 1
    }
}

/// Stands for the function that a JavaScript file exports as a whole.
pub(super) const DEFAULT_EXPORT: &str = "default";

/// The function that is judged, and those that might have been.
pub(crate) struct Entry {
    pub(super) definition: Definition,
    line: usize,
    others: Vec<String>,
}

impl Entry {
    /// `wanted` is `NAME`, `CLASS.NAME` or `CLASS::NAME`. Among equals, the last one wins, as it
    /// does in Python and JavaScript.
    pub(super) fn choose(
        code: &str,
        definitions: &[Definition],
        wanted: Option<&str>,
    ) -> Option<Self> {
        let wanted = wanted.map(|name| format!(".{}", name.replace("::", ".")));
        let fit = |definition: &Definition| match &wanted {
            Some(wanted) if format!(".{}", definition.full_name()) == *wanted => 2,
            Some(wanted) => u8::from(format!(".{}", definition.full_name()).ends_with(wanted)),
            None => definition.fit(),
        };
        let in_solution = |definition: &Definition| {
            definition.owners.last().is_some_and(|owner| owner.name == "Solution")
        };
        let chosen = (definitions.iter().filter(|definition| fit(definition) > 0)).max_by_key(
            |definition| {
                (
                    fit(definition),
                    definition.takes_one_board(),
                    in_solution(definition),
                    definition.at,
                )
            },
        )?;
        let line = |definition: &Definition| definition.line(code);
        let others = (definitions.iter())
            .filter(|other| {
                wanted.is_none()
                    && other.at != chosen.at
                    && other.plain_name().starts_with("gameoflife")
            })
            .filter(|other| other.params.len() == chosen.params.len() || other.takes_one_board())
            .take(5)
            .map(|other| format!("{} (line {})", other.full_name(), line(other)))
            .collect();
        Some(Self { definition: chosen.clone(), line: line(chosen), others })
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let others = text::list(&self.others, "and");
        (!others.is_empty()).then(|| format!("the file holds several solutions: {self} was judged, and not {others}; --entry picks among different names"))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.definition.name {
            DEFAULT_EXPORT => write!(f, "the exported function (line {})", self.line),
            _ => write!(f, "{} (line {})", self.definition.full_name(), self.line),
        }
    }
}
