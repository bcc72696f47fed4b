//! What is to be mended, and under which conditions.

use crate::judge::Referee;
use crate::solution::Submission;
use crate::solution::build::Builder;

pub(crate) struct Task<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) referee: &'a Referee<'a>,
    pub(crate) builder: &'a Builder,
}
