//! Compilers that stay running and take one build after another.
//!
//! A message is a count, and then that many strings, each after its length. Numbers are big-endian
//! and have 32 bits. A request is the name and the content of each source file in turn. The reply
//! is the same for the files that were made, or else one string, which holds the errors. Such a
//! compiler is confined as any other, and may not even write in the build's folder.

use std::ffi::OsString;
use std::path::{Component, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::BuildError;
use super::recipe::{LIMITS, stopped};
use crate::process::{Ending, Limits, Postponing, Program, Resident, Session, Wiring};
use crate::trouble::Trouble;

type Files = Vec<(PathBuf, Vec<u8>)>;

/// How long a build is given before others stop waiting for its compiler, and start another.
const WARM_WAIT: Duration = Duration::from_millis(500);
const COLD_WAIT: Duration = Duration::from_secs(2);
/// How much CPU time a build is given before it is put off until the other candidates are done.
const WARM_TIME: Duration = Duration::from_secs(1);
const COLD_TIME: Duration = Duration::from_secs(3);

/// The running compilers. One is usually enough, and each further one has to warm up again.
#[derive(Default)]
pub(super) struct Servers {
    state: Mutex<State>,
    freed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each with its command.
    idle: Vec<(Vec<OsString>, Resident)>,
    /// Until then, it is quicker to wait for the compiler that was taken last.
    due: Option<Instant>,
}

impl Servers {
    /// An idle compiler, or `None` if the caller should start one.
    fn take(&self, argv: &[OsString]) -> Option<Resident> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let (found, now) = (state.idle.iter().position(|idle| idle.0 == argv), Instant::now());
            match state.due.filter(|&due| due > now && found.is_none()) {
                Some(due) => {
                    let waited = self.freed.wait_timeout(state, due - now);
                    state = waited.unwrap_or_else(PoisonError::into_inner).0;
                }
                None => {
                    state.due = Some(now + if found.is_some() { WARM_WAIT } else { COLD_WAIT });
                    return found.map(|at| state.idle.remove(at).1);
                }
            }
        }
    }

    fn give_back(&self, argv: &[OsString], server: Resident) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.idle.push((argv.into(), server));
        self.freed.notify_all();
    }

    pub(super) fn compile(
        &self,
        program: &Program,
        sources: &Files,
        session: &mut Session<'_>,
    ) -> Result<Files, BuildError> {
        let request = encode(sources);
        let mut known = self.take(&program.argv);
        let reply = loop {
            let is_new = known.is_none();
            let start = || Resident::start(program, Wiring::Standard, LIMITS.memory);
            let mut server = known.take().map_or_else(start, Ok)?;
            let may_postpone = session.postponing == Postponing::Allowed;
            let short = Limits { time: if is_new { COLD_TIME } else { WARM_TIME }, ..LIMITS };
            let limits = if may_postpone { short } else { LIMITS };
            match server.ask(&request, limits, |reply| decode(reply).is_some(), session.cancelled) {
                Ok(reply) => {
                    self.give_back(&program.argv, server);
                    break reply;
                }
                Err(exit) if may_postpone && exit.ending == Ending::OutOfTime => {
                    session.postponing = Postponing::Done;
                    return Err(Trouble::judge("the build was put off").into());
                }
                // Earlier builds may have worn it out, so a new one gets the same files.
                Err(exit)
                    if !is_new && exit.ending != Ending::OutOfTime && !(session.cancelled)() => {}
                Err(exit) => return Err(stopped(program, &exit.ending, &server.log()).into()),
            }
        };
        match &decode(&reply).unwrap_or_default()[..] {
            [errors] => Err(BuildError::Refused(String::from_utf8_lossy(errors).into())),
            strings => {
                let files = strings.chunks_exact(2).map(|file| {
                    (PathBuf::from(&*String::from_utf8_lossy(file[0])), file[1].to_vec())
                });
                Ok(files
                    .filter(|(name, _)| {
                        name.components().all(|part| matches!(part, Component::Normal(_)))
                    })
                    .collect())
            }
        }
    }
}

fn encode(files: &Files) -> Vec<u8> {
    let mut message = (2 * files.len() as u32).to_be_bytes().to_vec();
    for string in
        files.iter().flat_map(|(name, content)| [name.as_os_str().as_encoded_bytes(), content])
    {
        message.extend((string.len() as u32).to_be_bytes().iter().chain(string));
    }
    message
}

/// `None` until the whole message has come.
fn decode(mut message: &[u8]) -> Option<Vec<&[u8]>> {
    let number = |message: &mut &[u8]| {
        Some(u32::from_be_bytes(message.split_off(..4)?.try_into().ok()?) as usize)
    };
    let count = number(&mut message)?;
    (0..count)
        .map(|_| number(&mut message).and_then(|length| message.split_off(..length)))
        .collect()
}
