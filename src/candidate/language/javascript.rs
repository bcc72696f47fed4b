//! JavaScript, and TypeScript, which esbuild turns into it.

use std::ffi::OsString;
use std::path::PathBuf;

use super::entry::{DEFAULT_EXPORT, Owner};
use super::labels::own_frames;
use super::mask::{Syntax, blank};
use super::outline::blocks;
use super::{Definition, Job, Language, Runnable, Scale, captured, regex};
use crate::candidate::Trouble;
use crate::candidate::build::{Recipe, Tool, specs};

const DRIVER: &str = "lj_driver.cjs";
/// Comes before a function that has its value before any statement runs.
const HOISTED: &str = "function";

pub(super) static JAVASCRIPT: Language = BASE;

pub(super) static TYPESCRIPT: Language = Language {
    name: "typescript",
    label: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    interpreter: None,
    sign: r":\s*number\b|<number>",
    usual: "function gameOfLife(board: number[][]): void",
    build: build_typescript,
    ..BASE
};

const BASE: Language = Language {
    name: "javascript",
    label: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    interpreter: Some("node"),
    sign: r"\bfunction\b|=>|\bconsole\.log\b|\b(let|var) \w+ =",
    syntax: Syntax::JavaScript,
    usual: "var gameOfLife = function(board)",
    definitions,
    has_main: |code| regex!(r"\bconsole\.log\b|\bstdout\b|\bwrite(File)?Sync\b").is_match(code),
    includes,
    build: build_javascript,
    environment: |_| Vec::new(),
    crash: r"(?m)^(\w*Error\b|FATAL ERROR|<--- Last few GCs)",
    tidy: |report| own_frames(report, |line| line.trim_start().starts_with("at ")),
    hint: |_, _| None,
    scale: Scale { side: 256, length: 16_384, shortest: 768, noise: 1 << 10, slack: 192 << 10 },
};

/// Functions have many forms here, so this takes each name that is given one, at the top level
/// or directly inside a class or an object.
fn definitions(code: &str) -> Vec<Definition> {
    let pattern = regex!(concat!(
        r"\bfunction\s+(?P<declared>[\w$]+)",
        r"|(?P<whole>\bexport\s+default|\bmodule\.exports\s*=)\s*(?:function\s*\(|\(|[\w$]+\s*(?:=>|;|\n|$))",
        r"|(?P<path>(?:[\w$]+\.)*)(?P<given>[\w$]+)\s*(?::[^=;{}\n]*(?:=>[^=;{}\n]*)?)?[=:]\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|[\w$]+)\s*(?::[^=;{}]*)?=>)",
        r"|(?P<method>[\w$]+)\s*\([^()]*\)\s*(?::[^=;{}()]*)?\{",
    ));
    let blocks = blocks(code);
    let holder = |at: usize| {
        let mut around = blocks.iter().filter(|block| {
            (block.span.start + block.header.len() + 1..block.span.end).contains(&at)
        });
        match (around.next(), around.next()) {
            (None, _) => Some(""),
            (Some(block), None) => {
                let found = regex!(
                    r"(?:\b(?:class|namespace)\s+([\w$]+)[^()=]*|([\w$.]+)\s*=\s*(?:class\s*)?)$"
                )
                .captures(block.header)?;
                Some(found.get(1).or(found.get(2))?.as_str())
            }
            _ => None,
        }
    };
    let define = |found: regex_lite::Captures<'_>| {
        let name = ["declared", "whole", "given", "method"]
            .into_iter()
            .find_map(|group| found.name(group))?;
        let path = found
            .name("path")
            .map_or("", |path| path.as_str().trim_end_matches('.').trim_end_matches(".prototype"));
        let owner = Some(holder(name.start())?).filter(|owner| !owner.is_empty()).unwrap_or(path);
        if found.name("method").is_some() && owner.is_empty() {
            return None;
        }
        let is_default = found.name("whole").is_some();
        Some(Definition {
            name: if is_default { DEFAULT_EXPORT } else { name.as_str() }.into(),
            at: name.start(),
            before: found.name("declared").map_or("", |_| HOISTED).into(),
            owners: (!owner.is_empty())
                .then(|| Owner { name: owner.into(), ..Owner::default() })
                .into_iter()
                .collect(),
            ..Definition::default()
        })
    };
    let mut definitions: Vec<_> =
        pattern.captures_iter(code).take(1000).filter_map(define).collect();
    let named_default = regex!(r"\bexport\s+default\s+function\s+[\w$]").find(code);
    definitions.extend(named_default.map(|found| Definition {
        name: DEFAULT_EXPORT.into(),
        at: found.start(),
        ..Definition::default()
    }));
    definitions
}

