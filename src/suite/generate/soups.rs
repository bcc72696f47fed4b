//! Random boards: `random`, `shapes` and `--fuzz`.

use super::{Built, Generator, problem, sizes};
use crate::board::{Board, PROBLEM_SIDE};
use crate::suite::random::Random;
use crate::suite::yaml::Sides;
use crate::suite::yaml::spec::GenerateSpec;

#[derive(Debug)]
struct Soups {
    len: u64,
    rows: Sides,
    cols: Sides,
    /// How many boards each size gets in turn. If `None`, sizes are random.
    per_size: Option<u64>,
    /// If `None`, each board has a random density.
    density: Option<f64>,
    seed: u64,
}

pub(super) fn random(spec: &GenerateSpec) -> Built {
    let missing = || problem("kind", "`random` needs a `count`", "add `count: 100`");
    soups(spec, spec.count.ok_or_else(missing)?, None)
}

pub(super) fn shapes(spec: &GenerateSpec) -> Built {
    let (rows, cols) = sizes(spec)?;
    let per_size = spec.count.unwrap_or(1);
    let len = per_size.saturating_mul((span(rows) * span(cols)) as u64);
    soups(spec, len, Some(per_size))
}

/// Boards of every legal size, from nearly empty to nearly full.
pub(in crate::suite) fn fuzz(len: u64, seed: u64, min_side: usize) -> Box<dyn Generator> {
    let sides = || Sides(min_side.max(1), min_side.max(PROBLEM_SIDE));
    Box::new(Soups { len, rows: sides(), cols: sides(), per_size: None, density: None, seed })
}

fn soups(spec: &GenerateSpec, len: u64, per_size: Option<u64>) -> Built {
    let (rows, cols) = sizes(spec)?;
    let density = spec.density.unwrap_or(0.5);
    if !(0.0..=1.0).contains(&density) {
        let hint = "it is the chance that a cell is live, such as 0.4";
        return Err(problem("density", "`density` is not from 0 to 1", hint));
    }
    Ok(Box::new(Soups {
        len,
        rows,
        cols,
        per_size,
        density: Some(density),
        seed: spec.seed.unwrap_or(0),
    }))
}

fn span(Sides(least, most): Sides) -> usize {
    most - least + 1
}

impl Soups {
    fn pick_size(&self, k: u64, random: &mut Random) -> (usize, usize) {
        let widths = span(self.cols);
        let size = match self.per_size {
            Some(count) => (k / count) as usize,
            None => random.below(span(self.rows) * widths),
        };
        (self.rows.0 + size / widths, self.cols.0 + size % widths)
    }
}

impl Generator for Soups {
    fn len(&self) -> u64 {
        self.len
    }

    fn largest(&self) -> (usize, usize) {
        (self.rows.1, self.cols.1)
    }

    fn board(&self, k: u64) -> Board {
        let mut random = Random::stream(self.seed, k);
        let (rows, cols) = self.pick_size(k, &mut random);
        let density = (self.density).unwrap_or_else(|| (random.below(19) + 1) as f64 / 20.0);
        random.board(rows, cols, density)
    }

    fn size(&self, k: u64) -> (usize, usize) {
        self.pick_size(k, &mut Random::stream(self.seed, k))
    }
}
