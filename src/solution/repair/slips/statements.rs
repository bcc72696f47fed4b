//! A statement that is missing, is one too many, or stands in the wrong place.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position, Route, applied};
use crate::solution::repair::view::Code;

pub(super) fn unset(code: &Code<'_>, offers: &mut Offers<'_>) {
    for own in code
        .variables
        .iter()
        .filter(|own| own.initial.is_none() && !code.around("step", &own.span).is_empty())
    {
        let first = code.operations.iter().find(|f| {
            f.writes() && own.seen_in.contains(&f.span.start) && code.at(&f.left) == own.name
        });
        if matches!(code.word_after(&own.span), ";" | ",")
            && !code.spelling.end.is_empty()
            && first.is_some_and(|first| first.counts)
        {
            offers
                .wrap(&own.span, "", " = 0")
                .why(format!("`{}` is used before it is set", own.name))
                .unswitched();
        }
    }
}

pub(super) fn reset(code: &Code<'_>, offers: &mut Offers<'_>) {
    let heads = code.with("function", "body").into_iter().map(|found| (found, true));
    for ((own, body), is_function) in
        code.with("loop", "body").into_iter().map(|found| (found, false)).chain(heads)
    {
        let Some(&first) = code.steps_of(body).first() else { continue };
        // A helper can count into a field.
        let counted = code.operations.iter().filter(|found| {
            let is_elsewhere =
                !is_function && code.function_of(&found.span) != code.function_of(own);
            found.counts
                && !code.in_loop_head(&found.span)
                && (encloses(body, &found.span) || is_elsewhere)
        });
        let outer = counted
            .filter_map(|found| code.meaning(&found.left))
            .filter(|v| v.seen_in.contains(&first.start) && code.can_assign(v, first));
        for name in distinct(outer.map(|variable| variable.name)) {
            let why = format!("`{name}` is never set back to 0, so it counts on from before");
            offers
                .put(Position::Before, first, &format!("{name} = 0{}", code.spelling.end))
                .why(why);
        }
    }
}

/// A `while` loop in which no variable of its test changes.
pub(super) fn stuck(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (own, body) in code.with("loop", "body") {
        let Some(test) = code
            .operations
            .iter()
            .find(|found| found.compares() && encloses(&(own.start..body.start), &found.span))
        else {
            continue;
        };
        let moves = code
            .writes()
            .any(|left| encloses(own, left) && code.mentions(&test.span, code.at(left)));
        if let Some(last) =
            code.steps_of(body).last().filter(|_| !moves && code.first_word(own) == "while")
        {
            let (name, step) =
                (code.at(&test.left), if code.source.mentions("++") { "++" } else { " += 1" });
            let why = format!("nothing in the loop moves `{name}` on, so it never ends");
            offers
                .put(Position::After, last, &format!("{name}{step}{}", code.spelling.end))
                .why(why);
        }
    }
}

pub(super) fn jumps(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, typed) in code.words().filter(|(word, _)| !code.around("loop", word).is_empty()) {
        let why = match typed {
            "break" => "`break` leaves the whole loop; `continue` skips only this turn",
            "pass" => "`pass` does nothing; `continue` skips this turn",
            "return"
                if code.around("step", word).first().is_some_and(|step| {
                    code.tokens(step).len() <= 2 && code.at(step).trim_end_matches(';') == typed
                }) =>
            {
                "`return` leaves the whole function; `continue` skips only this turn"
            }
            _ => continue,
        };
        offers.replace(word, "continue").why(why);
    }
    for step in code.all("step").into_iter().filter(|step| {
        matches!(code.word_after(step), "case" | "default")
            && code.word_before(step) != "break"
            && !code.is_jump(step)
    }) {
        if !code.spelling.end.is_empty() {
            offers
                .put(Position::After, step, "break;")
                .why("without `break`, this case runs on into the next");
        }
    }
}

