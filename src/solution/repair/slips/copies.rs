//! A board that is not really copied, or not really changed.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::harm::is_result_used;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;
use crate::text::regex;

/// Whether the variable that is declared at `span` is changed, in whole or in part, and not returned.
fn is_changed(code: &Code<'_>, span: &Span) -> bool {
    let means_it = |name: &Span| code.meaning(name).is_some_and(|own| own.span == *span);
    let is_counted =
        |left: &Span| code.operations.iter().any(|found| found.left == *left && found.counts);
    let is_own =
        |left: &Span| code.in_loop_head(span) || code.subscript(left).is_some() || is_counted(left);
    let directly = code.writes().any(|left| {
        code.tokens(left).first().is_some_and(means_it) && (is_own(left) || code.depth(left) == 2)
    });
    let mut items = code.with("list", "item").into_iter().filter(|(list, _)| means_it(list));
    let is_returned = code.uses().into_iter().any(|name| {
        means_it(name) && code.word_before(name) == "return" && code.word_after(name) == ";"
    });
    !is_returned
        && (directly || items.any(|(_, item)| item.start > span.start && is_changed(code, item)))
}

pub(super) fn references(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (kind, name) in code.with("copied", "item") {
        let is_given = code.at(name) == code.board()
            && code.entry.as_ref().is_some_and(|entry| encloses(&entry.span, name));
        if is_given || is_changed(code, name) {
            offers.wrap(kind, "", "&").unswitched();
        }
    }
}

pub(super) fn shallow(code: &Code<'_>, offers: &mut Offers<'_>) {
    for sign in code.all("alias") {
        offers
            .replace(sign, if code.bare.text[sign.end..].starts_with(' ') { "" } else { " " })
            .why("with `&`, this is the board itself, and no copy of it")
            .unswitched();
    }
    let copy = |to: &Span, from: &str| {
        Some(code.copying(code.spelling.copy_board?, [code.at(to), from], to.start))
    };
    for (to, value) in code.assignments().filter(|(to, _)| code.is("name", to)) {
        let is_source = |word: &&Span| {
            code.depth(word) == 2
                && code.at(word) != code.at(to)
                && code.around("size", word).is_empty()
        };
        let from = code
            .tokens(value)
            .iter()
            .find(is_source)
            .filter(|_| code.depth(to) == 2 || code.tokens(value).len() <= 7);
        let Some(new) = from
            .filter(|_| {
                code.depth(value) == 2
                    || code.subscript(value).is_none()
                    || code.at(value).ends_with(":]")
            })
            .and_then(|from| copy(to, code.at(from)))
        else {
            continue;
        };
        let aliases = regex!(
            r"^[\w.]+$|\[:\]$|(?i)\b(copy|copyOf|clone|slice|list|ToArray|Array\.from)\(|^\[\.\.\."
        );
        let why = match aliases.is_match(code.at(value))
            && !code.faulty_line().is_some_and(|line| encloses(&line, value))
        {
            true => format!(
                "`{}` shares its rows with the board, so each row has to be copied",
                code.at(value)
            ),
            false => format!(
                "`{}` does not give a copy of the board with rows of its own",
                code.at(value)
            ),
        };
        let change = offers
            .replace(value, new.replace('\n', &format!("\n{}", code.bare.indent(to.start))))
            .why(why);
        if new.contains('\n') {
            change.unswitched();
        }
    }
    // A library's call that copies one board into another.
    for list in code
        .all("arguments")
        .into_iter()
        .filter(|list| code.word_before(list).to_lowercase().contains("copy"))
    {
        let boards: Vec<_> =
            code.items(list).into_iter().filter(|item| code.depth(item) == 2).collect();
        let (Some(&step), [a, b]) = (code.around("statement", list).first(), &boards[..]) else {
            continue;
        };
        for (to, from) in [(a, b), (b, a)].into_iter().filter(|(to, _)| code.at(to) != code.board())
        {
            copy(to, code.at(from)).map(|new| {
                offers.put(
                    Position::Over,
                    step,
                    &format!("{} = {new}{}", code.at(to), code.spelling.end),
                )
            });
        }
    }
    let is_kept = |span: &&Span| {
        code.depth(span) == 1
            && !code.is("list", span)
            && code.around("size", span).is_empty()
            && code.word_before(span) != "in"
    };
    let rows = [
        code.all("value"),
        code.operations
            .iter()
            .filter(|found| found.sign == "=")
            .map(|found| &found.right)
            .collect(),
    ]
    .concat();
    for (row, template) in
        rows.into_iter().filter(is_kept).filter_map(|row| Some((row, code.spelling.copy_row?)))
    {
        offers
            .fill(row, template)
            .why("this shares the row with the board, and does not copy it")
            .rarity(23);
    }
}

