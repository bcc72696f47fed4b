//! Code that does not run as its lines and their indentation suggest.

use std::iter::successors;

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable};
use crate::text::regex;

/// `if (live == 3); cell = 1;` should be `if (live == 3) cell = 1;`.
pub(super) fn stray_semicolons(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (_, body) in [code.with("if", "then"), code.with("loop", "body")].concat() {
        if code.at(body) == ";" {
            offers.replace(body, "").unswitched();
        }
    }
}

/// `if (x) a(); b();`, with both calls indented under the `if`, should be `if (x) { a(); b(); }`.
pub(super) fn missing_braces(code: &Code<'_>, offers: &mut Offers<'_>) {
    if code.spelling.is_indented {
        return;
    }
    for block in code.blocks() {
        for (index, step) in block.iter().enumerate() {
            if let Some(braces) = braces_by_indentation(code, step, &block[index + 1..]) {
                offers.add(braces).unswitched();
            }
        }
    }
}

/// The braces that give `step` the body that its indentation suggests.
fn braces_by_indentation(code: &Code<'_>, step: &Span, later: &[&Span]) -> Option<[Splice; 2]> {
    let width = |span: &Span| code.bare.indent(span.start).len();
    let body = code.body_of(step)?;
    let elses = |span: &Span| code.tokens(span).iter().filter(|word| code.at(word) == "else");
    // An `else` that is lined up with `step`, and that the compiler gives to an inner `if`.
    let dangling =
        elses(body).find(|word| code.bare.starts_line(word.start) && width(word) == width(step));
    let last = match dangling.and_then(|word| code.token_before(word.start)) {
        Some(last) => last,
        None if code.at(step).ends_with('}') => return None,
        None => *later.iter().take_while(|next| width(next) > width(step)).last()?,
    };
    let head = match elses(step).rfind(|word| word.start >= body.end) {
        Some(word) if dangling.is_none() && code.word_after(word) != "if" => word,
        _ => code.token_before(body.start)?,
    };
    if code.word_after(head) == "{" {
        return None;
    }
    let close = format!("{}}}", code.margin(step.start));
    Some([Splice::insert(head.end, " {"), Splice::insert(code.bare.lines_of(last).end, close)])
}

/// A statement in the wrong block or order, such as a `return` in a loop that should follow it.
pub(super) fn misplaced(code: &Code<'_>, offers: &mut Offers<'_>) {
    let blocks = code.blocks();
    for block in &blocks {
        for (index, &step) in block.iter().enumerate() {
            if code.body_of(step).is_none() {
                continue;
            }
            // Each level further in is a little less likely.
            for (level, inner) in (0..3).zip(closing_blocks(code, &blocks, step)) {
                move_out(offers, step, inner, level);
                if level < 2 {
                    move_in(offers, step, inner, &block[index + 1..], level);
                }
            }
        }
        for (&first, &second) in block.iter().zip(&block[1..]) {
            if !code.is_jump(second) && !code.is("loop", first) && !code.is("loop", second) {
                let why = format!("this has to come before line {}", line_of(code, first));
                offer_move(offers, &[second], Position::Before, first, &why, 12);
            }
        }
    }
}

fn line_of(code: &Code<'_>, step: &Span) -> usize {
    code.bare.locate(step.start).line
}

/// The last block of `step`, then the last block of that block's last statement, and so on.
fn closing_blocks<'b>(
    code: &Code<'_>,
    blocks: &'b [Vec<&'b Span>],
    step: &Span,
) -> Vec<&'b Vec<&'b Span>> {
    let last_block = |step: &Span| {
        blocks.iter().rfind(|block| code.around("step", block[0]).get(1) == Some(&step))
    };
    successors(last_block(step), |block| last_block(block.last()?)).collect()
}

