//! Mends a file that does not build, one compiler's run at a time.

use super::change::{Change, Draft, Kind};
use super::code::Code;
use super::propose::{Clues, propose};
use super::{Bench, MOST_EDITS, Stop, notes};
use crate::source::{Imbalance, Splice, imbalance};
use crate::trouble::Location;

/// How many builds it may take. Each note can need one, as some compilers stop at the first error.
const MOST_BUILDS: usize = 16;
/// How many other names are tried for one that the compiler does not know.
const MOST_NAMES: usize = 3;

/// A draft that builds, or else the one that got the furthest. `errors` are the first draft's.
pub(super) fn mend(
    bench: &mut Bench<'_, '_>,
    mut draft: Draft,
    mut errors: Vec<Location>,
) -> Result<Draft, Stop> {
    let mut builds = 0;
    'mending: while !errors.is_empty() {
        for changes in candidates(bench, &draft, &errors) {
            let Some(next) = draft
                .changes_with(&changes)
                .map(|all| bench.draft(all))
                .filter(|next| next.edits() <= MOST_EDITS)
            else {
                continue;
            };
            builds += 1;
            if builds > MOST_BUILDS {
                break 'mending;
            }
            let Some(left) = bench.errors(&next)? else { return Ok(next) };
            // An error that is gone can uncover another, and that is progress too.
            let first = |errors: &[Location]| errors.first().map(|place| place.line);
            if changes[0].kind != Kind::Guess || (!left.is_empty() && first(&left) > first(&errors))
            {
                (draft, errors) = (next, left);
                continue 'mending;
            }
        }
        break;
    }
    Ok(draft)
}

/// Sets of changes that may get past these errors, the likeliest first.
fn candidates(bench: &Bench<'_, '_>, draft: &Draft, errors: &[Location]) -> Vec<Vec<Change>> {
    let (file, source) = (&draft.submission, &draft.submission.source);
    let lines =
        || errors.iter().filter(|place| place.file == source.document.name).map(|place| place.line);
    // A note can open a string, and the compiler then complains only at the end of the file.
    let first = source.document.offset(&errors[0]);
    let is_at_end = source.text()[first..].trim_end().lines().count() <= 1;
    let unread = source.facts.errors.first().filter(|_| is_at_end);
    let unread = unread.map(|error| source.document.line_number(error.start));
    let notes = notes::at_lines(file, lines().chain(unread));
    if !notes.is_empty() {
        return vec![notes];
    }
    let entry = bench.entry(file);
    let code = Code::new(file, entry.as_ref().map(|entry| &entry.function));
    let line_of = |change: &Change| source.document.line_number(change.extent().start);
    let proposed = propose(&code, &Clues::default());
    let plain = proposed.iter().filter(|change| {
        change.causes.contains("build-error") && lines().any(|line| line == line_of(change))
    });
    let missing = source
        .facts
        .missing
        .iter()
        .filter(|(_, sign)| matches!(&**sign, ";" | ")" | "]" | ":"))
        .map(|(at, sign)| (*at, &**sign));
    // The grammar does not always notice what the compiler misses at the end of a line.
    let line = source.document.lines_of(&(first..first));
    let closer = if file.language.slips.is_indented { ":" } else { ";" };
    let end = source
        .facts
        .tokens_in(&line)
        .last()
        .filter(|last| !matches!(source.at(last), ";" | ":" | "{" | "}"));
    let missing = missing.chain(end.map(|last| (last.end, closer))).take(1).map(|(at, sign)| {
        Change::new(vec![Splice::insert(at, sign)], format!("a `{sign}` is missing"), 20)
    });
    let is_unknown = |change: &&Change| {
        change.extent().start == first
            && code.is("name", &change.extent())
            && !code.can_move(&change.extent(), first)
    };
    let names = proposed.iter().filter(is_unknown).take(MOST_NAMES);
    let singles = plain
        .take(1)
        .map(|change| change.clone().unswitched(Kind::Plain))
        .chain(braces(draft))
        .chain(missing)
        .chain(names.cloned());
    singles.map(|change| vec![change]).collect()
}

fn braces(draft: &Draft) -> Vec<Change> {
    let (source, document) = (&draft.submission.source, &draft.submission.source.document);
    let text = source.text();
    match imbalance(source) {
        None => Vec::new(),
        Some(Imbalance::Extra(spans)) => {
            // The brace too many may be the last one or two on a line of its own, before `};`.
            let tokens = &source.facts.tokens;
            let last = tokens.iter().rev().filter(|token| source.at(token) == "}").skip(1).take(1);
            let remove = |brace: &std::ops::Range<usize>| {
                Change::replace(&document.with_gap(brace), "", "this `}` closes nothing", 20)
            };
            let is_alone = |brace: &&std::ops::Range<usize>| {
                source.at(&document.lines_of(brace)).trim() == "}"
            };
            let (alone, other): (Vec<_>, Vec<_>) =
                spans.iter().take(1).chain(last).partition(is_alone);
            alone.into_iter().chain(other).map(remove).collect()
        }
        Some(Imbalance::Unclosed { count, at }) => {
            let why = format!("the `{{` on line {} is never closed", document.locate(at).line);
            let indent = document.indent(at);
            // The block ends before the next line that is not indented further than its own.
            let is_outside = |token: &&std::ops::Range<usize>| {
                let own = document.indent(token.start);
                token.start > document.lines_of(&(at..at)).end
                    && document.starts_line(token.start)
                    && own.len() <= indent.len()
                    && source.at(token) != "public"
            };
            let next =
                source.facts.tokens.iter().find(is_outside).map_or(text.len(), |token| token.start);
            let inner_end = text[..next].trim_end().len();
            let end =
                source.facts.tokens.last().map_or(text.len(), |last| document.lines_of(last).end);
            let closers = [
                (inner_end, format!("\n{indent}}}")),
                (end, "\n}".repeat(count)),
                (end, "\n}".repeat(count) + ";"),
            ];
            closers
                .into_iter()
                .map(|(at, text)| Change::new(vec![Splice::insert(at, text)], &why, 20))
                .collect()
        }
    }
}
