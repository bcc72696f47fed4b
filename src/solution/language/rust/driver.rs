//! Calls a Rust solution on the judge's boards. The protocol is in solution/driver/wire.rs.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::os::raw::{c_int, c_long};
use std::os::unix::io::FromRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicIsize, AtomicU8, Ordering::Relaxed};
use std::sync::Mutex;

type Board<T> = Vec<Vec<T>>;

const OVERFLOW: &str = "its arithmetic overflows, as `i - 1` does for a usize of 0; that wraps \
    around here as on LeetCode, but it panics in a debug build";

static HEAP: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// In a search for a fix: which edits are on, and how often the call may still ask.
#[allow(clippy::declare_interior_mutable_const)]
const OFF: AtomicU8 = AtomicU8::new(0);
static SWITCHES: [AtomicU8; 1 << 16] = [OFF; 1 << 16];
static FUEL: AtomicIsize = AtomicIsize::new(isize::MAX);

pub fn at(which: usize) -> u8 {
    let fuel = FUEL.load(Relaxed);
    assert!(fuel > 0, "the call does not end");
    FUEL.store(fuel - 1, Relaxed);
    SWITCHES[which].load(Relaxed)
}

struct Counting;

#[cfg_attr(lj_measuring, global_allocator)]
#[cfg_attr(not(lj_measuring), allow(dead_code))]
static ALLOCATOR: Counting = Counting;

// SAFETY: both calls pass straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let size = layout.size() as isize;
        PEAK.fetch_max(HEAP.fetch_add(size, Relaxed) + size, Relaxed);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP.fetch_sub(layout.size() as isize, Relaxed);
        System.dealloc(block, layout)
    }
}

/// The process's CPU nanoseconds and page faults so far.
fn usage() -> (isize, isize) {
    extern "C" {
        fn getrusage(who: c_int, usage: *mut [c_long; 18]) -> c_int;
    }
    let mut fields = [0; 18];
    // SAFETY: `struct rusage` is 18 longs: two times of two each, and the faults at index 8.
    unsafe { getrusage(0, &mut fields) };
    let microseconds = (fields[0] + fields[2]) * 1_000_000 + fields[1] + fields[3];
    (microseconds as isize * 1000, fields[8] as isize)
}

fn encode<T: Display + PartialEq + From<bool>>(board: &[Vec<T>]) -> String {
    let (dead, live) = (T::from(false), T::from(true));
    let mut out = String::new();
    for row in board {
        for cell in row {
            match cell {
                _ if *cell == dead => out.push('0'),
                _ if *cell == live => out.push('1'),
                _ => out += &format!("<{cell}>"),
            }
        }
        out.push('/');
    }
    if board.is_empty() {
        "!an empty vector".into()
    } else {
        out
    }
}

/// The usual type of cell has a function of its own, which is compiled once and not with each file.
#[inline(never)]
pub fn serve_i32(solve: fn(&mut Board<i32>) -> Option<Board<i32>>) {
    serve(solve)
}

pub fn serve<T: Display + PartialEq + From<bool>>(solve: fn(&mut Board<T>) -> Option<Board<T>>) {
    // SAFETY: the judge opens these two descriptors, and nothing else owns them.
    let (requests, mut answers) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut requests = BufReader::new(requests);
    let mut send = |line: String| {
        let _ = std::io::stdout().flush();
        answers.write_all((line + "\n").as_bytes()).expect("the judge listens");
    };
    panic::set_hook(Box::new(|info| {
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = info.to_string().replace('\t', " ").replace('\n', "\x1f");
        }
    }));
    send("hello\nready".into());
    let mut header = [0; 9];
    while requests.read_exact(&mut header).is_ok() {
        let side = |at: usize| {
            u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
                as usize
        };
        let mut cells = vec![0; side(1) * side(5)];
        requests.read_exact(&mut cells).expect("a whole board comes");
        if header[0] == b'w' {
            let fuel = u32::from_le_bytes([cells[0], cells[1], cells[2], cells[3]]);
            FUEL.store(fuel as isize, Relaxed);
            SWITCHES.iter().zip(&cells[4..]).for_each(|(switch, &on)| switch.store(on, Relaxed));
            continue;
        }
        let mut board: Board<T> = cells
            .chunks(side(5))
            .map(|row| row.iter().map(|&cell| T::from(cell == 1)).collect())
            .collect();

        let heap = HEAP.load(Relaxed);
        PEAK.store(heap, Relaxed);
        let gauge = || if header[0] == b's' { (0, 0) } else { usage() };
        let before = gauge();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| solve(&mut board)));
        let after = gauge();
        let figure = match (header[0], after.1 - before.1) {
            (b't', _) => after.0 - before.0,
            // Arrays on the stack and in static memory show only as newly touched pages.
            (_, pages) => (PEAK.load(Relaxed) - heap).max(if pages > 2 { pages * 4096 } else { 0 }),
        };
        send(match outcome {
            Ok(result) => {
                let returned = result.map(|board| encode(&board)).unwrap_or_default();
                format!("answer\t{}\t{returned}\t{figure}\t0", encode(&board))
            }
            Err(_) => {
                let trace = LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default();
                let message = trace.split('\x1f').nth(1).unwrap_or(&trace);
                if message.starts_with("attempt to") && message.ends_with("with overflow") {
                    format!("strict\t{OVERFLOW}")
                } else {
                    format!("error\tit panicked: {message}\t{trace}")
                }
            }
        });
    }
}
