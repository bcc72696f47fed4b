//! A board that is not really copied, or not really changed.

use crate::solution::code::{Function, Span, Splice, encloses};
use crate::solution::repair::harm::is_result_used;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable};
use crate::text::regex;

/// A value of up to this many tokens, such as `board.copy()`, may be meant as a copy.
const SHORT_VALUE: usize = 7;

/// `vector<vector<int>> board` should be `vector<vector<int>>& board`.
pub(super) fn references(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (kind, name) in code.with("copied", "item") {
        let is_in_entry = code.entry.as_ref().is_some_and(|entry| encloses(&entry.span, name));
        let is_callers_board = is_in_entry && code.at(name) == code.board();
        if is_callers_board || is_changed(code, name) {
            offers.wrap(kind, "", "&").unswitched();
        }
    }
}

/// Whether the variable declared at `span` is changed, in whole or in part, and not returned.
fn is_changed(code: &Code<'_>, span: &Span) -> bool {
    let means_it = |name: &Span| code.meaning(name).is_some_and(|own| own.span == *span);
    let is_returned = code.uses().into_iter().any(|name| {
        means_it(name) && code.word_before(name) == "return" && code.word_after(name) == ";"
    });
    if is_returned {
        return false;
    }
    // A plain `n = 0` to a parameter is not meant to reach the caller.
    let is_meant_to_last = |left: &Span| {
        code.in_loop_head(span)
            || code.subscript(left).is_some()
            || code.operations.iter().any(|found| found.left == *left && found.counts)
            || code.depth(left) == 2
    };
    let mut writes = code.writes().filter(|left| code.tokens(left).first().is_some_and(means_it));
    if writes.any(is_meant_to_last) {
        return true;
    }
    let mut loops = code.with("list", "item").into_iter().filter(|(list, _)| means_it(list));
    loops.any(|(_, item)| item.start > span.start && is_changed(code, item))
}

/// `old = board.copy()` should be `old = [row[:] for row in board]`.
pub(super) fn shallow(code: &Code<'_>, offers: &mut Offers<'_>) {
    aliases(code, offers);
    if let Some(template) = code.spelling.copy_board {
        assigned_copies(code, offers, template);
        library_copies(code, offers, template);
    }
    if let Some(template) = code.spelling.copy_row {
        shared_rows(code, offers, template);
    }
}

/// `auto& old = board` should be `auto old = board`.
fn aliases(code: &Code<'_>, offers: &mut Offers<'_>) {
    for sign in code.all("alias") {
        let gap = if code.bare.text[sign.end..].starts_with(' ') { "" } else { " " };
        let why = "with `&`, this is the board itself, and no copy of it";
        offers.replace(sign, gap).why(why).unswitched();
    }
}

fn assigned_copies(code: &Code<'_>, offers: &mut Offers<'_>, template: &str) {
    for (to, value) in code.assignments().filter(|(to, _)| code.is("name", to)) {
        let Some(from) = copied_board(code, to, value) else { continue };
        let copy = code.copying(template, [code.at(to), from], to.start);
        let change = offers.replace(value, copy.replace('\n', &code.margin(to.start)));
        change.why(why_no_copy(code, value));
        if copy.contains('\n') {
            change.unswitched();
        }
    }
}

/// The board that `to = value` seems meant to copy.
fn copied_board<'a>(code: &Code<'a>, to: &Span, value: &Span) -> Option<&'a str> {
    let words = code.tokens(value);
    let may_be_board = code.depth(to) == 2 || words.len() <= SHORT_VALUE;
    let takes_one_item = code.depth(value) != 2
        && code.subscript(value).is_some()
        && !code.at(value).ends_with(":]");
    if !may_be_board || takes_one_item {
        return None;
    }
    let is_source = |word: &&Span| {
        code.depth(word) == 2 && code.at(word) != code.at(to) && !code.is_in("size", word)
    };
    words.iter().find(is_source).map(|word| code.at(word))
}

fn why_no_copy(code: &Code<'_>, value: &Span) -> String {
    let text = code.at(value);
    let shares_rows = regex!(
        r"^[\w.]+$|\[:\]$|(?i)\b(copy|copyOf|clone|slice|list|ToArray|Array\.from)\(|^\[\.\.\."
    );
    if shares_rows.is_match(text) && !code.is_on_faulty_line(value) {
        format!("`{text}` shares its rows with the board, so each row has to be copied")
    } else {
        format!("`{text}` does not give a copy of the board with rows of its own")
    }
}

