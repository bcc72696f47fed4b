//! Turns a command line or an executable file into a program to run.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::head;
use crate::process::Program;
use crate::process::sandbox::Access;
use crate::solution::build::installation;
use crate::solution::language::{Language, behind_shim, is_interpreter};

/// Splits `line` as a shell splits words, and finds its program.
pub(super) fn from_line(line: &str, sandbox: bool) -> Result<Program> {
    let words = shlex::split(line).filter(|words| !words.is_empty());
    // A bare path with spaces or an apostrophe is meant as one word, unless it starts with a program.
    let is_path = Path::new(line).is_file()
        && words.as_ref().is_none_or(|words| which::which(&words[0]).is_err());
    match words {
        _ if is_path => from_words(vec![line.into()], sandbox),
        Some(words) => from_words(words.into_iter().map(OsString::from).collect(), sandbox),
        None => Err(Error::new(format!("--exec {line:?} is empty or has an unclosed quote"))),
    }
}

/// A word of `line` that a shell would act on, and that the program gets as an argument.
pub(super) fn shell_operator(line: &str) -> Option<String> {
    let is_operator = |word: &str| {
        matches!(word, "|" | "||" | "&&" | "&" | ";")
            || word.trim_start_matches('2').starts_with(['<', '>'])
    };
    let is_unquoted = |word: &str| line.split_whitespace().any(|bare| bare == word);
    shlex::split(line)?.into_iter().find(|word| is_operator(word) && is_unquoted(word))
}

/// An executable, or a script that names its interpreter.
pub(super) fn from_file(path: &Path, sandbox: bool) -> Result<Program> {
    let path = path::absolute(path).map_err(|cause| Error::io("find", path, cause))?;
    let mut words = interpreter_line(&path).unwrap_or_default();
    words.push(path.clone().into());
    let mut program = from_words(words, sandbox)?;
    program.sandbox.iter_mut().for_each(|access| access.read.push(path.clone()));
    Ok(program)
}

fn from_words(mut argv: Vec<OsString>, sandbox: bool) -> Result<Program> {
    let mut exe = find(Path::new(&argv[0]))?;
    let mut read = Vec::new();
    if !is_interpreter(&exe)
        && let Some(mut words) = interpreter_line(&exe)
    {
        // Starting the interpreter directly skips `env` and any shim, once and not per case.
        argv[0] = exe.clone().into();
        read.push(exe);
        words.append(&mut argv);
        argv = words;
        exe = find(Path::new(&argv[0]))?;
    }
    if is_interpreter(&exe) {
        // A version manager puts a script in the interpreter's place.
        let is_shim = head(&exe).starts_with(b"#!");
        if is_shim && let Some(real) = behind_shim(&exe) {
            exe = real.exe;
            read.extend(real.homes);
        }
        read.extend(installation(&exe));
        read.extend(script(&mut argv[1..], sandbox)?);
    }
    argv[0] = exe.clone().into();
    read.push(exe);
    Ok(Program {
        argv,
        sandbox: sandbox.then_some(Access { read, ..Access::default() }),
        ..Program::default()
    })
}

fn find(name: &Path) -> Result<PathBuf> {
    let found = which::which(name).ok().and_then(|exe| path::absolute(exe).ok());
    found.ok_or_else(|| {
        let why = match (name.is_file(), name.components().count()) {
            (true, 1) => {
                format!("it is not on PATH; write ./{} for the file in this folder", name.display())
            }
            (true, _) => {
                "it is not executable; try chmod +x, or `life-judge check` for a source file".into()
            }
            _ if name.is_dir() => {
                "it is a folder; `life-judge check` judges the files in one".into()
            }
            (false, 1) => "there is no such program on PATH".into(),
            (false, _) => "there is no such file".into(),
        };
        Error::io("run", name, why)
    })
}

/// The script among an interpreter's arguments. The sandbox runs elsewhere, so there it is
/// made absolute.
fn script(args: &mut [OsString], sandbox: bool) -> Result<Option<PathBuf>> {
    let is_option = |arg: &OsString| arg.as_encoded_bytes().starts_with(b"-");
    let Some(index) = args.iter().position(|arg| !is_option(arg)) else { return Ok(None) };
    let path = PathBuf::from(&args[index]);
    if !path.exists() {
        let is_source = index == 0 && Language::of_extension(&path).is_some();
        return if is_source {
            Err(Error::io("run", &path, "there is no such file"))
        } else {
            Ok(None)
        };
    }
    let path = path::absolute(&path).map_err(|cause| Error::io("find", &path, cause))?;
    if sandbox {
        args[index] = path.clone().into();
    }
    Ok(Some(path))
}

/// The words of a `#!` line, without a leading `env`.
fn interpreter_line(path: &Path) -> Option<Vec<OsString>> {
    let head = head(path);
    let line = String::from_utf8_lossy(head.strip_prefix(b"#!")?);
    let mut words: Vec<&str> = line.lines().next()?.split_whitespace().collect();
    if words.first()?.ends_with("/env") {
        match words.get(1).copied() {
            Some("-S") => drop(words.drain(..2)),
            Some(word) if !word.starts_with('-') && !word.contains('=') => drop(words.remove(0)),
            _ => {}
        }
    }
    (!words.is_empty()).then(|| words.into_iter().map(OsString::from).collect())
}
