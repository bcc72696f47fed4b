//! One variable or constant for another.

use super::sides::side_uses;
use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, applied};
use crate::solution::repair::view::{Code, Operation, Variable};

/// The numbers in a list of more tokens are left to the slip for tables of offsets.
const SHORT_TABLE: usize = 14;

/// `board[i][i]` should be `board[i][j]`: another variable in scope, of the same kind.
pub(super) fn names(code: &Code<'_>, offers: &mut Offers<'_>) {
    let pairs = [["first", "second"], ["max", "min"], ["Max", "Min"], ["any", "all"]];
    counterparts(code, offers, &pairs);
    let usage = Usage::new(code);
    for span in code.uses() {
        if code.variables.iter().any(|variable| variable.name == code.at(span)) {
            other_variables(offers, &usage, span);
            first_width(code, offers, span);
        }
    }
}

/// Which of a file's variables are changed, and which are never read.
struct Usage<'c> {
    code: &'c Code<'c>,
    /// The first word of each thing that is assigned to.
    written: Vec<&'c Span>,
    /// The declarations of the variables that nothing reads.
    unread: Vec<&'c Span>,
}

impl<'c> Usage<'c> {
    fn new(code: &'c Code<'c>) -> Self {
        let written = code.writes().filter_map(|left| code.tokens(left).first()).collect();
        let unread = code.variables.iter().filter(|variable| !code.is_read(variable));
        Self { code, written, unread: unread.map(|variable| &variable.span).collect() }
    }

    fn is_unread(&self, variable: &Variable<'_>) -> bool {
        self.unread.contains(&&variable.span)
    }

    fn is_unchanged_global(&self, variable: &Variable<'_>) -> bool {
        !self.code.is_edited(&variable.span)
            && self.written.iter().all(|name| self.code.at(name) != variable.name)
    }

    /// Whether `other` holds the same kind of thing as the name at `span`.
    fn is_same_kind(&self, span: &Span, other: &Variable<'_>) -> bool {
        let code = self.code;
        let typed = code.meaning(span);
        let depth = code.depth(span);
        let kinds = typed.and_then(|typed| typed.kind.as_ref()).zip(other.kind.as_ref());
        // A depth is learnt from a variable's uses, so an unread one may have any.
        let may_have_any_depth =
            self.is_unread(other) && (depth == 0 || kinds.is_some() || !code.spelling.is_typed);
        if code.depth(&other.span) != depth && !may_have_any_depth {
            return false;
        }
        if code.has_open_type(other) && !typed.is_some_and(|typed| code.has_open_type(typed)) {
            return false;
        }
        match kinds {
            Some((kind, other_kind)) => kind == other_kind,
            None => typed.is_some_and(Variable::holds_pairs) == other.holds_pairs(),
        }
    }

    /// Whether what the code does with the name at `span` can be done with `other`.
    fn allows_same_use(&self, span: &Span, other: &Variable<'_>) -> bool {
        let code = self.code;
        if code.is_written(span) && !code.can_assign(other, span) {
            return false;
        }
        let is_list = code.depth(span) > 0;
        let is_changed = self.written.iter().any(|name| name.start == span.start);
        if is_changed && other.is_fixed && (!is_list || code.spelling.is_typed) {
            return false;
        }
        // Globals keep their values between trials, so changing one would spoil later trials.
        let is_global = code.meaning(span).is_some_and(|typed| self.is_unchanged_global(typed));
        let may_change = is_changed || (is_list && !is_global);
        if may_change && self.is_unchanged_global(other) {
            return false;
        }
        !is_measured(code, span)
            || code.words().any(|(word, name)| name == other.name && is_measured(code, word))
    }
}

/// Whether the code takes the length of the list that starts with this name.
fn is_measured(code: &Code<'_>, name: &Span) -> bool {
    let sizes = code.around("size", name).into_iter();
    sizes.filter_map(|size| code.part("size", size, "object")).any(|list| list.start == name.start)
}

fn other_variables(offers: &mut Offers<'_>, usage: &Usage<'_>, span: &Span) {
    let code = usage.code;
    let is_list = code.depth(span) > 0;
    let mut alike = code.visible(span.start);
    alike.retain(|other| usage.is_same_kind(span, other) && usage.allows_same_use(span, other));
    let place = alike.iter().position(|other| other.name == code.at(span));
    for (index, other) in alike.iter().enumerate() {
        if is_other_operand(code, span, other.name) {
            continue;
        }
        // Variables that are declared side by side, as `i` and `j` are, get mixed up the most.
        let rarity = match place.map_or(3, |place| place.abs_diff(index)) {
            _ if usage.is_unread(other) => 22,
            1 => 29,
            _ if is_list || (code.is_constant(span) && code.is_constant(&other.span)) => 30,
            2 => 36,
            distance => 46 + distance.min(9) as u32,
        };
        // A list is switched together with the expression around it, whose type is a number's.
        let switched = span.start..span.end + usize::from(is_list);
        offers.instead(span, other.name).rarity(rarity).within(&switched);
    }
}

