//! Finds the real compiler or interpreter behind a name, and the folders that it reads.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::text::regex;
use crate::trouble::Trouble;

/// How to look for one tool.
pub(crate) struct ToolSpec {
    pub(crate) name: &'static str,
    /// Overrides the search. It may hold arguments too.
    pub(crate) variable: &'static str,
    /// A variable that names an installation, and the program's path in that. It comes before `PATH`.
    pub(crate) home: Option<(&'static str, &'static str)>,
    pub(crate) programs: &'static [&'static str],
    /// How to get it, as in "on Debian: apt install gcc".
    pub(crate) source: &'static str,
    /// Learns the tool's version and real place, as a rule by [`Tool::ask`].
    pub(crate) inspect: fn(&mut Tool) -> Result<(), String>,
}

/// A tool that has been found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tool {
    pub(crate) exe: PathBuf,
    args: Vec<String>,
    /// What the sandbox has to let it read.
    pub(crate) homes: Vec<PathBuf>,
    /// Variables that it always gets.
    pub(crate) env: Vec<(OsString, OsString)>,
    /// What it said when it was last asked.
    pub(crate) reply: String,
    /// Its name and version, such as `Java 17.0.15`.
    pub(crate) version: String,
    /// LeetCode's version, if that is newer.
    pub(crate) newer_on_leetcode: Option<&'static str>,
    /// Changes when the tool is replaced or upgraded.
    pub(crate) identity: String,
    /// The working folder when it is asked, where a version manager looks for its choice.
    asked_in: PathBuf,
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

    /// Runs it unconfined, and keeps its stdout, or else its stderr, as the reply.
    pub(crate) fn ask(&mut self, question: &[&str]) -> Result<(), String> {
        let mut command = Command::new(&self.exe);
        let output = command
            .args(&self.args)
            .args(question)
            .current_dir(&self.asked_in)
            .stdin(Stdio::null())
            .output();
        let output =
            output.map_err(|error| format!("{} does not run ({error})", self.exe.display()))?;
        let [said, error] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        if !output.status.success() {
            let error = error.lines().next().unwrap_or("it says nothing");
            return Err(format!("{} does not work ({error})", self.exe.display()));
        }
        self.reply = if said.is_empty() { error } else { said }.into_owned();
        Ok(())
    }

    /// Takes the first number in `said` for its version. `versions` goes from the oldest on which
    /// the judge's own code runs to LeetCode's.
    pub(crate) fn note_version(
        &mut self,
        name: &str,
        said: &str,
        versions: RangeInclusive<&'static str>,
    ) -> Result<(), String> {
        let (least, leetcode) = versions.into_inner();
        let number = regex!(r"\d+(\.\d+)+").find(said).or_else(|| regex!(r"\d+").find(said));
        self.version = format!("{name} {}", number.map_or("", |it| it.as_str())).trim().into();
        self.newer_on_leetcode = self.is_older_than(leetcode).then_some(leetcode);
        match self.is_older_than(least) {
            true => Err(format!("{} is older than the {least} that the judge needs", self.version)),
            false => Ok(()),
        }
    }

    /// False where its version is not known.
    pub(crate) fn is_older_than(&self, version: &str) -> bool {
        let numbers = |text: &str| -> Vec<u32> {
            text.split([' ', '.']).filter_map(|part| part.parse().ok()).collect()
        };
        let own = numbers(&self.version);
        !own.is_empty() && own < numbers(version)
    }

    /// A line of the reply, from 0.
    pub(crate) fn said(&self, line: usize) -> &str {
        self.reply.lines().nth(line).unwrap_or_default()
    }

    /// Goes past a version manager's script, which is slow and reads more than the sandbox allows.
    /// A wrapper that was given arguments stays.
    pub(crate) fn skip_to(&mut self, real: PathBuf) {
        if real.is_file() && self.args.is_empty() {
            self.exe = real;
        }
    }
}

impl ToolSpec {
    pub(super) fn find(&self) -> Result<Tool, Trouble> {
        let Self { name, variable, source, .. } = self;
        let found = match env::var(variable).ok().filter(|value| !value.trim().is_empty()) {
            Some(value) => {
                from_variable(&value).ok_or(format!("{variable} is `{value}`, which is no program"))
            }
            None => self
                .search()
                .map(|exe| (exe, Vec::new()))
                .ok_or(format!("{} is not on PATH", self.programs[0])),
        };
        // Version managers obey files in the working folder, which may be a submission's.
        found.and_then(|(exe, args)| self.examine(&exe, args, Path::new("/"))).map_err(|what| {
            Trouble::judge(format!(
                "{what}: install {name} ({source}), or set {variable} to its path"
            ))
        })
    }

    fn search(&self) -> Option<PathBuf> {
        let in_home = self.home.and_then(|(home, program)| {
            which::which(
                Path::new(&env::var_os(home).filter(|home| !home.is_empty())?).join(program),
            )
            .ok()
        });
        in_home.or_else(|| self.programs.iter().find_map(|program| which::which(program).ok()))
    }

    /// The tool that `exe` leads to when it is run in `folder`.
    pub(crate) fn examine(
        &self,
        exe: &Path,
        args: Vec<String>,
        folder: &Path,
    ) -> Result<Tool, String> {
        let exe = path::absolute(exe).unwrap_or_else(|_| exe.into());
        let mut tool = Tool { exe, args, asked_in: folder.into(), ..Tool::default() };
        (self.inspect)(&mut tool)?;
        let stamp = fs::metadata(&tool.exe).map(|meta| (meta.len(), meta.modified().ok())).ok();
        tool.identity = format!("{:?}", (tool.exe.canonicalize().ok(), stamp, &tool.reply));
        // In `ccache gcc` or a wrapper's arguments, the compiler comes later.
        let wrapped = tool.args.iter().filter_map(|arg| which::which(arg).ok());
        tool.homes.extend(wrapped.chain([tool.exe.clone()]).flat_map(|exe| installation(&exe)));
        Ok(tool)
    }
}

fn from_variable(value: &str) -> Option<(PathBuf, Vec<String>)> {
    if let Ok(exe) = which::which(value) {
        return Some((exe, Vec::new()));
    }
    let words = shlex::split(value)?;
    Some((which::which(words.first()?).ok()?, words[1..].to_vec()))
}

/// An executable and the code folders of its installation, before and after following links.
/// Never a whole prefix, since `~/bin/python` would open the home folder.
pub(crate) fn installation(exe: &Path) -> Vec<PathBuf> {
    const PARTS: &[&str] =
        &["bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"];
    let mut paths = Vec::new();
    for exe in [Some(exe.to_owned()), exe.canonicalize().ok()].into_iter().flatten() {
        let prefix = exe.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent);
        if let Some(prefix) = prefix.filter(|prefix| Some(*prefix) != env::home_dir().as_deref()) {
            paths.extend(PARTS.iter().map(|part| prefix.join(part)));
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
