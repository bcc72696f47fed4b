//! Takes the code that the judge put before a file's first line out of a tool's messages.

use super::regex;

/// `message` as if line 1 had only the user's text: in quotes of it, in the marks below those, and
/// in columns.
pub(super) fn hide(prefix: &str, message: &str) -> String {
    if prefix.is_empty() {
        return message.into();
    }
    let mut cut = 0;
    let restore = |line: &str| {
        let mut line = line.to_owned();
        let marks = line.find(['^', '~']).filter(|&at| line[..at].ends_with(&" ".repeat(cut)));
        if let Some(at) = marks {
            line.replace_range(at - cut..at, "");
        }
        let quoted = quoted_part(prefix, &line).unwrap_or(0..0);
        cut = quoted.len();
        line.replace_range(quoted, "");
        line
    };
    let message: String = message.split_inclusive('\n').map(restore).collect();
    let column = |place: &regex_lite::Captures<'_>| {
        let own = place[2].parse().ok().and_then(|column: usize| column.checked_sub(prefix.len()));
        own.map_or_else(|| place[0].to_owned(), |column| format!("{}{column}", &place[1]))
    };
    regex!(r"(lj_solution\.\w+:1:)(\d+)").replace_all(&message, column).into_owned()
}

/// Where a line holds the prefix, or its end after the `...` of a shortened quote.
fn quoted_part(prefix: &str, line: &str) -> Option<std::ops::Range<usize>> {
    if let Some(at) = line.find(prefix) {
        return Some(at..at + prefix.len());
    }
    let (before, rest) = line.split_once("│ ...")?;
    let end =
        prefix.char_indices().map(|(at, _)| &prefix[at..]).find(|end| rest.starts_with(end))?;
    Some(before.len() + "│ ".len()..line.len() - rest.len() + end.len())
}