/// A call such as `copy(old, board)`. Libraries differ in which of the two is the source.
fn library_copies(code: &Code<'_>, offers: &mut Offers<'_>, template: &str) {
    for list in code.all("arguments") {
        if !code.word_before(list).to_lowercase().contains("copy") {
            continue;
        }
        let mut boards = code.items(list);
        boards.retain(|item| code.depth(item) == 2);
        let [first, second] = &boards[..] else { continue };
        let Some(step) = code.innermost("statement", list) else { continue };
        for (to, from) in [(first, second), (second, first)] {
            let name = code.at(to);
            if name != code.board() {
                let copy = code.copying(template, [name, code.at(from)], to.start);
                offers.put(Position::Over, step, &format!("{name} = {copy}{}", code.spelling.end));
            }
        }
    }
}

/// `old[i] = board[i]` should be `old[i] = board[i][:]`.
fn shared_rows(code: &Code<'_>, offers: &mut Offers<'_>, template: &str) {
    let stored = code.stores().map(|store| &store.right);
    for value in code.all("value").into_iter().chain(stored) {
        let is_kept_row = code.depth(value) == 1
            && !code.is("list", value)
            && !code.is_in("size", value)
            && code.word_before(value) != "in";
        if is_kept_row {
            let why = "this shares the row with the board, and does not copy it";
            offers.fill(value, template).why(why).rarity(23);
        }
    }
}

/// `board = new` and `return new` should be `board[:] = new`.
pub(super) fn write_back(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(entry) = code.entry.as_ref().filter(|_| !code.board().is_empty()) else { return };
    rebound_names(code, offers);
    let Some((last, side)) = code.end_of_entry() else { return };
    // Its caller may compare the old board with the new one, and it is there that the slip is.
    if !entry.has_usual_name() && returns_board(code, last) && is_result_used(code, &entry.name) {
        return;
    }
    returned_boards(code, offers, entry, last);
    let board = code.board();
    for other in code.boards(last.end - 1).into_iter().filter(|other| *other != board) {
        let why = format!("`{other}` is never written into `{board}`");
        offers.put(side, last, &copy_back(code, board, other, last)).why(why).rarity(32);
    }
}

fn returns_board(code: &Code<'_>, step: &Span) -> bool {
    let boards = code.boards(step.start);
    code.first_word(step) == "return" && boards.iter().any(|board| code.mentions(step, board))
}

/// The statement that writes the cells of `from` into `to`, to stand at `step`.
fn copy_back(code: &Code<'_>, to: &str, from: &str, step: &Span) -> String {
    code.copying(code.spelling.copy_back[0], [to, from], step.start)
}

/// An assignment to the name of the board, or in Python to that of a loop's row.
fn rebound_names(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (to, value) in code.assignments() {
        let name = code.at(to);
        let is_row = code.spelling.is_indented
            && code.meaning(to).is_some_and(|variable| code.is("item", &variable.span));
        if name != code.board() && !is_row {
            continue;
        }
        let Some(step) = code.innermost("step", to) else { continue };
        let from = code.at(value).trim_start_matches("&mut ");
        let why = format!(
            "this only points the name `{name}` elsewhere, and the caller's board stays as it was"
        );
        offers.put(Position::Over, step, &copy_back(code, name, from, step)).why(why);
    }
}

/// Each `return` of a new board from the entry, whose last statement is `last`.
fn returned_boards(code: &Code<'_>, offers: &mut Offers<'_>, entry: &Function, last: &Span) {
    let board = code.board();
    let function = code.function_of(&(last.start..last.start));
    for step in code.all("step") {
        if code.first_word(step) != "return" || code.function_of(step) != function {
            continue;
        }
        let value = code.at(step).trim_start_matches("return").trim_end_matches(';').trim();
        if value.is_empty() || value == board {
            continue;
        }
        let is_void = !code.spelling.is_typed || entry.result.contains("void");
        let return_may_go = is_void && !is_result_used(code, &entry.name);
        let position = if return_may_go { Position::Over } else { Position::Before };
        let why = format!("the new board is only returned, and has to be written into `{board}`");
        let rarity = if step == last { 18 } else { 40 };
        offers.put(position, step, &copy_back(code, board, value, step)).why(why).rarity(rarity);
    }
}

