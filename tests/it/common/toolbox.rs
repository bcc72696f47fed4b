//! Finds the outside programs that some tests need.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Mutex;

/// Whether `program` is installed. If not, says so, and fails the test when `CI=true`.
pub fn require(program: &str) -> bool {
    which::which(program).is_ok() || skip(&format!("{program} is not installed"))
}

/// Says why the current test cannot run here, and fails it when `CI=true`. Always false.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = format!("SKIPPED {}: {reason}", std::thread::current().name().unwrap_or("a test"));
    if SAID.lock().unwrap().insert(line.clone()) {
        // Written directly, because the test harness hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "{line}");
    }
    false
}
