//! Finds toolchains, runs them under limits, and caches what they make.

mod cache;
mod toolchain;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use std::{env, fs, io};

use sha2::{Digest, Sha256};

pub(super) use cache::Entry;
pub(super) use toolchain::{Tool, ToolSpec, installation, see_through_shim, specs};

use super::{Fault, Session, Trouble};
use crate::process::sandbox::Access;
use crate::process::{Ending, Limits, Program, Running, Wiring};
use crate::text;
use cache::Cache;

const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 16 << 20 };

/// All that goes into a build, and so into its key in the cache.
#[derive(Default)]
pub(super) struct Recipe {
    /// Written to the build's folder, by relative path.
    pub(super) files: Vec<(PathBuf, Vec<u8>)>,
    pub(super) tools: Vec<Tool>,
    /// Commands to run in that folder.
    pub(super) steps: Vec<Vec<OsString>>,
    pub(super) env: Vec<(OsString, OsString)>,
    /// Other builds that the steps read.
    pub(super) inputs: Vec<Entry>,
    /// A folder that the compiler keeps for itself.
    pub(super) shared: Option<Entry>,
}

impl Recipe {
    pub(super) fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), content.into()));
        self
    }

    pub(super) fn run(
        mut self,
        tool: &Tool,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.steps.push(tool.command(args));
        self.tools.push(tool.clone());
        self
    }

    pub(super) fn reading(mut self, input: &Entry) -> Self {
        self.inputs.push(input.clone());
        self
    }

    fn key(&self, sandbox: bool) -> String {
        let identities: Vec<_> = self.tools.iter().map(|tool| &tool.identity).collect();
        let inputs: Vec<_> = self.inputs.iter().map(Entry::path).collect();
        let mut hash = Sha256::new();
        hash.update(format!("{:?}", (sandbox, identities, &self.steps, &self.env, inputs)));
        for (name, content) in &self.files {
            hash.update(format!("{name:?} {}", content.len()));
            hash.update(content);
        }
        text::hex(&hash.finalize()[..16])
    }
}

/// The one search for a tool. Others wait for it without holding up other tools.
type Search = OnceLock<Result<Tool, Trouble>>;

/// The toolchains and the cache, shared by all candidates of a run.
pub(crate) struct Workshop {
    sandbox: bool,
    cache: OnceLock<io::Result<Cache>>,
    tools: Mutex<HashMap<&'static str, Arc<Search>>>,
}

impl Workshop {
    pub(crate) fn new(sandbox: bool) -> Self {
        Self { sandbox, cache: OnceLock::new(), tools: Mutex::default() }
    }

    /// Looks for a toolchain once per run.
    pub(super) fn tool(&self, spec: &'static ToolSpec) -> Result<Tool, Trouble> {
        let cell = Arc::clone(
            self.tools.lock().unwrap_or_else(PoisonError::into_inner).entry(spec.name).or_default(),
        );
        cell.get_or_init(|| spec.find()).clone()
    }

    /// Follows the first recipe that works, unless one of them is in the cache. If none works,
    /// the error is the first one's.
    pub(super) fn build_any(
        &self,
        recipes: &[Recipe],
        session: &mut Session<'_>,
    ) -> Result<(usize, Entry), Trouble> {
        let cache = self.cache.get_or_init(Cache::open).as_ref();
        let cache = cache
            .map_err(|error| Trouble::judge(format!("there is no folder to build in: {error}")))?;
        let keys: Vec<_> = recipes.iter().map(|recipe| recipe.key(self.sandbox)).collect();
        if let Some(found) =
            (0..).zip(&keys).find_map(|(index, key)| Some((index, cache.get(key)?)))
        {
            return Ok(found);
        }
        let mut first_error = None;
        for (index, (recipe, key)) in recipes.iter().zip(&keys).enumerate() {
            match cache
                .get_or_make(key, session.cancelled, |folder| self.follow(recipe, folder, session))
            {
                Ok(entry) => return Ok((index, entry)),
                Err(trouble)
                    if trouble.fault == Fault::Build && !trouble.message.starts_with(GAVE_UP) =>
                {
                    first_error.get_or_insert(trouble);
                }
                Err(trouble) => return Err(trouble),
            }
        }
        Err(first_error.expect("there is a recipe"))
    }

    pub(super) fn build(
        &self,
        recipe: Recipe,
        session: &mut Session<'_>,
    ) -> Result<Entry, Trouble> {
        Ok(self.build_any(&[recipe], session)?.1)
    }

    fn follow(
        &self,
        recipe: &Recipe,
        folder: &Path,
        session: &mut Session<'_>,
    ) -> Result<(), Trouble> {
        for (name, content) in &recipe.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content)?;
        }
        let homes = recipe.tools.iter().flat_map(|tool| tool.homes.iter().cloned());
        let access = Access {
            read: homes.chain(recipe.inputs.iter().map(|input| input.path().to_owned())).collect(),
            build_in: recipe
                .shared
                .iter()
                .map(Entry::path)
                .chain([folder])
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
        env.push(("TMPDIR".into(), folder.into()));
        env.extend(recipe.env.iter().cloned());
        for argv in &recipe.steps {
            let sandbox = self.sandbox.then(|| access.clone());
            let program = Program {
                argv: argv.clone(),
                env: env.clone(),
                folder: Some(folder.into()),
                sandbox,
            };
            run_step(&program, folder, session)?;
        }
        Ok(())
    }
}

/// How the message starts when a build broke a limit, and a second recipe would too.
pub(super) const GAVE_UP: &str = "the build was stopped: ";

fn run_step(program: &Program, folder: &Path, session: &mut Session<'_>) -> Result<(), Trouble> {
    let mut running = Running::start(session.launcher, program, Wiring::Merged, LIMITS)?;
    running.close_input();
    let ending = running.finish(session.cancelled).ending;
    let output =
        String::from_utf8_lossy(&running.output).replace(&format!("{}/", folder.display()), "");
    match ending {
        Ending::Code(0) => Ok(()),
        Ending::Code(_) if !output.contains("No space left on device") => {
            Err(Trouble::build(output))
        }
        Ending::Stopped => Err(Trouble::interrupted()),
        Ending::Code(_) | Ending::Signal(_) | Ending::NotStarted(_) | Ending::Lost => {
            Err(Trouble::judge(format!(
                "{} {ending}\n{}",
                program.argv[0].display(),
                text::clip(&output, 2000)
            )))
        }
        limit => Err(Trouble::build(format!(
            "{GAVE_UP}{}",
            Trouble::of_ending(&limit, LIMITS, "").message
        ))),
    }
}
