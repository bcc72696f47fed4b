//! Finished builds, kept in the user's cache folder.
//!
//! An entry is a folder `KEY/` with the build in `work/` and, once that is whole, a list of its
//! files and their checksums in `done`. Whoever uses an entry holds a shared lock on its folder, so
//! trimming passes it by. Whoever makes or removes one holds `locks/KEY`, so that it is made once.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, SystemTime};
use std::{env, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::BuildError;
use crate::trouble::Trouble;

const SIZE_LIMIT: u64 = 1 << 30;
/// Trimming reads the whole cache, so a long run does it only now and then.
const BUILDS_PER_TRIM: usize = 64;

pub(super) struct Cache {
    root: PathBuf,
    builds: AtomicUsize,
    /// Stands in for a cache folder that cannot be written.
    _temporary: Option<TempDir>,
}

/// A finished build. It stays on disk while this exists.
#[derive(Clone)]
pub(crate) struct Artifact {
    work: PathBuf,
    _lock: Arc<File>,
}

impl Artifact {
    pub(crate) fn path(&self) -> &Path {
        &self.work
    }
}

impl Cache {
    pub(super) fn open() -> io::Result<Self> {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let root = variable("LIFE_JUDGE_CACHE")
            .or_else(|| {
                Some(
                    variable("XDG_CACHE_HOME")
                        .filter(|home| home.is_absolute())?
                        .join("life-judge"),
                )
            })
            .or_else(|| Some(env::home_dir()?.join(".cache/life-judge")));
        root.and_then(|root| Self::at(&root, None).ok()).map_or_else(Self::temporary, Ok)
    }

    fn temporary() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("life-judge-").tempdir()?;
        let root = folder.path().to_owned();
        Self::at(&root, Some(folder))
    }

    /// For programs that run as another user, who cannot enter the judge's own cache.
    pub(super) fn for_other_users() -> io::Result<Self> {
        let cache = Self::temporary()?;
        for folder in cache.root.ancestors().take(2) {
            fs::set_permissions(folder, Permissions::from_mode(0o755))?;
        }
        Ok(cache)
    }

    fn at(root: &Path, temporary: Option<TempDir>) -> io::Result<Self> {
        // A folder of its own, so that trimming never meets the user's files.
        let root = path::absolute(root)?.join("builds");
        DirBuilder::new().recursive(true).mode(0o700).create(root.join("locks"))?;
        tempfile::tempfile_in(&root)?;
        Ok(Self { root: root.canonicalize()?, builds: AtomicUsize::new(0), _temporary: temporary })
    }

    fn get(&self, key: &str) -> Option<Artifact> {
        let folder = self.root.join(key);
        let entry = hold(&folder).ok()?;
        // Cleaners, crashes and bad disks leave entries with files missing or changed.
        let listed = fs::read_to_string(folder.join("done")).ok()?;
        let is_whole = listed.lines().all(|line| {
            let Some((sum, name)) = line.split_once(' ') else { return line == "end" };
            checksum(&entry.work.join(name)).is_ok_and(|found| found == sum)
        });
        (is_whole && listed.ends_with("end")).then_some(entry)
    }

    /// `make` fills an empty folder. What it leaves after an error is removed.
    pub(super) fn get_or_make(
        &self,
        key: &str,
        cancelled: &dyn Fn() -> bool,
        make: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<Artifact, BuildError> {
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let _lock = loop {
            match self.try_lock(key)? {
                Some(lock) => break lock,
                None if cancelled() => return Err(Trouble::interrupted().into()),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        };
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let folder = self.root.join(key);
        remove(&folder);
        fs::create_dir_all(folder.join("work"))?;
        let entry = hold(&folder)?;
        make(&entry.work).inspect_err(|_| remove(&folder))?;
        let line = |(path, _): (PathBuf, u64)| {
            let name = path.strip_prefix(&entry.work).unwrap_or(&path).display();
            Ok(format!("{} {name}\n", checksum(&path)?))
        };
        fs::write(
            folder.join("done"),
            files(&entry.work).map(line).collect::<io::Result<String>>()? + "end",
        )?;
        if (self.builds.fetch_add(1, Relaxed) + 1).is_multiple_of(BUILDS_PER_TRIM) {
            self.trim(SIZE_LIMIT);
        }
        Ok(entry)
    }

    /// `None` if another build, here or in another judge, holds the lock.
    fn try_lock(&self, key: &str) -> io::Result<Option<KeyLock>> {
        let path = self.root.join("locks").join(key);
        let file = File::create(&path)?;
        match file.try_lock() {
            // Its last holder may have removed the file since we opened it.
            Ok(()) if file.metadata()?.nlink() > 0 => Ok(Some(KeyLock { path, _file: file })),
            Ok(()) | Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Removes the entries that were used longest ago, until the rest fit.
    fn trim(&self, limit: u64) {
        let mut entries: Vec<_> = (fs::read_dir(&self.root).into_iter().flatten().flatten())
            .filter(|entry| entry.file_name() != "locks")
            .filter_map(|entry| {
                // Each file takes a block or more, and many entries are tiny.
                let size: u64 = files(&entry.path()).map(|(_, size)| size + 8192).sum();
                Some((
                    entry.metadata().ok()?.modified().ok()?,
                    size,
                    entry.file_name().into_string().ok()?,
                ))
            })
            .collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|entry| entry.1).sum();
        for (_, size, key) in entries {
            if total <= limit {
                break;
            }
            let folder = self.root.join(&key);
            if let (Ok(Some(_lock)), Ok(entry)) = (self.try_lock(&key), File::open(&folder))
                && entry.try_lock().is_ok()
            {
                remove(&folder);
                total -= size;
            }
        }
    }
}

/// The right to make or remove one entry.
struct KeyLock {
    path: PathBuf,
    _file: File,
}

impl Drop for KeyLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.builds.get_mut() > 0 {
            self.trim(SIZE_LIMIT);
        }
    }
}

/// Locks an entry against trimming, and marks it as just used.
fn hold(folder: &Path) -> io::Result<Artifact> {
    let lock = File::open(folder)?;
    lock.lock_shared()?;
    let _ = lock.set_modified(SystemTime::now());
    Ok(Artifact { work: folder.join("work"), _lock: Arc::new(lock) })
}

fn checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut sum) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), crc32fast::Hasher::new());
    loop {
        let read = file.fill_buf()?;
        if read.is_empty() {
            return Ok(format!("{:08x}", sum.finalize()));
        }
        sum.update(read);
        let count = read.len();
        file.consume(count);
    }
}

