//! Builds many changes into one program, each behind a switch, so that a try needs no build.
//!
//! `x < m` becomes something like `(at(5) == 0 ? x < m : at(5) == 1 ? x <= m : ...)`. The expression
//! or statement that is switched is a site, and the judge tells the driver each site's setting.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::change::Change;
use super::code::{COMPARISONS, Code};
use crate::language::Switch;
use crate::source::{Span, Splice, encloses};

/// Private-use characters, which mark the parts of a site until the text is whole.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';

/// Only changes that are at least this likely are worth the copy of a loop.
const LOOP_ODDNESS: u32 = 36;

struct Site {
    span: Span,
    switch: &'static Switch,
    is_statement: bool,
    /// The index of the change behind each setting from 1, and the site's text with it.
    settings: Vec<(usize, String)>,
}

/// The switches for a list of changes.
pub(super) struct Switches {
    /// Outer ones first.
    sites: Vec<Site>,
    /// For each change, its sites and their settings. Empty if it cannot be switched.
    pub(super) of_change: Vec<Vec<(usize, u8)>>,
    pub(super) text: String,
    /// Where each site and each setting is in the text. Setting 0 is the whole site.
    parts: Vec<(Span, usize, usize)>,
}

impl Switches {
    /// The changes in `left_out` get no switch.
    pub(super) fn new(code: &Code<'_>, changes: &[Change], left_out: &BTreeSet<usize>) -> Self {
        let mut places: Vec<_> = ["test", "value", "statement"]
            .into_iter()
            .flat_map(|capture| code.all(capture).into_iter().map(move |span| (span, capture)))
            .collect();
        places.sort_by_key(|(span, _)| span.len());
        let mut sites: Vec<Site> = Vec::new();
        for (index, change) in
            changes.iter().enumerate().filter(|(index, _)| !left_out.contains(index))
        {
            let needs: Vec<Span> = match &change.within {
                None => continue,
                Some(span) if *span == (0..0) => {
                    change.splices.iter().map(|splice| splice.span.clone()).collect()
                }
                Some(span) => vec![span.clone()],
            };
            let find = |need: &Span| match need.is_empty() {
                // A new statement stands before another, and takes the place of nothing.
                true => Some((need.clone(), "statement")),
                false => places
                    .iter()
                    .find(|place| encloses(place.0, need))
                    .map(|place| (place.0.clone(), place.1)),
            };
            let Some(mut found) = needs.iter().map(find).collect::<Option<Vec<_>>>() else {
                continue;
            };
            found.dedup();
            for (span, capture) in found {
                // A copy of a whole loop is slow to build, and has no switch in it to use up the fuel.
                let loops = code
                    .facts
                    .each("loop-test")
                    .filter(|(test, _)| capture == "statement" && encloses(&span, test));
                let ticks: Vec<_> = loops
                    .filter_map(|(test, found)| {
                        Some(Splice::insert(test.start, found.setting("tick")?))
                    })
                    .collect();
                if !ticks.is_empty() && change.oddness > LOOP_ODDNESS {
                    continue;
                }
                let ticking =
                    Change { splices: [ticks, change.splices.clone()].concat(), ..change.clone() };
                let setting = (index, ticking.applied(code.source.text(), &span));
                match sites.iter_mut().find(|site| site.span == span) {
                    Some(site) => {
                        site.settings.extend((site.settings.len() < 254).then_some(setting))
                    }
                    None => sites.push(Site {
                        switch: switch_for(code, &span, capture),
                        is_statement: capture == "statement",
                        span,
                        settings: vec![setting],
                    }),
                }
            }
        }
        sites.sort_by_key(|site| (site.span.start, !site.span.is_empty(), Reverse(site.span.end)));
        let mut of_change = vec![Vec::new(); changes.len()];
        for (number, site) in sites.iter().enumerate() {
            (1..=255)
                .zip(&site.settings)
                .for_each(|(setting, (index, _))| of_change[*index].push((number, setting)));
        }
        let mut switches = Self { sites, of_change, text: String::new(), parts: Vec::new() };
        let marked = switches.write(code, &(0..code.source.text().len()), &mut 0);
        switches.unmark(&marked);
        switches
    }

    pub(super) fn len(&self) -> usize {
        self.sites.len()
    }

    /// Whether two changes can be on at once. A site that is switched hides those inside it.
    pub(super) fn go_together(&self, a: usize, b: usize) -> bool {
        let spans =
            |change: usize| self.of_change[change].iter().map(|&(site, _)| &self.sites[site].span);
        spans(a).all(|a| spans(b).all(|b| a != b && (a.end <= b.start || b.end <= a.start)))
    }

