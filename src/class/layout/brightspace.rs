//! Brightspace: the folders `ID-ID - NAME - Sep 24, 2026 926 PM`, or files whose names start so.

use super::top::{Claim, Sent, Top};
use crate::class::work::Person;
use crate::text::regex;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) fn read(top: &Top<'_>) -> Claim {
    match top.name == "index.html" {
        true => Claim::SitesOwn,
        false => sent(top).map_or(Claim::Nobodys, Claim::Student),
    }
}

fn sent(top: &Top<'_>) -> Option<Sent> {
    let pattern = regex!(
        r"(?s)^(\d+)-\d+ - (.+?) ?- (\w+\.? \w+,? \d{4}) (\d\d?)[:_]?(\d\d)(?:\W?([APap])[Mm])?(?: - (.+))?$"
    );
    let found = pattern.captures(&top.name)?;
    // The day comes before or after the month, by the course's language.
    let date = found[3].to_lowercase();
    let month = (1..).zip(MONTHS).find(|(_, month)| date.contains(month))?.0;
    let mut numbers = date.split([' ', ',', '.']).filter_map(|part| part.parse::<u32>().ok());
    let day = numbers.next()?;
    let year = numbers.next()?;
    let hour = found[4].parse::<u32>().ok()?;
    let hour = match found.get(6).map(|half| half.as_str()) {
        Some("P" | "p") => hour % 12 + 12,
        Some(_) => hour % 12,
        None => hour,
    };
    let file = found.get(7).map(|file| file.as_str());
    Some(Sent {
        file: file.or(top.file().is_none().then_some(""))?.into(),
        attempt: vec![year, month, day, hour, found[5].parse().ok()?],
        ..Sent::by(person(&found[2], &found[1]))
    })
}

/// Some schools put a student number in front: `N0000001 Ann Example`.
fn person(name: &str, id: &str) -> Person {
    match regex!(r"^(\S*\d\S*) (?:- )?(\S.*)$").captures(name) {
        Some(parts) => Person { alias: Some(parts[1].into()), ..Person::new(&parts[2], Some(id)) },
        None => Person::new(name, Some(id)),
    }
}
