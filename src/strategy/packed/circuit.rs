//! The rules as logic gates, applied to every bit of a word or a vector at once.

use std::ops::{BitAnd, BitOr, BitXor};

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>> Bits for T {}

/// A count from 0 to 3 for each bit position.
#[derive(Clone, Copy)]
struct Count<T> {
    ones: T,
    twos: T,
}

/// Three cells in a line, counted once and then used by the three cells that see them.
#[derive(Clone, Copy)]
pub(super) struct Line<T> {
    middle: T,
    ends: Count<T>,
    all: Count<T>,
}

impl<T: Bits> Line<T> {
    #[inline(always)]
    pub(super) fn new(first: T, middle: T, last: T) -> Self {
        let ends = Count { ones: first ^ last, twos: first & last };
        let all = Count { ones: ends.ones ^ middle, twos: ends.twos | (ends.ones & middle) };
        Self { middle, ends, all }
    }

    /// The next state of the middle cell, given the lines on either side of this one.
    /// With [`Line::new`] this makes 19 operations per word, the fewest known.
    #[inline(always)]
    pub(super) fn next_state(self, before: Self, after: Self) -> T {
        let (a, b, c) = (before.all, self.ends, after.all);
        let Count { ones, twos: carry } = Line::new(a.ones, b.ones, c.ones).all;
        // 2 or 3 neighbours means that just one of the four twos is set. Their number is then
        // odd, and unlike three, one leaves a pair empty.
        let odd = (a.twos ^ c.twos) ^ (b.twos ^ carry);
        let one_pair_empty = (a.twos | c.twos) ^ (b.twos | carry);
        odd & one_pair_empty & (ones | self.middle)
    }
}
