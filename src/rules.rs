//! Which counts give birth and survival, what lies beyond the edge, and which sizes can come.

use std::fmt;
use std::str::FromStr;

/// The game that a run is judged by. The default is plain Life with a dead border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    /// With a ring, this is the size inside it.
    pub(crate) dimensions: Dimensions,
    /// Whether `--size any` was given. Code with a constant size is then not judged at that size.
    pub(crate) needs_every_size: bool,
    /// No board has a shorter side. It is 0 without `--min-side`.
    pub(crate) min_side: usize,
    /// The generations after which every case is answered. `None` leaves that to each case.
    pub(crate) steps: Option<u64>,
}

/// The most generations that a case may ask for.
pub(crate) const MAX_STEPS: u64 = 1_000_000;

impl Variant {
    /// Whether it has Life's own rule and a dead border, on boards of whatever size.
    pub(crate) fn is_plain(self) -> bool {
        (self.rule, self.edges) == Default::default()
    }

    /// Whether the next board is that of plain Life. A dead ring is as good as a dead border.
    pub(crate) fn steps_as_life(self) -> bool {
        self.rule == Rule::LIFE && matches!(self.edges, Edges::Dead | Edges::Ring | Edges::Any)
    }

    /// The words of a command line that ask for it. The steps are left out, since a failure is
    /// repeated with its own.
    pub(crate) fn flags(self) -> Vec<String> {
        self.flags_beyond(Self::default())
    }

    /// The words to add to a command line that asks for `asked`, so that it asks for this.
    pub(crate) fn flags_beyond(self, asked: Self) -> Vec<String> {
        let size = |variant: Self| (variant.dimensions, variant.needs_every_size);
        let flags = [
            (self.rule != asked.rule, "--rule", self.rule.to_string()),
            (self.edges != asked.edges, "--edges", self.edges.to_string()),
            (size(self) != size(asked), "--size", self.dimensions.to_string()),
            (self.min_side != asked.min_side, "--min-side", self.min_side.to_string()),
        ];
        let differing = flags.into_iter().filter(|(differs, ..)| *differs);
        differing.flat_map(|(_, flag, value)| [flag.into(), value]).collect()
    }

    /// The fewest rows, and the fewest columns, that a judged board may have. On a narrower torus
    /// a cell can be its own neighbour, and programs disagree on whether that counts.
    pub(crate) fn shortest_side(self) -> usize {
        self.min_side.max(if self.edges == Edges::Wrap { 3 } else { 1 })
    }

    /// The flag that sets [`Variant::shortest_side`].
    pub(crate) fn flag_for_shortest_side(self) -> String {
        match self.min_side == self.shortest_side() {
            true => format!("--min-side {}", self.min_side),
            false => format!("--edges {}", self.edges),
        }
    }

    /// Whether a board of `(rows, cols)` can be judged.
    pub(crate) fn allows(self, (rows, cols): (usize, usize)) -> bool {
        rows.min(cols) >= self.shortest_side()
            && self.dimensions.around((rows, cols)) == (rows, cols)
    }
}

/// The sizes of board that can come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dimensions {
    #[default]
    Any,
    Square,
    /// Rows and columns.
    Fixed(usize, usize),
    /// Any size that fits in an array of these rows and columns.
    AtMost(usize, usize),
}

impl Dimensions {
    /// The longest side of a fixed size. Every case is that large, and a run has to end.
    pub(crate) const LONGEST_SIDE: usize = 1000;

    /// The size that stands for `(rows, cols)`.
    pub(crate) fn around(self, (rows, cols): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Any => (rows, cols),
            Self::Square => (rows.max(cols), rows.max(cols)),
            Self::Fixed(rows, cols) => (rows, cols),
            Self::AtMost(height, width) => (rows.min(height), cols.min(width)),
        }
    }

    /// "20 x 30 boards".
    pub(crate) fn boards(self) -> String {
        match self {
            Self::Any => "boards of any size".into(),
            Self::Square => "square boards".into(),
            Self::Fixed(rows, cols) => format!("{rows} x {cols} boards"),
            Self::AtMost(rows, cols) => format!("boards of up to {rows} x {cols}"),
        }
    }
}

/// Writes `any`, `square`, `20x30` or `up-to-20x30`.
impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.pad("any"),
            Self::Square => f.pad("square"),
            Self::Fixed(rows, cols) => f.pad(&format!("{rows}x{cols}")),
            Self::AtMost(rows, cols) => f.pad(&format!("up-to-{rows}x{cols}")),
        }
    }
}

