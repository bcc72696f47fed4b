//! Why a candidate could not be built or run: the judge's words, or a compiler's.

use super::page::{Page, WIDTH};
use super::room::Room;
use crate::outcome::{Judged, Verdict};
use crate::report::words;
use crate::text;

/// How a quoted line of code starts.
const CODE: &str = "    ";

pub(super) fn write(page: &mut Page, judged: &Judged, room: Room) {
    let Some(message) = &judged.message else { return };
    page.gap();
    if judged.location.is_none() && !message.contains('\n') {
        return page.prose(2, &words::sentence(message));
    }
    let lines: Vec<_> = message.lines().collect();
    let shown = match judged.verdict {
        // What follows an empty line is for whoever runs the judge.
        Verdict::JudgeError if page.is_for_student => {
            lines.iter().take_while(|line| !line.is_empty()).count()
        }
        verdict if verdict == Verdict::JudgeError || room >= Room::Whole => lines.len(),
        _ => first_error(&lines, judged.repair.change().is_some(), room),
    };
    for (number, line) in lines[..shown].iter().enumerate() {
        if let Some(code) = line.strip_prefix(CODE) {
            let mark = lines[number..].iter().take(2).find(|line| line.trim() == "^");
            let column = mark.map_or(0, |mark| mark.len() - CODE.len());
            page.verbatim(CODE.len(), &if page.folds { around(code, column) } else { code.into() });
        } else if is_placed(line) {
            page.placed(line);
        } else if number == 0 {
            page.prose(2, &words::sentence(line));
        } else if line.starts_with(' ') && !page.folds {
            page.verbatim(0, line);
        } else {
            page.prose(2, line.trim_start());
        }
    }
    if shown < lines.len() && room < Room::Whole {
        page.dim(2, "Add -v for the rest of the message.");
    }
}

/// Whether a line starts with a place, which editors look for at the margin.
fn is_placed(line: &str) -> bool {
    text::regex!(r"^\S.*?:(cell \d+:)?\d+(:\d+)?: ").is_match(line)
}

/// How many lines to show on one screen. Later errors mostly follow from the first.
fn first_error(lines: &[&str], has_fix: bool, room: Room) -> usize {
    let second = (1..lines.len()).find(|&at| is_placed(lines[at])).unwrap_or(lines.len());
    // A fix quotes the line again.
    let code = lines.iter().position(|line| line.starts_with(CODE));
    code.filter(|_| has_fix && room < Room::Screen).unwrap_or(second).min(room.quoted_lines())
}

/// The part of a long line that holds a column. A mark under that column moves with it.
fn around(code: &str, column: usize) -> String {
    let width = WIDTH - CODE.len() - "......".len();
    if column <= width {
        return text::clip(code, width + 3).into();
    }
    let rest: String = code.chars().skip(column - width / 2).collect();
    format!("{}{}", if rest.trim() == "^" { "   " } else { "..." }, text::clip(&rest, width))
}
