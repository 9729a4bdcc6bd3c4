//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct FileFault {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl FileFault {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }

    pub fn fix(&self) -> &'static str {
        match self.cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => {
                "free some space, or choose another place; earlier files are unchanged"
            }
            _ => "choose a path in a folder that you can write to; earlier files are unchanged",
        }
    }
}

/// A file being written beside its destination. Dropping it leaves nothing behind.
pub(crate) struct Staged {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Beside(NamedTempFile),
    /// A pipe or device cannot be replaced, so it is written in place.
    Stream(File),
}

impl Staged {
    /// For a path that the user chose: it follows links, and makes the folder if need be.
    pub fn chosen(path: &Path) -> Result<Self, FileFault> {
        if is_stream(path) {
            let stream = File::options().append(true).open(path).map_err(FileFault::at(path))?;
            return Ok(Self { path: path.to_owned(), sink: Sink::Stream(stream) });
        }
        let path = if path.is_symlink() {
            path.canonicalize().map_err(FileFault::at(path))?
        } else {
            path.to_owned()
        };
        fs::create_dir_all(folder_of(&path)).map_err(FileFault::at(&path))?;
        Self::new(&path)
    }

    /// Whether `chosen` would work. A pipe is not tried, since closing it would end its reader.
    pub fn check(path: &Path) -> Result<(), FileFault> {
        if is_stream(path) { Ok(()) } else { Self::chosen(path).map(drop) }
    }

    pub fn new(path: &Path) -> Result<Self, FileFault> {
        let fault = FileFault::at(path);
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(fault(io::ErrorKind::IsADirectory.into()));
        }
        // Made by hand, because temporary files are otherwise private to their owner.
        let file = tempfile::Builder::new()
            .prefix(".midnight-sim-")
            .make_in(folder_of(path), |path| File::create_new(path));
        let file = file.map_err(&fault)?;
        match fs::metadata(path) {
            Ok(earlier) => {
                file.as_file().set_permissions(earlier.permissions()).unwrap_or_default()
            }
            Err(cause) if cause.kind() == io::ErrorKind::InvalidFilename => {
                return Err(fault(cause));
            }
            Err(_) => {}
        }
        Ok(Self { path: path.to_owned(), sink: Sink::Beside(file) })
    }

    /// Lets `write` add to the file.
    pub fn append(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileFault> {
        let file = match &mut self.sink {
            Sink::Beside(file) => file.as_file_mut(),
            Sink::Stream(file) => file,
        };
        write(file).map_err(FileFault::at(&self.path))
    }

    /// Moves the file into place. Unless `replace`, a file that is already there stays.
    pub fn finish(self, replace: bool) -> Result<(), FileFault> {
        let Sink::Beside(file) = self.sink else { return Ok(()) };
        let moved =
            if replace { file.persist(&self.path) } else { file.persist_noclobber(&self.path) };
        moved.map(drop).map_err(|failure| FileFault::at(&self.path)(failure.error))
    }
}

fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` may be a link to a plain file, which the shell has open.
    let is_open_file = cfg!(unix) && path.starts_with("/dev") && path.is_symlink();
    is_open_file || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