/// Whether `name` at `span` would give `x < x` or `a = a`, which only switch a line off.
fn is_other_operand(code: &Code<'_>, span: &Span, name: &str) -> bool {
    code.operations.iter().any(|Operation { left, right, .. }| {
        (left == span && code.at(right) == name) || (right == span && code.at(left) == name)
    })
}

/// In C, `boardSize` or `boardColSize` should be `boardColSize[0]`.
fn first_width(code: &Code<'_>, offers: &mut Offers<'_>, span: &Span) {
    let Some(widths) = code.widths(span.start) else { return };
    let is_bare_list = code.at(widths) == code.at(span)
        && code.word_after(span) != "["
        && code.word_before(span) != "*";
    if code.depth(span) == 0 || is_bare_list {
        let may_be_parameter = code.meaning(span).is_some_and(|typed| typed.initial.is_none());
        let rarity = if may_be_parameter { 28 } else { 50 };
        offers.instead(span, &format!("{}[0]", code.at(widths))).rarity(rarity);
    }
}

/// Words of the language that are typed for each other, such as `max` and `min`.
pub(super) fn counterparts(code: &Code<'_>, offers: &mut Offers<'_>, pairs: &[[&str; 2]]) {
    for (word, typed) in code.words().filter(|(word, _)| code.meaning(word).is_none()) {
        for &[first, second] in pairs.iter().filter(|pair| pair.contains(&typed)) {
            offers.instead(word, if typed == first { second } else { first });
        }
    }
}

/// `board[j][i]` should be `board[i][j]`, and `count(board, r, c)` should be `count(board, i, j)`.
pub(super) fn index_pairs(code: &Code<'_>, offers: &mut Offers<'_>) {
    let cells = code.cells();
    let has_border = code
        .operations
        .iter()
        .any(|sum| sum.sign == "+" && code.at(&sum.right) == "2" && code.side(&sum.left).is_some());
    for &(whole, indices) in &cells {
        let place = Place { whole, indices };
        place.offer_swap(offers, 30);
        place.offer_other_cells(offers, &cells);
        place.offer_variables(offers, 34);
        if has_border {
            place.offer_shifts(offers);
        }
        place.offer_sums(offers);
    }
    for list in [code.all("arguments"), code.all("table")].concat() {
        for pair in code.items(list).windows(2) {
            if pair.iter().all(|item| may_be_index(code, list, item)) {
                let place = Place { whole: list, indices: [&pair[0], &pair[1]] };
                place.offer_swap(offers, 34);
                place.offer_variables(offers, 37);
            }
        }
    }
}

/// Whether an item of a list, or an argument of a call, may be a row or a column.
fn may_be_index(code: &Code<'_>, list: &Span, item: &Span) -> bool {
    let is_own_call = code.titles().any(|title| title == code.word_before(list));
    let is_labelled = code.facts.spans("label").any(|label| label.start == item.start);
    (is_own_call || code.is("name", item)) && code.depth(item) == 0 && !is_labelled
}

/// A row and a column, in a cell or in a list.
struct Place<'c> {
    whole: &'c Span,
    indices: [&'c Span; 2],
}

