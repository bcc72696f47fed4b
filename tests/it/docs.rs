//! The docs against the product: their commands and their links.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::*;
use regex_lite::{Captures, Regex};

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().unwrap() == "md")
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

/// Hides times and memory, and the spacing and line breaks that depend on them.
fn steady(text: &str) -> String {
    let figures = Regex::new(r#" *\d+\.\d+ s| *[\d.]+ MB|"usage":\{[^}]*\}"#).unwrap();
    figures.replace_all(text, "").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_console_block_shows_what_its_commands_print() {
    let block = Regex::new(r"(?s)```console\n(.*?)```").unwrap();
    let mut commands = 0;
    for page in pages() {
        // Commands may write files, so each page gets a folder that only looks like the project.
        let dir = tempfile::tempdir().unwrap();
        for name in ["cases", "examples"] {
            std::os::unix::fs::symlink(Path::new(ROOT).join(name), dir.path().join(name)).unwrap();
        }
        let text = fs::read_to_string(&page).unwrap();
        // A block of code whose first line is a comment with a file's name is that file.
        let file = Regex::new(r"(?s)```\w+\n((?:#|//) (\w+\.\w+)\n.*?)```").unwrap();
        let files: Vec<_> = file.captures_iter(&text).collect();
        for file in &files {
            write(&dir, &file[2], &file[1]);
        }
        let rerun = |found: &Captures| {
            let needs_python = found[1].contains(".py") || found[1].contains("check");
            let mut named = files.iter().filter(|file| found[1].contains(&file[2]));
            let lacks_jq = found[1].contains("$ jq ") && !toolbox::require("jq");
            if (needs_python && !can_judge(".py"))
                || lacks_jq
                || !named.all(|file| can_judge(&file[2]))
            {
                return found[0].to_owned();
            }
            let run = |line: &str| {
                commands += 1;
                format!(
                    "$ {line}\n{}",
                    finish(shell(&format!("exec 2>&1; {line}")).current_dir(&dir)).stdout
                )
            };
            let shown: String =
                found[1].lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect();
            format!("```console\n{shown}```")
        };
        let real = block.replace_all(&text, rerun);
        if steady(&real) != steady(&text) {
            let diff = similar::TextDiff::from_lines(&*text, &real).unified_diff().to_string();
            assert!(std::env::var_os("UPDATE_DOCS").is_some(), "{}:\n{diff}", page.display());
            fs::write(&page, &*real).unwrap();
        }
    }
    assert!(commands >= 5);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let text = String::from_utf8_lossy(&fs::read(&target).expect(&found[0])).to_lowercase();
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' ']).replace(' ', "-").replace(['"', '`', ','], "")
            };
            let has_heading = |wanted: &str| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(
                found.get(2).is_none_or(|wanted| has_heading(wanted.as_str())),
                "{}: {}",
                page.display(),
                &found[0]
            );
        }
    }
}
