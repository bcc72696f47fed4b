//! One entry of a case file, and the cases that it yields.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::generate::Generator;
use super::place::tiled;
use super::standard::{Edition, FIRST_EDITION};
use crate::board::Board;
use crate::board::format::Pattern;
use crate::error::{Error, Result};
use crate::rules::{Dimensions, Variant};
use crate::strategy::oracle_under;
use crate::text;

/// One board, and after how many generations it is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub id: CaseId,
    pub board: Board,
    pub steps: u64,
}

/// `FILE/NAME`, or `FILE/NAME/K` in an entry of many cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CaseId {
    entry: Arc<str>,
    number: Option<u64>,
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => f.pad(&format!("{}/{number}", self.entry)),
            None => f.pad(&self.entry),
        }
    }
}

/// Splits the `/K` from an id.
pub(super) fn split_number(id: &str) -> Option<(&str, u64)> {
    let (entry, digits) = id.rsplit_once('/')?;
    let number: u64 = digits.parse().ok()?;
    (number.to_string() == digits).then_some((entry, number))
}

/// A pattern at a place on a board, which is built only when it is needed.
#[derive(Debug)]
pub(super) struct Placed {
    pub(super) pattern: Arc<Pattern>,
    pub(super) size: (usize, usize),
    pub(super) at: (usize, usize),
    /// The variant under which later generations follow from it.
    pub(super) variant: Variant,
}

impl Placed {
    pub(super) fn board(&self) -> Board {
        self.pattern.placed(self.size, self.at)
    }
}

#[derive(Debug)]
pub(super) enum Boards {
    /// A board and the generations that follow it. The number counts them all.
    Generations(Placed, u64),
    Generated(Box<dyn Generator>),
}

/// A named source of cases.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    id: Arc<str>,
    file_len: usize,
    tags: Vec<String>,
    boards: Arc<Boards>,
    dimensions: Dimensions,
    steps: u64,
    edition: Edition,
    /// The numbers of the cases that are kept. `None` keeps all.
    kept: Option<Vec<u32>>,
}

impl Entry {
    pub(super) fn new(file: &str, name: &str, tags: Vec<String>, boards: Boards) -> Self {
        let id = format!("{file}/{name}").into();
        let (boards, dimensions) = (boards.into(), Dimensions::Any);
        Self {
            id,
            file_len: file.len(),
            tags,
            boards,
            dimensions,
            steps: 1,
            edition: FIRST_EDITION,
            kept: None,
        }
    }

