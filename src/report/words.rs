//! Sentences that several formats share. Users' text in them is not escaped yet.

use std::collections::{BTreeMap, BTreeSet};

use super::fix;
use super::rerun::paste;
use crate::board::Answer;
use crate::board::format::write_pairs;
use crate::outcome::{
    Complexity, Counterexample, Diagnosis, FULL_SCORE, Failure, Figure, Judged, Neighbourhoods,
    Offer, Outcome, Student, Verdict, WrongFrame,
};
use crate::rules::{Dimensions, Edges, Rule, Variant};
use crate::strategy::live_neighbours_under;
use crate::text::{self, count, thousands};

pub(super) const EXHAUSTIVE: &str = "A pass shows that it is right on all boards up to 25 x 25, provided that a cell's \
    result depends only on the board's size, the cell's place and its 3 x 3 neighbourhood.";
const ERRATIC: &str = "The program is not deterministic: the same board got different answers. \
    Look for a variable that is never set, for randomness, or for a race between threads.";
const NO_CAUSE: &str = "No single known cause fits all its answers.";

/// "948 of 1,000 cases failed".
pub(super) fn counts(judged: &Judged) -> String {
    let tally = &judged.tally;
    let noun = if judged.frames.is_some() { "generation" } else { "case" };
    let cases = count(tally.cases(), noun);
    let main = match (tally.passed, tally.failed, tally.skipped) {
        (0, 0, _) if judged.frames.is_some() || tally.cases() == 0 => return "no verdict".into(),
        (0, 0, _) => return "no case was run".into(),
        (_, 0, 0) => format!("{cases} passed"),
        (0, 1, 0) => format!("the one {noun} failed"),
        (passed, 0, _) => format!("{} of {cases} passed", thousands(passed)),
        (_, failed, _) => format!("{} of {cases} failed", thousands(failed)),
    };
    if tally.skipped == 0 { main } else { format!("{main}, {} skipped", thousands(tally.skipped)) }
}

/// The most telling thing to say of a failure, on one line.
pub(super) fn reason(judged: &Judged) -> Option<String> {
    let explanation = &judged.explanation;
    let of_fix = fix::shown(judged).and_then(|fix| {
        let reasons = fix.lines.iter().filter_map(|line| Some((line, line.reason.as_ref()?)));
        let mut reasons: Vec<_> = reasons.collect();
        reasons.dedup_by_key(|(_, reason)| *reason);
        let reasons = reasons.iter().map(|(line, reason)| format!("{}: {reason}", line.location));
        reasons.reduce(|all, next| format!("{all}; {next}"))
    });
    let of_failure = || {
        let failure = &explanation.counterexample.as_ref()?.failure;
        Some(crash(failure).unwrap_or_else(|| what_went_wrong(failure)))
    };
    of_fix
        .or_else(|| explanation.diagnosis.as_ref().map(summary))
        .or_else(|| explanation.is_erratic.then(|| "it is not deterministic".into()))
        .or_else(|| Some(judged.message.as_ref()?.lines().next()?.into()))
        .or_else(of_failure)
}

/// The [`reason`], and for a student all else that the teacher should know.
pub(super) fn remarks(judged: &Judged) -> String {
    let Some(student) = &judged.student else { return reason(judged).unwrap_or_default() };
    let review = (!student.review.is_empty())
        .then(|| format!("Check this score by hand. {}", student.review_reason()));
    // A reason with a place starts with the file's name, which keeps its case.
    let why =
        reason(judged).map(|why| if judged.location.is_some() { why } else { sentence(&why) });
    let remarks = [review, why, fix::why_unfinished(judged)];
    let remarks = remarks.into_iter().flatten().chain(student.notes.iter().cloned());
    // A compiler's line has no full stop, and would run into the next remark.
    remarks.reduce(|all, next| format!("{}. {next}", all.trim_end_matches('.'))).unwrap_or_default()
}

/// "life.py:14:9: IndexError: ...", where the place of a crash is known.
pub(super) fn crash(failure: &Failure) -> Option<String> {
    let (Some(place), Answer::Failed(_, why)) = (&failure.location, &failure.answer) else {
        return None;
    };
    Some(format!("{place}: {}", why.lines().next().unwrap_or_default()))
}

/// What the program does, with every cause that it takes to explain that.
pub(super) fn summary(diagnosis: &Diagnosis) -> String {
    let others = diagnosis.also.iter().map(|also| format!("; also, {}", also.summary));
    diagnosis.summary.clone() + &others.collect::<String>()
}

