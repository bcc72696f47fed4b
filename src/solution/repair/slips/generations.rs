//! The old generation and the new one share a board.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;

/// How much rarer each further way to write a copy is than the first.
const OTHER_WAY: u32 = 10;

/// The loop in which a board's cells get their next state.
struct Sweep<'c> {
    whole: &'c Span,
    board: &'c str,
    /// The cells that it assigns to.
    written: Vec<&'c Span>,
}

/// A board that is changed while it is still being counted, with no copy and no markers.
pub(super) fn no_copy(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(sweep) = Sweep::find(code) else { return };
    let reads = sweep.neighbour_reads(code);
    if !reads.is_empty() {
        count_on_a_copy(offers, &sweep, &reads);
    }
    if sweep.is_read_by_a_helper(code) {
        write_into_a_copy(offers, &sweep);
    }
}

fn count_on_a_copy(offers: &mut Offers<'_>, sweep: &Sweep<'_>, reads: &[&Span]) {
    let code = offers.code;
    let old = code.unused_name("old");
    let read_the_copy = |name: &&Span| {
        let is_passed = code.word_after(name) != "[" && code.word_before(name) != "&";
        let borrow = if is_passed { code.spelling.borrow } else { "" };
        Splice::replace(name, format!("{borrow}{old}"))
    };
    let why = format!(
        "`{}` changes while it is still being counted, so count on a copy of it",
        sweep.board
    );
    for (rank, template) in (0..).zip(code.spelling.declare_copy) {
        let splices = sweep.with_copy(code, template, &old).chain(reads.iter().map(read_the_copy));
        offers.add(splices).why(&why).unswitched().rarity += OTHER_WAY * rank.min(1) + rank;
    }
}

/// The helper goes on reading the board, so the new states go elsewhere until the loop is done.
fn write_into_a_copy(offers: &mut Offers<'_>, sweep: &Sweep<'_>) {
    let code = offers.code;
    let updated = code.unused_name("updated");
    let boards = sweep.written.iter().filter_map(|cell| Some(code.cell(cell)?.0));
    let writes: Vec<_> = boards.map(|board| Splice::replace(board, &updated)).collect();
    let why = format!(
        "`{}` changes while it is still being counted, so keep the new states in a copy",
        sweep.board
    );
    let templates = code.spelling.declare_copy.iter().flat_map(|declare| {
        code.spelling.copy_back.iter().map(move |copy_back| (declare, copy_back))
    });
    for (rank, (declare, copy_back)) in (0..).zip(templates) {
        let copy_back = code.copying(copy_back, [sweep.board, &updated], sweep.whole.start);
        let template = declare.replace("{code}", &format!("{{code}}\n{copy_back}"));
        let splices = sweep.with_copy(code, &template, &updated).chain(writes.clone());
        offers.add(splices).why(&why).unswitched().rarity += 1 + OTHER_WAY * rank.min(1) + rank;
    }
}

impl<'c> Sweep<'c> {
    /// The only loop that writes cells, if it writes just two states, and to the only board.
    fn find(code: &'c Code<'_>) -> Option<Self> {
        let stores =
            code.operations.iter().filter(|it| it.writes() && code.cell(&it.left).is_some());
        let in_loops = stores.filter(|it| !code.around("loop", &it.span).is_empty());
        let entry = code.entry.as_ref()?;
        // A constructor or a set-up function may fill the board too.
        let (of_entry, others): (Vec<_>, Vec<_>) =
            in_loops.partition(|it| encloses(&entry.span, &it.span));
        let stores = if of_entry.is_empty() { others } else { of_entry };
        let (board, indices) = code.cell(&stores.first()?.left)?;
        let moves_an_index = |own: &&Span| {
            let head = own.start..code.part("loop", own, "body").map_or(own.start, |it| it.start);
            let mut words = indices.iter().flat_map(|index| code.tokens(index));
            words.any(|word| code.is("name", word) && code.mentions(&head, code.at(word)))
        };
        let whole = code.around("loop", board).into_iter().rfind(moves_an_index)?;
        let is_plain = stores.iter().all(|it| {
            let is_same_board =
                code.cell(&it.left).is_some_and(|cell| code.at(cell.0) == code.at(board));
            it.sign == "=" && is_same_board && encloses(whole, &it.span)
        });
        let has_other_board = code.boards(whole.start).iter().any(|other| *other != code.at(board));
        let written = stores.iter().map(|it| &it.left).collect();
        (is_plain && !has_markers(code) && !has_other_board).then(|| Self {
            whole,
            board: code.at(board),
            written,
        })
    }

