//! Runs the real binary, for the tests in this folder.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod toolbox;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_life-judge");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The binary in the project's root, with a build cache that belongs to the tests.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args).current_dir(ROOT).stdin(Stdio::null());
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
    child.stdin.take().unwrap().write_all(stdin).unwrap();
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
