//! `bench`: times the built-in strategies.

use std::fmt::Write;

use clap::Args;
use serde::Serialize;

use super::output::Style;
use super::{terminal, units};
use crate::board::MAX_SIDE;
use crate::error::Result;
use crate::outcome::Status;
use crate::report;
use crate::strategy::timing::{self, Timing};
use crate::strategy::{Strategy, vector_level};
use crate::suite::random::Random;

/// Time the built-in strategies on a 50% soup
#[derive(Args)]
#[command(after_help = "\
Example:
  life-judge bench --size 25,1024,8192 --threads 1,2 --format json")]
pub(super) struct Bench {
    /// Sides of square boards, or ROWSxCOLS
    #[arg(long = "size", visible_alias = "sizes", value_name = "SIZE", value_delimiter = ',', value_parser = size, default_value = "25,256,1024")]
    sizes: Vec<(usize, usize)>,
    /// Thread counts for packed [default: 1 and the number of cores]
    #[arg(long, visible_alias = "jobs", value_name = "N", value_delimiter = ',', value_parser = units::jobs)]
    threads: Vec<usize>,
    /// The strategies to time [default: all]
    #[arg(long = "strategy", value_name = "NAME", value_delimiter = ',')]
    strategies: Vec<Strategy>,
    /// The format of the results
    #[arg(long, default_value = "human")]
    format: Style,
}

#[derive(Serialize)]
struct Results {
    vector_level: String,
    agree: bool,
    timings: Vec<Timing>,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, cols) = text.split_once('x').unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side(rows)
        .zip(side(cols))
        .ok_or_else(|| format!("expected a side from 1 to {MAX_SIDE}, or two as in 100x200"))
}

impl Bench {
    pub(super) fn run(mut self) -> Result<Status> {
        if self.threads.is_empty() {
            self.threads = vec![1, units::cores()];
            self.threads.dedup();
        }
        let strategies =
            if self.strategies.is_empty() { &Strategy::ALL } else { &self.strategies[..] };
        let soups = self.sizes.iter().map(|&(rows, cols)| Random::new(1).board(rows, cols, 0.5));
        let timings: Vec<_> =
            soups.flat_map(|soup| timing::compare(&soup, strategies, &self.threads)).collect();
        let results = Results {
            vector_level: vector_level(),
            agree: timings.iter().all(|timing| timing.agrees),
            timings,
        };
        terminal::print(&if self.format == Style::Json {
            report::to_json(&results)
        } else {
            table(&results)
        })?;
        Ok(if results.agree { Status::Success } else { Status::Failed })
    }
}

fn table(results: &Results) -> String {
    let mut out = format!(
        "{:>13}  {:8}  {:>7}  {:>16}  {:>14}\n",
        "size", "strategy", "threads", "10^9 cells/s", "one step, us"
    );
    for Timing { rows, cols, strategy, threads, cells_per_second, one_step_ns, agrees } in
        &results.timings
    {
        let size = format!("{rows} x {cols}");
        let verdict = if *agrees { "" } else { "  WRONG" };
        let _ = writeln!(
            out,
            "{size:>13}  {strategy:8}  {threads:>7}  {:>16.3}  {:>14.2}{verdict}",
            cells_per_second / 1e9,
            one_step_ns / 1e3
        );
    }
    let agreement = if results.agree {
        "All results agree with the oracle."
    } else {
        "SOME RESULTS DIFFER FROM THE ORACLE."
    };
    out + &format!(
        "\nThe rate is over many generations; one step includes packing and unpacking.\nVector level: {}. {agreement}\n",
        results.vector_level
    )
}
