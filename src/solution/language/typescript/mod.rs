//! TypeScript, which esbuild turns into JavaScript. Its types are not checked.

mod spelling;

use std::ffi::OsString;

use super::{ErrorFormat, Job, Language, Runnable, javascript};
use crate::solution::build::{BuildError, ToolSpec};
use crate::solution::code::{Query, Syntax, Typing};

pub(super) static TYPESCRIPT: Language = Language {
    name: "typescript",
    label: "TypeScript",
    syntax: Syntax {
        outline: Query::new(
            tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            &[javascript::OUTLINE, include_str!("outline.scm")],
        ),
        roles: &[super::roles::ROLES, javascript::roles::ROLES],
        typing: Typing::Untyped,
        entry_name: "gameOfLife",
        extensions: &["ts", "mts", "cts", "tsx"],
        includable: &["js", "mjs", "cjs"],
        imports: javascript::imports,
    },
    usual: "function gameOfLife(board: number[][]): void",
    templates: &javascript::forms::TEMPLATES,
    starter: include_str!("starter.ts"),
    interpreter: None,
    inactive: |_| Vec::new(),
    build,
    needs: javascript::needs::NEEDS,
    errors: ErrorFormat {
        patterns: &[
            r"\[ERROR\] (?<message>.*)\n\n\s*(?<file>[^:\n]+):(?<line>\d+):(?<column>\d+):",
        ],
        first_column: 0,
    },
    runtime: javascript::RUNTIME,
    scale: javascript::SCALE,
    spelling: &spelling::SPELLING,
    advice: javascript::ADVICE,
};

static ESBUILD: ToolSpec = ToolSpec {
    name: "esbuild",
    variable: "ESBUILD",
    home: None,
    programs: &["esbuild"],
    source: "on Debian: apt install esbuild",
    inspect: |esbuild| esbuild.ask(&["--version"]),
};

const OPTIONS: [&str; 10] = [
    "--bundle",
    "--platform=node",
    "--format=cjs",
    "--target=node16",
    "--tree-shaking=false",
    "--sourcemap=inline",
    "--log-level=error",
    "--log-limit=0",
    "--tsconfig=tsconfig.json",
    "--outfile=bundle.cjs",
];

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let (node, esbuild) = (job.tool(&javascript::NODE)?, job.tool(&ESBUILD)?);
    // Packages are left to the driver, which puts off a missing one until it is used.
    let packages = javascript::asked_for(job.source).filter(|name| !name.starts_with('.'));
    let packages = packages.map(|name| format!("--external:{name}").into());
    // The copy is a `.ts` file, whatever the author's is.
    let has_markup = job.source.document.path.extension().is_some_and(|it| it == "tsx");
    let options = OPTIONS.into_iter().chain(has_markup.then_some("--loader:.ts=tsx"));
    let args = options.map(OsString::from).chain(packages).chain([job.main.clone().into()]);
    let recipe = javascript::stage(job).file("tsconfig.json", "{}").file("package.json", "{}");
    // The esbuild of npm starts as a Node script.
    let build = job.build(&recipe.run(&esbuild, args).using(&node))?;
    Ok(javascript::runnable(job, node, build, "bundle.cjs".as_ref(), "commonjs"))
}
