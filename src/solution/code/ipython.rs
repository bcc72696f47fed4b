//! Turns a notebook's cell into plain Python. Every offset stays as it is, so that a place in the
//! code is also a place in the cell.

use crate::text::regex;

pub(super) fn as_python(cell: &str) -> String {
    let cell = cell.replace("\\\r\n", " \\\n").replace('\r', " ");
    // After most `%%` lines, such as `%%bash`, the rest of the cell is in another language.
    if cell.trim_start().starts_with("%%")
        && !regex!(r"^\s*%%(time|capture|prun|writefile|file)\b").is_match(&cell)
    {
        return comment(&cell);
    }
    let cell = without_prompts(cell);
    let (mut code, mut rest) = (String::new(), &*cell);
    while !rest.is_empty() {
        let (python, length) = magic(rest).unwrap_or_else(|| {
            let length = statement_length(rest);
            (rest[..length].into(), length)
        });
        code += &python;
        rest = &rest[length..];
    }
    code
}

fn comment(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { '#' }).collect()
}

/// Code pasted from a console starts with `>>>`. With spaces there, it is an indented cell.
fn without_prompts(cell: String) -> String {
    match cell.trim_start().starts_with(">>> ") {
        true => regex!(r"(?m)^(>>>|\.\.\.)").replace_all(&cell, "   ").into_owned(),
        false => cell,
    }
}

/// If a statement of IPython's own starts `code`, what stands for its start, and how long that is.
fn magic(code: &str) -> Option<(String, usize)> {
    // `%time` runs a statement, which may set a name that the solution needs.
    if let Some(found) = regex!(r"^([ \t]*)%time( +\w+ *=.*\n?)").captures(code) {
        return Some((format!("{}0;   {}", &found[1], &found[2]), found[0].len()));
    }
    if let Some(found) = regex!(r"^[ \t]*%%.*").find(code) {
        return Some((comment(found.as_str()), found.len()));
    }
    // A magic or a shell command, which may be assigned; a call for help; `pip` with no `%`.
    let found = regex!(
        r"^([ \t]*(?:[\w, ]+=[ \t]*)?)((?:[%!?]|(?:pip|conda) [a-z])(?:.*\\\n)*.*|[\w.*]+\?\??[ \t]*(?:\n|$))"
    )
    .captures(code)?;
    // A `0` is a statement and a value, so a block or an assignment stays whole.
    Some((format!("{}0{}", &found[1], &comment(&found[2])[1..]), found[0].len()))
}

/// The length of the first line of `code`, and of those that continue it. They may start with `%`.
fn statement_length(code: &str) -> usize {
    let piece = regex!(
        r#""""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|#.*|\\\n|[()\[\]{}\n]"#
    );
    let mut depth = 0;
    for found in piece.find_iter(code) {
        match found.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "\n" if depth <= 0 => return found.end(),
            _ => {}
        }
    }
    code.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_ipythons_own_changes() {
        for (cell, python) in [
            ("if a:\n  %ls é\nb", "if a:\n  0#####\nb"),
            ("a, b = !ls \\\n -l\nc", "a, b = 0####\n###\nc"),
            ("a.b??\n?c\n!", "0####\n0#\n0"),
            ("%time a = f()\n", "0;    a = f()\n"),
            ("%%time\n  a", "######\n  a"),
            ("\n%%timeit\na", "\n########\n#"),
            (">>> if a:\n...   b", "    if a:\n      b"),
        ] {
            assert_eq!(as_python(cell), python);
        }
        for cell in ["a = (7\n%b)", "a = '''\n!ls\nwhy?\n'''", "a = 7 \\\n%b # (", "a != b # why?"]
        {
            assert_eq!(as_python(cell), cell);
        }
    }
}
