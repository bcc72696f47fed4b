//! `cases`: looking at a suite.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::help::TrimHelp;
use super::options::Choice;
use super::output::Style;
use super::terminal;
use crate::board::format::{self, Format};
use crate::error::{Error, Result};
use crate::outcome::Status;
use crate::rules::Edges;
use crate::suite::{self, Case, Suite};
use crate::{explain, report, text};

/// List, show, export and audit cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge cases list --tag documented
  life-judge cases audit my-cases/")]
pub(super) struct Cases {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a line for each case: its id, size and tags
    #[command(after_help = "Example:\n  life-judge cases list --filter examples/")]
    List(Source),
    /// Print a case's board and the next one
    #[command(after_help = "Example:\n  life-judge cases show examples/glider")]
    Show {
        /// A case's id, or an entry's for all its cases
        id: String,
        /// Print only the board, in this format
        #[arg(long, value_name = "FORMAT")]
        to: Option<Format>,
        #[command(flatten)]
        source: Source,
    },
    /// Write NAME.in and NAME.out files for another judge
    #[command(after_help = "Example:\n  life-judge cases export tests/ --to grid")]
    Export {
        /// The folder to write to
        dir: PathBuf,
        /// The format of the boards
        #[arg(long, visible_aliases = ["format", "io"], value_name = "FORMAT", default_value = "json")]
        to: Format,
        #[command(flatten)]
        source: Source,
    },
    /// Tell what a suite covers and which wrong strategies survive it; exits with 1 if any do
    #[command(after_help = "Example:\n  life-judge cases audit my-cases/")]
    #[command(values_of("edges", &[Edges::Dead, Edges::Wrap, Edges::Ring, Edges::Any]))]
    Audit {
        /// The format of the report
        #[arg(long, default_value = "human")]
        format: Style,
        #[command(flatten)]
        source: Source,
    },
    /// Print the JSON Schema of case files, for editors
    #[command(after_help = "Example:\n  life-judge cases schema > cases.schema.json")]
    Schema,
}

#[derive(Args)]
#[command(short_help_has(&["filter", "tag", "large", "rule", "edges"]))]
struct Source {
    /// YAML files, board files or folders of them [default: the standard suite]
    cases: Vec<PathBuf>,
    /// The same, as `check` takes them
    #[arg(long = "cases", value_name = "PATH")]
    more_cases: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

impl Source {
    fn load(&self) -> Result<Suite> {
        let (suite, seed) = self.choice.load(&[&self.cases[..], &self.more_cases].concat())?;
        if let Some(note) = suite.left_out() {
            terminal::note(&note);
        }
        if let Some(seed) = seed {
            terminal::note(&format!("the random boards come again with --seed {seed}"));
        }
        Ok(suite)
    }
}

impl Cases {
    pub(super) fn run(self) -> Result<Status> {
        match self.command {
            Command::List(source) => list(&source.load()?)?,
            Command::Show { id, to, source } => {
                let suite = source.load()?;
                terminal::print_all(suite.find(&id)?.iter().map(|case| show(&suite, case, to)))?
            }
            Command::Export { dir, to, source } => {
                let cases = suite::export(&source.load()?, &dir, to)?;
                terminal::print(&format!(
                    "Wrote {} to {}\n",
                    text::count(cases, "case"),
                    text::one_line(&dir.to_string_lossy())
                ))?;
            }
            Command::Schema => terminal::print(&suite::schema())?,
            Command::Audit { format, source } => return audit(&source.load()?, format),
        }
        Ok(Status::Success)
    }
}

fn audit(suite: &Suite, style: Style) -> Result<Status> {
    if suite.variant().edges == Edges::None {
        return Err(Error::new(
            "the audit's wrong strategies work on boards, so it cannot take the edges `none`",
        ));
    }
    let audit = explain::audit(suite);
    terminal::print(&match style {
        Style::Human => report::render_audit(&audit),
        Style::Json => report::to_json(&audit),
    })?;
    Ok(if audit.survivors.is_empty() { Status::Success } else { Status::Failed })
}

fn list(suite: &Suite) -> Result<()> {
    let width =
        suite.entries().map(|entry| entry.id().chars().count() + 4).max().unwrap_or(0).min(60);
    terminal::print_all(suite.entries().flat_map(|entry| {
        let steps = (entry.steps() > 1).then(|| text::count(entry.steps(), "step") + "  ");
        let tags = steps.unwrap_or_default() + &entry.tags().join(" ");
        entry.cases().map(move |Case { id, board, .. }| {
            let line = format!(
                "{:width$}  {:>2} x {:<2}  {tags}",
                id.to_string(),
                board.rows(),
                board.cols()
            );
            format!("{}\n", text::one_line(line.trim_end()))
        })
    }))
}

fn show(suite: &Suite, case: &Case, to: Option<Format>) -> String {
    let Case { id, board, steps } = case;
    if let Some(format) = to {
        return format::write(suite.variant(), board, format);
    }
    let (board, answer) = suite.with_answer(case);
    let steps = if *steps > 1 { format!(", {}", text::count(*steps, "step")) } else { "".into() };
    let [now, next] =
        [&board, &answer].map(|board| format::write(Default::default(), board, Format::Art));
    let width = board.cols().max("input".len());
    let rows = [("input", "expected")].into_iter().chain(now.lines().zip(next.lines()));
    let rows: String = rows.map(|(now, next)| format!("  {now:width$}   {next}\n")).collect();
    format!(
        "{} ({} x {}{steps})\n{rows}  {board}\n",
        text::one_line(&id.to_string()),
        board.rows(),
        board.cols()
    )
}
