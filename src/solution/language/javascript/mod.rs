//! JavaScript. TypeScript shares all but the first step of its build.

pub(super) mod forms;
pub(super) mod needs;
pub(super) mod roles;
mod scripts;
pub(super) mod spelling;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{ErrorFormat, Job, Language, Runnable, Runtime, Scale};
use crate::solution::build::{Artifact, BuildError, Recipe, Tool, ToolSpec};
use crate::solution::code::{
    Function, Node, Query, Role, Sibling, Source, Span, Splice, Syntax, Typing,
};

const DRIVER: &str = "lj_driver.cjs";
pub(super) const OUTLINE: &str = include_str!("outline.scm");

pub(super) static JAVASCRIPT: Language = Language {
    name: "javascript",
    label: "JavaScript",
    syntax: Syntax {
        outline: Query::new(
            tree_sitter_javascript::LANGUAGE,
            &[OUTLINE, include_str!("scripts.scm")],
        ),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Untyped,
        entry_name: "gameOfLife",
        extensions: &["js", "mjs", "cjs"],
        includable: &[],
        imports,
    },
    usual: "var gameOfLife = function(board)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.js"),
    interpreter: Some(&NODE),
    inactive: |_| Vec::new(),
    build,
    needs: needs::NEEDS,
    errors: ErrorFormat {
        // The column is given by a mark under a quote of the line.
        patterns: &[
            r"(?m)^(?:file://)?(?<file>[^:\n]+):(?<line>\d+)\n.*\n(?:(?<margin>[ \t]*)\^+)?.*\n+(?<message>\w*Error: .*)",
        ],
        ..ErrorFormat::USUAL
    },
    runtime: RUNTIME,
    scale: SCALE,
    spelling: &spelling::SPELLING,
    advice: ADVICE,
};

pub(super) const RUNTIME: Runtime = Runtime {
    crash: r"(?m)^(\w*Error\b|FATAL ERROR|<--- Last few GCs)",
    undefined: Some(
        r"^ReferenceError: (\w+) is not defined|^TypeError: (?:\S+\.)?(\w+) is not a function",
    ),
    ..Runtime::PLAIN
};

pub(super) const SCALE: Scale =
    Scale { side: 256, length: 16_384, shortest: 768, noise: 1 << 10, slack: 192 << 10 };

pub(super) const ADVICE: &[(&str, &str)] = &[
    ("aliased-rows", "`Array(m).fill(row)` repeats one row m times."),
    ("markers-left", "`Array(n)` does not start as zeros."),
    ("not-simultaneous", "`[...board]` and `board.slice()` share their rows with the board."),
];

pub(super) static NODE: ToolSpec = ToolSpec {
    name: "Node.js",
    variable: "NODE",
    home: None,
    programs: &["node", "nodejs"],
    source: "on Debian: apt install nodejs",
    inspect: |node| {
        node.ask(&["-p", "process.execPath + '\\n' + process.version"])?;
        node.skip_to(node.said(0).into());
        // Node stops if it may not read its OpenSSL settings, and no solution needs them.
        node.env.push(("OPENSSL_CONF".into(), "/dev/null".into()));
        if let Some(packages) = env::var_os("NODE_PATH") {
            node.homes.extend(env::split_paths(&packages).filter(|folder| folder.is_absolute()));
            node.env.push(("NODE_PATH".into(), packages));
        }
        let said = node.said(1).to_owned();
        node.note_version("Node.js", &said, "17"..="22")
    },
};

/// The paths and packages that a file asks for.
pub(super) fn asked_for(source: &Source) -> impl Iterator<Item = &str> {
    source.texts("import").map(|quoted| quoted.trim_matches(['\'', '"']))
}

