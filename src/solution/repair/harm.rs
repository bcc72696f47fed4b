//! What a fix must keep though no case asks for it, because the author's own code relies on it.

use super::slip::{Change, Position, Route};
use super::view::Code;
use crate::solution::code::{Span, encloses};

/// The parts of one file that no change may take away.
pub(super) struct Needed<'c> {
    code: &'c Code<'c>,
    /// The last `return` of each function whose result is used, and each only call of a function.
    words: Vec<&'c Span>,
    /// The bodies of the loops that only repeat their work, as one over generations does.
    repeated: Vec<&'c Span>,
}

impl<'c> Needed<'c> {
    pub(super) fn in_file(code: &'c Code<'c>) -> Self {
        let loops = code.with("loop", "body").into_iter();
        let repeated = loops.filter(|(whole, body)| only_repeats(code, whole, body));
        Self {
            code,
            words: [last_returns(code), only_calls(code)].concat(),
            repeated: repeated.map(|(_, body)| body).collect(),
        }
    }

    pub(super) fn is_kept_by(&self, change: &Change) -> bool {
        !self.words.iter().any(|word| self.removes(change, word))
            && !self.repeated.iter().any(|body| self.takes_work_from(change, body))
    }

    /// A word that goes together with its whole function is not missed.
    fn removes(&self, change: &Change, word: &Span) -> bool {
        let covers = |span: &Span| change.splices.iter().any(|it| encloses(&it.span, span));
        let puts_back = || change.splices.iter().any(|it| it.text.contains(self.code.at(word)));
        covers(word) && !puts_back() && !title_of(self.code, word).is_some_and(covers)
    }

    /// Whether it moves statements that work on the board out of a loop's body.
    fn takes_work_from(&self, change: &Change, body: &Span) -> bool {
        let Route::Statements(parts) = &change.route else { return false };
        let takes_work = parts.iter().any(|(position, statement, new)| {
            let is_removed = *position == Position::Over && new.is_empty();
            is_removed && encloses(body, statement) && does_work(self.code, statement)
        });
        takes_work && parts.iter().any(|(_, place, new)| !new.is_empty() && !encloses(body, place))
    }
}

/// Whether the file calls this function anywhere other than as a statement of its own.
pub(super) fn is_result_used(code: &Code<'_>, function: &str) -> bool {
    let is_used = |call: &&Span| {
        let line_start = code.bare.lines_of(call).start;
        let before = code.at(&(line_start..call.start));
        let statement = before.rsplit([';', '{', ':']).next().unwrap_or_default().trim();
        // `life.step()` and `Solution().step()` only name the object.
        let path = statement.replace("()", "").replace("new ", "").replace("->", ".");
        let is_path = path.ends_with('.') && !path.contains([' ', '=', '(']);
        !(statement.is_empty() || is_path)
    };
    code.own_calls().iter().filter(|call| code.at(call) == function).any(is_used)
}

/// The name of the function that `word` is in. Bad indentation can put it just outside.
fn title_of<'c>(code: &'c Code<'_>, word: &Span) -> Option<&'c Span> {
    match code.around("function", word).first() {
        Some(function) => code.part("function", function, "title"),
        None => code.facts.spans("title").filter(|it| it.end < word.start).max_by_key(|it| it.end),
    }
}

fn last_returns<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let returns: Vec<_> =
        code.facts.tokens.iter().filter(|word| code.at(word) == "return").collect();
    let titles = code.facts.spans("title").filter(|title| is_result_used(code, code.at(title)));
    let last_of = |title| returns.iter().rfind(|word| title_of(code, word) == Some(title)).copied();
    titles.filter_map(last_of).collect()
}

fn only_calls<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let calls = code.own_calls();
    let is_only = |call: &Span| calls.iter().filter(|it| code.at(it) == code.at(call)).count() == 1;
    calls.iter().copied().filter(|call| code.is_edited(call) && is_only(call)).collect()
}

/// Whether `span` reads a list or calls a function of the author's.
fn does_work(code: &Code<'_>, span: &Span) -> bool {
    let subscripts = code.facts.spans("subscript");
    subscripts.chain(code.own_calls()).any(|part| encloses(span, part))
}

/// Whether the loop's variable is at most counted and printed, so each round does the same.
fn only_repeats(code: &Code<'_>, whole: &Span, body: &Span) -> bool {
    let head = whole.start..body.start;
    let is_variable = |name: &str| {
        let declares = code.variables.iter().any(|it| it.name == name && encloses(&head, &it.span));
        let moves = code.writes().any(|left| encloses(whole, left) && code.at(left) == name);
        code.mentions(&head, name) && (declares || moves)
    };
    let matters = |word: &Span| {
        let Some(&statement) = code.around("step", word).first() else { return true };
        let mut targets = code.writes().filter(|left| encloses(statement, left));
        does_work(code, statement) || targets.any(|left| code.at(left) != code.at(word))
    };
    !code.tokens(body).iter().any(|word| is_variable(code.at(word)) && matters(word))
}
