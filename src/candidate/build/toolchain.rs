//! Finds the real compiler or interpreter behind a name, and the folders that it reads.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::candidate::Trouble;
use crate::candidate::invocation::head;

/// How to look for one tool.
pub(crate) struct ToolSpec {
    pub(super) name: &'static str,
    /// Overrides the search of `PATH`. It may hold arguments too.
    variable: &'static str,
    programs: &'static [&'static str],
    package: &'static str,
    /// Arguments that make it print its version, or where it lives.
    question: &'static [&'static str],
    /// Turns the first line of the reply into the real executable.
    real: Option<fn(&str) -> PathBuf>,
}

pub(crate) mod specs {
    use super::{Path, ToolSpec};

    const VERSION: &[&str] = &["--version"];

    pub(crate) static PYTHON: ToolSpec = ToolSpec {
        name: "Python 3",
        variable: "PYTHON",
        programs: &["python3", "python"],
        package: "python3",
        question: &["-I", "-c", "import sys; print(sys.executable, sys.version, sep='\\n')"],
        real: Some(|line| line.into()),
    };
    pub(crate) static NODE: ToolSpec = ToolSpec {
        name: "Node.js",
        variable: "NODE",
        programs: &["node", "nodejs"],
        package: "nodejs",
        question: &["-p", "process.execPath"],
        real: Some(|line| line.into()),
    };
    pub(crate) static ESBUILD: ToolSpec = ToolSpec {
        name: "esbuild",
        variable: "ESBUILD",
        programs: &["esbuild"],
        package: "esbuild",
        question: VERSION,
        real: None,
    };
    pub(crate) static CC: ToolSpec = ToolSpec {
        name: "a C compiler",
        variable: "CC",
        programs: &["cc", "gcc", "clang"],
        package: "gcc",
        question: VERSION,
        real: None,
    };
    pub(crate) static CXX: ToolSpec = ToolSpec {
        name: "a C++ compiler",
        variable: "CXX",
        programs: &["c++", "g++", "clang++"],
        package: "g++",
        question: VERSION,
        real: None,
    };
    pub(crate) static LINKER: ToolSpec =
        ToolSpec { name: "a linker for Rust", variable: "RUSTC_LINKER", ..CC };
    /// Starting a JVM to ask would cost more than judging.
    pub(crate) static JAVAC: ToolSpec = ToolSpec {
        name: "a JDK",
        variable: "JAVAC",
        programs: &["javac"],
        package: "default-jdk",
        question: &[],
        real: None,
    };
    pub(crate) static GO: ToolSpec = ToolSpec {
        name: "Go",
        variable: "GO",
        programs: &["go"],
        package: "golang-go",
        question: &["env", "GOROOT", "GOVERSION"],
        real: Some(|root| Path::new(root).join("bin/go")),
    };
    pub(crate) static RUSTC: ToolSpec = ToolSpec {
        name: "Rust",
        variable: "RUSTC",
        programs: &["rustc"],
        package: "rustc",
        question: &["--print", "sysroot"],
        real: Some(|root| Path::new(root).join("bin/rustc")),
    };
}

/// A tool that has been found.
#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub(crate) exe: PathBuf,
    args: Vec<String>,
    /// What the sandbox has to let it read.
    pub(crate) homes: Vec<PathBuf>,
    /// Changes when the tool is replaced or upgraded.
    pub(crate) identity: String,
}

impl Tool {
    pub(crate) fn command(
        &self,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Vec<OsString> {
        let own = [self.exe.clone().into()].into_iter().chain(self.args.iter().map(OsString::from));
        own.chain(args.into_iter().map(Into::into)).collect()
    }

    /// Another program of the same installation.
    pub(crate) fn sibling(&self, name: &str) -> Self {
        let real = self.exe.canonicalize().unwrap_or_else(|_| self.exe.clone());
        Self { exe: real.with_file_name(name), args: Vec::new(), ..self.clone() }
    }
}

impl ToolSpec {
    pub(super) fn find(&self) -> Result<Tool, Trouble> {
        let Self { name, variable, package, .. } = self;
        let advice = format!(
            "install {name} (on Debian: apt install {package}), or set {variable} to its path"
        );
        let (exe, args) = match env::var(variable).ok().filter(|value| !value.trim().is_empty()) {
            Some(value) => {
                from_variable(&value).ok_or(format!("{variable} is `{value}`, which is no program"))
            }
            None => self
                .search()
                .map(|exe| (exe, Vec::new()))
                .ok_or(format!("{} is not on PATH", self.programs[0])),
        }
        .map_err(|what| Trouble::judge(format!("{what}: {advice}")))?;
        // Version managers obey files in the working folder, which may be a submission's.
        (self.inspect(exe, args, Path::new("/")))
            .map_err(|what| Trouble::judge(format!("{what}: {advice}")))
    }

