//! All that reads an author's source: from a file to a candidate, and on to a fix.

// From the top layer down. Each imports only those after it.
pub(crate) mod repair;

mod discover;

mod settle;

mod fitting;

mod fit;

mod toolchain;

mod prepare;

mod driver;

mod submission;

mod options;

pub(crate) mod language;

pub(crate) mod form;

pub(crate) mod build;

pub(crate) mod code;

pub(crate) use discover::{Role, discover, is_program, role};
pub(crate) use options::{CandidateOptions, Contract, Mode};
pub(crate) use settle::{first_guess, settle};
pub(crate) use submission::Submission;
pub(crate) use toolchain::{lacking_feature, prepare};