/// A parameter that is pointed elsewhere, a result that is only returned, or one that is dropped.
pub(super) fn write_back(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(entry) = &code.entry else { return };
    let write =
        |to: &str, from: &str, at: usize| code.copying(code.spelling.copy_back[0], [to, from], at);
    for (to, value) in code.assignments() {
        let is_row = code.meaning(to).is_some_and(|own| code.is("item", &own.span))
            && code.spelling.is_indented;
        let Some(&step) =
            code.around("step", to).first().filter(|_| code.at(to) == code.board() || is_row)
        else {
            continue;
        };
        let why = format!(
            "this only points the name `{}` elsewhere, and the caller's board stays as it was",
            code.at(to)
        );
        offers
            .put(
                Position::Over,
                step,
                &write(code.at(to), code.at(value).trim_start_matches("&mut "), step.start),
            )
            .why(why);
    }
    let Some((last, side)) = code.end_of_entry() else { return };
    let (board, own) = (code.board(), code.function_of(&(last.start..last.start)));
    for step in code
        .all("step")
        .into_iter()
        .filter(|step| code.first_word(step) == "return" && code.function_of(step) == own)
    {
        let value = code.at(step).trim_start_matches("return").trim_end_matches(';').trim();
        let is_void = !code.spelling.is_typed || entry.result.contains("void");
        let may_go = is_void && !is_result_used(code, &entry.name);
        if !value.is_empty() && value != board {
            let why =
                format!("the new board is only returned, and has to be written into `{board}`");
            let change = offers.put(
                if may_go { Position::Over } else { Position::Before },
                step,
                &write(board, value, step.start),
            );
            change.why(why).rarity(if step == last { 18 } else { 40 });
        }
    }
    for other in code.boards(last.end - 1).into_iter().filter(|other| *other != board) {
        offers
            .put(side, last, &write(board, other, last.start))
            .why(format!("`{other}` is never written into `{board}`"))
            .rarity(32);
    }
}

/// A loop over a row's cells that assigns to its own variable. It has to go over their indices.
pub(super) fn items(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (list, item) in code.with("list", "item") {
        let (Some(&own), names) = (code.around("loop", list).first(), code.items(item)) else {
            continue;
        };
        let (Some(body), Some(cell)) = (code.part("loop", own, "body"), names.last()) else {
            continue;
        };
        let uses = code.tokens(body).iter().filter(|word| code.at(word) == code.at(cell));
        let is_set = |word: &&Span| code.writes().any(|left| left == *word);
        if !uses.clone().any(|word| is_set(&word))
            || code.depth(cell) > 0
            || !code.in_loop_head(list)
        {
            continue;
        }
        if let Some(row) =
            code.at(list).strip_prefix("enumerate(").and_then(|rest| rest.strip_suffix(')'))
        {
            let meant = format!("{row}[{}]", code.at(&names[0]));
            offers.add(uses.filter(is_set).map(|word| Splice::replace(word, &meant))).unswitched();
        } else if let Some((template, size)) =
            code.spelling.count_loop.zip(code.size_of(code.at(list)))
        {
            let index = code.unused_name("k");
            let head = own.start..list.end + usize::from(code.word_after(list) == ")");
            let head =
                Splice::replace(&head, template.replace("{to}", &index).replace("{from}", &size));
            let meant = format!("{}[{index}]", code.at(list));
            offers.add(uses.map(|word| Splice::replace(word, &meant)).chain([head])).unswitched();
        }
    }
}

/// A board whose cells are set, though it was made with none, or with too few.
pub(super) fn empty(code: &Code<'_>, offers: &mut Offers<'_>) {
    // A parameter is made by the caller.
    let is_function =
        |step: &Span| code.source.outline.functions.iter().any(|it| it.span.start == step.start);
    for own in
        code.variables.iter().filter(|own| code.is_edited(&own.span) && code.depth(&own.span) == 2)
    {
        let Some(step) = code
            .around("step", &own.span)
            .first()
            .copied()
            .filter(|step| !code.in_loop_head(&own.span) && !is_function(step))
        else {
            continue;
        };
        let sets = |depth| {
            code.writes().any(|left| {
                *left != own.span && code.first_word(left) == own.name && code.depth(left) == depth
            })
        };
        let grows =
            code.words().any(|(word, name)| name == own.name && code.word_after(word) == ".");
        let is_empty =
            own.initial.as_ref().is_none_or(|made| code.at(made).chars().all(|c| "[]".contains(c)));
        let fails = code.faulty_line().is_some_and(|line| code.mentions(&line, own.name));
        let board = code.boards(step.start).into_iter().next();
        let Some(board) =
            board.filter(|_| sets(0) && !sets(1) && !sets(2) && (fails || is_empty && !grows))
        else {
            continue;
        };
        let (made, why) = (
            own.span.end..own.initial.as_ref().unwrap_or(&own.span).end,
            format!("`{}` is not made with all its cells", own.name),
        );
        for template in [code.spelling.blank_board, code.spelling.copy_board]
            .into_iter()
            .flatten()
            .filter(|text| !text.contains('\n'))
        {
            let change = offers.replace(&made, format!(" = {}", template.replace("{from}", board)));
            change.why(&why).unswitched().rarity += if is_empty { 0 } else { 36 };
        }
    }
}
