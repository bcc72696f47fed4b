//! Python.

use super::entry::{Definition, Owner};
use super::mask::Syntax;
use super::outline::split_params;
use super::{Job, Language, Runnable, Scale, captured, regex};
use crate::board::Marked;
use crate::candidate::Trouble;
use crate::candidate::build::specs;

const DRIVER: &str = "lj_driver.py";

pub(super) static PYTHON: Language = Language {
    name: "python",
    label: "Python",
    extensions: &["py", "py3", "python3"],
    interpreter: Some("python"),
    sign: r"(?m)^\s*def \w+\s*\(|^from \w+ import|^import (sys|json)\b",
    syntax: Syntax::Python,
    usual: "def gameOfLife(self, board)",
    definitions,
    has_main,
    includes: |text| {
        captured(regex!(r"(?m)^\s*(?:from|import)\s+([\w.]+)"), text)
            .map(|module| module.replace('.', "/") + ".py")
            .collect()
    },
    build,
    // A set's order must not change from run to run.
    environment: |_| vec![("PYTHONHASHSEED", "0".into()), ("PYTHONUTF8", "1".into())],
    crash: r"Traceback \(most recent call last\)|Fatal Python error",
    tidy: str::to_owned,
    hint,
    scale: Scale { side: 96, length: 4096, shortest: 528, noise: 768, slack: 16 << 10 },
};

fn definitions(code: &str) -> Vec<Definition> {
    let (code, mut found) = (&joined(code), Vec::new());
    // The open classes and functions, with their indentation.
    let mut open: Vec<(usize, Option<&str>)> = Vec::new();
    for line in regex!(r"(?m)^([ \t]*)(?:class\s+(\w+)|def\s+(\w+)\s*\(([^)]*)|(\w+)\s*=\s*lambda\b([^:]*)|[^\s)\]}])").captures_iter(code) {
        let indent = line[1].len();
        open.retain(|&(outer, _)| outer < indent);
        if let Some(name) = line.get(3).or(line.get(5)) {
            let owner = |&(_, class): &(usize, Option<&str>)| Some(Owner { name: class?.into(), ..Owner::default() });
            let params = split_params(line.get(4).or(line.get(6)).map_or("", |list| list.as_str()));
            if let Some(owners) = open.iter().map(owner).collect() {
                found.push(Definition { name: name.as_str().into(), at: name.start(), owners, params, ..Definition::default() });
            }
        }
        if line.get(2).or(line.get(3)).is_some() {
            open.push((indent, line.get(2).map(|class| class.as_str())));
        }
    }
    found
}

/// The code with a blank for each line end that ends no statement.
fn joined(code: &str) -> String {
    let (mut depth, mut before) = (0, ' ');
    let join = |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        let continues = std::mem::replace(&mut before, c) == '\\' || depth > 0;
        if c == '\n' && continues { ' ' } else { c }
    };
    code.chars().map(join).collect()
}

/// A script does something at the top level, and has a way to print.
fn has_main(code: &str) -> bool {
    let is_statement = |line: &str| {
        let line = line.rsplit(';').next().unwrap_or(line).trim_start();
        !regex!(r"^(def|class|import|from)\b|^[@)\]}]|^$").is_match(line)
    };
    let acts = code.lines().any(|line| !line.starts_with([' ', '\t']) && is_statement(line));
    acts && regex!(r"\b(print|pprint|stdout|write|input|stdin)\b").is_match(code)
}

fn hint(code: &str, marked: &Marked) -> Option<&'static str> {
    let (row, col) = marked.first_stray()?;
    let is_fraction = marked.value(row, col).parse::<f64>().is_ok_and(|value| value.fract() != 0.0);
    (is_fraction && regex!(r"[^/]/[^/]").is_match(code)).then_some("This looks like Python 2, where / rounds down. In Python 3 it leaves fractions: write // instead.")
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let python = job.tool(&specs::PYTHON)?;
    // The copy is UTF-8, whatever the original said.
    let text =
        regex!(r"^((?:.*\n)?[ \t]*#.*?)coding([:=])").replace(&job.source.text, "${1}coded${2}");
    // A method pasted without its class keeps its indentation.
    let indent = job
        .source
        .code
        .lines()
        .find(|line| !line.trim().is_empty())
        .map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let text = if indent.is_empty() || !text.lines().any(|line| line.starts_with(indent)) {
        text.into_owned()
    } else {
        text.split_inclusive('\n').map(|line| line.strip_prefix(indent).unwrap_or(line)).collect()
    };
    let check =
        ["-I".as_ref(), "-S".as_ref(), "-B".as_ref(), DRIVER.as_ref(), job.main.as_os_str()];
    let recipe =
        job.stage(&text).file(DRIVER, include_str!("drivers/driver.py")).run(&python, check);
    let build = job.build(recipe)?;
    let mut argv = python.command(["-B"]);
    let main = build.path().join(&job.main).into();
    match job.entry() {
        Some(entry) => {
            let (name, line) = (entry.full_name(), job.entry_line().to_string());
            argv.extend([build.path().join(DRIVER).into(), main, name.into(), line.into()])
        }
        None => argv.push(main),
    }
    Ok(Runnable { argv, tool: python, builds: vec![build] })
}
