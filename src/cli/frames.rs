//! `frames`: judges a program by the generations that it prints.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::help::TrimHelp;
use super::output::Output;
use super::symbol_flags::SymbolFlags;
use super::terminal;
use crate::error::{Error, Result};
use crate::judge::{FrameOptions, judge_frames};
use crate::outcome::{Outcome, Status};
use crate::process::interrupt;
use crate::suite::Asked;

/// Judge a program that prints one generation after another
#[derive(Args)]
#[command(after_help = "\
Examples:
  ./life | life-judge frames -
  life-judge frames output.txt --edges wrap")]
#[command(more_formats(&[], &[]))]
pub(super) struct Frames {
    /// What it printed, or - for stdin
    #[arg(value_name = "OUTPUT", default_value = "-")]
    printed: PathBuf,
    /// Stop after N boards
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..))]
    frames: u64,
    #[command(flatten)]
    symbols: SymbolFlags,
    #[command(flatten)]
    variant: Asked,
    #[command(flatten)]
    output: Output,
}

impl Frames {
    pub(super) fn run(self) -> Result<Status> {
        self.output.check(std::slice::from_ref(&self.printed), &[])?;
        let variant = self.variant.variant()?;
        let options =
            FrameOptions { variant, symbols: self.symbols.symbols()?, most_frames: self.frames };
        let is_stdin = self.printed == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { self.printed.display().to_string() };
        terminal::catch_interrupts()?;
        let judged = open(&self.printed, is_stdin)
            .and_then(|input| judge_frames(name.clone(), input, options));
        let judged = judged.map_err(|cause| Error::io("read", Path::new(&name), cause))?;
        let outcome = Outcome {
            cases: judged.tally.cases(),
            variant,
            candidates: vec![judged],
            interrupted: interrupt::requested(),
            ..Outcome::default()
        };
        self.output.deliver(&outcome)?;
        Ok(outcome.status())
    }
}

fn open(path: &Path, is_stdin: bool) -> io::Result<impl BufRead> {
    // A plain open of a named pipe would wait for its writer, and not hear Ctrl-C.
    let file = File::from(match is_stdin {
        true => io::stdin().as_fd().try_clone_to_owned()?,
        false => rustix::fs::open(
            path,
            OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC,
            Mode::empty(),
        )?,
    });
    if file.is_terminal() {
        terminal::note(&"reading from the terminal; end with Ctrl-D");
    }
    // PowerShell saves output as UTF-16.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(UntilInterrupted(file));
    Ok(BufReader::with_capacity(1 << 16, text))
}

/// An input that ends at Ctrl-C, so that what has come until then is still judged.
struct UntilInterrupted(File);

impl Read for UntilInterrupted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let moment = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
        while !interrupt::requested() {
            match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&moment)) {
                Ok(0) | Err(Errno::INTR) => {}
                Ok(_) => return self.0.read(buffer),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(0)
    }
}
