//! The `--jobs` budget: a fixed number of slots, each with a launcher.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Launcher;

pub(crate) struct Pool {
    size: usize,
    idle: Mutex<Vec<Launcher>>,
}

/// The right to keep one CPU busy. Dropping it gives it back.
pub(crate) struct Slot<'a> {
    pool: &'a Pool,
    launcher: Launcher,
}

impl Pool {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, idle: Mutex::new((0..size).map(|_| Launcher::default()).collect()) }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// A slot, if one is free now.
    pub(crate) fn take(&self) -> Option<Slot<'_>> {
        let launcher = self.idle().pop()?;
        Some(Slot { pool: self, launcher })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Launcher>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.pool.idle().push(std::mem::take(&mut self.launcher));
    }
}

impl Deref for Slot<'_> {
    type Target = Launcher;

    fn deref(&self) -> &Launcher {
        &self.launcher
    }
}

impl DerefMut for Slot<'_> {
    fn deref_mut(&mut self) -> &mut Launcher {
        &mut self.launcher
    }
}
