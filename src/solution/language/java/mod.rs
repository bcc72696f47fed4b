//! Java.

mod forms;
mod imports;
mod needs;
mod roles;
mod spelling;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::{Conditions, ErrorFormat, Job, Language, Runnable, Runtime, Scale};
use crate::solution::build::{BuildError, Recipe, Tool, ToolSpec};
use crate::solution::code::{Function, Query, Splice, Syntax, Typing};
use crate::trouble::Trouble;

/// The class that a bare method is put in.
const WRAPPER: &str = "Solution";
/// For a quick start and a small process. The first compiler alone is also steadier to time.
const JVM: &[&str] =
    &["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xshare:auto"];

pub(super) static JAVA: Language = Language {
    name: "java",
    label: "Java",
    syntax: Syntax {
        outline: Query::new(tree_sitter_java::LANGUAGE, &[include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Typed,
        entry_name: "gameOfLife",
        extensions: &["java"],
        includable: &[],
        imports: imports::paths,
    },
    usual: "void gameOfLife(int[][] board)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.java"),
    interpreter: None,
    inactive: |_| Vec::new(),
    build,
    needs: needs::NEEDS,
    errors: ErrorFormat::USUAL,
    runtime: Runtime {
        // The JVM is told the limit, or it would let garbage grow past it.
        flags: |Conditions { limits, .. }| vec![format!("-Xmx{}m", (limits.memory >> 20).max(64))],
        crash: r#"Exception in thread "|(?m)^[\w.$]+(Exception|Error)\b"#,
        ..Runtime::PLAIN
    },
    scale: Scale { noise: 8 << 10, slack: 768 << 10, ..Scale::USUAL },
    spelling: &spelling::SPELLING,
    advice: &[
        ("aliased-rows", "`Arrays.fill(next, row)` repeats one row."),
        ("not-simultaneous", "`board.clone()` shares its rows with the board."),
        ("state-leak", "A `static` variable keeps its value between calls."),
    ],
};

static JAVAC: ToolSpec = ToolSpec {
    name: "a JDK",
    variable: "JAVAC",
    home: Some(("JAVA_HOME", "bin/javac")),
    programs: &["javac"],
    source: "on Debian: apt install default-jdk",
    inspect,
};

/// Starting a JVM to ask costs more than judging, so only a script that stands for `javac` is asked.
fn inspect(javac: &mut Tool) -> Result<(), String> {
    let versions = "11"..="21";
    let release = fs::read_to_string(javac.sibling("../release").exe).unwrap_or_default();
    if let Some(version) = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")) {
        return javac.note_version("Java", version, versions);
    }
    javac.ask(&["-J-XshowSettings:properties", "-J-version"])?;
    let reply = std::mem::take(&mut javac.reply);
    let property = |name| reply.lines().find_map(|line| line.trim().strip_prefix(name));
    let home = property("java.home = ").ok_or("it does not say where its JDK is")?;
    javac.exe = Path::new(home).join("bin/javac");
    javac.note_version("Java", property("java.version = ").unwrap_or_default(), versions)
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let (javac, source) = (job.tool(&JAVAC)?, job.source);
    let java = javac.sibling("java");
    let main = source.outline.functions.iter().rfind(|method| method.name == "main");
    let method = job.entry.or(main).ok_or_else(|| Trouble::build("there is no main method"))?;

    let own = [
        ("LjCompiler.java", include_str!("LjCompiler.java")),
        ("LjDriver.java", include_str!("LjDriver.java")),
        SWITCHES,
    ];
    let recipe =
        own.iter().fold(Recipe::default(), |recipe, (name, code)| recipe.file(name, *code));
    let flags = JVM.iter().map(|flag| format!("-J{flag}"));
    let args = ["-nowarn", "-proc:none", "-XDstringConcat=inline", "-cp", ".", "-d", "."]
        .into_iter()
        .chain(own.map(|file| file.0));
    let driver = job.build_own(&recipe.run(&javac, flags.chain(args.map(String::from))))?;

    let server = JVM.iter().chain(&["-Xms64m", "-Xmx1g", "-Xss16m", "-cp"]).map(OsString::from);
    let server: Vec<_> = server.chain([driver.path().into(), "LjCompiler".into()]).collect();
    // A published `main` often uses a class that did not come along, so in LeetCode's form the
    // second try goes without.
    let has_demo = job.entry.is_some()
        && !job.file.has_own_form
        && source.facts.spans("demo").next().is_some();
    let build = job.first_that_builds(1 + usize::from(has_demo), |job, choice| {
        let splices = adapt(job, method, choice == 0);
        let mut recipe =
            job.stage(splices, |sibling| imports::tidy(&sibling.source, source, false, &[]));
        if job.is_searching() {
            recipe = recipe.file(SWITCHES.0, SWITCHES.1);
        }
        if source.mentions("Pair") {
            recipe = recipe.file("javafx/util/Pair.java", include_str!("Pair.java"));
        }
        Ok(recipe.serve(&java, &server).reading(&driver))
    })?;
    if job.choice > 0 {
        let warning = "its main does not compile with this file alone, and was left out";
        job.session.warnings.insert(warning.into());
    }
    let builds = vec![build, driver];

    let mut argv = java.command(JVM.iter().chain(&["-Xms32m", "-Xmn16m", "--enable-preview"]));
    argv.extend(flags_for(job).iter().map(OsString::from));
    let class_path = std::env::join_paths(builds.iter().map(|build| build.path()));
    argv.extend(["-cp".into(), class_path.map_err(|error| Trouble::judge(error.to_string()))?]);
    let class = if method.owners.is_empty() { WRAPPER.into() } else { method.scope("$") };
    match job.entry {
        Some(entry) => argv.extend(["LjDriver", &class, &entry.name].map(OsString::from)),
        None => argv.push(class.into()),
    }
    Ok(Runnable { argv, tool: java, builds })
}

const SWITCHES: (&str, &str) = ("LjSwitches.java", include_str!("LjSwitches.java"));

fn flags_for(job: &Job<'_, '_>) -> &'static [&'static str] {
    if job.is_measuring() {
        &[
            // A full collection then leaves exactly the live objects in the old generation.
            "-XX:MarkSweepDeadRatio=0",
            // Reflection would make a class for the call after a few, which would count as growth.
            "-Dsun.reflect.inflationThreshold=2147483647",
            "-Djdk.reflect.useNativeAccessorOnly=true",
        ]
    } else if job.is_searching() {
        &["-XX:-StackTraceInThrowable"]
    } else {
        &["-XX:-OmitStackTraceInFastThrow"]
    }
}

/// Makes the file compile on its own, with no package, no tests and one class of each name.
fn adapt(job: &Job<'_, '_>, method: &Function, keeps_main: bool) -> Vec<Splice> {
    let (source, is_bare) = (job.source, method.owners.is_empty());
    let demos = source.facts.spans("demo").filter(|_| !keeps_main);
    let tests = source
        .facts
        .spans("test")
        .chain(demos)
        .filter(|test| job.entry.is_some() && !test.contains(&method.at));
    let gone: Vec<_> = tests
        .filter_map(|test| source.blank_if_sound(test))
        .chain(job.blank_namesakes(method))
        .collect();
    let mut splices = [imports::tidy(source, source, is_bare, &gone), gone].concat();
    if is_bare {
        splices.extend([
            Splice::insert(0, format!("class {WRAPPER} {{ ")),
            Splice::insert(source.text().len(), "\n}"),
        ]);
    }
    splices
}
