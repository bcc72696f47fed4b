//! The build that C and C++ share: the sanitizers, the driver's object file and the headers.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use crate::solution::build::{Artifact, BuildError, Recipe, Tool, ToolSpec};
use crate::solution::code::{Source, Splice, encloses};
use crate::solution::language::errors::{ErrorFormat, USUAL_PATTERN};
use crate::solution::language::needs::Packages;
use crate::solution::language::{Job, Purpose, Runnable};
use crate::trouble::Trouble;

pub(crate) const ERRORS: ErrorFormat = ErrorFormat {
    patterns: &[
        USUAL_PATTERN,
        r"(?m)(?:(?<file>[^\s:]+):(?<line>\d+):\S* )?(?<message>(?:undefined reference to|multiple definition of|undefined symbol:) [^;\n]*)",
    ],
    ..ErrorFormat::USUAL
};
/// A header in angle brackets that has a dot or a folder in its name, or is one of Qt's.
pub(in crate::solution::language) const PACKAGES: Packages = Packages {
    sign: r"^#\s*include\s*<(?<name>Q[A-Z]\w+|[^>]*[./][^>]*)>.*\n.*(No such file|file not found)",
    standard: &[
        "bits/stdc++.h",
        "iostream.h",
        "math.h",
        "stdbool.h",
        "stdio.h",
        "stdlib.h",
        "string.h",
        "vector.h",
    ],
    remedy: "Install the development package that has this header.",
};
pub(crate) const UNSET_CELLS: (&str, &str) =
    ("markers-left", "An array from `malloc` or on the stack does not start as zeros.");
pub(crate) const STATIC_STATE: (&str, &str) =
    ("state-leak", "A `static` variable keeps its value between calls.");

/// A header is only precompiled for the very flags of the compile, so all steps get these.
const ALWAYS: &[&str] = &["-w", "-pthread", "-ftabstop=1"];
const CHECKED: &[&str] = &["-O0", "-D_GLIBCXX_ASSERTIONS"];
/// A fixed address keeps older AddressSanitizers from colliding with the executable on newer kernels.
const ADDRESSES: &[&str] = &["-fsanitize=address", "-fno-pie", "-no-pie"];
/// Without the second, some reads outside the board would go on and exit with 0.
const UNDEFINED: &[&str] = &["-fsanitize=undefined", "-fno-sanitize-recover=all"];
/// Makes a variable that was never set wrong every time, and not by luck.
const POISON: &[&str] = &["-ftrivial-auto-var-init=pattern"];
const SEARCHING: &[&str] = &["-DLJ_SEARCHING"];
const MEASURING: &[&str] = &["-O1", "-DLJ_MEASURING"];

/// One of the two languages.
pub(crate) struct Dialect {
    pub(crate) compiler: &'static ToolSpec,
    /// The flags for each language level, the newest first.
    pub(crate) levels: &'static [&'static [&'static str]],
    /// The flag for a level that is tried only on a file which the usual one refuses.
    pub(crate) second_level: Option<&'static str>,
    /// The headers that the solution gets for free, in the order in which they are tried. Each is
    /// `prelude.h` and any files that go with it.
    pub(crate) preludes: &'static [&'static [(&'static str, &'static str)]],
    /// The half of the driver that calls the solution.
    pub(crate) adapter: &'static str,
    /// What the compiler calls such a header, if it is worth precompiling.
    pub(crate) header_kind: Option<&'static str>,
}

pub(crate) fn includes(source: &Source) -> Vec<PathBuf> {
    source.texts("include").map(|quoted| quoted.trim().trim_matches('"').into()).collect()
}

/// Marks each definition under an `#if`, and sees which marks come out of the preprocessor.
pub(crate) fn inactive(job: &mut Job<'_, '_>, dialect: &Dialect) -> Vec<usize> {
    let (source, mark) = (job.source, |at: usize| format!("lj_active_{at}_"));
    let functions = source.outline.functions.iter().filter(|function| function.name != "main");
    let spans = functions
        .map(|function| &function.span)
        .chain(source.outline.scopes.iter().map(|scope| &scope.span));
    let is_conditional = |span: &&_| {
        source
            .facts
            .spans("kept")
            .any(|kept| source.at(kept).starts_with('#') && encloses(kept, span))
    };
    let mut starts: Vec<_> = spans.filter(is_conditional).map(|span| span.start).collect();
    if starts.is_empty() {
        return starts;
    }
    let marks = starts.iter().map(|&at| Splice::insert(at, mark(at) + " ")).collect();
    let preprocessed = job.tool(dialect.compiler).ok().and_then(|compiler| {
        let level = dialect.levels[dialect.levels.len() - 1];
        let args = level
            .iter()
            .chain(&["-E", "-P", "-o", "out"])
            .map(OsString::from)
            .chain([job.main.clone().into()]);
        let recipe = job.stage(marks, |_| Vec::new()).run(&compiler, args);
        fs::read(job.build(&recipe).ok()?.path().join("out")).ok()
    });
    // If that failed, the build will fail too, and say why.
    let preprocessed = preprocessed.as_deref().map(String::from_utf8_lossy);
    starts.retain(|&at| preprocessed.as_ref().is_some_and(|text| !text.contains(&mark(at))));
    starts
}

