//! A failure as text to paste: its board, and the command that repeats it.

use std::borrow::Cow;

use crate::board::Board;
use crate::outcome::Judged;
use crate::text;

/// A board that takes more characters than this is no use on a command line.
const LONGEST_PASTE: usize = 2000;

/// The board as LeetCode's test box and a case file take it, unless it is too long.
pub(super) fn paste(board: &Board) -> Option<String> {
    (board.cells().len() <= LONGEST_PASTE || board.is_on_plane())
        .then(|| board.to_string())
        .filter(|text| text.len() <= LONGEST_PASTE)
}

/// The command that repeats the failure.
pub(super) fn again(judged: &Judged) -> Option<String> {
    let found = judged.explanation.counterexample.as_ref().filter(|_| !judged.rerun.is_empty())?;
    let mut words = judged.rerun.clone();
    if found.failure.steps() > 1 {
        words.extend(["--steps".into(), found.failure.steps().to_string()]);
    }
    for board in found.after.iter().chain([found.failure.start()]) {
        words.extend(["--board".into(), paste(board).filter(|_| found.after.len() <= 8)?]);
    }
    Some(format!(
        "life-judge {}",
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    ))
}

/// Quotes a word for a shell. What a report would respell, such as a control character, goes
/// as `$'\x07'`, so that the command still works.
pub(crate) fn shell_word(word: &str) -> Cow<'_, str> {
    if text::one_line(word) == word && !word.contains("##[") {
        return shlex::try_quote(word).unwrap_or_default();
    }
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"./-_ ".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\x{byte:02x}")
        }
    };
    format!("$'{}'", word.bytes().map(escape).collect::<String>()).into()
}
