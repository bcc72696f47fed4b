//! `new`: writes a file to start from.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::terminal;
use crate::error::{Error, Result};
use crate::solution::language::Language;
use crate::{files, report, text};

/// Write an empty solution to start from, with the four rules in a comment
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge new life.py
  life-judge new Solution.java")]
pub(super) struct New {
    /// The file to write, which must not exist. Its extension chooses the language
    file: PathBuf,
}

impl New {
    pub(super) fn run(self) -> Result<()> {
        let Self { file } = self;
        let language = Language::of_extension(&file).ok_or_else(|| {
            let known =
                Language::all().map(|language| format!(".{}", language.syntax.extensions[0]));
            let why = format!("its name has to end in {}", text::list(known, "or"));
            Error::io("tell the language of", &file, why)
        })?;
        let is_notebook = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ipynb"));
        let content =
            if is_notebook { notebook(language.starter) } else { language.starter.into() };
        files::create(&file, content.as_bytes())?;
        // A name that starts with a dash would be read as a flag.
        let is_like_flag = file.to_string_lossy().starts_with('-');
        let name = if is_like_flag { Path::new(".").join(&file) } else { file };
        let name = name.to_string_lossy();
        terminal::print_styled(&format!(
            "Wrote {}. To have it judged each time you save:\n\n  life-judge check --watch {}\n",
            text::one_line(&name),
            report::shell_word(&name)
        ))
    }
}

/// A Jupyter notebook with one cell.
fn notebook(code: &str) -> String {
    let source: Vec<_> = code.split_inclusive('\n').collect();
    let cell = json!({
        "cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [], "source": source,
    });
    format!("{:#}\n", json!({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
}