/// Reads `any`, `square`, `20x30` with the rows first, or `up-to-20x30`.
impl FromStr for Dimensions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let side = |side: &str| {
            side.trim().parse().ok().filter(|side| (1..=Self::LONGEST_SIDE).contains(side))
        };
        let most = text.strip_prefix("up-to-");
        let sides = most.unwrap_or(&text).split_once(['x', '×']);
        match sides.and_then(|(rows, cols)| side(rows).zip(side(cols))) {
            Some((rows, cols)) if most.is_some() => Ok(Self::AtMost(rows, cols)),
            Some((rows, cols)) => Ok(Self::Fixed(rows, cols)),
            None if text == "any" => Ok(Self::Any),
            None if text == "square" => Ok(Self::Square),
            None => Err(format!(
                "a size is `any`, `square`, or rows and columns from 1 to {}, such as 20x30",
                Self::LONGEST_SIDE
            )),
        }
    }
}

/// What lies beyond the edge of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Edges {
    /// Cells outside the board are dead
    #[default]
    Dead,
    /// Each edge joins the opposite one: a torus
    Wrap,
    /// The program's board has one more cell on each side. Those start dead, and are not compared
    Ring,
    /// Dead, wrap or ring, the same on every case
    Any,
    /// The plane has no edge
    None,
}

impl Edges {
    pub(crate) const ALL: [Self; 5] = [Self::Dead, Self::Wrap, Self::Ring, Self::Any, Self::None];

    /// What [`Edges::Any`] stands for, in the order in which they are tried. Only a run has the
    /// edges `any`: each candidate is judged under one of these.
    pub(crate) const OF_ANY: [Self; 3] = [Self::Dead, Self::Wrap, Self::Ring];
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Ring => "ring",
            Self::Any => "any",
            Self::None => "none",
        })
    }
}

/// The counts of live neighbours at which a dead cell is born, and at which a live one survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    /// For dead cells and then for live ones: bit `n` is set if `n` neighbours give a live cell.
    counts: [u16; 2],
}

impl Rule {
    pub(crate) const LIFE: Self = Self { counts: [1 << 3, 1 << 2 | 1 << 3] };

    /// Builds a rule by asking `next(live, neighbours)` for both states and each count.
    pub(crate) fn from_fn(next: impl Fn(bool, u8) -> bool) -> Self {
        let bits = |live| (0..=8).map(|count| u16::from(next(live, count)) << count).sum();
        Self { counts: [bits(false), bits(true)] }
    }

    /// Whether a cell is live after the step. No cell is with more than 8 neighbours.
    pub(crate) fn next(self, live: bool, neighbours: u8) -> bool {
        neighbours <= 8 && self.counts[usize::from(live)] >> neighbours & 1 == 1
    }

    /// The counts at which a cell in this state is live after the step, from the lowest.
    pub(crate) fn counts(self, live: bool) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.next(live, count))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// Writes `B36/S23`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |live| self.counts(live).map(|count| count.to_string()).collect::<String>();
        f.pad(&format!("B{}/S{}", digits(false), digits(true)))
    }
}

/// Reads `B36/S23` or `S23/B36` in either case, or `23/36`, where survival comes first.
impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "a rule is written as B36/S23: the counts of neighbours that give birth, \
            and those that give survival";
        let text = text.trim().to_ascii_uppercase();
        let (first, second) = text.split_once('/').ok_or(FORM)?;
        let (birth, survival) = (first.strip_prefix('B').zip(second.strip_prefix('S')))
            .or(second.strip_prefix('B').zip(first.strip_prefix('S')))
            .unwrap_or((second, first));
        let bits = |digits: &str| {
            digits.chars().try_fold(0, |bits, digit| match digit.to_digit(10) {
                Some(9) => Err("a cell has only 8 neighbours, so a rule's counts go from 0 to 8"),
                Some(count) => Ok(bits | 1 << count),
                None => Err(FORM),
            })
        };
        Ok(Self { counts: [bits(birth)?, bits(survival)?] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_rule_gives_the_same_one() {
        for text in ["B36/S23", "b63/s32", "S23/B36", "23/36", " B36/S23 "] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23", "{text}");
        }
        assert_eq!("23/3".parse(), Ok(Rule::default()));
        assert_eq!("/2".parse::<Rule>().unwrap().to_string(), "B2/S");
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "life", "B3", "B3/23", "B3/B3", "B9/S23", "B3/S23/2", "B2/S34H", "B3/S２"]
        {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
