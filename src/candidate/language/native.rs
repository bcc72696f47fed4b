//! What C and C++ share: the sanitizers, the driver's object file, and reading crash reports.

use std::ffi::OsString;

use super::outline::functions;
use super::{Conditions, Definition, Job, Runnable, STAGED, Scale, captured, regex};
use crate::candidate::build::{Entry, Recipe, Tool};
use crate::candidate::{Fault, Trouble};

/// Without the last two, some reads outside the board would go on and exit with 0. A fixed address
/// keeps older AddressSanitizers from colliding with the executable on newer kernels.
const SANITIZERS: &[&str] = &[
    "-O0",
    "-g1",
    "-fno-pie",
    "-no-pie",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Makes a variable that was never set wrong every time, and not by luck.
const POISON: &str = "-ftrivial-auto-var-init=pattern";
const PLAIN: &[&str] = &["-O0", "-g1", "-D_GLIBCXX_ASSERTIONS"];
const MEASURING: &[&str] = &["-O1", "-DLJ_MEASURING"];

pub(super) const SCALE: Scale =
    Scale { side: 512, length: 65_536, shortest: 4096, noise: 512, slack: 128 << 10 };
pub(super) const CRASH: &str = r"(?m)(=+\n)?==\d+==ERROR|AddressSanitizer:DEADLYSIGNAL|\S*:\d+:\d+: runtime error|terminate called|/\S+:\d+: .*Assertion|program: .*Assertion";

/// One of the two languages.
pub(super) struct Dialect {
    pub(super) compiler: Tool,
    pub(super) flags: &'static [&'static str],
    /// The header that the solution gets for free, and the driver's half that calls it.
    pub(super) prelude: &'static str,
    pub(super) adapter: &'static str,
    pub(super) precompile: bool,
}

pub(super) fn definitions(code: &str) -> Vec<Definition> {
    functions(code, regex!(r"(?P<name>\w+)\s*\((?P<params>[^()]*)\)[^()]*$"))
}

pub(super) fn has_main(code: &str) -> bool {
    definitions(code).iter().any(Definition::is_main)
}