/// What is known of the failures where no cause is named. A fix's reason says more, and replaces it.
pub(super) fn clues(judged: &Judged) -> Option<String> {
    let explanation = &judged.explanation;
    if explanation.is_erratic {
        return Some(ERRATIC.into());
    }
    let no_cause = judged.verdict == Verdict::WrongAnswer && explanation.has_no_known_cause;
    let clues = no_cause.then_some(NO_CAUSE).into_iter();
    let clues: Vec<_> = clues.chain(explanation.in_common.iter().map(String::as_str)).collect();
    (!clues.is_empty() && !fix::gives_reason(judged)).then(|| clues.join(" "))
}

/// A failure's hint is a guess, which a fix's reason replaces. It stays if it tells where the right
/// board was seen.
pub(super) fn hint(judged: &Judged, failure: &Failure) -> Option<&'static str> {
    failure.hint.filter(|_| failure.right_elsewhere || !fix::gives_reason(judged))
}

fn cause_ids(judged: &Judged) -> Vec<&'static str> {
    match &judged.explanation.diagnosis {
        Some(first) => [first.id].into_iter().chain(first.also.iter().map(|it| it.id)).collect(),
        None if judged.explanation.is_erratic => vec!["not deterministic"],
        None => Vec::new(),
    }
}

/// The ids of its causes, as tables show them.
pub(super) fn cause(judged: &Judged) -> String {
    cause_ids(judged).join(" + ")
}

/// How many candidates made each mistake, the commonest first. A student's mistakes are the
/// slips that a fix mends, or else the named causes, or else the verdict.
pub(super) fn causes(outcome: &Outcome) -> Vec<(String, usize)> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for judged in outcome.candidates.iter().filter(|judged| judged.verdict != Verdict::Accepted) {
        let mut names: BTreeSet<String> = cause_ids(judged).into_iter().map(Into::into).collect();
        let fix = fix::shown(judged).filter(|fix| !fix.slips.is_empty());
        if let Some(fix) = fix.filter(|_| outcome.is_class || names.is_empty()) {
            names = fix.slips.iter().map(|&reason| reason.into()).collect();
        }
        if names.is_empty() {
            names.insert(match judged.verdict {
                Verdict::WrongAnswer | Verdict::BadOutput | Verdict::RuntimeError => {
                    format!("{}, no single cause", judged.verdict)
                }
                verdict => verdict.to_string(),
            });
        }
        names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

pub(super) fn totals(outcome: &Outcome) -> String {
    let all = &outcome.candidates;
    let accepted = all.iter().filter(|judged| judged.verdict == Verdict::Accepted).count();
    let scores = all.iter().filter_map(|judged| Some(f64::from(judged.student.as_ref()?.score?)));
    let mean = match scores.clone().count() {
        0 => String::new(),
        graded => format!("; the mean score is {:.0}", scores.sum::<f64>() / graded as f64),
    };
    format!(
        "{accepted} of {} accepted, on {}{mean}",
        count(all.len() as u64, if outcome.is_class { "student" } else { "candidate" }),
        count(outcome.cases, "case")
    )
}

/// "Score: 80 of 100. One edit makes it right."
pub(super) fn score(student: &Student) -> String {
    match student.score {
        Some(score) => format!("Score: {score} of {FULL_SCORE}. {}", student.score_reason),
        None => format!("No score. {}", student.score_reason),
    }
}

/// A score as tables show it. A star marks one that the teacher should look at.
pub(super) fn points(judged: &Judged) -> String {
    let Some(student) = &judged.student else { return String::new() };
    let score = student.score.map_or("none".into(), |score| score.to_string());
    if student.review.is_empty() { score } else { format!("*{score}") }
}

/// Which game was judged, unless it is plain Life on every board.
pub(super) fn variant(outcome: &Outcome) -> Option<String> {
    let Variant { rule, edges, steps, .. } = outcome.variant;
    let flag = if edges == Edges::Dead { String::new() } else { format!(" (--edges {edges})") };
    let game = format!("The rule is {rule}, {}{flag}.", place(edges));
    let sentences = [
        (!outcome.variant.is_plain()).then_some(game),
        (edges == Edges::Ring && outcome.candidates.iter().all(|it| it.frames.is_none()))
            .then(|| "Boards are shown without that ring.".into()),
        outcome.left_out.as_deref().map(sentence),
        (steps.filter(|&steps| steps > 1)).map(|steps| {
            format!(
                "Each case is answered after {}, so a mistake that dies out sooner may go unseen.",
                count(steps, "step")
            )
        }),
    ];
    sentences.into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
}

fn place(edges: Edges) -> &'static str {
    match edges {
        Edges::Dead => "with a dead border",
        Edges::Wrap => "on a torus",
        Edges::Ring => "inside a dead ring",
        Edges::Any => "with any one kind of edges",
        Edges::None => "on the unbounded plane",
    }
}

