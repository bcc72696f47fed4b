//! Case files in, a lazy stream of cases out.

mod added;
mod asked;
mod build;
mod discover;
mod entry;
mod export;
mod generate;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod load;
mod place;
pub(crate) mod random;
mod standard;
#[cfg(test)]
mod tests;
mod variant;
mod yaml;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use asked::Asked;
pub(crate) use entry::{Case, Entry};
pub(crate) use export::export;
pub(crate) use generate::all_boards;
pub(crate) use place::place;
pub(crate) use random::Random;
pub(crate) use standard::{Edition, FIRST_EDITION};
pub(crate) use yaml::from_yaml;
pub(crate) use yaml::spec::schema;

use crate::board::Board;
use crate::board::format::Pattern;
use crate::error::{Error, Result};
use crate::rules::{Dimensions, Edges, Variant};
use crate::strategy::generation;
use crate::text;

/// The most cases that the case files of one run may yield, and the most that `--fuzz` may add.
const MAX_CASES: u64 = 10_000_000;
/// The most cells in all steps of all cases, which is some twenty minutes of the oracle's work.
const MAX_CELLS: u64 = 100_000_000_000;

/// Which cases to add to those of the case files, and which of them all to keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Keep the cases whose id holds this text.
    pub filter: Option<String>,
    /// Keep the entries that have any of these tags.
    pub tags: Vec<String>,
    pub large: bool,
    pub long: bool,
    pub exhaustive: bool,
    /// Answer every case after this many generations.
    pub steps: Option<u64>,
    /// How many random boards to add, and their seed.
    pub fuzz: Option<(u64, u64)>,
    /// The random boards have no shorter side.
    pub fuzz_min_side: usize,
}

/// The selected cases, in order. Boards are made as they are asked for, the same each time.
#[derive(Clone, Debug)]
pub(crate) struct Suite {
    entries: Arc<[Entry]>,
    /// The entries before the variant left out any boards, or resized them.
    selected: Arc<[Entry]>,
    sources: Vec<PathBuf>,
    is_exhaustive: bool,
    is_pinned: bool,
    variant: Variant,
    left_out: u64,
}

impl Suite {
    /// Reads case files, board files and folders. With no path it is the standard suite.
    /// `flags` are the rule and the edges that the command line asks for.
    pub(crate) fn load_under(
        paths: &[PathBuf],
        selection: &Selection,
        flags: Asked,
    ) -> Result<Self> {
        let (mut loader, variant) = load::Loader::of_paths(paths, flags, selection.steps)?;
        if paths.is_empty() {
            standard::FILES.iter().for_each(|(_, file)| loader.built_in(file));
        }
        let (mut entries, sources) = loader.finish()?;
        let added = added::entries(selection, &entries)?;
        let exhaustive = exhaustive_len(&added);
        entries.extend(added);
        // Newer cases run last, so that they cannot change what an older snapshot recorded.
        entries.sort_by_key(Entry::edition);
        select(&mut entries, selection)?;
        let is_exhaustive = selection.exhaustive && exhaustive_len(&entries) == exhaustive;
        let suite = Self { is_exhaustive, sources, ..Self::of_entries(entries, variant) };
        suite.without_small_boards()?.with_steps(selection.steps)
    }

    /// The cases `board/given`, `board/given-2` and so on, as far as `variant` allows them.
    pub(crate) fn of_boards_under(variant: Variant, boards: Vec<Board>) -> Result<Self> {
        Self::of_entries(given(boards), variant).without_small_boards()
    }

