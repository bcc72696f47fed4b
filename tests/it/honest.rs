//! Files and notebooks as people save them, written without sight of the judge. Their true verdicts
//! in `labels.tsv` are model-labelled.

use std::fs;

use crate::common::*;

const FOLDER: &str = "tests/fixtures/honest";

#[test]
fn each_honest_file_gets_its_true_verdict() {
    let labels = fs::read_to_string(format!("{ROOT}/{FOLDER}/labels.tsv")).unwrap();
    assert_eq!(labels.lines().count(), fixtures("honest").len());
    for line in labels.lines().skip(1) {
        let [file, language, truth, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let extension = match language {
            "python" => "py",
            "javascript" => "js",
            "typescript" => "ts",
            "csharp" => "cs",
            "rust" => "rs",
            same => same,
        };
        let path = format!("{FOLDER}/{file}");
        let uses_numpy = fs::read_to_string(format!("{ROOT}/{path}")).unwrap().contains("numpy");
        if can_judge(extension) && (!uses_numpy || has_numpy()) {
            let found = result(&["check", &path, "--no-explain", "--fail-fast"]);
            assert_eq!(found["verdict"], truth, "{found:#}");
        }
    }
}