    /// The changes that a compiler's error at this offset of the text is most likely about.
    pub(super) fn blame(&self, code: &Code<'_>, at: usize) -> Vec<usize> {
        let distance =
            |span: &Span| span.start.saturating_sub(at) + at.saturating_sub(span.end - 1);
        let Some((_, site, setting)) =
            self.parts.iter().min_by_key(|(span, ..)| (distance(span), span.len()))
        else {
            return Vec::new();
        };
        let all = (1..).zip(&self.sites[*site].settings);
        let nearest = all.filter(|(number, _)| *setting == 0 || number == setting);
        let mut blamed: Vec<_> = nearest.map(|(_, known)| known.0).collect();
        // The author's own use of a variable can be refused because a try sets it, or no longer does.
        if *setting == 0 || !self.parts.iter().any(|(span, ..)| span.contains(&at)) {
            let first_word = |text: &'_ str| {
                text.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned)
            };
            let name = self.text.get(at..).and_then(first_word);
            for site in self.sites.iter().filter(|site| site.is_statement) {
                let sets_it = |text: &str| first_word(text) == name;
                let differs = site
                    .settings
                    .iter()
                    .filter(|(_, text)| sets_it(text) != sets_it(code.at(&site.span)));
                blamed.extend(differs.map(|known| known.0));
            }
        }
        blamed
    }

    /// The text of `span` with the sites in it, which start at `next`.
    fn write(&self, code: &Code<'_>, span: &Span, next: &mut usize) -> String {
        let (mut text, mut done) = (String::new(), span.start);
        while let Some(site) = self.sites.get(*next).filter(|site| site.span.start < span.end) {
            let number = *next;
            *next += 1;
            let inner = self.write(code, &site.span, next);
            text += code.at(&(done..site.span.start));
            text += &write_site(code, site, number, &inner);
            done = site.span.end;
        }
        text + code.at(&(done..span.end))
    }

    fn unmark(&mut self, marked: &str) {
        let mut open = Vec::new();
        for piece in marked.split_inclusive([OPEN, CLOSE]) {
            let bare = piece.trim_end_matches([OPEN, CLOSE]);
            match piece.chars().next_back() {
                Some(CLOSE) => {
                    // The numbers of the site and the setting stand just before the mark.
                    let mut fields = bare.rsplitn(3, '\0');
                    let [setting, site] = [(); 2].map(|()| {
                        fields.next().and_then(|number| number.parse().ok()).unwrap_or(0)
                    });
                    self.text += fields.next().unwrap_or_default();
                    self.parts
                        .extend(open.pop().map(|start| (start..self.text.len(), site, setting)));
                }
                last => {
                    self.text += bare;
                    open.extend((last == Some(OPEN)).then_some(self.text.len()));
                }
            }
        }
    }
}

fn switch_for(code: &Code<'_>, span: &Span, capture: &str) -> &'static Switch {
    let is_condition =
        |operator| COMPARISONS.contains(&operator) || code.slips.and_or.contains(&operator);
    match capture {
        "statement" => &code.slips.statement,
        "value"
            if !code
                .operation(span)
                .is_some_and(|found| is_condition(code.at(&found.operator))) =>
        {
            &code.slips.value
        }
        _ => &code.slips.test,
    }
}

fn write_site(code: &Code<'_>, site: &Site, number: usize, inner: &str) -> String {
    let document = &code.source.document;
    let own = document.indent(site.span.start);
    // Where indentation matters, a statement that follows a `:` has to move to a line of its own.
    let moves =
        site.is_statement && code.slips.is_indented && !document.starts_line(site.span.start);
    let indent = format!("{own}{}", if moves { " " } else { "" });
    let part = |template: &str, setting: usize, text: &str| {
        let text = match site.is_statement && code.slips.is_indented {
            true if text.is_empty() => "pass".into(),
            true => text.trim_end().replace(&format!("\n{own}"), &format!("\n{indent} ")),
            false => text.into(),
        };
        let template = template
            .replace("{site}", &number.to_string())
            .replace("{setting}", &setting.to_string());
        template.replace("{indent}", &indent).replace("{code}", &text)
    };
    let mark = |text: String, setting: usize| format!("{OPEN}{text}\0{number}\0{setting}{CLOSE}");
    let Switch { first, next, last } = site.switch;
    let others = (1..)
        .zip(&site.settings)
        .map(|(setting, (_, text))| mark(part(next, setting, text), setting));
    let whole =
        part(first, 0, inner) + &others.collect::<String>() + &part(last, 0, code.at(&site.span));
    let [before, after] = [moves, site.span.is_empty()]
        .map(|is_needed| if is_needed { format!("\n{indent}") } else { String::new() });
    before + &mark(whole, 0) + &after
}
