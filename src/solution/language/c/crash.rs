//! How C and C++ programs run, and how their sanitizers report a crash.

use crate::solution::language::{Conditions, Runtime};
use crate::text::regex;

pub(crate) const RUNTIME: Runtime = Runtime {
    environment,
    crash: r"(?m)(=+\n)?==\d+==ERROR|AddressSanitizer:DEADLYSIGNAL|\S*:\d+:\d+: runtime error|terminate called|the index -?\d+ is out of range|/\S+:\d+: .*Assertion|program: .*Assertion",
    tidy,
    ..Runtime::PLAIN
};

fn environment(conditions: Conditions) -> Vec<(&'static str, String)> {
    // Naming the frames takes far longer than the crash.
    let symbolize = u8::from(conditions.detailed);
    let sanitizers = vec![
        ("LJ_STACK", conditions.limits.stack().to_string()),
        ("ASAN_OPTIONS", format!("symbolize={symbolize}")),
        ("UBSAN_OPTIONS", format!("symbolize={symbolize}:print_stacktrace={symbolize}")),
    ];
    [sanitizers, steady_heap(conditions)].concat()
}

/// The space gauge counts newly touched pages, so freed memory must not go back to the system.
pub(crate) fn steady_heap(conditions: Conditions) -> Vec<(&'static str, String)> {
    let settings = "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000";
    conditions.gauges_space.then(|| ("GLIBC_TUNABLES", settings.into())).into_iter().collect()
}

/// The first line of a sanitizer's or the library's report, and the frames of its first stack.
fn tidy(report: &str) -> String {
    let mut lines = Vec::new();
    if report.starts_with("the index ") {
        lines.extend(report.lines().next().map(String::from));
    } else if let Some(found) = regex!(r"Assertion (['`].*') failed").captures(report) {
        let what = if found[1].contains("size()") {
            "an index is out of range"
        } else {
            "an assertion failed"
        };
        lines.push(format!("{what}: {}", &found[1]));
    } else if let Some(found) =
        regex!(r"throwing an instance of '(.*)'\n(?:\s*what\(\):\s*(.*))?").captures(report)
    {
        lines.push(format!(
            "it threw {} {}",
            &found[1],
            found.get(2).map_or("", |what| what.as_str())
        ));
    } else if let Some(found) = regex!(r"(\S*): runtime error: (.*)").captures(report) {
        lines.push(regex!(r"0x[0-9a-f]+").replace_all(&found[2], "...").into_owned());
        // Without a stack trace, this is the only place that is given.
        lines.extend((!report.contains("#0 ")).then(|| format!("    at {}", &found[1])));
    } else if let Some(found) =
        regex!(r"ERROR: AddressSanitizer: (.*?)(?: on |: |\n)").captures(report)
    {
        let signal =
            if matches!(&found[1], "SEGV" | "ABRT" | "FPE" | "BUS" | "ILL") { "SIG" } else { "" };
        lines.push(format!("AddressSanitizer: {signal}{}", &found[1]));
    } else {
        return report.into();
    }
    let stack = report
        .lines()
        .skip_while(|line| !line.trim_start().starts_with("#0 "))
        .take_while(|line| line.trim_start().starts_with('#'));
    let frames = stack.filter_map(|line| regex!(r" in ([^(\s]+).* (\S+:\d+)$").captures(line));
    lines.extend(frames.map(|frame| format!("    in {} at {}", &frame[1], &frame[2])));
    lines.join("\n")
}
