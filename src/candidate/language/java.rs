//! Java.

use std::ffi::OsString;

use super::labels::own_frames;
use super::mask::{Syntax, blank};
use super::outline::{blocks, drop_namesakes, functions};
use super::{Conditions, Definition, Job, Language, Runnable, Scale, pattern, regex};
use crate::candidate::Trouble;
use crate::candidate::build::{Recipe, specs};

/// What LeetCode imports for a solution.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*; import java.math.*; ";
/// The class that a bare method is put in.
const WRAPPER: &str = "Solution";
/// For a quick start and a small process. The first compiler alone is also steadier to time.
const JVM: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Xms32m",
    "-Xmn16m",
];

pub(super) static JAVA: Language = Language {
    name: "java",
    label: "Java",
    extensions: &["java"],
    interpreter: None,
    sign: r"\bint\s*\[\s*\]\s*\[\s*\]|\bSystem\.out\b|\bimport java\.",
    syntax: Syntax::Java,
    usual: "void gameOfLife(int[][] board)",
    definitions,
    has_main: |code| definitions(code).iter().any(|method| method.name == "main"),
    includes: |_| Vec::new(),
    build,
    // The JVM is told the limit, or it would let garbage grow past it.
    environment: |Conditions { limits, .. }| {
        vec![("JDK_JAVA_OPTIONS", format!("-Xmx{}m", (limits.memory >> 20).max(64)))]
    },
    crash: r#"Exception in thread "|(?m)^[\w.$]+(Exception|Error)\b"#,
    tidy: |report| own_frames(report, |line| line.trim_start().starts_with("at ")),
    hint: |_, _| None,
    scale: Scale { side: 512, length: 65_536, shortest: 4096, noise: 8 << 10, slack: 768 << 10 },
};

fn definitions(code: &str) -> Vec<Definition> {
    let signature = regex!(r"[\w\]>]\s+(?P<name>\w+)\s*\((?P<params>[^()]*)\)[^()]*$");
    functions(code, signature).into_iter().filter(|method| !method.is_constructor()).collect()
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let javac = job.tool(&specs::JAVAC)?;
    let main = job.source.definitions.iter().rfind(|method| method.name == "main");
    let method = job.entry().or(main).ok_or_else(|| job.reject("there is no main method"))?;
    let text = rewrite(job, method);
    let class = if method.owners.is_empty() { WRAPPER.into() } else { method.scope("$") };

    let compile = |file: OsString| {
        let options = [
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-Xmaxerrs",
            "5",
            "-cp",
            ".",
            "-d",
            ".",
        ];
        JVM.iter()
            .map(|flag| format!("-J{flag}").into())
            .chain(options.map(OsString::from))
            .chain([file])
    };
    let mut recipe = job.stage(&text);
    if uses_pair(&job.source.code) {
        recipe = recipe.file("javafx/util/Pair.java", include_str!("drivers/Pair.java"));
    }
    let recipe = recipe.run(&javac, compile(job.main.clone().into()));
    let mut builds = vec![job.build(recipe)?];
    let java = javac.sibling("java");
    let mut argv = java.command(JVM);
    if job.entry().is_some() {
        let recipe = Recipe::default().file("LjDriver.java", include_str!("drivers/LjDriver.java"));
        builds.push(job.build(recipe.run(&javac, compile("LjDriver.java".into())))?);
    }
    if job.is_measuring() {
        // A full collection then leaves exactly the live objects in the old generation.
        argv.push("-XX:MarkSweepDeadRatio=0".into());
        // Reflection would make a class for the call after a few, which would count as growth.
        argv.push("-Dsun.reflect.inflationThreshold=2147483647".into());
        argv.push("-Djdk.reflect.useNativeAccessorOnly=true".into());
    }
    let class_path = std::env::join_paths(builds.iter().map(|build| build.path()))
        .map_err(|error| Trouble::judge(error.to_string()))?;
    argv.extend(["-XX:-OmitStackTraceInFastThrow".into(), "-cp".into(), class_path]);
    match job.entry() {
        Some(entry) => argv.extend(["LjDriver", &class, &entry.name].map(OsString::from)),
        None => argv.push(class.into()),
    }
    Ok(Runnable { argv, tool: java, builds })
}

/// Makes the file compile under another name and with no package, keeping every line's number.
fn rewrite(job: &mut Job<'_, '_>, method: &Definition) -> String {
    let (mut text, code) = (job.source.text.clone(), &job.source.code);
    for block in blocks(code) {
        let is_test =
            regex!(r"\bvoid\s+main\s*\(|@(Test|Before|After|Parameterized)").is_match(block.header);
        if is_test && job.entry().is_some() && !block.span.contains(&method.at) {
            blank(&mut text, block.span.clone());
        } else if let Some(word) = regex!(r"\bpublic\b")
            .find(block.header)
            .filter(|_| block.parents.is_empty() && !method.owners.is_empty())
        {
            blank(&mut text, block.span.start + word.start()..block.span.start + word.end());
        }
    }
    drop_namesakes(&mut text, code, method.at);
    let mut prefix = IMPORTS.to_owned() + &tidy_imports(&mut text, method.owners.is_empty());
    if uses_pair(code) {
        prefix += "import javafx.util.*; ";
    }
    if method.owners.is_empty() {
        prefix += &format!("class {WRAPPER} {{ ");
        text += "\n}";
    }
    job.prefix(&mut text, prefix);
    text
}

/// Drops the package, and imports from outside the JDK that nothing uses. Returns the imports
/// that stand where Java allows none: between pasted classes, or above a bare method.
fn tidy_imports(text: &mut String, is_bare: bool) -> String {
    let (code, mut moved) = (Syntax::Java.mask(text), String::new());
    for line in regex!(r"\b(package|import)\s+(?:static\s+)?([\w.*\s]+);").captures_iter(&code) {
        let range = line.get(0).map(|whole| whole.range()).unwrap_or_default();
        let name = line[2].rsplit('.').next().unwrap_or_default().trim();
        let is_used =
            !name.contains('*') && pattern(&format!(r"\b{name}\b")).is_match(&code[range.end..]);
        let is_needed = &line[1] == "import" && (line[2].starts_with("java.") || is_used);
        let is_misplaced = is_bare || code[..range.start].contains('{');
        if is_needed && is_misplaced {
            moved += &text[range.clone()].replace('\n', " ");
        }
        if !is_needed || is_misplaced {
            blank(text, range);
        }
    }
    moved
}

fn uses_pair(code: &str) -> bool {
    regex!(r"\bPair\b").is_match(code)
}
