//! Gradescope: the folders `submission_ID`, and `submission_metadata.yml`, which says whose they are.

use std::collections::HashMap;

use serde::Deserialize;

use super::top::{Claim, Sent, Top};
use crate::class::download::Download;
use crate::class::work::Person;
use crate::error::{Error, Result};
use crate::suite;

const METADATA: &str = "submission_metadata.yml";

/// Ruby wrote the file, and so each key starts with a colon.
#[derive(Deserialize)]
struct Metadata {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    student_id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub(super) fn read(tops: &[Top<'_>], download: &Download) -> Result<Vec<Claim>> {
    let Some(file) = tops.iter().filter(|top| top.name == METADATA).find_map(Top::file) else {
        return Ok(tops.iter().map(|_| Claim::Nobodys).collect());
    };
    let refuse = |why: String| Error::io("read", &download.origin(&file.path), why);
    let text = download.text(file).map_err(|why| refuse(why.to_string()))?;
    let mut all: HashMap<String, Metadata> = suite::from_yaml(&text).map_err(refuse)?;
    let claim = |top: &Top<'_>| {
        if top.name == METADATA {
            return Claim::SitesOwn;
        }
        let id = top.name.strip_prefix("submission_").filter(|id| id.parse::<u64>().is_ok());
        let Some(id) = id.filter(|_| top.file().is_none()) else { return Claim::Nobodys };
        let person = |Submitter { name, student_id, email }| Person {
            name: name.or(email.clone()).unwrap_or_else(|| top.name.clone()),
            id: student_id.filter(|id| !id.is_empty()).or(Some(id.into())),
            alias: email,
        };
        let submitters = all.remove(&top.name).into_iter().flat_map(|found| found.submitters);
        let mut people: Vec<_> = submitters.map(person).collect();
        if people.is_empty() {
            people.push(Person::new(&top.name, Some(id)));
        }
        Claim::Student(Sent { key: top.name.clone(), people, ..Sent::default() })
    };
    Ok(tops.iter().map(claim).collect())
}
