//! Blackboard: the files `TITLE_USER_attempt_2026-09-24-21-26-05_life.py`, and for each attempt a
//! receipt, which is the `.txt` of the same stem.

use std::collections::BTreeMap;

use regex_lite::Captures;

use super::top::{Claim, Sent, Top};
use crate::class::download::Download;
use crate::class::work::Person;
use crate::text::regex;

pub(super) fn read(tops: &[Top<'_>], download: &Download) -> Vec<Claim> {
    let pattern = regex!(
        r"(?s)^(?<who>.+?_.+?)_(?<word>[^_\d]+)_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$"
    );
    let mut names: Vec<_> =
        tops.iter().map(|top| top.file().and(pattern.captures(&top.name))).collect();
    // "attempt" is in the site's language. A word that changes from file to file is something else.
    let word = names.iter().flatten().next().map(|name| name["word"].to_owned());
    for name in &mut names {
        name.take_if(|name| Some(&name["word"]) != word.as_deref());
    }
    let mut people = BTreeMap::new();
    for (top, name) in tops.iter().zip(&names) {
        if let Some(name) = name.as_ref().filter(|name| name.name("file").is_none()) {
            let receipt = top.file().and_then(|item| download.text(item).ok());
            let person = receipt.and_then(|text| in_receipt(&text, &name["who"]));
            people.extend(person.map(|person| (name["who"].to_owned(), person)));
        }
    }
    let title = title(names.iter().flatten().map(|name| &name["who"]).collect());
    let claim = |name: &Captures<'_>| {
        let who = &name["who"];
        let file = name.name("file");
        let user = &who[title.len()..];
        Claim::Student(Sent {
            key: who.into(),
            people: vec![people.get(who).cloned().unwrap_or_else(|| Person::new(user, Some(user)))],
            file: file.map_or("", |file| file.as_str()).into(),
            is_receipt: file.is_none(),
            attempt: name["time"].split('-').filter_map(|part| part.parse().ok()).collect(),
            ..Sent::default()
        })
    };
    names.iter().map(|name| name.as_ref().map_or(Claim::Nobodys, claim)).collect()
}

/// A receipt starts with `Name: Ann Example (aexample)`.
fn in_receipt(receipt: &str, who: &str) -> Option<Person> {
    let found = regex!(r"^[^:]*: *(.*?) *\(([^()]+)\)\s*$").captures(receipt.lines().next()?)?;
    who.ends_with(&format!("_{}", &found[2])).then(|| Person::new(&found[1], Some(&found[2])))
}

/// The `TITLE_` that all of `TITLE_USER` start with. Both parts can hold underscores.
fn title(all: Vec<&str>) -> &str {
    let first = all.first().copied().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| all.iter().all(|who| who.starts_with(start))).unwrap_or_default()
}