fn remove(folder: &Path) {
    let _ = fs::remove_file(folder.join("done"));
    let _ = fs::remove_dir_all(folder);
}

fn files(folder: &Path) -> impl Iterator<Item = (PathBuf, u64)> + use<> {
    (WalkDir::new(folder).into_iter().flatten())
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some((entry.path().to_owned(), entry.metadata().ok()?.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make(cache: &Cache, key: &str) -> Artifact {
        let fill = |folder: &Path| Ok(fs::write(folder.join("out"), [0; 100_000])?);
        cache.get_or_make(key, &|| false, fill).ok().unwrap()
    }

    #[test]
    fn trimming_takes_the_oldest_entries_that_are_not_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path(), None).unwrap();
        let _in_use = make(&cache, "aa");
        for (age, key) in [(4, "aa"), (3, "bb"), (2, "cc"), (1, "dd")] {
            make(&cache, key);
            let time = SystemTime::now() - Duration::from_secs(age);
            File::open(cache.root.join(key)).unwrap().set_modified(time).unwrap();
        }
        // Another test's child can hold a copy of a lock between its fork and its exec.
        std::thread::sleep(Duration::from_millis(100));
        cache.trim(250_000);
        assert_eq!(
            ["aa", "bb", "cc", "dd"].map(|key| cache.get(key).is_some()),
            [true, false, false, true]
        );
    }

    #[test]
    fn a_build_holds_up_only_builds_of_the_same_files() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = [(); 2].map(|()| Cache::at(folder.path(), None).unwrap());
        let slow = ours.try_lock("aa00").unwrap().unwrap();
        let builds = |key| theirs.get_or_make(key, &|| true, |_| Ok(())).is_ok();
        assert_eq!((builds("aa01"), builds("aa00")), (true, false));
        drop(slow);
        assert!(builds("aa00"));
        assert_eq!(fs::read_dir(ours.root.join("locks")).unwrap().count(), 0);
    }

    #[test]
    fn a_damaged_or_failed_build_is_not_served() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path(), None).unwrap();
        fs::write(make(&cache, "aa").path().join("out"), [1; 100_000]).unwrap();
        assert!(cache.get("aa").is_none());
        assert!(
            cache.get_or_make("aa", &|| false, |_| Err(BuildError::Refused("no".into()))).is_err()
        );
        assert!(cache.get("aa").is_none());
        make(&cache, "aa");
        assert!(cache.get("aa").is_some());
    }
}
