//! Go.

use std::ffi::OsString;

use super::entry::Owner;
use super::mask::{Syntax, blank};
use super::outline::{functions, retire_main};
use super::{Definition, Job, Language, Runnable, STAGED, Scale, pattern, regex};
use crate::candidate::Trouble;
use crate::candidate::build::{Recipe, specs};

/// What LeetCode imports for a solution that uses it.
const PACKAGES: &[&str] = &[
    "fmt",
    "math",
    "math/bits",
    "math/rand",
    "sort",
    "slices",
    "strings",
    "strconv",
    "bytes",
    "os",
    "reflect",
    "container/list",
];

pub(super) static GO: Language = Language {
    name: "go",
    label: "Go",
    extensions: &["go"],
    interpreter: None,
    sign: r"(?m)^\s*func\s+[\w(]",
    syntax: Syntax::Go,
    usual: "func gameOfLife(board [][]int)",
    definitions,
    has_main: |code| definitions(code).iter().any(Definition::is_main),
    includes: |_| Vec::new(),
    build,
    // The memory gauge needs collections in which the solution stands still.
    environment: |conditions| {
        conditions
            .gauges_space
            .then(|| ("GODEBUG", "gcstoptheworld=1".into()))
            .into_iter()
            .collect()
    },
    crash: r"(?m)^(panic: |fatal error: |runtime: )",
    tidy,
    hint: |_, _| None,
    scale: Scale { side: 512, length: 65_536, shortest: 4096, noise: 16 << 10, slack: 256 << 10 },
};

fn definitions(code: &str) -> Vec<Definition> {
    let mut definitions = functions(
        code,
        regex!(r"\bfunc\s*(?:\([^()]*\)\s*)?\b(?P<name>\w+)\s*\((?P<params>[^()]*)\)"),
    );
    for definition in &mut definitions {
        if let Some(receiver) =
            regex!(r"\bfunc\s*\([^()]*?(\w+)\s*\)\s*$").captures(&definition.before)
        {
            definition.owners.push(Owner { name: receiver[1].into(), ..Owner::default() });
        }
    }
    definitions
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let go = job.tool(&specs::GO)?;
    let (mut text, code) = (job.source.text.clone(), &job.source.code);
    if let Some(line) = regex!(r"\bpackage\s+\w+\s*?;?").find(code) {
        blank(&mut text, line.range());
    }
    // A build constraint has to come before the package line, which is put first.
    if let Some(line) = regex!(r"(?m)^//go:build .*").find(&job.source.text) {
        blank(&mut text, line.range());
    }
    let mut args: Vec<OsString> =
        ["build", "-trimpath", "-o", "program"].map(OsString::from).into();
    let mut driver = None;
    if let Some(entry) = job.entry() {
        retire_main(&mut text, &job.source.definitions);
        let function = match entry.owners.first() {
            Some(receiver) => format!("new({}).{}", receiver.name, entry.name),
            None => entry.name.clone(),
        };
        text += &format!("\nfunc ljEntry() interface{{}} {{ return {function} }}\n");
        // Its name sorts first, so it greets the judge before the solution's variables are set.
        args.push("lj_driver.go".into());
        driver = Some(include_str!("drivers/driver.go"));
    }
    text += &missing_builtins(code, &go.identity);
    job.prefix(&mut text, format!("package main; {}", missing_imports(&job.source.text, code)));
    args.push(job.main.clone().into());

    // Go compiles its own library into a cache, which must outlive one build to be of any use.
    let shared = job.build(Recipe::default().file("toolchain", &*go.identity))?;
    let mut recipe = job.stage(&text).run(&go, args);
    recipe.files.extend(driver.map(|driver| ("lj_driver.go".into(), driver.into())));
    let settings = [
        ("CGO_ENABLED", "0"),
        ("GO111MODULE", "off"),
        ("GOFLAGS", ""),
        ("GOENV", "off"),
        ("GOTOOLCHAIN", "local"),
    ];
    recipe.env.extend(settings.map(|(name, value)| (name.into(), value.into())));
    recipe.env.push(("GOCACHE".into(), shared.path().join("cache").into()));
    recipe.shared = Some(shared);
    let build = job.build(recipe)?;
    Ok(Runnable { argv: vec![build.path().join("program").into()], tool: go, builds: vec![build] })
}

fn missing_imports(text: &str, code: &str) -> String {
    let is_missing = |path: &&&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_imported = text.match_indices(&format!("\"{path}\"")).any(|(at, _)| {
            let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
            !line.contains("//") && !code[..at].contains("func ")
        });
        !is_imported
            && pattern(&format!(r"[^.\w]{name}\.[A-Z]")).is_match(code)
            && !pattern(&format!(r"\b{name}\s*:=|\bvar\s+{name}\b")).is_match(code)
    };
    PACKAGES.iter().filter(is_missing).map(|path| format!("import \"{path}\"; ")).collect()
}

/// `min` and `max` are built in from Go 1.21 on, which LeetCode has and Debian 12 does not.
fn missing_builtins(code: &str, identity: &str) -> String {
    let is_missing = |(name, _): &(&str, &str)| {
        regex!(r"go1\.(18|19|20)\b").is_match(identity)
            && !pattern(&format!(r"(?m)^(func|var)\s+{name}\b")).is_match(code)
    };
    let define = |(name, better)| {
        format!(
            "\nfunc {name}[T ~int | ~int64 | ~uint8 | ~float64](a T, rest ...T) T {{ for _, b := range rest {{ if b {better} a {{ a = b }} }}; return a }}\n"
        )
    };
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
        .filter(|pair| pair[1].starts_with(['\t', ' ']) && pair[1].contains(STAGED))
        .map(|pair| {
            let function =
                pair[0].trim_start_matches("main.").rsplit_once('(').map_or(pair[0], |call| call.0);
            format!(
                "    in {function} at {}",
                pair[1].split_whitespace().next().unwrap_or_default()
            )
        });
    cause.chain(frames.take(10)).collect::<Vec<_>>().join("\n")
}
