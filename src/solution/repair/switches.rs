//! Builds many changes into one program, each behind a switch, so that a try needs no build.
//!
//! `x < m` becomes something like `(at(5) == 0 ? x < m : at(5) == 1 ? x <= m : ...)`. The expression
//! or statement that is switched is a site, and the judge tells the driver each site's setting.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::slip::{Change, Position, Route, applied};
use super::view::{Code, link};
use crate::solution::code::{Span, Splice, encloses};
use crate::solution::language::Switch;
use crate::solution::repair::distinct::distinct;
use crate::trouble::Location;

/// Private-use characters, which mark the parts of a site until the text is whole.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';
/// The copy of a whole loop is slow to build, so only changes up to this rarity are worth one.
const WORTH_A_LOOP: u32 = 36;

/// In this order, outer sites come first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SwitchSite {
    file: usize,
    start: usize,
    end: Reverse<usize>,
    side: Position,
    /// The capture that it is: `test`, `value` or `statement`.
    role: &'static str,
}

impl SwitchSite {
    fn span(&self) -> Span {
        self.start..self.end.0
    }

    /// Whether `other` never runs while this one is switched.
    fn hides(&self, other: &Self) -> bool {
        let holds = self.file == other.file && encloses(&self.span(), &other.span());
        self == other || (holds && self.side == Position::Over && self < other)
    }
}

/// The switches for a list of changes.
pub(super) struct Switches {
    /// Each with its text for every setting from 1.
    sites: Vec<(SwitchSite, Vec<String>)>,
    /// For each change, its sites and their settings. Empty if it cannot be switched.
    pub(super) of_change: Vec<Vec<(usize, u8)>>,
    /// The text of each file.
    pub(super) texts: Vec<String>,
    /// Where each site and each setting is in the text. Setting 0 is the whole site.
    parts: Vec<(Span, usize, u8)>,
}

impl Switches {
    /// The changes in `left_out` get no switch. `None` if no change gets one.
    pub(super) fn new(
        codes: &[Code<'_>],
        changes: &[Change],
        left_out: &BTreeSet<usize>,
    ) -> Option<Self> {
        let places: Vec<_> = codes.iter().map(places).collect();
        let (mut sites, mut wanted) = (BTreeMap::<SwitchSite, Vec<String>>::new(), Vec::new());
        for (index, change) in changes.iter().enumerate() {
            let own = settings(&codes[change.file], &places[change.file], change);
            let has_room =
                |(site, _): &(SwitchSite, _)| sites.get(site).is_none_or(|all| all.len() < 254);
            let own = own.filter(|own| !left_out.contains(&index) && own.iter().all(has_room));
            for (site, text) in own.iter().flatten() {
                let texts = sites.entry(site.clone()).or_default();
                texts.extend((!texts.contains(text)).then(|| text.clone()));
            }
            wanted.push(own.unwrap_or_default());
        }
        let sites = Vec::from_iter(sites);
        let number = |(site, text): &(SwitchSite, String)| {
            let number = sites.binary_search_by(|known| known.0.cmp(site)).ok()?;
            Some((number, 1 + sites[number].1.iter().position(|known| known == text)? as u8))
        };
        let of_change = wanted.iter().map(|own| own.iter().filter_map(number).collect()).collect();
        let (mut switches, mut next) =
            (Self { sites, of_change, texts: Vec::new(), parts: Vec::new() }, 0);
        for (file, code) in codes.iter().enumerate() {
            let marked = switches.write(code, file, &(0..code.bare.text.len()), &mut next);
            switches.unmark(&marked);
        }
        (next > 0).then_some(switches)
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
        let sites = |change: usize| self.of_change[change].iter().map(|own| &self.sites[own.0].0);
        sites(a).all(|a| sites(b).all(|b| !a.hides(b) && !b.hides(a)))
    }

    /// The changes that a compiler's error at this place is most likely about.
    pub(super) fn blame(&self, codes: &[Code<'_>], place: &Location) -> Vec<usize> {
        let Some(file) = codes.iter().position(|code| code.bare.name == place.file) else {
            return Vec::new();
        };
        let (code, text) = (&codes[file], &self.texts[file]);
        let at = code.bare.with_text(text).offset(place);
        let distance =
            |span: &Span| span.start.saturating_sub(at) + at.saturating_sub(span.end - 1);
        let parts = self.parts.iter().filter(|part| self.sites[part.1].0.file == file);
        let nearest = parts.min_by_key(|(span, ..)| (distance(span), span.len()));
        let is_own = nearest.is_some_and(|(span, _, setting)| span.contains(&at) && *setting > 0);
        let first_word = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned)
        };
        let name = first_word(&text[at..]).filter(|name| !name.is_empty());
        let sets_it = |code: &str| name.is_some() && first_word(code) == name;
        let is_blamed = |&(number, setting): &(usize, u8)| {
            let (site, texts) = &self.sites[number];
            // The author's own use of a variable can be refused because a try sets it, or no longer does.
            let differs =
                || sets_it(&texts[usize::from(setting) - 1]) != sets_it(code.at(&site.span()));
            nearest.is_some_and(|part| part.1 == number && [0, setting].contains(&part.2))
                || (!is_own && site.file == file && site.role == "statement" && differs())
        };
        (0..self.of_change.len())
            .filter(|&change| self.of_change[change].iter().any(is_blamed))
            .collect()
    }