impl Place<'_> {
    /// Offers new indices if both differ. To change only one is another slip.
    fn offer(&self, offers: &mut Offers<'_>, [new_row, new_col]: [&str; 2], rarity: u32) {
        let code = offers.code;
        let [row, col] = self.indices;
        if code.at(row) == new_row || code.at(col) == new_col {
            return;
        }
        let splices = [Splice::replace(row, new_row), Splice::replace(col, new_col)];
        let new = applied(&code.bare.text, self.whole, &splices);
        let why = format!("`{}` should be `{new}` here", code.at(self.whole));
        offers.add(splices).within(self.whole).rarity(rarity).why(why);
    }

    fn offer_swap(&self, offers: &mut Offers<'_>, rarity: u32) {
        let [row, col] = self.indices.map(|index| offers.code.at(index));
        self.offer(offers, [col, row], rarity);
    }

    fn offer_other_cells(&self, offers: &mut Offers<'_>, cells: &[(&Span, [&Span; 2])]) {
        let code = offers.code;
        let is_in_scope = |index: &&Span| code.can_move(index, self.whole.start);
        let others = cells.iter().filter(|(_, indices)| indices.iter().all(is_in_scope));
        let others = distinct(others.map(|(_, indices)| indices.map(|index| code.at(index))));
        // Among many, each is less likely.
        let rarity = if others.len() > 3 { 44 } else { 28 };
        for meant in others.into_iter().take(9) {
            self.offer(offers, meant, rarity);
        }
    }

    fn offer_variables(&self, offers: &mut Offers<'_>, rarity: u32) {
        for meant in offers.code.index_pairs(self.whole.start).into_iter().take(3) {
            self.offer(offers, meant, rarity);
        }
    }

    /// The same cell in a board with a border round it, or the other way.
    fn offer_shifts(&self, offers: &mut Offers<'_>) {
        let code = offers.code;
        if self.indices.iter().all(|index| code.is("name", index)) {
            for shift in [" + 1", " - 1"] {
                let [row, col] = self.indices.map(|index| format!("{}{shift}", code.at(index)));
                self.offer(offers, [&row, &col], 35);
            }
        }
    }

    /// `board[di][dj]`, with only the offsets, should be `board[i + di][j + dj]`.
    fn offer_sums(&self, offers: &mut Offers<'_>) {
        let code = offers.code;
        let is_loop_variable =
            |index: &Span| code.in_loop_head(code.meaning(index).map_or(index, |it| &it.span));
        if !self.indices.into_iter().all(is_loop_variable) {
            return;
        }
        let offsets = self.indices.map(|index| code.at(index));
        let [down, across] = offsets;
        for [row, col] in code.index_pairs(self.whole.start) {
            if !offsets.contains(&row) && !offsets.contains(&col) {
                self.offer(offers, [&format!("{row} + {down}"), &format!("{col} + {across}")], 50);
            }
        }
    }
}

/// `live == 4` should be `live == 3`: a number nearby, or another constant of the file.
pub(super) fn numbers(code: &Code<'_>, offers: &mut Offers<'_>) {
    let markers = code.markers();
    for span in code.all("number").into_iter().filter(|span| stands_alone(code, span)) {
        let Ok(typed) = code.at(span).parse() else { continue };
        for (meant, rarity) in other_numbers(code, span, typed) {
            if number_fits(code, span, meant) {
                offers.instead(span, &meant.to_string()).rarity(rarity);
            }
        }
        constants_for_number(code, offers, span, &markers);
    }
    other_strings(code, offers, &markers);
    states_for_constants(code, offers);
    global_constants(code, offers);
}

/// Whether a number is neither the `1` of `-1` nor in a long table.
fn stands_alone(code: &Code<'_>, number: &Span) -> bool {
    code.around("number", number).len() == 1
        && code.around("table", number).iter().all(|table| code.tokens(table).len() <= SHORT_TABLE)
}

/// Whether a number is stored in a cell, or compared for equality with a cell or a variable.
fn is_state(code: &Code<'_>, number: &Span) -> bool {
    code.operations.iter().any(|Operation { sign, left, right, .. }| {
        matches!(*sign, "=" | "==" | "===" | "!=" | "!==")
            && encloses(right, number)
            && (code.subscript(left).is_some() || (code.is("name", left) && *sign != "="))
    })
}

/// The numbers that may have been meant, each with its rarity.
fn other_numbers(code: &Code<'_>, span: &Span, typed: i32) -> Vec<(i32, u32)> {
    let mut numbers = vec![
        (typed.saturating_add(1), 26),
        (typed.saturating_sub(1), if typed == 0 { 39 } else { 26 }),
    ];
    let is_state = is_state(code, span);
    if !code.is("index", span) && (is_state || typed.unsigned_abs() > 1) {
        let rarity = if is_state { 33 } else { 50 };
        numbers.extend((0..=4).map(|meant| (meant, rarity)));
    }
    if typed.unsigned_abs() == 1 {
        numbers.push((-typed, 44));
    }
    // The loop may be meant to visit the eight neighbours.
    if code.in_loop_head(span) && (4..10).contains(&typed) {
        numbers.push((8, 30));
    }
    numbers
}

fn number_fits(code: &Code<'_>, span: &Span, number: i32) -> bool {
    if number < 0 && code.is("index", span) {
        return false;
    }
    match code.word_before(span) {
        // Two minus signs in a row would be one operator.
        "-" | "+" => number >= 0,
        // `+= 0` only switches a line off.
        "+=" | "-=" | "|=" => number != 0,
        "case" => !code.bare.text.contains(&format!("case {number}")),
        _ => true,
    }
}

