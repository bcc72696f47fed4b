//! Finds the functions that look like the step, the likeliest first.

use std::cmp::Reverse;
use std::path::Path;

use super::names;
use crate::solution::code::{EntryFunction, Function, Source};
use crate::solution::form::survey::{Reachable, Routine, Survey};
use crate::solution::form::words::{has, has_any, is_quoted, places};
use crate::text::regex;
use crate::trouble::Location;

/// Names that show a prompt or a pause. The suite could not be run on a step that has one.
const WAITS: &str = "input raw_input prompt sleep usleep Sleep sleep_for Scanner cin scanf getchar \
    getch ReadLine ReadKey mainloop system";
const DRAWS: &str = "plt pygame turtle canvas ctx document screen StdDraw setTimeout setInterval \
    requestAnimationFrame repaint rect";
const LOOPS: &str = "for while foreach forEach map filter loop Select range from";
/// Words that show work on a whole array at once.
pub(super) const ARRAYS: &str = "np numpy shape astype convolve2d convolve roll";
/// A stub has at most this many words after its name.
const STUB_WORDS: usize = 30;

/// A function that may be the step.
pub(crate) struct StepFunction {
    pub(in crate::solution::form) routine: usize,
    pub(in crate::solution::form) reach: Reachable,
    /// `Life.tick (line 12)`.
    pub(crate) label: String,
    pub(crate) full_name: String,
    pub(crate) has_rule: bool,
    /// Whether its name is one that steps have, such as `tick` or `computeNextGrid`.
    pub(crate) has_telling_name: bool,
    /// Whether it prints. It may then be showing its answer, and keeping none.
    pub(crate) prints: bool,
    /// Whether its author surely meant it to take one whole step.
    pub(crate) is_evident: bool,
    pub(super) is_stub: bool,
    pub(super) is_in_own_file: bool,
}

impl StepFunction {
    pub(crate) fn calls(&self, other: &Self) -> bool {
        self.routine != other.routine && self.reach.routines.contains(&other.routine)
    }
}