    fn of_entries(entries: Vec<Entry>, variant: Variant) -> Self {
        let entries: Arc<[Entry]> = entries.into();
        Self {
            selected: entries.clone(),
            entries,
            sources: Vec::new(),
            is_exhaustive: false,
            is_pinned: false,
            variant,
            left_out: 0,
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.entries.iter().map(Entry::len).sum()
    }

    /// Its cases, and then those of `more`, which has the same variant.
    pub(crate) fn followed_by(&self, more: &Self) -> Self {
        Self::of_entries([&*self.entries, &*more.entries].concat(), self.variant)
    }

    /// Whether its first cases have the boards and steps of all those of `other`.
    pub(crate) fn starts_with(&self, other: &Self) -> bool {
        let is_same = |(a, b): (Case, Case)| (a.board, a.steps) == (b.board, b.steps);
        other.len() <= self.len() && self.cases().zip(other.cases()).all(is_same)
    }

    /// The newest edition of the standard suite that it has cases of.
    pub(crate) fn edition(&self) -> Edition {
        self.entries.last().map_or(FIRST_EDITION, Entry::edition)
    }

    /// How many of its cases `edition` already had. Those cases come first.
    pub(crate) fn len_in(&self, edition: Edition) -> u64 {
        self.entries.iter().filter(|entry| entry.edition() <= edition).map(Entry::len).sum()
    }

    /// The same cases, for a run that is compared with snapshots. The judge then takes no short cut
    /// that an older release did not take, so that the counts stay as they were pinned.
    pub(crate) fn pinned(&self) -> Self {
        Self { is_pinned: true, ..self.clone() }
    }

    /// The rule and the edges by which its cases are judged.
    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    /// A case's board and its right answer, to show or save. On the open plane the answer can reach
    /// one cell further on each side with each step, so there both get a margin.
    pub(crate) fn with_answer(&self, Case { board, steps, .. }: &Case) -> (Board, Board) {
        let margin = match self.variant.edges {
            Edges::None => self.reach(board, *steps),
            _ => 0,
        };
        let size = (board.rows() + 2 * margin, board.cols() + 2 * margin);
        let board = Pattern::Cells(board.clone()).placed(size, (margin, margin));
        let answer = build::on_own_cells(self.variant, &board, *steps);
        (board, answer)
    }

    /// How far beyond `board` its pattern lies after some steps on the plane, and at least 1.
    fn reach(&self, board: &Board, steps: u64) -> usize {
        let after = generation(self.variant, &Board::of_cells(&board.live_cells()), steps);
        let Some([(top, left), (bottom, right)]) = after.bounding_box() else { return 1 };
        let (last_row, last_col) = (board.rows() as i64 - 1, board.cols() as i64 - 1);
        [-top, -left, bottom - last_row, right - last_col].into_iter().fold(1, i64::max) as usize
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    /// The cases as candidates get them. Those of an [`Entry`] are not yet moved onto the plane.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Send + '_ {
        let placed = |case: Case| Case { board: place(self.variant, case.board), ..case };
        self.entries.iter().flat_map(Entry::cases).map(placed)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    /// Whether every board that `--exhaustive` adds is selected.
    pub(crate) fn is_exhaustive(&self) -> bool {
        // Those boards hold every neighbourhood only where the border is dead, and at every size.
        let Variant { edges, dimensions, steps, .. } = self.variant;
        self.is_exhaustive
            && steps.is_none_or(|steps| steps == 1)
            && (edges, dimensions, self.left_out) == (Edges::Dead, Dimensions::Any, 0)
    }

    /// Every file that was read.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        self.sources.clone()
    }

    /// The case with this id, or all cases of the entry with it.
    pub(crate) fn find(&self, id: &str) -> Result<Vec<Case>> {
        let named = |id: &str| self.entries.iter().find(|entry| entry.id() == id);
        if let Some(entry) = named(id) {
            return entry.all_at_once();
        }
        let numbered = entry::split_number(id).and_then(|(id, k)| Some((named(id)?, k)));
        let advice = match numbered {
            Some((entry, k)) => match entry.case(k) {
                Some(case) => return Ok(vec![case]),
                None if self.left_out > 0 => "it may have been left out as too small".into(),
                None => format!("`{}` has {}", entry.id(), text::count(entry.len(), "case")),
            },
            None => {
                let by_name = self.entries.iter().find(|entry| entry.name() == id);
                (by_name.map(Entry::id))
                    .or_else(|| nearest(id, self.entries.iter().map(Entry::id)))
                    .map_or("`life-judge cases list` shows the ids".into(), |near| {
                        format!("did you mean `{near}`?")
                    })
            }
        };
        let id = text::one_line(id);
        Err(Error::new(format!("there is no case `{id}`; {advice}")))
    }
}

/// Shorthands for tests, most of which are about plain Life.
#[cfg(test)]
impl Suite {
    pub(crate) fn load(paths: &[PathBuf], selection: &Selection) -> Result<Self> {
        Self::load_under(paths, selection, Asked::default())
    }

    pub(crate) fn of_boards(boards: Vec<Board>) -> Self {
        Self::of_entries(given(boards), Variant::default())
    }

    /// The same boards under another variant, even those that it does not allow.
    pub(crate) fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }
}

fn given(boards: Vec<Board>) -> Vec<Entry> {
    let entry = |(board, number)| match number {
        1 => Entry::of_board("board", "given", Pattern::Cells(board)),
        _ => Entry::of_board("board", &format!("given-{number}"), Pattern::Cells(board)),
    };
    boards.into_iter().zip(1..).map(entry).collect()
}

fn exhaustive_len(entries: &[Entry]) -> u64 {
    let added = entries.iter().filter(|e| e.file() == added::EXHAUSTIVE.0);
    added.map(Entry::len).sum()
}

fn select(entries: &mut Vec<Entry>, selection: &Selection) -> Result<()> {
    let refuse = |message: String| Err(Error::new(text::one_line(&message)));
    if !selection.tags.is_empty() {
        let known: BTreeSet<&String> = entries.iter().flat_map(Entry::tags).collect();
        // Beside a good tag, a misspelt one would shrink the run unnoticed.
        if let Some(tag) = selection.tags.iter().find(|tag| !known.contains(tag)) {
            let known = match text::list(known.iter().take(30), "and") {
                list if list.is_empty() => "these cases have no tags".into(),
                list => format!("the tags are {list}"),
            };
            return refuse(format!("no case has the tag `{tag}`; {known}"));
        }
        entries.retain(|entry| entry.tags().iter().any(|tag| selection.tags.contains(tag)));
    }
    if let Some(filter) = &selection.filter {
        entries.retain_mut(|entry| entry.keep_matching(filter));
        if entries.is_empty() {
            return refuse(format!(
                "no case is selected: no id holds `{filter}`; `life-judge cases list` shows the ids"
            ));
        }
    }
    Ok(())
}

/// The known word that `word` is most likely a slip for.
fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = text::clip(word, 200).to_lowercase();
    (known.into_iter())
        .map(|known| (strsim::jaro(&word, &text::clip(known, 200)), known))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}
