//! The flags that say how a source file is called.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::error::{Error, Result};
use crate::solution::code::Document;
use crate::solution::language::{Adapter, Container, Language};
use crate::solution::{CandidateOptions, Contract, Mode};

#[derive(Args)]
pub(super) struct SolutionFlags {
    /// Where the function leaves its answer [default: in-place, or either for another name or signature]
    #[arg(long, value_name = "KIND", help_heading = "Solutions")]
    contract: Option<Contract>,
    /// What a Python function is given [default: what its code suggests]
    #[arg(long = "pass", value_name = "KIND", help_heading = "Solutions")]
    container: Option<PythonContainer>,
    /// Call the step through this code, such as an edited copy of what `adapter` prints
    #[arg(long, value_name = "FILE", help_heading = "Solutions", conflicts_with = "entry")]
    adapter: Option<PathBuf>,
    /// Put this file beside each solution, in place of any of its name (repeatable)
    #[arg(long, value_name = "FILE", help_heading = "Solutions")]
    with: Vec<PathBuf>,
    /// The language, where the file's name does not tell
    #[arg(long, value_name = "NAME", value_parser = language(), ignore_case = true, help_heading = "Solutions")]
    lang: Option<&'static Language>,
    /// The function to call: NAME or CLASS.NAME
    #[arg(long, value_name = "NAME", help_heading = "Solutions")]
    entry: Option<String>,
    /// Judge a source file this way, whatever it holds
    #[arg(long = "as", value_name = "WAY", help_heading = "Solutions")]
    mode: Option<Mode>,
}

impl SolutionFlags {
    /// The options that these flags set. The others have their defaults.
    pub(super) fn options(&self) -> Result<CandidateOptions> {
        for path in &self.with {
            Document::read(path, path).map_err(Error::new)?;
        }
        Ok(CandidateOptions {
            with: self.with.clone(),
            contract: self.contract,
            container: self.container.map(|container| match container {
                PythonContainer::Lists => Container::Nested,
                PythonContainer::Numpy => Container::Numpy,
            }),
            adapter: self.adapter.as_deref().map(read_adapter).transpose()?,
            language: self.lang,
            entry: self.entry.clone(),
            mode: self.mode,
            ..CandidateOptions::default()
        })
    }

    /// The flags that were given, as words of a command line.
    pub(super) fn rerun_flags(&self) -> impl Iterator<Item = String> {
        let values = [
            ("--contract", self.contract.and_then(name)),
            ("--pass", self.container.and_then(name)),
            ("--adapter", self.adapter.as_ref().map(|path| path.display().to_string())),
            ("--lang", self.lang.map(|language| language.name.into())),
            ("--entry", self.entry.clone()),
            ("--as", self.mode.and_then(name)),
        ];
        let with = self.with.iter().map(|path| ("--with", Some(path.display().to_string())));
        let values: Vec<_> = values.into_iter().chain(with).collect();
        values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten()
    }
}

/// A value as it is typed on the command line.
pub(super) fn name(value: impl ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().into())
}

#[derive(Clone, Copy, ValueEnum)]
enum PythonContainer {
    /// A list of lists
    Lists,
    /// A two-dimensional array of integers
    Numpy,
}

fn read_adapter(path: &Path) -> Result<Arc<Adapter>> {
    let refuse = |why: &str| Error::io("use the adapter", path, why);
    let language = Language::of_extension(path)
        .ok_or_else(|| refuse("its name has to end in the extension of its language"))?;
    let text = Document::read(path, path).map_err(Error::new)?.text;
    let adapter = Adapter::new(text, &language.syntax)
        .ok_or_else(|| refuse(&format!("it has no `{}`", language.usual)))?;
    Ok(Arc::new(Adapter { file: Some(path.display().to_string()), ..adapter }))
}

fn language() -> impl TypedValueParser<Value = &'static Language> {
    let names = Language::all()
        .map(|language| PossibleValue::new(language.name).aliases(language.syntax.extensions));
    PossibleValuesParser::new(names)
        .try_map(|name| Language::named(&name).ok_or("unknown language"))
}
