//! Finds each student's rows in a sheet. Where that is in any doubt, it finds none.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::sheet::Row;
use super::sites::{CHANGEABLE, EMAILS, IDS, NAMES, Site};
use crate::class::layout::Layout;
use crate::class::work::Person;

/// All that a row of the sheet tells of who it is.
pub(super) struct Enrolled {
    pub(super) row: usize,
    pub(super) name: String,
    /// The id that the site's own downloads carry.
    pub(super) id: String,
    /// Whether the site would refuse another grade.
    pub(super) is_locked: bool,
    group: Option<Words>,
    /// Their other ids, their address and their name.
    known_as: Vec<Words>,
}

/// A text's words in lower case and in order, so that "Example, Ann" is `ann_example`.
type Words = Vec<String>;

fn words(text: &str) -> Words {
    // A Mac writes the `é` of a file's name as an `e` and an accent.
    let text: String = text.nfc().collect();
    let all = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut all: Vec<_> = all.map(str::to_lowercase).collect();
    all.sort();
    all
}

impl Enrolled {
    pub(super) fn new(site: &Site, titles: &Row, row: usize, cells: &Row) -> Self {
        let cell = |title: &str| titles.column(title).map(|column| cells.get(column));
        let name = NAMES.into_iter().filter_map(cell).collect::<Vec<_>>().join(" ");
        let name = name.trim().to_owned();
        let others = IDS.into_iter().chain(EMAILS).filter_map(cell).chain([&*name]);
        let id = cell(site.id_title).unwrap_or_default();
        Self {
            row,
            id: id.strip_prefix(site.id_prefix).unwrap_or(id).into(),
            is_locked: cell(CHANGEABLE).is_some_and(|it| it.eq_ignore_ascii_case("No")),
            group: cell("Group").filter(|_| site.layout == Some(Layout::Moodle)).map(words),
            known_as: others.map(words).filter(|words| !words.is_empty()).collect(),
            name,
        }
    }

    pub(super) fn is_somebody(&self) -> bool {
        !self.id.is_empty() || !self.known_as.is_empty()
    }

    pub(super) fn label(&self) -> String {
        let other = || self.known_as.first().map(|words| words.join(" ")).unwrap_or_default();
        let id = Some(self.id.clone()).filter(|id| !id.is_empty());
        let name = Some(self.name.clone()).filter(|it| !it.is_empty()).or(id.clone());
        Person { name: name.unwrap_or_else(other), id, alias: None }.label()
    }
}

/// For each of `people`, their places in `enrolled`. A group has several.
pub(super) fn join(
    site: &Site,
    layout: Option<Layout>,
    people: &[&Person],
    enrolled: &[Enrolled],
) -> Vec<Vec<usize>> {
    let is_same_site = layout.is_some() && layout == site.layout;
    let rows_of = |person: &&Person| match is_same_site {
        true => by_sites_own_id(person, enrolled),
        false => by_other_ids_or_name(person, layout, enrolled),
    };
    let mut found: Vec<_> = people.iter().map(rows_of).collect();
    drop_shared_rows(&mut found);
    found
}

/// For a download and a sheet from the same site.
fn by_sites_own_id(person: &Person, enrolled: &[Enrolled]) -> Vec<usize> {
    let name = words(&person.name);
    let members = places_where(enrolled, |row| row.group.as_ref() == Some(&name));
    if !members.is_empty() {
        return members;
    }
    places_where(enrolled, |row| {
        // The id of a group's folder is the group's, and can equal that of some participant.
        let is_named = || words(&row.name).iter().all(|word| name.contains(word));
        person.id.as_ref() == Some(&row.id) && (row.group.is_none() || is_named())
    })
}

/// Takes the first of the person's id, alias and name that fits exactly one row.
fn by_other_ids_or_name(
    person: &Person,
    layout: Option<Layout>,
    enrolled: &[Enrolled],
) -> Vec<usize> {
    // The ids in other downloads mean nothing outside their site.
    let is_public = matches!(layout, Some(Layout::Gradescope | Layout::Blackboard));
    let id = person.id.as_ref().filter(|_| is_public);
    for key in id.into_iter().chain(&person.alias).chain([&person.name]) {
        let key = words(key);
        let places = places_where(enrolled, |row| row.known_as.contains(&key));
        if places.len() == 1 {
            return places;
        }
    }
    Vec::new()
}

fn places_where(enrolled: &[Enrolled], test: impl Fn(&Enrolled) -> bool) -> Vec<usize> {
    (0..enrolled.len()).filter(|&at| test(&enrolled[at])).collect()
}

/// A row that fits two people is given to neither.
fn drop_shared_rows(found: &mut [Vec<usize>]) {
    let mut uses: HashMap<usize, usize> = HashMap::new();
    for &at in found.iter().flatten() {
        *uses.entry(at).or_default() += 1;
    }
    for places in found {
        places.retain(|at| uses[at] == 1);
    }
}
