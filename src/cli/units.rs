//! Values of flags that have a unit or a range.

use std::num::NonZero;
use std::time::Duration;

use crate::rules::{Dimensions, MAX_STEPS};

const MOST_JOBS: usize = 1024;

/// `2s`, `500ms`, or a bare number of seconds that is too small to be meant as milliseconds.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    if text.parse().is_ok_and(|number: u32| number >= 100) {
        return Err(format!("give a unit, as in {text}ms or {text}s"));
    }
    let seconds = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
    duration
        .filter(|duration| allowed.contains(duration))
        .ok_or_else(|| "expected a time from 1ms to 24h, such as 2s or 500ms".into())
}

/// `256M`, `1.5GB`, `64KiB` or `100B`. All units are powers of 1,024.
pub(super) fn size(text: &str) -> Result<u64, String> {
    let lower = text.to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let shift = match unit {
        "" | "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = shift
        .zip(number.trim().parse::<f64>().ok())
        .map(|(shift, number)| number * f64::from(1 << shift));
    bytes
        .filter(|bytes| (1.0..1e15).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size such as 256M, 1G or 64K".into())
}

/// As [`size`]. Under a megabyte, the unit was surely forgotten.
pub(super) fn memory(text: &str) -> Result<u64, String> {
    Some(size(text)?)
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or_else(|| "no program runs in under 1M; give a unit, as in 256M".into())
}

pub(super) fn side(text: &str) -> Result<usize, String> {
    let longest = Dimensions::LONGEST_SIDE;
    let side = text.parse().ok().filter(|side| (1..=longest).contains(side));
    side.ok_or_else(|| format!("expected a whole number from 1 to {longest}"))
}

pub(super) fn steps(text: &str) -> Result<u64, String> {
    let steps = text.parse().ok().filter(|steps| (1..=MAX_STEPS).contains(steps));
    steps.ok_or_else(|| format!("expected a whole number from 1 to {MAX_STEPS}"))
}

pub(super) fn jobs(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|jobs| (1..=MOST_JOBS).contains(jobs))
        .ok_or_else(|| format!("expected a number from 1 to {MOST_JOBS}"))
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_read_as_people_write_them() {
        let times =
            ["2", "2s", "0.5s", "500ms", "1m"].map(|text| duration(text).unwrap().as_millis());
        assert_eq!(times, [2000, 2000, 500, 500, 60_000]);
        assert_eq!(
            ["100", "64K", "256M", "256 MiB", "1.5gb"].map(|text| size(text).unwrap()),
            [100, 64 << 10, 256 << 20, 256 << 20, 3 << 29]
        );
        for bad in ["", "0", "-1", "NaN", "inf", "2x", "1e99"] {
            assert!(duration(bad).is_err() && size(bad).is_err(), "{bad}");
        }
        assert!(memory("256").is_err() && duration("2000").is_err());
    }
}
