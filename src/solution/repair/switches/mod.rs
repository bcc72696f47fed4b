//! Builds many changes into one program, each behind a switch, so that a try needs no build.
//!
//! `x < m` becomes something like `(at(5) == 0 ? x < m : at(5) == 1 ? x <= m : ...)`. The expression
//! or statement that is switched is a site, and the judge tells the driver each site's setting.

mod site;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use site::{Places, Role, Site};
use write::{Choices, Part, write};

use super::slip::Change;
use super::view::Code;
use crate::solution::code::Span;
use crate::trouble::Location;

/// A setting has to fit in a byte.
const MOST_SETTINGS: usize = 254;

/// The switches for a list of changes.
pub(super) struct Switches {
    /// In order. A site's number is its index here.
    sites: Vec<Choices>,
    /// For each change, its sites and their settings. Empty if it cannot be switched.
    pub(super) of_change: Vec<Vec<(usize, u8)>>,
    /// The text of each file.
    pub(super) texts: Vec<String>,
    parts: Vec<Part>,
}

impl Switches {
    /// The changes in `left_out` get no switch. `None` if no change gets one.
    pub(super) fn new(
        codes: &[Code<'_>],
        changes: &[Change],
        left_out: &BTreeSet<usize>,
    ) -> Option<Self> {
        let places: Vec<_> = codes.iter().map(Places::new).collect();
        let mut texts_of_site = BTreeMap::new();
        let mut claims = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let wanted =
                places[change.file].sites_for(change).filter(|_| !left_out.contains(&index));
            claims.push(claim_settings(&mut texts_of_site, wanted.unwrap_or_default()));
        }
        if texts_of_site.is_empty() {
            return None;
        }
        let sites: Vec<_> =
            texts_of_site.into_iter().map(|(site, texts)| Choices { site, texts }).collect();
        let numbered = |(site, setting): &(Site, u8)| {
            (sites.partition_point(|known| known.site < *site), *setting)
        };
        let of_change = claims.iter().map(|own| own.iter().map(numbered).collect()).collect();
        let mut texts = Vec::new();
        let mut parts = Vec::new();
        for (file, code) in codes.iter().enumerate() {
            let (text, own_parts) = write(code, file, &sites);
            texts.push(text);
            parts.extend(own_parts);
        }
        Some(Self { sites, of_change, texts, parts })
    }

    /// The setting of every site, with these changes on.
    pub(super) fn settings(&self, changes: &[usize]) -> Vec<u8> {
        let mut settings = vec![0; self.sites.len()];
        for &(site, setting) in changes.iter().flat_map(|&change| &self.of_change[change]) {
            settings[site] = setting;
        }
        settings
    }

    /// Whether two changes can be on at once.
    pub(super) fn go_together(&self, a: usize, b: usize) -> bool {
        let sites = |change: usize| {
            self.of_change[change].iter().map(|&(number, _)| &self.sites[number].site)
        };
        sites(a).all(|a| sites(b).all(|b| !a.hides(b) && !b.hides(a)))
    }

    /// The changes that a compiler's error at this place is most likely about.
    pub(super) fn blame(&self, codes: &[Code<'_>], place: &Location) -> Vec<usize> {
        let Some(file) = codes.iter().position(|code| code.bare.name == place.file) else {
            return Vec::new();
        };
        let code = &codes[file];
        let at = code.bare.with_text(&self.texts[file]).offset(place);
        let nearest = self.nearest_part(file, at);
        let is_nearest = |number: usize, setting: u8| {
            nearest.is_some_and(|part| part.site == number && [0, setting].contains(&part.setting))
        };
        // The compiler can refuse the author's own use of a variable because a change sets that
        // variable, or no longer does.
        let is_in_change = nearest.is_some_and(|part| part.span.contains(&at) && part.setting > 0);
        let name = first_word(&self.texts[file][at..]);
        let alters_store = |number: usize, setting: u8| {
            let Choices { site, texts } = &self.sites[number];
            let sets_it = |statement: &str| !name.is_empty() && first_word(statement) == name;
            site.file == file
                && site.role == Role::Statement
                && sets_it(&texts[usize::from(setting) - 1]) != sets_it(code.at(&site.span()))
        };
        let is_blamed = |&(number, setting): &(usize, u8)| {
            is_nearest(number, setting) || (!is_in_change && alters_store(number, setting))
        };
        let changes = 0..self.of_change.len();
        changes.filter(|&change| self.of_change[change].iter().any(is_blamed)).collect()
    }

    /// The smallest of the parts that are nearest to an offset of a written text.
    fn nearest_part(&self, file: usize, at: usize) -> Option<&Part> {
        let distance =
            |span: &Span| span.start.saturating_sub(at) + at.saturating_sub(span.end - 1);
        let parts = self.parts.iter().filter(|part| self.sites[part.site].site.file == file);
        parts.min_by_key(|part| (distance(&part.span), part.span.len()))
    }
}

/// Gives each `wanted` text a setting of its site. If one of the sites is full, none gets any.
fn claim_settings(
    texts_of_site: &mut BTreeMap<Site, Vec<String>>,
    wanted: Vec<(Site, String)>,
) -> Vec<(Site, u8)> {
    let is_full = |site| texts_of_site.get(site).is_some_and(|texts| texts.len() >= MOST_SETTINGS);
    if wanted.iter().any(|(site, _)| is_full(site)) {
        return Vec::new();
    }
    let mut claims = Vec::new();
    for (site, text) in wanted {
        let texts = texts_of_site.entry(site.clone()).or_default();
        let index = texts.iter().position(|known| *known == text).unwrap_or(texts.len());
        if index == texts.len() {
            texts.push(text);
        }
        // Setting 0 is the author's code.
        claims.push((site, 1 + index as u8));
    }
    claims
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}
