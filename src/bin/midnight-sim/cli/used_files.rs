//! Who uses which file, so that no output can destroy an input or another output.

use std::path::{Component, Path, PathBuf};

use same_file::Handle;

use crate::failure::{Failure, Result};

/// The files that a run reads or writes.
pub(super) struct UsedFiles(Vec<UsedFile>);

struct UsedFile {
    place: Option<PathBuf>,
    /// For a file that exists, which finds it under any of its names.
    handle: Option<Handle>,
    /// As in "the strategy".
    role: String,
}

impl UsedFiles {
    /// Begins with any plain files that standard output and standard error go to.
    pub fn new() -> Self {
        let streams = [(Handle::stdout(), "standard output"), (Handle::stderr(), "standard error")];
        let claim = |(handle, role): (std::io::Result<Handle>, &str)| UsedFile {
            place: None,
            handle: handle
                .ok()
                .filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file())),
            role: role.to_owned(),
        };
        Self(streams.map(claim).into())
    }

    pub fn add(&mut self, path: &Path, role: &str) {
        self.0.push(UsedFile {
            place: Some(resolved(path)),
            handle: handle(path),
            role: role.to_owned(),
        });
    }

    /// What the run already uses this file as.
    pub fn role_of(&self, path: &Path) -> Option<&str> {
        let (place, handle) = (Some(resolved(path)), handle(path));
        let same = |claim: &&UsedFile| {
            claim.place == place || (handle.is_some() && claim.handle == handle)
        };
        self.0.iter().find(same).map(|claim| claim.role.as_str())
    }

    /// Refuses to let `writer` write a file that is in use.
    pub fn check(&self, path: &Path, writer: &str, fix: &str) -> Result<()> {
        self.role_of(path).map_or(Ok(()), |role| {
            Err(Failure::refused(format!("{writer} would replace {role}, {}", path.display()), fix))
        })
    }
}

/// Whether writing to `path` is writing to standard output.
pub(super) fn is_standard_output(path: &Path) -> bool {
    let is_same = || handle(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file));
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
        || is_same()
}

/// Only plain files are opened, since opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The path with its links and dots followed, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => drop(place.pop()),
            part => place.push(part),
        }
        place = place.canonicalize().unwrap_or(place);
    }
    place
}
