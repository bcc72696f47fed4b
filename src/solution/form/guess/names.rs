//! What authors' names suggest. A name only orders the forms: boards decide among them.

use crate::text::regex;

/// In lower case, and without signs or the `m_` of a member.
pub(super) fn plain(name: &str) -> String {
    name.trim_start_matches("m_").replace(['_', '#', '$'], "").to_lowercase()
}

/// Whether other exercises and libraries call the step so.
pub(super) fn is_usual_step(name: &str) -> bool {
    regex!(
        r"^(gameoflife|tick|(life)?step|advance|evolve|iterate|update(board|grid)?|(get)?next(gen|generation|state|step|board|grid|boardstate)?)$"
    )
    .is_match(&plain(name))
}

pub(super) fn suggests_step(name: &str) -> bool {
    regex!("next|step|gen|evol|tick|updat|iter|advanc|rule|new|cycle|turn").is_match(&plain(name))
}

pub(super) fn suggests_board(name: &str) -> bool {
    regex!(
        "(board|grid|cells|world|matri[xz]|state|universe|field|generation|gen|arr|array|colony|map|current|society|live|alive|pattern|table(ro)?|grille|feld)[a12]?$|^(initial|seed|start)$"
    )
    .is_match(&plain(name))
}

/// Whether it sounds like the other one of two boards.
pub(super) fn suggests_spare(name: &str) -> bool {
    regex!("next|new|te?mp|buf|copy|old|prev|back|future|out|dst|dest|result|scratch|aux|^b$|[a-z]2$|gridb$")
        .is_match(&plain(name))
}

pub(super) fn suggests_count(name: &str) -> bool {
    regex!("^(n|num|numberof|number|max)?(gen(eration)?s|steps|times|ticks|iter(ation)?s?|turns|rounds|count|cycles|frame(num)?)$")
        .is_match(&plain(name))
}

/// Whether it is the size at which a cell is drawn.
pub(super) fn suggests_pixels(name: &str) -> bool {
    regex!("^(cell|tile|square|box)(size|w|h)|pixel|scale|^res(olution)?$").is_match(&plain(name))
}

/// Whether it names a number that is surely not the board's size.
pub(super) fn suggests_no_side(name: &str) -> bool {
    let other = regex!("delay|neighb|dens|prob|chance|generation|population|speed|fps");
    other.is_match(&plain(name))
        || suggests_count(name)
        || axis(name).is_none()
            && name.len() > 1
            && (suggests_board(name) || is_live(name).is_some())
}

pub(super) fn suggests_file(name: &str) -> bool {
    regex!("file|path|name").is_match(&plain(name))
}

/// Whether it names one row or column, as a parameter of a function for a single cell does.
pub(super) fn suggests_place(name: &str) -> bool {
    regex!("^(cell|pos|cur|current)?([xyijrc]|row|col|column|fila|columna)(pos|idx|index)?$")
        .is_match(&plain(name))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    Rows,
    Cols,
    /// One size for both.
    Both,
}

pub(super) fn axis(name: &str) -> Option<Axis> {
    let name = plain(name);
    [
        (regex!("row|height|^(h|ny|y|sizey|ysize|maxy|ymax)$|lines|filas|zeilen|lignes|linhas|alto|hoehe|hauteur"), Axis::Rows),
        (regex!("col(s|umn|onne|una|count|size|$)|width|^(w|nx|x|sizex|xsize|maxx|xmax)$|spalten|ancho|breite|largeur"), Axis::Cols),
        (regex!("^(grid|board|world|field|matrix|max)?(size|dim|dimension|side|taille|groesse|tam|tamano)$"), Axis::Both),
    ]
    .into_iter()
    .find_map(|(pattern, axis)| pattern.is_match(&name).then_some(axis))
}

/// Whether two names are those of the two sides of one thing, as `NUM_ROWS` and `NUM_COLS` are.
pub(super) fn are_partners(one: &str, other: &str) -> bool {
    let family = |name: &str| {
        let name = regex!("row|col(umn)?").replace(&plain(name), "<row>").into_owned();
        regex!("height|width|^[hw]$").replace(&name, "<height>").into_owned()
    };
    let is_letters = [["n", "m"], ["m", "n"]].contains(&[&*plain(one), &*plain(other)]);
    is_letters || axis(one) != axis(other) && family(one) == family(other)
}

/// Whether a name, or the text of a symbol, stands for a live cell. `None` if it does not say.
pub(super) fn is_live(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    let dead = regex!(r"dead|empty|blank|^off$|muert|mort|^tot|^([ ._0·░□⬜-]|  |\. | \.|)$");
    let live = regex!(r"liv|^on$|viv|leb|occupied|filled|^[*#@1+█■⬛]$");
    [(dead, false), (live, true)]
        .into_iter()
        .find_map(|(pattern, is_live)| pattern.is_match(&name).then_some(is_live))
}
