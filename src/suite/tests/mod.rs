//! Tests of the suite as a whole, from files to cases.

mod case_files;
mod folders;
mod forms;
mod generators;
mod properties;
mod selection;
mod standard;
mod variants;

use std::fs;

use tempfile::TempDir;

use super::*;

/// A folder that holds these paths and contents.
fn folder<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// Loads a folder. An error is given without the folder's path.
fn load(folder: &TempDir) -> Result<Suite, String> {
    let prefix = format!("{}/", folder.path().display());
    Suite::load(&[folder.path().into()], &Selection::default())
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

#[track_caller]
fn from_yaml(yaml: impl AsRef<[u8]>) -> Suite {
    load(&folder(&[("x.yaml", yaml)])).unwrap_or_else(|error| panic!("{error}"))
}

/// `place` is `line:column`.
#[track_caller]
fn assert_refused(yaml: &str, place: &str, reason: &str) {
    let shown = text::clip(yaml, 200);
    let error = load(&folder(&[("x.yaml", yaml)])).map(drop).expect_err(&shown);
    assert!(error.starts_with(&format!("x.yaml:{place}")), "{shown}\n{error}");
    assert!(error.contains(reason) && error.contains("help: "), "{shown}\n{error}");
}

fn ids(suite: &Suite) -> Vec<String> {
    suite.cases().map(|case| case.id.to_string()).collect()
}

/// Each board as JSON.
fn boards(suite: &Suite) -> Vec<String> {
    suite.cases().map(|case| case.board.to_string()).collect()
}

fn built_in(selection: Selection) -> Suite {
    Suite::load(&[], &selection).unwrap()
}