    /// The text of `span` with the sites in it, which start at `next`.
    fn write(&self, code: &Code<'_>, file: usize, span: &Span, next: &mut usize) -> String {
        let (mut text, mut done) = (String::new(), span.start);
        while let Some((site, _)) =
            self.sites.get(*next).filter(|(site, _)| site.file == file && site.start < span.end)
        {
            let number = *next;
            *next += 1;
            let inner = self.write(code, file, &site.span(), next);
            text += code.source.at(&(done..site.start));
            text += &self.write_site(code, number, &inner);
            done = site.end.0;
        }
        text + code.source.at(&(done..span.end))
    }

    fn write_site(&self, code: &Code<'_>, number: usize, inner: &str) -> String {
        let ((site, texts), spelling) = (&self.sites[number], code.spelling);
        let (own, is_block) =
            (code.bare.indent(site.start), site.role == "statement" && spelling.is_indented);
        // Where indentation matters, a statement that follows a `:` has to move to a line of its own.
        let moves = is_block && !code.bare.starts_line(site.start);
        let indent = format!("{own}{}", if moves { " " } else { "" });
        let part = |template: &str, setting: usize, text: &str| {
            let text = match is_block {
                true if text.is_empty() => "pass".into(),
                true => text.trim_end().replace(&format!("\n{own}"), &format!("\n{indent} ")),
                false => text.into(),
            };
            let template =
                template.replace("{site}", &number.to_string()).replace("{indent}", &indent);
            template.replace("{setting}", &setting.to_string()).replace("{code}", &text)
        };
        let mark =
            |text: String, setting: usize| format!("{OPEN}{text}\0{number}\0{setting}{CLOSE}");
        let is_test = code
            .operation(&site.span())
            .is_some_and(|found| found.compares() || link(found.sign).is_some());
        let Switch { first, next, last } = match site.role {
            "statement" => spelling.statement,
            "value" if !is_test => spelling.value,
            _ => spelling.test,
        };
        let others: String = (1..)
            .zip(texts)
            .map(|(setting, text)| mark(part(next, setting, text), setting))
            .collect();
        let (now, plain) =
            if site.side == Position::Over { (inner, code.at(&site.span())) } else { ("", "") };
        let switch = mark(part(first, 0, now) + &others + &part(last, 0, plain), 0);
        match site.side {
            Position::Before => format!("{switch}\n{own}{inner}"),
            Position::After => format!("{inner}\n{own}{switch}"),
            Position::Over if moves => format!("\n{indent}{switch}"),
            Position::Over => switch,
        }
    }

    fn unmark(&mut self, marked: &str) {
        let (mut text, mut open) = (String::new(), Vec::new());
        for piece in marked.split_inclusive([OPEN, CLOSE]) {
            // The numbers of the site and the setting stand just before the closing mark.
            let mut fields = piece.trim_end_matches([OPEN, CLOSE]).split('\0');
            text += fields.next().unwrap_or_default();
            match fields.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
                Ok(&[site, setting]) => self
                    .parts
                    .extend(open.pop().map(|start| (start..text.len(), site, setting as u8))),
                _ => open.push(text.len()),
            }
        }
        self.texts.push(text);
    }
}

/// What a switch can stand in for, the smallest first.
fn places<'c>(code: &'c Code<'_>) -> Vec<(&'c Span, &'static str)> {
    let roles = ["test", "value", "statement"].into_iter();
    let mut places: Vec<_> =
        roles.flat_map(|role| code.all(role).into_iter().map(move |span| (span, role))).collect();
    let shares_line = |span: &Span| {
        code.at(&code.bare.lines_of(span)).trim_end().trim_end_matches(';').contains("; ")
    };
    places.retain(|(span, role)| {
        *role != "statement" || !(code.spelling.is_indented && shares_line(span))
    });
    places.sort_by_key(|(span, _)| span.len());
    places
}

/// The sites that a change needs, each with its new text.
fn settings(
    code: &Code<'_>,
    places: &[(&Span, &'static str)],
    change: &Change,
) -> Option<Vec<(SwitchSite, String)>> {
    let site = |span: &Span, side, role| SwitchSite {
        file: change.file,
        start: span.start,
        end: Reverse(span.end),
        side,
        role,
    };
    match &change.route {
        Route::Build => None,
        Route::Statements(all) => {
            let setting = |(side, span, text): &(Position, Span, String)| {
                let fits = match side {
                    Position::Over => places.contains(&(span, "statement")),
                    _ => {
                        code.is("step", span)
                            && (code.bare.starts_line(span.start) || !code.spelling.is_indented)
                    }
                };
                let margin = format!("\n{}", code.bare.indent(span.start));
                fits.then(|| (site(span, *side, "statement"), text.replace('\n', &margin)))
            };
            all.iter().map(setting).collect()
        }
        Route::Within(needs) => {
            let holder = |need| places.iter().find(|place| encloses(place.0, need)).copied();
            let found = distinct(needs.iter().map(holder).collect::<Option<Vec<_>>>()?);
            let is_outer = |own: &&(&Span, _)| {
                !found.iter().any(|other| other.0 != own.0 && encloses(other.0, own.0))
            };
            let setting = |&(span, role): &(&Span, &'static str)| {
                // The copy of a loop has no switch in it to use up the fuel.
                let tests = code
                    .all("loop-test")
                    .into_iter()
                    .filter(|test| role == "statement" && encloses(span, test));
                let ticks = tests.map(|test| Splice::insert(test.start, code.spelling.tick));
                let splices: Vec<_> = ticks.chain(change.splices.clone()).collect();
                (splices.len() == change.splices.len() || change.rarity <= WORTH_A_LOOP).then(
                    || (site(span, Position::Over, role), applied(&code.bare.text, span, &splices)),
                )
            };
            found.iter().filter(is_outer).map(setting).collect()
        }
    }
}