    fn search(&self) -> Option<PathBuf> {
        let java_home = env::var_os("JAVA_HOME").filter(|_| self.programs == ["javac"]);
        let in_home =
            java_home.and_then(|home| which::which(Path::new(&home).join("bin/javac")).ok());
        in_home.or_else(|| self.programs.iter().find_map(|program| which::which(program).ok()))
    }

    fn inspect(&self, exe: PathBuf, args: Vec<String>, folder: &Path) -> Result<Tool, String> {
        let mut exe = path::absolute(&exe).unwrap_or(exe);
        let mut reply = String::new();
        if !self.question.is_empty() {
            let output = Command::new(&exe)
                .args(&args)
                .args(self.question)
                .current_dir(folder)
                .stdin(Stdio::null())
                .output();
            let output =
                output.map_err(|error| format!("{} does not run ({error})", exe.display()))?;
            if !output.status.success() {
                let error = String::from_utf8_lossy(&output.stderr);
                return Err(format!(
                    "{} does not work ({})",
                    exe.display(),
                    error.lines().next().unwrap_or("it says nothing")
                ));
            }
            reply = String::from_utf8_lossy(&output.stdout).into_owned();
        }
        let real = self.real.zip(reply.lines().next()).map(|(real, line)| real(line));
        if let Some(real) = real.filter(|real| real.is_file() && args.is_empty()) {
            exe = real;
        }
        let stamp = fs::metadata(&exe).map(|meta| (meta.len(), meta.modified().ok())).ok();
        let identity = format!("{:?}", (exe.canonicalize().ok(), stamp, reply));
        // In `ccache gcc` or a wrapper's arguments, the compiler comes later.
        let wrapped = args.iter().filter_map(|arg| which::which(arg).ok());
        let homes = wrapped.chain([exe.clone()]).flat_map(|exe| installation(&exe)).collect();
        Ok(Tool { exe, args, homes, identity })
    }
}

fn from_variable(value: &str) -> Option<(PathBuf, Vec<String>)> {
    if let Ok(exe) = which::which(value) {
        return Some((exe, Vec::new()));
    }
    let words = shlex::split(value)?;
    Some((which::which(words.first()?).ok()?, words[1..].to_vec()))
}

/// The interpreter behind a version manager's script, which would be slow to start for each case.
pub(crate) fn see_through_shim(exe: &Path) -> Option<Tool> {
    let name = exe.file_name()?.to_str()?;
    let spec = [&specs::PYTHON, &specs::NODE]
        .into_iter()
        .find(|spec| spec.programs.iter().any(|program| name.starts_with(program)))?;
    head(exe)
        .starts_with(b"#!")
        .then(|| spec.inspect(exe.into(), Vec::new(), Path::new(".")).ok())?
}

/// An executable and the code folders of its installation, before and after following links.
/// Never a whole prefix, since `~/bin/python` would open the home folder.
pub(crate) fn installation(exe: &Path) -> Vec<PathBuf> {
    const PARTS: &[&str] = &[
        "bin",
        "lib",
        "lib64",
        "libexec",
        "include",
        "conf",
        "release",
        "pyvenv.cfg",
        "go.env",
        "VERSION",
    ];
    let mut paths = Vec::new();
    for exe in [Some(exe.to_owned()), exe.canonicalize().ok()].into_iter().flatten() {
        let prefix = exe.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent);
        if let Some(prefix) = prefix.filter(|prefix| Some(*prefix) != env::home_dir().as_deref()) {
            paths.extend(PARTS.iter().map(|part| prefix.join(part)));
            if prefix.join("pkg/tool").is_dir() {
                paths.extend(["pkg", "src"].map(|part| prefix.join(part)));
            }
            // A compiler's own system root, such as `x86_64-conda-linux-gnu`.
            let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
            paths.extend(
                entries
                    .filter(|entry| entry.file_name().to_string_lossy().contains("-linux-"))
                    .map(|entry| entry.path()),
            );
        }
        paths.extend(
            exe.ancestors()
                .filter(|folder| folder.ends_with("node_modules"))
                .last()
                .map(Path::to_owned),
        );
        paths.push(exe);
    }
    paths.retain(|path| path.exists());
    paths
}
