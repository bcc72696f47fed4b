//! Reads the launcher's descendants and their use from `/proc`. Without it, finds nothing.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

/// The descendants at one moment, all together.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Processes and threads.
    pub(super) tasks: usize,
    /// Whether any of them is running, or would be if it had a CPU.
    pub(super) wants_cpu: bool,
}

pub(super) fn descendants() -> Vec<Pid> {
    walk(usize::MAX, |_| {})
}

/// Memory is measured the slow, exact way only if the quick figure is over `memory_limit`.
/// Counting stops soon after `max_tasks`.
pub(super) fn sample(memory_limit: u64, max_tasks: usize) -> Sample {
    let mut sample = Sample::default();
    let processes = walk(max_tasks, |task| {
        sample.tasks += 1;
        sample.wants_cpu = sample.wants_cpu || Stat::read(task).is_some_and(|stat| stat.runnable);
    });
    sample.tasks = sample.tasks.max(processes.len());
    for stat in processes.iter().filter_map(|pid| Stat::read(&folder(*pid))) {
        sample.cpu += stat.cpu;
        sample.memory += stat.resident;
    }
    if processes.len() > 1 && sample.memory > memory_limit {
        // Forked processes share pages, which the cheap figure counts once for each of them.
        sample.memory = processes.iter().filter_map(|pid| share_of_memory(&folder(*pid))).sum();
    }
    sample
}

fn folder(pid: Pid) -> String {
    format!("/proc/{}", pid.as_raw_pid())
}

/// Lists descendants, parents first, and shows `visit` the folder of each of their threads.
fn walk(most: usize, mut visit: impl FnMut(&str)) -> Vec<Pid> {
    let mut found = vec![getpid()];
    let mut next = 0;
    while let Some(&pid) = found.get(next).filter(|_| found.len() - 1 <= most) {
        for task in fs::read_dir(folder(pid) + "/task").into_iter().flatten().flatten() {
            let task = task.path().display().to_string();
            if next > 0 {
                visit(&task);
            }
            match fs::read_to_string(task + "/children") {
                Ok(list) => found.extend(list.split_whitespace().filter_map(parse_pid)),
                Err(_) if next == 0 => return walk_by_parent(visit),
                Err(_) => {}
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// The slow way, for kernels that are built without lists of children.
fn walk_by_parent(mut visit: impl FnMut(&str)) -> Vec<Pid> {
    let all: Vec<(Pid, i32)> = (fs::read_dir("/proc").into_iter().flatten().flatten())
        .filter_map(|entry| parse_pid(entry.file_name().to_str()?))
        .filter_map(|pid| Some((pid, Stat::read(&folder(pid))?.parent)))
        .collect();
    let mut found = vec![getpid()];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found
            .extend(all.iter().filter(|entry| entry.1 == parent.as_raw_pid()).map(|entry| entry.0));
        next += 1;
    }
    let found = found.split_off(1);
    found.iter().for_each(|pid| visit(&folder(*pid)));
    found
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

struct Stat {
    runnable: bool,
    parent: i32,
    /// Its own, and that of the children it has waited for.
    cpu: Duration,
    resident: u64,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        // The name before the fields is the program's to choose, brackets and all.
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let ticks = (11..=14).map(number).sum::<Option<u64>>()?;
        Some(Self {
            runnable: fields[0] == "R",
            parent: fields[1].parse().ok()?,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident: number(21)? * page_size() as u64,
        })
    }
}

fn share_of_memory(folder: &str) -> Option<u64> {
    let Ok(text) = fs::read_to_string(format!("{folder}/smaps_rollup")) else {
        return Some(Stat::read(folder)?.resident);
    };
    let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn the_slow_walk_finds_a_child() {
        let mut child = std::process::Command::new("sleep").arg("5").spawn().unwrap();
        let found = walk_by_parent(|_| {});
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(found.contains(&Pid::from_child(&child)));
        assert!(!found.contains(&getpid()));
    }
}
