//! The `--jobs` budget: a fixed number of slots, each with a launcher.

use std::collections::VecDeque;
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

    /// Does `main` on the caller's launcher, and `side` beside it if a slot is free, or else after it.
    pub(crate) fn beside<A, B: Send>(
        &self,
        launcher: &mut Launcher,
        main: impl FnOnce(&mut Launcher) -> A,
        side: impl FnOnce(&mut Launcher) -> B + Send,
    ) -> (A, B) {
        let Some(mut slot) = self.take() else { return (main(launcher), side(launcher)) };
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || side(&mut slot));
            (main(launcher), worker.join().expect("no worker panicked"))
        })
    }

    /// Does `work` on every item, each in one slot, and gives the results in the items' order.
    ///
    /// `work` is told whether it may put its item off, which it does by giving `None`. The item then
    /// comes again after all the others, and cannot be put off twice.
    pub(crate) fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &mut Launcher, bool) -> Option<R> + Sync,
    ) -> Vec<R> {
        let queue = Mutex::new((0..items.len()).map(|at| (at, true)).collect::<VecDeque<_>>());
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let mut queue = queue();
            let (at, is_first_try) = queue.pop_front()?;
            Some((at, is_first_try && !queue.is_empty()))
        };
        // A worker that finds no item left frees its slot, and the others' chunks spread to it.
        let worker = |mut slot: Slot<'_>| {
            let mut results = Vec::new();
            while let Some((at, may_postpone)) = next() {
                match work(&items[at], &mut slot, may_postpone) {
                    Some(result) => results.push((at, result)),
                    None => queue().push_back((at, false)),
                }
            }
            results
        };
        let slots: Vec<_> = items.iter().map_while(|_| self.take()).collect();
        let mut results: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> =
                slots.into_iter().map(|slot| scope.spawn(|| worker(slot))).collect();
            workers.into_iter().flat_map(|it| it.join().expect("no worker panicked")).collect()
        });
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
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

#[test]
fn an_item_that_is_put_off_comes_last_and_keeps_its_place() {
    let order = Mutex::new(Vec::new());
    let results = Pool::new(1).map(&["slow", "a", "slow too"], |&item, _, may_postpone| {
        order.lock().unwrap().push(item);
        (item == "a" || !may_postpone).then_some(item)
    });
    assert_eq!(results, ["slow", "a", "slow too"]);
    assert_eq!(*order.lock().unwrap(), ["slow", "a", "slow too", "slow", "slow too"]);
}
