//! Untyped passes over a YAML text, for what serde_yaml does not offer: the place of a value, its
//! text as written, and the size of the whole once aliases are expanded.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::values::{error, visit_numbers};
use crate::text;

/// How much aliases may add, where a value counts 1 and a text its length too.
const MAX_EXPANSION: usize = 4_000_000;

/// One step of a path, which starts with the document's number and leaves out the key `cases`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Index(usize),
    Key(String),
}

/// Texts to fill in, by path.
pub(super) type Gaps<'a> = HashMap<Vec<Step>, &'a mut Option<String>>;

enum Job<'a> {
    /// Counts down from `left`. serde_yaml does not show how long a float was written, so each
    /// counts `float`, the length of the longest number in the file.
    Weigh {
        left: usize,
        float: usize,
    },
    Fill(Gaps<'a>),
    /// Finds the value at this path by failing there, since serde_yaml gives places only in errors.
    Locate(&'a [Step]),
}

/// Refuses a text that its aliases make huge.
pub(super) fn weigh(source: &str) -> serde_yaml::Result<()> {
    let float = source.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
    run(source, Job::Weigh { left: 2 * source.len() + MAX_EXPANSION, float })
}

pub(super) fn fill(source: &str, gaps: Gaps) -> serde_yaml::Result<()> {
    if gaps.is_empty() {
        return Ok(());
    }
    run(source, Job::Fill(gaps))
}

/// The offset of the value at `path`, or of the nearest value around it that is there.
pub(super) fn locate(source: &str, path: &[Step]) -> usize {
    (1..=path.len())
        .rev()
        .find_map(|length| run(source, Job::Locate(&path[..length])).err())
        .map_or(0, |error| offset(source, &error))
}

pub(super) fn offset(source: &str, error: &serde_yaml::Error) -> usize {
    source.floor_char_boundary(error.location().map_or(0, |place| place.index()))
}

fn run(source: &str, job: Job) -> serde_yaml::Result<()> {
    let mut walk = Walk { path: Vec::new(), job };
    for (number, document) in serde_yaml::Deserializer::from_str(source).enumerate() {
        walk.path = vec![Step::Index(number)];
        walk.deserialize(document)?;
    }
    Ok(())
}

struct Walk<'a> {
    path: Vec<Step>,
    job: Job<'a>,
}

impl Walk<'_> {
    fn spend<E: de::Error>(&mut self, cost: usize) -> Result<(), E> {
        if let Job::Weigh { left, .. } = &mut self.job {
            *left = left.checked_sub(cost).ok_or_else(|| {
                let limit = text::thousands(MAX_EXPANSION as u64);
                let message = format!("aliases expand this file past the limit of {limit} values");
                error::<E>(&message, "keep a large board in a file, and name it with `file:`")
            })?;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.spend(1)?;
        match &mut self.job {
            Job::Locate(path) if **path == self.path => return value.deserialize_any(Refuse),
            Job::Fill(gaps) if self.path.len() <= 4 => {
                if let Some(gap) = gaps.remove(&self.path) {
                    *gap = Some(String::deserialize(value)?);
                    return Ok(());
                }
            }
            _ => {}
        }
        value.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value with no `!` tag")
    }

    visit_numbers!((), visit_bool bool, visit_u64 u64, visit_i64 i64, visit_u128 u128,
        visit_i128 i128);

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> {
        match self.job {
            Job::Weigh { float, .. } => self.spend(float),
            _ => Ok(()),
        }
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.spend(text.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            self.path.push(Step::Index(index));
            let item = items.next_element_seed(&mut *self)?;
            self.path.pop();
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let depth = self.path.len();
        while let Some(key) = map.next_key::<String>()? {
            self.spend(key.len())?;
            if depth > 1 || key != "cases" {
                self.path.push(Step::Key(key));
            }
            map.next_value_seed(&mut *self)?;
            self.path.truncate(depth);
        }
        Ok(())
    }
}

struct Refuse;

impl Visitor<'_> for Refuse {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("nothing")
    }
}
