//! Finds toolchains, runs them under limits, and caches what they make.

mod cache;
mod recipe;
mod server;
mod toolchain;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) use cache::Artifact;
pub(crate) use recipe::Recipe;
pub(crate) use toolchain::{Tool, ToolSpec, installation};

use crate::process::{Session, sandbox};
use crate::trouble::Trouble;
use cache::Cache;
use server::Servers;

/// Why a build gave nothing.
pub(crate) enum BuildError {
    /// A tool ran to its end and said no. This is what it printed.
    Refused(String),
    /// It broke a limit, or the judge could not do its part. Another recipe would fare no better.
    Stopped(Trouble),
}

impl<T: Into<Trouble>> From<T> for BuildError {
    fn from(trouble: T) -> Self {
        Self::Stopped(trouble.into())
    }
}

/// The one search for a tool. Others wait for it without holding up other tools.
type Search = OnceLock<Result<Tool, Trouble>>;

/// The toolchains, the running compilers and the cache, shared by all candidates of a run.
pub(crate) struct Builder {
    sandbox: bool,
    tools: Mutex<HashMap<&'static str, Arc<Search>>>,
    servers: Servers,
    cache: OnceLock<io::Result<Cache>>,
}

impl Builder {
    pub(crate) fn new(sandbox: bool) -> Self {
        Self {
            sandbox,
            tools: Mutex::default(),
            servers: Servers::default(),
            cache: OnceLock::new(),
        }
    }

    /// Whether builds, and the programs that they make, run in the sandbox.
    pub(crate) fn confines(&self) -> bool {
        self.sandbox
    }

    /// Looks for a toolchain once per run.
    pub(crate) fn tool(&self, spec: &'static ToolSpec) -> Result<Tool, Trouble> {
        let cell = Arc::clone(
            self.tools.lock().unwrap_or_else(PoisonError::into_inner).entry(spec.name).or_default(),
        );
        cell.get_or_init(|| spec.find()).clone()
    }

    /// Follows a recipe, unless its result is in the cache.
    pub(crate) fn build(
        &self,
        recipe: &Recipe,
        session: &mut Session<'_>,
    ) -> Result<Artifact, BuildError> {
        let open = || match self.sandbox && sandbox::switches_user() {
            true => Cache::for_other_users(),
            false => Cache::open(),
        };
        let cache = self.cache.get_or_init(open).as_ref();
        let cache = cache
            .map_err(|error| Trouble::judge(format!("there is no folder to build in: {error}")))?;
        cache.get_or_make(&recipe.key(self.sandbox), session.cancelled, |folder| {
            recipe.follow(folder, self, session)
        })
    }
}
