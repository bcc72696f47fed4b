//! A statement that is missing, is one too many, or stands in the wrong place.

use std::slice;

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position, Route, applied};
use crate::solution::repair::view::{Code, Operation};

/// `int live;`, which is then counted up, should be `int live = 0;`.
pub(super) fn unset(code: &Code<'_>, offers: &mut Offers<'_>) {
    if code.spelling.end.is_empty() {
        return;
    }
    for counter in &code.variables {
        let is_left_unset = counter.initial.is_none()
            && code.is_in("step", &counter.span)
            && matches!(code.word_after(&counter.span), ";" | ",");
        let first_write = code.operations.iter().find(|found| {
            found.writes()
                && counter.seen_in.contains(&found.span.start)
                && code.at(&found.left) == counter.name
        });
        if is_left_unset && first_write.is_some_and(|write| write.counts) {
            let why = format!("`{}` is used before it is set", counter.name);
            offers.wrap(&counter.span, "", " = 0").why(why).unswitched();
        }
    }
}

/// A loop or a function that counts with an outer `live` should start with `live = 0`.
pub(super) fn reset(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (whole, body) in code.with("loop", "body") {
        // A helper can count into a field for the loop.
        let function = code.function_of(whole);
        let is_for_loop = |sum: &Span| encloses(body, sum) || code.function_of(sum) != function;
        reset_counters(code, offers, body, is_for_loop);
    }
    for (_, body) in code.with("function", "body") {
        reset_counters(code, offers, body, |sum| encloses(body, sum));
    }
}

/// At the start of `body`, resets each outer variable that a `relevant` operation adds to.
fn reset_counters(
    code: &Code<'_>,
    offers: &mut Offers<'_>,
    body: &Span,
    relevant: impl Fn(&Span) -> bool,
) {
    let Some(&first) = code.steps_of(body).first() else { return };
    let sums = code.additions().filter(|sum| relevant(&sum.span));
    let counters = sums.filter_map(|sum| code.meaning(&sum.left));
    let outer =
        counters.filter(|it| it.seen_in.contains(&first.start) && code.can_assign(it, first));
    for name in distinct(outer.map(|counter| counter.name)) {
        let why = format!("`{name}` is never set back to 0, so it counts on from before");
        offers.put(Position::Before, first, &format!("{name} = 0{}", code.spelling.end)).why(why);
    }
}

/// `while i < rows:`, in which nothing changes `i` or `rows`, should end with `i += 1`.
pub(super) fn stuck(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (whole, body) in code.with("loop", "body") {
        if code.first_word(whole) != "while" {
            continue;
        }
        let head = whole.start..body.start;
        let is_test = |found: &&Operation<'_>| found.compares() && encloses(&head, &found.span);
        let Some(test) = code.operations.iter().find(is_test) else { continue };
        let mut writes = code.writes().filter(|left| encloses(whole, left));
        if writes.any(|left| code.mentions(&test.span, code.at(left))) {
            continue;
        }
        let Some(&last) = code.steps_of(body).last() else { continue };
        let name = code.at(&test.left);
        let increment = if code.source.mentions("++") { "++" } else { " += 1" };
        let statement = format!("{name}{increment}{}", code.spelling.end);
        let why = format!("nothing in the loop moves `{name}` on, so it never ends");
        offers.put(Position::After, last, &statement).why(why);
    }
}

/// In a loop, `break`, `pass` or `return` should be `continue`. A `case` should end with `break`.
pub(super) fn jumps(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, typed) in code.words().filter(|(word, _)| code.is_in("loop", word)) {
        let why = match typed {
            "break" => "`break` leaves the whole loop; `continue` skips only this turn",
            "pass" => "`pass` does nothing; `continue` skips this turn",
            "return" if returns_nothing(code, word) => {
                "`return` leaves the whole function; `continue` skips only this turn"
            }
            _ => continue,
        };
        offers.replace(word, "continue").why(why);
    }
    for step in code.all("step").into_iter().filter(|step| falls_through(code, step)) {
        let why = "without `break`, this case runs on into the next";
        offers.put(Position::After, step, "break;").why(why);
    }
}

fn returns_nothing(code: &Code<'_>, keyword: &Span) -> bool {
    let Some(step) = code.innermost("step", keyword) else { return false };
    code.tokens(step).len() <= 2 && code.at(step).trim_end_matches(';') == "return"
}

/// Whether the next `case` runs after this statement. It never does in Python or Go.
fn falls_through(code: &Code<'_>, step: &Span) -> bool {
    !code.spelling.end.is_empty()
        && matches!(code.word_after(step), "case" | "default")
        && code.word_before(step) != "break"
        && !code.is_jump(step)
}

/// `else if` should be `if`, or the second of two `if`s should be `else if`.
pub(super) fn elses(code: &Code<'_>, offers: &mut Offers<'_>) {
    drop_elses(code, offers);
    for pair in code.blocks().iter().flat_map(|block| block.windows(2)) {
        let are_ifs = pair.iter().all(|step| code.first_word(step) == "if");
        if are_ifs && !ends_with_plain_else(code, pair[0]) {
            add_else(code, offers, pair[0], pair[1]);
        }
    }
}

