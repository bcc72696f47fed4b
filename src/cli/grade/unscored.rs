//! Tells the teacher why students have no score, and what to do about it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::class::{Graded, StandIn};
use crate::outcome::{Judged, Outcome, Verdict};
use crate::text;

/// How many causes are told.
const MOST_CAUSES: usize = 6;
/// The most lines of an adapter or a stand-in that are shown for a class.
const MOST_LINES: usize = 30;

/// A paragraph for each cause.
pub(super) fn explain(graded: &Graded) -> Vec<String> {
    let mut paragraphs = of_judge_errors(graded);
    paragraphs.extend(of_other_sizes(graded));
    paragraphs
}

fn of_other_sizes(graded: &Graded) -> Option<String> {
    let (_, example) = graded.other_sizes.first()?;
    let names = graded.other_sizes.iter().map(|(name, size)| format!("{name} at {size}"));
    Some(format!(
        "no score for code with a constant size: {}. If the assignment has one size, name it, as in --size {example}. If it asks for any size, pass --size any",
        text::one_line(&text::some_of(names, "and"))
    ))
}

/// Students with a `judge-error`, in groups that share its first line. The largest group is first.
fn by_cause(outcome: &Outcome) -> Vec<Vec<&Judged>> {
    let mut groups: BTreeMap<&str, Vec<&Judged>> = BTreeMap::new();
    for judged in outcome.candidates.iter().filter(|it| it.verdict == Verdict::JudgeError) {
        groups.entry(cause(judged)).or_default().push(judged);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

fn message(judged: &Judged) -> &str {
    judged.message.as_deref().unwrap_or_default()
}

fn cause(judged: &Judged) -> &str {
    message(judged).lines().next().unwrap_or_default()
}

fn names(group: &[&Judged]) -> String {
    text::some_of(group.iter().map(|judged| text::one_line(judged.label())), "and")
}

fn of_judge_errors(graded: &Graded) -> Vec<String> {
    let all = &graded.outcome.candidates;
    let groups = by_cause(&graded.outcome);
    let errors = groups.concat();
    if let ([_], [only]) = (&all[..], &errors[..]) {
        return vec![format!("no score for {}: {}", names(&errors), message(only))];
    }
    // Where most of the students with a file could not be called, one example stands for them all.
    let has_file = |judged: &Judged| judged.path.is_some();
    let (uncalled, others): (Vec<_>, Vec<_>) =
        groups.iter().cloned().partition(|it| has_file(it[0]));
    let count = uncalled.concat().len();
    let is_most = count >= 2 && 2 * count > all.iter().filter(|it| has_file(it)).count();
    if !is_most {
        return line_for_each(&groups, MOST_CAUSES);
    }
    let mut paragraphs = line_for_each(&others, 1);
    let example = uncalled[0].iter().min_by_key(|judged| message(judged).len());
    let example = example.expect("no group is empty");
    paragraphs.push(format!(
        "no score for {count} of {} students (-v shows each). For {}, as an example: {}{}",
        all.len(),
        names(&[example]),
        cause(example),
        graded.stand_in.as_ref().map_or_else(|| advice(example), replace_file),
    ));
    paragraphs
}

/// A line for each of the first `most` groups, and one for all the rest.
fn line_for_each(groups: &[Vec<&Judged>], most: usize) -> Vec<String> {
    let (told, rest) = groups.split_at(groups.len().min(most));
    let line = |group: &Vec<_>| format!("no score for {}: {}", names(group), cause(group[0]));
    let mut lines: Vec<_> = told.iter().map(line).collect();
    if !rest.is_empty() {
        lines.push(format!("no score for {}: -v says why", names(&rest.concat())));
    }
    lines
}

/// The lines of an error after its cause, such as an adapter to start from.
fn advice(judged: &Judged) -> String {
    let lines = message(judged).lines().skip(1);
    if lines.clone().count() <= MOST_LINES {
        return lines.map(|line| format!("\n{line}")).collect();
    }
    let file = judged.path.iter().zip(&judged.student).map(|(path, it)| it.origin(path));
    let file: String = file.map(|path| path.to_string_lossy()).collect();
    format!("\n`life-judge check` on {} says what to do next.", text::one_line(&file))
}

fn replace_file(StandIn { name, draft }: &StandIn) -> String {
    let name = text::one_line(&name.to_string_lossy()).into_owned();
    let draft = draft.as_ref().filter(|draft| draft.lines().count() <= MOST_LINES);
    format!(
        "\nMost of them stop in {name}. If the course handed that out, save a quiet one under that name, and grade again with --with {name}.{}",
        draft.map(|draft| format!(" Start from this:\n\n{draft}")).unwrap_or_default()
    )
}
