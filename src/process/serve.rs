//! The launcher process: starts each program, watches it, and leaves nothing of it behind.

use std::fs;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, kill_process_group, setrlimit};

use super::link::{self, Event, Request};
use super::spawn::{self, Reaped};
use super::{Ending, Exit, Program, Usage, interrupt, tree};

/// The first argument that makes the binary a launcher. The second is its scratch folder.
pub(crate) const ARGUMENT: &str = "--internal-launcher";
/// How often a program is sampled. One that ends sooner costs no sample at all.
const TICK: Duration = Duration::from_millis(20);
/// Processes and threads together, in the sandbox and out of it.
const MAX_TASKS_CONFINED: usize = 256;
const MAX_TASKS: usize = 2048;

/// Serves the judge, whose socket is stdin, until it closes that or dies.
pub(crate) fn serve(scratch: &Path) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // A signal to every `life-judge` must not end this one before it has cleaned up.
    interrupt::catch()?;
    spawn::become_reaper()?;
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    while let Ok((request, files)) = link::receive(&socket) {
        let Request::Start { program, memory } = request else { continue };
        let exit = run(&socket, &program, memory, files, scratch);
        if program.sandbox.is_some() {
            empty(scratch);
        }
        if link::send(&socket, &Event::Exit(exit), &[]).is_err() {
            break;
        }
    }
    // Fails if something is left, which is all that can be done.
    let _ = fs::remove_dir(scratch);
    Ok(())
}

fn run(
    socket: &UnixStream,
    program: &Program,
    memory: u64,
    files: Vec<OwnedFd>,
    scratch: &Path,
) -> Exit {
    let mut watch = match spawn::spawn(program, files, scratch) {
        Ok(pid) => Watch {
            pid,
            memory,
            max_tasks: if program.sandbox.is_some() { MAX_TASKS_CONFINED } else { MAX_TASKS },
            usage: Usage::default(),
            reaped_cpu: Duration::ZERO,
        },
        Err(error) => {
            return Exit { ending: Ending::NotStarted(error.to_string()), usage: Usage::default() };
        }
    };
    let mut ending = watch.until_end(socket);
    watch.kill_all();
    if watch.usage.peak_memory > memory {
        ending = Ending::OutOfMemory;
    }
    Exit { ending, usage: Usage { cpu: watch.reaped_cpu.max(watch.usage.cpu), ..watch.usage } }
}

struct Watch {
    pid: Pid,
    memory: u64,
    max_tasks: usize,
    usage: Usage,
    reaped_cpu: Duration,
}

impl Watch {
    fn until_end(&mut self, socket: &UnixStream) -> Ending {
        let exit_signal = spawn::exit_signal(self.pid);
        // With nothing to wake it at the program's end, the launcher has to look often.
        let pause = Timespec {
            tv_sec: 0,
            tv_nsec: if exit_signal.is_some() { TICK.subsec_nanos().into() } else { 1_000_000 },
        };
        let mut sampled = Instant::now();
        loop {
            let mut polled = vec![PollFd::new(socket, PollFlags::IN)];
            polled.extend(exit_signal.iter().map(|fd| PollFd::new(fd, PollFlags::IN)));
            let _ = poll(&mut polled, Some(&pause));
            while let Reaped::Child { pid, ending, usage } = spawn::reap() {
                self.charge(usage);
                if pid == self.pid {
                    return ending;
                }
            }
            // Both a request to stop and the judge's death make the socket readable.
            if !polled[0].revents().is_empty() {
                return Ending::Stopped;
            }
            if sampled.elapsed() >= TICK {
                let interval = std::mem::replace(&mut sampled, Instant::now()).elapsed();
                if let Some(ending) = self.sample(interval) {
                    return ending;
                }
                report(socket, self.usage);
            }
        }
    }

    fn sample(&mut self, interval: Duration) -> Option<Ending> {
        let sample = tree::sample(self.memory, self.max_tasks);
        let cpu = self.usage.cpu.max(sample.cpu + self.reaped_cpu);
        if !sample.wants_cpu {
            // A long gap means that the launcher did not run either, as in a suspended machine.
            self.usage.waited += interval.min(5 * TICK).saturating_sub(cpu - self.usage.cpu);
        }
        self.usage.cpu = cpu;
        self.usage.peak_memory = self.usage.peak_memory.max(sample.memory);
        if sample.tasks > self.max_tasks {
            return Some(Ending::TooManyProcesses);
        }
        (sample.memory > self.memory).then_some(Ending::OutOfMemory)
    }

    fn charge(&mut self, usage: Usage) {
        self.reaped_cpu += usage.cpu;
        self.usage.peak_memory = self.usage.peak_memory.max(usage.peak_memory);
    }

    /// Orphans come to the launcher, so killing its children until none is left gets them all.
    fn kill_all(&mut self) {
        let _ = kill_process_group(self.pid, Signal::KILL);
        loop {
            match spawn::reap() {
                Reaped::Child { usage, .. } => self.charge(usage),
                Reaped::NoneYet => {
                    for pid in tree::descendants() {
                        let _ = kill_process(pid, Signal::KILL);
                    }
                    std::thread::sleep(Duration::from_micros(200));
                }
                Reaped::NoChildren => return,
            }
        }
    }
}

/// Drops the tick if the judge is not reading, as after Ctrl-Z, so that the watch goes on.
fn report(socket: &UnixStream, usage: Usage) {
    let mut polled = [PollFd::new(socket, PollFlags::OUT)];
    if poll(&mut polled, Some(&Timespec::default())) == Ok(1) {
        let _ = link::send(socket, &Event::Tick(usage), &[]);
    }
}

/// Empties the scratch folder, so that no run sees what an earlier one wrote.
fn empty(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // A folder can be made without the right to list it.
            let _ = fs::set_permissions(&path, fs::Permissions::from_mode(0o700));
            if fs::remove_dir_all(&path).is_err() {
                empty(&path);
                let _ = fs::remove_dir(&path);
            }
        } else {
            let _ = fs::remove_file(&path);
        }
    }
}
