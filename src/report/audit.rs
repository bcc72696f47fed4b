//! The audit of a suite, for a terminal. Its advice is YAML, ready to add to a case file.

use std::fmt::Write;

use crate::explain::Audit;
use crate::text;

pub(crate) fn render(audit: &Audit) -> String {
    let mut out = format!("{}\n", text::count(audit.cases, "case"));
    for (what, coverage) in [
        ("sizes covered", &audit.sizes),
        ("neighbourhoods covered", &audit.neighbourhoods),
        ("wrong strategies killed", &audit.killed),
    ] {
        let _ = writeln!(out, "{:>5} of {} {what}", coverage.covered, coverage.total);
    }
    if audit.survivors.is_empty() {
        return out;
    }
    out += "\nEach survivor is named above a case that kills it:\n\ncases:\n";
    let mut boards: Vec<_> = Vec::new();
    for survivor in &audit.survivors {
        if !boards.contains(&&survivor.board) {
            boards.push(&survivor.board);
        }
    }
    for (number, board) in (1..).zip(boards) {
        for survivor in audit.survivors.iter().filter(|survivor| survivor.board == *board) {
            let _ = writeln!(out, "  # {}: {}", survivor.id, survivor.summary);
        }
        let _ = write!(out, "  - name: audit-{number}\n    board: {}", super::to_json(board));
    }
    out
}