fn drop_elses(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, typed) in code.words() {
        let length = match typed {
            "elif" => "el".len(),
            "else" if code.word_after(word) == "if" => {
                code.bare.with_gap(word).len().min("else ".len())
            }
            _ => continue,
        };
        // With no `;`, as in Go, an `if` needs a line of its own.
        let needs_line = code.spelling.end.is_empty() && !code.bare.starts_line(word.start);
        offers
            .replace(&(word.start..word.start + length), if needs_line { "\n" } else { "" })
            .within(code.innermost("step", word).unwrap_or(word))
            .why("this test is skipped whenever the one before holds")
            .rarity(34);
    }
}

fn ends_with_plain_else(code: &Code<'_>, step: &Span) -> bool {
    let is_own_else =
        |word: &&Span| code.at(word) == "else" && code.innermost("step", word) == Some(step);
    code.tokens(step).iter().rfind(is_own_else).is_some_and(|word| code.word_after(word) != "if")
}

fn add_else(code: &Code<'_>, offers: &mut Offers<'_>, first: &Span, second: &Span) {
    let word = code.spelling.else_if.trim_end_matches("if");
    // Go wants `else` on the line of the `}` before it.
    let joint = if code.spelling.end.is_empty() && !code.spelling.is_indented {
        Splice::replace(&(first.end..second.start), format!(" {word}"))
    } else {
        Splice::insert(second.start, word)
    };
    let joined = applied(&code.bare.text, &(first.start..second.end), slice::from_ref(&joint));
    let joined = joined.replace(&code.margin(first.start), "\n");
    let change = offers.add([joint]).why("this test is made even when the one before holds");
    change.route = Route::Statements(vec![
        (Position::Over, first.clone(), joined),
        (Position::Over, second.clone(), String::new()),
    ]);
}

/// `if cell == 2: cell = 0` should be followed by `if cell == 3: cell = 1`, for the other marker.
pub(super) fn decode(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in if_statements(code) {
        let Some(cell) = tested_and_set(code, step) else { continue };
        for marker in code.markers() {
            let test = format!("{cell} == {marker}");
            let why = format!("cells that hold `{marker}` are never turned back into 0 or 1");
            for state in [0, 1] {
                let new = code.spelling.guarded(&test, &format!("{cell} = {state}"));
                offers.put(Position::After, step, &new).why(&why);
            }
        }
    }
}

fn if_statements<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    code.all("step").into_iter().filter(|step| code.first_word(step) == "if").collect()
}

/// The cell that an `if` tests first, if it sets that cell too.
fn tested_and_set<'a>(code: &Code<'a>, step: &Span) -> Option<&'a str> {
    let test = code.operations.iter().find(|found| encloses(step, &found.span))?;
    if !test.compares() || code.cell(&test.left).is_none() {
        return None;
    }
    let cell = code.at(&test.left);
    code.writes().any(|left| encloses(step, left) && code.at(left) == cell).then_some(cell)
}

/// `if live == 3: new[i][j] = 1` should have `new[i][j] = board[i][j]` before it.
pub(super) fn keep(code: &Code<'_>, offers: &mut Offers<'_>) {
    for step in if_statements(code) {
        let is_nested = code.around("if", step).len() > 1;
        let mut writes = code.writes().filter(|left| encloses(step, left));
        let Some((cell, (new, _))) = writes.find_map(|left| Some((left, code.cell(left)?))) else {
            continue;
        };
        if is_nested || !code.can_move(cell, step.start) {
            continue;
        }
        let indices = code.at(&(new.end..cell.end));
        for old in code.boards(step.start).into_iter().filter(|board| *board != code.at(new)) {
            let statement = format!("{} = {old}{indices}{}", code.at(cell), code.spelling.end);
            offers.put(Position::Before, step, &statement);
        }
    }
}

/// A statement such as `board.clear()` or `if rows == 1: return` should not be there.
pub(super) fn leftovers(code: &Code<'_>, offers: &mut Offers<'_>) {
    for block in code.blocks() {
        // Python allows no empty block.
        if block.len() == 1 && code.spelling.is_indented {
            continue;
        }
        for step in block {
            let returns_value = code.first_word(step) == "return"
                && code.at(step).trim_end_matches(';') != "return";
            if returns_value && code.spelling.is_typed {
                continue;
            }
            let is_special_case = code.first_word(step) == "if"
                && code.mentions(step, "return")
                && !code.is_in("loop", step);
            let change = offers.put(Position::Over, step, "").dropping(step);
            if is_special_case {
                let why = "these boards need a step as well, so this special case has to go";
                change.why(why).rarity(25);
            } else if code.body_of(step).is_some() {
                // A whole `if` or loop is less often left over than one line.
                change.rarity += 8;
            }
        }
    }
}
