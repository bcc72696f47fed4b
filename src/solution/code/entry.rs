//! Chooses the function to judge among those that a file defines.

use std::fmt;

use super::outline::Scope;
use super::{Function, Source, braces};
use crate::text;

/// The class that LeetCode makes an instance of.
const CLASS: &str = "Solution";

/// The function that is judged.
#[derive(Clone)]
pub(crate) struct EntryFunction {
    /// Its owners are those that it is called through: `Solution`, if that inherits it.
    pub(crate) function: Function,
    label: String,
    /// The labels of those that might have been judged.
    rivals: Vec<String>,
}

impl EntryFunction {
    /// `wanted` is `NAME`, `CLASS.NAME` or `CLASS::NAME`.
    pub(crate) fn find(source: &Source, wanted: Option<&str>) -> Option<Self> {
        let lineage = lineage(source);
        let mut functions: Vec<_> = source.outline.functions.to_vec();
        if !source.facts.errors.is_empty() && source.outline.inactive.is_empty() {
            recover(source, &mut functions);
        }
        let wanted = wanted.map(|name| format!(".{}", name.replace("::", ".")));
        // 0 for `Solution` itself, 1 for its parent, and so on.
        let distance = |function: &Function| {
            lineage
                .iter()
                .position(|name| function.class().is_some_and(|class| class.name == *name))
        };
        let fit = |function: &Function| {
            let name = format!(".{}", function.full_name());
            match &wanted {
                Some(wanted) if name == *wanted => 3,
                Some(wanted) if name.ends_with(wanted) => 2,
                Some(wanted) => u8::from(
                    distance(function).is_some()
                        && *wanted == format!(".{CLASS}.{}", function.name),
                ),
                None if plain(&function.name) == "gameoflife" => 2,
                None => u8::from(function.is_alias),
            }
        };
        // Among equals the last one wins, as a later definition replaces an earlier one.
        let chosen =
            functions.iter().filter(|function| fit(function) > 0).max_by_key(|function| {
                let is_exact = function.name == source.syntax.entry_name;
                let nearness = distance(function).map(std::cmp::Reverse);
                (
                    fit(function),
                    !function.is_secondary,
                    takes_one_board(function),
                    is_exact,
                    nearness,
                    function.has_usual_type,
                    function.at,
                )
            })?;
        let is_rival = |other: &&Function| {
            let is_overridden = other.name == chosen.name
                && distance(chosen).is_some()
                && distance(other) > distance(chosen);
            wanted.is_none()
                && other.at != chosen.at
                && !other.is_secondary
                && !is_overridden
                && plain(&other.name).starts_with("gameoflife")
                && (other.parameters.len() == chosen.parameters.len() || takes_one_board(other))
        };
        let rivals = functions
            .iter()
            .filter(is_rival)
            .take(5)
            .map(|other| Self::label(source, other))
            .collect();
        let mut function = chosen.clone();
        if distance(chosen) > Some(0) && fit(chosen) < 3 {
            function.owners = path_to_class(source).unwrap_or(function.owners);
        }
        Some(Self { label: Self::label(source, &function), function, rivals })
    }

    /// A function that an adapter calls, and that is not in the file itself.
    pub(crate) fn elsewhere(label: &str) -> Self {
        Self { function: Function::default(), label: label.into(), rivals: Vec::new() }
    }

    /// `Life.tick (line 12)`.
    pub(crate) fn label(source: &Source, function: &Function) -> String {
        let place = source.document.locate(function.at);
        let cell = place.cell.map(|cell| format!("cell {cell}, ")).unwrap_or_default();
        format!("{} ({cell}line {})", function.full_name(), place.line)
    }

    /// The file's spelling of `gameOfLifeInfinite`, the usual name on the unbounded plane.
    pub(crate) fn name_for_plane(source: &Source) -> Option<&str> {
        let mut names = source.outline.functions.iter().map(|function| &*function.name);
        names.rfind(|name| plain(name) == "gameoflifeinfinite")
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let rivals = text::list(&self.rivals, "and");
        (!rivals.is_empty()).then(|| format!("the file holds several solutions: {self} was judged, and not {rivals}; --entry picks among different names"))
    }
}

impl fmt::Display for EntryFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn takes_one_board(function: &Function) -> bool {
    function.required <= 1 && !function.parameters.is_empty()
}

/// `Solution`, and then the classes that it inherits from, the nearest first.
fn lineage(source: &Source) -> Vec<&str> {
    let (mut names, mut done) = (vec![CLASS], 0);
    while let Some(&name) = names.get(done) {
        for (derived, base) in &source.outline.bases {
            if derived == name && !names.contains(&&**base) {
                names.push(base);
            }
        }
        done += 1;
    }
    names
}

/// The last class called `Solution`, after the scopes around it.
fn path_to_class(source: &Source) -> Option<Vec<Scope>> {
    let scopes = &source.outline.scopes;
    let class = scopes.iter().rfind(|scope| scope.name == CLASS)?;
    Some(scopes.iter().filter(|scope| super::encloses(&scope.span, &class.span)).cloned().collect())
}

/// Where the grammar could not read a file, it may have lost the function or its class. Both
/// still show in the tokens, and the compiler is left to say whether the file is valid.
fn recover(source: &Source, functions: &mut Vec<Function>) {
    for (at, owners) in braces::definitions(source, |name| plain(name) == "gameoflife") {
        let owners: Vec<_> =
            owners.into_iter().map(|name| Scope { name, ..Scope::default() }).collect();
        match functions.iter_mut().find(|function| function.at == at.start) {
            Some(function) if function.owners.is_empty() => function.owners = owners,
            Some(_) => {}
            None if owners.last().is_some_and(|class| class.name == source.at(&at)) => {}
            None => functions.push(Function {
                name: source.at(&at).into(),
                at: at.start,
                span: at,
                owners,
                ..Function::default()
            }),
        }
    }
}