impl Survey<'_> {
    /// With `wanted`, only the functions of that name.
    pub(crate) fn steps(&self, wanted: Option<&Function>) -> Vec<StepFunction> {
        let is_offered = |index: &usize| {
            let Routine { function, file, is_constructor, .. } = &self.routines[*index];
            let is_header = self.files[*file]
                .document
                .path
                .extension()
                .is_some_and(|it| it.to_string_lossy().starts_with('h'));
            match wanted {
                Some(wanted) => {
                    *file == 0
                        && (function.at == wanted.at
                            || self.is_typed() && function.full_name() == wanted.full_name())
                }
                None => {
                    (*file == 0 || is_header)
                        && !(*is_constructor || function.is_alias || function.is_secondary)
                        && !regex!(r"(?i)^(main$|_*test|__.*__$|operator[^+])")
                            .is_match(&function.name)
                }
            }
        };
        let mut steps: Vec<_> =
            (0..self.routines.len()).filter(is_offered).map(|it| self.step(it)).collect();
        if wanted.is_some() {
            return steps
                .into_iter()
                .map(|step| StepFunction { is_evident: true, ..step })
                .collect();
        }
        // The rule may be a table or a circuit. Then any function with a loop is worth a try.
        let shows_rule = steps.iter().any(|step| step.has_rule && !self.is_for_one_cell(step));
        steps.retain(|step| {
            let is_worth_a_try = !shows_rule && !step.prints && has_any(&step.reach.words, LOOPS);
            step.has_rule || self.has_usual_name(step) || is_worth_a_try
        });
        let is_whole: Vec<_> =
            steps.iter().map(|step| self.is_one_whole_step(step, &steps)).collect();
        let ranks: Vec<_> = (steps.iter().zip(&is_whole))
            .map(|(step, &is_whole_step)| {
                // One that calls another goes first, since it may have a mistake of its own.
                let is_called = (steps.iter().zip(&is_whole))
                    .any(|(it, &is_whole)| is_whole && it.has_telling_name && it.calls(step));
                let doubts = [
                    !step.has_rule && shows_rule,
                    !is_whole_step,
                    !step.has_telling_name,
                    is_called,
                    !self.has_usual_name(step),
                ];
                (doubts, Reverse((step.reach.routines.len(), step.routine)))
            })
            .collect();
        let has_rule = has_rule(&self.words);
        let mut ranked: Vec<_> = ranks.into_iter().zip(is_whole).zip(steps).collect();
        ranked.sort_by_key(|((rank, _), _)| *rank);
        let finish = |((_, is_whole), step): ((_, bool), StepFunction)| {
            let is_meant = step.has_rule || !has_rule && self.has_usual_name(&step);
            StepFunction { is_evident: is_whole && is_meant, ..step }
        };
        ranked.into_iter().map(finish).collect()
    }

    fn step(&self, routine: usize) -> StepFunction {
        let Routine { function, file, class, words, .. } = &self.routines[routine];
        let (source, reach) = (self.files[*file], self.reach(routine));
        // The rule's counts may be constants, or a constructor's defaults.
        let values = self.used(&reach, class.as_deref()).into_iter().flat_map(|it| it.values());
        let constructors =
            self.routines.iter().filter(|it| it.is_constructor && it.class == *class);
        let defaults = constructors.flat_map(|it| &it.parameters).flat_map(|it| &it.value);
        let values = values.chain(defaults).filter(|value| value.len() < 8).flatten();
        let compared = values.flat_map(|word| ["==".into(), word.clone()]);
        let code: Vec<_> = reach.words.iter().cloned().chain(compared).collect();
        let place = EntryFunction::label(source, function);
        let is_exported = source
            .outline
            .functions
            .iter()
            .any(|it| exported_name(source, it) == Some(&function.name));
        StepFunction {
            routine,
            label: match file {
                0 => place,
                _ => format!("{place} of {}", source.document.name.display()),
            },
            full_name: function.full_name(),
            has_rule: has_rule(&code),
            has_telling_name: is_exported
                || names::is_usual_step(&function.name)
                || names::suggests_step(&function.name),
            prints: prints(&reach.words),
            is_evident: false,
            is_stub: words.len() <= STUB_WORDS
                && reach.routines.len() == 1
                && !has_any(words, LOOPS),
            is_in_own_file: *file == 0,
            reach,
        }
    }

    pub(crate) fn has_usual_name(&self, step: &StepFunction) -> bool {
        names::is_usual_step(&self.routines[step.routine].function.name)
    }

    /// Whether it prompts or pauses.
    pub(crate) fn waits(&self, step: &StepFunction) -> bool {
        WAITS
            .split_whitespace()
            .any(|name| step.reach.names.contains(name) && self.variable(name, None).is_none())
    }

    /// Whether it is neither a part of a step, nor a demo or a question that uses one.
    fn is_one_whole_step(&self, step: &StepFunction, all: &[StepFunction]) -> bool {
        let routine = &self.routines[step.routine];
        let is_demo_of = |inner: &StepFunction| {
            let Routine { function, words, .. } = &self.routines[inner.routine];
            let code = self.files[routine.file].at(&routine.function.span);
            let repeats = || has_any(words, "for while") && calls_in_loop(code, &function.name);
            inner.has_rule
                && step.calls(inner)
                && !self.is_for_one_cell(inner)
                && (step.prints && !inner.prints || repeats())
        };
        !self.is_for_one_cell(step)
            && !is_interactive(&step.reach)
            && !all.iter().any(is_demo_of)
            && !regex!("^(is|has|count|get_?(live|alive|neigh))([A-Z_]|$)")
                .is_match(&routine.function.name)
    }

    /// Whether its parameters name one cell, as those of `nextState(board, row, col)` do.
    fn is_for_one_cell(&self, step: &StepFunction) -> bool {
        let routine = &self.routines[step.routine];
        let is_bound =
            |name: &str| has(&routine.words, &format!("; ? < {name} ; | range ( {name} )"));
        let places = routine.parameters.iter().filter(|it| names::suggests_place(&it.name));
        places.filter(|it| !is_bound(&it.name)).count() >= 2
    }

    fn has_topic(&self) -> bool {
        let topic =
            regex!(r"(?i)life|conway|neighbo|alive|generat|vecin|vizinh|nachbar|voisin|vicin");
        let document = &self.files[0].document;
        topic.is_match(&document.text)
            || document.path.file_name().is_some_and(|it| topic.is_match(&it.to_string_lossy()))
    }

    /// Whether the file may work out a generation, even if no function of it can be called.
    pub(crate) fn may_have_life(&self) -> bool {
        let is_helper =
            |it: &&Routine<'_>| it.file == 0 && !it.function.name.eq_ignore_ascii_case("main");
        let has_helper = self
            .routines
            .iter()
            .filter(is_helper)
            .any(|it| has_any(&it.words, LOOPS) && !prints(&it.words));
        has_rule(&self.words)
            || has_counts(&self.words) && self.has_topic() && has_any(&self.words, LOOPS)
            || has_helper
                && (self.has_topic() || has(&self.words, "- 1") && has(&self.words, "+ 1"))
    }

    /// Whether the file by itself shows a step. Its neighbours may be counted in another.
    pub(crate) fn shows_step(&self) -> bool {
        let is_shown = |step: &StepFunction| {
            let has_counts = has_counts(&step.reach.words) && has_any(&step.reach.words, LOOPS);
            let takes_something =
                !self.routines[step.routine].parameters.is_empty() || self.has_topic();
            step.has_rule
                || step.has_telling_name
                    && (has_counts && self.has_topic() || step.is_evident && takes_something)
        };
        self.steps(None).iter().any(|step| is_shown(step) && !self.is_for_one_cell(step))
    }

    /// Another of the author's files that holds a step.
    pub(crate) fn file_with_step(&self) -> Option<&Path> {
        let has_step = |source: &&&Source| Survey::new(vec![source], self.templates).shows_step();
        Some(&self.files[1..].iter().find(has_step)?.document.name)
    }

    /// Whether a place is in the step, or in a function that it calls.
    pub(crate) fn is_part_of(&self, step: &StepFunction, place: &Location) -> bool {
        step.reach.routines.iter().map(|&index| &self.routines[index]).any(|routine| {
            let (document, span) = (&self.files[routine.file].document, &routine.function.span);
            let [first, last] = [span.start, span.end].map(|at| document.locate(at));
            (&first.file, first.cell) == (&place.file, place.cell)
                && (first.line..=last.line).contains(&place.line)
        })
    }

    /// Whether it reads stdin, asks nobody to type, and takes JSON apart.
    pub(crate) fn reads_board(&self) -> bool {
        let reads = "stdin Stdin input raw_input fileinput cin scanf getchar getline fgets fread \
            ReadLine Scan Scanln readline readFileSync";
        let prompt = regex!(r#"(?i)\b(enter|press|how many)\b|[a-z)]\s?\? ?(\\n)?["']$"#);
        let parses = regex!(
            r"(?i)json\.(load|unmarshal|newdecoder|parse\([^j])|jsonserializer|eval\(|'[\[\]]'|(split|replace|findall|match|strtok)\w*\(.?[^\w\n]+\]"
        );
        (has_any(&self.words, reads)
            || has(&self.words, "System . in | Console . In | open ( 0 | read ( 0"))
            && !self.words.iter().any(|word| is_quoted(word) && prompt.is_match(word))
            && parses.is_match(self.files[0].text())
    }
}

