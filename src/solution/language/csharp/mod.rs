//! C#. The SDK's compiler is called directly, which needs no project and no restore.

mod forms;
mod roles;
mod spelling;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::needs::{Needs, ONLY_STANDARD, Packages};
use super::{ErrorFormat, Job, Language, Runnable, Runtime, Scale};
use crate::solution::build::{BuildError, Tool, ToolSpec};
use crate::solution::code::{Function, Query, Splice, Syntax, Typing};
use crate::text::regex;

/// The class that a bare method is put in.
const WRAPPER: &str = "LjBare";
/// What LeetCode imports for a solution.
const USINGS: [&str; 7] =
    ["", ".Collections", ".Collections.Generic", ".IO", ".Linq", ".Text", ".Threading.Tasks"];

pub(super) static CSHARP: Language = Language {
    name: "csharp",
    label: "C#",
    syntax: Syntax {
        outline: Query::new(tree_sitter_c_sharp::LANGUAGE, &[include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Typed,
        entry_name: "GameOfLife",
        extensions: &["cs"],
        includable: &[],
        imports: |_| Vec::new(),
    },
    usual: "public void GameOfLife(int[][] board)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.cs"),
    interpreter: None,
    inactive: |_| Vec::new(),
    build,
    needs: Needs {
        toolchain: &DOTNET,
        features: &[],
        binds_late: false,
        packages: Some(Packages {
            sign: r"^using (?<name>[\w.]+);.*\n.*could not be found",
            standard: &["System"],
            remedy: ONLY_STANDARD,
        }),
    },
    errors: ErrorFormat {
        patterns: &[
            r"(?m)^(?:(?<file>[^(\n]+)\((?<line>\d+),(?<column>\d+)\): )?error CS\d+: (?<message>.*)",
        ],
        ..ErrorFormat::USUAL
    },
    runtime: Runtime {
        crash: r"(?m)^(Unhandled exception\. |Stack overflow|System\.[\w.]*Exception\b)",
        tidy: |report| regex!(r":line (\d+)").replace_all(report, ":$1").into_owned(),
        has_space_gauge: false,
        ..Runtime::PLAIN
    },
    scale: Scale::USUAL,
    spelling: &spelling::SPELLING,
    advice: &[
        ("not-simultaneous", "`board.Clone()` shares its rows with the board."),
        ("state-leak", "A `static` variable keeps its value between calls."),
    ],
};

static DOTNET: ToolSpec = ToolSpec {
    name: "the .NET SDK, 8 or later",
    variable: "DOTNET",
    home: Some(("DOTNET_ROOT", "dotnet")),
    programs: &["dotnet"],
    source: "dotnet-sdk, from Microsoft or conda-forge",
    inspect,
};

fn inspect(dotnet: &mut Tool) -> Result<(), String> {
    // Its lines are like `8.0.100 [/usr/lib/dotnet/sdk]`, the newest last.
    dotnet.ask(&["--list-sdks"])?;
    let root = sdk(dotnet)
        .and_then(|sdk| Some(sdk.parent()?.parent()?.to_owned()))
        .ok_or("dotnet has no SDK")?;
    dotnet.skip_to(root.join("dotnet"));
    // A conda environment keeps the libraries that it links with one folder up.
    dotnet.homes = ["host", "sdk", "shared", "packs"].map(|part| root.join(part)).into();
    dotnet.homes.extend(root.parent().filter(|parent| parent.ends_with("lib")).map(Into::into));
    let settings = [
        // The first two would need a socket and a huge file, which the sandbox refuses.
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_EnableWriteXorExecute", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ("DOTNET_gcServer", "0"),
        ("DOTNET_gcConcurrent", "0"),
        // 16 MB. By default garbage may grow with the CPU's cache, and so past the memory limit.
        ("DOTNET_GCgen0size", "1000000"),
        ("DOTNET_TieredPGO", "0"),
    ];
    dotnet.env = settings.map(|(name, value)| (name.into(), value.into())).into();
    let newest = dotnet.reply.lines().last().unwrap_or_default().to_owned();
    dotnet.note_version(".NET", &newest, "0"..="9")
}

fn sdk(dotnet: &Tool) -> Option<PathBuf> {
    let (version, folder) = dotnet.reply.lines().last()?.split_once(" [")?;
    Some(Path::new(folder.strip_suffix(']')?).join(version))
}

/// The `System` libraries of the newest runtime, and that runtime's version.
fn libraries(dotnet: &Tool) -> Option<(Vec<PathBuf>, String)> {
    let list = |folder: &Path| {
        Some(
            fs::read_dir(folder)
                .ok()?
                .flatten()
                .map(|entry| entry.file_name().to_string_lossy().into_owned()),
        )
    };
    let runtimes = sdk(dotnet)?.parent()?.with_file_name("shared/Microsoft.NETCore.App");
    let version = list(&runtimes)?.max_by_key(|name| {
        name.split('.').map(|part| part.parse().ok()).collect::<Vec<Option<u32>>>()
    })?;
    let folder = runtimes.join(&version);
    let is_wanted = regex!(
        r"^System\.(Private\.CoreLib|Runtime(\.Numerics)?|Collections.*|Console|Linq.*|Memory|Numerics.*|Text.*|Threading.*|Drawing.*)\.dll$"
    );
    let mut paths: Vec<_> = list(&folder)?
        .filter(|name| is_wanted.is_match(name))
        .map(|name| folder.join(name))
        .collect();
    paths.sort();
    Some((paths, version))
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let dotnet = job.tool(&DOTNET)?;
    let (sdk, (libraries, version)) = sdk(&dotnet)
        .zip(libraries(&dotnet))
        .ok_or_else(|| job.broken_toolchain("it has no runtime"))?;
    let mut args: Vec<OsString> = vec![sdk.join("Roslyn/bincore/csc.dll").into()];
    args.extend(
        [
            "-nologo",
            "-noconfig",
            "-warn:0",
            "-unsafe",
            "-debug:embedded",
            "-out:program.dll",
            "lj_usings.cs",
        ]
        .map(Into::into),
    );
    args.extend(libraries.iter().map(|path| format!("-r:{}", path.display()).into()));
    args.extend(job.units(|_| true).into_iter().map(OsString::from));
    let mut splices = job.entry.map(|entry| adapt(job, entry)).unwrap_or_default();
    splices.extend(blank_app_settings(job.source.text()));
    let runtime = format!(
        r#"{{"runtimeOptions": {{"framework": {{"name": "Microsoft.NETCore.App", "version": "{version}"}}}}}}"#
    );
    let mut recipe = job
        .stage(splices, |sibling| sibling.source.blank_all("top-level").collect())
        .file("lj_usings.cs", USINGS.map(|name| format!("global using System{name};\n")).concat())
        .file("program.runtimeconfig.json", runtime);
    if job.entry.is_some() {
        recipe = recipe.file("lj_driver.cs", include_str!("driver.cs"));
        args.extend(["lj_driver.cs", "-main:LjDriver"].map(Into::into));
    }
    let build = job.build(&recipe.run(&dotnet, args))?;
    let mut argv = dotnet.command([build.path().join("program.dll")]);
    if let Some(entry) = job.entry {
        let class = if entry.owners.is_empty() { WRAPPER.into() } else { entry.scope(".") };
        argv.extend([class.into(), (&entry.name).into()]);
    }
    Ok(Runnable { argv, tool: dotnet, builds: vec![build] })
}

/// The `#!` and `#:` lines of a one-file app are for `dotnet run`, and the compiler refuses them.
fn blank_app_settings(text: &str) -> impl Iterator<Item = Splice> {
    regex!(r"(?m)^#[!:].*").find_iter(text).map(|line| Splice::blank(text, &line.range()))
}

/// Leaves out tests and top-level statements, and gives bare methods a class.
fn adapt(job: &Job<'_, '_>, entry: &Function) -> Vec<Splice> {
    let (source, mut splices) = (job.source, job.blank_namesakes(entry));
    let is_bare = entry.owners.is_empty();
    // What looks like statements beside a bare method of LeetCode's may be its fields.
    let has_statements = source.has_main() || job.file.has_own_form;
    let is_kept = |span: &&_| {
        is_bare && (source.facts.spans("bare").any(|method| method == *span) || !has_statements)
    };
    // A step among top-level statements may use their variables.
    let fields: Vec<_> =
        source.facts.spans("bare-field").filter(|_| is_bare && job.adapter().is_some()).collect();
    let unwanted = source
        .facts
        .spans("top-level")
        .filter(|span| !is_kept(span) && !fields.contains(span))
        .chain(source.facts.spans("test"));
    splices.extend(
        unwanted
            .filter(|span| !span.contains(&entry.at))
            .filter_map(|span| source.blank_if_sound(span)),
    );
    if is_bare {
        let start = source.facts.spans("using").map(|line| line.end).max().unwrap_or(0);
        splices.extend([
            Splice::insert(start, format!("class {WRAPPER} {{ ")),
            Splice::insert(source.text().len(), "\n}"),
        ]);
        splices.extend(fields.iter().map(|field| Splice::insert(field.start, "static ")));
    }
    splices
}
