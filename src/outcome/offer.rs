//! Flags under which a failing candidate is accepted.

use crate::rules::Variant;

/// It is made only after the candidate has passed every case under these flags.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// The words to add to the command line, such as `--edges wrap --size square`.
    pub(crate) flags: String,
    /// What the run would then ask for.
    pub(crate) variant: Variant,
}
