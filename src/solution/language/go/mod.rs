//! Go.

mod forms;
mod needs;
mod roles;
mod spelling;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{ErrorFormat, Job, Language, Runnable, Runtime, Scale};
use crate::solution::build::{BuildError, Recipe, Tool, ToolSpec};
use crate::solution::code::{Query, Source, Splice, Syntax, Typing};
use crate::text::regex;

/// What LeetCode imports for a solution that uses it.
const PACKAGES: &[&str] = &[
    "bytes",
    "cmp",
    "container/heap",
    "container/list",
    "fmt",
    "maps",
    "math",
    "math/bits",
    "math/rand",
    "os",
    "reflect",
    "slices",
    "sort",
    "strconv",
    "strings",
    "sync",
];
/// LeetCode has Go 1.23.
const LEETCODE: u32 = 23;
/// The name of the module that the copy is put in.
const MODULE: &str = "lj";

pub(super) static GO: Language = Language {
    name: "go",
    label: "Go",
    syntax: Syntax {
        outline: Query::new(tree_sitter_go::LANGUAGE, &[include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Typed,
        entry_name: "gameOfLife",
        extensions: &["go"],
        includable: &[],
        imports: |source| {
            source
                .texts("import")
                .filter_map(|path| local_package(source, path))
                .flat_map(|folder| code_in(source, &folder))
                .collect()
        },
    },
    usual: "func gameOfLife(board [][]int)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.go"),
    interpreter: None,
    inactive: |_| Vec::new(),
    build,
    needs: needs::NEEDS,
    errors: ErrorFormat {
        patterns: &[
            r"(?m)^(?<file>[^:\n]+\.go):(?<line>\d+):(?:(?<column>\d+):)? (?<message>.*(?:\n\t.*)*)",
        ],
        ..ErrorFormat::USUAL
    },
    runtime: Runtime {
        // The memory gauge needs collections in which the solution stands still.
        environment: |conditions| {
            Vec::from_iter(conditions.gauges_space.then(|| ("GODEBUG", "gcstoptheworld=1".into())))
        },
        crash: r"(?m)^(panic: |fatal error: |runtime: )",
        tidy,
        ..Runtime::PLAIN
    },
    scale: Scale { noise: 16 << 10, slack: 256 << 10, ..Scale::USUAL },
    spelling: &spelling::SPELLING,
    advice: &[("not-simultaneous", "`copy(old, board)` shares its rows with the board.")],
};

static TOOLCHAIN: ToolSpec = ToolSpec {
    name: "Go",
    variable: "GO",
    home: None,
    programs: &["go"],
    source: "on Debian: apt install golang-go",
    inspect: |go| {
        go.ask(&["env", "GOROOT", "GOVERSION"])?;
        let root = PathBuf::from(go.said(0));
        go.skip_to(root.join("bin/go"));
        go.homes = ["pkg", "src", "go.env", "VERSION"].map(|part| root.join(part)).into();
        let said = go.said(1).to_owned();
        go.note_version("Go", &said, "1.16"..="1.23")
    },
};

/// The `N` of Go 1.N.
fn version(go: &Tool) -> u32 {
    regex!(r"go1\.(\d+)")
        .captures(go.said(1))
        .and_then(|found| found[1].parse().ok())
        .unwrap_or(LEETCODE)
}

/// The folder beside a file that an import path such as `"example.com/life/rules"` ends in.
fn local_package(source: &Source, quoted: &str) -> Option<PathBuf> {
    let path = quoted.trim_matches(['"', '`']);
    let mut endings = path.match_indices('/').map(|(at, _)| Path::new(&path[at + 1..]));
    endings
        .find(|folder| !PACKAGES.contains(&path) && !code_in(source, folder).is_empty())
        .map(Into::into)
}

fn code_in(source: &Source, folder: &Path) -> Vec<PathBuf> {
    source
        .files_in(folder)
        .into_iter()
        .filter(|path| !path.to_string_lossy().ends_with("_test.go"))
        .collect()
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let (go, source) = (job.tool(&TOOLCHAIN)?, job.source);
    job.siblings.retain(|sibling| !sibling.path.to_string_lossy().ends_with("_test.go"));
    let mut splices = into_main(source, job.entry.is_some());
    let mut tail = missing_builtins(job, &go);
    if let Some(entry) = job.entry {
        let receiver =
            entry.class().map(|class| format!("new({}).", class.name)).unwrap_or_default();
        tail += &format!("\nfunc ljEntry() interface{{}} {{ return {receiver}{} }}\n", entry.name);
    }
    splices.push(Splice::insert(source.text().len(), tail));
    let mut recipe = job.stage(splices, |sibling| match sibling.is_imported {
        true => Vec::new(),
        false => into_main(&sibling.source, true),
    });
    // `-e` lists every error, and a search is built for speed of building.
    let flags = if job.is_searching() { "-gcflags=-e -N -l -dwarf=false" } else { "-gcflags=-e" };
    let mut args: Vec<OsString> =
        ["build", "-trimpath", flags, "-ldflags=-w", "-o", "program"].map(Into::into).into();
    if job.entry.is_some() {
        // It comes first, so it greets the judge before the solution's variables are set.
        recipe = recipe.file("lj_driver.go", include_str!("driver.go"));
        args.push("lj_driver.go".into());
    }
    args.extend(job.units(|sibling| !sibling.is_imported).into_iter().map(OsString::from));
    // Go compiles its own library into a cache, which must outlive one build to be of any use.
    let shared = job.build_own(&Recipe::default().file("toolchain", &*go.identity))?;
    let settings = [
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "on"),
        ("GOFLAGS", ""),
        ("GOENV", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GOPROXY", "off"),
        ("GOWORK", "off"),
    ];
    let recipe =
        (settings.into_iter().fold(recipe, |recipe, (name, value)| recipe.env(name, value)))
            .file("go.mod", format!("module {MODULE}\ngo 1.{}\n", version(&go).min(LEETCODE)))
            .env("GOCACHE", shared.path().join("cache"))
            // Go ignores a go.mod that is in its temporary folder, which is otherwise the build's.
            .env("TMPDIR", shared.path())
            .sharing(&shared);
    let build = job.build(&recipe.run(&go, args))?;
    Ok(Runnable { argv: vec![build.path().join("program").into()], tool: go, builds: vec![build] })
}

/// Puts a file in the package `main`, with the imports that it lacks.
fn into_main(source: &Source, retires_main: bool) -> Vec<Splice> {
    let is_missing = |path: &&&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        source.texts("qualifier").any(|used| used == name)
            && !source
                .texts("import")
                .any(|known| known.trim_matches('"').rsplit('/').next() == Some(name))
            && !source.texts("bound").chain(source.texts("defined")).any(|own| own == name)
    };
    let imports: String =
        PACKAGES.iter().filter(is_missing).map(|path| format!("import \"{path}\"; ")).collect();
    let mut splices = vec![Splice::insert(0, format!("package main; {imports}"))];
    // A `;` may follow the old package line, and would then stand alone.
    let with_semicolon = |line: &std::ops::Range<usize>| {
        line.start..line.end + usize::from(source.text()[line.end..].starts_with(';'))
    };
    splices.extend(
        source
            .facts
            .spans("package")
            .map(|line| Splice::blank(source.text(), &with_semicolon(line))),
    );
    splices.extend(source.blank_all("constraint"));
    splices.extend(
        source.facts.spans("main").filter(|_| retires_main).map(|main| Splice::replace(main, "_")),
    );
    splices.extend(source.facts.spans("import").filter_map(|path| {
        Some(Splice::replace(
            path,
            format!("{:?}", Path::new(MODULE).join(local_package(source, source.at(path))?)),
        ))
    }));
    splices
}

