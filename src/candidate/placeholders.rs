//! Fills in `{file}`, `{board}`, `{rows}`, `{cols}` and `{steps}` in a command's arguments.

use std::ffi::{OsStr, OsString};
use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::board::format::Format;
use crate::process::Program;
use crate::text;
use crate::trouble::Trouble;

/// Linux refuses a longer argument or variable.
const LONGEST_ARGUMENT: usize = 130_000;
const SHELLS: [&str; 6] = ["sh", "bash", "dash", "zsh", "ksh", "ash"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    File,
    Board,
    Rows,
    Cols,
    Steps,
}

impl Placeholder {
    pub(crate) const ALL: [Self; 5] =
        [Self::File, Self::Board, Self::Rows, Self::Cols, Self::Steps];

    pub(crate) fn as_written(self) -> &'static str {
        match self {
            Self::File => "{file}",
            Self::Board => "{board}",
            Self::Rows => "{rows}",
            Self::Cols => "{cols}",
            Self::Steps => "{steps}",
        }
    }

    pub(crate) fn is_in(self, program: &Program) -> bool {
        let mut arguments = program.argv.iter().skip(1).filter_map(|word| word.to_str());
        arguments.any(|word| parts(word).iter().any(|(_, found)| *found == Some(self)))
    }
}

/// What the placeholders stand for in one start of a command.
pub(super) struct Values<'a> {
    /// The board, as stdin gets it.
    pub(super) text: &'a str,
    pub(super) format: Format,
    pub(super) size: (usize, usize),
    pub(super) steps: u64,
}

/// The program with these values, and the file of `{file}`, which is removed once it is dropped.
pub(super) fn fill(
    program: &Program,
    values: &Values<'_>,
) -> Result<(Program, Option<NamedTempFile>), Trouble> {
    let board = values.text.strip_suffix('\n').unwrap_or(values.text);
    if board.len() > LONGEST_ARGUMENT && Placeholder::Board.is_in(program) {
        let (rows, cols) = values.size;
        return Err(Trouble::judge(format!(
            "a {rows} x {cols} board is too long for one argument; use {{file}} in place of {{board}}"
        )));
    }
    let file = Placeholder::File.is_in(program).then(|| board_file(values)).transpose()?;
    let path = file.as_ref().map_or(Path::new(""), NamedTempFile::path);
    let value = |placeholder| match placeholder {
        Placeholder::File => OsString::from(path),
        Placeholder::Board => board.into(),
        Placeholder::Rows => values.size.0.to_string().into(),
        Placeholder::Cols => values.size.1.to_string().into(),
        Placeholder::Steps => values.steps.to_string().into(),
    };
    let mut filled = program.clone();
    for index in 1..program.argv.len() {
        let Some(word) = program.argv[index].to_str() else { continue };
        let is_script = is_shell_script(&program.argv[..index]);
        let mut argument = OsString::new();
        let mut written = String::new();
        for (before, placeholder) in parts(word) {
            argument.push(before);
            written += before;
            match placeholder {
                // A shell gets these in variables, so that it never reads them as code.
                Some(text @ (Placeholder::File | Placeholder::Board)) if is_script => {
                    let name = format!("LIFE_JUDGE_{text:?}").to_uppercase();
                    argument.push(variable_after(&written, &name));
                    filled.env.push((name.into(), value(text)));
                }
                Some(other) => argument.push(value(other)),
                None => {}
            }
        }
        filled.argv[index] = argument;
    }
    if let (Some(access), Some(file)) = (&mut filled.sandbox, &file) {
        access.read.push(file.path().into());
    }
    Ok((filled, file))
}

/// Cuts a word after each placeholder. Each part is the text before one, and then that one.
fn parts(word: &str) -> Vec<(&str, Option<Placeholder>)> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in word.match_indices('{').filter(|(at, _)| !word[..*at].ends_with('$')) {
        let starts_here = |it: &Placeholder| word[at..].starts_with(it.as_written());
        if let Some(found) = Placeholder::ALL.into_iter().find(starts_here) {
            parts.push((&word[start..at], Some(found)));
            start = at + found.as_written().len();
        }
    }
    parts.push((&word[start..], None));
    parts
}

fn board_file(values: &Values<'_>) -> Result<NamedTempFile, Trouble> {
    // Some programs tell the format by the name.
    let suffix = match values.format {
        Format::Json => ".json",
        Format::Cells => ".cells",
        Format::Rle => ".rle",
        Format::Grid | Format::Digits | Format::Art => ".txt",
    };
    // In the sandbox, the program may run as another user.
    let readable = Permissions::from_mode(0o644);
    let mut builder = tempfile::Builder::new();
    let mut file = builder.prefix("board").suffix(suffix).permissions(readable).tempfile()?;
    file.write_all(values.text.as_bytes())?;
    Ok(file)
}

/// Whether the word that follows `before` is a shell's code, as after `sh -c` or `bash -e -c`.
fn is_shell_script(before: &[OsString]) -> bool {
    let is_shell = |word: &OsString| {
        Path::new(word).file_name().and_then(OsStr::to_str).is_some_and(|it| SHELLS.contains(&it))
    };
    let is_option =
        |word: &OsString| text::regex!("^-[a-z]*c[a-z]*$").is_match(&word.to_string_lossy());
    before.last().is_some_and(is_option) && before.iter().any(is_shell)
}

/// A shell's way to give a variable's value as one word, within any quotes that `code` has opened.
fn variable_after(code: &str, name: &str) -> String {
    let mut quote = None;
    let mut chars = code.chars();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (None | Some('"'), '\\') => drop(chars.next()),
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
    }
    match quote {
        None => format!("\"${{{name}}}\""),
        Some('"') => format!("${{{name}}}"),
        Some(_) => format!("'\"${{{name}}}\"'"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_five_names_are_filled_in_and_only_once() {
        let words =
            ["{rows}", "{rows}x{cols}", "-n{steps}", "${rows}", "{x} {{board}} {", "{Rows}"];
        let program = Program { argv: words.map(Into::into).into(), ..Program::default() };
        let values = Values { text: "{cols}\n", format: Format::Art, size: (2, 3), steps: 7 };
        let (filled, file) = fill(&program, &values).unwrap();
        assert_eq!(filled.argv, ["{rows}", "2x3", "-n7", "${rows}", "{x} {{cols}} {", "{Rows}"]);
        assert!(file.is_none());
    }
}