/// Whether a call of `name` stands in a loop, going by the indentation.
fn calls_in_loop(code: &str, name: &str) -> bool {
    let (call, mut depth) = (format!("{name}("), None);
    code.lines().rev().any(|line| {
        let indent = line.len() - line.trim_start().len();
        let is_around = !["", "{"].contains(&line.trim()) && depth.is_some_and(|it| indent < it);
        if is_around || line.contains(&call) {
            depth = Some(indent);
            return regex!(r"^\s*(for|foreach|while|do|loop)\b").is_match(line);
        }
        false
    })
}

/// The `step` of JavaScript's `export default step`. The export is then no function of its own.
pub(super) fn exported_name<'a>(source: &'a Source, function: &Function) -> Option<&'a str> {
    let named = regex!(r"(?:=|default)\s*(\w+)\s*;?$|^export default (?:async )?function (\w+)");
    let found = named
        .captures(source.at(&function.span))
        .filter(|_| function.is_alias && function.body.is_none())?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

pub(super) fn is_interactive(reach: &Reachable) -> bool {
    WAITS.split_whitespace().chain(DRAWS.split_whitespace()).any(|name| reach.names.contains(name))
}

pub(super) fn prints(code: &[String]) -> bool {
    has_any(
        code,
        "print println printf putchar puts cout log write Write WriteLine Print Println Printf",
    )
}

/// Whether code asks a board for its size, or goes through it without needing that.
pub(super) fn measures(code: &[String]) -> bool {
    let asks = "len length Length size Count GetLength GetUpperBound shape enumerate map forEach \
        foreach iter np numpy zip";
    has_any(code, asks) || has(code, "for row in | for line in | : = range | row of | row :")
}

/// Whether code goes through cells, looks one cell away, and tests the counts of Life's rule.
fn has_rule(code: &[String]) -> bool {
    let is_array = has_any(code, ARRAYS);
    has_counts(code) && (is_array || has(code, "- 1 | + 1") && has_any(code, LOOPS))
}

fn has_counts(code: &[String]) -> bool {
    let tests = "== === != !== < > <= >= case in is or";
    let is_tested = |count: &&str| {
        places(code, &format!("? {count} ?")).any(|at| {
            has_any(&code[at..=at], tests)
                || has_any(&code[at + 2..=at + 2], "== === < <= => -> | or")
        })
    };
    let is_rule_text =
        |word: &String| is_quoted(word) && regex!(r"(?i)23/3|3/s?23|^.23.$").is_match(word);
    ["2", "3", "4"].into_iter().filter(is_tested).count() >= 2
        || has(
            code,
            "== 3 | === 3 | ( 2 , 3 ) | [ 2 , 3 ] | { 2 , 3 } | , 3 ) = | , 3 ) => | , 3 ) : | ( 3 , 3 + | _ , 3 )",
        )
        || code.iter().any(is_rule_text)
}
