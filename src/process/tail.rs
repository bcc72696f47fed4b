//! Keeps the end of a stream in a fixed amount of memory.

const KEPT: usize = 32 << 10;

/// The last bytes of a stream, and a count of them all.
#[derive(Default)]
pub(crate) struct Tail {
    bytes: Vec<u8>,
    total: u64,
}

impl Tail {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.bytes.extend(&bytes[bytes.len().saturating_sub(KEPT)..]);
        if self.bytes.len() > 2 * KEPT {
            self.bytes.drain(..self.bytes.len() - KEPT);
        }
    }

    /// Counts from 0 again.
    pub(crate) fn restart(&mut self, keep_text: bool) {
        self.total = 0;
        if !keep_text {
            self.bytes.clear();
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes[self.bytes.len().saturating_sub(KEPT)..]).into_owned()
    }
}
