//! A variable that is made anew where another of its name was meant.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable, link};
use crate::text::regex;

/// A loop's variable with the name of one outside it, or a variable with that of a function it calls.
pub(super) fn hidden(code: &Code<'_>, offers: &mut Offers<'_>) {
    for span in code.all("declared") {
        let (name, function) = (code.at(span), code.function_of(span));
        let own = code.around("loop", span).first().copied().filter(|_| code.in_loop_head(span));
        let own = own.filter(|own| code.visible(own.start).iter().any(|outer| outer.name == name));
        // One in a loop's body can take the name of a side of the board, or of an index.
        let is_needed = |outer: &&Variable<'_>| {
            let is_side = outer.initial.as_ref().is_some_and(|size| code.side(size).is_some());
            outer.name == name
                && encloses(&function, &outer.span)
                && (is_side || code.in_loop_head(&outer.span))
        };
        let is_reused = code.visible(span.start).iter().any(is_needed)
            && code.depth(span) == 0
            && !code.in_loop_head(span);
        let rest =
            code.around("loop", span).first().filter(|_| is_reused).map(|own| span.start..own.end);
        let own = own.or(rest.as_ref());
        let all = code
            .tokens(own.unwrap_or(&function))
            .iter()
            .filter(|word| code.at(word) == name && code.word_before(word) != ".");
        let (calls, all): (Vec<_>, Vec<_>) = all.partition(|word| code.word_after(word) == "(");
        if own.is_none()
            && (calls.is_empty() || code.spelling.is_typed || !code.spelling.words.contains(name))
        {
            continue;
        }
        // What the loop starts from and runs up to is meant to be the outer one.
        let is_outer = |word: &Span| {
            own.is_some()
                && word != span
                && ["initial", "list", "source"]
                    .iter()
                    .any(|part| code.around(part, word).iter().any(|part| code.in_loop_head(part)))
                || own.is_some()
                    && code.operations.iter().any(|f| {
                        f.sign.starts_with(['<', '>'])
                            && encloses(&f.right, word)
                            && (code.in_loop_head(word) || code.side(&f.right).is_some())
                    })
        };
        let inner: Vec<_> = all.into_iter().filter(|word| !is_outer(word)).collect();
        // In `i + dx[i]` or `i == i`, only one of the two is meant to be the loop's.
        let is_twinned = |word: &Span, is_left: bool| {
            code.operations.iter().filter(|f| !f.writes() && link(f.sign).is_none()).any(|f| {
                let (this, other) = if is_left { (&f.left, &f.right) } else { (&f.right, &f.left) };
                this == word && code.mentions(other, name) && !code.in_loop_head(word)
            })
        };
        let new = code.unused_name(name);
        for is_left in [true, false] {
            let renamed = inner
                .iter()
                .filter(|word| !is_twinned(word, is_left))
                .map(|word| Splice::replace(word, &new));
            offers
                .add(renamed)
                .why(format!("this `{name}` hides the other, so it needs a name of its own"))
                .unswitched();
        }
    }
}

/// `int rows = ...` where a `rows` that is already there was to be set.
pub(super) fn redeclared(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in code.all("step").into_iter().filter(|step| !code.is("statement", step)) {
        let own: Vec<_> = code
            .variables
            .iter()
            .filter(|own| code.around("step", &own.span).first() == Some(&step))
            .collect();
        let outer = code.visible(step.start);
        let is_again = |own: &&Variable<'_>| {
            own.initial.is_some()
                && outer.iter().any(|other| other.name == own.name && other.span != own.span)
        };
        if own.first().is_some_and(|first| {
            step.start < first.span.start
                && regex!(r"^[\w<>\[\] ]+$").is_match(code.at(&(step.start..first.span.start)))
        }) && own.iter().all(is_again)
        {
            let commas = own.windows(2).filter_map(|pair| {
                Some(Splice::replace(code.tokens(&(0..pair[1].span.start)).last()?, ";"))
            });
            let why = format!(
                "this makes a new `{}`, and the one that is there is never set",
                own[0].name
            );
            offers
                .add(commas.chain([Splice::replace(&(step.start..own[0].span.start), "")]))
                .why(why)
                .unswitched();
        }
    }
}

/// In Python, a function that assigns to a variable outside it has to say so.
pub(super) fn outer(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    let Some(&function) = code.around("locals", &(line.end..line.end)).first() else { return };
    let Some(&first) = code
        .part("function", function, "body")
        .map(|body| code.steps_of(body))
        .unwrap_or_default()
        .first()
    else {
        return;
    };
    for own in code.variables.iter().filter(|own| !encloses(function, &own.span)) {
        let is_set =
            code.writes().any(|left| encloses(function, left) && code.at(left) == own.name);
        if is_set
            && code.complaint.iter().any(|found| found.message.contains(&format!("'{}'", own.name)))
        {
            let word =
                if code.around("locals", &own.span).is_empty() { "global" } else { "nonlocal" };
            let why = format!("without `{word}`, this function has a `{}` of its own", own.name);
            offers.put(Position::Before, first, &format!("{word} {}", own.name)).why(why);
        }
    }
}