/// Which edges `--edges any` chose.
pub(super) fn chosen_edges(judged: &Judged) -> Option<String> {
    let edges = judged.chosen_edges?;
    let how = if judged.verdict == Verdict::Accepted { "is right" } else { "does best" };
    Some(format!("It {how} {} (--edges {edges}).", place(edges)))
}

/// Where a failing candidate is right, and the flags that say so.
pub(super) fn offer(judged: &Judged) -> Option<String> {
    let Offer { flags, variant } = judged.offer.as_ref()?;
    let mut promises = Vec::new();
    let judged_by = judged.variant.unwrap_or_default();
    if variant.rule != judged_by.rule {
        promises.push(format!("under the rule {}", variant.rule));
    }
    if variant.edges != judged_by.edges || matches!(variant.edges, Edges::Wrap | Edges::Ring) {
        promises.push(place(variant.edges).to_owned());
    }
    let boards = if variant.dimensions == Dimensions::Square { "square boards" } else { "boards" };
    match variant.min_side {
        side @ 2.. => promises.push(format!("on {boards} of {side} x {side} or more")),
        _ if variant.dimensions == Dimensions::Square => promises.push(format!("on {boards}")),
        _ => {}
    }
    if promises.is_empty() {
        return Some(format!("It is right in characters of its own: add {flags}"));
    }
    Some(format!("It is right {}. If that is the task, add {flags}.", promises.join(", ")))
}

/// Facts about the whole run.
pub(super) fn notes(outcome: &Outcome) -> Vec<String> {
    let any_accepted = outcome.candidates.iter().any(|judged| judged.verdict == Verdict::Accepted);
    let notes = [
        variant(outcome),
        (outcome.exhaustive && any_accepted).then(|| EXHAUSTIVE.into()),
        outcome.fuzz_seed.map(|seed| format!("The random boards come again with --seed {seed}")),
        outcome.interrupted.then(|| "Interrupted: this is what was known so far.".into()),
    ];
    notes.into_iter().flatten().chain(outcome.snapshot_notes.iter().cloned()).collect()
}

/// An answer on one line: `[[0,2]]`, or why it is no board.
pub(super) fn answer(answer: &Answer) -> String {
    let whole = match answer {
        Answer::Board(actual) => actual.to_string(),
        Answer::Marked(actual) => {
            let (rows, cols) = actual.size();
            let row = |row| (0..cols).map(|col| actual.value(row, col)).collect::<Vec<_>>();
            format!("[[{}]]", (0..rows).map(|at| row(at).join(",")).collect::<Vec<_>>().join("],["))
        }
        Answer::Cells(cells) => write_pairs(cells),
        Answer::Failed(_, why) => format!("no board ({why})"),
    };
    text::clip(&whole, 2000).into()
}

/// One or two sentences on a failure.
pub(super) fn what_went_wrong(failure: &Failure) -> String {
    let (rows, cols) = failure.board.size();
    let wrong_size = |(height, width): (usize, usize)| {
        format!("The answer is {height} x {width}, and the board is {rows} x {cols}.")
    };
    match &failure.answer {
        Answer::Board(actual) if actual.size() != (rows, cols) => wrong_size(actual.size()),
        Answer::Marked(actual) if actual.size() != (rows, cols) => wrong_size(actual.size()),
        Answer::Board(actual) => {
            let (row, col) = actual.differences(&failure.expected).next().unwrap_or_default();
            let yours = if actual.get(row, col) { "live" } else { "dead" };
            format!("{} Yours is {yours}.", rule(failure, row, col))
        }
        Answer::Marked(actual) => {
            let (row, col) = actual.first_stray().unwrap_or_default();
            format!(
                "Row {row}, column {col} holds {}, and a cell has to be 0 or 1.",
                actual.value(row, col)
            )
        }
        Answer::Cells(cells) => {
            let is_off = |&&cell: &&_| !failure.board.covers(cell);
            let (row, col) = cells.iter().find(is_off).copied().unwrap_or_default();
            format!(
                "Row {row}, column {col} is dead with 0 live neighbours, so it stays dead. Yours is live."
            )
        }
        Answer::Failed(_, why) => sentence(why),
    }
}

/// "Row 0, column 1 is live with 0 live neighbours, so it dies of under-population."
pub(super) fn rule(failure: &Failure, row: usize, col: usize) -> String {
    let Failure { board, expected, variant, .. } = failure;
    let neighbours = live_neighbours_under(variant.edges, board, row, col);
    let (state, result) = match (board.get(row, col), expected.get(row, col)) {
        (true, true) => ("live", "survives"),
        (true, false) if variant.rule != Rule::LIFE => ("live", "dies"),
        (true, false) if neighbours < 2 => ("live", "dies of under-population"),
        (true, false) => ("live", "dies of over-population"),
        (false, true) => ("dead", "is born"),
        (false, false) => ("dead", "stays dead"),
    };
    let ((row, col), neighbours) =
        (board.coordinates(row, col), count(neighbours.into(), "live neighbour"));
    let row = match failure.steps() {
        1 => format!("Row {row}"),
        steps => format!("In generation {}, row {row}", steps - 1),
    };
    format!("{row}, column {col} is {state} with {neighbours}, so it {result}.")
}