/// Moves the end of `inner`, a block in `step`, after `step`. Or its first statement before it.
fn move_out(offers: &mut Offers<'_>, step: &Span, inner: &[&Span], level: u32) {
    let code = offers.code;
    let line = line_of(code, step);
    let why =
        |side: &str| format!("this is inside the block of line {line}, and belongs {side} it");
    for from in 1..inner.len() {
        offer_move(offers, &inner[from..], Position::After, step, &why("after"), 2 * level);
    }
    if level == 0 && inner.len() > 1 && code.body_of(inner[0]).is_none() {
        offer_move(offers, &inner[..1], Position::Before, step, &why("before"), 1);
    }
}

/// Moves one, two or all of the statements after `step` to the end of `inner`, a block in it.
fn move_in(offers: &mut Offers<'_>, step: &Span, inner: &[&Span], later: &[&Span], level: u32) {
    let why = format!("this belongs inside the block of line {}", line_of(offers.code, step));
    let last = inner[inner.len() - 1];
    for count in distinct([1, 2, later.len()]) {
        if (1..=later.len()).contains(&count) {
            offer_move(offers, &later[..count], Position::After, last, &why, 3 + 2 * level);
        }
    }
}

fn offer_move(
    offers: &mut Offers<'_>,
    steps: &[&Span],
    side: Position,
    to: &Span,
    why: &str,
    rarer: u32,
) {
    if is_valid_move(offers.code, steps, side, to) {
        offers.relocate(steps, side, to).why(why).rarity += rarer;
    }
}

/// Whether statements would still compile and run on that side of `to`.
fn is_valid_move(code: &Code<'_>, steps: &[&Span], side: Position, to: &Span) -> bool {
    let last = steps[steps.len() - 1];
    let whole = steps[0].start..last.end;
    let needs_loop = code.mentions(&whole, "break") || code.mentions(&whole, "continue");
    let may_leave_loop = needs_loop && code.around("loop", to).len() < 2;
    let is_declared_again = |outer: &&Variable<'_>| {
        code.variables.iter().any(|own| own.name == outer.name && encloses(&whole, &own.span))
            && code.in_loop_head(&outer.span)
    };
    let hides_index = code.visible(to.start).iter().any(is_declared_again);
    let is_needed_return = code.spelling.is_typed && code.first_word(last) == "return";
    let is_unreachable = side == Position::After && code.is_jump(to);
    !(may_leave_loop || hides_index || is_needed_return || is_unreachable)
        && code.can_move(&whole, to.start)
}

/// `live = a;` with `+ b;` on the next line should be one statement. So too `}` and `else` in Go.
pub(super) fn split(code: &Code<'_>, offers: &mut Offers<'_>) {
    let lines = code.lines();
    let mut open_brackets = 0;
    let mut splices = Vec::new();
    for (line, next) in lines.iter().zip(lines.iter().skip(1)) {
        open_brackets += code.at(line).matches(['(', '[']).count() as i32;
        open_brackets -= code.at(line).matches([')', ']']).count() as i32;
        if !code.is_quoted(line.end) {
            splices.extend(join_lines(code, line, next, open_brackets != 0));
        }
    }
    offers.add(splices).unswitched();
}

/// Keeps a statement from ending with `line`, if it seems to go on in the next.
fn join_lines(code: &Code<'_>, line: &Span, next: &Span, is_in_brackets: bool) -> Option<Splice> {
    let text = code.at(line);
    let has_loose_operator = regex!(r"^(\+[^+]|&&|\|\||and\b|or\b)").is_match(code.at(next))
        || regex!(r"([^+]\+| and| or)$").is_match(text);
    let is_cut = has_loose_operator && !is_in_brackets;
    if is_cut && code.spelling.is_indented && !text.ends_with('\\') {
        Some(Splice::insert(line.end, " \\"))
    } else if is_cut && text.ends_with(';') {
        Some(Splice::replace(&(line.end - 1..line.end), ""))
    } else if text == "}" && code.at(next).starts_with("else") && code.spelling.end.is_empty() {
        Some(Splice::replace(&(line.end..next.start), " "))
    } else {
        None
    }
}
