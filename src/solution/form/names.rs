//! What authors' names suggest. Only the step's own name can decide anything. The others only
//! order the trials.

use crate::text::regex;

/// In lower case, and without signs or the `m_` of a member.
fn plain(name: &str) -> String {
    name.trim_start_matches("m_").replace(['_', '#', '$'], "").to_lowercase()
}

/// Whether other exercises and libraries call the step so.
pub(super) fn is_usual_step(name: &str) -> bool {
    regex!(
        r"^(gameoflife|tick|(life)?step|advance|evolve|iterate|update(board|grid)?|(get)?next(gen|generation|state|step|board|grid|boardstate)?)$"
    )
    .is_match(&plain(name))
}

/// Whether it has a word of such a name, as `computeNextGrid` has.
pub(super) fn suggests_step(name: &str) -> bool {
    let has_word =
        regex!("next|step|tick|evol|updat|advanc|iterat|generation").is_match(&plain(name));
    is_usual_step(name)
        || has_word && !regex!("^(test|print|show|draw|is|has)").is_match(&plain(name))
}

/// Whether it sounds like the other one of two boards.
pub(super) fn suggests_spare(name: &str) -> bool {
    regex!("next|new|te?mp|buf|copy|old|prev|back|future|later|out|dst|dest|result|scratch|aux|2$")
        .is_match(&plain(name))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Cols,
}

pub(super) fn axis(name: &str) -> Option<Axis> {
    let name = plain(name);
    if regex!("row|height|lines|^(h|n?y|sizey|ysize|maxy|ymax)$").is_match(&name) {
        return Some(Axis::Rows);
    }
    regex!("col|width|^(w|n?x|sizex|xsize|maxx|xmax)$").is_match(&name).then_some(Axis::Cols)
}

/// Whether a name, or the text of a symbol, looks like a live cell. `None` if it does not say.
pub(super) fn is_live(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    if regex!(r"dead|empty|blank|^off$|^([ ._0·░□⬜-]|  |\. | \.|)$").is_match(&name) {
        return Some(false);
    }
    regex!(r"liv|^on$|occupied|filled|^[*#@1+xo█■⬛]$").is_match(&name).then_some(true)
}

/// Whether a method sounds like one that gives a cell, and not its neighbours or its bounds.
pub(super) fn suggests_cell(name: &str) -> bool {
    regex!("^(get|at|(is)?(cell)?(alive|live)|(get)?(cell)?(state|value)?(at)?)$")
        .is_match(&plain(name))
}