/// Gives a clause a capital and a full stop. Text that starts with a name, such as `IndexError:`
/// or `life.py`, stays as it is.
pub(super) fn sentence(clause: &str) -> String {
    let is_prose = clause
        .split(' ')
        .next()
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()));
    match is_prose && !clause.contains('\n') {
        true => format!(
            "{}{}{}",
            clause[..1].to_uppercase(),
            &clause[1..],
            if clause.ends_with(['.', '?']) { "" } else { "." }
        ),
        false => clause.into(),
    }
}

/// ", at generation 7", in a case of several steps.
pub(super) fn at_generation(failure: &Failure) -> String {
    match failure.steps() {
        1 => String::new(),
        steps => format!(", at generation {}", thousands(steps)),
    }
}

/// How much a pass on a program's own frames has shown.
pub(super) fn seen(judged: &Judged) -> Option<String> {
    let frames = judged.frames.as_ref().filter(|_| judged.verdict == Verdict::Accepted)?;
    let (seen, all) = (frames.neighbourhoods, Neighbourhoods::ALL);
    Some(format!(
        "Neighbourhoods seen: {} of {} inside, {} of {} on the edges and {} of {} in the corners.",
        seen.inside, all.inside, seen.edges, all.edges, seen.corners, all.corners
    ))
}

/// Where the frames go wrong, or the first failing case if it has several steps.
pub(super) fn first_wrong(judged: &Judged) -> Option<String> {
    if let Some(frames) = &judged.frames {
        let WrongFrame { generation, line } = frames.first_wrong?;
        return Some(format!(
            "The first wrong generation is generation {generation}, at line {line} of the output."
        ));
    }
    let failure = judged.explanation.first_wrong.as_ref()?;
    let is_first = failure.among.as_ref().is_none_or(|among| among.is_first_wrong);
    let (case, generation) = (&failure.case, thousands(failure.steps()));
    Some(match is_first {
        true => format!("The first wrong generation of {case} is generation {generation}."),
        false => format!("Generation {generation} of {case} is wrong, and perhaps an earlier one."),
    })
}

/// What to call the counterexample.
pub(super) fn heading(found: &Counterexample) -> String {
    let (board, case) = (found.failure.start(), &found.failure.case);
    let (noun, size) = match board.is_on_plane() {
        true => ("pattern", count(board.population() as u64, "live cell")),
        false => ("board", format!("{} x {}", board.rows(), board.cols())),
    };
    let name = match (found.is_minimal, &**case) {
        (true, _) => format!("Smallest failing {noun} ({size})"),
        (false, "") => format!("A failing {noun} ({size})"),
        (false, case) => format!("Failing case {case} ({size})"),
    };
    match &found.after[..] {
        [] => name + &at_generation(&found.failure),
        [before] => format!(
            "{name}, after {} in the same process",
            paste(before).unwrap_or_else(|| "another board".into())
        ),
        boards => format!(
            "{name}, after {} in the same process",
            count(boards.len() as u64, "other board")
        ),
    }
}

pub(super) fn seconds(judged: &Judged) -> String {
    format!("{:.2} s", judged.tally.usage.cpu.as_secs_f64())
}

/// Nothing for a candidate that ran inside the judge, or not at all.
pub(super) fn peak_memory(judged: &Judged) -> Option<u64> {
    Some(judged.tally.usage.peak_memory).filter(|&bytes| bytes > 0)
}

/// For space and for time: the class, and the figures behind it.
pub(super) fn complexity(complexity: &Complexity) -> [(String, String); 2] {
    let line = |label: &str,
                class: String,
                note: &Option<String>,
                figures: &[Figure],
                unit: fn(u64) -> String| {
        let why = note.as_ref().map(|note| format!(", because {note}")).unwrap_or_default();
        let figures: Vec<_> = figures
            .iter()
            .map(|figure| format!("{} at {}x{}", unit(figure.value), figure.rows, figure.cols))
            .collect();
        (format!("{label}: {class}{why}"), figures[figures.len().saturating_sub(4)..].join(", "))
    };
    [
        line(
            "Extra space",
            complexity.space.to_string(),
            &complexity.space_note,
            &complexity.space_bytes,
            text::bytes,
        ),
        line(
            "Time",
            complexity.time.to_string(),
            &complexity.time_note,
            &complexity.time_ns,
            |nanoseconds| format!("{:.2} ms", nanoseconds as f64 / 1e6),
        ),
    ]
}
