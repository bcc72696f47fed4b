//! `-h` fits a screen, and `--help` lists only what a command can use.

use regex_lite::Regex;

use crate::common::*;

fn help(command: &str, flag: &str) -> String {
    let args: Vec<_> = command.split_whitespace().chain([flag]).collect();
    let ran = judge(&args);
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.stdout
}

/// The flags in a command's `--help`, without their dashes.
fn flags(command: &str) -> Vec<String> {
    let flag = Regex::new(r"(?m)^  (?:-\w, |    )--([\w-]+)").unwrap();
    flag.captures_iter(&help(command, "--help")).map(|found| found[1].to_owned()).collect()
}

/// The values that a command's `--help` lists for a flag.
fn values(command: &str, flag: &str) -> Vec<String> {
    let help = help(command, "--help");
    let (_, rest) = help.split_once(&format!("  {flag} <")).unwrap();
    let next_flag = Regex::new(r"\n  (?:-\w, |    )--").unwrap();
    let entry = next_flag.split(rest).next().unwrap();
    if let Some((_, list)) = entry.split_once("[possible values: ") {
        let (list, _) = list.split_once(']').unwrap();
        return list.split(',').map(|value| value.trim().to_owned()).collect();
    }
    let item = Regex::new(r"(?m)^ +- (\w+):").unwrap();
    item.captures_iter(entry).map(|found| found[1].to_owned()).collect()
}

/// The commands below `parent`, at any depth.
fn commands(parent: &str) -> Vec<String> {
    let help = help(parent, "-h");
    let Some((_, list)) = help.split_once("\nCommands:\n") else { return Vec::new() };
    let list = list.split("\n\n").next().unwrap();
    let name = Regex::new(r"(?m)^  ([a-z]+) ").unwrap();
    let mut all = Vec::new();
    for found in name.captures_iter(list).filter(|found| &found[1] != "help") {
        let command = format!("{parent} {}", &found[1]).trim().to_owned();
        all.extend(commands(&command));
        all.push(command);
    }
    all
}

#[test]
fn every_short_help_fits_a_screen() {
    let commands = commands("");
    assert!(commands.iter().any(|command| command == "cases audit"), "{commands:?}");
    for command in commands.iter().map(String::as_str).chain([""]) {
        let most = if command == "adapter" { 25 } else { 35 };
        let help = help(command, "-h");
        assert!(help.lines().count() <= most, "{help}");
    }
}

#[test]
fn the_long_help_has_the_rare_flags_and_none_that_does_nothing() {
    assert!(!help("check", "-h").contains("--fuzz"));
    assert!(flags("check").contains(&"fuzz".into()));
    assert!(!flags("check").contains(&"sandbox".into()));
    assert!(flags("run").contains(&"sandbox".into()));
    let mut of_adapter = flags("adapter");
    of_adapter.sort();
    assert_eq!(
        of_adapter.join(" "),
        "adapter as color contract edges entry help lang memory-limit min-side no-sandbox \
         output-limit pass rule size time-limit with"
    );
}

#[test]
fn a_hidden_flag_is_still_taken() {
    let ran =
        judge(&["adapter", "examples/right.py", "--fuzz", "5", "--no-explain", "--no-sandbox"]);
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn a_command_lists_exactly_the_formats_and_edges_that_it_takes() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "board.txt", "000\n000\n000\n");
    write(&dir, "cells.txt", "[]\n");
    write(&dir, "ann/notes.txt", "");
    let formats = "human json junit github csv html patch gradescope gradebook";
    let edges = "dead wrap ring any none";
    for (command, args, flag, all) in [
        ("run", "--board 0", "--format", formats),
        ("check", "board.txt --board 0 --no-sandbox", "--format", formats),
        ("grade", "--one ann --no-sandbox", "--format", formats),
        ("diff", "board.txt board.txt", "--format", formats),
        ("frames", "board.txt", "--format", formats),
        ("frames", "board.txt", "--edges", edges),
        ("diff", "board.txt board.txt", "--edges", edges),
        ("step", "board.txt", "--edges", edges),
        ("cases audit", "--filter examples/", "--edges", edges),
    ] {
        let is_taken = |value: &&str| {
            let args =
                if *value == "none" { &args.replace("board.txt", "cells.txt") } else { args };
            let line = format!("{command} {args} {flag} {value}");
            judge_in(&dir, &line.split(' ').collect::<Vec<_>>()).code != 2
        };
        let taken: Vec<_> = all.split(' ').filter(is_taken).collect();
        assert_eq!(values(command, flag), taken, "{command} {flag}");
    }
}
