//! All that goes into one build, and how it is carried out.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::{Artifact, BuildError, Builder, Tool};
use crate::process::sandbox::Access;
use crate::process::{Ending, Limits, Program, Running, Session, Wiring};
use crate::text;
use crate::trouble::Trouble;

pub(super) const LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 16 << 20 };
/// A tool that fails with less free space than this may have failed for want of it.
const ROOM: u64 = 32 << 20;

/// All of it goes into the build's key in the cache.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// Written to the build's folder, by relative path.
    files: Vec<(PathBuf, Vec<u8>)>,
    tools: Vec<Tool>,
    steps: Vec<Step>,
    env: Vec<(OsString, OsString)>,
    /// Other builds that the steps read.
    inputs: Vec<Artifact>,
    /// A folder that the compiler keeps for itself.
    shared: Option<Artifact>,
    is_unconfined: bool,
}

#[derive(Clone, Debug)]
enum Step {
    /// Runs a command in the build's folder.
    Run(Vec<OsString>),
    /// Hands the files to a compiler that stays running. `server.rs` has the protocol.
    Serve(Vec<OsString>),
}

impl Recipe {
    pub(crate) fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), content.into()));
        self
    }

    pub(crate) fn run(
        mut self,
        tool: &Tool,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.steps.push(Step::Run(tool.command(args)));
        self.using(tool)
    }

    /// Runs a program that an earlier step made.
    pub(crate) fn run_own(mut self, program: &str) -> Self {
        self.steps.push(Step::Run(vec![Path::new(".").join(program).into()]));
        self
    }

    pub(crate) fn serve(
        mut self,
        tool: &Tool,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.steps.push(Step::Serve(tool.command(args)));
        self.using(tool)
    }

    /// Names a tool that a step starts by itself, as a compiler does its linker.
    pub(crate) fn using(mut self, tool: &Tool) -> Self {
        self.env.extend(tool.env.iter().cloned());
        self.tools.push(tool.clone());
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    pub(crate) fn reading(mut self, input: &Artifact) -> Self {
        self.inputs.push(input.clone());
        self
    }

    pub(crate) fn sharing(self, folder: &Artifact) -> Self {
        Self { shared: Some(folder.clone()), ..self }
    }

    /// Builds outside the sandbox. Only for a recipe that holds nothing of an author's.
    pub(crate) fn unconfined(self) -> Self {
        Self { is_unconfined: true, ..self }
    }

    pub(super) fn key(&self, sandbox: bool) -> String {
        let identities: Vec<_> = self.tools.iter().map(|tool| &tool.identity).collect();
        let inputs: Vec<_> = self.inputs.iter().map(Artifact::path).collect();
        let mut hash = Sha256::new();
        hash.update(format!("{:?}", (sandbox, identities, &self.steps, &self.env, inputs)));
        for (name, content) in &self.files {
            hash.update(format!("{name:?} {}", content.len()));
            hash.update(content);
        }
        text::hex(&hash.finalize()[..16])
    }

    pub(super) fn follow(
        &self,
        folder: &Path,
        builder: &Builder,
        session: &mut Session<'_>,
    ) -> Result<(), BuildError> {
        write_all(folder, &self.files)?;
        for step in &self.steps {
            match step {
                Step::Run(argv) => {
                    run(&self.program(argv, Some(folder), builder), folder, session)?
                }
                Step::Serve(argv) => {
                    let program = self.program(argv, None, builder);
                    write_all(folder, &builder.servers.compile(&program, &self.files, session)?)?;
                }
            }
        }
        Ok(())
    }

    /// A step's program. It may write in `folder`, if it is given one.
    fn program(&self, argv: &[OsString], folder: Option<&Path>, builder: &Builder) -> Program {
        let homes = self.tools.iter().flat_map(|tool| tool.homes.iter().cloned());
        let access = Access {
            read: homes.chain(self.inputs.iter().map(|input| input.path().to_owned())).collect(),
            build_in: self
                .shared
                .iter()
                .map(Artifact::path)
                .chain(folder)
                .map(Path::to_owned)
                .collect(),
        };
        // Compilers find their assembler and linker on PATH, and messages are read in English.
        let mut env = vec![("PATH".into(), env::var_os("PATH").unwrap_or_default())];
        env.extend(
            [("LC_ALL", "C"), ("CCACHE_DISABLE", "1")]
                .map(|(name, value)| (name.into(), value.into())),
        );
        // Outside the sandbox this keeps a killed compiler from leaving files behind.
        env.extend(folder.map(|folder| ("TMPDIR".into(), folder.into())));
        env.extend(self.env.iter().cloned());
        Program {
            argv: argv.into(),
            env,
            folder: folder.map(Into::into),
            sandbox: (builder.sandbox && !self.is_unconfined).then_some(access),
        }
    }
}

fn write_all(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> std::io::Result<()> {
    files.iter().try_for_each(|(name, content)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)
    })
}

fn run(program: &Program, folder: &Path, session: &mut Session<'_>) -> Result<(), BuildError> {
    let mut running = Running::start(session.launcher, program, Wiring::Merged, LIMITS)?;
    running.close_input();
    let ending = running.finish(session.cancelled).ending;
    let output =
        String::from_utf8_lossy(&running.output).replace(&format!("{}/", folder.display()), "");
    let free = rustix::fs::statvfs(folder)
        .map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    match ending {
        Ending::Code(0) => Ok(()),
        Ending::Code(_) if free < ROOM => Err(Trouble::judge(format!(
            "the build failed, and the disk of the build cache has only {} free; make room, or set LIFE_JUDGE_CACHE\n{}",
            text::bytes(free),
            text::clip(&output, 2000)
        ))
        .into()),
        Ending::Code(_) => Err(BuildError::Refused(output)),
        ending => Err(stopped(program, &ending, &output).into()),
    }
}

/// Whose fault it is that a compiler ended without a yes or a no.
pub(super) fn stopped(program: &Program, ending: &Ending, output: &str) -> Trouble {
    match ending {
        Ending::Stopped => Trouble::interrupted(),
        Ending::Code(_)
        | Ending::Signal(_)
        | Ending::NotStarted(_)
        | Ending::NotAProgram
        | Ending::Lost => {
            let advice = if program.sandbox.is_some() {
                "; if the sandbox is the cause, --no-sandbox shows it"
            } else {
                ""
            };
            Trouble::judge(format!(
                "{} {ending}{advice}\n{}",
                program.argv[0].display(),
                text::clip(output, 2000)
            ))
        }
        limit => Trouble::build(format!(
            "the build was stopped: it {limit} (a build gets {} s and {})",
            LIMITS.time.as_secs(),
            text::bytes(LIMITS.memory)
        )),
    }
}
