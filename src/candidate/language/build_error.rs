//! Rewords a build's errors where they show the code that calls the solution.

use super::{Source, regex};

/// `message` without that code. `file` is the copy's name, as the message gives it.
pub(super) fn without_driver(message: &str, source: &Source, file: &str) -> String {
    let message = message.replace("ljm_", "main");
    let is_drivers = |line: &str| regex!(r"adapter\.h|LJ_MAIN| ljEntry|lj_driver::").is_match(line);
    if !is_drivers(&message) {
        return message;
    }
    // The call then lands inside the user's last block, and all that is said is about the call.
    if let Some(line) = unclosed_brace(&source.code) {
        let text = source.text.lines().nth(line - 1).unwrap_or_default();
        return format!(
            "{file}:{line}: error: a `}}` is missing, most likely for this line\n{text}"
        );
    }
    let mut is_dropping = false;
    let keep = |line: &str| {
        let is_quote = regex!(r"^\s*\d*\s\|").is_match(line);
        let is_context =
            regex!(r"<command-line>|In lambda function|required from here").is_match(line);
        is_dropping = is_drivers(line) || is_context || is_dropping && is_quote;
        match line.split_once(": error: ") {
            Some((_, error)) if is_dropping => Some(format!("{file}: error: {error}\n")),
            _ => (!is_dropping).then(|| format!("{line}\n")),
        }
    };
    let kept: String = message.lines().filter_map(keep).collect();
    let usual = source.language.usual;
    let kept = kept.replace("lj::Board<int>", "vector<vector<int>>");
    format!("the judge cannot call the function; its usual form is `{usual}`\n{kept}")
}

/// The line of a `{` that is never closed: the first whose `}` is indented less, or else the last.
fn unclosed_brace(code: &str) -> Option<usize> {
    let (mut open, mut likeliest) = (Vec::new(), None);
    for (number, line) in (1..).zip(code.lines()) {
        let indent = line.len() - line.trim_start().len();
        for (at, brace) in line.match_indices(['{', '}']) {
            if brace == "{" {
                open.push((number, indent));
            } else if let Some((opened, own)) = open.pop()
                && at == indent
                && indent < own
            {
                likeliest.get_or_insert(opened);
            }
        }
    }
    open.last().map(|&(last, _)| likeliest.unwrap_or(last))
}
