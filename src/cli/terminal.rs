//! Stdin, stdout and stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

use crate::board::format;
use crate::error::{Error, Result};
use crate::process::interrupt;
use crate::{files, report, text};

/// How often a log hears of a run's progress.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub(super) fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Prints text that may have colour codes, and a submission's words.
pub(super) fn print_styled(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    finish(out.write_all(report::defuse(text).as_bytes()).and_then(|()| out.flush()))
}

pub(super) fn print(text: &str) -> Result<()> {
    print_all([text])
}

/// Prints pieces as they are made, and stops making them once nobody reads.
pub(super) fn print_all(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    finish(
        pieces
            .into_iter()
            .try_for_each(|piece| out.write_all(piece.as_ref()))
            .and_then(|()| out.flush()),
    )
}

/// A reader that has had enough, as `head` does, is no error.
fn finish(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line ahead of a report: with it if that is for people, and else on stderr.
pub(super) fn aside(line: &str, is_for_people: bool) -> Result<()> {
    if is_for_people {
        return print_styled(&format!("{line}\n\n"));
    }
    note(&report::plain(line));
    Ok(())
}

/// Clears a terminal, and parts two reports by an empty line elsewhere.
pub(super) fn clear_screen() -> Result<()> {
    let is_screen =
        io::stdout().is_terminal() && std::env::var("TERM").is_ok_and(|it| it != "dumb");
    print(if is_screen { "\x1b[H\x1b[2J" } else { "\n" })
}

/// From now on, Ctrl-C ends the run with a report of what is known.
pub(super) fn catch_interrupts() -> Result<()> {
    interrupt::catch().map_err(|cause| Error::new(format!("cannot catch signals: {cause}")))
}

pub(super) fn error(message: &dyn Display) {
    say(AnsiColor::Red, "error", message);
}

pub(super) fn warning(message: &dyn Display) {
    say(AnsiColor::Yellow, "warning", message);
}

pub(super) fn note(message: &dyn Display) {
    say(AnsiColor::Cyan, "note", message);
}

fn say(colour: AnsiColor, label: &str, message: &dyn Display) {
    let style = colour.on_default().bold();
    let message = message.to_string();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        report::defuse(&text::printable(message.trim_end()))
    );
}

/// A bar on stderr. Where that is a log, there is a line now and then in its place.
pub(super) fn progress_bar(total: u64, unit: &'static str, is_wanted: bool) -> ProgressBar {
    if !is_wanted {
        return ProgressBar::hidden();
    }
    if !io::stderr().is_terminal() {
        return logged_progress(total, unit, LOG_EVERY, |line| note(&line));
    }
    let style = ProgressStyle::with_template(
        "judging [{wide_bar}] {human_pos}/{human_len} {msg}, {elapsed}",
    )
    .expect("the template is valid");
    let bar = ProgressBar::new(total).with_message(unit).with_style(style.progress_chars("=> "));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// A hidden bar that gives `log` a line after each `pause`, until it is finished or dropped.
fn logged_progress(
    total: u64,
    unit: &'static str,
    pause: Duration,
    log: impl Fn(String) + Send + 'static,
) -> ProgressBar {
    let bar = ProgressBar::hidden();
    let watched = bar.downgrade();
    thread::spawn(move || {
        loop {
            thread::sleep(pause);
            let Some(bar) = watched.upgrade().filter(|bar| !bar.is_finished()) else { return };
            let done = text::thousands(bar.position());
            let total = text::thousands(total);
            log(format!("{done} of {total} {unit} judged, after {} s", bar.elapsed().as_secs()));
        }
    });
    bar
}

/// The bytes of a file, or of stdin for `-`, and what to call them in a message.
pub(super) fn read_input(path: &Path) -> Result<(Vec<u8>, String)> {
    if path != Path::new("-") {
        return Ok((format::read_whole(path)?, path.display().to_string()));
    }
    if io::stdin().is_terminal() {
        note(&"reading from the terminal; end with Ctrl-D");
    }
    let bytes = files::read_to_limit(io::stdin().lock(), format::MAX_STREAM_BYTES);
    Ok((bytes.map_err(|cause| Error::io("read", Path::new("stdin"), cause))?, "<stdin>".into()))
}

#[test]
fn a_log_hears_of_the_progress_until_the_run_ends() {
    let (sender, lines) = std::sync::mpsc::channel();
    let log = move |line| sender.send(line).unwrap();
    let bar = logged_progress(1200, "students", Duration::from_millis(1), log);
    bar.inc(7);
    assert!(lines.iter().take(5000).any(|line| line.starts_with("7 of 1,200 students judged")));
    bar.finish_and_clear();
    assert!(lines.iter().take(5000).count() < 5000);
}
