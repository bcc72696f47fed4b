//! Slips in how names are spelt, declared and found.

use std::collections::HashSet;

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable};
use crate::text::regex;

const KEYWORDS: &str = "for while if else elif return def class in and or not new public private static let const var function continue break";

/// How many names are tried in the place of one that is unknown.
const MOST_GUESSES: usize = 6;

/// A word on the faulty line that names nothing.
struct Suspect<'c> {
    word: &'c Span,
    /// Whether the message says that this very name is unknown.
    is_named: bool,
}

/// A name that may have been meant.
struct Guess<'c> {
    name: &'c str,
    /// Added to the slip's rarity.
    rarer: u32,
}

/// How far one name is from another, if one can be a misspelling of the other.
fn misspelling(typed: &str, meant: &str) -> Option<u32> {
    let [a, b] = [typed, meant].map(|name| name.to_lowercase().replace('_', ""));
    let distance = strsim::damerau_levenshtein(&a, &b);
    (typed != meant && distance <= a.len().max(b.len()) / 3).then_some(distance as u32)
}

fn is_identifier(code: &Code<'_>, token: &Span) -> bool {
    code.at(token).starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !code.spelling.view.is_keyword(code.at(token))
}

fn is_member(code: &Code<'_>, word: &Span) -> bool {
    code.word_before(word) == "."
}

fn is_call(code: &Code<'_>, word: &Span) -> bool {
    code.word_after(word) == "("
}

/// Every place in the file where a word stands.
fn occurrences<'c>(code: &'c Code<'_>, name: &str) -> Vec<&'c Span> {
    code.facts.tokens.iter().filter(|token| code.at(token) == name).collect()
}

/// The suspects on the faulty line, each name once.
fn suspects<'c>(code: &'c Code<'_>) -> Vec<Suspect<'c>> {
    let (Some(line), Some(complaint)) = (code.faulty_line(), &code.complaint) else {
        return Vec::new();
    };
    let unknown_name = regex!(
        r"(?i)(not|un|never) ?(been )?(de(clar|fin)|bound)|cannot find|not exist|no (attribute|member)|not a function"
    );
    let is_about_name = unknown_name.is_match(&complaint.message);
    // Some compilers go on to say where they looked, or what may have been meant.
    let said =
        regex!(r"(?i)location:|did you mean").split(&complaint.message).next().unwrap_or_default();
    let said: Vec<_> = said.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_known = |word: &Span| {
        let mut names = code.spelling.words.split(' ').chain(code.titles());
        code.is("declared", word) || names.any(|name| name == code.at(word))
    };
    let mut seen = HashSet::new();
    let mut suspects = Vec::new();
    for word in code.tokens(&line) {
        if !is_identifier(code, word) || code.meaning(word).is_some() {
            continue;
        }
        let is_suspect =
            if is_about_name { said.contains(&code.at(word)) } else { !is_known(word) };
        if is_suspect && seen.insert(code.at(word)) {
            suspects.push(Suspect { word, is_named: is_about_name });
        }
    }
    suspects
}

/// The places where the name at `word` stands, and names nothing. For a variable, only those in
/// its function.
fn unbound<'c>(code: &'c Code<'_>, word: &Span) -> Vec<&'c Span> {
    let is_anywhere = is_member(code, word) || is_call(code, word);
    let range = if is_anywhere { 0..code.bare.text.len() } else { code.function_of(word) };
    let is_same = |other: &&Span| {
        code.at(other) == code.at(word) && is_member(code, other) == is_member(code, word)
    };
    let is_free = |other: &&Span| {
        *other == word || (code.meaning(other).is_none() && !code.is("declared", other))
    };
    code.tokens(&range).iter().filter(is_same).filter(is_free).collect()
}