pub(super) fn includes(text: &str) -> Vec<String> {
    captured(regex!(r#"(?m)^\s*#\s*(?:include|define\s+\w+)\s*"([^"\n]+)""#), text)
        .map(str::to_owned)
        .collect()
}

pub(super) fn environment(conditions: Conditions) -> Vec<(&'static str, String)> {
    // Naming the frames takes far longer than the crash.
    let symbolize = u8::from(conditions.detailed);
    let sanitizers = vec![
        ("ASAN_OPTIONS", format!("symbolize={symbolize}")),
        ("UBSAN_OPTIONS", format!("symbolize={symbolize}:print_stacktrace={symbolize}")),
    ];
    [sanitizers, steady_heap(conditions)].concat()
}

/// The space gauge counts newly touched pages, so freed memory must not go back to the system.
pub(super) fn steady_heap(conditions: Conditions) -> Vec<(&'static str, String)> {
    let settings = "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000";
    conditions.gauges_space.then(|| ("GLIBC_TUNABLES", settings.into())).into_iter().collect()
}

/// Builds `text`. `call` is the line that hands the function to the adapter, if it is a solution.
pub(super) fn build(
    job: &mut Job<'_, '_>,
    dialect: &Dialect,
    text: &str,
    call: Option<String>,
) -> Result<Runnable, Trouble> {
    let compiler = &dialect.compiler;
    let (mut flags, driver) = driver_and_flags(job, compiler)?;
    flags.extend(dialect.flags.iter().chain(&["-w"]));
    let mut headers =
        Recipe::default().file("prelude.h", dialect.prelude).file("adapter.h", dialect.adapter);
    if dialect.precompile {
        headers = headers.run(
            compiler,
            flags.iter().chain(&["-c", "-x", "c++-header", "prelude.h", "-o", "prelude.h.gch"]),
        );
    }
    let headers = job.build(headers)?;
    let text = match call {
        // Errors in the call belong to the function's own line.
        Some(call) => {
            format!("{text}\n#line {} \"{}\"\n{call}\n", job.entry_line(), job.main.display())
        }
        None => text.into(),
    };
    let recipe = |with_prelude: bool| {
        let mut args: Vec<OsString> = flags.iter().map(OsString::from).collect();
        let included = [("prelude.h", with_prelude), ("adapter.h", job.entry().is_some())];
        for (header, _) in included.into_iter().filter(|header| header.1) {
            args.extend(["-include".into(), headers.path().join(header).into()]);
        }
        args.extend([job.main.clone().into(), driver.path().join("driver.o").into()]);
        args.extend(["-o", "program", "-lm", "-pthread"].map(OsString::from));
        job.stage(&text).run(compiler, args).reading(&driver).reading(&headers)
    };
    // A file that stands on its own may use a name that the prelude takes, such as `y1`.
    let recipes: Vec<_> = [true, false]
        .into_iter()
        .filter(|&with| with || text.contains("#include"))
        .map(recipe)
        .collect();
    let (_, build) = job.workshop.build_any(&recipes, job.session)?;
    Ok(Runnable {
        argv: vec![build.path().join("program").into()],
        tool: compiler.clone(),
        builds: vec![build],
    })
}

/// Finds the strictest flags with which this compiler makes a program that runs.
fn driver_and_flags(
    job: &mut Job<'_, '_>,
    compiler: &Tool,
) -> Result<(Vec<&'static str>, Entry), Trouble> {
    let choices = match job.is_measuring() {
        true => vec![MEASURING.to_vec()],
        false => vec![[SANITIZERS, &[POISON]].concat(), SANITIZERS.to_vec(), PLAIN.to_vec()],
    };
    let recipe = |flags: &Vec<&str>| {
        let defines = flags.iter().filter(|flag| flag.starts_with("-D"));
        let mut recipe = Recipe::default()
            .file("driver.c", include_str!("drivers/native.c"))
            .file("probe.c", "int main(void) { return 0; }\n")
            .run(compiler, ["-x", "c", "-O2", "-fPIC", "-c", "driver.c"].iter().chain(defines))
            .run(compiler, flags.iter().chain(&["driver.o", "-x", "c", "probe.c", "-o", "probe"]));
        recipe.steps.push(vec!["./probe".into()]);
        recipe
    };
    let recipes: Vec<_> = choices.iter().map(recipe).collect();
    let (index, driver) =
        job.workshop.build_any(&recipes, job.session).map_err(|trouble| match trouble.fault {
            Fault::Build => Trouble::judge(format!(
                "{} cannot build even an empty program:\n{}",
                compiler.exe.display(),
                trouble.message
            )),
            _ => trouble,
        })?;
    if choices[index] == PLAIN {
        job.session.warnings.insert(
            "this compiler has no working sanitizers, so a read outside the board may go unnoticed"
                .into(),
        );
    }
    Ok((choices[index].clone(), driver))
}

/// The first line of a sanitizer's or the library's report, and the user's frames of its first stack.
pub(super) fn tidy(report: &str) -> String {
    let mut lines = Vec::new();
    if let Some(found) = regex!(r"Assertion (['`].*') failed").captures(report) {
        let what = if found[1].contains("size()") {
            "an index is out of range"
        } else {
            "an assertion failed"
        };
        lines.push(format!("{what}: {}", &found[1]));
    } else if let Some(found) =
        regex!(r"throwing an instance of '(.*)'\n(?:\s*what\(\):\s*(.*))?").captures(report)
    {
        lines.push(format!(
            "it threw {} {}",
            &found[1],
            found.get(2).map_or("", |what| what.as_str())
        ));
    } else if let Some(found) = regex!(r"(\S*): runtime error: (.*)").captures(report) {
        let place =
            if found[1].contains(STAGED) { format!("{}: ", &found[1]) } else { String::new() };
        lines.push(place + &regex!(r"0x[0-9a-f]+").replace_all(&found[2], "..."));
    } else if let Some(found) =
        regex!(r"ERROR: AddressSanitizer: (.*?)(?: on |: |\n)").captures(report)
    {
        let signal =
            if matches!(&found[1], "SEGV" | "ABRT" | "FPE" | "BUS" | "ILL") { "SIG" } else { "" };
        lines.push(format!("AddressSanitizer: {signal}{}", &found[1]));
    } else {
        return report.into();
    }
    // The line that calls a solution carries the user's file name, but is the driver's.
    let is_solution = report.contains("lj_main");
    let stack = report
        .lines()
        .skip_while(|line| !line.trim_start().starts_with("#0 "))
        .take_while(|line| line.trim_start().starts_with('#'));
    let frames =
        stack.filter_map(|line| regex!(r" in ([^(\s]+).* (\S*lj_solution\S+)$").captures(line));
    let own = frames
        .filter(|frame| !matches!(&frame[1], "operator" | "lj_call" | "main") || !is_solution);
    lines.extend(own.take(10).map(|frame| format!("    in {} at {}", &frame[1], &frame[2])));
    lines.join("\n")
}