pub(super) fn elses(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, typed) in code.words().filter(|(word, typed)| {
        *typed == "elif" || (*typed == "else" && code.word_after(word) == "if")
    }) {
        let gone = word.start
            ..word.start + if typed == "elif" { 2 } else { code.bare.with_gap(word).len().min(5) };
        let text = if code.bare.starts_line(word.start) || !code.spelling.end.is_empty() {
            ""
        } else {
            "\n"
        };
        let whole = code.around("step", word).first().copied().unwrap_or(word);
        offers
            .replace(&gone, text)
            .within(whole)
            .why("this test is skipped whenever the one before holds")
            .rarity(34);
    }
    for pair in code.blocks().iter().flat_map(|block| block.windows(2)) {
        let last_else = code.tokens(pair[0]).iter().rfind(|word| {
            code.at(word) == "else" && code.around("step", word).first() == Some(&pair[0])
        });
        if pair.iter().all(|step| code.first_word(step) == "if")
            && last_else.is_none_or(|word| code.word_after(word) == "if")
        {
            let (word, gap) =
                (code.spelling.else_if.trim_end_matches("if"), pair[0].end..pair[1].start);
            // Go wants `else` on the line of the `}` before it.
            let joint = match code.spelling.end.is_empty() && !code.spelling.is_indented {
                true => Splice::replace(&gap, format!(" {word}")),
                false => Splice::insert(gap.end, word),
            };
            let joined = applied(
                &code.bare.text,
                &(pair[0].start..pair[1].end),
                std::slice::from_ref(&joint),
            );
            let joined = joined.replace(&format!("\n{}", code.bare.indent(pair[0].start)), "\n");
            let change =
                offers.add([joint]).why("this test is made even when the one before holds");
            change.route = Route::Statements(vec![
                (Position::Over, pair[0].clone(), joined),
                (Position::Over, pair[1].clone(), String::new()),
            ]);
        }
    }
}

pub(super) fn decode(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in code.all("step").into_iter().filter(|step| code.first_word(step) == "if") {
        let test = code
            .operations
            .iter()
            .find(|found| encloses(step, &found.span))
            .filter(|test| test.compares() && code.cell(&test.left).is_some());
        let Some(cell) = test.map(|test| code.at(&test.left)).filter(|cell| {
            code.writes().any(|left| encloses(step, left) && code.at(left) == *cell)
        }) else {
            continue;
        };
        for (marker, bit) in
            code.markers().into_iter().flat_map(|marker| [(marker, 0), (marker, 1)])
        {
            let new =
                code.spelling.guarded(&format!("{cell} == {marker}"), &format!("{cell} = {bit}"));
            offers
                .put(Position::After, step, &new)
                .why(format!("cells that hold `{marker}` are never turned back into 0 or 1"));
        }
    }
}

/// The branches of the rule write into a new board, and none of them keeps a cell as it is.
pub(super) fn keep(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in code
        .all("step")
        .into_iter()
        .filter(|step| code.first_word(step) == "if" && code.around("if", step).len() <= 1)
    {
        let written = code
            .writes()
            .filter(|left| encloses(step, left))
            .find_map(|left| Some((left, code.cell(left)?.0)));
        let Some((cell, own)) = written.filter(|(cell, _)| code.can_move(cell, step.start)) else {
            continue;
        };
        for board in code.boards(step.start).into_iter().filter(|board| *board != code.at(own)) {
            offers.put(
                Position::Before,
                step,
                &format!(
                    "{} = {board}{}{}",
                    code.at(cell),
                    code.at(&(own.end..cell.end)),
                    code.spelling.end
                ),
            );
        }
    }
}

pub(super) fn leftovers(code: &Code<'_>, offers: &mut Offers<'_>) {
    for block in code.blocks() {
        let is_needed = |step: &&Span| {
            code.first_word(step) == "return"
                && code.spelling.is_typed
                && code.tokens(step).len() > 2
        };
        for step in block
            .iter()
            .copied()
            .filter(|step| !is_needed(step) && (block.len() > 1 || !code.spelling.is_indented))
        {
            let change = offers.put(Position::Over, step, "").dropping(step);
            if code.first_word(step) == "if"
                && code.mentions(step, "return")
                && code.around("loop", step).is_empty()
            {
                change
                    .why("these boards need a step as well, so this special case has to go")
                    .rarity(25);
            } else if code.body_of(step).is_some() {
                change.rarity += 8;
            }
        }
    }
}