/// `for cell in row: cell >>= 1` should be `for k in range(len(row)): row[k] >>= 1`.
pub(super) fn items(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (list, item) in code.with("list", "item") {
        if let Some(splices) = index_the_loop(code, list, item) {
            offers.add(splices).unswitched();
        }
    }
}

/// Makes a loop that assigns to its own variable assign to the list, by an index.
fn index_the_loop(code: &Code<'_>, list: &Span, item: &Span) -> Option<Vec<Splice>> {
    let whole = code.innermost("loop", list)?;
    let body = code.part("loop", whole, "body")?;
    let names = code.items(item);
    let cell = names.last()?;
    let uses = code.tokens(body).iter().filter(|word| code.at(word) == code.at(cell));
    let writes: Vec<_> = uses.clone().filter(|word| code.is_written(word)).collect();
    if writes.is_empty() || code.depth(cell) > 0 || !code.in_loop_head(list) {
        return None;
    }
    let row = code.at(list);
    if let Some(row) = row.strip_prefix("enumerate(").and_then(|rest| rest.strip_suffix(')')) {
        let meant = format!("{row}[{}]", code.at(&names[0]));
        return Some(writes.iter().map(|word| Splice::replace(word, &meant)).collect());
    }
    let index = code.unused_name("k");
    let size = code.size_of(row)?;
    let new_head = code.spelling.count_loop?.replace("{to}", &index).replace("{from}", &size);
    let old_head = whole.start..list.end + usize::from(code.word_after(list) == ")");
    let meant = format!("{row}[{index}]");
    let cells = uses.map(|word| Splice::replace(word, &meant));
    Some(cells.chain([Splice::replace(&old_head, new_head)]).collect())
}

/// `new = []`, whose cells are then set, should be `new = [[0] * len(row) for row in board]`.
pub(super) fn empty(code: &Code<'_>, offers: &mut Offers<'_>) {
    for new in &code.variables {
        if !code.is_edited(&new.span) || code.depth(&new.span) != 2 {
            continue;
        }
        let Some(step) = local_declaration(code, new) else { continue };
        let Some(&board) = code.boards(step.start).first() else { continue };
        let is_empty =
            new.initial.as_ref().is_none_or(|made| code.at(made).chars().all(|c| "[]".contains(c)));
        let may_grow =
            code.words().any(|(word, name)| name == new.name && code.word_after(word) == ".");
        let fails = code.faulty_line().is_some_and(|line| code.mentions(&line, new.name));
        let lacks_cells = fails || (is_empty && !may_grow);
        if !lacks_cells || !sets_only_cells(code, new) {
            continue;
        }
        let made = new.span.end..new.initial.as_ref().unwrap_or(&new.span).end;
        let why = format!("`{}` is not made with all its cells", new.name);
        let rarer = if is_empty { 0 } else { 36 };
        let templates = [code.spelling.blank_board, code.spelling.copy_board];
        for template in templates.into_iter().flatten().filter(|text| !text.contains('\n')) {
            let change = offers.replace(&made, format!(" = {}", template.replace("{from}", board)));
            change.why(&why).unswitched().rarity += rarer;
        }
    }
}

/// The statement that declares a variable, unless it is a parameter or a loop's own.
fn local_declaration<'c>(code: &'c Code<'_>, variable: &Variable<'_>) -> Option<&'c Span> {
    let step = code.innermost("step", &variable.span)?;
    let mut functions = code.source.outline.functions.iter();
    let is_parameter = functions.any(|function| function.span.start == step.start);
    (!is_parameter && !code.in_loop_head(&variable.span)).then_some(step)
}

/// Whether the code sets cells of a board, and never a row or the whole.
fn sets_only_cells(code: &Code<'_>, board: &Variable<'_>) -> bool {
    let is_into_board = |left: &&Span| **left != board.span && code.first_word(left) == board.name;
    let depths: Vec<_> = code.writes().filter(is_into_board).map(|left| code.depth(left)).collect();
    !depths.is_empty() && depths.iter().all(|depth| *depth == 0)
}