/// A marker or a named constant in the place of a number.
fn constants_for_number(code: &Code<'_>, offers: &mut Offers<'_>, span: &Span, markers: &[&str]) {
    if code.is("index", span) {
        return;
    }
    let is_state = is_state(code, span);
    let named = code.visible(span.start).into_iter().filter(|it| code.is_constant(&it.span));
    for constant in markers.iter().copied().chain(named.map(|constant| constant.name)) {
        if is_state {
            offers.instead(span, constant).rarity(24);
        } else if !constant.starts_with('-') {
            offers.instead(span, constant).rarity(52);
        }
    }
}

/// A marker such as `"dying"` in the place of another string.
fn other_strings(code: &Code<'_>, offers: &mut Offers<'_>, markers: &[&str]) {
    for string in code.all("value").into_iter().filter(|span| code.facts.prose.contains(span)) {
        for marker in markers.iter().filter(|marker| marker.starts_with(['"', '\''])) {
            offers.instead(string, marker).rarity(24);
        }
    }
}

/// 0 or 1 in the place of a named constant.
fn states_for_constants(code: &Code<'_>, offers: &mut Offers<'_>) {
    for span in code.uses() {
        if code.is_constant(span) && !code.is("declared", span) {
            offers.instead(span, "0").rarity(40);
            offers.instead(span, "1").rarity(40);
        }
    }
}

/// A constant outside the functions is set only once, so no switch can try it.
fn global_constants(code: &Code<'_>, offers: &mut Offers<'_>) {
    for constant in &code.variables {
        let Some(value) = &constant.initial else { continue };
        let Ok(typed) = code.at(value).parse::<i32>() else { continue };
        if !code.is_edited(value) && code.words().any(|(_, word)| word == constant.name) {
            for meant in [typed.saturating_add(1), typed.saturating_sub(1)] {
                offers.instead(value, &meant.to_string()).rarity(50).unswitched();
            }
        }
    }
}

/// `0 if live else 1` should be `1 if live else 0`. So too two sides, or a copy and its source.
pub(super) fn exchanges(code: &Code<'_>, offers: &mut Offers<'_>) {
    let exchange = |first: &Span, second: &Span| {
        [Splice::replace(first, code.at(second)), Splice::replace(second, code.at(first))]
    };
    for list in code.all("arguments") {
        if let Some([first, second]) = two_lists(code, list) {
            offers.add(exchange(&first, &second)).within(&(first.start..second.end));
        }
    }
    let mut pairs = exchangeable(code, &stored_constants(code));
    pairs.extend(exchangeable(code, &side_uses(code)));
    let copies = code.stores().filter(|store| is_copy(code, store));
    pairs.extend(copies.map(|store| [&store.left, &store.right]));
    for [first, second] in pairs {
        let why = format!("`{}` and `{}` are the wrong way round", code.at(first), code.at(second));
        offers.add(exchange(first, second)).why(why);
    }
}

/// The two lists that a call such as `copy(to, from)` is given.
fn two_lists(code: &Code<'_>, arguments: &Span) -> Option<[Span; 2]> {
    let mut lists = code.items(arguments);
    lists.retain(|item| code.depth(item) > 0);
    let [first, second] = <[Span; 2]>::try_from(lists).ok()?;
    (code.depth(&first) == code.depth(&second)).then_some([first, second])
}

/// The constants that are stored in a cell or a variable.
fn stored_constants<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let mut values = code.all("value");
    values.retain(|&span| {
        code.stores().any(|store| code.depth(&store.left) == 0 && encloses(&store.right, span))
            && code.operations.iter().all(|found| found.sign == "=" || found.right != *span)
            && code.is_constant(span)
            && !code.is("index", span)
    });
    values
}

/// Each two neighbours among `spans` that can stand in each other's place.
fn exchangeable<'c>(code: &Code<'_>, spans: &[&'c Span]) -> Vec<[&'c Span; 2]> {
    let fits = |[first, second]: &[&Span; 2]| {
        code.is("size", first) == code.is("size", second)
            && code.can_move(first, second.start)
            && code.can_move(second, first.start)
    };
    spans.windows(2).map(|pair| [pair[0], pair[1]]).filter(fits).collect()
}

/// Whether an assignment copies one cell, row or board to another that is already there.
fn is_copy(code: &Code<'_>, Operation { left, right, .. }: &Operation<'_>) -> bool {
    if code.cell(left).is_some() && code.cell(right).is_some() {
        return true;
    }
    code.depth(left) > 0 && code.depth(left) == code.depth(right) && !code.is("declared", left)
}
