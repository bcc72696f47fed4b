//! Finds the outside programs that some tests need.

use std::io::Write;

/// Whether `program` is installed. If not, says so, and fails the test when `CI=true`.
pub fn require(program: &str) -> bool {
    which::which(program).is_ok() || skip(&format!("{program} is not installed"))
}

/// Says why the current test cannot run here, and fails it when `CI=true`. Always false.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    let thread = std::thread::current();
    // Written directly, because the test harness hides what a passing test prints.
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {reason}", thread.name().unwrap_or("a test"));
    false
}