/// `min` and `max` are built in from Go 1.21 on, which LeetCode has and Debian 12 does not.
fn missing_builtins(job: &Job<'_, '_>, go: &Tool) -> String {
    let in_package =
        job.siblings.iter().filter(|sibling| !sibling.is_imported).map(|sibling| &*sibling.source);
    let defined: Vec<_> =
        in_package.chain([job.source]).flat_map(|source| source.texts("defined")).collect();
    let define = |(name, better)| {
        format!(
            "\nfunc {name}[T ~int | ~int64 | ~uint8 | ~float64](a T, rest ...T) T {{ for _, b := range rest {{ if b {better} a {{ a = b }} }}; return a }}\n"
        )
    };
    let is_missing =
        |(name, _): &(&str, &str)| (18..21).contains(&version(go)) && !defined.contains(name);
    [("min", "<"), ("max", ">")].into_iter().filter(is_missing).map(define).collect()
}

/// A frame is two lines: the function, then its place.
fn tidy(report: &str) -> String {
    let lines: Vec<&str> = report.lines().collect();
    let cause = lines
        .iter()
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("runtime: sp="))
        .map(|line| line.to_string());
    let frames = lines
        .windows(2)
        .filter(|pair| pair[1].starts_with(['\t', ' ']) && pair[1].contains(".go:"))
        .map(|pair| {
            let function =
                pair[0].trim_start_matches("main.").rsplit_once('(').map_or(pair[0], |call| call.0);
            format!(
                "    in {function} at {}",
                pair[1].split_whitespace().next().unwrap_or_default()
            )
        });
    cause.chain(frames).collect::<Vec<_>>().join("\n")
}