    pub(super) fn in_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    pub(super) fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// After how many generations its cases are answered.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(super) fn of_board(file: &str, name: &str, board: Pattern) -> Self {
        let placed = Placed {
            size: board.size(),
            at: (0, 0),
            pattern: board.into(),
            variant: Variant::default(),
        };
        Self::new(file, name, Vec::new(), Boards::Generations(placed, 1))
    }

    /// `FILE/NAME`.
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn file(&self) -> &str {
        &self.id[..self.file_len]
    }

    pub(crate) fn name(&self) -> &str {
        &self.id[self.file_len + 1..]
    }

    /// The edition of the standard suite that added it.
    pub(crate) fn edition(&self) -> Edition {
        self.edition
    }

    pub(crate) fn tags(&self) -> &[String] {
        &self.tags
    }

    /// How many of its cases are selected.
    pub(crate) fn len(&self) -> u64 {
        match (&self.kept, &*self.boards) {
            (Some(kept), _) => kept.len() as u64,
            (None, Boards::Generations(_, count)) => *count,
            (None, Boards::Generated(generator)) => generator.len(),
        }
    }

    /// Whether its boards were written out by someone, and are few and small enough to read.
    pub(crate) fn is_named(&self) -> bool {
        matches!(*self.boards, Boards::Generations(..)) && self.most_cells() <= 1 << 16
    }

    /// A bound on the cells of all its boards together.
    pub(super) fn most_cells(&self) -> u64 {
        let (rows, cols) = match &*self.boards {
            Boards::Generations(placed, _) => placed.size,
            Boards::Generated(generator) => generator.largest(),
        };
        self.len().saturating_mul((rows * cols) as u64)
    }

    pub(super) fn is_numbered(&self) -> bool {
        !matches!(*self.boards, Boards::Generations(_, 1))
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Send + '_ {
        self.cases_at(self.numbers())
    }

    fn numbers(&self) -> impl Iterator<Item = u64> + Send + '_ {
        (0..self.len()).map(|index| match &self.kept {
            Some(kept) => kept[index as usize].into(),
            None => index,
        })
    }

    /// The case `FILE/NAME/K`.
    pub(super) fn case(&self, k: u64) -> Option<Case> {
        let is_selected = match &self.kept {
            Some(kept) => kept.iter().any(|&number| u64::from(number) == k),
            None => self.is_numbered() && k < self.len(),
        };
        self.cases_at(is_selected.then_some(k).into_iter()).next()
    }

    /// All its cases, unless they would fill the memory.
    pub(super) fn all_at_once(&self) -> Result<Vec<Case>> {
        if self.len() > 1 && (self.len() > 100_000 || self.most_cells() > 1 << 27) {
            let (id, cases) = (&self.id, text::count(self.len(), "case"));
            return Err(Error::new(format!(
                "`{id}` has {cases}, too much to show at once; name one, such as `{id}/0`"
            )));
        }
        Ok(self.cases().collect())
    }

    /// `numbers` must be in rising order, since each generation is made from the one before.
    fn cases_at(&self, numbers: impl Iterator<Item = u64>) -> impl Iterator<Item = Case> {
        let mut latest: Option<(u64, Board)> = None;
        numbers.map(move |k| {
            let board = match &*self.boards {
                Boards::Generated(generator) => tiled(generator.board(k), self.dimensions),
                Boards::Generations(placed, count) => {
                    let (from, board) = latest.take().unwrap_or_else(|| (0, placed.board()));
                    let board =
                        (from..k).fold(board, |board, _| oracle_under(placed.variant, &board));
                    latest = (k + 1 < *count).then(|| (k, board.clone()));
                    match self.dimensions.around(board.size()) {
                        size if size == board.size() => board,
                        size => Pattern::Cells(board).placed(size, (0, 0)),
                    }
                }
            };
            let id = CaseId { entry: self.id.clone(), number: self.is_numbered().then_some(k) };
            Case { id, board, steps: self.steps }
        })
    }

    /// Keeps the cases whose size `variant` allows, and says whether there are any.
    pub(super) fn keep_allowed(&mut self, variant: Variant) -> bool {
        match &*self.boards {
            Boards::Generations(placed, _) => variant.allows(placed.size),
            Boards::Generated(generator) => {
                let allowed = self.numbers().filter(|&k| variant.allows(generator.size(k)));
                self.kept = Some(allowed.map(|k| k as u32).collect());
                self.len() > 0
            }
        }
    }

    /// The same entry with boards of these dimensions, unless its pattern is too large for them.
    /// If `may_thin`, a generator yields about as many cells as before, and so fewer large boards.
    pub(super) fn resized(&self, dimensions: Dimensions, may_thin: bool) -> Option<Self> {
        let cells = |(rows, cols): (usize, usize)| rows * cols;
        let kept = match &*self.boards {
            Boards::Generations(Placed { size, .. }, _) => {
                let (rows, cols) = dimensions.around(*size);
                (size.0 <= rows && size.1 <= cols).then(|| self.kept.clone())?
            }
            Boards::Generated(generator) if may_thin => {
                let sizes = || self.numbers().map(|k| generator.size(k));
                let after: usize = sizes().map(|size| cells(dimensions.around(size))).sum();
                let stride = (after / sizes().map(cells).sum::<usize>()).max(1);
                // The first boards of a generator are its plainest, so start further on.
                let first = (stride / 2).min(self.len() as usize - 1);
                Some(self.numbers().skip(first).step_by(stride).map(|k| k as u32).collect())
            }
            Boards::Generated(_) => self.kept.clone(),
        };
        Some(Self { dimensions, kept, ..self.clone() })
    }

    /// Keeps the cases whose id holds `filter`, and says whether there are any.
    pub(super) fn keep_matching(&mut self, filter: &str) -> bool {
        if self.id.contains(filter) {
            return true;
        }
        // The filter can now match only by including part of a case's number, as `soup/1` does.
        let mut id = format!("{}/", self.id);
        let stem = filter.trim_end_matches(|c: char| c.is_ascii_digit());
        if !self.is_numbered() || !id.ends_with(stem) {
            return false;
        }
        let prefix = id.len();
        let matches = |k: &u32| {
            id.truncate(prefix);
            write!(id, "{k}").is_ok() && id.contains(filter)
        };
        self.kept = Some((0..self.len() as u32).filter(matches).collect());
        self.len() > 0
    }
}