pub(super) fn imports(source: &Source) -> Vec<PathBuf> {
    let endings = ["", ".js", ".ts", "/index.js", "/index.ts"];
    let local = asked_for(source).filter(|name| name.starts_with('.'));
    local.flat_map(|path| endings.map(|ending| format!("{path}{ending}").into())).collect()
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let node = job.tool(&NODE)?;
    let kind =
        if job.source.facts.spans("module").next().is_some() { "module" } else { "commonjs" };
    let recipe = stage(job).file("package.json", format!(r#"{{"type": "{kind}"}}"#));
    let build = job.build(&recipe.run(&node, ["--check".as_ref(), job.main.as_os_str()]))?;
    Ok(runnable(job, node, build, &job.main, kind))
}

/// The copy, with a first statement that hands the function to the driver, and the driver.
pub(super) fn stage(job: &mut Job<'_, '_>) -> Recipe {
    let source = job.source;
    let mut splices: Vec<_> = source.blank_all("interpreter").collect();
    if let Some(entry) = job.entry {
        let (name, scope) = (&entry.name, entry.scope("."));
        let lookup = match entry.owners.is_empty() {
            _ if entry.is_alias => "[]".into(),
            true => format!("[{{ {name} }}, '{name}']"),
            false => format!("[{scope}, '{name}']"),
        };
        let strict = scripts::strictness(source);
        let scripts = scripts::loading(&job.siblings);
        let first = format!("{strict}globalThis.ljEntry = () => {lookup}; {scripts}");
        splices.push(Splice::insert(0, first));
        // Where the grammar is unsure of the statements, the compiler is to see them as they are.
        if source.facts.errors.is_empty() {
            splices.extend(without_demo(source, job.step.unwrap_or(entry)));
        }
    }
    let has_stand_ins = job.file.has_own_form && job.entry.is_some();
    let imports =
        |source: &Source| if has_stand_ins { required_libraries(source) } else { Vec::new() };
    splices.extend(imports(source));
    let for_sibling = |sibling: &Sibling| match sibling.is_imported {
        true => imports(&sibling.source),
        false => scripts::sharing(&sibling.source),
    };
    job.stage(splices, for_sibling).file(DRIVER, include_str!("driver.cjs"))
}

/// Turns each `import` of a package into a `require`, for which the driver can give a stand-in.
fn required_libraries(source: &Source) -> Vec<Splice> {
    let required = |span: &Span| {
        let import = source.root().covering(span);
        let package = format!("ljRequire({})", import.field(&["source"])?.text());
        let names = import.walk().filter(|it| {
            it.is(Role::Name) && it.parent().and_then(Node::last) == Some(*it)
                || it.is(Role::Name) && it.parent() == import.first()
        });
        let declare = |name: Node<'_>| {
            let value = match name.parent().and_then(|it| it.field(&["name"])) {
                Some(member) => format!("{package}.{}", member.text()),
                None => format!("({package}.default ?? {package})"),
            };
            format!("const {} = {value}; ", name.text())
        };
        let blank = Splice::blank(source.text(), span);
        Some(Splice::replace(span, names.map(declare).collect::<String>() + &blank.text))
    };
    source.facts.spans("library").filter_map(required).collect()
}

/// Lets each top-level statement fail by itself, and stops one that calls the function.
fn without_demo(source: &Source, entry: &Function) -> Vec<Splice> {
    let around = |capture, before: &'static str, after: &'static str| {
        source.facts.spans(capture).flat_map(move |span| {
            [Splice::insert(span.start, before), Splice::insert(span.end, after)]
        })
    };
    let stop = entry.body.iter().flat_map(|body| {
        match source.at(body).strip_prefix('{').map(str::trim_start) {
            // A function that asks to be strict has to do so first.
            Some(code) if code.trim_start_matches(['\'', '"']).starts_with("use strict") => {
                vec![Splice::insert(body.start + 1, "'use strict'; ljStop();")]
            }
            Some(_) => vec![Splice::insert(body.start + 1, "ljStop();")],
            None => vec![Splice::insert(body.start, "(ljStop(), "), Splice::insert(body.end, ")")],
        }
    });
    stop.chain(around("initial", "ljTry(() => (", "))"))
        .chain(around("step", "try { ", " } catch (ljError) { ljSkip(ljError) }"))
        .collect()
}

/// `main` is the file to load, and `kind` says whether it is a "module" or "commonjs".
pub(super) fn runnable(
    job: &Job<'_, '_>,
    node: Tool,
    build: Artifact,
    main: &Path,
    kind: &str,
) -> Runnable {
    let mut argv = node.command(["--enable-source-maps"]);
    if job.is_measuring() {
        // Without these, compiled code and half-used pages would come and go between readings.
        let flags = [
            "--expose-gc",
            "--jitless",
            "--no-inline-new",
            "--no-lazy-feedback-allocation",
            "--no-flush-bytecode",
            "--single-threaded",
        ];
        argv.extend(flags.map(OsString::from));
    }
    let main = build.path().join(main).into();
    match job.entry {
        Some(entry) => {
            let is_earlier =
                |other: &Function| other.at < entry.at && other.full_name() == entry.full_name();
            // A declared function has its value before any statement runs.
            let replaces = !job.source.at(&entry.span).starts_with("function")
                && job.source.outline.functions.iter().any(is_earlier);
            let line = if replaces { job.source.document.line_number(entry.at) } else { 0 };
            argv.extend([
                build.path().join(DRIVER).into(),
                main,
                kind.into(),
                line.to_string().into(),
            ]);
        }
        None => argv.push(main),
    }
    Runnable { argv, tool: node, builds: vec![build] }
}
