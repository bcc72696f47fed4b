//! Compilers that stay running and take one build after another.
//!
//! A message is a count, and then that many strings, each after its length. Numbers are big-endian
//! and have 32 bits. A request is the name and the content of each source file in turn. The reply
//! is the same for the files that were made, or else one string, which holds the errors. Such a
//! compiler is confined as any other, and may not even write in the build's folder.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::BuildError;
use super::recipe::{LIMITS, stopped};
use crate::process::{Ending, Program, Resident, Session, Wiring};

type Files = Vec<(PathBuf, Vec<u8>)>;

/// The running compilers, by their command.
#[derive(Default)]
pub(super) struct Servers(Mutex<HashMap<Vec<OsString>, Resident>>);

impl Servers {
    pub(super) fn compile(
        &self,
        program: &Program,
        sources: &Files,
        session: &Session<'_>,
    ) -> Result<Files, BuildError> {
        let request = encode(sources);
        let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = loop {
            let known = running.remove(&program.argv);
            let is_new = known.is_none();
            let mut server = known
                .map_or_else(|| Resident::start(program, Wiring::Standard, LIMITS.memory), Ok)?;
            match server.ask(&request, LIMITS, |reply| decode(reply).is_some(), session.cancelled) {
                Ok(reply) => {
                    running.insert(program.argv.clone(), server);
                    break reply;
                }
                // Earlier builds may have worn it out, so only a new one's end counts against this file.
                Err(exit) if is_new || exit.ending == Ending::Stopped => {
                    return Err(stopped(program, &exit.ending, &server.log()).into());
                }
                Err(_) => {}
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
