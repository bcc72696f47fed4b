//! Runs the real binary, for the tests in this folder.

pub mod toolbox;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_life-judge");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// For tests whose subject is not the suite. These start as the standard suite does, so a wrong
/// program usually gets the same verdict, and they have a tenth of its cells.
pub const FEWER_CASES: [&str; 6] = [
    "--cases",
    concat!(env!("CARGO_MANIFEST_DIR"), "/cases/examples.yaml"),
    "--cases",
    concat!(env!("CARGO_MANIFEST_DIR"), "/cases/little.yaml"),
    "--cases",
    concat!(env!("CARGO_MANIFEST_DIR"), "/cases/random.yaml"),
];

/// The path and the result of each file in `fixtures/wrong`, judged once for all tests.
pub static WRONG_PROGRAMS: LazyLock<Vec<(String, Value)>> =
    LazyLock::new(|| check_fixtures("wrong", &["--suggest", "none"]));

/// Whether the tests that judge a sample of many files are to judge them all.
pub fn is_unsampled() -> bool {
    std::env::var_os("UNSAMPLED").is_some()
}

/// The binary in the project's root, with a build cache that belongs to the tests.
pub fn command(args: &[&str]) -> Command {
    let mut command = prepared(BINARY);
    command.args(args);
    command
}

/// A bash script that finds the binary as `life-judge`.
pub fn shell(script: &str) -> Command {
    let others = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = [vec![Path::new(BINARY).parent().unwrap().to_owned()], others].concat();
    let mut command = prepared("bash");
    command.args(["-c", script]).env("PATH", std::env::join_paths(path).unwrap());
    command
}

fn prepared(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(ROOT).stdin(Stdio::null());
    command.env("LIFE_JUDGE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("CI");
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the judge prints UTF-8");
        let code = output.status.code().expect("the judge exits by itself");
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// The first candidate of a JSON report.
    pub fn candidate(&self) -> Value {
        self.json()["candidates"][0].take()
    }
}

pub fn finish(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

pub fn judge(args: &[&str]) -> Ran {
    finish(&mut command(args))
}

pub fn judge_in(folder: impl AsRef<Path>, args: &[&str]) -> Ran {
    finish(command(args).current_dir(folder))
}

pub fn judge_with_stdin(args: &[&str], stdin: &[u8]) -> Ran {
    let mut command = command(args);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // A judge that refuses its flags may end before it reads.
    let written = child.stdin.take().unwrap().write_all(stdin);
    assert!(written.err().is_none_or(|it| it.kind() == std::io::ErrorKind::BrokenPipe));
    child.wait_with_output().unwrap().into()
}

/// The first candidate's result, from a run with these arguments.
pub fn result(args: &[&str]) -> Value {
    judge(&[args, &["--format", "json"]].concat()).candidate()
}

/// Writes a file, and the folders that it needs.
pub fn write(folder: impl AsRef<Path>, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.as_ref().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[track_caller]
pub fn assert_has(whole: impl ToString, part: &str) {
    let whole = whole.to_string();
    assert!(whole.contains(part), "{part:?} is not in:\n{whole}");
}

/// The files below a folder of `tests/fixtures`, by their path from the project's root.
pub fn fixtures(folder: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(Path::new(ROOT).join("tests/fixtures").join(folder))
        .sort_by_file_name();
    let files = walk.into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let paths: Vec<_> =
        files.map(|entry| text(entry.path().strip_prefix(ROOT).unwrap()).to_owned()).collect();
    assert!(!paths.is_empty(), "{folder} has no fixtures");
    paths
}

/// The text of a file in `tests/fixtures`.
pub fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/fixtures/{path}")).unwrap()
}

/// Whether the toolchain for a file is installed. See [`toolbox::require`].
pub fn can_judge(path: &str) -> bool {
    let programs: &[_] = match path.rsplit('.').next().unwrap() {
        "py" | "ipynb" => &["python3"],
        "c" => &["cc"],
        "cpp" => &["c++"],
        "java" => &["javac"],
        "js" => &["node"],
        "ts" | "tsx" => &["node", "esbuild"],
        "go" => &["go"],
        "cs" => &["dotnet"],
        "rs" => &["rustc"],
        "pl" => &["perl"],
        _ => &[],
    };
    programs.iter().all(|program| toolbox::require(program))
}

/// Whether the Python that the judge would pick has NumPy. See [`toolbox::skip`].
pub fn has_numpy() -> bool {
    let script = r#"python=${VIRTUAL_ENV:+$VIRTUAL_ENV/bin/python}
        "${PYTHON:-${python:-python3}}" -c 'import numpy'"#;
    finish(&mut shell(script)).code == 0 || toolbox::skip("NumPy is not installed")
}

/// Whether this kernel can confine a program. See [`toolbox::skip`].
pub fn has_sandbox() -> bool {
    let ran = judge(&["run", "--exec", "cat", "--board", "0", "--sandbox"]);
    !ran.stderr.contains("cannot confine") || toolbox::skip("this kernel has no Landlock")
}

/// Checks, in one run, those fixtures of a folder whose toolchain is installed.
pub fn check_fixtures(folder: &str, args: &[&str]) -> Vec<(String, Value)> {
    let paths: Vec<_> = fixtures(folder).into_iter().filter(|path| can_judge(path)).collect();
    if paths.is_empty() {
        return Vec::new();
    }
    let mut report = finish(command(&["check", "--format", "json"]).args(args).args(&paths)).json();
    let Value::Array(candidates) = report["candidates"].take() else { panic!("{report}") };
    assert_eq!(candidates.len(), paths.len());
    paths.into_iter().zip(candidates).collect()
}

/// Judges each of these files in a folder of its own, so that none is another's sibling.
pub fn check_all(files: &[(String, String)], flags: &[&str]) -> Vec<Value> {
    let dir = tempfile::TempDir::new().unwrap();
    let paths = files
        .iter()
        .enumerate()
        .map(|(at, (name, code))| write(&dir, &format!("{at}/{name}"), code));
    let mut report = finish(command(&["check", "--format", "json"]).args(flags).args(paths)).json();
    let Value::Array(candidates) = report["candidates"].take() else { panic!("{report}") };
    assert_eq!(candidates.len(), files.len());
    candidates
}

/// Polls until `condition` holds, and fails after a minute.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("waited in vain until {what}");
}

/// Asserts a snapshot in the top-level `snapshots/`.
macro_rules! snapshot {
    ($name:literal, $text:expr) => {
        insta::with_settings!({snapshot_path => format!("{ROOT}/snapshots"), prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!($name, $text);
        })
    };
}
pub(crate) use snapshot;
