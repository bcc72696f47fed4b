//! Judges solutions to the Game of Life step (LeetCode 289). For a wrong one it gives the
//! smallest failing board and names the mistake.
//!
//! The `life-judge` command judges source files and programs. This library judges a Rust
//! function of your own, inside a test. Turn off the default feature `cli`, and you get the same
//! API without the command's parsers and report formats to build:
//!
//! ```toml
//! [dev-dependencies]
//! life-judge = { path = "../life-judge", default-features = false }
//! ```
//!
//! ```
//! use life_judge::{Board, Judge, Verdict};
//!
//! fn step(board: &Board) -> Board {
//!     Board::from_fn(board.rows(), board.cols(), |row, col| {
//!         let rows = row.saturating_sub(1)..=row + 1;
//!         let block = rows.flat_map(|r| (col.saturating_sub(1)..=col + 1).map(move |c| (r, c)));
//!         let live = block.filter(|&(r, c)| board.get(r, c)).count();
//!         live == 3 || (live == 4 && board.get(row, col))
//!     })
//! }
//!
//! # macro_rules! run { (#[test] fn $name:ident() $body:block) => { $body } }
//! # run! {
//! #[test]
//! fn my_step_is_right() {
//!     let judgement = Judge::standard().check(|board| step(board));
//!     assert_eq!(judgement.verdict(), Verdict::Accepted, "{judgement}");
//! }
//! # }
//! ```
//!
//! A wrong function is explained:
//!
//! ```
//! use life_judge::Judge;
//!
//! let judgement = Judge::standard().check(|board| board.clone());
//! assert_eq!(judgement.diagnosis(), Some("unchanged"));
//! assert_eq!(judgement.counterexample(), Some(&"[[1]]".parse()?));
//! # Ok::<(), life_judge::Error>(())
//! ```
//!
//! For a function in LeetCode's own shape, [`Board::to_rows`] gives a `Vec<Vec<i32>>`, and
//! `Board::try_from` takes one back. [`Judge::builder`] offers other rules, a torus, large boards,
//! long runs and fuzzing. [`Judge::check_steps`] takes a function of many generations.

#![expect(clippy::test_attr_in_doctest, reason = "a hidden macro runs the example's test")]
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the command uses the rest, and its build checks that"
    )
)]

// From the top layer down. Each imports only those after it.
#[cfg(feature = "cli")]
mod cli;

mod library;

mod report;

#[cfg(feature = "cli")]
mod class;

#[cfg(feature = "cli")]
mod runner;

#[cfg(feature = "cli")]
mod snapshot;

#[cfg(feature = "cli")]
mod solution;

mod assess;

mod explain;

mod judge;

mod outcome;

mod candidate;

mod suite;

mod process;

mod strategy;

mod board;

mod rules;

mod trouble;

mod files;

mod error;

mod text;

#[cfg(test)]
#[path = "../tests/it/common/toolbox.rs"]
mod toolbox;

pub use board::Board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use error::Error;
pub use library::{Judge, JudgeBuilder, Judgement};
pub use outcome::Verdict;
#[cfg(fuzzing)]
pub use suite::invariants;