    /// The board's name wherever the loop reads other cells than the one it sets, or passes it on.
    fn neighbour_reads(&self, code: &'c Code<'_>) -> Vec<&'c Span> {
        let is_own_cell =
            |cell: &Span| self.written.iter().any(|own| code.at(own) == code.at(cell));
        let is_read = |name: &&Span| {
            let subscripts = code.around("subscript", name);
            encloses(self.whole, name)
                && code.at(name) == self.board
                && !matches!(code.word_before(name), "." | "->")
                && code.around("size", name).is_empty()
                && !subscripts.iter().any(|cell| is_own_cell(cell))
                // The loops that go over the board itself stay on it.
                && !(code.in_loop_head(name) && self.writes_within(code.around("loop", name)[0]))
        };
        let boards = code.cells().into_iter().filter_map(|cell| Some(code.cell(cell.0)?.0));
        distinct(code.all("name").into_iter().chain(boards).filter(is_read))
    }

    fn writes_within(&self, span: &Span) -> bool {
        self.written.iter().any(|cell| encloses(span, cell))
    }

    /// Whether the loop calls a function, and the board is read outside the loop by its own name.
    fn is_read_by_a_helper(&self, code: &Code<'_>) -> bool {
        let calls = code.all("arguments").iter().any(|list| encloses(self.whole, list));
        let reads = code.cells().iter().any(|(cell, _)| {
            !encloses(self.whole, cell)
                && code.cell(cell).is_some_and(|it| code.at(it.0) == self.board)
        });
        calls && reads
    }

    /// The splices that put a `declare_copy` template around the loop.
    fn with_copy(
        &self,
        code: &Code<'_>,
        template: &str,
        name: &str,
    ) -> impl Iterator<Item = Splice> + use<> {
        let margin = format!("\n{}", code.bare.indent(self.whole.start));
        let filled =
            code.copying(template, [name, self.board], self.whole.start).replace('\n', &margin);
        let (before, after) = filled.split_once("{code}").unwrap_or_default();
        // Python's grammar counts the blank lines after a loop as a part of it.
        let end = self.whole.start + code.at(self.whole).trim_end().len();
        let end = if code.spelling.is_indented { code.bare.lines_of(&(end..end)).end } else { end };
        let both = [Splice::insert(self.whole.start, before), Splice::insert(end, after)];
        both.into_iter().filter(|splice| !splice.text.is_empty())
    }
}

/// Whether cells hold more than the two states, which is another way to tell old from new.
fn has_markers(code: &Code<'_>) -> bool {
    let is_other_number = |value: &&str| {
        let name = value.rsplit('.').next();
        let constant = code.variables.iter().find(|own| own.name.rsplit('.').next() == name);
        let value = constant.and_then(|own| own.initial.as_ref()).map_or(*value, |it| code.at(it));
        value.parse::<i32>().is_ok_and(|number| !matches!(number, 0 | 1))
    };
    let values = code.markers();
    values.len() > 2 || values.iter().any(is_other_number)
}

/// `grid = next`, where `next` is filled again in the next generation without being made anew.
pub(super) fn same_board(code: &Code<'_>, offers: &mut Offers<'_>) {
    let is_board = |span: &Span| code.depth(span) == 2 && code.subscript(span).is_none();
    let stores = code.operations.iter().filter(|it| it.sign == "=");
    for store in stores.filter(|it| is_board(&it.left) && is_board(&it.right)) {
        let [to, from] = [&store.left, &store.right].map(|side| code.at(side));
        let function = code.function_of(&store.span);
        let turn = code.around("loop", &store.span).first().copied().unwrap_or(&function);
        let is_made_anew =
            code.assignments().any(|(target, _)| encloses(turn, target) && code.at(target) == from);
        let Some(&statement) = code.around("statement", &store.span).first() else { continue };
        if is_made_anew || to == from {
            continue;
        }
        let copy = match (code.spelling.copy_board, code.spelling.copy_back.last()) {
            (Some(_), _) => format!("{{to}} = {{copy}}{}", code.spelling.end),
            (None, Some(cell_by_cell)) => cell_by_cell.to_string(),
            (None, None) => continue,
        };
        let why = format!(
            "after this, `{to}` and `{from}` are one board, and the next step changes it while counting"
        );
        let copy = code.copying(&copy, [to, from], statement.start);
        offers.put(Position::Over, statement, &copy).why(why).unswitched();
    }
}