/// On the faulty line, `print(lvie)` should be `print(live)`.
pub(super) fn unknown(code: &Code<'_>, offers: &mut Offers<'_>) {
    for Suspect { word, is_named } in suspects(code) {
        let mut guesses = similar_names(code, word);
        if is_named && is_call(code, word) {
            guesses.extend(uncalled_functions(code));
        } else if is_named && !is_member(code, word) {
            guesses.extend(fitting_variables(code, word));
        }
        guesses.sort_by_key(|guess| guess.rarer);
        guesses.truncate(MOST_GUESSES);
        let typed = code.at(word);
        let places = unbound(code, word);
        for (rank, guess) in (0..).zip(guesses) {
            // The odd one out may be the declaration.
            let others = occurrences(code, guess.name);
            let is_odd = others.len() == 1 && places.len() > 1 && code.is("declared", others[0]);
            let (spans, old, new) =
                if is_odd { (&others, guess.name, typed) } else { (&places, typed, guess.name) };
            let change = offers.add(spans.iter().map(|span| Splice::replace(span, new)));
            change.why(format!("`{old}` should be `{new}`")).rarity += guess.rarer + rank;
        }
    }
}

/// The names and keywords that are spelt nearly as `word` is.
fn similar_names<'c>(code: &'c Code<'_>, word: &Span) -> Vec<Guess<'c>> {
    let mut known: Vec<_> = code.visible(word.start).iter().map(|variable| variable.name).collect();
    known.extend(code.titles());
    if is_member(code, word) {
        known.extend(code.variables.iter().filter_map(|field| field.name.rsplit('.').next()));
    }
    known.extend(code.spelling.words.split(' '));
    known.extend(KEYWORDS.split(' ').filter(|keyword| code.spelling.view.is_keyword(keyword)));
    let guess = |name: &'c str| Some(Guess { name, rarer: 2 * misspelling(code.at(word), name)? });
    distinct(known).into_iter().filter_map(guess).collect()
}

fn uncalled_functions<'c>(code: &'c Code<'_>) -> Vec<Guess<'c>> {
    let is_entry = |name: &str| code.entry.as_ref().is_some_and(|entry| entry.name == name);
    let uncalled =
        code.titles().filter(|name| occurrences(code, name).len() == 1 && !is_entry(name));
    uncalled.map(|name| Guess { name, rarer: 8 }).collect()
}

/// The variables in scope that could stand for `word`, however they are spelt.
fn fitting_variables<'c>(code: &'c Code<'_>, word: &Span) -> Vec<Guess<'c>> {
    let typed = code.at(word);
    let is_list = |span: &Span| code.depth(span) > 0;
    let mut guesses = Vec::new();
    for variable in code.visible(word.start).into_iter().rev() {
        let name = variable.name;
        let rarer = if !code.is_read(variable) {
            // One that nothing reads is likely to be the one that was meant.
            5
        } else if is_list(&variable.span) != is_list(word) {
            continue;
        } else if name.contains(typed) || typed.contains(name) {
            8
        } else {
            14
        };
        guesses.push(Guess { name, rarer });
    }
    guesses
}

/// `cuont = count + 1` and `row.lenght`, which a language with no declarations accepts, should be
/// `count = count + 1` and `row.length`.
pub(super) fn unread(code: &Code<'_>, offers: &mut Offers<'_>) {
    if code.spelling.is_typed {
        return;
    }
    for variable in code.variables.iter().filter(|variable| code.is_edited(&variable.span)) {
        let is_set_local = variable.initial.is_some() && !variable.name.contains('.');
        if !is_set_local || occurrences(code, variable.name).len() != 1 {
            continue;
        }
        for other in code.visible(variable.span.start) {
            if misspelling(variable.name, other.name).is_some() {
                offers.instead(&variable.span, other.name).unswitched();
            }
        }
    }
    if code.spelling.has_word("length") {
        for (word, typed) in code.words() {
            if is_member(code, word) && misspelling(typed, "length").is_some() {
                offers.instead(word, "length");
            }
        }
    }
}

/// `live = 0;` should be `int live = 0;`, or a declaration is missing above.
pub(super) fn undeclared(code: &Code<'_>, offers: &mut Offers<'_>) {
    for Suspect { word, is_named } in suspects(code) {
        if !is_named || is_call(code, word) || is_member(code, word) {
            continue;
        }
        let places = unbound(code, word);
        if places.is_empty() {
            continue;
        }
        let why = format!("`{}` is never declared", code.at(word));
        let variable = Undeclared { code, word, places, why };
        variable.declare_where_set(offers);
        let inner = variable.inner_declaration();
        if inner.is_some() || variable.places.iter().any(|place| code.is_written(place)) {
            variable.declare_as_zero(offers, inner);
        } else {
            variable.declare_as_side(offers);
        }
    }
}

