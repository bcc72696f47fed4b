//! Edits by span. They are applied all at once, and leave a map back to the original text.

use std::cmp::Reverse;

use super::Span;

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Splice {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Splice {
    pub(crate) fn replace(span: &Span, text: impl Into<String>) -> Self {
        Self { span: span.clone(), text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(&(at..at), text)
    }

    /// Takes out a span of `text`, and keeps its line ends.
    pub(crate) fn blank(text: &str, span: &Span) -> Self {
        Self::replace(span, "\n".repeat(text[span.clone()].matches('\n').count()))
    }
}

/// A text with splices applied.
pub(crate) struct Patched {
    pub(crate) text: String,
    /// The stretches that were kept: where each is now, and where it started before.
    kept: Vec<(Span, usize)>,
}

impl Patched {
    /// Insertions at one place keep their order. A splice inside a replaced span is dropped.
    pub(crate) fn new(original: &str, splices: impl IntoIterator<Item = Splice>) -> Self {
        let mut splices: Vec<_> = splices.into_iter().collect();
        splices
            .sort_by_key(|Splice { span, .. }| (span.start, !span.is_empty(), Reverse(span.end)));
        let (mut text, mut kept, mut done) = (String::new(), Vec::new(), 0);
        for splice in splices.into_iter().chain([Splice::insert(original.len(), "")]) {
            if let Some(between) = original.get(done..splice.span.start) {
                kept.push((text.len()..text.len() + between.len(), done));
                text.extend([between, &splice.text]);
                done = splice.span.end;
            }
        }
        kept.retain(|(span, _)| !span.is_empty());
        Self { text, kept }
    }

    /// A span as it was in the original, unless a splice lies within it.
    pub(crate) fn original(&self, span: &Span) -> Option<Span> {
        let (now, before) = self.kept.iter().find(|(now, _)| super::encloses(now, span))?;
        Some(before + span.start - now.start..before + span.end - now.start)
    }

    /// The offset in the original of a line and column, which count from 1. Added text stands
    /// for the original text next to it. A line that has only added text gives `None`.
    pub(crate) fn origin(&self, line: usize, column: usize) -> Option<usize> {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
        let line = lines.next()?;
        let within = line.char_indices().nth(column.saturating_sub(1)).map(|(at, _)| at);
        let at = start + within.unwrap_or(line.trim_end_matches('\n').len());
        let on_line = |(now, _): &&(Span, usize)| now.start < start + line.len() && start < now.end;
        let mut stretches = self.kept.iter().filter(on_line);
        let (now, before) =
            stretches.clone().find(|(now, _)| at < now.end).or(stretches.next_back())?;
        Some(before + at.clamp(now.start, now.end) - now.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_map_back_past_added_and_removed_text() {
        let text = "package p;\né = b\n";
        let patched = Patched::new(
            text,
            [
                Splice::insert(text.len(), "glue\n"),
                Splice::blank(text, &(0..10)),
                Splice::insert(0, "import\nx; "),
                Splice::replace(&(8..9), "dropped"),
                Splice::insert(16, "f("),
            ],
        );
        assert_eq!(patched.text, "import\nx; \né = f(b\nglue\n");
        let origins = [(1, 1), (3, 3), (3, 5), (3, 7), (4, 1), (9, 1), (0, 0)]
            .map(|(line, column)| patched.origin(line, column));
        assert_eq!(origins, [None, Some(14), Some(16), Some(16), None, None, None]);
    }
}
