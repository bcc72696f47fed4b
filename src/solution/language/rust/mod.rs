//! Rust.

mod forms;
mod needs;
mod roles;
mod spelling;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::c::{self, crash};
use super::{ErrorFormat, Job, Language, Purpose, Runnable, Runtime, Scale};
use crate::solution::build::{BuildError, Recipe, ToolSpec};
use crate::solution::code::{Function, Query, Source, Span, Splice, Syntax, Typing, encloses};
use crate::text::regex;

/// LeetCode's edition first. Code for the one before may use `gen` as a name, for example. The
/// last two are tried only outside LeetCode's form.
const EDITIONS: [&str; 4] =
    ["--edition=2024", "--edition=2021", "--edition=2018", "--edition=2015"];

pub(super) static RUST: Language = Language {
    name: "rust",
    label: "Rust",
    syntax: Syntax {
        outline: Query::new(tree_sitter_rust::LANGUAGE, &[include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Typed,
        entry_name: "game_of_life",
        extensions: &["rs"],
        includable: &["inc"],
        imports,
    },
    usual: "pub fn game_of_life(board: &mut Vec<Vec<i32>>)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.rs"),
    interpreter: None,
    inactive: |_| Vec::new(),
    build,
    needs: needs::NEEDS,
    errors: ErrorFormat::USUAL,
    runtime: Runtime {
        environment: |conditions| {
            [vec![("RUST_BACKTRACE", "0".into())], crash::steady_heap(conditions)].concat()
        },
        crash: r"(?m)^(thread '.*(panicked|has overflowed)|panicked at|memory allocation of)",
        tidy: |report| {
            regex!(r"(?m)^note: run with .*\n?|( \(\d+\))").replace_all(report, "").into_owned()
        },
        ..Runtime::PLAIN
    },
    scale: Scale::USUAL,
    spelling: &spelling::SPELLING,
    advice: &[],
};

static COMPILER: ToolSpec = ToolSpec {
    name: "Rust",
    variable: "RUSTC",
    home: None,
    programs: &["rustc"],
    source: "on Debian: apt install rustc",
    inspect: |rustc| {
        rustc.ask(&["--print", "sysroot"])?;
        rustc.skip_to(Path::new(rustc.said(0)).join("bin/rustc"));
        rustc.ask(&["--version"])?;
        let said = rustc.said(0).to_owned();
        rustc.note_version("Rust", &said, "1.56"..="1.88")
    },
};
static LINKER: ToolSpec =
    ToolSpec { name: "a linker for Rust", variable: "RUSTC_LINKER", ..c::COMPILER };

fn imports(source: &Source) -> Vec<PathBuf> {
    let modules =
        source.texts("module").flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    modules
        .chain(source.texts("include").map(|quoted| quoted.trim_matches('"').into()))
        .map(Into::into)
        .collect()
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let (rustc, linker) = (job.tool(&COMPILER)?, job.tool(&LINKER)?);
    let measuring = job.is_measuring().then_some("--cfg=lj_measuring");
    let library = [
        "--edition=2021",
        "--crate-type=rlib",
        "--cap-lints=allow",
        "-Copt-level=1",
        "lj_driver.rs",
    ];
    // For a library, rustc moves files between folders, which Landlock refuses before Linux 5.19.
    let recipe = Recipe::default().file("lj_driver.rs", include_str!("driver.rs")).unconfined();
    let driver = job.build_own(&recipe.run(&rustc, library.into_iter().chain(measuring)))?;

    // Overflow wraps on LeetCode. The check is on only so that the driver can warn of it.
    let is_checked = job.entry.is_some() && matches!(job.purpose, Purpose::Judge);
    let mut args: Vec<OsString> = [
        "--crate-type=bin",
        "--cap-lints=allow",
        "--error-format=short",
        "-Cstrip=symbols",
        "-o",
        "program",
    ]
    .map(Into::into)
    .into();
    args.extend([
        format!("-Coverflow-checks={}", if is_checked { "on" } else { "off" }).into(),
        format!("-Copt-level={}", u8::from(job.is_measuring())).into(),
        format!("-Clinker={}", linker.exe.display()).into(),
        format!("--extern=lj_driver={}", driver.path().join("liblj_driver.rlib").display()).into(),
        job.main.clone().into(),
    ]);
    let splices = job.entry.map(|entry| adapt(job.source, entry)).unwrap_or_default();
    let recipe = job.stage(splices, |_| Vec::new()).using(&linker).reading(&driver);
    let newest = usize::from(rustc.is_older_than("1.85"));
    let editions = &EDITIONS[newest..if job.file.has_own_form { EDITIONS.len() } else { 2 }];
    let build = job.first_that_builds(editions.len(), |_, choice| {
        Ok(recipe.clone().run(&rustc, args.iter().cloned().chain([editions[choice].into()])))
    })?;
    Ok(Runnable {
        argv: vec![build.path().join("program").into()],
        tool: rustc,
        builds: vec![build],
    })
}

/// The file stays the crate's root, so all additions go after its last line.
fn adapt(source: &Source, entry: &Function) -> Vec<Splice> {
    let (text, facts) = (source.text(), &source.facts);
    let mut splices: Vec<_> =
        facts.spans("main").map(|main| Splice::replace(main, "lj_main")).collect();
    // The file may be one module of a crate of solutions, which declares `Solution` above it.
    splices.extend(source.blank_all("outer-use"));
    let in_module = |span: &Span| {
        source.outline.scopes.iter().any(|scope| scope.is_namespace && encloses(&scope.span, span))
    };
    for (path, found) in facts.each("outer-path").filter(|(path, _)| !in_module(path)) {
        splices.extend(
            found.get("outer-name").map(|name| Splice::blank(text, &(path.start..name.start))),
        );
    }
    for (name, found) in facts.each("outer-trait") {
        // If that trait holds the function, the block loses `Trait for`. Otherwise it goes whole.
        let block = found.get("secondary").unwrap_or(name);
        let after =
            facts.tokens_in(&(name.end..block.end)).first().map_or(name.end, |word| word.end);
        splices.push(Splice::blank(
            text,
            &if block.contains(&entry.at) { name.start..after } else { block.clone() },
        ));
    }
    let declaration =
        if facts.spans("solution").next().is_none() { "\npub struct Solution;" } else { "" };
    let serve = if entry.parameters.iter().any(|board| board.contains("<i32>")) {
        "serve_i32"
    } else {
        "serve"
    };
    let tail = format!(
        "{declaration}\nuse std::{{cmp::*, collections::*}};\nfn main() {{ lj_driver::{serve}(|board| {}) }}\n",
        call(entry)
    );
    splices.push(Splice::insert(text.len(), tail));
    splices
}

/// An expression that calls the function, and gives the board that it returns, if any.
fn call(entry: &Function) -> String {
    let kind = entry
        .parameters
        .last()
        .and_then(|board| board.split_once(':'))
        .map_or("&mut", |(_, kind)| kind.trim());
    let argument = match (kind.starts_with('&'), kind.contains("mut")) {
        (true, true) => "board",
        (true, false) => "&*board",
        (false, _) => "board.clone()",
    };
    let call = match (entry.scope("::").replace("super::", "").replace("crate::", ""), &entry.name)
    {
        (scope, name) if entry.takes_self => format!("({scope} {{}}).{name}({argument})"),
        (scope, name) if scope.is_empty() => format!("{name}({argument})"),
        (scope, name) => format!("{scope}::{name}({argument})"),
    };
    match (entry.result.matches("Vec").count(), entry.result.contains('&')) {
        (2, false) => format!("Some({call})"),
        (2, true) => format!("Some({call}.to_vec())"),
        _ => format!("{{ {call}; None }}"),
    }
}