/// The paths and packages that a file asks for.
fn imports(text: &str) -> impl Iterator<Item = &str> {
    captured(
        regex!(r#"(?:\bfrom|\bimport|\brequire\s*\()\s*['"](\.[^'"\n]*|[\w@][\w@/.-]*)['"]"#),
        text,
    )
}

fn includes(text: &str) -> Vec<String> {
    imports(text)
        .filter(|name| name.starts_with('.'))
        .flat_map(|path| {
            ["", ".js", ".ts", "/index.js", "/index.ts"].map(|end| format!("{path}{end}"))
        })
        .collect()
}

/// The text with a first statement that hands the function to the driver. It comes first so that
/// it has run even if the file's own tests then throw.
fn with_hook(job: &mut Job<'_, '_>) -> String {
    let mut text = job.source.text.clone();
    if text.starts_with("#!") {
        let end = text.find('\n').unwrap_or(text.len());
        blank(&mut text, 0..end);
    }
    let Some(entry) = job.entry() else { return text };
    let name = &entry.name;
    let lookup = match entry.owners.first() {
        Some(owner) => format!("[{}, '{name}']", owner.name),
        None if name == DEFAULT_EXPORT => "[]".into(),
        None => format!("[{{ {name} }}, '{name}']"),
    };
    let first_code = job.source.code.len() - job.source.code.trim_start().len();
    let is_strict =
        regex!(r#"(?m)^\s*['"]use strict['"]"#).is_match(&job.source.text[..first_code]);
    job.prefix(
        &mut text,
        format!(
            "{}globalThis.ljEntry = () => {lookup}; ",
            if is_strict { "'use strict'; " } else { "" }
        ),
    );
    text
}

fn build_javascript(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let node = job.tool(&specs::NODE)?;
    let is_module = regex!(r"(?m)(^|[;}])\s*(export\b|import\s*[^\s(])").is_match(&job.source.code);
    let kind = if is_module { "module" } else { "commonjs" };
    let text = with_hook(job);
    let recipe = job.stage(&text).file("package.json", format!(r#"{{"type": "{kind}"}}"#));
    let recipe = recipe.run(&node, ["--check".as_ref(), job.main.as_os_str()]);
    let main = job.main.clone();
    finish(job, node, recipe, main, kind).map_err(|mut trouble| {
        trouble
            .message
            .truncate(trouble.message.find("\n    at ").unwrap_or(trouble.message.len()));
        trouble
    })
}

fn build_typescript(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let (node, mut esbuild) = (job.tool(&specs::NODE)?, job.tool(&specs::ESBUILD)?);
    // The esbuild of npm starts as a Node script.
    esbuild.homes.extend(node.homes.iter().cloned());
    let options = [
        "--bundle",
        "--platform=node",
        "--format=cjs",
        "--target=node16",
        "--tree-shaking=false",
        "--sourcemap=inline",
        "--log-level=error",
        "--tsconfig=tsconfig.json",
        "--outfile=bundle.cjs",
    ];
    let text = with_hook(job);
    // Packages are left to the driver, which puts off a missing one until it is used.
    let packages = imports(&text).filter(|name| !name.starts_with('.'));
    let packages = packages.map(|name| format!("--external:{name}").into());
    let args =
        options.map(OsString::from).into_iter().chain(packages).chain([job.main.clone().into()]);
    let recipe =
        job.stage(&text).file("tsconfig.json", "{}").file("package.json", "{}").run(&esbuild, args);
    finish(job, node, recipe, "bundle.cjs".into(), "commonjs")
}

fn finish(
    job: &mut Job<'_, '_>,
    node: Tool,
    recipe: Recipe,
    main: PathBuf,
    kind: &str,
) -> Result<Runnable, Trouble> {
    let build = job.build(recipe.file(DRIVER, include_str!("drivers/driver.cjs")))?;
    let mut argv = node.command(["--enable-source-maps"]);
    if job.is_measuring() {
        // Without these, compiled code and half-used pages would come and go between readings.
        argv.extend(
            [
                "--expose-gc",
                "--jitless",
                "--no-inline-new",
                "--no-lazy-feedback-allocation",
                "--no-flush-bytecode",
                "--single-threaded",
            ]
            .map(OsString::from),
        );
    }
    let main = build.path().join(main).into();
    match job.entry() {
        Some(entry) => {
            let is_earlier =
                |other: &Definition| other.at < entry.at && other.full_name() == entry.full_name();
            let replaces = entry.before != HOISTED && job.source.definitions.iter().any(is_earlier);
            let line = if replaces { job.entry_line() } else { 0 }.to_string();
            argv.extend([build.path().join(DRIVER).into(), main, kind.into(), line.into()])
        }
        None => argv.push(main),
    }
    Ok(Runnable { argv, tool: node, builds: vec![build] })
}
