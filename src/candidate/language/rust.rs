//! Rust.

use std::ffi::OsString;

use super::mask::{Syntax, blank};
use super::outline::{blocks, functions, retire_main};
use super::{Definition, Job, Language, Runnable, captured, native, regex};
use crate::candidate::Trouble;
use crate::candidate::build::specs;

pub(super) static RUST: Language = Language {
    name: "rust",
    label: "Rust",
    extensions: &["rs"],
    interpreter: None,
    sign: r"\bfn\s+\w+\s*[(<]",
    syntax: Syntax::Rust,
    usual: "pub fn game_of_life(board: &mut Vec<Vec<i32>>)",
    definitions,
    has_main: |code| definitions(code).iter().any(Definition::is_main),
    includes,
    build,
    environment: |conditions| {
        [vec![("RUST_BACKTRACE", "0".into())], native::steady_heap(conditions)].concat()
    },
    crash: r"(?m)^(thread '.*(panicked|has overflowed)|memory allocation of)",
    tidy: |report| {
        regex!(r"(?m)^note: run with .*\n?|( \(\d+\))").replace_all(report, "").into_owned()
    },
    hint: |_, _| None,
    scale: native::SCALE,
};

fn definitions(code: &str) -> Vec<Definition> {
    functions(code, regex!(r"\bfn\s+(?P<name>\w+)\s*(?:<[^()]*>)?\s*\((?P<params>[^()]*)\)"))
}

fn includes(text: &str) -> Vec<String> {
    let modules = captured(regex!(r"\bmod\s+(\w+)\s*;"), text)
        .flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    let files = captured(regex!(r#"(?:\binclude(?:_str)?!\s*\(|\bpath\s*=)\s*"([^"\n]+)""#), text);
    modules.chain(files.map(str::to_owned)).collect()
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let (mut rustc, linker) = (job.tool(&specs::RUSTC)?, job.tool(&specs::LINKER)?);
    rustc.homes.extend(linker.homes);
    let text = job.entry().map_or_else(|| job.source.text.clone(), |entry| rewrite(job, entry));
    let level = if job.is_measuring() { "-Copt-level=1" } else { "-Copt-level=0" };
    let options = [
        "--edition=2021",
        "--crate-type=bin",
        "--cap-lints=allow",
        "-Coverflow-checks=on",
        "-Cstrip=symbols",
        level,
        "-o",
        "program",
    ];
    let mut args: Vec<OsString> = options.map(OsString::from).into();
    args.extend([format!("-Clinker={}", linker.exe.display()).into(), job.main.clone().into()]);
    args.extend(job.is_measuring().then(|| "--cfg=lj_measuring".into()));
    let recipe = job
        .stage(&text)
        .file(job.main.with_file_name("lj_driver.rs"), include_str!("drivers/driver.rs"));
    let build = job.build(recipe.run(&rustc, args))?;
    Ok(Runnable {
        argv: vec![build.path().join("program").into()],
        tool: rustc,
        builds: vec![build],
    })
}

/// The file stays the crate's root, so all additions go after its last line.
fn rewrite(job: &Job<'_, '_>, entry: &Definition) -> String {
    let (mut text, code) = (job.source.text.clone(), &job.source.code);
    retire_main(&mut text, &job.source.definitions);
    // The file may be one module of a crate of solutions, which declares `Solution` above it.
    let modules: Vec<_> = blocks(code)
        .into_iter()
        .filter(|block| block.owner().is_some_and(|owner| owner.is_namespace))
        .collect();
    for found in regex!(r"(?:\bpub\s+)?\buse\s+(?:super|crate)::(?:\w+::)*(?:Solution|\*)\s*;|(\b(?:super|crate)::)Solution\b").captures_iter(code) {
        let range = found.get(1).or(found.get(0)).map(|part| part.range()).unwrap_or_default();
        if !modules.iter().any(|module| module.span.contains(&range.start)) {
            blank(&mut text, range);
        }
    }
    if !regex!(r"\b(struct|enum|type)\s+Solution\b").is_match(code) {
        text += "\npub struct Solution;";
    }
    let board = entry.params.last().map_or("", String::as_str);
    let argument = match board.split_once(':').map_or("", |(_, kind)| kind.trim()) {
        kind if kind.starts_with('&') && kind.contains("mut") => "board",
        kind if kind.starts_with('&') => "&*board",
        _ => "board.clone()",
    };
    let has_self = entry.params.first().is_some_and(|param| param.ends_with("self"));
    let call = match (entry.scope("::"), &entry.name) {
        (scope, name) if has_self => format!("({scope} {{}}).{name}({argument})"),
        (scope, name) if scope.is_empty() => format!("{name}({argument})"),
        (scope, name) => format!("{scope}::{name}({argument})"),
    };
    let result = match (entry.after.matches("Vec").count(), entry.after.contains('&')) {
        (2, false) => format!("Some({call})"),
        (2, true) => format!("Some({call}.to_vec())"),
        _ => format!("{{ {call}; None }}"),
    };
    text + &format!(
        "\nuse std::collections::*;\nmod lj_driver;\nfn main() {{ lj_driver::serve(|board| {result}) }}\n"
    )
}
