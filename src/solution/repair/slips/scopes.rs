//! A variable that is made anew where another of its name was meant.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Operation, Variable};
use crate::text::regex;

/// A `for i` inside another `for i` should be `for i2`. So too a `len` that hides the function.
pub(super) fn hidden(code: &Code<'_>, offers: &mut Offers<'_>) {
    for declared in code.all("declared") {
        let Some(words) = words_to_rename(code, declared) else { continue };
        let name = code.at(declared);
        let new = code.unused_name(name);
        let why = format!("this `{name}` hides the other, so it needs a name of its own");
        // In `i + dx[i]` or `i == i`, only one side means the inner `i`. Each is tried.
        for keeps_left in [true, false] {
            let renamed = words.iter().filter(|word| !has_twin(code, word, keeps_left));
            offers.add(renamed.map(|word| Splice::replace(word, &new))).why(&why).unswitched();
        }
    }
}

/// The words that mean a variable, if it hides another variable or a built-in function.
fn words_to_rename<'c>(code: &'c Code<'_>, declared: &Span) -> Option<Vec<&'c Span>> {
    let name = code.at(declared);
    let namesakes = |span: &Span| {
        let words = code.tokens(span).iter();
        words.filter(|word| code.at(word) == name && code.word_before(word) != ".")
    };
    let is_call = |word: &&Span| code.word_after(word) == "(";
    if let Some(span) = where_it_hides(code, declared) {
        let is_inner = |word: &&Span| !is_call(word) && !means_outer(code, word, declared);
        return Some(namesakes(&span).filter(is_inner).collect());
    }
    let (calls, words): (Vec<_>, _) = namesakes(&code.function_of(declared)).partition(is_call);
    let hides_builtin =
        !calls.is_empty() && !code.spelling.is_typed && code.spelling.has_word(name);
    hides_builtin.then_some(words)
}

/// The part of a loop in which a variable hides another of its name.
fn where_it_hides(code: &Code<'_>, declared: &Span) -> Option<Span> {
    let name = code.at(declared);
    let whole = code.innermost("loop", declared)?;
    if code.in_loop_head(declared) {
        let hides = code.visible(whole.start).iter().any(|outer| outer.name == name);
        return hides.then(|| whole.clone());
    }
    // A number in a loop's body can take the name of a side of the board, or of an index.
    let function = code.function_of(declared);
    let is_hidden = |outer: &&Variable<'_>| {
        let is_side = outer.initial.as_ref().is_some_and(|size| code.side(size).is_some());
        outer.name == name
            && encloses(&function, &outer.span)
            && (is_side || code.in_loop_head(&outer.span))
    };
    let hides = code.depth(declared) == 0 && code.visible(declared.start).iter().any(is_hidden);
    hides.then_some(declared.start..whole.end)
}

/// Whether `word` says where a loop starts or ends, and so means the outer variable.
fn means_outer(code: &Code<'_>, word: &Span, declared: &Span) -> bool {
    let mut sources =
        ["initial", "list", "source"].into_iter().flat_map(|it| code.around(it, word));
    let is_start = word != declared && sources.any(|source| code.in_loop_head(source));
    let is_limit = |test: &Operation<'_>| {
        test.orders()
            && encloses(&test.right, word)
            && (code.in_loop_head(word) || code.side(&test.right).is_some())
    };
    is_start || code.operations.iter().any(is_limit)
}

/// Whether `word` is the left (or else the right) side of an operation whose other side has it too.
fn has_twin(code: &Code<'_>, word: &Span, is_left: bool) -> bool {
    let mut operations = code.operations.iter().filter(|found| !found.writes() && !found.links());
    operations.any(|Operation { left, right, .. }| {
        let (this, other) = if is_left { (left, right) } else { (right, left) };
        this == word && code.mentions(other, code.at(word)) && !code.in_loop_head(word)
    })
}

/// `int rows = board.length;` should be `rows = board.length;`, if there is a `rows` already.
pub(super) fn redeclared(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in code.all("step").into_iter().filter(|step| !code.is("statement", step)) {
        let is_declared_here =
            |own: &&Variable<'_>| code.innermost("step", &own.span) == Some(step);
        let declared: Vec<_> = code.variables.iter().filter(is_declared_here).collect();
        let Some((first, others)) = declared.split_first() else { continue };
        let outer = code.visible(step.start);
        let is_again = |own: &&Variable<'_>| {
            own.initial.is_some()
                && outer.iter().any(|other| other.name == own.name && other.span != own.span)
        };
        let kind = step.start..first.span.start;
        if !regex!(r"^[\w<>\[\] ]+$").is_match(code.at(&kind)) || !declared.iter().all(is_again) {
            continue;
        }
        // `int a = 1, b = 2;` becomes `a = 1; b = 2;`.
        let commas = others.iter().filter_map(|other| code.token_before(other.span.start));
        let splices = commas.map(|comma| Splice::replace(comma, ";"));
        let why =
            format!("this makes a new `{}`, and the one that is there is never set", first.name);
        offers.add(splices.chain([Splice::replace(&kind, "")])).why(why).unswitched();
    }
}

/// In Python, `live += 1` for a `live` outside the function needs `nonlocal live` or `global live`.
pub(super) fn outer(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (Some(line), Some(complaint)) = (code.faulty_line(), &code.complaint) else { return };
    let Some(function) = code.innermost("locals", &(line.end..line.end)) else { return };
    let Some(body) = code.part("function", function, "body") else { return };
    let Some(&first) = code.steps_of(body).first() else { return };
    for outer in code.variables.iter().filter(|variable| !encloses(function, &variable.span)) {
        let name = outer.name;
        let is_set = code.writes().any(|left| encloses(function, left) && code.at(left) == name);
        if is_set && complaint.message.contains(&format!("'{name}'")) {
            let word = if code.is_in("locals", &outer.span) { "nonlocal" } else { "global" };
            let why = format!("without `{word}`, this function has a `{name}` of its own");
            offers.put(Position::Before, first, &format!("{word} {name}")).why(why);
        }
    }
}
