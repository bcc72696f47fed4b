//! Writes a file's text with its switches, and notes where each of their parts lands.

use super::site::{Role, Site};
use crate::solution::code::Span;
use crate::solution::language::Switch;
use crate::solution::repair::slip::Position;
use crate::solution::repair::view::Code;

/// Private-use characters, which mark the parts of a site until the text is whole.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';

/// A site, and its text for every setting from 1.
pub(super) struct Choices {
    pub(super) site: Site,
    pub(super) texts: Vec<String>,
}

/// Where one setting of a site is in the written text. Setting 0 is the whole site.
pub(super) struct Part {
    pub(super) span: Span,
    pub(super) site: usize,
    pub(super) setting: u8,
}

/// The text of one file, and the parts in it. `sites` has those of all files, in order.
pub(super) fn write(code: &Code<'_>, file: usize, sites: &[Choices]) -> (String, Vec<Part>) {
    let next = sites.partition_point(|choices| choices.site.file < file);
    let mut writer = Writer { code, file, sites, next };
    unmark(&writer.write_span(&(0..code.bare.text.len())))
}

struct Writer<'c> {
    code: &'c Code<'c>,
    file: usize,
    sites: &'c [Choices],
    /// The number of the first site that is not yet written.
    next: usize,
}

impl Writer<'_> {
    /// The text of `span` with the sites in it.
    fn write_span(&mut self, span: &Span) -> String {
        let mut text = String::new();
        let mut done = span.start;
        while let Some(Choices { site, .. }) = self.sites.get(self.next)
            && site.file == self.file
            && site.span().start < span.end
        {
            let number = self.next;
            self.next += 1;
            let inner = self.write_span(&site.span());
            text += self.code.source.at(&(done..site.span().start));
            text += &self.write_site(number, &inner);
            done = site.span().end;
        }
        text + self.code.source.at(&(done..span.end))
    }

    /// The text of a site. `inner` is the author's code there, with the sites inside it.
    fn write_site(&self, number: usize, inner: &str) -> String {
        let Choices { site, texts } = &self.sites[number];
        let layout = Layout::new(self.code, site, number);
        let Switch { first, next, last } = templates(self.code, site);
        let (current, plain) = match site.side {
            Position::Over => (inner, self.code.at(&site.span())),
            Position::Before | Position::After => ("", ""),
        };
        let mut switch = layout.fill(first, 0, current);
        for (setting, text) in (1..).zip(texts) {
            switch += &mark(&layout.fill(next, setting, text), number, setting);
        }
        switch += &layout.fill(last, 0, plain);
        let switch = mark(&switch, number, 0);
        let margin = &layout.margin;
        match site.side {
            Position::Before => format!("{switch}{margin}{inner}"),
            Position::After => format!("{inner}{margin}{switch}"),
            Position::Over if layout.needs_own_line => format!("\n{}{switch}", layout.indent),
            Position::Over => switch,
        }
    }
}

/// The language's switch for a site. A value such as `a < b` gets that for a test.
fn templates(code: &Code<'_>, site: &Site) -> Switch {
    let is_test = code.operation(&site.span()).is_some_and(|it| it.compares() || it.links());
    match site.role {
        Role::Statement => code.spelling.statement,
        Role::Value if !is_test => code.spelling.value,
        Role::Value | Role::Test => code.spelling.test,
    }
}

/// How the switch of one site is indented.
struct Layout {
    number: usize,
    /// Whether the switch is a Python `if`, whose branches are indented.
    is_block: bool,
    /// Whether such an `if` replaces a statement that follows a `:` on its line.
    needs_own_line: bool,
    /// A line break, and the indentation of the author's line.
    margin: String,
    /// The indentation of the switch.
    indent: String,
}

impl Layout {
    fn new(code: &Code<'_>, site: &Site, number: usize) -> Self {
        let at = site.span().start;
        let is_block = site.role == Role::Statement && code.spelling.is_indented;
        let needs_own_line = is_block && !code.bare.starts_line(at);
        let indent = format!("{}{}", code.bare.indent(at), if needs_own_line { " " } else { "" });
        Self { number, is_block, needs_own_line, margin: code.margin(at), indent }
    }

    /// Fills in the template for one branch of the switch.
    fn fill(&self, template: &str, setting: usize, text: &str) -> String {
        let text = if !self.is_block {
            text.into()
        } else if text.is_empty() {
            "pass".into()
        } else {
            text.trim_end().replace(&self.margin, &format!("\n{} ", self.indent))
        };
        template
            .replace("{site}", &self.number.to_string())
            .replace("{indent}", &self.indent)
            .replace("{setting}", &setting.to_string())
            .replace("{code}", &text)
    }
}

/// Marks a part. Its offsets are not known yet, since the sites round it may indent it further.
fn mark(text: &str, site: usize, setting: usize) -> String {
    format!("{OPEN}{text}\0{site}\0{setting}{CLOSE}")
}

/// The text without its marks, and the parts that they marked.
fn unmark(marked: &str) -> (String, Vec<Part>) {
    let mut text = String::new();
    let mut parts = Vec::new();
    let mut starts = Vec::new();
    for piece in marked.split_inclusive([OPEN, CLOSE]) {
        let mut fields = piece.trim_end_matches([OPEN, CLOSE]).split('\0');
        text += fields.next().unwrap_or_default();
        // The numbers of the site and the setting stand just before the closing mark.
        let numbers: Result<Vec<usize>, _> = fields.map(str::parse).collect();
        let Ok(&[site, setting]) = numbers.as_deref() else {
            starts.push(text.len());
            continue;
        };
        if let Some(start) = starts.pop() {
            parts.push(Part { span: start..text.len(), site, setting: setting as u8 });
        }
    }
    (text, parts)
}