/// Builds the file with `splices` applied. `call` hands the function to the adapter, in a solution.
pub(crate) fn build(
    job: &mut Job<'_, '_>,
    dialect: &Dialect,
    mut splices: Vec<Splice>,
    call: Option<String>,
    adapt: fn(&Source) -> Vec<Splice>,
) -> Result<Runnable, BuildError> {
    let (compiler, source) = (job.tool(dialect.compiler)?, job.source);
    let (flags, driver) = driver_and_flags(job, &compiler, dialect)?;
    splices.extend(adapt(source));
    if let Some(call) = call {
        splices.extend(retire_main(source));
        splices.push(Splice::insert(source.text().len(), format!("\n\n{call}\n")));
    }
    let staged = job.stage(splices, |sibling| {
        let main = if sibling.is_imported { Vec::new() } else { retire_main(&sibling.source) };
        [adapt(&sibling.source), main].concat()
    });
    // The last try has no prelude: a file with includes of its own may use a name such as `y1`.
    let has_includes = source.texts("system").chain(source.texts("include")).next().is_some();
    let preludes = dialect.preludes.len() + usize::from(has_includes);
    let levels = 1 + usize::from(dialect.second_level.is_some());
    let build = job.first_that_builds(levels * preludes, |job, choice| {
        let mut args: Vec<OsString> = flags.iter().map(OsString::from).collect();
        args.extend(dialect.second_level.filter(|_| choice >= preludes).map(OsString::from));
        let mut recipe = staged.clone().reading(&driver);
        if let Some(files) = dialect.preludes.get(choice % preludes) {
            let prelude = prelude(job, &compiler, dialect, &flags, files)?;
            args.extend([
                "-I".into(),
                prelude.path().into(),
                "-include".into(),
                prelude.path().join("prelude.h").into(),
            ]);
            recipe = recipe.reading(&prelude);
        }
        if job.entry.is_some() {
            args.extend(["-include".into(), driver.path().join("adapter.h").into()]);
        }
        if job.is_searching() {
            let reports = ["load", "store"].map(|kind| {
                ["1", "4", "8", "_n"].map(|size| format!("-Wl,--wrap=__asan_report_{kind}{size}"))
            });
            args.extend(reports.as_flattened().iter().map(OsString::from));
        }
        args.extend(job.units(|sibling| !sibling.is_imported).into_iter().map(OsString::from));
        args.extend([
            driver.path().join("driver.o").into(),
            "-o".into(),
            "program".into(),
            "-lm".into(),
        ]);
        Ok(recipe.run(&compiler, args))
    })?;
    Ok(Runnable {
        argv: vec![build.path().join("program").into()],
        tool: compiler,
        builds: vec![build],
    })
}

/// Renames `main`, so that the driver's can run.
fn retire_main(source: &Source) -> Vec<Splice> {
    let mains = source.facts.tokens.iter().filter(|token| source.at(token) == "main");
    mains.map(|main| Splice::replace(main, "main_")).collect()
}

fn prelude(
    job: &mut Job<'_, '_>,
    compiler: &Tool,
    dialect: &Dialect,
    flags: &[&str],
    files: &[(&str, &str)],
) -> Result<Artifact, Trouble> {
    let recipe =
        files.iter().fold(Recipe::default(), |recipe, (name, text)| recipe.file(name, *text));
    let Some(kind) = dialect.header_kind else { return job.build_own(&recipe) };
    let precompile = ["-c", "-x", kind, "prelude.h", "-o", "prelude.h.gch"];
    job.build_own(&recipe.run(compiler, flags.iter().chain(&precompile)))
}

/// Finds the newest language level and the strictest checks with which this compiler makes a
/// program that runs, and builds the driver.
fn driver_and_flags(
    job: &mut Job<'_, '_>,
    compiler: &Tool,
    dialect: &Dialect,
) -> Result<(Vec<&'static str>, Artifact), Trouble> {
    let checks: &[&[&[&str]]] = match job.purpose {
        Purpose::Measure => &[&[MEASURING]],
        // These compile several times faster. What they miss is caught when a fix is confirmed.
        Purpose::Search { .. } => &[
            &[CHECKED, ADDRESSES, POISON, SEARCHING],
            &[CHECKED, ADDRESSES, SEARCHING],
            &[CHECKED],
        ],
        Purpose::Judge | Purpose::Lenient => &[
            &[CHECKED, ADDRESSES, UNDEFINED, POISON, &["-g1"]],
            &[CHECKED, ADDRESSES, UNDEFINED, &["-g1"]],
            &[CHECKED, &["-g1"]],
        ],
    };
    let probe = format!("probe.{}", job.source.syntax.extensions[0]);
    let mut refusal = String::new();
    for flags in checks.iter().flat_map(|checks| {
        dialect.levels.iter().map(|level| [ALWAYS, level, &checks.concat()].concat())
    }) {
        let defines = flags.iter().filter(|flag| flag.starts_with("-D"));
        // The probe comes first, so that flags which this compiler does not know are refused at once.
        let recipe = Recipe::default()
            .file("driver.c", include_str!("native.c"))
            .file("adapter.h", dialect.adapter)
            .file(&probe, "int main(void) { return 0; }\n")
            .run(compiler, flags.iter().chain(&["-c", &*probe, "-o", "probe.o"]))
            .run(
                compiler,
                ["-x", "c", "-O1", "-U_FORTIFY_SOURCE", "-fPIC", "-c", "driver.c"]
                    .iter()
                    .chain(defines),
            )
            .run(compiler, flags.iter().chain(&["driver.o", "probe.o", "-o", "probe"]))
            .run_own("probe");
        match job.build(&recipe) {
            Ok(driver) => {
                if !job.is_measuring() && !flags.contains(&ADDRESSES[0]) {
                    let warning = "this compiler has no working sanitizers, so a read outside the board may go unnoticed";
                    job.session.warnings.insert(warning.into());
                }
                return Ok((flags, driver));
            }
            Err(BuildError::Refused(output)) => refusal = output,
            Err(BuildError::Stopped(trouble)) => return Err(Trouble::judge(trouble.message)),
        }
    }
    Err(job.broken_toolchain(&refusal))
}
