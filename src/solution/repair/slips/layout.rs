//! Code that does not run as its lines and their indentation suggest.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;
use crate::text::regex;

pub(super) fn stray_semicolons(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (_, body) in [code.with("if", "then"), code.with("loop", "body")].concat() {
        if code.at(body) == ";" {
            offers.replace(body, "").unswitched();
        }
    }
}

/// A body with no braces, where the indentation takes in more statements, or gives `else` to another `if`.
pub(super) fn missing_braces(code: &Code<'_>, offers: &mut Offers<'_>) {
    let width = |span: &Span| code.bare.indent(span.start).len();
    for block in code.blocks().into_iter().filter(|_| !code.spelling.is_indented) {
        for (index, &step) in block.iter().enumerate() {
            let Some(body) = code.body_of(step) else { continue };
            let inner = block[index + 1..]
                .iter()
                .take_while(|next| width(next) > width(step))
                .last()
                .filter(|_| !code.at(step).ends_with('}'));
            let dangling = code.tokens(body).iter().find(|word| {
                code.at(word) == "else"
                    && code.bare.starts_line(word.start)
                    && width(word) == width(step)
            });
            let end =
                dangling.and_then(|word| code.tokens(&(0..word.start)).last()).or(inner.copied());
            let tail = code
                .tokens(step)
                .iter()
                .rfind(|word| code.at(word) == "else" && word.start >= body.end);
            let head = tail
                .filter(|word| dangling.is_none() && code.word_after(word) != "if")
                .or(code.tokens(&(0..body.start)).last());
            if let (Some(head), Some(end)) = (head.filter(|head| code.word_after(head) != "{"), end)
            {
                let close = format!("\n{}}}", code.bare.indent(step.start));
                offers
                    .add([
                        Splice::insert(head.end, " {"),
                        Splice::insert(code.bare.lines_of(end).end, close),
                    ])
                    .unswitched();
            }
        }
    }
}

/// Statements that are a block or two too far in, or too far out.
pub(super) fn misplaced(code: &Code<'_>, offers: &mut Offers<'_>) {
    let blocks = code.blocks();
    let line = |step: &Span| code.bare.locate(step.start).line;
    let mut offer = |steps: &[&Span], side, to: &Span, why: String, rarer| {
        let whole = steps[0].start..steps[steps.len() - 1].end;
        let jumps = ["break", "continue"].iter().any(|word| code.mentions(&whole, word))
            && code.around("loop", to).len() < 2;
        let inner = |name: &str| {
            code.variables.iter().any(|own| own.name == name && encloses(&whole, &own.span))
        };
        let clashes = code
            .visible(to.start)
            .iter()
            .any(|own| inner(own.name) && code.in_loop_head(&own.span));
        let is_needed =
            code.spelling.is_typed && code.first_word(steps[steps.len() - 1]) == "return";
        if !(jumps || clashes || is_needed)
            && code.can_move(&whole, to.start)
            && !(side == Position::After && code.is_jump(to))
        {
            offers.relocate(steps, side, to).why(why).rarity += rarer;
        }
    };
    // A step's last block, if it ends with one.
    let last_block = |step: &Span| {
        blocks.iter().rfind(|block| code.around("step", block[0]).get(1) == Some(&step))
    };
    for block in &blocks {
        for (index, &step) in
            block.iter().enumerate().filter(|(_, step)| code.body_of(step).is_some())
        {
            let mut inner = last_block(step);
            for (level, own) in (0..3).zip(std::iter::from_fn(|| {
                inner.inspect(|own| inner = last_block(own[own.len() - 1]))
            })) {
                for from in 1..own.len() {
                    offer(
                        &own[from..],
                        Position::After,
                        step,
                        format!(
                            "this is inside the block of line {}, and belongs after it",
                            line(step)
                        ),
                        2 * level,
                    );
                }
                if level == 0 && own.len() > 1 && code.body_of(own[0]).is_none() {
                    offer(
                        &own[..1],
                        Position::Before,
                        step,
                        format!(
                            "this is inside the block of line {}, and belongs before it",
                            line(step)
                        ),
                        1,
                    );
                }
                for to in distinct([index + 2, index + 3, block.len()])
                    .into_iter()
                    .filter(|to| (index + 2..=block.len()).contains(to) && level < 2)
                {
                    offer(
                        &block[index + 1..to],
                        Position::After,
                        own[own.len() - 1],
                        format!("this belongs inside the block of line {}", line(step)),
                        3 + 2 * level,
                    );
                }
            }
        }
        for pair in block
            .windows(2)
            .filter(|pair| !code.is_jump(pair[1]) && pair.iter().all(|step| !code.is("loop", step)))
        {
            offer(
                &pair[1..],
                Position::Before,
                pair[0],
                format!("this has to come before line {}", line(pair[0])),
                12,
            );
        }
    }
}

/// A sum or a test that goes on in the next line, or an `else` there, after the statement has ended.
pub(super) fn split(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (mut depth, mut splices) = (0, Vec::new());
    for pair in code.lines().windows(2) {
        let (line, next) = (code.at(&pair[0]), code.at(&pair[1]));
        depth += line.matches(['(', '[']).count() as i32 - line.matches([')', ']']).count() as i32;
        let goes_on = regex!(r"^(\+[^+]|&&|\|\||and\b|or\b)").is_match(next)
            || regex!(r"([^+]\+| and| or)$").is_match(line);
        let end = pair[0].end;
        if code.is_quoted(end) {
            continue;
        } else if goes_on && code.spelling.is_indented && depth == 0 && !line.ends_with('\\') {
            splices.push(Splice::insert(end, " \\"));
        } else if goes_on && line.ends_with(';') && depth == 0 {
            splices.push(Splice::replace(&(end - 1..end), ""));
        } else if line == "}" && next.starts_with("else") && code.spelling.end.is_empty() {
            splices.push(Splice::replace(&(end..pair[1].start), " "));
        }
    }
    offers.add(splices).unswitched();
}
