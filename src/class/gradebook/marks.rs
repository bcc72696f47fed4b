//! Reads and writes a sheet's numbers, which have the marks of the site's language.

use crate::outcome::FULL_SCORE;
use crate::text::regex;

/// What is known of how a sheet writes numbers.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    /// Thousands are not marked, so `1,000` is 1.
    Ungrouped,
    /// Thousands may be marked, and the sheet is laid out as in English, so `1,000` is 1000.
    English,
    /// Thousands may be marked, with a comma or with a point.
    Unknown,
}

/// An assignment's full marks.
#[derive(Clone, Copy)]
pub(super) struct FullMarks {
    pub(super) points: f64,
    has_decimal_comma: bool,
}

impl FullMarks {
    /// The error completes the sentence "the assignment ...".
    pub(super) fn read(text: &str, notation: Notation) -> Result<Self, String> {
        if notation.is_unsure_of(text) {
            return Err(format!(
                "has full marks of `{text}`, which can be read in two ways; write them in the sheet as a plain number"
            ));
        }
        let points = notation.number(text).filter(|&points| points > 0.0);
        let points = points.ok_or("has no full marks to scale to; give it points on the site")?;
        Ok(Self { points, has_decimal_comma: notation.decimal_mark(text) == Some(',') })
    }

    /// A score's share of them, to two decimals.
    pub(super) fn scaled(self, score: u8) -> f64 {
        let hundredths = f64::from(score) * self.points * 100.0 / f64::from(FULL_SCORE);
        (hundredths.round() / 100.0).min(self.points)
    }

    pub(super) fn write(self, grade: f64) -> String {
        let text = grade.to_string();
        if self.has_decimal_comma { text.replace('.', ",") } else { text }
    }
}

impl Notation {
    /// Reads `12.5`, `12,5`, `1,000.00`, `1.000,00` and `1 000`.
    pub(super) fn number(self, text: &str) -> Option<f64> {
        let (whole, fraction) = match self.decimal_mark(text) {
            Some(mark) => text.rsplit_once(mark)?,
            None => (text, "0"),
        };
        let is_whole = regex!(r"^(\d+|[1-9]\d{0,2}([,.' \u{a0}\u{202f}]\d{3})+)$").is_match(whole);
        if !is_whole || !regex!(r"^\d+$").is_match(fraction) || self.is_unsure_of(text) {
            return None;
        }
        let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
        format!("{digits}.{fraction}").parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn decimal_mark(self, text: &str) -> Option<char> {
        let last = text.chars().rfind(|c| matches!(c, ',' | '.'))?;
        let is_repeated = text.matches(last).count() > 1;
        let groups = matches!(self, Self::English) && last == ',' && may_be_thousands(text);
        (!is_repeated && !groups).then_some(last)
    }

    fn is_unsure_of(self, text: &str) -> bool {
        match self {
            Self::Ungrouped => false,
            // These sites write no third decimal that is 0, but they do write 1000 as `1.000`.
            Self::English => may_be_thousands(text) && text.contains('.') && text.ends_with('0'),
            Self::Unknown => may_be_thousands(text),
        }
    }
}

fn may_be_thousands(text: &str) -> bool {
    regex!(r"^[1-9]\d{0,2}[,.]\d{3}$").is_match(text)
}

#[cfg(test)]
mod tests {
    use super::Notation::{English, Ungrouped, Unknown};

    #[test]
    fn a_number_is_read_only_where_its_marks_leave_no_doubt() {
        for (text, numbers) in [
            ("20", [Some(20.0); 3]),
            ("12,50", [Some(12.5); 3]),
            ("0,125", [Some(0.125); 3]),
            ("1,000.00", [Some(1000.0); 3]),
            ("1.000,50", [Some(1000.5); 3]),
            ("1\u{a0}000,5", [Some(1000.5); 3]),
            ("1,000,000", [Some(1e6); 3]),
            ("1,000", [Some(1.0), Some(1000.0), None]),
            ("1.000", [Some(1.0), None, None]),
            ("12.125", [Some(12.125), Some(12.125), None]),
        ] {
            assert_eq!([Ungrouped, English, Unknown].map(|it| it.number(text)), numbers, "{text}");
        }
        for text in ["", "B+", "80%", "1,2,3", "1e3", "inf", "-1", "1.", "10 20"] {
            assert_eq!(English.number(text), None, "{text}");
        }
    }
}
