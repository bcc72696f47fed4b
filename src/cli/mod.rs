//! The command line. It owns the terminal and the exit code.

mod accept;
mod adapter;
mod applies;
mod bench;
mod cases;
mod diff;
mod frames;
mod grade;
mod help;
mod judging;
mod manual;
mod new;
mod options;
mod output;
mod solution_flags;
mod step;
mod symbol_flags;
mod terminal;
mod units;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};

use crate::error::Result;
use crate::outcome::Status;
use crate::process::serve;

/// Judges solutions to the Game of Life step (LeetCode 289): gives the smallest failing board and
/// names the mistake.
#[derive(Parser)]
#[command(
    name = "life-judge",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  life-judge check solution.py          Judge a source file as it is
  life-judge check submissions/         Judge a folder of them
  life-judge grade submissions.zip      Give each student of a class a score
  life-judge run --exec ./my-program    Judge a program on stdin and stdout
  ./my-program | life-judge frames -    Judge the generations that a program prints

Exit codes: 0 accepted, 1 a candidate failed, 2 bad usage or input, 3 the judge could not do its job, 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; NO_COLOR also turns it off
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 1000)]
    #[arg(hide_short_help = true)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Run(judging::Run),
    Check(judging::Check),
    Grade(grade::Grade),
    New(new::New),
    Adapter(adapter::PrintAdapter),
    Diff(diff::Diff),
    Frames(frames::Frames),
    Step(step::Step),
    Cases(cases::Cases),
    Accept(accept::Accept),
    Bench(bench::Bench),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs the `life-judge` command. It serves the binary, and is no part of the library's API.
pub fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().collect();
    if let [_, flag, scratch] = &args[..]
        && flag == serve::ARGUMENT
    {
        return ExitCode::from(u8::from(serve::serve(Path::new(scratch)).is_err()));
    }
    let cli = Cli::parse_from(args);
    terminal::set_colour(cli.color);
    let status = cli.command.run().unwrap_or_else(|error| {
        terminal::error(&error);
        Status::BadUsage
    });
    ExitCode::from(status as u8)
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Self::Run(run) if run.watches() => watch::watch(&run),
            Self::Run(run) => run.once(),
            Self::Check(check) => Self::Run(check.into()).run(),
            Self::Grade(grade) => grade.run(),
            Self::Adapter(adapter) => adapter.run(),
            Self::Diff(diff) => diff.run(),
            Self::Frames(frames) => frames.run(),
            Self::Cases(cases) => cases.run(),
            Self::Bench(bench) => bench.run(),
            Self::New(new) => new.run().map(|()| Status::Success),
            Self::Step(step) => step.run().map(|()| Status::Success),
            Self::Accept(accept) => accept.run().map(|()| Status::Success),
            Self::Completions(completions) => completions.run().map(|()| Status::Success),
            Self::Man(man) => man.run().map(|()| Status::Success),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_help_has_an_example_that_parses() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help
                .lines()
                .filter_map(|line| {
                    line.find("  life-judge ")
                        .or(line.find("| life-judge "))
                        .map(|at| &line[at + 2..])
                })
                .collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let words = example.split("  ").next().unwrap().split(" > ").next().unwrap();
                assert!(Cli::try_parse_from(shlex::split(words).unwrap()).is_ok(), "{example}");
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