/// A variable that is used with no declaration in scope.
struct Undeclared<'c> {
    code: &'c Code<'c>,
    /// Its use on the faulty line.
    word: &'c Span,
    /// All its uses, of which there is at least one.
    places: Vec<&'c Span>,
    why: String,
}

impl<'c> Undeclared<'c> {
    /// Makes a declaration of its first use and of each in a loop's head, if they set it.
    fn declare_where_set(&self, offers: &mut Offers<'_>) {
        let code = self.code;
        let mut starts = self.places.clone();
        starts.retain(|&place| {
            code.word_after(place) == "=" && (place == self.places[0] || code.in_loop_head(place))
        });
        for keyword in code.spelling.declare {
            let splices = starts.iter().map(|start| Splice::insert(start.start, *keyword));
            offers.add(splices).why(&self.why).rarity(15);
        }
    }

    /// An earlier declaration of it, in a block that ends too soon.
    fn inner_declaration(&self) -> Option<&'c Variable<'c>> {
        let code = self.code;
        let function = code.function_of(self.word);
        let mut namesakes = code.variables.iter().filter(|own| own.name == code.at(self.word));
        let last = namesakes.rfind(|own| encloses(&function, &own.span))?;
        let is_earlier = last.span.start < self.word.start;
        (is_earlier && last.initial.is_some() && !code.in_loop_head(&last.span)).then_some(last)
    }

    /// Declares it as 0 further up, in the place of the `inner` declaration if it has one.
    fn declare_as_zero(&self, offers: &mut Offers<'_>, inner: Option<&Variable<'_>>) {
        let start = inner.map_or(self.places[0].start, |inner| inner.span.start);
        let removal = inner.and_then(|inner| undeclare(self.code, inner));
        for (rank, step) in (0..).zip(self.steps_to_precede(start).into_iter().take(3)) {
            let change = offers.put(Position::Before, step, &self.declaration("0")).why(&self.why);
            change.splices.extend(removal.clone());
            change.rarity += 3 * rank;
        }
    }

    /// One that is only read may be the number of rows or of columns.
    fn declare_as_side(&self, offers: &mut Offers<'_>) {
        let code = self.code;
        let start = self.places[0].start;
        let Some(step) = self.steps_to_precede(start).pop() else { return };
        let Some(&board) = code.boards(start).first() else { return };
        let likelier = self.places.iter().find_map(|place| code.axis_bounded(place)).unwrap_or(0);
        for (axis, rarer) in [(likelier, 0), (1 - likelier, 6)] {
            if let Some(size) = code.measured_side(board, axis) {
                let change = offers.put(Position::Before, step, &self.declaration(&size));
                change.why(&self.why).rarity += rarer;
            }
        }
    }

    /// The statements round `start` whose block holds all the uses, the innermost first.
    fn steps_to_precede(&self, start: usize) -> Vec<&'c Span> {
        let code = self.code;
        let uses = start..self.places[self.places.len() - 1].end;
        let function = code.function_of(self.word);
        let mut steps = code.around("step", &(start..start + 1));
        steps.retain(|step| {
            step.start > function.start
                && code.part("step", step, "block").is_some_and(|block| encloses(block, &uses))
        });
        steps
    }

    fn declaration(&self, value: &str) -> String {
        let spelling = self.code.spelling;
        format!("{}{} = {value}{}", spelling.declare[0], self.code.at(self.word), spelling.end)
    }
}

/// Deletes `int n = 0;`, and turns `int n = 5;` into `n = 5;`.
fn undeclare(code: &Code<'_>, variable: &Variable<'_>) -> Option<Splice> {
    let step = code.innermost("step", &variable.span)?;
    let is_zero = variable.initial.as_ref().is_some_and(|initial| code.at(initial) == "0");
    let gone = if is_zero { code.bare.with_gap(step) } else { step.start..variable.span.start };
    Some(Splice::replace(&gone, ""))
}
