//! The judge's handle on one launcher process.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::serve;

/// Runs programs one at a time. Its process starts on first use.
#[derive(Default)]
pub(crate) struct Launcher(Option<Process>);

/// The launcher of a running program: a worker's, or one of its own.
pub(super) enum Held<'a> {
    Lent(&'a mut Launcher),
    Own(Launcher),
}

impl Held<'_> {
    pub(super) fn get(&mut self) -> &mut Launcher {
        match self {
            Self::Lent(launcher) => launcher,
            Self::Own(launcher) => launcher,
        }
    }
}

struct Process {
    child: Child,
    socket: UnixStream,
    /// The launcher removes it too, in case the judge is killed.
    _scratch: TempDir,
}

impl Launcher {
    pub(super) fn socket(&mut self) -> io::Result<&UnixStream> {
        let process = match self.0.take() {
            Some(process) => process,
            None => Process::start()?,
        };
        Ok(&self.0.insert(process).socket)
    }

    /// Lets go of a launcher that no longer answers, so that the next use starts another.
    pub(super) fn discard(&mut self) {
        if let Some(mut process) = self.0.take() {
            let _ = process.child.kill();
        }
    }
}

impl Process {
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let scratch = tempfile::Builder::new().prefix("life-judge-").tempdir()?;
        let child = command(scratch.path())?
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Ctrl-C goes to the judge alone, which then ends things in order.
            .process_group(0)
            .spawn()?;
        Ok(Self { child, socket, _scratch: scratch })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.child.wait();
    }
}

#[cfg(not(test))]
fn command(scratch: &Path) -> io::Result<Command> {
    let mut command = Command::new(own_binary()?);
    command.arg0("life-judge").arg(serve::ARGUMENT).arg(scratch);
    Ok(command)
}

/// The unit tests' binary has no `main` of ours, so its launcher is [`be_a_launcher`].
#[cfg(test)]
fn command(scratch: &Path) -> io::Result<Command> {
    let mut command = Command::new(own_binary()?);
    command.args(["--ignored", "--test-threads=1", "be_a_launcher"]).env("LJ_SCRATCH", scratch);
    Ok(command)
}

#[test]
#[ignore = "no test: other tests start it as their launcher"]
fn be_a_launcher() {
    if let Some(scratch) = std::env::var_os("LJ_SCRATCH") {
        serve::serve(Path::new(&scratch)).unwrap();
    }
}

/// The link in `/proc` stays right even after the binary is upgraded under a running judge.
fn own_binary() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}
