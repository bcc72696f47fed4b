//! Runs the other scripts of a page, which share their top-level names with the file.

use std::collections::BTreeSet;

use crate::solution::code::{Sibling, Source, Splice};

/// The statements that run them. Through `eval`, they see the file's own names.
pub(super) fn loading(siblings: &[Sibling]) -> String {
    // Each was found for a name that an earlier one lacks, so the last has to run first.
    let scripts = siblings.iter().rev().filter(|it| !it.is_imported);
    let load = |script: &Sibling| {
        let path = serde_json::Value::from(script.path.to_string_lossy());
        format!("ljTry(() => eval(ljScript({path}))); ")
    };
    scripts.map(load).collect()
}

/// Makes a script's top-level names globals, as a browser does.
pub(super) fn sharing(script: &Source) -> Vec<Splice> {
    let names: BTreeSet<_> = script.texts("defined").collect();
    let share = |name| format!("ljShare('{name}', () => {name}, (ljTo) => {name} = ljTo); ");
    let strict = strictness(script);
    let shared: String = names.into_iter().map(share).collect();
    vec![
        Splice::insert(0, format!("(function () {{ {strict}{shared}")),
        Splice::insert(script.text().len(), "\n})()"),
    ]
}

/// What keeps a strict file strict, where the judge puts code of its own before it.
pub(super) fn strictness(source: &Source) -> &'static str {
    if source.texts("strict").next().is_some() { "'use strict'; " } else { "" }
}
