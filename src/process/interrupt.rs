//! Turns Ctrl-C, SIGTERM and SIGHUP into a flag, so that a run can end in good order.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static OUTDATED: AtomicBool = AtomicBool::new(false);

/// From now on the signals set the flag instead of ending the judge.
pub(crate) fn catch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // `nohup` asks for a hang-up to be ignored.
        if signal != SIGHUP || !super::spawn::is_ignored(signal) {
            signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
        }
    }
    Ok(())
}

/// Whether the run has to stop.
pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed) || is_outdated()
}

/// Stops a run whose files have changed, as a signal would. Unlike a signal it can be taken back.
pub(crate) fn set_outdated(is_outdated: bool) {
    OUTDATED.store(is_outdated, Ordering::Relaxed);
}

pub(crate) fn is_outdated() -> bool {
    OUTDATED.load(Ordering::Relaxed)
}
