//! What snapshots are called and what they hold. Stored ones must keep matching, so neither
//! changes, and neither holds a time, an absolute path or a message's wording.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::outcome::Judged;
use crate::strategy::oracle;
use crate::suite::{Entry, Suite};
use crate::text;

/// A named entry is drawn if it has at most this many cases, and no board beyond 25 x 25.
const MOST_DRAWN: u64 = 32;

pub(super) struct Snapshot {
    /// The file's name without `.snap`.
    pub(super) name: String,
    pub(super) source: String,
    pub(super) body: String,
}

/// One for each case file, with the oracle's answers.
pub(super) fn of_suite(suite: &Suite) -> Vec<Snapshot> {
    let mut snapshots: Vec<Snapshot> = Vec::new();
    let mut places = HashMap::new();
    for entry in suite.entries() {
        let place = *places.entry(entry.file()).or_insert_with(|| {
            snapshots.push(Snapshot {
                name: file_name("cases", entry.file()),
                source: entry.file().into(),
                body: String::new(),
            });
            snapshots.len() - 1
        });
        let is_drawn = entry.is_named()
            && entry.len() <= MOST_DRAWN
            && entry.cases().all(|case| case.board.is_legal());
        snapshots[place].body += &if is_drawn { drawn(entry) } else { digested(entry) };
    }
    snapshots
}

fn drawn(entry: &Entry) -> String {
    let art =
        |row: &[u8]| row.iter().map(|&cell| if cell == 1 { '#' } else { '.' }).collect::<String>();
    let mut out = String::new();
    for case in entry.cases() {
        let _ = writeln!(out, "{}", text::one_line(&case.id.to_string()));
        for (index, (now, next)) in
            case.board.each_row().zip(oracle(&case.board).each_row()).enumerate()
        {
            let _ = writeln!(
                out,
                "  {}  {}  {}",
                art(now),
                if index == 0 { "->" } else { "  " },
                art(next)
            );
        }
        out.push('\n');
    }
    out
}

fn digested(entry: &Entry) -> String {
    let (mut boards, mut answers) = (Sha256::new(), Sha256::new());
    let add = |hash: &mut Sha256, board: &Board| {
        hash.update(format!("{} {}\n", board.rows(), board.cols()));
        hash.update(board.cells());
    };
    for case in entry.cases() {
        add(&mut boards, &case.board);
        add(&mut answers, &oracle(&case.board));
    }
    let [boards, answers] = [boards, answers].map(|hash| text::hex(&hash.finalize()[..16]));
    format!(
        "{}\n  cases: {}\n  boards: {boards}\n  answers: {answers}\n\n",
        text::one_line(entry.id()),
        entry.len()
    )
}

pub(super) fn of_candidate(judged: &Judged) -> Snapshot {
    let (name, tally) = (portable(&judged.name, judged.path.is_some()), &judged.tally);
    let mut body = format!(
        "candidate: {}\nverdict: {}\npassed: {}\nfailed: {}\nskipped: {}\n",
        text::one_line(&name),
        judged.verdict,
        tally.passed,
        tally.failed,
        tally.skipped
    );
    if tally.failed > 0 {
        let _ = writeln!(body, "all failures: {}\nfirst failures:", tally.digest());
        for failure in &tally.failures {
            let _ = writeln!(body, "  {}: {}", text::one_line(&failure.case), failure.verdict);
        }
    }
    Snapshot { name: file_name("candidate", &name), source: name, body }
}

/// Refuses candidates that would share one snapshot. Each is a name, and whether that is a path.
pub(crate) fn check_names(candidates: impl Iterator<Item = (String, bool)>) -> Result<()> {
    let mut seen = HashMap::new();
    for (name, is_path) in candidates {
        if let Some(other) = seen.insert(portable(&name, is_path), name.clone()) {
            return Err(Error::new(format!(
                "{other} and {name} would share one snapshot; give each once, by a relative path"
            )));
        }
    }
    Ok(())
}

/// The name with each absolute path made relative to the working folder, or cut to its last part.
fn portable(name: &str, is_path: bool) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let shorten = |word: &str| {
        let (option, path) = word.split_at(word.find("=/").map_or(0, |at| at + 1));
        let path = Path::new(path);
        let short = path
            .strip_prefix(&here)
            .ok()
            .or(path.file_name().map(Path::new))
            .filter(|_| path.is_absolute());
        format!("{option}{}", short.unwrap_or(path).display())
    };
    match shlex::split(name).filter(|_| !is_path) {
        Some(words) => words.iter().map(|word| shorten(word)).collect::<Vec<_>>().join(" "),
        None => shorten(name),
    }
}

/// A name that is safe on any file system. Where that loses something, a hash keeps it apart.
fn file_name(kind: &str, name: &str) -> String {
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
    let safe: String = name
        .to_ascii_lowercase()
        .chars()
        .map(|c| if is_safe(c) { c } else { '_' })
        .take(80)
        .collect();
    match safe == name {
        true => format!("{kind}-{safe}"),
        false => format!("{kind}-{safe}-{}", text::hex(&Sha256::digest(name)[..4])),
    }
}
